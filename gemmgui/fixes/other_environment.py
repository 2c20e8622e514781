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
from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import version
from gemmgui.machine.environments import inspect
from gemmgui.machine.frameworks import build_of
from gemmgui.machine.libraries import survey_installation
from gemmgui.machine.pytorch_builds import cuda_of
from gemmgui.machine.recipes import is_too_new_for_1x
from gemmgui.model.ids import TESTED_FRAMEWORKS, Cause, FixId, Framework
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer
from gemmgui.system.paths import same_folder
from gemmgui.system.processes import user_variables

_MOST_OFFERED = 2


@dataclass(frozen=True, kw_only=True)
class OtherEnvironment(Fix):
    id = FixId.OTHER_ENVIRONMENT
    frameworks = TESTED_FRAMEWORKS
    cures = NewEnvironment.cures
    consent = Consent.NONE
    tried = Tried.NEVER

    environment: Environment
    framework: Framework
    is_same_release: bool
    script: Path | None

    @classmethod
    def propose(cls, situation: Situation) -> list[OtherEnvironment]:
        """Those whose files suit the card: nearest first to the program's release, or else to this one."""
        framework = situation.framework
        own = situation.environment.frameworks.get(framework)
        wanted = version(situation.written_for.tensorflow or own, 2)

        def distance(other: Environment) -> list[int]:
            return [
                abs(ours - theirs)
                for ours, theirs in zip(wanted, version(other.frameworks[framework]), strict=False)
            ]

        return [
            cls(
                environment=other,
                framework=framework,
                is_same_release=_line_of(other.frameworks[framework]) == _line_of(own),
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
            title=msg(
                "title.other-environment",
                name=other.name,
                framework=self.framework.label,
                tensorflow=other.frameworks[self.framework],
            ),
            change=msg("change.other-environment", python=other.python),
            code=command_to_go_on(other.python, self.script),
        )

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        other = inspect(self.environment.python, observer.cancel)
        return Applied(environment=other, notes=how_to_select(other.python, kernel=None))


def _line_of(release: str | None) -> tuple[object, ...]:
    """Releases that are alike in this have code for the same cards."""
    return version(release, 2), cuda_of(release)


def _suitable(situation: Situation) -> Iterator[Environment]:
    for other in list_environments(situation.script):
        is_another = not same_folder(other.prefix, situation.environment.prefix)
        if is_another and situation.framework in other.frameworks and _would_serve(other, situation):
            yield other


def _would_serve(other: Environment, situation: Situation) -> bool:
    machine, gpu = situation.machine, situation.gpu
    build = build_of(situation.framework, other, machine.system)
    has_its_names = situation.needs.is_met_by(other.tensorflow, machine.system)
    if not machine.has_card:
        return bool(situation.written_for.tensorflow and build.cuda) and has_its_names
    return (
        build.suits(gpu, machine)
        and (has_its_names or is_too_new_for_1x(gpu))
        and (
            build.brings_its_cuda
            or all(
                each.found or each.elsewhere
                for each in survey_installation(other, user_variables()).libraries
            )
        )
    )
