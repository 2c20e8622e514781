"""The round mark of a tone. It is painted, since an old Windows has no font for such signs."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QLabel

from gemmgui.i18n.messages import tr
from gemmgui.output.theme import Tone
from gemmgui.wizard.parts.style import colour

_GRID, _ICON_SIZE = 20, 48
_STROKES: dict[Tone, list[list[tuple[float, float]]]] = {
    Tone.GOOD: [[(5.8, 10.3), (8.8, 13.3), (14.3, 7.2)]],
    Tone.BAD: [[(6.8, 6.8), (13.2, 13.2)], [(13.2, 6.8), (6.8, 13.2)]],
    Tone.WARNING: [[(10, 5.5), (10, 10.8)], [(10, 14.3), (10, 14.4)]],
    Tone.INFO: [[(10, 5.7), (10, 5.8)], [(10, 9.3), (10, 14.4)]],
    Tone.BUSY: [[(x, 10), (x + 0.1, 10)] for x in (5.8, 10, 14.2)],
    Tone.SKIPPED: [[(6.5, 10), (13.5, 10)]],
}
_HOLLOW = (Tone.WAITING, Tone.SKIPPED)


class Mark(QLabel):
    """A round sign in a tone's colour. With a number, it shows that in place of its sign."""

    def __init__(self, tone: Tone, size: int = _GRID, number: int | None = None) -> None:
        super().__init__()
        self.setProperty("role", "mark")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedSize(size, size)
        self.put(tone, number)

    def put(self, tone: Tone, number: int | None = None) -> None:
        self.tone = tone
        self.setText(str(number or ""))
        self.setAccessibleName(str(number or tr(f"tone.{tone.value}")))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint(painter, self.tone, self.width(), has_sign=not self.text())
        super().paintEvent(event)  # the number


def mark_icon(tone: Tone) -> QIcon:
    picture = QPixmap(_ICON_SIZE, _ICON_SIZE)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        _paint(painter, tone, _ICON_SIZE)
    return QIcon(picture)


def _paint(painter: QPainter, tone: Tone, size: int, has_sign: bool = True) -> None:
    is_hollow = tone in _HOLLOW
    ink = colour("edge" if is_hollow else tone.colour)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(size / _GRID, size / _GRID)
    painter.setPen(QPen(ink, 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush if is_hollow else ink)
    painter.drawEllipse(QRectF(1.2, 1.2, 17.6, 17.6))
    pen = QPen(ink if is_hollow else colour("surface"), 2.1)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    for stroke in _STROKES.get(tone, []) if has_sign else ():
        painter.drawPolyline([QPointF(*point) for point in stroke])
