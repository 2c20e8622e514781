"""Reads a whole program once: the names that it uses, and the habits that show its year."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import libcst as cst

from gemmgui.project.needs import own_module_names
from gemmgui.project.project import Project
from gemmgui.rewrites.moves import HELPERS, V1, Route, libraries, places_for
from gemmgui.rewrites.parsed import Parsed
from gemmgui.rewrites.references import FileNames

_ASKED_WITH_TENSORFLOW = ("tensorflow", V1, "keras.ops")


class Reading:
    def __init__(self, project: Project) -> None:
        self.habits, known = project.habits, libraries() - set(own_module_names(project.entry))
        self.text = "\n".join(source.text for source in project.sources)
        self.files: list[FileNames] = []  # the entry's first
        with suppress(RecursionError):  # a program with a file that is too deeply nested is left as it is
            self.files = [
                FileNames(Parsed(source), known) for source in project.sources if source.is_readable
            ]
        bound = {each.local: each.bound for file in self.files for each in file.imports if each.local}
        for file in self.files:
            file.find_references(bound)

    def says(self, pattern: str) -> bool:
        """Whether this is anywhere in the program's text."""
        return bool(re.search(pattern, self.text))

    @cached_property
    def own_functions(self) -> set[str]:
        return {
            node.name.value
            for file in self.files
            for node in file.parsed.parents
            if isinstance(node, cst.FunctionDef)
        }

    @cached_property
    def made_by(self) -> dict[str, set[str]]:
        """For each variable or attribute, by its last name, the library's calls that it is assigned from."""
        makers: dict[str, set[str]] = {}
        for file in self.files:
            for node in file.parsed.parents:
                if isinstance(node, cst.Assign) and isinstance(node.value, cst.Call):
                    reference = file.references.get(node.value.func)
                    for each in node.targets:
                        name = file.parsed.code_of(each.target).rpartition(".")[2]
                        makers.setdefault(name, set()).update(reference.names if reference else ["unknown"])
        return makers

    def questions(self, route: Route) -> set[str]:
        """Every name whose presence in the environment could change how the program is rewritten."""
        asked = {name for name in self._names(route) if not name.startswith(HELPERS)}
        asked |= {name.partition(".")[0] for name in asked}
        return asked | set(_ASKED_WITH_TENSORFLOW if asked & {"tensorflow", "keras"} else ())

    def _names(self, route: Route) -> Iterator[str]:
        for file in self.files:
            for each in file.imports:
                yield from (each.name, *places_for(each.name, route), *places_for(each.bound, route))
            for reference in set(file.references.values()):
                for name in reference.names:
                    yield from (name, *places_for(name, route))
                for place in (each for bound in reference.bound for each in places_for(bound, route)):
                    yield from (place, ".".join([place, *reference.rest]))
