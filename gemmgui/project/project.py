"""The program as its owner runs it: an entry file, its arguments, and the folder that it starts in."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from packaging.specifiers import SpecifierSet

from gemmgui import PACKAGE
from gemmgui.model.feeding import Place
from gemmgui.model.hint import Hint
from gemmgui.model.ids import FixId, Framework
from gemmgui.model.program import Edit
from gemmgui.model.settings import Setting
from gemmgui.project.declared import declared_in
from gemmgui.project.hints import hints_in, runs_keras_on_pytorch
from gemmgui.project.needs import ScriptNeeds, own_sources, read_needs
from gemmgui.project.places import paths_named, working_folder
from gemmgui.project.source import Source
from gemmgui.project.written_for import WrittenFor
from gemmgui.project.years import Habits, habits_of

LAUNCHER = PACKAGE / "probe" / "run_program.py"  # which runs a notebook without Jupyter


@dataclass(frozen=True, kw_only=True)
class Project:
    entry: Source
    arguments: tuple[str, ...] = ()
    folder: Path  # the working folder
    top: Path | None = None  # the folder that the user gave or is in, if the entry lies within it
    hints: tuple[Hint, ...] = ()

    @classmethod
    def read(cls, path: Path, arguments: Sequence[str] = (), here: Path | None = None) -> "Project":
        """Reads the program at this path. `here` is the folder that the user is in, or gave."""
        entry = Source.read(path)
        folder = working_folder(entry, arguments, here)
        top = here.absolute() if here and here.absolute() in entry.path.parents else None
        return cls(entry=entry, arguments=tuple(arguments), folder=folder, top=top, hints=hints_in(entry))

    @property
    def path(self) -> Path:
        return self.entry.path

    @cached_property
    def framework(self) -> Framework | None:
        """The one that it trains with. A PyTorch program may import TensorFlow too, for its logs."""
        imported = [each for each in Framework if each.module in self.needs.modules]
        has_a_loop = Framework.PYTORCH in imported and any(".backward(" in each.text for each in self.sources)
        return (
            Framework.PYTORCH
            if has_a_loop or runs_keras_on_pytorch(self.entry)
            else next(iter(imported), None)
        )

    @property
    def runs_on(self) -> Framework | None:
        """The same, and TensorFlow for one that imports only Keras."""
        return self.framework or (Framework.TENSORFLOW if "keras" in self.needs.modules else None)

    @cached_property
    def needs(self) -> ScriptNeeds:
        return read_needs(self.entry)

    @cached_property
    def sources(self) -> list[Source]:
        """Its entry, and then its own modules."""
        return own_sources(self.entry, {})

    @cached_property
    def _declared(self) -> dict[str, SpecifierSet]:
        return declared_in([self.path.parent, self.folder, self.top or self.folder])

    @cached_property
    def habits(self) -> Habits:
        return habits_of(self.sources, self._declared)

    @cached_property
    def written_for(self) -> WrittenFor:
        return WrittenFor(year=self.habits.year, declared=self._declared)

    @property
    def places(self) -> list[Path]:
        """Its own folders, and whatever exists of the paths that it names."""
        named = (self.folder / each for each in (*self.arguments, *paths_named(self.entry)))
        return list(dict.fromkeys([self.folder, self.path.parent, *filter(os.path.exists, named)]))

    def is_caught_by_tf1_mode(self, settings: Iterable[Setting]) -> bool:
        """Whether it is not for 1.x, and lies in a folder that has that mode as a whole."""
        folders = [
            path for each in settings if each.id is FixId.TF1_MODE for path in each.values.get("folders", ())
        ]
        return os.path.realpath(self.path.parent) in folders and not self.habits.is_for_1x

    def is_same_program(self, other: "Project | None") -> bool:
        """Whether a result of one is a result of the other."""
        mine = self.path, self.arguments, self.folder, self.hints
        return bool(other and mine == (other.path, other.arguments, other.folder, other.hints))

    def with_entry(self, entry: Source) -> "Project":
        return replace(self, entry=entry, hints=hints_in(entry))

    def studied(self) -> "Project":
        """Itself, with its modules and pins read, so that a window that shows it reads no file."""
        _ = self.written_for, self.framework
        return self

    def afresh(self) -> "Project":
        """The project as it is on the disk now."""
        return self.with_entry(Source.read(self.path))

    def edited_sources(self, edits: Sequence[Edit]) -> list[Source]:
        """Each file that the edits name, with them in it."""
        files = dict.fromkeys(edit.file for edit in edits)
        return [(self.entry if file == self.path else Source.read(file)).edited(edits) for file in files]

    def corrected(self, edits: Iterable[Edit], arguments: Sequence[str] | None) -> "Project":
        """The project as a trial has corrected it. Nothing is written."""
        now = self.arguments if arguments is None else tuple(arguments)
        return replace(self.with_entry(self.entry.edited(edits)), arguments=now)

    def lines_at(self, place: Place) -> list[str]:
        """All the lines of the file or the cell that a place is in. Empty if that is not the project's."""
        if place.cell:
            return self.entry.lines_of_cell(place.cell) if self.entry.is_notebook else []
        file = os.path.realpath(self.folder / place.file)
        own = (each for each in self.sources if os.path.realpath(each.path) == file)
        return next((each.lines_of_cell(1) for each in own), [])

    def command(self, python: str) -> tuple[str, ...]:
        """What runs it from its working folder."""
        is_beside = self.folder == self.path.parent and not self.path.name.startswith("-")
        launcher = [str(LAUNCHER)] if self.entry.is_notebook else []
        return (python, *launcher, self.path.name if is_beside else str(self.path), *self.arguments)
