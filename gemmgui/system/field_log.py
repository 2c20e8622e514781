"""gemmgui's own log: what it ran, and the failures that it went on from. A bundle carries its end."""

import logging
import logging.handlers
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from gemmgui.system.paths import state_folder

FILE = "gemmgui.log"
_LARGEST_BYTES = 200_000  # it then becomes gemmgui.log.1, and a new one begins
_SHARED_LINES = 200


@cache
def _logger(folder: Path) -> logging.Logger:
    """The app's own log, made at its first use."""

    class Handler(logging.handlers.RotatingFileHandler):
        def emit(self, record: logging.LogRecord) -> None:
            super().emit(record)
            if self.stream:  # on Windows, another copy of the app cannot rotate a file that is open
                self.stream.close()
                self.stream = None

        def handleError(self, record: logging.LogRecord) -> None:
            """Does nothing: a log that cannot be written must not disturb the work."""

    handler = Handler(folder / FILE, "a", _LARGEST_BYTES, 1, "utf-8", delay=True, errors="replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logger = logging.Logger("gemmgui")
    logger.addHandler(handler)
    return logger


def note(text: str) -> None:
    with suppress(OSError):
        state_folder().mkdir(parents=True, exist_ok=True)
        _logger(state_folder()).info(text)


def own_error(doing: str, error: BaseException) -> None:
    """Records a fault in gemmgui itself, with its traceback."""
    with suppress(OSError):
        state_folder().mkdir(parents=True, exist_ok=True)
        _logger(state_folder()).error(doing, exc_info=error)


@contextmanager
def tolerating(doing: str, *errors: type[Exception]) -> Iterator[None]:
    """Goes on after one of these errors, and notes it. For a failure that is routine, use `suppress`."""
    try:
        yield
    except errors as error:
        note(f"Gave up {doing}: {type(error).__name__}: {error}")


def latest_lines() -> str:
    lines: list[str] = []
    for name in (f"{FILE}.1", FILE):
        with suppress(OSError):
            lines += (state_folder() / name).read_text("utf-8", "replace").splitlines(keepends=True)
    return "".join(lines[-_SHARED_LINES:])
