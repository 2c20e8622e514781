"""select-gpu: the framework sees one card, chosen by its UUID."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gemmgui.fixes import snippets
from gemmgui.fixes.fix import Tried
from gemmgui.fixes.setting import SettingFix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import msg, tr
from gemmgui.machine.visibility import VISIBLE
from gemmgui.model.choices import Choices
from gemmgui.model.ids import TESTED_FRAMEWORKS, Cause, FixId, Outcome
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Gpu
from gemmgui.model.report import Offer, Report
from gemmgui.model.signs import Sign


@dataclass(frozen=True, kw_only=True)
class SelectGpu(SettingFix):
    id = FixId.SELECT_GPU
    frameworks = TESTED_FRAMEWORKS
    cures = (
        Cause.MEMORY_HELD_BY_OTHER_PROCESS,
        Cause.GPU_TOO_NEW,
        Cause.GPU_TOO_OLD,
        Cause.GPU_FAULT,
        Cause.GPU_HIDDEN,
        Cause.WRONG_DEVICE,
    )
    tried = Tried.ALSO_IF_UNEXPLAINED
    options = ("gpu",)

    card: Gpu
    replaces: str | None  # the variable's present value, which the setting may overrule
    in_job: bool
    undo_command: str

    @classmethod
    def suits_log(cls, log: LogFacts) -> bool:
        return len(log.gpus) > 1 or log.has(Sign.DEVICE_REFUSED, Sign.VISIBLE_DEVICES)

    @classmethod
    def propose(cls, situation: Situation) -> list[SelectGpu]:
        """One for each card that may be used. In a scheduler's job, those are the ones that it was given."""
        in_job, given = situation.machine.in_job, [device.uuid for device in situation.shown]
        cards = [gpu for gpu in situation.machine.gpus if gpu.uuid and not gpu.lost]
        present, undo_command = situation.installation.variables.get(VISIBLE), situation.undo_command(cls.id)
        return [
            cls(
                card=card,
                replaces=present,
                in_job=in_job,
                undo_command=undo_command,
                framework=situation.framework,
            )
            for card in sorted(cards, key=lambda card: _suitability(card, situation), reverse=True)
            if card.uuid in given or not in_job
        ]

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> SelectGpu:
        """The card that the user named, and otherwise the one that a check finds to work."""
        fixes = cls.propose(situation)
        if choices.gpu is not None:
            fixes = [fix for fix in fixes if fix.card.uuid == situation.gpu.uuid]
        if len(fixes) > 1:
            fixes = [
                fix for uuid in _cards_that_worked(test()) for fix in fixes if fix.card.uuid == uuid
            ] or fixes
        if fixes:
            return fixes[0]
        if not situation.machine.gpus:
            raise UserError("unavailable.no-gpu")
        raise UserError("unavailable.in-job" if situation.machine.in_job else "unavailable.select-gpu")

    def could_change_anything(self, situation: Situation) -> bool:
        """False for the card that has just been used."""
        return not (situation.shown and situation.card and situation.card.uuid == self.card.uuid)

    @property
    def values(self) -> dict[str, object]:
        notice = tr("notice.gpu-absent", gpu=self.card.label, command=self.undo_command)
        return {"gpu": self.card.uuid, "replaces": self.replaces, "in_job": self.in_job, "notice": notice}

    @property
    def offer(self) -> Offer:
        return self._offer(
            title=msg("title.select-gpu", gpu=self.card.label, index=self.card.index),
            change=msg(
                "change.select-gpu",
                framework=self.framework.label,
                gpu=self.card.label,
                index=self.card.index,
            ),
            code=snippets.visible_devices(str(self.card.uuid)),
            gpu=self.card.uuid,
        )


def _suitability(card: Gpu, situation: Situation) -> tuple[bool, bool, int]:
    """Ranks a card: first one that the build has working code for, then one with room, then the most room."""
    return not situation.build.lacks_code_for(card), not card.crowded, card.free_mib or 0


def _cards_that_worked(report: Report) -> list[str | None]:
    in_trials = [offer.gpu for offer in report.offers if offer.trial is Outcome.PASSED]
    test = report.test
    return [*in_trials, test.gpu.uuid] if test and test.passed_on_gpu and test.gpu else in_trials
