"""Finds the lines of the user's own code and commands that a log quotes, and hides what they hold."""

import re
from collections.abc import Iterable, Iterator

from gemmgui.bundle.harmless import shown_argument
from gemmgui.bundle.source_code import as_text, hidden_code, without_strings

_OF_A_LIBRARY = re.compile(r"(?i)(?:site|dist)-packages|[\\/]lib[\\/](?:python[\d.]+[\\/])?\w+\.py|<frozen ")
_NEXT_PART = (
    r'File ["“”]|Traceback \(|[\w.]{0,200}(?:Error|Exception|Warning|Interrupt|Exit)\b(?:[:：]|[ \t]*$)'
)
_REST_OF_LINE = rf"(?:(?!(?<![^\s>])(?:{_NEXT_PART}))[^\n]){{1,2000}}"
_FOLD = r"(?:(?<=[^\n]{79})\n(?=\S))"  # as a console makes in a long line
# Each has the `file` of a frame, and the `code` that is quoted from it.
_PYTHONS = re.compile(
    r'File ["“”](?P<file>[^"“”]{1,600})["“”][,，] ?line \d{1,7}(?! in |\d)'
    r"(?:[,，] ?in [\w<>.]{1,100}(?:[ ]{2}\*+)?)?[ \t\r]*\n?"
    rf"(?P<code>{_REST_OF_LINE}(?:(?:{_FOLD}|\n(?=[ ]{{4}})(?! *(?:{_NEXT_PART}))){_REST_OF_LINE}){{0,20}})",
    re.MULTILINE,
)
_OF_WARNINGS_AND_AUTOGRAPH = re.compile(
    r"^[ \t]{0,40}(?P<file>\S[^\n]{0,600}?(?:\.py|>)):\d{1,7}"
    r"(?:: \w{0,40}Warning: [^\n]*| [\w<>]{1,100}(?:[ ]{2}\*+)?)\r?\n"
    r"(?P<code>[ ]{2,}\S[^\n]*)",
    re.MULTILINE,
)
_NUMBERED = r"^[ \t│❱]{0,40}(?:-{0,9}> {0,9})?(?:<a href[^\n]{0,600}?>)?\d{1,7}(?:</a>)?(?=[ \t]|\r?$)"
_OF_A_CELLS_SYNTAX = re.compile(
    r"^ *(?P<file>(?:Cell|Input) In ?\[\d{1,6}\])(?:, line \d{1,6})?\r?\n"
    rf"(?!{_NUMBERED})(?P<code>  [^\n]*)",
    re.MULTILINE,
)
_FAILED_COMMAND = re.compile(r"(?<=Command ')[^\n]{1,2000}?(?=' (?:returned non-zero|died with|timed out))")
_ARGUMENTS = re.compile(
    r"""(?m)^(?=[^\n]{0,300}?\bpython[\w.]{0,9}"? )[^\n]{0,900}?\.py["']?(?P<words> [^\n]{1,2000})"""
)
_MORE_THAN_A_COMMAND = re.compile(r"Traceback|Error|tensorflow|.{300}")  # as in a paste on one line
_IPYTHONS = re.compile(
    rf"^(?P<file>[^\n]{{0,600}}(?:<ipython-input|In ?\[\d|\.(?:py|ipynb)\b)[^\n]{{0,600}})\n"
    rf"(?P<code>(?:(?:{_NUMBERED}[^\n]*|[ \t│\r]*(?:\(\.\.\.\)[ \t│\r]*)?)(?:\n|\Z)){{1,60}})",
    re.MULTILINE,
)
_NUMBER_AND_CODE = re.compile(rf"({_NUMBERED})([^\n]*)", re.MULTILINE)
_FIELD_OF_A_DOCSTRING = re.compile(
    r"\s*(?!(?:else|try|except|finally)\b)[@:]?\w+ ?[:：][^=(]*|(?=.*[^\x00-\x7f])[^=(]*"
)
_POINTS_AT_A_LINE = re.compile(r"(?m)^[ \t│]*(?:-*>|❱) ")
_MOST_LEARNT, _SHORTEST_PART = 200, 8


def _hidden_line(line: str) -> str:
    """Hides one quoted line of code. A numbered one may lie in a docstring whose quotes are not shown."""
    hidden = hidden_code(line)
    before_quotes, quotes, _ = re.split("('''|\"\"\"|$)", line, maxsplit=1)
    ends_a_docstring = (
        quotes and re.search(r"\w\w\W*$", before_quotes) and not re.search("[=(]", before_quotes)
    )
    return as_text(line) if ends_a_docstring or _FIELD_OF_A_DOCSTRING.fullmatch(hidden) else hidden


def _quotations(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each starts and ends, and what is left of it."""
    for pattern in (_PYTHONS, _OF_WARNINGS_AND_AUTOGRAPH, _OF_A_CELLS_SYNTAX):
        for frame in (each for each in pattern.finditer(text) if not _OF_A_LIBRARY.search(each["file"])):
            code = re.sub(_FOLD, "", frame["code"])
            if code.startswith("  "):
                yield *frame.span("code"), hidden_code(code)
            elif re.search(r"[(=#!]", code):  # a paste that has lost its indentation, or a line of the log
                yield *frame.span("code"), without_strings(code)
    for frame in _IPYTHONS.finditer(text):
        is_a_frame = _POINTS_AT_A_LINE.search(frame["code"]) or re.search(
            r"<ipython-|In ?\[\d+\],", frame["file"]
        )
        if is_a_frame and not _OF_A_LIBRARY.search(frame["file"]):
            for line in _NUMBER_AND_CODE.finditer(text, *frame.span("code")):
                yield *line.span(2), _hidden_line(line[2])
    for command in _FAILED_COMMAND.finditer(text):
        yield *command.span(), without_strings(command[0]) if command[0][0] in "[(" else "<text>"
    for line in _ARGUMENTS.finditer(text):
        if not _MORE_THAN_A_COMMAND.search(line["words"]):
            yield *line.span("words"), re.sub(r"\S+", lambda word: shown_argument(word[0]), line["words"])


class QuotedCode:
    def __init__(self, texts: Iterable[str]) -> None:
        """`texts` are searched for such lines, since a finding may quote one without its frame."""
        found = (
            (text[start:end].strip(), left.strip())
            for text in texts
            for start, end, left in _quotations(text)
        )
        changed = {line: left for line, left in found if line != left and len(line) >= _SHORTEST_PART}
        self._learnt = list(changed.items())[-_MOST_LEARNT:]

    def hide(self, text: str) -> str:
        if "\n" not in text:
            for line, left in self._learnt:
                text = text.replace(line, left)
        parts, position = list[str](), 0
        for start, end, left in sorted(_quotations(text)):
            if start >= position:
                parts += text[position:start], left
                position = end
        return "".join(parts) + text[position:]
