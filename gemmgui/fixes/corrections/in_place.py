"""Corrections that are made in the user's own files, each of which keeps its original beside it."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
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


def change_in_place(
    entry: Path, sources: Iterable[Source], edits: Mapping[FixId, Sequence[Edit]], environment: Environment
) -> list[Message]:
    """Changes every file or none, and says where the originals are."""
    every_edit = [edit for each in edits.values() for edit in each]
    made: list[EditedFile] = []
    with editing() as journal:
        try:
            for source in sources:
                file, content = source.path.resolve(), source.edited(every_edit).to_bytes()
                if file.read_bytes() != source.content:
                    raise UserError("error.changed-since", path=source.path)
                names = (f"{file}.original{number if number > 1 else ''}" for number in count(1))
                change = EditedFile(
                    path=next(name for name in names if not os.path.lexists(name)),
                    prefix=environment.prefix,
                    ids=tuple(
                        fix for fix, own in edits.items() if any(edit.file == source.path for edit in own)
                    ),
                    sha256=digest(content),
                    program=entry.name,
                )
                journal.put(change)
                made.append(change)
                _replace(file, content, Path(change.path))
        except (OSError, UserError) as error:
            for change in reversed(made):
                change.revert(None, journal)
            if isinstance(error, OSError):
                raise UserError("error.write", path=error.filename or file, reason=reason(error)) from error
            raise
    return [msg("note.original-kept", name=each.file.name, original=Path(each.path).name) for each in made]


def _replace(file: Path, content: bytes, original: Path) -> None:
    write_atomically(original, file.read_bytes())
    shutil.copystat(file, original)  # with its own date, Python takes no bytecode of the edit for it
    write_atomically(file, content, draft_of(original))
    shutil.copymode(original, file)


@dataclass(frozen=True, kw_only=True)
class EditedFile(Change):
    """Its path is the original that was kept. Once the user has changed the file again, undo leaves both."""

    kind = "edit"
    named = "*.original*"

    ids: tuple[FixId, ...]
    sha256: str  # of the file as it was written
    program: str = ""  # the name of the one that it was changed for

    @property
    def file(self) -> Path:
        return Path(self.path).with_suffix("")

    @property
    def fixes(self) -> list[FixId]:
        return list(self.ids)

    @property
    def is_as_written(self) -> bool:
        return has_digest(self.file, self.sha256)

    @property
    def _is_as_before(self) -> bool:
        return self.file.is_file() and self.file.read_bytes() == Path(self.path).read_bytes()

    @property
    def is_complete(self) -> bool:
        """Whether the files were changed. Those in a folder that is out of reach may have been."""
        return os.path.exists(self.path) or not self.file.parent.is_dir()

    @property
    def description(self) -> Message:
        return msg(
            "changes.edit", date=self.date, path=self.file, fixes=[msg(f"fix.{fix}") for fix in self.ids]
        )

    @property
    def reach(self) -> list[Message]:
        name, original = self.file.name, Path(self.path).name
        kind = "affects.edit" if self.program in ("", name) else "affects.edit-for"
        return [msg(kind, name=name, original=original, program=self.program, folder=self.file.parent.name)]

    def left_by_undo(self) -> list[Message]:
        is_left = os.path.exists(self.path) and not (self.is_as_written or self._is_as_before)
        return [msg("undo.file-left", path=self.file, original=Path(self.path).name)] if is_left else []

    def revert(self, fix: FixId | None, journal: Journal) -> list[FixId]:
        if fix not in (None, *self.ids):
            return []
        try:
            if is_taken_back := os.path.exists(self.path) and (self.is_as_written or self._is_as_before):
                os.replace(self.path, self.file)
        except OSError as error:
            raise UserError("error.write", path=self.file, reason=reason(error)) from error
        journal.drop(self)
        return self.fixes if is_taken_back else []

    def recover(self, journal: Journal) -> None:
        draft_of(Path(self.path)).unlink(missing_ok=True)
        if os.path.exists(self.path) and self._is_as_before:
            os.remove(self.path)
        if not self.is_complete:
            journal.drop(self)
