"""What every window over a page has in common, and the plainest of them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLayout, QPushButton, QWidget

from gemmgui.i18n.messages import tr
from gemmgui.wizard.parts.boxes import SPACE, Part, column, row
from gemmgui.wizard.parts.style import centre_on_screen
from gemmgui.wizard.parts.text import Action, Label, button

Result = TypeVar("Result")
LARGE = QSize(900, 600)
_WIDTH = 600


class Dialog(QDialog):
    def __init__(self, title: str, parent: QWidget | None) -> None:
        super().__init__(parent and parent.window())
        self._is_open = True
        self.setObjectName("dialog")
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, content: QLayout, *buttons: Part, size: QSize | None = None) -> None:
        """Places the parts and buttons, the main one last. Without a size, it is as tall as its content."""
        whole = column(content, row(SPACE, *buttons), spacing=14, grows=content)
        whole.setContentsMargins(22, 18, 22, 16)
        self.setLayout(whole)
        if isinstance(main := buttons[-1], QPushButton):
            main.setProperty("role", "main")
            main.setDefault(True)
        self.ensurePolished()
        centre_on_screen(self, size or QSize(_WIDTH, whole.totalHeightForWidth(_WIDTH)))

    def closing_button(self, message_id: str = "button.cancel") -> QPushButton:
        return button(tr(message_id), self.reject)

    def then(self, action: Action) -> Action:
        """What a button does that closes this and goes on."""

        def go_on() -> None:
            self.accept()
            action()

        return go_on

    def while_open(self, take: Callable[[Result], object]) -> Callable[[Result], object]:
        """Wraps a handler of a job's result, so that it does nothing once this has closed."""
        return lambda result: self._is_open and take(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():  # the Enter that opened this must not answer it too
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._is_open = False
        super().done(result)


def tell(parent: QWidget, text: object) -> None:
    dialog = Dialog("gemmgui", parent)
    dialog.lay_out(column(Label(text)), dialog.closing_button("button.close"))
    dialog.open()


class Question(NamedTuple):
    text: str
    about: str
    yes: str
    no: str = "button.cancel"  # a message's id
    is_harmless: bool = False  # so Enter may say yes


def ask(parent: QWidget, question: Question, action: Action) -> None:
    dialog = Dialog(question.text, parent)
    yes, no = button(question.yes, dialog.then(action)), dialog.closing_button(question.no)
    other, main = (no, yes) if question.is_harmless else (yes, no)
    dialog.lay_out(column(Label(question.text, "lead"), Label(question.about)), other, main)
    main.setFocus()
    dialog.open()


def pick_file(parent: QWidget, title: str, kinds: str = "", start: object = None) -> Path | None:
    filters = ";;".join(filter(None, (kinds, tr("files.all"))))
    chosen, _ = QFileDialog.getOpenFileName(parent, tr(title), str(start or ""), filters)
    return Path(chosen) if chosen else None


def pick_program(parent: QWidget, start: object = None) -> Path | None:
    return pick_file(parent, "cure.program", "Python (*.py *.pyw *.ipynb)", start)
