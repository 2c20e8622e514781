"""Reads a log from a file, a stream or a paste, however it was saved."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Event
from typing import IO

from gemmgui.i18n.errors import UserError, reason
from gemmgui.logs.cleaning import clean
from gemmgui.logs.facts import interpret
from gemmgui.logs.notebooks import outputs_of
from gemmgui.logs.scanner import CHUNK, Scanner
from gemmgui.model.log import LogFacts
from gemmgui.system.text import encoding_of, is_plain_ascii

LIMIT_MIB = 1024
_EXCERPT = 100_000  # characters kept from each end
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_ARCHIVES = (b"PK\3\4", b"%PDF", b"\x1f\x8b")
_CONTROLS = re.compile(r"[\x00-\x06\x0e-\x1a\x1c-\x1f]")


class IsAPicture(UserError):
    """A screenshot was given for a log."""


class LogReader:
    """Takes a log as it arrives, and keeps its facts and its two ends."""

    def __init__(self, is_one_run: bool = False) -> None:
        self._scanner, self._is_one_run = Scanner(), is_one_run
        self._head = self._tail = ""
        self._skipped = False

    def feed(self, text: str) -> None:
        self._scanner.feed(text)
        room = _EXCERPT - len(self._head)
        self._head += text[:room]
        self._skipped |= len(self._tail) + len(text) - room > _EXCERPT
        self._tail = (self._tail + text[room:][-_EXCERPT:])[-_EXCERPT:]

    def finish(self) -> LogFacts:
        excerpt = self._head + ("\n[…]\n" if self._skipped else "") + self._tail
        return interpret(self._scanner.finish(), clean(excerpt).replace("\0", ""), self._is_one_run)


def _chunks(stream: IO[bytes], name: str) -> Iterator[bytes]:
    size = 0
    while data := stream.read(CHUNK):
        if not size:
            is_bitmap = data.startswith(b"BM") and data[6:10] == bytes(4)
            if data.startswith(_PICTURES) or data[8:12] == b"WEBP" or is_bitmap:
                raise IsAPicture("error.log-picture", name=name)
            if data.startswith(_ARCHIVES):
                raise UserError("error.log-binary", name=name)
        size += len(data)
        if size > LIMIT_MIB << 20:
            raise UserError("error.log-large", name=name, limit=LIMIT_MIB)
        yield data


def _decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """The chunks as text. The first that is not plain ASCII settles the encoding."""
    decoder = None
    for data in chunks:
        if decoder is None and not is_plain_ascii(data):
            # A full chunk may end inside a character. A line's end, at an even place, is inside none.
            end = (data.rfind(b"\n") + 1) // 2 * 2 if len(data) == CHUNK else 0
            decoder = codecs.getincrementaldecoder(encoding_of(data[: end or None]))("replace")
        yield decoder.decode(data) if decoder else data.decode()


def _read(pieces: Iterable[str], name: str, cancel: Event | None) -> LogFacts:
    reader = LogReader()
    notebook: bytearray | None = None
    blank = True
    for number, text in enumerate(pieces):
        if cancel and cancel.is_set():
            raise UserError("cancelled")
        if number == 0:
            text = text.removeprefix("\ufeff")
            if len(_CONTROLS.findall(text[:8192])) > len(text[:8192]) / 25:
                raise UserError("error.log-binary", name=name)
            notebook = bytearray() if re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text) else None
        blank = blank and not text.strip()
        if notebook is None:
            reader.feed(text)
        else:
            notebook += text.encode(errors="replace")
    if blank:
        raise UserError("error.log-empty", name=name)
    if notebook:
        for text in outputs_of(notebook):
            reader.feed(text)
    return reader.finish()


def read_stream(stream: IO[bytes], name: str, cancel: Event | None = None) -> LogFacts:
    return _read(_decoded(_chunks(stream, name)), name, cancel)


def read_file(path: Path, cancel: Event | None = None) -> LogFacts:
    try:
        if path.is_dir():
            raise UserError("error.log-folder", name=path)
        if path.stat().st_size > LIMIT_MIB << 20:
            raise UserError("error.log-large", name=path, limit=LIMIT_MIB)
        with path.open("rb") as stream:
            return read_stream(stream, str(path), cancel)
    except OSError as error:
        raise UserError("error.read", path=path, reason=reason(error)) from error


def read_text(text: str, name: str = "", cancel: Event | None = None) -> LogFacts:
    if not text or text.isspace():
        return LogFacts()
    return _read((text[start : start + CHUNK] for start in range(0, len(text), CHUNK)), name, cancel)
