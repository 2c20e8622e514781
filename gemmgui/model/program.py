"""The user's program: changes to it, and how far it gets."""

from dataclasses import dataclass
from typing import NamedTuple

from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import Device, ProgramStatus


class Edit(NamedTuple):
    """Replaces the characters from `start` to `end` of a program's text."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Unchecked:
    """The part of a program that a rehearsal could not judge, through no fault of the program's."""

    start: Message | None  # the place where it begins, if that is known
    why: Message

    @property
    def note(self) -> Message:
        return msg("unchecked.from" if self.start else "unchecked.rest", place=self.start, why=self.why)


@dataclass(frozen=True, kw_only=True)
class ProgramResult:
    status: ProgramStatus
    device: Device | None
    command: tuple[str, ...]  # how to run it from its folder, interpreter first
