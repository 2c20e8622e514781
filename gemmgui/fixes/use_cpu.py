"""use-cpu: the framework sees no card, and says so each time that it is imported."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gemmgui.experiments.observer import Observer
from gemmgui.fixes import snippets
from gemmgui.fixes.fix import Applied, NothingToDo, Tried
from gemmgui.fixes.setting import SettingFix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import msg, tr
from gemmgui.machine.visibility import VISIBLE
from gemmgui.model.choices import Choices
from gemmgui.model.ids import TESTED_FRAMEWORKS, Cause, FixId, NvmlError
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer, Report


@dataclass(frozen=True, kw_only=True)
class UseCpu(SettingFix):
    id = FixId.USE_CPU
    frameworks = TESTED_FRAMEWORKS
    cures = (Cause.GPU_FAULT,)
    tried = Tried.LAST
    combines = False

    replaces: str | None  # the variable's present value, which the setting may overrule
    undo_command: str

    @classmethod
    def propose(cls, situation: Situation) -> list[UseCpu]:
        machine = situation.machine
        has_no_driver = machine.was_read or machine.nvml_error is NvmlError.NOT_LOADED
        if has_no_driver and not machine.has_card and not situation.shown:
            return []
        present = situation.installation.variables.get(VISIBLE)
        return [
            cls(replaces=present, undo_command=situation.undo_command(cls.id), framework=situation.framework)
        ]

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> UseCpu:
        for fix in cls.propose(situation):
            return fix
        raise NothingToDo("unavailable.use-cpu")

    @property
    def values(self) -> dict[str, str | None]:
        return {
            "replaces": self.replaces,
            "notice": tr("notice.use-cpu", framework=self.framework.label, command=self.undo_command),
        }

    @property
    def offer(self) -> Offer:
        return self._offer(
            change=msg("change.use-cpu", framework=self.framework.label),
            cost=msg(f"cost.use-cpu-{self.framework}"),
            code=snippets.visible_devices("-1"),
        )

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        super().apply(environment, observer)
        return Applied(environment=environment, notes=(self.offer.cost,))
