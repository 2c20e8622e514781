"""A piece of work that the user waits for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto

from gemmgui.i18n.messages import Message
from gemmgui.model.download import Download
from gemmgui.model.machine import Machine
from gemmgui.model.program import Hurdle
from gemmgui.model.report import Offer
from gemmgui.model.run import Run


class Work(Enum):
    """What the user can be waiting for."""

    TEST = auto()
    FIX = auto()  # applying one, or testing again after it
    SCRIPT = auto()
    UNDO = auto()
    KERNEL = auto()  # adding the environment to Jupyter


@dataclass(frozen=True, kw_only=True)
class BegunRun:
    """A run that has begun."""

    title: Message
    run: Run

    @property
    def is_trial(self) -> bool:
        return self.run.is_trial


@dataclass(frozen=True, kw_only=True)
class Activity:
    work: Work
    running: bool = True
    machine: Machine | None = None
    attempts: tuple[BegunRun, ...] = ()
    hurdles: tuple[Hurdle, ...] = ()  # that a cure has met so far
    notice: Message | None = None
    installing: tuple[Message, ...] = ()  # the steps of an installation that have begun
    download: Download | None = None
    question: Offer | None = None  # a download that waits for the user's answer
    refusal: Message | None = None  # why it ended with no result
    was_stopped: bool = False  # by the user
    forced: Message | None = None  # what stopping it had to end by force

    @property
    def main(self) -> BegunRun | None:
        """The latest that is no trial."""
        return next((each for each in reversed(self.attempts) if not each.is_trial), None)

    def after_starting(self, title: Message, run: Run) -> Activity:
        attempts = (*self.attempts, BegunRun(title=title, run=self._with_card(run)))
        return replace(self, attempts=attempts, notice=None, download=None)

    def after_notice(self, notice: Message) -> Activity:
        return replace(self, notice=notice, installing=tuple(dict.fromkeys([*self.installing, notice])))

    def after_progress(self, run: Run) -> Activity:
        latest = [replace(each, run=self._with_card(run)) for each in self.attempts[-1:]]
        return replace(self, attempts=(*self.attempts[:-1], *latest))

    def _with_card(self, run: Run) -> Run:
        """A run learns its card only at its end, and the graph needs it from the start."""
        if run.gpu or not self.machine or not self.machine.gpus:
            return run
        uuid = run.cuda_devices[0].uuid if run.cuda_devices else None
        return replace(run, gpu=self.machine.gpu(uuid) or self.machine.gpus[0])
