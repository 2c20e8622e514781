"""Holds a window's state, and tells the pages when it changes."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from gemmgui.wizard.jobs import Jobs
from gemmgui.wizard.state.state import State


class Store(QObject):
    changed = Signal()
    asked = Signal(object)  # an Action, by a button of a page
    bundles_given = Signal(object)  # the path of one, or of a folder of them
    archive_given = Signal(object)  # the Archive of a project
    several_programs_given = Signal(object)  # the SeveralEntries of a folder

    def __init__(self, parent: QObject, state: State) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self._state = state

    @property
    def state(self) -> State:
        return self._state

    def put(self, state: State) -> None:
        """Changes the state, on the window's thread. A worker uses `send`."""
        self._state = state
        self.changed.emit()

    def send(self, change: Callable[[State], State]) -> None:
        """Has the window's thread make a change. Nothing redraws for it: a run's panel looks on a timer."""

        def make() -> None:
            self._state = change(self._state)

        self.jobs.post(make)
