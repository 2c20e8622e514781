"""The user's program: changes to it, and how far it gets."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gemmgui.i18n.messages import Message, msg
from gemmgui.model.feeding import Place
from gemmgui.model.ids import Device, ProgramStatus


class Edit(NamedTuple):
    """Replaces the characters from `start` to `end` of a file's code."""

    file: Path
    start: int
    end: int
    text: str
    reason: Message


class Rewritten(NamedTuple):
    """Whole lines as the user is shown them, and the same change in pieces that leave the rest alone."""

    lines: Edit
    pieces: tuple[Edit, ...]


class Failure(NamedTuple):
    """An error that a rehearsal met, at the last of the program's own lines that it passed through."""

    place: Place
    error: str


@dataclass(frozen=True, kw_only=True)
class Update:
    """All that brings a program forward to the installed packages."""

    changes: tuple[Rewritten, ...] = ()
    lacks: tuple[str, ...] = ()  # modules to install, after which it must be worked out again
    keras_2: bool = False  # it runs on the package tf-keras, and not on the installed Keras 3
    mends_a_misreading: bool = False  # so it is needed even by a program that runs to its end
    is_a_guess: bool = field(default=False, compare=False)  # nothing in the program's text asks for that


@dataclass(frozen=True, kw_only=True)
class ChangedLine:
    """What the user sees of an edit, or of a changed argument."""

    place: Message | None
    reason: Message | None
    before: str
    after: str
    part: Message | None = None  # the file or the cell that it is in
    line: int | None = None  # its first, within that part

    @property
    def as_diff(self) -> str:
        lines = [f"# {self.place}"] if self.place else []
        lines += [f"- {line}" for line in self.before.splitlines()]
        return "\n".join(lines + [f"+ {line}" for line in self.after.splitlines()])


@dataclass(frozen=True, kw_only=True)
class FailingLine:
    """The line of the user's own code at which an error stopped it."""

    place: Message
    number: int
    code: str  # empty if neither the file nor the log shows it
    error: str
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Hurdle:
    """One fault that a cure met, and what came of it."""

    fault: Message
    place: Message | None
    fix: Message | None = None  # that got the program past it
    reach: Message | None = None  # how far the program then ran
    tried_in_vain: tuple[Message, ...] = ()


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
    reached_end: bool  # whether the rehearsal got to its last line
    unchecked: Message | None = None  # why it did not, if that is no fault of the program's
    device: Device | None
    folder: str
    command: tuple[str, ...]  # how to run it from that folder, interpreter first
