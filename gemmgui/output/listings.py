"""The user's code as lines to colour: a correction as a diff, and an error at the line that raised it."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from gemmgui.i18n.messages import tr
from gemmgui.model.program import ChangedLine, FailingLine

MOST_LINES_OF_A_CHANGE = 14
_WORD = re.compile(r"\w+|\W")


class Kind(Enum):
    KEPT = auto()
    REMOVED = auto()
    ADDED = auto()
    FAILING = auto()
    REASON = auto()  # in words, as is the next
    ERROR = auto()


class Listed(NamedTuple):
    kind: Kind
    text: str
    margin: str = ""  # a sign or a number, so that colour is never the only sign
    stressed: tuple[tuple[int, int], ...] = ()  # the spans of the text that differ


def by_part(changes: Iterable[ChangedLine]) -> dict[str, list[Listed]]:
    """The diff of each file or cell, with a reason above each change."""
    parts: dict[str, list[Listed]] = {}
    for change in changes:
        lines = list(_diff(change))
        if (more := len(lines) - MOST_LINES_OF_A_CHANGE) > 1:
            lines[-more:] = [Listed(Kind.KEPT, tr("diff.more", count=more), "…")]
        parts.setdefault(str(change.part or ""), []).extend([*_reason(change), *lines])
    return parts


def _reason(change: ChangedLine) -> Iterator[Listed]:
    place = tr("diff.line", line=change.line) if change.line else change.place
    if place and change.reason:
        yield Listed(Kind.REASON, tr("diff.reason", place=place, reason=change.reason))
    elif place or change.reason:
        yield Listed(Kind.REASON, str(place or change.reason))


def _diff(change: ChangedLine) -> Iterator[Listed]:
    before, after = change.before.splitlines(), change.after.splitlines()
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        old, new = before[start:end], after[new_start:new_end]
        if tag == "equal":
            yield from (Listed(Kind.KEPT, line, " ") for line in old)
            continue
        for kind, sign, own, others in ((Kind.REMOVED, "-", old, new), (Kind.ADDED, "+", new, old)):
            for place, line in enumerate(own):
                yield Listed(
                    kind, line, sign, _differing(line, others[place]) if len(old) == len(new) else ()
                )


def _differing(line: str, other: str) -> tuple[tuple[int, int], ...]:
    words = _WORD.findall(line)
    starts = [0, *accumulate(map(len, words))]
    codes = SequenceMatcher(None, words, _WORD.findall(other)).get_opcodes()
    return tuple(
        (starts[first], starts[last]) for tag, first, last, _, _ in codes if tag != "equal" and first < last
    )


def in_context(line: FailingLine) -> list[Listed]:
    """The line among its neighbours, each with its number, and then the error."""
    code = [*line.above, line.code, *line.below] if line.code else []
    width = len(str(line.number + len(line.below)))
    listed = [
        Listed(Kind.FAILING, text, f"> {number:{width}}")
        if number == line.number
        else Listed(Kind.KEPT, text, f"  {number:{width}}")
        for number, text in enumerate(code, line.number - len(line.above))
    ]
    return [*listed, Listed(Kind.ERROR, line.error)]
