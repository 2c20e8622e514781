"""memory-growth: TensorFlow takes memory as it needs it, which leaves the maths libraries room."""

from __future__ import annotations

from dataclasses import dataclass

from gemmgui.fixes import snippets
from gemmgui.fixes.fix import Tried
from gemmgui.fixes.setting import SettingFix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import msg
from gemmgui.model.ids import Cause, FixId, Framework
from gemmgui.model.log import LogFacts
from gemmgui.model.report import Offer
from gemmgui.model.signs import Sign


@dataclass(frozen=True, kw_only=True)
class MemoryGrowth(SettingFix):
    id = FixId.MEMORY_GROWTH
    frameworks = (Framework.TENSORFLOW,)
    cures = (Cause.MEMORY_PREALLOCATED,)
    tried = Tried.AFTER_ANY_FAILURE

    tensorflow: str | None
    replaces: str | None  # the variable's present value, which the setting may overrule

    @classmethod
    def propose(cls, situation: Situation) -> list[MemoryGrowth]:
        present = situation.installation.variables.get("TF_FORCE_GPU_ALLOW_GROWTH")
        return [cls(tensorflow=situation.tensorflow, replaces=present)]

    @classmethod
    def suits_log(cls, log: LogFacts) -> bool:
        return not log.has(Sign.GROWTH_ON)

    @classmethod
    def code_for(cls, log: LogFacts) -> str:
        return snippets.memory_growth(log.tensorflow or ("1" if log.has(Sign.BEFORE_2) else None))

    @property
    def values(self) -> dict[str, str | None]:
        return {"replaces": self.replaces}

    @property
    def offer(self) -> Offer:
        return self._offer(change=msg("change.memory-growth"), code=snippets.memory_growth(self.tensorflow))
