"""What is done around any running process: reading its output and sampling the GPUs' memory."""

import os
import threading
import time
from collections.abc import Callable
from typing import IO

from gemmgui.experiments.model import Mark, Run, Sample
from gemmgui.logs.model import LogFacts
from gemmgui.logs.reader import Decoder, LogReader
from gemmgui.machine.model import Gpu, Machine
from gemmgui.machine.monitor import Monitor
from gemmgui.messages import Message

_SAMPLE_SECONDS = 0.1
_MOST_SAMPLES = 2000


class Observer:
    """Told of progress, from the thread that does the work. `cancel` may be set from any thread."""

    def __init__(self) -> None:
        self.cancel = threading.Event()

    def detected(self, machine: Machine) -> None:
        """The GPUs have been read."""

    def started(self, title: Message, run: Run) -> None:
        """A process begins. `run` fills up as it goes."""

    def notice(self, message: Message) -> None:
        """Something that explains a wait."""

    def output(self, text: str) -> None:
        """The user's script, or an installer, printed this."""


class Output:
    """Drains a pipe in a thread, so that a flood can neither block the child nor fill the memory."""

    def __init__(self, pipe: IO[bytes], echo: Callable[[str], None] | None = None) -> None:
        self._reader, self._lock = LogReader(), threading.Lock()
        self._thread = threading.Thread(target=self._drain, args=(pipe, echo), daemon=True)
        self._thread.start()

    def _drain(self, pipe: IO[bytes], echo: Callable[[str], None] | None) -> None:
        decoder = Decoder()
        with pipe:
            while data := os.read(pipe.fileno(), 1 << 16):
                text = decoder.decode(data)
                self.add(text)
                if echo:
                    echo(text)

    def add(self, text: str) -> None:
        with self._lock:
            self._reader.feed(text)

    def finish(self) -> LogFacts:
        self._thread.join(5)  # a process that left the tree may keep the pipe open
        with self._lock:
            return self._reader.finish()


class Recorder:
    """Keeps a run's clock, samples and marks."""

    def __init__(self, run: Run, monitor: Monitor) -> None:
        self.run, self._monitor = run, monitor
        self._start = time.monotonic()
        self._interval, self._due = _SAMPLE_SECONDS, 0.0
        self.latest: list[Gpu] = []

    @property
    def seconds(self) -> float:
        return round(time.monotonic() - self._start, 3)

    def sample(self) -> None:
        self.latest = self._monitor.sample()
        self.run.seconds = self.seconds
        self.run.gpu_lost |= any(gpu.lost for gpu in self.latest)
        if self.latest:
            self.run.samples.append(Sample(self.seconds, [gpu.used_mib for gpu in self.latest]))
        if len(self.run.samples) > _MOST_SAMPLES:
            self.run.samples = thinned(self.run.samples)
            self._interval = min(self._interval * 2, 1)
        self._due = self.seconds + self._interval

    def sample_if_due(self) -> bool:
        if due := self.seconds >= self._due:
            self.sample()
        return due

    def mark(self, step: str) -> None:
        self.sample()
        self.run.step = step
        self.run.marks.append(Mark(step, self.seconds))


def thinned(samples: list[Sample]) -> list[Sample]:
    """At most a quarter of the limit, evenly over time, keeping the first sample and every peak."""
    width = (samples[-1].seconds - samples[0].seconds) / (_MOST_SAMPLES // 4) or 1
    peaks: dict[int, Sample] = {}
    for sample in samples[1:]:
        slot = int(sample.seconds / width)
        peaks[slot] = max(peaks.get(slot, sample), sample, key=lambda each: sum(filter(None, each.used_mib)))
    return [samples[0], *peaks.values()]
