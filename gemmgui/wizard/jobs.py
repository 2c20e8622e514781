"""Runs work off the window's thread, and hands the result back to it."""

import threading
from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gemmgui.i18n.errors import Cancelled, UserError
from gemmgui.i18n.messages import Message
from gemmgui.wizard.garbage import Collector

Result = TypeVar("Result")
_LONGEST_HEAD_START = 0.2  # seconds


class Lane(Enum):
    """Jobs in one lane run in turn."""

    MACHINE = auto()
    ENVIRONMENTS = auto()
    READING = auto()  # the user's files
    GPU = auto()  # whatever starts TensorFlow, or changes what it would find
    CHANGES = auto()
    BUNDLE = auto()
    CLASSES = auto()


class Stopped(UserError):
    """The user stopped the job."""

    def __init__(self, forced: Message | None = None) -> None:
        super().__init__("cancelled")
        self.forced = forced  # what had to be ended by force


class Jobs(QObject):
    crashed = Signal(object)  # an error of our own
    _posted = Signal(object)
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.closing = threading.Event()  # a job that may take long must watch this
        # Each job's functions, so that the Qt objects in them are let go on this thread.
        self._held: dict[threading.Thread, object] = {}
        self._last: dict[Lane, threading.Thread] = {}
        self._posted.connect(self._perform, Qt.ConnectionType.QueuedConnection)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._drawn, self._head_start = threading.Event(), QTimer(self, singleShot=True, interval=10)
        self._head_start.timeout.connect(self._let_workers_start)
        self._collector = Collector(self)

    def _let_workers_start(self) -> None:
        self._drawn.set()

    def start(
        self,
        lane: Lane,
        work: Callable[[], Result],
        done: Callable[[Result], object] = lambda _: None,
        refused: Callable[[UserError], object] | None = None,
    ) -> None:
        """Runs work on a worker, then calls `done`, or for any failure `refused`, on the window's thread."""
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

    def post(self, action: Callable[[], object]) -> None:
        """Lets a job have something done on the window's thread, before its own result arrives."""
        self._posted.emit(action)

    def _fail(self, error: Exception, refused: Callable[[UserError], object] | None) -> None:
        if not isinstance(error, UserError | Cancelled):
            self.crashed.emit(error)
        if refused:
            plain = Stopped() if isinstance(error, Cancelled) else UserError("own-error.short")
            refused(error if isinstance(error, UserError) else plain)

    def _deliver(self, thread: threading.Thread, action: Callable[[], object]) -> None:
        thread.join()
        del self._held[thread]
        self._perform(action)

    def _perform(self, action: Callable[[], object]) -> None:
        if not self.closing.is_set():
            action()

    def finish(self) -> None:
        """Waits for the jobs that have begun, and drops the others."""
        self.closing.set()
        self._drawn.set()
        for thread in self._last.values():
            thread.join()
        self._collector.stop()
