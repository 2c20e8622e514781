"""What the corrections share."""

import ast
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.change import Change
from gemmgui.fixes.corrections.corrected_copy import CorrectedCopy, save_copy
from gemmgui.fixes.corrections.in_place import EditedFile, change_in_place
from gemmgui.fixes.fix import Applied, Fix, Tried
from gemmgui.fixes.journal import Journal
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
from gemmgui.model.program import ChangedLine, Edit
from gemmgui.model.settings import Overrides
from gemmgui.project.source import Source


@dataclass(frozen=True, kw_only=True)
class Correction(Fix):
    tried = Tried.ON_THE_PROGRAM

    sources: tuple[Source, ...]  # the entry, and then any other file that it may change

    @staticmethod
    def leaves() -> tuple[type[Change], ...]:
        return CorrectedCopy, EditedFile

    @property
    def source(self) -> Source:
        return self.sources[0]

    @property
    @abstractmethod
    def edits(self) -> tuple[Edit, ...]: ...

    @property
    def overrides(self) -> Overrides:
        return Overrides(edits=self.edits)

    @property
    def edited_sources(self) -> list[Source]:
        return [source for source in self.sources if any(edit.file == source.path for edit in self.edits)]

    @property
    def changed_lines(self) -> tuple[ChangedLine, ...]:
        return tuple(
            source.changed_line(
                edit, names_the_file=bool(changed_in_place([self])) and not source.is_notebook
            )
            for source in self.edited_sources
            for edit in sorted(self.edits, key=lambda edit: edit.start)
            if edit.file == source.path
        )

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        return Applied(environment=environment, notes=tuple(save([self], environment)[1]))


def first_line_where(source: Source, holds: Callable[[ast.stmt], object]) -> int | None:
    """Where the first such statement at the top level begins, so that a line can go in above it."""
    statements = (node for node in source.nodes if isinstance(node, ast.stmt) and node.col_offset == 0)
    parts = (
        each for node in statements if holds(node) for each in (node, *getattr(node, "decorator_list", ()))
    )
    return min((each.lineno for each in parts), default=None)


def changed_in_place(fixes: Sequence[Fix]) -> list[str]:
    """The names of the files. There are none if a copy of the entry can hold every correction."""
    corrections = [fix for fix in fixes if isinstance(fix, Correction)]
    paths = dict.fromkeys(source.path for each in corrections for source in each.edited_sources)
    return [path.name for path in paths] if any(path != corrections[0].source.path for path in paths) else []


def applied_to(sources: Sequence[Source]) -> set[FixId]:
    """The corrections that these files hold from an earlier cure, if the user has not changed them since."""
    paths = {source.path.resolve() for source in sources}
    journal = Journal()
    copies = [row for row in journal.changes(CorrectedCopy) if Path(row.path).resolve() in paths]
    edited = [row for row in journal.changes(EditedFile) if row.file.resolve() in paths]
    return {fix for rows in (copies, edited) for row in rows if row.is_as_written for fix in row.ids}


def files_corrected(corrections: Sequence[Correction]) -> tuple[Message, ...]:
    """Where they go when they are applied together, which need not be where each would go alone."""
    if names := changed_in_place(corrections):
        return (msg("files.in-place", names=names),)
    return tuple(msg("files.copy", name=each.source.path.name) for each in corrections if each.edits)[:1]


def save(
    corrections: Sequence[Correction], environment: Environment, in_place: bool = False
) -> tuple[Path, list[Message]]:
    """Returns the file to run from now on, and notes."""
    entry, edits = corrections[0].source, {each.id: each.edits for each in corrections if each.edits}
    if not (in_place or changed_in_place(corrections)):
        return save_copy(entry, edits, environment), []
    sources = {source.path: source for each in corrections for source in each.edited_sources}
    return entry.path, change_in_place(entry.path, sources.values(), edits, environment)
