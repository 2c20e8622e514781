"""close-process: ends a program of the user's that holds GPU memory. It cannot be undone."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.fix import Applied, Consent, Fix, Tried
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import msg
from gemmgui.machine.closing import close
from gemmgui.model.choices import Choices
from gemmgui.model.ids import Cause, FixId
from gemmgui.model.machine import Environment, Gpu, Holder
from gemmgui.model.report import Offer, Report
from gemmgui.system.paths import WINDOWS


@dataclass(frozen=True, kw_only=True)
class CloseProcess(Fix):
    id = FixId.CLOSE_PROCESS
    cures = (Cause.MEMORY_HELD_BY_OTHER_PROCESS,)
    consent = Consent.FINAL
    tried = Tried.NEVER
    options = ("pid",)
    removes_the_cause = True

    holder: Holder

    @classmethod
    def propose(cls, situation: Situation) -> list[CloseProcess]:
        return [cls(holder=holder) for holder in _holders([situation.gpu]) if holder.closable]

    @classmethod
    def precautions(cls, situation: Situation) -> list[CloseProcess]:
        return [cls(holder=holder) for holder in situation.gpu.large_holders if holder.closable]

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> CloseProcess:
        """The process that the user named. They must name it, even if there is only one."""
        holders = _holders(situation.machine.gpus)
        if choices.pid is None:
            closable = [holder.description for holder in holders if holder.closable]
            raise UserError("error.which-pid" if closable else "unavailable.close-process", holders=closable)
        named = next((holder for holder in holders if holder.pid == choices.pid), None)
        if not named or not named.closable:
            raise UserError("error.not-closable" if named else "error.not-a-holder", pid=choices.pid)
        return cls(holder=named)

    @property
    def offer(self) -> Offer:
        pid = self.holder.pid
        return self._offer(
            title=msg("title.close-process", holder=self.holder.label),
            change=msg("change.close-process", holder=self.holder.description),
            code=f"taskkill /PID {pid}" if WINDOWS else f"kill {pid}",
            pid=pid,
        )

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        close(self.holder)
        return Applied(environment=environment)


def _holders(gpus: Iterable[Gpu]) -> list[Holder]:
    return list({holder.pid: holder for gpu in gpus for holder in gpu.holders}.values())
