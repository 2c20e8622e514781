"""What is to be tested, and what the user has told us about it."""

from dataclasses import dataclass
from pathlib import Path

from gemmgui.model.hint import Assignment, Hint
from gemmgui.model.ids import TESTED_FRAMEWORKS, Framework
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Environment, Installation, Machine
from gemmgui.model.settings import Setting
from gemmgui.project.project import Project


def framework_wanted(
    chosen: Framework | None, project: Project | None, log: LogFacts | None
) -> Framework | None:
    told = (chosen, project.framework if project else None, log.framework if log else None)
    return next((each for each in told if each in TESTED_FRAMEWORKS), None)


@dataclass(frozen=True, kw_only=True)
class Request:
    environment: Environment
    log: LogFacts | None = None
    project: Project | None = None
    timeout: float | None = None  # for one trial; None waits as long as the process is computing
    folders: tuple[Path, ...] = ()  # where else to look for CUDA's files
    chosen_framework: Framework | None = None  # by the user

    @property
    def framework(self) -> Framework:
        """The one to test. If nothing asks for one, it is the one that the environment has."""
        wanted = framework_wanted(self.chosen_framework, self.project, self.log)
        return wanted or next(iter(self.environment.frameworks), Framework.TENSORFLOW)

    @property
    def hints(self) -> tuple[Hint, ...]:
        return self.project.hints if self.project else ()

    def assignments(self, after_import: bool) -> list[Assignment]:
        """What the user's script sets before it imports the framework, or after."""
        found = [hint.assignment for hint in self.hints if hint.assignment]
        return [each for each in found if each.after_import == after_import]


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What can be learnt of the machine and the environment without running anything."""

    machine: Machine
    environment: Environment
    installation: Installation
    settings: tuple[Setting, ...] = ()  # those in effect
    project: Project | None = None
    framework: Framework = Framework.TENSORFLOW  # that was asked about

    @property
    def hints(self) -> tuple[Hint, ...]:
        return self.project.hints if self.project else ()
