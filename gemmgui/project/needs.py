"""Reads what a program needs of its environment, from its text and that of its own modules."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gemmgui.i18n.errors import UserError
from gemmgui.machine.compatibility import version
from gemmgui.machine.known_packages import package_providing
from gemmgui.model.ids import Framework, System
from gemmgui.project.source import Source

LAST_WITH_EXAMPLES_ON_WINDOWS = "1.14.0"
_MOST_FILES, _FOLDERS_ABOVE = 200, 2
_FRAMEWORKS = ("keras", *(each.module for each in Framework))
_GONE = re.compile(r"(?:tf|tensorflow)\.((?:contrib|examples)(?:\.\w+){0,2})")


@dataclass(frozen=True, kw_only=True)
class ScriptNeeds:
    modules: tuple[str, ...] = ()  # all that it may import, other than its own
    certain_modules: tuple[str, ...] = ()  # those that it imports whatever happens
    gone_in_2: tuple[str, ...] = ()  # its names from tf.contrib and tf.examples

    def is_met_by(self, tensorflow: str | None, system: System) -> bool:
        """Whether this release has those names. The Windows wheel of 1.15 lacks tf.examples.tutorials."""
        needs_examples = any(name.startswith("tf.examples") for name in self.gone_in_2)
        last = LAST_WITH_EXAMPLES_ON_WINDOWS if needs_examples and system is System.WINDOWS else "1.15"
        return not self.gone_in_2 or version(tensorflow, 2) <= version(last, 2)


def own_sources(entry: Source, read: dict[Path, Source]) -> list[Source]:
    """The entry, and every module of the program's own that it may import. `read` remembers the files."""
    sources = {entry.path: entry}
    waiting = [entry]
    while waiting and len(sources) < _MOST_FILES:
        source = waiting.pop(0)
        modules = (module for statement in source.statements for module in _imported(statement.node))
        files = (
            f for module in modules for f in _own_files(module, source.path.parent, entry.path.parent) or ()
        )
        for file in (each for each in files if each not in sources):
            with suppress(UserError):
                sources[file] = read[file] = read.get(file) or Source.read(file)
                waiting.append(sources[file])
    return list(sources.values())


def own_module_names(entry: Source) -> list[str]:
    """The modules beside it, which an import finds before any library."""
    folder = entry.path.parent
    return [file.stem for file in folder.glob("*.py")] + [
        file.parent.name for file in folder.glob("*/__init__.py")
    ]


def read_needs(entry: Source) -> ScriptNeeds:
    modules: list[str] = []
    certain: list[str] = []
    names: list[str] = []
    for source in own_sources(entry, {}):
        names += [name for node in source.nodes for name in _dotted_names(node)]
        for node, _, is_certain in source.statements:
            for module in _imported(node):
                if _own_files(module, source.path.parent, entry.path.parent) is None:
                    modules.append(module.split(".")[0])
                    certain += modules[-1:] if is_certain and source is entry else []
    gone = {f"tf.{found[1]}" for name in names if (found := _GONE.match(name))}
    return ScriptNeeds(
        modules=tuple(dict.fromkeys(modules)),
        certain_modules=tuple(dict.fromkeys(certain)),
        gone_in_2=tuple(
            sorted(name for name in gone if not any(each.startswith(f"{name}.") for each in gone))
        ),
    )


def _imported(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parent = "." * node.level + (f"{node.module}." if node.module else "")
        yield from (parent + alias.name for alias in node.names)


def _dotted_names(node: ast.AST) -> list[str]:
    return [ast.unparse(node)] if isinstance(node, ast.Attribute) else list(_imported(node))


def _has_module(folder: Path, name: str) -> bool:
    return any(folder.glob(f"{name}.py")) or any(folder.glob(f"{name}/*.py"))


def folder_above_with(module: str, top: Path) -> Path | None:
    """The folder a little above the entry's that holds this module, as the root of a project does.

    A known library is never looked for there, since tutorials name their folders after libraries.
    """
    name = module.partition(".")[0]
    is_a_library = name in sys.stdlib_module_names or name in _FRAMEWORKS or package_providing(name)
    if is_a_library or _has_module(top, name):
        return None
    return next((each for each in top.parents[:_FOLDERS_ABOVE] if _has_module(each, name)), None)


def _own_files(module: str, here: Path, top: Path) -> list[Path] | None:
    """The files that this import would run. None if it is not the program's own."""
    parts, is_relative = module.strip(".").split("."), module.startswith(".")
    path = here if is_relative else top if _has_module(top, parts[0]) else folder_above_with(module, top)
    if not path:
        return None
    files = []
    for part in parts:
        path = path / part
        files += [path.with_name(f"{part}.py"), path / "__init__.py"]
    return [file for file in files if file.is_file()]
