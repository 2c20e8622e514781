"""new-environment: a working set of Python, a framework and CUDA, built beside the old one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.change import Change
from gemmgui.fixes.fix import Applied, Consent, Fix, NoRoute, Tried
from gemmgui.fixes.new_environment.build import build_environment
from gemmgui.fixes.new_environment.plan import Plan, make_plan, validate
from gemmgui.fixes.new_environment.removal import BuiltEnvironment
from gemmgui.fixes.selecting import how_to_select
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import Message, joined, msg
from gemmgui.machine.compatibility import version
from gemmgui.machine.environments import inspect
from gemmgui.model.choices import Choices
from gemmgui.model.ids import TESTED_FRAMEWORKS, Cause, FixId
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer, Report


@dataclass(frozen=True, kw_only=True)
class NewEnvironment(Fix):
    id = FixId.NEW_ENVIRONMENT
    frameworks = TESTED_FRAMEWORKS
    cures = (
        Cause.GPU_TOO_NEW,
        Cause.GPU_TOO_OLD,
        Cause.DRIVER_TOO_OLD,
        Cause.LIBRARY_MISSING,
        Cause.LIBRARY_MISMATCH,
        Cause.CPU_ONLY_BUILD,
        Cause.TENSORFLOW_BROKEN,
    )
    consent = Consent.DOWNLOAD
    tried = Tried.NEVER
    options = ("gpu", "prefix", "add", "kernel", "mirror", "tensorflow")

    plan: Plan

    @staticmethod
    def leaves() -> tuple[type[Change], ...]:
        return (BuiltEnvironment,)

    @classmethod
    def propose(cls, situation: Situation) -> list[NewEnvironment]:
        plan = _plan_or_reason(situation)
        return [] if isinstance(plan, Message) else [cls(plan=plan)]

    @classmethod
    def why_not(cls, situation: Situation) -> Message | None:
        plan = _plan_or_reason(situation)
        return plan if isinstance(plan, Message) else None

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> NewEnvironment:
        plan = _plan_or_reason(situation, choices.tensorflow)
        if isinstance(plan, Message):
            raise NoRoute(plan.id, **plan.values)
        return cls(plan=plan).with_choices(replace(choices, add=(*plan.imported, *choices.add)))

    def with_choices(self, choices: Choices) -> NewEnvironment:
        plan = self.plan.with_choices(choices)
        validate(plan)
        return replace(self, plan=plan)

    def helps_with(self, cause: Cause) -> bool:
        """The same release suits a card no better, and one that needs a newer driver is no way round it."""
        if cause in (Cause.GPU_TOO_NEW, Cause.GPU_TOO_OLD):
            recipe = self.plan.recipe
            return bool(recipe.pytorch) or version(recipe.tensorflow, 2) != version(
                self.plan.old.tensorflow, 2
            )
        return not (cause is Cause.DRIVER_TOO_OLD and self.plan.needs_newer_driver)

    @property
    def offer(self) -> Offer:
        cost = joined("both.sentences", [self.plan.cost, *self.plan.caveats])
        recipe = self.plan.recipe
        title = msg("title.new-environment", framework=recipe.framework.label, tensorflow=recipe.version)
        return self._offer(
            title=title, change=self.plan.summary, cost=cost, code="\n".join(self.plan.commands)
        )

    def remarks(self, environment: Environment) -> tuple[Message, ...]:
        others = self.plan.other_packages
        return (msg("plan.other-packages", names=others),) if others else ()

    def details(self) -> dict[str, object]:
        return {"plan": self.plan.to_json()}

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        notes = build_environment(self.plan, observer)
        built = inspect(str(self.plan.interpreter), observer.cancel)
        selecting = how_to_select(built.python, self.plan.prefix.name if self.plan.kernel else None)
        return Applied(environment=built, notes=(*self.plan.caveats, *notes, *selecting))


def _plan_or_reason(situation: Situation, named: str | None = None) -> Plan | Message:
    return make_plan(situation, named)
