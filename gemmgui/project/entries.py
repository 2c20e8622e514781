"""Finds the program in a folder."""

import ast
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from gemmgui.i18n.errors import UserError
from gemmgui.project.needs import own_sources
from gemmgui.project.source import Source

PROGRAM_SUFFIXES = (".py", ".pyw", ".ipynb")
_DEEPEST, _MOST_FILES, _MOST_FOLDERS, _MOST_LISTED = 2, 300, 300, 8
_NOT_THE_PROJECTS = re.compile(r"\.|__|site-packages$|node_modules$")
_USUAL_NAMES = ("train", "main", "run")
_TRAINS = re.compile(r"\.(?:fit|fit_generator|train|train_on_batch|minimize|apply_gradients|backward)\(")
_USES_A_FRAMEWORK = re.compile(r"(?m)^\s*(?:import|from)\b.*\b(?:tensorflow|keras|torch)\b")


class NoEntry(UserError):
    def __init__(self, folder: Path) -> None:
        super().__init__("error.no-program", folder=folder)


class SeveralEntries(UserError):
    """A folder has several programs, and only the user knows which they run."""

    def __init__(self, folder: Path, paths: list[Path]) -> None:
        self.folder, self.paths = folder, paths
        super().__init__("error.several-programs", folder=folder, names=self.names[:_MOST_LISTED])

    @property
    def names(self) -> list[str]:
        return [str(path.relative_to(self.folder)) for path in self.paths]


def _files_in(top: Path) -> Iterator[Path]:
    for folder, inner, names in islice(os.walk(top), _MOST_FOLDERS):
        is_an_environment = "pyvenv.cfg" in names or "conda-meta" in inner
        goes_deeper = not is_an_environment and len(Path(folder).relative_to(top).parts) < _DEEPEST
        inner[:] = sorted(each for each in inner if goes_deeper and not _NOT_THE_PROJECTS.match(each))
        code = (each for each in names if each.lower().endswith(PROGRAM_SUFFIXES) and not is_an_environment)
        yield from (Path(folder, each) for each in sorted(code) if not _NOT_THE_PROJECTS.match(each))


def _does_something(source: Source) -> bool:
    """Whether a file does more than import and define."""
    modules = (node for node in source.nodes if isinstance(node, ast.Module))
    statements = (each for module in modules for each in module.body)
    defines = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    return any(
        isinstance(node, ast.Call)
        for each in statements
        if not isinstance(each, defines)
        for node in ast.walk(each)
    )


def likely_entries(folder: Path) -> list[Path]:
    """Those that no other file imports, and of them those that train, or else that use a framework."""
    programs: dict[Path, list[Source]] = {}
    read: dict[Path, Source] = {}
    for path in islice(_files_in(folder), _MOST_FILES):
        with suppress(UserError):
            programs[path] = own_sources(Source.read(path), read)
    imported = {module.path for sources in programs.values() for module in sources[1:]}
    entries = [
        path
        for path, (source, *_) in programs.items()
        if _does_something(source) and (path not in imported or "__main__" in source.text)
    ]
    for pattern in (_USES_A_FRAMEWORK, _TRAINS):
        matching = [path for path in entries if any(pattern.search(each.text) for each in programs[path])]
        entries = matching or entries
    return sorted(entries, key=lambda path: (path.stem.lower() not in _USUAL_NAMES, len(path.parts)))


def entry_of(path: Path) -> Path:
    """The file to run: the one given, or of a folder's several the one that alone has a usual name."""
    if not path.is_dir():
        return path
    folder = path.absolute()
    entries = likely_entries(folder)
    usual = [each for each in entries if each.stem.lower() in _USUAL_NAMES]
    if not entries:
        raise NoEntry(folder)
    if len(entries) > 1 and len(usual) != 1:
        raise SeveralEntries(folder, entries)
    return entries[0]
