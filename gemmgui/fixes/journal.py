"""The list of what gemmgui has changed on this machine, in changes.json.

A row is written before its change and removed after its undo, so what a kill leaves half done is listed.
Rows and keys that this version does not know are kept as they are.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import msgspec

from gemmgui.i18n.errors import UserError
from gemmgui.system import field_log, records
from gemmgui.system.files import locked

FILE = "changes.json"


@dataclass(frozen=True, kw_only=True)
class Row:
    """What the journal needs of a change. change.py has the rest."""

    kind: ClassVar[str]
    path: str  # what was made, which identifies the row


AnyRow = TypeVar("AnyRow", bound=Row)


class _File(records.Record, frozen=True, kw_only=True):
    format: int = 3  # "copy" rows came with 2, and "edit" and "kernel" with 3
    changes: tuple[Any, ...] = ()


class Journal:
    """The record of what gemmgui has changed. Read it freely; to change it, get one from `editing`."""

    def __init__(self) -> None:
        self._rows = list(records.load(FILE, _File()).changes)

    @property
    def is_empty(self) -> bool:
        return not self._rows

    @property
    def prefixes(self) -> list[str]:
        """The environments that have been built or changed."""
        return [prefix for row in self._rows if isinstance(prefix := _field(row, "prefix"), str)]

    def changes(self, *kinds: type[AnyRow]) -> list[AnyRow]:
        """Those of these kinds, oldest first."""
        found = []
        for row in self._rows:
            for kind in (each for each in kinds if _field(row, "kind") == each.kind):
                with field_log.tolerating(f"reading a row of {FILE}", msgspec.ValidationError, ValueError):
                    found.append(msgspec.convert(row, kind))
        return found

    def put(self, change: Row) -> None:
        old: dict[str, Any] = next((row for row in self._rows if _field(row, "path") == change.path), {})
        self._save([*self._without(change), {**old, "kind": change.kind, **msgspec.to_builtins(change)}])

    def drop(self, change: Row) -> None:
        self._save(self._without(change))

    def _without(self, change: Row) -> list[Any]:
        return [row for row in self._rows if _field(row, "path") != change.path]

    def _save(self, rows: list[Any]) -> None:
        records.save(FILE, _File(changes=tuple(rows)))
        self._rows = rows


def _field(row: object, name: str) -> object:
    return row.get(name) if isinstance(row, dict) else None


@contextmanager
def editing() -> Iterator[Journal]:
    """Locks the journal while a change is made, so that two copies of the app take turns."""
    with locked("changes"):
        yield Journal()


class _ForUndoing(Journal):
    def _save(self, rows: list[Any]) -> None:
        self._rows = rows
        with field_log.tolerating(f"saving {FILE}", UserError):
            super()._save(rows)


@contextmanager
def undoing() -> Iterator[Journal]:
    """As `editing`, but a full disk does not stop it. A later run drops the rows that could not be."""
    with ExitStack() as held:
        with field_log.tolerating("taking the lock", UserError):
            held.enter_context(locked("changes"))
        yield _ForUndoing()
