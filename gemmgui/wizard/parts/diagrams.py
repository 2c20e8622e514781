"""The chain from the card to the program, and the bar that shows who had the memory."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from gemmgui.output.glance import Line
from gemmgui.output.memory_bar import Share
from gemmgui.output.theme import Tone
from gemmgui.wizard.parts.boxes import SPACE, card, column, row
from gemmgui.wizard.parts.marks import Mark
from gemmgui.wizard.parts.style import colour
from gemmgui.wizard.parts.text import Label

_CENTRE = Qt.AlignmentFlag.AlignHCenter


def chain_card(links: Sequence[Line]) -> QFrame:
    parts = row(spacing=0)
    for place, (tone, name, fact) in enumerate(links):
        if place:
            parts.addWidget(Label("›", "heading", "muted", wraps=False))
        mark, below = Mark(tone, 28), Label(fact, "muted")
        title = Label(
            name, "caption", tone.colour if tone in (Tone.BAD, Tone.WARNING) else "text", wraps=False
        )
        each = column(mark, title, below, SPACE, spacing=1)
        each.setAlignment(mark, _CENTRE)
        for label in (title, below):
            label.setAlignment(_CENTRE)
        parts.addLayout(each, 1)
    return card(parts)


class MemoryBar(QWidget):
    """The card's memory in shares. One that is too narrow for its label is drawn as wide as that needs."""

    def __init__(self, shares: Sequence[Share]) -> None:
        super().__init__()
        self._shares = shares
        self.setFixedHeight(30)
        self.setAccessibleName(", ".join(share.label for share in shares))

    def _widths(self) -> list[float]:
        total = sum(share.mib for share in self._shares)
        widths = [
            max(self.width() * share.mib / total, self.fontMetrics().horizontalAdvance(share.label) + 18)
            for share in self._shares
        ]
        widths[widths.index(max(widths))] -= sum(widths) - self.width()
        return widths

    def paintEvent(self, _: QPaintEvent) -> None:
        left = 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for share, width in zip(self._shares, self._widths(), strict=True):
                area = QRectF(left, 0, width - 2, self.height())
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour(share.colour))
                painter.drawRoundedRect(area, 4, 4)
                painter.setPen(colour("text" if share.colour.endswith("-tint") else "surface"))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, share.label)
                left += width
