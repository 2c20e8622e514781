"""Gives a window the theme, light or dark as the system is, and a place on the screen."""

from collections.abc import Callable
from string import Template

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from gemmgui import RESOURCES
from gemmgui.output.theme import DARK, LIGHT

_POINTS = 10.5
_FRAME = QSize(16, 44)  # room for a title bar and borders, whose size is unknown until a window is shown
_Role = QPalette.ColorRole
_ROLES = {
    "page": (_Role.Window,),
    "surface": (_Role.Base, _Role.Button, _Role.HighlightedText),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "line": (_Role.Mid,),
}


def theme() -> dict[str, str]:
    return DARK if QApplication.palette().color(_Role.Window).lightness() < 128 else LIGHT


def colour(name: str) -> QColor:
    return QColor(theme()[name])


def apply_theme(window: QWidget) -> None:
    """Its children, dialogs included, follow it."""
    palette = QApplication.palette()
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colour(name))
    window.setPalette(palette)
    sheet = Template((RESOURCES / "styles" / "wizard.qss").read_text("utf-8"))
    colours = {name.replace("-", "_"): value for name, value in theme().items()}
    everything = f"QWidget {{ font-size: {_POINTS}pt; color: {colours['text']} }}\n"
    window.setStyleSheet(everything + sheet.safe_substitute(colours, icons=(RESOURCES / "icons").as_posix()))


class ThemeWatcher(QObject):
    """An event filter that tells when the system's theme has changed."""

    def __init__(self, window: QWidget, changed: Callable[[], object]) -> None:
        super().__init__(window)
        self._soon = QTimer(self, singleShot=True)  # by then the application has its new palette
        self._soon.timeout.connect(changed)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ThemeChange:
            self._soon.start()
        return False


def set_style(widget: QWidget, **properties: str) -> None:
    """Changes what the style sheet selects a widget by."""
    if any((widget.property(name) or "") != value for name, value in properties.items()):
        for name, value in properties.items():
            widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def centre_on_screen(window: QWidget, wanted: QSize) -> None:
    """Centres a window, as large as is wanted or as fits with its title bar in view."""
    room = window.screen().availableGeometry()
    size = wanted.boundedTo(room.size() - _FRAME)
    spare = (room.size() - size - _FRAME) / 2
    window.resize(size)
    window.move(room.topLeft() + QPoint(spare.width(), spare.height()))
