"""What holds other parts: rows, columns, cards, and sections that are drawn from data."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLayout,
    QScrollArea,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from gemmgui.i18n.messages import language
from gemmgui.wizard.parts.style import theme


class _Space(Enum):
    SPACE = auto()


SPACE = _Space.SPACE  # takes the room that is left
_MOST = 1000  # the share of that room for a part that grows, so that SPACE gets it only while that is hidden
Part = QWidget | QLayout | _Space | None  # None is left out
Data = TypeVar("Data")
Layout = TypeVar("Layout", bound=QBoxLayout)


def _filled(layout: Layout, parts: tuple[Part, ...], spacing: int, grows: Part) -> Layout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part, _MOST if part is grows else 0)
        elif isinstance(part, QLayout):
            layout.addLayout(part, _MOST if part is grows else 0)
        elif part is SPACE:
            layout.addStretch(1)
    return layout


def row(*parts: Part, spacing: int = 10, grows: Part = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, grows)


def column(*parts: Part, spacing: int = 6, grows: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, grows)


def framed(layout: QLayout, role: str = "", fill: str = "", margins: tuple[int, int] = (0, 0)) -> QFrame:
    """Puts a layout in a frame. `fill` names a colour of the theme, whose tint is the background."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setProperty("fill", fill)
    layout.setContentsMargins(*margins, *margins)
    frame.setLayout(layout)
    return frame


def card(*parts: Part, grows: Part = None) -> QFrame:
    return framed(column(*parts, grows=grows), "card", margins=(16, 11))


def table(name: str, headings: list[str]) -> QTreeWidget:
    """A list with columns, each as wide as its content but the last, which is cut short in its middle."""
    rows = QTreeWidget()
    rows.setRootIsDecorated(False)
    rows.setAllColumnsShowFocus(True)
    rows.setAccessibleName(name)
    rows.setHeaderLabels(headings)
    rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    for place in range(len(headings) - 1):
        rows.header().setSectionResizeMode(place, QHeaderView.ResizeMode.ResizeToContents)
    return rows


def scrolling(content: QWidget | None = None) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    if content:
        area.setWidget(content)
    return area


class Section(QWidget, Generic[Data]):
    """A part that is built from data, and only when that changes, to keep the reader's place. None hides
    it."""

    def __init__(self, build: Callable[[Data], QWidget]) -> None:
        super().__init__()
        self._build, self._column = build, column()
        self._shown: object = None
        self._content: QWidget | None = None
        self.setLayout(self._column)

    def show_data(self, data: Data | None) -> None:
        if self._shown != (wanted := (data, language(), theme())):
            self._shown = wanted
            if self._content:
                self._content.hide()
                self._content.deleteLater()
            self._content = self._build(data) if data else None
            if self._content:
                self._column.addWidget(self._content)
                self._content.show()
        self.setVisible(bool(data))
