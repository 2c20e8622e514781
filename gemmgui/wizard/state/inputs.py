"""What the user has told us: an error, a program, a symptom."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from gemmgui.i18n.messages import Message
from gemmgui.model.choices import Choices
from gemmgui.model.ids import Framework
from gemmgui.model.log import LogFacts
from gemmgui.model.report import Report
from gemmgui.project.project import Project

ALLOWANCE_MIB = 500  # how much a leave to download covers, before the user is asked about a larger one


class Symptom(Enum):
    SLOW = "slow"
    KERNEL_DIED = "kernel-died"


@dataclass(frozen=True, kw_only=True)
class Leave:
    """The user's one answer about a program, which covers the whole search for its cure."""

    to_rehearse: bool
    to_download: Choices | None = None


@dataclass(frozen=True, kw_only=True)
class Inputs:
    explained: Report | None = None  # the error, diagnosed alone
    error_is_the_programs: bool = False  # it was read from the notebook's own output
    program: Project | None = None
    original: Project | None = None  # what it was before a fix corrected it
    leave: Leave | None = None  # None until the user has been asked about this program
    symptom: Symptom | None = None
    framework: Framework | None = None  # if the user has chosen one
    refusal: Message | None = None  # why what was given last could not be used
    arguments_refusal: Message | None = None  # why those that are typed cannot be used
    being_read: int = 0
    being_typed: bool = False
    arguments_being_typed: bool = False

    @property
    def log(self) -> LogFacts | None:
        return self.explained.log if self.explained else None

    @property
    def to_rehearse(self) -> Project | None:
        return self.program if self.leave and self.leave.to_rehearse else None

    @property
    def may_have_a_kernel(self) -> bool:
        return not self.program or self.program.entry.is_notebook

    @property
    def is_all_read(self) -> bool:
        return not (self.being_read or self.being_typed or self.arguments_being_typed)

    def has_program(self, program: Project | None) -> bool:
        return bool(program and self.program and program.path == self.program.path)

    def with_program(self, program: Project | None) -> Inputs:
        """The inputs with this program. Leave to run one file is no leave to run another."""
        inputs = replace(self, program=program, arguments_refusal=None)
        if self.has_program(program):
            return inputs
        inputs = inputs.with_error(None) if self.error_is_the_programs else inputs
        return replace(inputs, original=None, leave=None, framework=None)

    def with_error(self, explained: Report | None, is_the_programs: bool = False) -> Inputs:
        return replace(self, explained=explained, error_is_the_programs=is_the_programs)
