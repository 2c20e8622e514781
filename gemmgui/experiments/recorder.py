"""Builds up a run while its process goes: its clock, its stages and the GPUs' memory."""

import time
from collections.abc import Sequence
from dataclasses import replace

from gemmgui.experiments.observer import Observer
from gemmgui.machine.monitor import Monitor
from gemmgui.model.ids import Stage
from gemmgui.model.machine import Gpu
from gemmgui.model.run import Run, Sample, StageMark

_SAMPLE_SECONDS = 0.1
_MOST_SAMPLES = 2000


class Recorder:
    """Samples memory into `run`, the snapshot so far, and gives the observer each one."""

    def __init__(self, run: Run, monitor: Monitor, observer: Observer) -> None:
        self.run, self.observer, self._monitor = run, observer, monitor
        self.latest: Sequence[Gpu] = ()
        self._start = time.monotonic()
        self._interval, self._due = _SAMPLE_SECONDS, 0.0

    def restart(self, run: Run) -> None:
        """Begins again, for another process in place of the one that has ended."""
        self.run, self._start, self._due = run, time.monotonic(), 0.0

    @property
    def seconds(self) -> float:
        return round(time.monotonic() - self._start, 3)

    @property
    def is_watching(self) -> bool:
        """Whether NVML has answered throughout."""
        return not self._monitor.failure

    def sample(self) -> None:
        self.latest, samples = self._monitor.sample(), self.run.samples
        if self.latest:
            samples += (Sample(seconds=self.seconds, used_mib=tuple(gpu.used_mib for gpu in self.latest)),)
        if len(samples) > _MOST_SAMPLES:
            samples, self._interval = thinned(samples), min(self._interval * 2, 1)
        gpu_lost = self.run.gpu_lost or any(gpu.lost for gpu in self.latest)
        self.run = replace(self.run, seconds=self.seconds, samples=samples, gpu_lost=gpu_lost)
        self._due = self.seconds + self._interval
        self.observer.progressed(self.run)

    def sample_if_due(self) -> bool:
        if due := self.seconds >= self._due:
            self.sample()
        return due

    def begin(self, stage: Stage) -> None:
        self.sample()
        self.run = replace(
            self.run, stage=stage, marks=(*self.run.marks, StageMark(stage=stage, seconds=self.seconds))
        )


def thinned(samples: Sequence[Sample]) -> tuple[Sample, ...]:
    """Cuts the samples to a quarter of the limit, evenly over time, keeping the first and every peak."""
    width = (samples[-1].seconds - samples[0].seconds) / (_MOST_SAMPLES // 4) or 1
    peaks: dict[int, Sample] = {}
    for sample in samples[1:]:
        slot = int(sample.seconds / width)
        peaks[slot] = max(peaks.get(slot, sample), sample, key=lambda each: sum(filter(None, each.used_mib)))
    return (samples[0], *peaks.values())
