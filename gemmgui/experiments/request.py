"""What is to be tested, and what the user has told us about it."""

from dataclasses import dataclass
from pathlib import Path

from gemmgui.model.hint import Assignment, Hint
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Environment, Installation, Machine
from gemmgui.model.settings import Setting
from gemmgui.project.project import Project


@dataclass(frozen=True, kw_only=True)
class Request:
    environment: Environment
    log: LogFacts | None = None
    project: Project | None = None
    timeout: float | None = None  # for one trial; None waits as long as the process is computing
    folders: tuple[Path, ...] = ()  # where else to look for CUDA's files

    @property
    def hints(self) -> tuple[Hint, ...]:
        return self.project.hints if self.project else ()

    def assignments(self, after_import: bool) -> list[Assignment]:
        """What the user's script sets before it imports TensorFlow, or after."""
        found = [hint.assignment for hint in self.hints if hint.assignment]
        return [each for each in found if each.after_import == after_import]


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What can be learnt of the machine and the environment without running TensorFlow."""

    machine: Machine
    environment: Environment
    installation: Installation
    settings: tuple[Setting, ...] = ()  # those in effect
    project: Project | None = None

    @property
    def hints(self) -> tuple[Hint, ...]:
        return self.project.hints if self.project else ()
