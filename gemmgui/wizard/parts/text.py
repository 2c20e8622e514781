"""Labels and buttons. They show any text as text, and can follow the language."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy

from gemmgui.i18n.messages import tr

Role = Literal["", "title", "lead", "heading", "strong", "muted", "caption", "pill"]
Action = Callable[[], object]
TYPING_PAUSE_MS = 250  # after which what was typed is read
_LONGEST = 1500


class Label(QLabel):
    """Plain text that wraps. `ink` names a colour of the theme."""

    def __init__(self, text: object = None, role: Role = "", ink: str = "", wraps: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setProperty("ink", ink)
        self.setWordWrap(wraps)
        if wraps:
            self.setMinimumWidth(40)  # a long path must not widen the page
        self.setText(str(text or "")[:_LONGEST])

    def put(self, *parts: object) -> None:
        """Shows the text, or hides the label if that is empty."""
        self.setText("\n".join(str(part) for part in parts if part)[:_LONGEST])
        self.setVisible(bool(self.text()))


def pill(text: object, ink: str, fill: str = "") -> Label:
    label = Label(text, "pill", ink, wraps=False)
    label.setProperty("fill", fill or ink)
    label.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return label


def without_shortcut(text: object) -> str:
    """Escapes ampersands, which a button would take for the mark of a shortcut."""
    return str(text).replace("&", "&&")


def button(text: object, action: Action | None = None, role: str = "") -> QPushButton:
    """A click leaves the keyboard where it was, so that Enter still presses the main button."""
    pressed = QPushButton(without_shortcut(text))
    pressed.setProperty("role", role)
    pressed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    pressed.setCursor(Qt.CursorShape.PointingHandCursor)
    if action:
        pressed.clicked.connect(lambda: action())
    return pressed


def link(text: object, action: Action | None = None) -> QPushButton:
    pressed = button(text, action, "link")
    pressed.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return pressed


class SingleClicksOnly(QObject):
    """A filter for a button that appears under the pointer, where half a double click would press it."""

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick


class Texts:
    """Remembers which message each widget shows, to put it into another language."""

    def __init__(self) -> None:
        self._bound: list[tuple[Callable[[str], object], str]] = []

    def bind(self, setter: Callable[[str], object], message_id: str) -> None:
        self._bound.append((setter, message_id))
        setter(tr(message_id))

    def refresh(self) -> None:
        for setter, message_id in self._bound:
            setter(tr(message_id))

    def label(self, message_id: str, role: Role = "", wraps: bool = True) -> Label:
        label = Label(None, role, wraps=wraps)
        self.bind(label.setText, message_id)
        return label

    def button(self, message_id: str, action: Action | None = None) -> QPushButton:
        pressed = button("", action)
        self.bind(pressed.setText, message_id)
        return pressed

    def link(self, message_id: str, action: Action | None = None) -> QPushButton:
        pressed = link("", action)
        self.bind(pressed.setText, message_id)
        return pressed
