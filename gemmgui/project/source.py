"""The text of a script or a notebook, and copies of it that differ only where they are edited."""

import ast
import io
import json
import re
import tokenize
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.program import ChangedLine, Edit
from gemmgui.project.statements import Statement, parse, statements_of
from gemmgui.system.text import decode

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
SETTINGS_SUFFIXES = (".yaml", ".yml", ".json", ".ini", ".cfg", ".conf", ".toml")
_LIMIT_MIB = 256  # a notebook holds its pictures
_BYTES_GUESSED_AT = 1 << 20


@dataclass(frozen=True, kw_only=True)
class Source:
    path: Path
    content: bytes  # of the file
    cells: tuple[str, ...]  # a notebook's cells of code, or all of a script
    is_readable: bool = True  # to Python or Jupyter. If not, its text is only our best reading

    @classmethod
    def read(cls, path: Path) -> "Source":
        try:
            with path.open("rb") as file:
                content = file.read((_LIMIT_MIB << 20) + 1)
        except OSError as error:
            why = msg("os.folder") if path.is_dir() else reason(error)
            raise UserError("error.read", path=path, reason=why) from error
        if len(content) > _LIMIT_MIB << 20:
            raise UserError("error.program-large", path=path, limit=_LIMIT_MIB)
        source = cls(path=path.absolute(), content=content, cells=())
        try:
            if source.is_notebook:
                return replace(source, cells=tuple("".join(c[key]) for c, key in _code(json.loads(content))))
            return replace(source, cells=(content.decode(*source._codec),))
        except (ValueError, LookupError, TypeError, SyntaxError, AttributeError):
            return replace(source, cells=(decode(content[:_BYTES_GUESSED_AT]),), is_readable=False)

    def refuse_if_unreadable(self) -> None:
        if not self.is_readable:
            raise UserError("error.not-notebook" if self.is_notebook else "error.not-source", path=self.path)

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"

    @property
    def _codec(self) -> tuple[str, str]:
        """A settings file names no encoding. Only digits change in it, so its other bytes pass through."""
        if self.path.suffix.lower() in SETTINGS_SUFFIXES:
            return "utf-8", "surrogateescape"
        return tokenize.detect_encoding(io.BytesIO(self.content).readline)[0], "strict"

    @cached_property
    def text(self) -> str:
        """All its code as one text, to which every position and line number refers."""
        return "\n".join(self.cells)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, _LINE.findall(self.text)))]

    @cached_property
    def _cell_starts(self) -> list[int]:
        return [0, *accumulate(len(cell) + 1 for cell in self.cells[:-1])]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """The syntax of each cell that is Python, magics aside."""
        trees = ((parse(cell), start) for cell, start in zip(self.cells, self._cell_starts, strict=False))
        placed = (ast.increment_lineno(tree, self.line_at(start) - 1) for tree, start in trees if tree)
        return [node for tree in placed for node in ast.walk(tree)]

    @cached_property
    def statements(self) -> list[Statement]:
        return statements_of(self.text)

    def line_at(self, position: int) -> int:
        return bisect_right(self._line_starts, position, hi=len(self._line_starts) - 1)

    def line_of_cell(self, cell: int, line: int) -> int:
        """The cell of a line, and its place in that cell. Both count from 1."""
        return self.line_at(self._cell_starts[min(cell, len(self.cells)) - 1]) + line - 1

    def line_span(self, number: int) -> tuple[int, int]:
        """Where it starts and ends, without its line end."""
        start, end = self._line_starts[number - 1 : number + 1]
        return start, start + len(self.text[start:end].rstrip("\r\n"))

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        def position(line: int, utf8_column: int) -> int:
            start, end = self.line_span(line)
            return start + len(self.text[start:end].encode()[:utf8_column].decode())

        return position(node.lineno, node.col_offset), position(
            node.end_lineno or 0, node.end_col_offset or 0
        )

    def _place_of(self, position: int, names_the_file: bool = False) -> Message:
        if names_the_file:
            return msg("place.file", file=self.path.name, line=self.line_at(position))
        if not self.is_notebook:
            return msg("place.line", line=self.line_at(position))
        cell = bisect_right(self._cell_starts, position)
        return msg("place.cell", cell=cell, line=self._part_at(position)[1])

    def place_of_line(self, line: int) -> Message:
        return self._place_of(self.line_span(line)[0], names_the_file=not self.is_notebook)

    def _part_at(self, position: int) -> tuple[Message, int]:
        """The file or the cell that holds this position, and the line within that."""
        if not self.is_notebook:
            return msg("part.file", file=self.path.name), self.line_at(position)
        cell = bisect_right(self._cell_starts, position)
        line = self.line_at(position) - self.line_at(self._cell_starts[cell - 1]) + 1
        return msg("part.cell", file=self.path.name, cell=cell), line

    def _change(self, edit: Edit, before: str, after: str, names_the_file: bool) -> ChangedLine:
        place, (part, line) = self._place_of(edit.start, names_the_file), self._part_at(edit.start)
        return ChangedLine(place=place, reason=edit.reason, before=before, after=after, part=part, line=line)

    def changed_line(self, edit: Edit, names_the_file: bool = False) -> ChangedLine:
        """The whole lines that it touches, before and after."""
        first, last = self.line_span(self.line_at(edit.start))[0], self.line_span(self.line_at(edit.end))[1]
        texts = self.text[first:last], self.text[first : edit.start] + edit.text + self.text[edit.end : last]
        before, after = (each.encode(errors="replace").decode() for each in texts)
        return self._change(edit, before, after, names_the_file)

    def changed_lines(self, edit: Edit, names_the_file: bool = False) -> ChangedLine:
        """The same for an edit that adds, takes out or replaces whole lines."""
        before, after = (each.strip("\r\n") for each in (self.text[edit.start : edit.end], edit.text))
        return self._change(edit, before, after, names_the_file)

    def lines_of_cell(self, cell: int) -> list[str]:
        """A script is all one cell. Cells count from 1, and one that is not there has no lines."""
        return [line.rstrip("\r\n") for text in self.cells[cell - 1 : cell] for line in _LINE.findall(text)]

    def line_before(self, edits: Sequence[Edit], line: int, cell: int = 1) -> int:
        """The number that a line of the edited file, or of its cell, has in this one."""
        edited = self.edited(edits)
        number = min(edited.line_of_cell(cell, line), len(edited._line_starts) - 1)
        position = edited.line_span(max(number, 1))[1]
        for edit in sorted(
            (each for each in edits if each.file == self.path), key=lambda e: (e.start, e.end)
        ):
            if position > edit.start:
                position = max(edit.start, position - len(edit.text) + edit.end - edit.start)
        return self.line_at(position) - self.line_of_cell(cell, 1) + 1

    def edited(self, edits: Iterable[Edit]) -> "Source":
        """It, with those of the edits that name this file. Two that overlap would garble it, and are
        refused."""
        own = sorted((each for each in edits if each.file == self.path), key=lambda e: (e.start, e.end))
        for earlier, later in pairwise(own):
            if later.start < earlier.end:
                raise UserError("error.edits-overlap", name=self.path.name, place=self._place_of(later.start))
        cells = list(self.cells)
        for edit in reversed(own):
            index = bisect_right(self._cell_starts, edit.start) - 1
            cell, offset = cells[index], self._cell_starts[index]
            cells[index] = cell[: edit.start - offset] + edit.text + cell[edit.end - offset :]
        return replace(self, cells=tuple(cells)) if own else self

    def to_bytes(self) -> bytes:
        """The file in the original's encoding and line ends, with everything of a notebook that is not
        code."""
        if not self.is_notebook:
            return self.text.encode(*self._codec)
        notebook = json.loads(self.content)
        for (cell, key), text in zip(_code(notebook), self.cells, strict=True):
            if text != "".join(cell[key]):
                cell[key] = _LINE.findall(text)
        written = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"  # as Jupyter writes it
        return (written.replace("\n", "\r\n") if b"\r\n" in self.content else written).encode()


def _code(notebook: Any) -> list[tuple[Any, str]]:
    """Each cell of code, with the key of its text. Format 3 has its cells in worksheets."""
    cells = [cell for sheet in notebook.get("worksheets", [notebook]) for cell in sheet["cells"]]
    return [
        (cell, "source" if "source" in cell else "input") for cell in cells if cell["cell_type"] == "code"
    ]
