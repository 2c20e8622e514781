"""Reads what a child process prints."""

import codecs
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from gemmgui.logs.reader import LogReader
from gemmgui.model.log import LogFacts

_LONGEST_LINE = 1 << 16


def _in_whole_lines(texts: Iterable[str]) -> Iterator[str]:
    held = ""
    for text in texts:
        held += text
        end = len(held) if len(held) > _LONGEST_LINE else max(held.rfind("\n"), held.rfind("\r")) + 1
        if end:
            yield held[:end]
        held = held[end:]
    yield held


class Output:
    """Drains a pipe in a thread, so that a flood can neither block the child nor fill the memory.

    The child must have been told to print UTF-8. `reword` changes its output, and is given whole lines.
    """

    def __init__(
        self,
        pipe: IO[bytes],
        echo: Callable[[str], None] | None = None,
        reword: Callable[[str], str] | None = None,
    ) -> None:
        self._reader, self._lock, self._reword = LogReader(is_one_run=True), threading.Lock(), reword
        self._thread = threading.Thread(target=self._drain, args=(pipe, echo), daemon=True)
        self._thread.start()

    def _drain(self, pipe: IO[bytes], echo: Callable[[str], None] | None) -> None:
        with pipe:
            chunks = iter(lambda: os.read(pipe.fileno(), 1 << 16), b"")
            texts = codecs.iterdecode(chunks, "utf-8", "replace")
            for text in map(self._reword, _in_whole_lines(texts)) if self._reword else texts:
                self.add(text)
                if echo:
                    echo(text)

    def add(self, text: str) -> None:
        with self._lock:
            self._reader.feed(text)

    def finish(self, ending: str = "") -> LogFacts:
        self._thread.join(5)  # a process that left the tree may keep the pipe open
        self.add(ending)
        with self._lock:
            return self._reader.finish()
