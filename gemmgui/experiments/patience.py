"""Decides how long to wait for the probe, and for a rehearsal.

A driver that compiles keeps a core busy for up to an hour, and so does one that waits for a hung card. They
are told apart by whether this card needs compiling at this stage, and by whether the driver's cache grows.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from gemmgui.machine.compatibility import release, version
from gemmgui.model.ids import SYSTEM, Stage
from gemmgui.model.run import Run

STALL_SECONDS = 120
LONGEST_SECONDS = 3600  # TensorFlow puts a full compile at "30 minutes or longer"
_BUSY_SHARE = 0.1  # of one core
_IDLE_SHARE, _IDLE_LOOK_SECONDS = 0.005, 5
_IN_CUBLAS = (Stage.MULTIPLY, Stage.CHECK)


def may_compile(run: Run) -> bool:
    """Whether the code that this stage needs may have to be compiled for this card. If unknown, it may."""
    build = release(run.tensorflow, SYSTEM)
    capability = run.cuda_devices[0].capability if run.cuda_devices else None
    if not build or not capability:
        return True
    if run.stage in _IN_CUBLAS:  # which has code for every card up to its own time
        return version(capability, 1) > version(build.native[-1], 1)
    return not build.has_native_code(capability)


def cpu_seconds_of(pid: int) -> float:
    with suppress(psutil.Error):
        root = psutil.Process(pid)  # a Windows venv's python.exe is only a launcher
        return sum(sum(process.cpu_times()[:2]) for process in [root, *root.children(recursive=True)])
    return 0


class Idleness:
    """How long a program has neither printed nor computed."""

    def __init__(self) -> None:
        self._active = self._checked = self._cpu = 0.0

    def note_activity(self, now: float) -> None:
        self._active = now

    def seconds(self, now: float, cpu_seconds: Callable[[], float]) -> float:
        if now - self._checked >= _IDLE_LOOK_SECONDS:
            cpu = cpu_seconds()
            if abs(cpu - self._cpu) > _IDLE_SHARE * (now - self._checked):  # it falls when a child ends
                self._active = now
            self._checked, self._cpu = now, cpu
        return now - self._active


class Patience:
    def __init__(self, cpu_seconds: Callable[[], float], cache: Path, limit: float | None) -> None:
        """`limit` is the user's own, for the whole run."""
        self._cpu_seconds, self._cache, self._limit = cpu_seconds, cache, limit
        self._checked = self._advanced = 0.0  # when it last looked, and last saw a reason to wait
        self._cpu: float | None = None
        self._cache_changed = self._read_cache()
        self._reached: object = None
        self.is_working = False  # loading or compiling, as far as can be told

    def _read_cache(self) -> float | None:
        """The driver rewrites its index whenever it adds compiled code."""
        with suppress(OSError):
            return os.path.getmtime(self._cache / "index")
        return None

    def exhausted(self, run: Run, seconds: float) -> bool:
        """Whether to give up waiting. Call it often, with the run so far and the seconds since its start."""
        if seconds - self._checked >= 1:
            self._look(run, seconds)
        if self._limit is not None:
            return seconds > self._limit
        return seconds - self._advanced > STALL_SECONDS or seconds > LONGEST_SECONDS

    def _look(self, run: Run, seconds: float) -> None:
        cpu, cache_changed, reached = self._cpu_seconds(), self._read_cache(), (run.stage, run.shapes)
        is_busy = self._cpu is None or cpu - self._cpu > _BUSY_SHARE * (seconds - self._checked)
        cache_grew = cache_changed != self._cache_changed
        self.is_working = is_busy and (cache_grew or run.stage is Stage.LOAD or may_compile(run))
        if self.is_working or reached != self._reached:
            self._advanced = seconds
        self._cpu, self._cache_changed, self._reached, self._checked = cpu, cache_changed, reached, seconds
