"""own-modules: lets a program import its own project, whose root is above the program's folder."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from gemmgui.diagnosis.mismatches import final_traceback, missing_module
from gemmgui.fixes.corrections.correction import Correction, first_line_where
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import msg
from gemmgui.model.ids import FixId
from gemmgui.model.program import ChangedLine, Edit
from gemmgui.model.report import Offer
from gemmgui.project.needs import folder_above_with
from gemmgui.project.source import Source


@dataclass(frozen=True, kw_only=True)
class OwnModules(Correction):
    id = FixId.OWN_MODULES
    cures = ()  # a finding calls for it

    module: str
    line: int
    levels: int  # from the program's folder up to the root

    @classmethod
    def propose(cls, situation: Situation) -> list[OwnModules]:
        project, case = situation.being_cured, situation.tested
        if not (project and case and (module := missing_module(final_traceback(case.log.excerpt)))):
            return []
        root, line = folder_above_with(module, project.path.parent), _first_import(project.entry)
        if not (root and line):
            return []
        return [
            cls(sources=(project.entry,), module=module, line=line, levels=project.path.parents.index(root))
        ]

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The root goes last on the path, so that nothing in it hides a library. A notebook has no file."""
        above = "/".join([".."] * self.levels)
        root = (
            f'"{above}"' if self.source.is_notebook else f'os.path.join(os.path.dirname(__file__), "{above}")'
        )
        start, end = self.source.line_span(self.line)[0], "\r\n" if "\r\n" in self.source.text else "\n"
        text = f"import os, sys; sys.path.append(os.path.abspath({root})){end}"
        return (Edit(self.source.path, start, start, text, msg("edit.own-modules", module=self.module)),)

    @property
    def changed_lines(self) -> tuple[ChangedLine, ...]:
        return tuple(map(self.source.changed_lines, self.edits))

    @property
    def offer(self) -> Offer:
        return self._offer(change=msg("change.own-modules"), changes=self.changed_lines)


def _first_import(source: Source) -> int | None:
    """The line of the first statement at the top level that imports, after any import from __future__."""

    def imports(node: ast.AST) -> bool:
        return isinstance(node, ast.Import) or (
            isinstance(node, ast.ImportFrom) and node.module != "__future__"
        )

    return first_line_where(source, lambda statement: any(map(imports, ast.walk(statement))))
