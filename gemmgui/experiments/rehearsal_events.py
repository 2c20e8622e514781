"""What the processes of a rehearsal tell the app. probe/rehearsal/record.py writes it, an event to a line."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from gemmgui.model.feeding import Feeding, Place
from gemmgui.model.ids import Device


class Event(msgspec.Struct, frozen=True, tag_field="event", kw_only=True):
    file: str | None = None  # the place that the program's own code had reached
    line: int | None = None


class FinishedStep(Event, tag="step", frozen=True):
    """A training step has finished."""


class FailedStep(Event, tag="failed-step", frozen=True):
    """A training step has raised an error, which the program may catch."""

    traceback: str  # empty if the program did not catch it, so that Python has shown it


class Fed(Event, tag="fed", frozen=True):
    """The program is giving data to its model."""

    feeding: Feeding


class Uncaught(Event, tag="uncaught", frozen=True):
    """An error is ending one of the program's processes."""

    places: tuple[Place, ...]


class Shortened(Event, tag="shortened", frozen=True):
    """A loop or a `fit` has been left early."""

    seconds: float | None  # that this process has been spared so far, if that can be told


class Peak(Event, tag="peak", frozen=True):
    """The most GPU memory that a process used, by its framework's own count."""

    mib: int | None
    of_mib: int | None = None  # that it could have had, where no log says so


class Placed(Event, tag="placed", frozen=True):
    """Where PyTorch has trained. Its line is the one that made the model."""

    device: Device
    has_a_gpu: bool


class Downloaded(Event, tag="downloaded", frozen=True):
    """A library has completed a download, which is to be kept in its real cache."""

    copy: str
    path: str


class CannotGoOn(Event, tag="stopped", frozen=True):
    """The rehearsal cannot go on, or cannot be judged. Each reason has the message `unchecked.<reason>`."""

    reason: str
    detail: str


Kind = TypeVar("Kind", bound=Event)
_AnyEvent = FinishedStep | FailedStep | Fed | Uncaught | Shortened | Peak | Placed | Downloaded | CannotGoOn


class Events:
    def __init__(self, file: Path) -> None:
        file.touch()
        self._file, self._position = file, 0
        self._read: list[Event] = []

    def __iter__(self) -> Iterator[Event]:
        """All so far, in order."""
        with self._file.open("rb") as file:
            file.seek(self._position)
            for line in (each for each in file if each.endswith(b"\n")):
                self._position += len(line)
                with suppress(msgspec.DecodeError):  # as a line that a full disk cut short is
                    self._read.append(msgspec.json.decode(line, type=_AnyEvent))
        return iter(self._read)

    def of(self, kind: type[Kind]) -> list[Kind]:
        return [each for each in self if isinstance(each, kind)]

    @property
    def _attempts(self) -> list[FinishedStep | FailedStep]:
        return [each for each in self if isinstance(each, FinishedStep | FailedStep)]

    @property
    def ended_in_a_failed_step(self) -> bool:
        return any(isinstance(each, FailedStep) for each in self._attempts[-1:])

    @property
    def swallowed(self) -> FailedStep | None:
        """The last attempt to train, if it failed at a line where none had ever finished."""
        attempts = self._attempts
        if not attempts or not isinstance(last := attempts[-1], FailedStep):
            return None
        return None if FinishedStep(file=last.file, line=last.line) in attempts else last
