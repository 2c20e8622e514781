"""Runs experiments: each in a fresh process, and one at a time on the GPU."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.recorder import Recorder
from gemmgui.i18n.errors import Cancelled
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.monitor import Monitor
from gemmgui.model.ids import Framework, NvmlError, Stage
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Machine
from gemmgui.model.run import Run
from gemmgui.model.settings import Overrides
from gemmgui.system import field_log
from gemmgui.system.files import lock_file


class Workload(ABC):
    """What an experiment runs: `Probe` or `Program`."""

    stages: tuple[Stage, ...]
    framework: Framework | None = None  # if that is known before it runs

    @abstractmethod
    def perform(self, overrides: Overrides, machine: Machine, recorder: Recorder) -> Run:
        """Runs it in a process of its own. A crash, a hang or a kill is a result like any other."""


class Bench:
    """Runs workloads one at a time, and records each. Get one from `open_bench`."""

    def __init__(self, monitor: Monitor, observer: Observer) -> None:
        self._monitor, self.observer = monitor, observer
        self.machine = monitor.machine()  # as it was before any experiment
        observer.detected(self.machine)

    @property
    def nvml_hung(self) -> bool:
        return self._monitor.failure is NvmlError.HUNG

    def run(self, workload: Workload, overrides: Overrides, title: Message) -> Run:
        """Runs a workload that shows how things are, and is no trial of a fix."""
        return self._perform(workload, overrides, title, is_trial=False)

    def try_out(self, workload: Workload, overrides: Overrides, title: Message) -> Run:
        return self._perform(workload, overrides, title, is_trial=True)

    def _perform(self, workload: Workload, overrides: Overrides, title: Message, is_trial: bool) -> Run:
        begun = Run(
            stages=workload.stages,
            stage=workload.stages[0],
            is_trial=is_trial,
            log=LogFacts(framework=workload.framework),
        )
        self.observer.started(title, begun)
        run = workload.perform(overrides, self.machine, Recorder(begun, self._monitor, self.observer))
        self.observer.progressed(run)
        field_log.note(f"{title.english}: {run.status} at {run.stage} on {run.device}, after {run.seconds} s")
        return run


@contextmanager
def open_bench(observer: Observer) -> Iterator[Bench]:
    with gpu_turn(observer), Monitor(observer.cancel) as monitor:
        yield Bench(monitor, observer)


@contextmanager
def gpu_turn(observer: Observer) -> Iterator[None]:
    """Waits for any other copy of gemmgui, whose test would look like a process that holds the GPU."""
    lock, told = FileLock(lock_file("gpu")), False
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.1)
        except Timeout:
            if observer.cancel.is_set():
                raise Cancelled from None
            if not told:
                observer.waiting(msg("wait.other-copy"))
            told = True
    try:
        yield
    finally:
        lock.release()
