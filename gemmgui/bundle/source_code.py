"""Hides all of a piece of code but its names, its numbers and what harmless.py knows, line for line.

Python's own tokenizer gives up on a notebook's magics and on the fragments in a traceback.
"""

import keyword
import re
from collections.abc import Container

from gemmgui.bundle.harmless import is_plain_number, what_may_be_shown

_TOKEN = re.compile(
    r"(?P<command>(?:^[ \t]*|(?<== ))(?:!(?!=)|%%?(?!time)(?=[a-z]))[ \t]*[a-z][a-z_0-9-]{0,30}(?!\S)"
    r"|^[ \t]*!(?!=))(?P<arguments>(?:\\\r?\n|[^\r\n])*)"
    r"|(?P<comment>#[^\r\n]*)"
    r"|(?P<long>'''|\"\"\")(?P<lines>(?:\\[\s\S]|(?!(?P=long))[\s\S])*)(?P<long_end>(?P=long))?"
    r"|(?P<quote>['\"])(?P<text>(?:\\\r\n|\\[\s\S]|(?!(?P=quote))[^\r\n])*)(?P<end>(?P=quote))?"
    r"|(?P<curly>[“”‘’][^\r\n]*)"  # as a chat program makes of quotes. They need not pair, so the rest goes
    r"|(?P<number>(?<![\w.])\d{6,}(?![\w.]))",
    re.MULTILINE,
)
_NAME = re.compile(r"[^\W\d]\w*")
_TWO_WORDS = re.compile(r"(?<!\w)(\w+)(?=[ \t]+(\w+))")
_MAY_STAND_BESIDE = {
    *keyword.kwlist,
    *keyword.softkwlist,
    "print",
    "exec",
    "time",
    "timeit",
    "r",
    "b",
    "f",
    "u",
}
_CELL_OF_ANOTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture)\w")


def _line_ends(text: str) -> str:
    return "\n" * text.count("\n")


def _hidden_token(token: re.Match[str], names: Container[str]) -> str:
    if token["command"]:
        return (
            token["command"] + (" <arguments>" if token["arguments"].strip() else "") + _line_ends(token[0])
        )
    if token["comment"]:
        return "# <comment>"
    if token["curly"]:
        return "<text>"
    if token["number"]:
        return token[0] if is_plain_number(token[0]) else "<number>"
    if token["long"]:
        return f"{token['long']}<text>{_line_ends(token[0])}{token['long_end'] or ''}"
    text = token["text"]
    shown = what_may_be_shown(text, names) if token["end"] else None
    return f"{token['quote']}{'<text>' + _line_ends(text) if shown is None else shown}{token['end'] or ''}"


def _is_prose(line: str) -> bool:
    """Whether it has two words in a row, which are no Python: a shell's, or from inside a docstring."""
    code = _TOKEN.sub(" ; ", line)
    is_chinese = re.search("[：，。]", code) and not re.search("[=(（]", code)
    return bool(is_chinese) or any(
        not _MAY_STAND_BESIDE.intersection(pair) for pair in _TWO_WORDS.findall(code)
    )


def as_text(line: str) -> str:
    """Hides a line that is no code, and keeps only its indentation."""
    return line[: len(line) - len(line.lstrip())] + "<text>" if line.strip() else line


def without_strings(code: str) -> str:
    """The code without its strings and comments, or the arguments of its shell lines and magics."""
    names = set(_NAME.findall(_TOKEN.sub(" ", code)))
    return _TOKEN.sub(lambda token: _hidden_token(token, names), code)


def hidden_code(code: str) -> str:
    """A script, or one cell of a notebook."""
    if _CELL_OF_ANOTHER_LANGUAGE.match(code):
        blank, first, rest = re.split(r"(%%.*)", code, maxsplit=1)
        return blank + without_strings(first) + "\n".join(map(as_text, rest.split("\n")))
    return "\n".join(as_text(line) if _is_prose(line) else line for line in without_strings(code).split("\n"))
