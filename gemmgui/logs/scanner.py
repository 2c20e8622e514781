"""Finds the patterns in text of any length and layout, a chunk at a time."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate

from gemmgui.logs.cleaning import clean, plain
from gemmgui.logs.known_errors import KNOWN_ERRORS
from gemmgui.logs.patterns import PATTERNS
from gemmgui.model.known_error import Pattern
from gemmgui.model.log import Kind, Sighting
from gemmgui.model.signs import RUN_MARKS, Sign

CHUNK = 1 << 17  # a search holds the GIL, so a larger one would stall the window
_OVERLAP = 4096  # longer than any match, so that none is lost between chunks
_KEPT = 12  # distinct matches of a kind that are kept, from each end of the log
_BLOCK = 512
_FOLD_WIDTH = 60  # a shorter line ended by itself
_DROPPED = b" \t\n\r\f\v>\0"
_LETTERS = b"abcdefghijklmnopqrstuvwxyz"  # importing `string` for them would slow explain
_NOT_LETTERS = bytes(set(range(256)) - set(_LETTERS))
_PATH_KINDS = (Sign.PACKAGE_PATH, Sign.INTERPRETER)
_LONGEST_ACCIDENT = 12  # letters; neighbouring words do not spell a longer pattern by chance
_OPENING_LITERAL = re.compile(r"(?:\\\W|[^\\(\[.?*+{|]+(?![?*{]))*")


def _opening_letters(pattern: str) -> bytes:
    literal = _OPENING_LITERAL.match(pattern)
    return (literal[0] if literal else "").encode().translate(None, _NOT_LETTERS)


def _anchored(kind: Kind, pattern: Pattern) -> tuple[Kind, bytes, str]:
    if isinstance(pattern, tuple):
        return kind, pattern[0].encode(), pattern[1]
    return kind, _opening_letters(pattern), pattern


def _is_chinese(pattern: Pattern) -> bool:
    return isinstance(pattern, str) and not pattern.replace("§", "").isascii()


_WANTED: list[tuple[Kind, Sequence[Pattern]]] = [
    *PATTERNS.items(),
    *((error, error.patterns) for error in KNOWN_ERRORS),
    *{error.needs: error.needs for error in KNOWN_ERRORS}.items(),
]
_EVERY = [(kind, pattern, _is_chinese(pattern)) for kind, patterns in _WANTED for pattern in patterns]
ANCHORED = [_anchored(kind, pattern) for kind, pattern, is_chinese in _EVERY if not is_chinese]
_CHINESE = [(kind, str(pattern)) for kind, pattern, is_chinese in _EVERY if is_chinese]
_ANCHORS = {anchor for _, anchor, _ in ANCHORED}


@cache
def compiled(pattern: str) -> re.Pattern[bytes]:
    return re.compile(pattern.replace(" ", "").replace("§", "\x01").encode())


def _line_end_between_digits(found: re.Match[bytes]) -> bytes:
    before = found.string[max(0, found.start() - _FOLD_WIDTH) : found.start()]
    return b"\x01" if b"\n" in before or found[1] else b"\n"


class _Chunk:
    """Text, its squeezed form, and the way back from one to the other."""

    def __init__(self, text: str) -> None:
        self.as_written, self.text = text, plain(text)  # a folder's name may hold full-width letters
        # One byte for each character, so that positions carry over.
        marked = self.text.encode("ascii", "replace").lower()
        marked = marked.replace(b">python", b"$python").replace(b"> python", b"$ python")
        marked = re.sub(rb" (?<=\d )(?=[ >]{0,40}\d)", b"\x01", marked)
        self.marked = re.sub(rb"\n(?<=\d\n)(?= {0,8}(?:(20\d\d-\d\d-)|\d))", _line_end_between_digits, marked)
        self.squeezed = self.marked.translate(None, _DROPPED)
        self.letters = self.squeezed.translate(None, _NOT_LETTERS)

    @cached_property
    def _kept_before(self) -> list[int]:
        blocks = (self.marked[start : start + _BLOCK] for start in range(0, len(self.marked), _BLOCK))
        return [0, *accumulate(len(block.translate(None, _DROPPED)) for block in blocks)]

    def original(self, index: int) -> int:
        block = bisect_right(self._kept_before, index) - 1
        start, wanted = block * _BLOCK, index - self._kept_before[block] + 1
        while wanted:  # each pass leaves as many to go as it dropped
            start, wanted = (
                start + wanted,
                wanted - len(self.marked[start : start + wanted].translate(None, _DROPPED)),
            )
        return start - 1

    def is_accident(self, found: re.Match[bytes]) -> bool:
        """Whether a match of letters alone runs across a blank, and starts or ends inside a word."""
        if found.groups() or not found[0].isalpha() or len(found[0]) > _LONGEST_ACCIDENT:
            return False
        start, last = self.original(found.start()), self.original(found.end() - 1)
        edges = self.marked[max(0, start - 1) : start + 1], self.marked[last : last + 2]
        return b" " in self.marked[start:last] and any(len(edge) == 2 and edge.isalpha() for edge in edges)

    def sighting(self, kind: Kind, found: re.Match[bytes], offset: int) -> Sighting:
        start, end = self.original(found.start()), self.original(found.end() - 1) + 1
        spans = [found.span(group + 1) for group in range(len(found.groups()))]
        text = self.as_written if kind in (*_PATH_KINDS, Sign.FRAME) else self.text
        values = [
            text[self.original(first) : self.original(last - 1) + 1].replace("\n", "") if last > first else ""
            for first, last in spans
        ]
        if kind in _PATH_KINDS:  # a path can only be read backwards from its end
            values = [text[max(0, start - 300) : start], text[start:end]]
        return Sighting(kind=kind, values=tuple(values), line=self.line(start, end), position=offset + start)

    def line(self, start: int, end: int) -> str:
        line_start = self.text.rfind("\n", max(0, start - 200), start)
        line_end = self.text.find("\n", end, end + 220)
        first = line_start + 1 if line_start >= 0 or start < 200 else start
        return " ".join(self.text[first : line_end if line_end >= 0 else end + 220].split())

    def anchors(self) -> set[bytes]:
        """The anchors that occur. Training repeats a few words, so an absent letter rules most of them
        out."""
        absent = bytes(letter for letter in _LETTERS if letter not in self.letters)
        return {each for each in _ANCHORS if each.translate(None, absent) == each and each in self.letters}


class Scanner:
    """Finds the patterns in text that is fed in pieces. Its memory does not grow with the log."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._waiting = 0
        self._offset = 0
        self._kept: dict[Kind, dict[tuple[bytes, ...], Sighting]] = {}

    def feed(self, text: str) -> None:
        for start in range(0, len(text), CHUNK):
            self._pieces.append(text[start : start + CHUNK])
            self._waiting += len(self._pieces[-1])
            if self._waiting >= CHUNK:
                self._scan(final=False)

    def finish(self) -> list[Sighting]:
        self._scan(final=True)
        sightings = [each for kept in self._kept.values() for each in kept.values()]
        return sorted(sightings, key=lambda each: each.position)

    def _scan(self, final: bool) -> None:
        chunk = _Chunk(clean("".join(self._pieces)))
        settled = len(chunk.text) if final else max(0, len(chunk.text) - _OVERLAP)
        limit = len(chunk.squeezed) - len(chunk.marked[settled:].translate(None, _DROPPED))
        anchors = chunk.anchors()
        for kind, anchor, pattern in ANCHORED:
            if anchor in anchors:
                self._collect(chunk, kind, pattern, limit)
        for kind, words in () if chunk.text.isascii() else _CHINESE:
            self._collect_chinese(chunk, kind, words, settled)
        self._pieces, self._waiting = [chunk.as_written[settled:]], 0
        self._offset += settled

    def _collect_chinese(self, chunk: _Chunk, kind: Kind, words: str, settled: int) -> None:
        if max(words) not in chunk.text:
            return
        for found in re.finditer(r"[\s>]{0,4}".join(map(re.escape, words)), chunk.text):
            if found.start() < settled:
                line, position = chunk.line(*found.span()), self._offset + found.start()
                sighting = Sighting(kind=kind, values=(), line=line, position=position)
                self._kept.setdefault(kind, {})[words.encode(),] = sighting

    def _collect(self, chunk: _Chunk, kind: Kind, pattern: str, limit: int) -> None:
        """Keeps the last of each distinct match, and of those only the first few and the last few."""
        alike: dict[tuple[bytes, ...], list[re.Match[bytes]]] = {}
        for found in compiled(pattern).finditer(chunk.squeezed):
            if found.start() >= limit:
                break
            context = b""
            if kind in _PATH_KINDS:
                context = chunk.squeezed[max(0, found.start() - 30) : found.start()]
            elif kind in RUN_MARKS:  # each of which counts, though they read alike
                context = b"%d+%d" % (self._offset, found.start())
            alike.setdefault((context, *(found.groups(b"") or [found[0]])), []).append(found)
        kept, keys = self._kept.setdefault(kind, {}), list(alike)
        for key in keys[:_KEPT] + keys[_KEPT:][-_KEPT:]:
            if last := next((each for each in reversed(alike[key]) if not chunk.is_accident(each)), None):
                kept[key] = chunk.sighting(kind, last, self._offset)
        for key in list(kept)[_KEPT:-_KEPT]:
            del kept[key]
