"""Collects garbage on the window's thread.

Python would do it on any thread, and a Qt object that dies on a worker's can crash the app.
"""

import gc
from typing import ClassVar

from PySide6.QtCore import QObject, QTimer

_YOUNG_OBJECTS, _ROUNDS, _INTERVAL_MS = 700, 10, 500


def _collect() -> None:
    young, middle, old = gc.get_count()
    if young > _YOUNG_OBJECTS:
        gc.collect(2 if old > _ROUNDS else 1 if middle > _ROUNDS else 0)


class Collector:
    """Collects garbage on the window's thread. Python's own collector is off until all of these stop."""

    _running: ClassVar[set[int]] = set()

    def __init__(self, parent: QObject) -> None:
        self._timer = QTimer(parent, interval=_INTERVAL_MS)
        self._timer.timeout.connect(_collect)
        self._timer.start()
        self._running.add(id(self))
        gc.disable()

    def stop(self) -> None:
        self._timer.stop()
        self._running.discard(id(self))
        if not self._running:
            gc.enable()
