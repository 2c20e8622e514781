"""What the user has told us: an error, a program, a symptom."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from gemmgui.i18n.messages import Message
from gemmgui.model.ids import Framework
from gemmgui.model.log import LogFacts
from gemmgui.model.report import Report
from gemmgui.project.project import Project


class Symptom(Enum):
    SLOW = "slow"
    KERNEL_DIED = "kernel-died"


@dataclass(frozen=True, kw_only=True)
class Inputs:
    explained: Report | None = None  # the error, diagnosed alone
    program: Project | None = None
    original: Project | None = None  # what it was before a fix corrected it
    may_rehearse: bool | None = None  # None until the user has been asked about this program
    symptom: Symptom | None = None
    framework: Framework | None = None  # if the user has chosen one
    refusal: Message | None = None  # why what was given last could not be used
    being_read: int = 0
    being_typed: bool = False

    @property
    def log(self) -> LogFacts | None:
        return self.explained.log if self.explained else None

    def with_program(self, program: Project | None) -> Inputs:
        """The inputs with this program. Leave to run one file is no leave to run another."""
        if program and self.program and program.path == self.program.path:
            return replace(self, program=program)
        return replace(self, program=program, original=None, may_rehearse=None, framework=None)
