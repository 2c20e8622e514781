"""A script or notebook as one LibCST tree, and the way back from a changed tree to edits of its text."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

import libcst as cst
from libcst.metadata import MetadataWrapper, ParentNodeProvider, PositionProvider, ScopeProvider

from gemmgui.i18n.messages import Message, joined, msg
from gemmgui.model.feeding import Place
from gemmgui.model.program import Edit, Rewritten
from gemmgui.project.source import Source

REMOVED = "__removed_by_gemmgui__"  # stands for a statement until the end, so that its comments stay
_BETWEEN_CELLS = "\n# gemmgui: next cell\n"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
_MAGIC = re.compile(
    r"(?m)^([ \t]*)(%time +|%%(?:time|capture)\b[^\r\n]*|[%!](?!%)[^\r\n]*|[\w.]+\?\??(?=\s*$))"
)


def _masked_magic(found: re.Match[str]) -> str:
    indent, magic = found.groups()
    start = "#" if magic.startswith("%%") else "0;" if magic.rstrip() == "%time" else "0#"
    return indent + start.ljust(len(magic))[: len(magic)]


def _as_python(cell: str) -> str:
    """The cell, as long as it was, with what is not Python turned into comments."""
    for text in (cell, _MAGIC.sub(_masked_magic, cell)):
        try:
            cst.parse_module(text)
        except (cst.ParserSyntaxError, cst.CSTValidationError):
            continue
        return text
    return re.sub(r"[^\r\n]", "#", cell)


def _without_removed(cell: str) -> str:
    cell = re.sub(rf"(?m)^{REMOVED}(?:; *| *(?=#)| *(?:\r\n?|\n|\Z))", "", cell)
    return cell.replace(REMOVED, "pass")


def _differences(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Where each run of changed parts starts and ends in the old text, with its new text."""
    starts = [0, *accumulate(map(len, old))]
    for kind, first, last, new_first, new_last in SequenceMatcher(None, old, new, False).get_opcodes():
        if kind != "equal":
            yield starts[first], starts[last], "".join(new[new_first:new_last])


class Parsed:
    def __init__(self, source: Source) -> None:
        self.source, self._cells = source, [_as_python(cell) for cell in source.cells]
        wrapper = MetadataWrapper(cst.parse_module(_BETWEEN_CELLS.join(self._cells)), unsafe_skip_copy=True)
        self.module, self._wrapper = wrapper.module, wrapper
        self.scopes, self.parents = wrapper.resolve(ScopeProvider), wrapper.resolve(ParentNodeProvider)

    def code_of(self, node: cst.CSTNode) -> str:
        return self.module.code_for_node(node)

    def first_line(self, node: cst.CSTNode) -> int:
        return self._wrapper.resolve(PositionProvider)[node].start.line

    def is_at(self, node: cst.CSTNode, place: Place) -> bool:
        """Whether the node is on a line that a traceback names."""
        cell = re.fullmatch(r"Cell In\[(\d+)\]", place.file)
        if not cell and os.path.realpath(place.file) != os.path.realpath(self.source.path):
            return False
        line = self.source.line_of_cell(int(cell[1]), place.line) + int(cell[1]) - 1 if cell else place.line
        span = self._wrapper.resolve(PositionProvider)[node]
        return bool(cell) == self.source.is_notebook and span.start.line <= line <= span.end.line

    def changes(
        self, changed: cst.Module, reasons: Mapping[cst.CSTNode, list[Message]]
    ) -> Iterator[Rewritten]:
        """What turns the file into the changed tree. `reasons` are by the nodes of the original."""
        places = self._wrapper.resolve(PositionProvider)
        new_cells, offset = map(_without_removed, changed.code.split(_BETWEEN_CELLS)), 0
        for index, (old, new) in enumerate(zip(self._cells, new_cells, strict=True)):
            for start, end, text in (
                _differences(_LINE.findall(old), _LINE.findall(new)) if old != new else ()
            ):
                # The tree has one more line than the source for each cell before this one.
                first, last = (
                    self.source.line_at(offset + at) + index for at in (start, max(start, end - 1))
                )
                why = [
                    reason
                    for node, own in reasons.items()
                    if end > start and places[node].start.line <= last and first <= places[node].end.line
                    for reason in own
                ]
                yield self._rewritten(offset + start, old[start:end], text, why or [msg("edit.added")])
            offset += len(old) + 1

    def _rewritten(self, start: int, old: str, new: str, why: list[Message]) -> Rewritten:
        reason = joined("both.clauses", {each.english: each for each in why}.values())
        pieces = tuple(
            Edit(self.source.path, start + first, start + last, text, reason)
            for first, last, text in _differences(_TOKEN.findall(old), _TOKEN.findall(new))
        )
        # It is shown with the magics that were masked.
        shown = self.source.text[start : start + len(old)]
        for piece in reversed(pieces):
            shown = shown[: piece.start - start] + piece.text + shown[piece.end - start :]
        return Rewritten(Edit(self.source.path, start, start + len(old), shown, reason), pieces)
