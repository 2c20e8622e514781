"""The one copy of a program that holds all its corrections."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from gemmgui.fixes.change import Change
from gemmgui.fixes.corrections.written import digest, has_digest
from gemmgui.fixes.journal import Journal, editing
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
from gemmgui.model.program import Edit
from gemmgui.project.source import Source
from gemmgui.system.files import draft_of, write_atomically


def save_copy(source: Source, edits: Mapping[FixId, Sequence[Edit]], environment: Environment) -> Path:
    """Writes one copy with every fix's edits beside the original, and returns the file to run."""
    if not edits:
        return source.path
    content = source.edited(edit for each in edits.values() for edit in each).to_bytes()
    with editing() as journal:
        names = (f"{source.path.stem}_fixed{number if number > 1 else ''}" for number in count(1))
        ours = {each.path for each in journal.changes(CorrectedCopy) if each.is_as_written}
        paths = (source.path.with_stem(name) for name in names)
        path = next(each for each in paths if not os.path.lexists(each) or _holds(each, content, ours))
        change = CorrectedCopy(
            path=str(path),
            prefix=environment.prefix,
            ids=tuple(edits),
            sha256=digest(content),
            original=source.path.name,
        )
        journal.put(change)
        try:
            write_atomically(path, content)
        except OSError as error:
            journal.drop(change)
            raise UserError("error.write", path=path, reason=reason(error)) from error
    return path


def _holds(path: Path, content: bytes, ours: set[str]) -> bool:
    """Whether it is this very copy, from an earlier cure."""
    return str(path) in ours and path.read_bytes() == content


@dataclass(frozen=True, kw_only=True)
class CorrectedCopy(Change):
    """Its path is the copy. Once the user has changed that, it is theirs, and undo leaves it."""

    kind = "copy"

    ids: tuple[FixId, ...]
    sha256: str
    original: str = ""  # the name of the program that it is a copy of

    @property
    def fixes(self) -> list[FixId]:
        return list(self.ids)

    @property
    def is_complete(self) -> bool:
        """Whether the copy was written. One in a folder that is out of reach may have been."""
        return os.path.exists(self.path) or not os.path.isdir(os.path.dirname(self.path))

    @property
    def is_as_written(self) -> bool:
        return has_digest(Path(self.path), self.sha256)

    @property
    def description(self) -> Message:
        return msg(
            "changes.copy", date=self.date, path=self.path, fixes=[msg(f"fix.{fix}") for fix in self.ids]
        )

    @property
    def reach(self) -> list[Message]:
        copy = Path(self.path)
        kind = "affects.copy-of" if self.original else "affects.copy"
        return [msg(kind, name=copy.name, original=self.original, folder=copy.parent.name)]

    def left_by_undo(self) -> list[Message]:
        is_left = os.path.isfile(self.path) and not self.is_as_written
        return [msg("undo.copy-left", path=self.path)] if is_left else []

    def revert(self, fix: FixId | None, journal: Journal) -> list[FixId]:
        if fix not in (None, *self.ids):
            return []
        try:
            if was_removed := self.is_as_written:
                os.remove(self.path)
        except OSError as error:
            raise UserError("error.write", path=self.path, reason=reason(error)) from error
        journal.drop(self)
        return self.fixes if was_removed else []

    def recover(self, journal: Journal) -> None:
        draft_of(Path(self.path)).unlink(missing_ok=True)
        if not self.is_complete:
            journal.drop(self)
