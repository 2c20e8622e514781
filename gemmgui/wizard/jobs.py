"""Runs work off the window's thread, and hands the result back to it."""

import gc
import threading
from collections.abc import Callable
from typing import ClassVar, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gemmgui.messages import UserError

Result = TypeVar("Result")
_YOUNG_OBJECTS, _ROUNDS, _COLLECT_MS = 700, 10, 500
_LONGEST_HEAD_START = 0.2  # seconds


def _collect_garbage() -> None:
    """Python would do this on any thread, and a Qt object that dies on a worker's can crash the app."""
    young, middle, old = gc.get_count()
    if young > _YOUNG_OBJECTS:
        gc.collect(2 if old > _ROUNDS else 1 if middle > _ROUNDS else 0)


class Jobs(QObject):
    _open: ClassVar[set[int]] = set()
    crashed = Signal(object)  # an error of our own
    delivered = Signal()
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.closing = threading.Event()
        # Each job's functions, so that the Qt objects in them are let go on this thread.
        self._held: dict[threading.Thread, object] = {}
        self._last: dict[str, threading.Thread] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._drawn, self._head_start = threading.Event(), QTimer(self, singleShot=True, interval=10)
        self._head_start.timeout.connect(self._let_workers_start)
        self._collector = QTimer(self, interval=_COLLECT_MS)
        self._collector.timeout.connect(_collect_garbage)
        self._collector.start()
        self._open.add(id(self))
        gc.disable()

    @property
    def pending(self) -> int:
        return len(self._held)

    def _let_workers_start(self) -> None:
        self._drawn.set()

    def start(
        self,
        lane: str,
        work: Callable[[], Result],
        done: Callable[[Result], object] = lambda _: None,
        refused: Callable[[UserError], object] | None = None,
    ) -> None:
        """Jobs in one lane run in turn. `refused` is told of every failure, so no page waits for ever."""
        before = self._last.get(lane)
        self._drawn.clear()
        self._head_start.start()

        def run() -> None:
            self._drawn.wait(_LONGEST_HEAD_START)  # the page changes sooner with the GIL to itself
            if before:
                before.join()
            if self.closing.is_set():
                return
            try:
                result = work()
                self._finished.emit(thread, lambda: done(result))
            except Exception as error:
                self._finished.emit(thread, lambda error=error: self._fail(error, refused))

        thread = self._last[lane] = threading.Thread(target=run, daemon=True)
        self._held[thread] = work, done, refused
        thread.start()

    def _fail(self, error: Exception, refused: Callable[[UserError], object] | None) -> None:
        from gemmgui.processes import Cancelled

        if not isinstance(error, UserError | Cancelled):
            self.crashed.emit(error)
        if refused:
            plain = UserError("cancelled" if isinstance(error, Cancelled) else "own-error.short")
            refused(error if isinstance(error, UserError) else plain)

    def _deliver(self, thread: threading.Thread, action: Callable[[], object]) -> None:
        thread.join()
        del self._held[thread]
        if not self.closing.is_set():
            action()
            self.delivered.emit()

    def finish(self) -> None:
        self.closing.set()
        self._drawn.set()
        for thread in self._last.values():
            thread.join()
        self._collector.stop()
        self._open.discard(id(self))
        if not self._open:
            gc.enable()
