"""clear-cache: sets the driver's cache of compiled code aside, so that the driver fills a new one."""

from __future__ import annotations

import os
from dataclasses import dataclass

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.change import Change
from gemmgui.fixes.driver_cache import CacheSetAside, holds_only_cache, set_aside
from gemmgui.fixes.fix import Applied, Fix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import msg
from gemmgui.model.ids import Cause, FixId
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer
from gemmgui.model.settings import Overrides


@dataclass(frozen=True, kw_only=True)
class ClearCache(Fix):
    id = FixId.CLEAR_CACHE
    cures = (Cause.DRIVER_BROKEN,)

    cache: str

    @staticmethod
    def leaves() -> tuple[type[Change], ...]:
        return (CacheSetAside,)

    @classmethod
    def propose(cls, situation: Situation) -> list[ClearCache]:
        cache = situation.installation.compute_cache
        return [cls(cache=os.path.abspath(cache))] if cache and holds_only_cache(cache) else []

    @property
    def offer(self) -> Offer:
        return self._offer(change=msg("change.clear-cache", path=self.cache))

    @property
    def overrides(self) -> Overrides:
        return Overrides(variables={"CUDA_CACHE_DISABLE": "1"})

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        set_aside(self.cache, environment.prefix)
        return Applied(environment=environment)
