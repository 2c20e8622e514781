"""memory-limit: TensorFlow reserves only part of the card, which leaves the maths libraries room."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gemmgui.fixes import snippets
from gemmgui.fixes.setting import SettingFix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import msg
from gemmgui.model.choices import Choices
from gemmgui.model.ids import Cause, FixId, Framework
from gemmgui.model.report import Offer, Report

_MOST_LEFT_FREE_MIB = 2048
_STEP_MIB = 64


@dataclass(frozen=True, kw_only=True)
class MemoryLimit(SettingFix):
    id = FixId.MEMORY_LIMIT
    frameworks = (Framework.TENSORFLOW,)
    cures = (Cause.MEMORY_PREALLOCATED,)
    options = ("gpu", "limit")

    tensorflow: str | None
    limit_mib: int
    free_mib: int
    total_mib: int

    @classmethod
    def propose(cls, situation: Situation, limit_mib: int | None = None) -> list[MemoryLimit]:
        """A limit of half of what is free, or on a large card of all but 2 GB of it."""
        free, total = situation.gpu.free_mib, situation.gpu.total_mib
        if free is None or not total:
            return []
        limit = limit_mib or max(free // 2, free - _MOST_LEFT_FREE_MIB) // _STEP_MIB * _STEP_MIB
        if limit >= total:
            raise UserError("error.limit", limit=limit, total=total)
        if not limit:
            return []
        return [cls(tensorflow=situation.tensorflow, limit_mib=limit, free_mib=free, total_mib=total)]

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> MemoryLimit:
        for fix in cls.propose(situation, choices.limit):
            return fix
        raise UserError("unavailable.memory-limit" if situation.machine.gpus else "unavailable.no-gpu")

    @property
    def values(self) -> dict[str, float]:
        return {"limit_mib": self.limit_mib, "fraction": round(self.limit_mib / self.total_mib, 4)}

    @property
    def offer(self) -> Offer:
        return self._offer(
            title=msg("title.memory-limit", limit=self.limit_mib),
            change=msg("change.memory-limit", limit=self.limit_mib, free=self.free_mib),
            code=snippets.memory_limit(
                self.tensorflow, self.limit_mib, round(self.limit_mib / self.total_mib, 2)
            ),
        )
