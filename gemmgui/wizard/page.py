"""A page of the wizard, and what every page's content has in common."""

import importlib
from functools import cached_property, partial
from types import ModuleType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget, QWizardPage

from gemmgui.wizard.parts.boxes import Part, column, scrolling
from gemmgui.wizard.parts.text import Texts
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.flow import Action, Step
from gemmgui.wizard.state.state import State


class View(QWidget):
    """Draws itself from the state, so a change of state and a change of language are the same thing."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.texts = session, Texts()
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def first_focus(self) -> QWidget | None:
        """Where typing goes when the page opens."""
        return None

    def lay_out(self, *parts: Part, grows: Part = None) -> None:
        whole = column(*parts, spacing=10, grows=grows)
        whole.setContentsMargins(22, 14, 22, 12)
        self.setLayout(whole)

    def action_link(self, message_id: str, action: Action) -> QPushButton:
        return self.texts.link(message_id, partial(self.session.asked.emit, action))

    def refresh(self) -> None:
        self.texts.refresh()

    def draw_unseen(self) -> None:
        self.refresh()
        self.grab()


class Page(QWizardPage):
    """Its view is built late, so that the window opens without pyqtgraph."""

    def __init__(self, step: Step, session: Session) -> None:
        super().__init__()
        self.step, self.name, self._session = step, step.name.lower(), session
        self._module = "opened" if step is Step.DETECT and session.state.read_only else self.name
        self.view: View | None = None

    @cached_property
    def area(self) -> QScrollArea:
        area = scrolling()
        self.setLayout(column(area))
        return area

    def load(self) -> ModuleType:
        """Imports the page's view. That is safe on a worker once Qt's classes exist."""
        return importlib.import_module(f"gemmgui.wizard.pages.{self._module}")

    def build(self, module: ModuleType) -> View:
        if self.view is None:
            self.view = getattr(module, f"{self._module.title()}View")(self._session)
            self.area.setWidget(self.view)
        return self.view

    def initializePage(self) -> None:
        self.build(self.load())
        self.area.verticalScrollBar().setValue(0)

    def take_focus(self) -> None:
        """Takes the focus, but never for a button, so that Enter presses the main one."""
        ((self.view and self.view.first_focus) or self.area).setFocus()
