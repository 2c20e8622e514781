"""A change that a fix has made to this machine."""

import os
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import ClassVar

from gemmgui.fixes.journal import Journal, Row
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import FixId


@dataclass(frozen=True, kw_only=True)
class Change(Row, ABC):
    """A row of changes.json. Its kind and its fields, in any subclass, are that file's format."""

    named: ClassVar[str] = "*"  # a pattern for its path's name, so that a damaged row deletes nothing else
    undo_takes_it_back: ClassVar[bool] = True

    prefix: str  # the environment that it was made for
    created: tuple[str, ...] = ()  # folders that it brought into being, deepest first
    date: str = field(default_factory=lambda: time.strftime("%Y-%m-%d"))

    def __post_init__(self) -> None:
        """Refuses a row of changes.json that names no file of ours, which is then left alone."""
        if not (self.path and PurePath(self.path).match(self.named)) or any(
            b"\0" in os.fsencode(text) for text in self._texts()
        ):
            raise ValueError("not a path")

    def _texts(self) -> list[str]:
        return [each for each in (*vars(self).values(), *self.created) if isinstance(each, str)]

    @property
    @abstractmethod
    def fixes(self) -> list[FixId]: ...

    @abstractmethod
    def revert(self, fix: FixId | None, journal: Journal) -> list[FixId]:
        """Takes back one of its fixes, or all, and returns those that it took back."""

    def left_by_undo(self) -> list[Message]:
        """What `revert` will leave alone, because the user has changed it since."""
        return []

    @abstractmethod
    def recover(self, journal: Journal) -> None:
        """Settles it, if the app was killed while it was being made or taken back."""

    @property
    def is_complete(self) -> bool:
        return True

    @property
    @abstractmethod
    def reach(self) -> list[Message]:
        """The programs and files that it affects."""

    @property
    def kernel_name(self) -> str | None:
        """The name under which it has added its environment to Jupyter, if it has."""
        return None

    @property
    def description(self) -> Message:
        kind = self.kind if os.path.exists(self.prefix) else "gone"
        fixes = [msg(f"fix.{fix}") for fix in self.fixes]
        return msg(f"changes.{kind}", fixes=fixes, prefix=self.prefix, date=self.date)
