"""Keeps probes that have imported TensorFlow and wait for a plan. Importing it does not touch the GPU."""

import os
import threading

import psutil

from gemmgui.experiments.probe_process import Launch, ProbeProcess

_SPARE_RAM = 2 << 30  # two TensorFlows side by side


class Preloader:
    def __init__(self) -> None:
        self._waiting: list[ProbeProcess] = []
        self._lock = threading.Lock()

    def has_any(self) -> bool:
        return bool(self._waiting)

    def has(self, launch: Launch) -> bool:
        return any(probe.launch == launch for probe in self._waiting)

    def load(self, launch: Launch) -> None:
        with self._lock:
            if not self.has(launch):
                self._waiting.append(ProbeProcess(launch))

    def take(self, launch: Launch) -> ProbeProcess:
        """A probe process that is waiting, or else a new one."""
        with self._lock:
            for probe in self._waiting:
                if probe.launch == launch:
                    self._waiting.remove(probe)
                    return probe
        return ProbeProcess(launch)

    def clear(self) -> None:
        with self._lock:
            while self._waiting:
                self._waiting.pop().end()


def has_room_for_spare() -> bool:
    """Whether a second TensorFlow can load without slowing the first, which has a core already."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if allowed < 2 or psutil.virtual_memory().available < _SPARE_RAM:
        return False
    idle_cores = (1 - psutil.cpu_percent(0.1) / 100) * (os.cpu_count() or 1)
    return min(idle_cores, allowed - 1) >= 0.6
