"""What a notebook's cells printed. Their code and prose may quote errors that never happened."""

import re
from collections.abc import Iterator

import msgspec

Lines = str | list[str]


class _Shown(msgspec.Struct):
    """Pictures, which make a notebook large, are passed over."""

    text: Lines = msgspec.field(default="", name="text/plain")


class _Output(msgspec.Struct):
    text: Lines = ""
    data: _Shown | None = None
    traceback: Lines = ""
    ename: str = ""
    evalue: str = ""


class _Cell(msgspec.Struct):
    execution_count: int | None = None
    outputs: tuple[_Output, ...] = ()


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def outputs_of(notebook: bytearray) -> Iterator[str]:
    """A notebook's outputs, in the order in which its cells were run."""
    try:
        cells = msgspec.json.decode(notebook, type=_Notebook).cells
    except (msgspec.DecodeError, RecursionError):
        yield _outputs_of_damaged(notebook.decode())
        return
    for cell in sorted(cells, key=lambda cell: cell.execution_count or 0):
        for output in cell.outputs:
            yield "".join(output.text or (output.data.text if output.data else "")) + "\n"
            if output.ename:
                lines = [output.traceback] if isinstance(output.traceback, str) else output.traceback
                yield "\n".join([*lines, f"{output.ename}: {output.evalue}", ""])


def _outputs_of_damaged(text: str) -> str:
    """The outputs of a notebook that does not parse, as one that was pasted in part."""
    text = re.sub(r'"source": \[(?:\s*"(?:[^"\\]|\\.)*",?)*', "", text)
    text = re.sub(r'",\r?\n +"', "", text).replace("\\\\", "\0")
    return text.replace("\\u001b", "\x1b").replace("\\n", "\n").replace('\\"', '"').replace("\0", "\\")
