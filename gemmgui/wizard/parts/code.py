"""Text to read exactly or to copy: a command, some lines of a log, a file."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFontDatabase, QResizeEvent, QTextOption
from PySide6.QtWidgets import QApplication, QFrame, QPlainTextEdit, QPushButton

from gemmgui.i18n.messages import tr
from gemmgui.wizard.parts.boxes import framed, row
from gemmgui.wizard.parts.text import link

_SAYS_COPIED_MS = 2000
_MOST_ROWS, _LONGEST_LINE, _MOST_SHOWN = 12, 2000, 60_000


class TextBox(QPlainTextEdit):
    """Read-only text. A line that is too long goes on in the next, even inside a path."""

    def __init__(self, name: str, is_code: bool = True) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(name)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        if is_code:
            self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            self.setStyleSheet("QPlainTextEdit { font-size: 9.5pt }")

    def put(self, text: str) -> None:
        """Shows the text. A very long line is cut into several, since Qt lays each out in one go."""
        starts = ((line, at) for line in text.splitlines() for at in range(0, len(line) or 1, _LONGEST_LINE))
        self.setPlainText("\n".join(line[at : at + _LONGEST_LINE] for line, at in starts))


class SnugBox(TextBox):
    """A text box as tall as its text, up to a limit."""

    def __init__(self, name: str, text: str, is_code: bool, most_rows: int = _MOST_ROWS) -> None:
        super().__init__(name, is_code)
        self._most_rows = most_rows
        self.setStyleSheet(
            self.styleSheet() + "QPlainTextEdit { border: 0; background: transparent; padding: 0 }"
        )
        self.put(text[:_MOST_SHOWN])

    def sizeHint(self) -> QSize:
        return QSize(100, self.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        document = self.document()
        blocks = map(document.findBlockByNumber, range(min(document.blockCount(), self._most_rows + 1)))
        needed = sum(self.blockBoundingRect(block).height() for block in blocks) + document.documentMargin()
        most = self._most_rows * self.fontMetrics().lineSpacing()
        policy = (
            Qt.ScrollBarPolicy.ScrollBarAlwaysOn if needed > most else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.setVerticalScrollBarPolicy(policy)
        self.setFixedHeight(int(min(needed, most)) + 2)


def copy_text(text: str, pressed: QPushButton) -> None:
    """Copies to the clipboard. The button says for a moment that it worked."""
    QApplication.clipboard().setText(text)
    if (label := pressed.text()) != tr("button.copied"):
        pressed.setText(tr("button.copied"))
        QTimer.singleShot(_SAYS_COPIED_MS, pressed, lambda: pressed.setText(label))


def copy_link(text: Callable[[], str]) -> QPushButton:
    pressed = link(tr("button.copy"), lambda: copy_text(text(), pressed))
    return pressed


def code_block(text: str, is_code: bool = True) -> QFrame:
    box, copy = SnugBox(tr("name.code"), text, is_code), copy_link(lambda: text)
    copy.setAccessibleName(f"{copy.text()}: {text[:60]}")
    parts = row(box, copy, grows=box)
    parts.setAlignment(copy, Qt.AlignmentFlag.AlignTop)
    return framed(parts, "code", "muted", (10, 4))
