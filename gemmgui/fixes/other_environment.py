"""other-environment: one that the user already has, and that suits the card, in place of building another."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.fix import Applied, Consent, Fix, Tried
from gemmgui.fixes.known_environments import list_environments
from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.selecting import command_to_go_on, how_to_select
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.compatibility import has_gpu_support, known_bad, minimum_driver, release, version
from gemmgui.machine.environments import inspect
from gemmgui.machine.libraries import survey_installation
from gemmgui.machine.recipes import is_too_new_for_1x
from gemmgui.model.ids import Cause, FixId
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer
from gemmgui.system.paths import same_folder
from gemmgui.system.processes import user_variables

_MOST_OFFERED = 2


@dataclass(frozen=True, kw_only=True)
class OtherEnvironment(Fix):
    id = FixId.OTHER_ENVIRONMENT
    cures = NewEnvironment.cures
    consent = Consent.NONE
    tried = Tried.NEVER

    environment: Environment
    is_same_release: bool
    script: Path | None

    @classmethod
    def propose(cls, situation: Situation) -> list[OtherEnvironment]:
        """Those whose files suit the card: nearest first to the program's release, or else to this one."""
        own = version(situation.tensorflow, 2)
        wanted = version(situation.written_for.tensorflow, 2) or own

        def distance(other: Environment) -> list[int]:
            return [
                abs(ours - theirs) for ours, theirs in zip(wanted, version(other.tensorflow), strict=False)
            ]

        return [
            cls(
                environment=other,
                is_same_release=version(other.tensorflow, 2) == own,
                script=situation.script,
            )
            for other in sorted(_suitable(situation), key=distance)[:_MOST_OFFERED]
        ]

    def helps_with(self, cause: Cause) -> bool:
        return not (
            self.is_same_release and cause in (Cause.GPU_TOO_NEW, Cause.GPU_TOO_OLD, Cause.DRIVER_TOO_OLD)
        )

    @property
    def offer(self) -> Offer:
        other = self.environment
        return self._offer(
            title=msg("title.other-environment", name=other.name, tensorflow=other.tensorflow),
            change=msg("change.other-environment", python=other.python),
            code=command_to_go_on(other.python, self.script),
        )

    @property
    def reminders(self) -> tuple[Message, ...]:
        return how_to_select(self.environment.python, kernel=None)

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        other = inspect(self.environment.python, observer.cancel)
        return Applied(environment=other, notes=self.reminders)


def _suitable(situation: Situation) -> Iterator[Environment]:
    script, machine, capability = situation.script, situation.machine, situation.gpu.capability
    for other in list_environments(script):
        build = release(other.tensorflow, machine.system)
        if not build or same_folder(other.prefix, situation.environment.prefix):
            continue
        if not machine.has_card and situation.written_for.tensorflow:
            yield from [other] if situation.needs.is_met_by(other.tensorflow, machine.system) else []
            continue
        versions = {"tensorflow": other.tensorflow, "cuda": build.cuda, "capability": capability}
        if (
            has_gpu_support(other.distribution, other.tensorflow, machine.system)
            and build.suits(capability)
            and not known_bad(Cause.GPU_TOO_NEW, **versions)
            and version(machine.driver) >= version(minimum_driver(build.cuda, machine.system))
            and (
                situation.needs.is_met_by(other.tensorflow, machine.system)
                or is_too_new_for_1x(situation.gpu)
            )
            and all(
                each.found or each.elsewhere
                for each in survey_installation(other, user_variables()).libraries
            )
        ):
            yield other
