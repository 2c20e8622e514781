"""repair-packages: the smallest change to the packages that lets the framework and the program run."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.change import Change
from gemmgui.fixes.fix import Applied, Fix, NoRoute, NothingToDo
from gemmgui.fixes.repair import needs, pytorch_package
from gemmgui.fixes.repair.inventory import Inventory
from gemmgui.fixes.repair.plan import RepairPlan
from gemmgui.fixes.repair.replacement import ReplacedPackages, replace_packages
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import Message, joined, msg
from gemmgui.machine.environments import inspect
from gemmgui.model.choices import Choices
from gemmgui.model.finding import Finding
from gemmgui.model.ids import Cause, FixId, Framework
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer, Report
from gemmgui.model.settings import Overrides
from gemmgui.model.signs import Sign

_OF_A_BUILD = (Cause.GPU_TOO_NEW, Cause.GPU_TOO_OLD, Cause.DRIVER_TOO_OLD, Cause.CPU_ONLY_BUILD)


@dataclass(frozen=True, kw_only=True)
class RepairPackages(Downloadable):
    id = FixId.REPAIR_PACKAGES
    cures = (Cause.TENSORFLOW_BROKEN,)
    options = ("mirror",)
    removes_the_cause = True
    instead = FixId.NEW_ENVIRONMENT

    plan: RepairPlan

    @staticmethod
    def leaves() -> tuple[type[Change], ...]:
        return (ReplacedPackages,)

    @classmethod
    def answers(cls, finding: Finding) -> bool:
        """Every build of PyTorch brings its own CUDA, so another is only a change of packages."""
        needs_a_build = finding.framework is Framework.PYTORCH and finding.cause in _OF_A_BUILD
        return needs_a_build or super().answers(finding)

    @classmethod
    def propose(cls, situation: Situation) -> list[RepairPackages]:
        return [cls(plan=plan) for plan in _plans(situation) if plan.is_allowed]

    @classmethod
    def providing(cls, modules: Iterable[str], situation: Situation) -> RepairPackages | None:
        """The repair so far, with these modules too. None if they cannot be added."""
        start = _so_far(situation)
        plan = replace(
            start,
            needs=start.needs.plus(needs.providing(list(modules), situation, start.inventory)),
            is_fetched=False,
        )
        return cls(plan=plan) if plan.needs != start.needs and plan.is_allowed else None

    @classmethod
    def why_not(cls, situation: Situation) -> Message | None:
        refused = (plan for plan in _plans(situation) if not plan.is_allowed)
        return next((msg("repair.read-only", path=plan.site, changes=plan.changes) for plan in refused), None)

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> Fix:
        """The repair to make, after a test, which shows what metadata cannot, such as a missing CUDA
        wheel."""
        offered = [each for offer in test().offers for each in offer.proposals if isinstance(each, cls)]
        for fix in offered or cls.propose(situation):
            return fix.with_choices(choices)
        if why := cls.why_not(situation):
            raise NoRoute(why.id, **why.values)
        environment, framework = situation.environment, situation.framework
        lacks_a_build = framework is Framework.PYTORCH and not has_usable_pytorch(situation)
        if framework not in environment.frameworks or lacks_a_build:
            raise NoRoute("repair.no-release", framework=framework.label, python=environment.python_version)
        raise NothingToDo("unavailable.repair-packages", framework=framework.label)

    def with_choices(self, choices: Choices) -> RepairPackages:
        return replace(self, plan=replace(self.plan, mirror=choices.mirror))

    @property
    def offer(self) -> Offer:
        plan = self.plan
        costs = [
            msg("cost.repair-fetched") if plan.is_fetched else msg("cost.repair", size=plan.download_mib)
        ]
        if plan.neighbours:
            costs.append(msg("repair.moves-along", names=plan.neighbours))
        if plan.may_use_anacondas_channel and not plan.is_fetched:
            costs.append(msg("repair.anacondas-channel"))
        return self._offer(
            change=msg(
                "change.repair-fetched" if plan.is_fetched else "change.repair-packages", changes=plan.changes
            ),
            cost=joined("both.sentences", costs),
            code="\n".join(plan.commands),
            is_downloaded=plan.is_fetched,
        )

    @property
    def download_mib(self) -> int:
        return self.plan.download_mib

    def remarks(self, environment: Environment) -> tuple[Message, ...]:
        is_shared = str(self.plan.site) == environment.user_site
        return (msg("repair.user-site", folder=self.plan.site),) if is_shared else ()

    def fetched(self, observer: Observer) -> RepairPackages:
        return replace(self, plan=self.plan.fetched(observer))

    @property
    def overrides(self) -> Overrides:
        return Overrides(variables=self.plan.trial_variables)

    def as_it_would_leave(self, environment: Environment) -> Environment:
        return self.plan.environment_after

    @property
    def why_it_failed(self) -> Message:
        return msg("repair.did-not-help", changes=self.plan.changes)

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        repair = self.fetched(observer)
        plan = repair.plan
        notes = (msg("repair.done", changes=plan.changes), *repair.remarks(environment))
        replace_packages(environment, plan.site, plan.trees, plan.needs.remove)
        return Applied(environment=inspect(environment.python), notes=notes)


def _so_far(situation: Situation) -> RepairPlan:
    """The repair that the situation's rehearsal had, or else one that changes nothing."""
    environment = situation.environment
    earlier = next((fix.plan for fix in situation.so_far if isinstance(fix, RepairPackages)), None)
    return earlier or RepairPlan(
        environment=environment, needs=needs.Needs(), installed=Inventory.of(environment)
    )


def package_versions(situation: Situation) -> dict[str, str]:
    """The environment's, as any repair so far would leave them."""
    return {name: str(package.version) for name, package in _so_far(situation).inventory.packages.items()}


def has_usable_pytorch(situation: Situation) -> bool:
    return pytorch_package.is_usable(situation, _so_far(situation).inventory)


def _plans(situation: Situation) -> list[RepairPlan]:
    """The repairs to try. Only a rehearsal can try the smallest first; else one meets every need."""
    case, start = situation.tested, _so_far(situation)
    cannot_start = not case or case.import_failed or case.log.has(Sign.IMPORT_FAILED)
    ways = [needs.smallest] if situation.being_cured or not cannot_start else []
    ways += [needs.whole] if cannot_start else []
    wanted = [way(situation, start.inventory) for way in ways]
    # What the project declares comes first. It may be too old for this Python, and then the other follows.
    declared = [needs.as_declared(each, situation, start.inventory) for each in wanted]
    unpinned = needs.past_the_pins(start.needs, situation, start.inventory)
    every = dict.fromkeys([*unpinned, *map(start.needs.plus, declared + wanted)])
    return [replace(start, needs=each, is_fetched=False) for each in every if each != start.needs]
