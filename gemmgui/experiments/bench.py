"""Runs experiments on one environment: each in a fresh process, and one at a time on the GPU."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace

from gemmgui.experiments.model import Run, Setting
from gemmgui.experiments.probe_process import Launch, ProbeProcess
from gemmgui.experiments.watching import Observer, Recorder
from gemmgui.machine.model import Gpu, Machine
from gemmgui.machine.monitor import Monitor
from gemmgui.machine.visibility import VISIBLE
from gemmgui.messages import Message, msg
from gemmgui.processes import Cancelled
from gemmgui.storage import lock_file

_SPARE_RAM = 2 << 30  # two TensorFlows side by side
_DEFAULT_BUDGET_MIB, _LARGEST_BUDGET_MIB = 128, 512


def launch_for(python: str, variables: dict[str, str], settings: Sequence[Setting] | None) -> Launch:
    """With `settings`, they take the place of the saved ones."""
    if settings is None:
        return Launch(python, variables)
    early = [setting for setting in settings if setting.id == "library-path"]
    return Launch(python, {**variables, "GEMMGUI_SETTINGS": "off"}, early)


class Preloader:
    """Probes that have imported TensorFlow and wait for a plan. Importing it does not touch the GPU."""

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
    import psutil

    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if allowed < 2 or psutil.virtual_memory().available < _SPARE_RAM:
        return False
    idle_cores = (1 - psutil.cpu_percent(0.1) / 100) * (os.cpu_count() or 1)
    return min(idle_cores, allowed - 1) >= 0.6


@contextmanager
def gpu_turn(observer: Observer) -> Iterator[None]:
    """Waits for any other copy of gemmgui, whose test would look like a process that holds the GPU."""
    from filelock import FileLock, Timeout

    lock, told = FileLock(lock_file("gpu")), False
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.1)
        except Timeout:
            if observer.cancel.is_set():
                raise Cancelled from None
            if not told:
                observer.notice(msg("wait.other-copy"))
            told = True
    try:
        yield
    finally:
        lock.release()


class Bench:
    def __init__(
        self, monitor: Monitor, preloader: Preloader, observer: Observer, timeout: float | None
    ) -> None:
        self._monitor, self._preloader, self.observer, self._timeout = monitor, preloader, observer, timeout
        self.machine: Machine = monitor.machine()
        observer.detected(self.machine)

    @property
    def nvml_hung(self) -> bool:
        return self._monitor.failure == "hung"

    def run(
        self,
        title: Message,
        launch: Launch,
        settings: Sequence[Setting],
        shapes: list[tuple[int, int, int]],
        late_variables: dict[str, str],
    ) -> Run:
        run = Run(visible=launch.variables.get(VISIBLE))
        self.observer.started(title, run)
        plan = {
            "settings": list(map(asdict, settings)),
            "shapes": shapes,
            "budget_mib": self._budget(settings),
            "late_variables": late_variables,
        }
        self._preloader.take(launch).run(plan, Recorder(run, self._monitor), self.observer, self._timeout)
        run.gpu = self._card_of(run)
        if run.device is None and run.log.has("device-created"):
            run.device = "gpu"
        return run

    def _budget(self, settings: Sequence[Setting]) -> int:
        free = [gpu.free_mib // 8 for gpu in self.machine.gpus if gpu.free_mib is not None]
        limits = [setting.limit_mib // 4 for setting in settings if setting.limit_mib]
        return min(_LARGEST_BUDGET_MIB, *(free or [_DEFAULT_BUDGET_MIB]), *limits)

    def _card_of(self, run: Run) -> Gpu | None:
        gpus = self.machine.gpus
        if not run.cuda_devices:
            return gpus[0] if len(gpus) == 1 else None
        # TensorFlow skips a card that it cannot use, so its first need not be CUDA's first.
        created = " ".join(run.log.lines("device-created")[:1])
        device = next((each for each in run.cuda_devices if f"{each.name}," in created), run.cuda_devices[0])
        known = self.machine.gpu(device.uuid)
        known = known or next((gpu for gpu in gpus if len(gpus) == 1 or gpu.name == device.name), None)
        if known is None:
            return device
        facts = {
            name: getattr(known, name) or getattr(device, name) for name in ("name", "uuid", "total_mib")
        }
        return replace(known, capability=device.capability, **facts)
