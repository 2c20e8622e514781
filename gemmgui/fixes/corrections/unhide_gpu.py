"""unhide-gpu: takes out the lines of the program that hide the card."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from gemmgui.fixes.corrections.correction import Correction
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import msg
from gemmgui.machine.visibility import VISIBLE, hides_all
from gemmgui.model.hint import Hint
from gemmgui.model.ids import Cause, FixId
from gemmgui.model.program import Edit
from gemmgui.model.report import Offer


@dataclass(frozen=True, kw_only=True)
class UnhideGpu(Correction):
    id = FixId.UNHIDE_GPU
    cures = (Cause.GPU_HIDDEN,)

    lines: tuple[int, ...]

    @classmethod
    def propose(cls, situation: Situation) -> list[UnhideGpu]:
        cards = len(situation.machine.gpus) or None
        lines = tuple(dict.fromkeys(hint.line for hint in situation.setup.hints if _hides(hint, cards)))
        project = situation.being_cured
        return [cls(sources=(project.entry,), lines=lines)] if project and lines else []

    @property
    def edits(self) -> tuple[Edit, ...]:
        return tuple(Edit(self.source.path, *self._change(n), msg("edit.hides-gpu")) for n in self.lines)

    def _change(self, line: int) -> tuple[int, int, str]:
        """Where it starts and ends, and its new text."""
        source = self.source
        start, end = source.line_span(line)
        statements = [node for node in source.nodes if isinstance(node, ast.stmt) and node.lineno == line]
        for zero in (found for statement in statements for found in _counts_of_no_gpu(statement)):
            start, end = source.span(zero)
            return start, end, "1"
        hiding = [each for each in statements if "visible_devices" in ast.unparse(each).lower()]
        if hiding and not source.text[start:end].lstrip().startswith("%"):
            statement = hiding[-1]  # the innermost
            if len(statements) > 1 or statement.end_lineno != line:
                start, end = source.span(statement)
                return start, end, "pass"
        text = source.text[start:end]
        indent = len(text) - len(text.lstrip())
        # The line stays as a comment. One that is indented may be all that its block has.
        return start + indent, start + indent, "pass  # " if indent else "# "

    @property
    def offer(self) -> Offer:
        return self._offer(change=msg("change.unhide-gpu"), changes=self.changed_lines)


def _hides(hint: Hint, cards: int | None) -> bool:
    setting = hint.assignment if not hint.in_run_configuration else None
    return hint.turns_gpu_off or bool(setting and setting.name == VISIBLE and hides_all(setting.value, cards))


def _counts_of_no_gpu(statement: ast.stmt) -> list[ast.expr]:
    """The 0 of `device_count={"GPU": 0}`, whose statement the program still needs."""
    tables = [node for node in ast.walk(statement) if isinstance(node, ast.Dict)]
    pairs = [pair for table in tables for pair in zip(table.keys, table.values, strict=True)]
    return [value for key, value in pairs if key and (ast.unparse(key), ast.unparse(value)) == ("'GPU'", "0")]
