"""Runs work off the window's thread, and hands the result back to it."""

import threading
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from gemmgui.messages import UserError

Result = TypeVar("Result")


class Jobs(QObject):
    crashed = Signal(object)  # an error of our own
    delivered = Signal()
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.closing = threading.Event()
        self.pending = 0
        self._last: dict[str, threading.Thread] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        lane: str,
        work: Callable[[], Result],
        done: Callable[[Result], object] = lambda _: None,
        refused: Callable[[UserError], object] | None = None,
    ) -> None:
        """Jobs in one lane run in turn. `refused` is told of every failure, so no page waits for ever."""
        before = self._last.get(lane)

        def run() -> None:
            if before:
                before.join()
            if self.closing.is_set():
                return
            try:
                result = work()
                self._finished.emit(lambda: done(result))
            except Exception as error:
                self._finished.emit(lambda error=error: self._fail(error, refused))

        self.pending += 1
        self._last[lane] = threading.Thread(target=run, daemon=True)
        self._last[lane].start()

    def _fail(self, error: Exception, refused: Callable[[UserError], object] | None) -> None:
        from gemmgui.processes import Cancelled

        if not isinstance(error, UserError | Cancelled):
            self.crashed.emit(error)
        if refused:
            plain = UserError("cancelled" if isinstance(error, Cancelled) else "own-error.short")
            refused(error if isinstance(error, UserError) else plain)

    def _deliver(self, action: Callable[[], object]) -> None:
        self.pending -= 1
        if not self.closing.is_set():
            action()
            self.delivered.emit()

    def finish(self) -> None:
        self.closing.set()
        for thread in self._last.values():
            thread.join()
