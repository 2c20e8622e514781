"""Reads a log from a file, a stream or a paste, however it was saved."""

import codecs
import io
import json
import locale
import re
from collections.abc import Iterator
from pathlib import Path
from threading import Event
from typing import IO

from gemmgui.logs.facts import interpret
from gemmgui.logs.model import LogFacts
from gemmgui.logs.scanner import CHUNK, Scanner, clean
from gemmgui.messages import UserError, reason

LIMIT_MIB = 1024
_EXCERPT = 100_000  # characters kept from each end
_NOTEBOOK_LIMIT = 16 << 20  # a larger one is scanned as text, since parsing needs several times its size
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class LogReader:
    """Takes a log as it arrives, and keeps its facts and its two ends."""

    def __init__(self) -> None:
        self._scanner = Scanner()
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
        return interpret(self._scanner.finish(), clean(excerpt).replace("\0", ""))


class Decoder:
    """UTF-8 where the bytes allow it, and otherwise the legacy code page, decided piece by piece."""

    def __init__(self) -> None:
        self._pending = b""

    def decode(self, data: bytes, final: bool = False) -> str:
        data = self._pending + data
        local = codecs.lookup(locale.getpreferredencoding(False)).name
        asian = [local] if local in ("cp932", "cp949", "cp950") else []
        for encoding in ("utf-8", *asian, "gb18030"):
            decoder = codecs.getincrementaldecoder(encoding)()
            try:
                text = decoder.decode(data, final)
            except UnicodeDecodeError:
                continue
            self._pending = decoder.getstate()[0]
            return text
        self._pending = b""
        return data.decode("utf-8", "replace")


def _encoding(start: bytes, name: str) -> str | None:
    is_bitmap = start.startswith(b"BM") and start[6:10] == bytes(4)
    if start.startswith(_PICTURES) or start[8:12] == b"WEBP" or is_bitmap:
        raise UserError("error.log-picture", name=name)
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 5 and min(even, odd) < max(even, odd) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    controls = len(start) - len(start.translate(None, bytes([*range(7), *range(14, 27), *range(28, 32)])))
    if controls > len(start) / 25 or start.startswith((b"PK\3\4", b"%PDF", b"\x1f\x8b")):
        raise UserError("error.log-binary", name=name)
    return None


def _pieces(stream: IO[bytes], name: str) -> Iterator[str]:
    data = stream.read(CHUNK)
    encoding = _encoding(data[:8192], name)
    decoder = codecs.getincrementaldecoder(encoding)("replace") if encoding else Decoder()
    size = 0
    while data:
        size += len(data)
        if size > LIMIT_MIB << 20:
            raise UserError("error.log-large", name=name, limit=LIMIT_MIB)
        yield decoder.decode(data)
        data = stream.read(CHUNK)
    yield decoder.decode(b"", True)


def _notebook_outputs(text: str) -> str:
    """The outputs alone, since a cell's source and prose may quote errors that never happened."""
    try:
        outputs = [output for cell in json.loads(text)["cells"] for output in cell.get("outputs", [])]
        parts = []
        for output in outputs:
            parts.append("".join(output.get("text") or output.get("data", {}).get("text/plain", "")))
            if output.get("output_type") == "error":
                parts += [*output.get("traceback", []), f"{output.get('ename')}: {output.get('evalue')}"]
        return "\n".join(parts)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return _unescape(text)


def _unescape(text: str) -> str:
    text = re.sub(r'",\r?\n +"', "", text).replace("\\\\", "\0")
    return text.replace("\\u001b", "\x1b").replace("\\n", "\n").replace('\\"', '"').replace("\0", "\\")


def read_stream(stream: IO[bytes], name: str, cancel: Event | None = None) -> LogFacts:
    reader = LogReader()
    notebook: list[str] | None = None
    is_notebook = blank = None
    for text in _pieces(stream, name):
        if cancel and cancel.is_set():
            raise UserError("cancelled")
        if is_notebook is None:
            is_notebook = bool(re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text))
            notebook, blank = [] if is_notebook else None, True
        blank = blank and not text.strip()
        if notebook is None:
            reader.feed(_unescape(text) if is_notebook else text)
            continue
        notebook.append(text)
        if len(notebook) * CHUNK > _NOTEBOOK_LIMIT:
            for piece in notebook:
                reader.feed(_unescape(piece))
            notebook = None
    if blank:
        raise UserError("error.log-empty", name=name)
    if notebook:
        reader.feed(_notebook_outputs("".join(notebook)))
    return reader.finish()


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


def read_text(text: str) -> LogFacts:
    if not text or text.isspace():
        return LogFacts()
    stream = io.BytesIO()
    stream.write(codecs.BOM_UTF8)
    for start in range(0, len(text), CHUNK):  # all at once would hold the GIL, and stall the window
        stream.write(text[start : start + CHUNK].encode("utf-8", "replace"))
    stream.seek(0)
    return read_stream(stream, "")
