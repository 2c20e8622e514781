"""Writing to the terminal, in whatever code page it has."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TextIO

from gemmgui import SCHEMA
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import tr
from gemmgui.machine.notebook import calling_kernel
from gemmgui.system.files import save_for_user

_READER_HAS_LEFT = (errno.EPIPE, errno.EINVAL)  # as `head` does; the second is Windows' word for it
_failures: list[OSError] = []


def prepare_streams() -> None:
    sys.stdin = sys.stdin or open(os.devnull, encoding="utf-8")  # noqa: SIM115
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # the windowed program has none
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            has_chinese = "中".encode(stream.encoding, "ignore")
            stream.reconfigure(encoding=None if has_chinese else "utf-8", errors="replace")


def write(stream: TextIO, text: str) -> None:
    """Prints. A stream that fails is given up, since the work may be a repair or hours of training."""
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if stream is sys.stdout and error.errno not in _READER_HAS_LEFT:
            _failures.append(error)


def finish_output() -> None:
    """Says if the result could not be written, as on a full disk."""
    write(sys.stdout, "")
    if _failures:
        raise UserError("error.output", reason=reason(_failures.pop()))


def printable(text: str) -> str:
    """The text without control characters: a process name or a log line must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def show(text: object) -> None:
    write(sys.stdout, printable(str(text)) + "\n")


def tell(text: object) -> None:
    """Progress goes to standard error, which leaves standard output to the result."""
    write(sys.stderr, printable(str(text)) + "\n")


def show_json(values: Mapping[str, object]) -> None:
    show(json.dumps({"schema": SCHEMA, **values}, indent=1))  # ASCII, so that no code page can harm it


def show_error(text: str, as_json: bool) -> None:
    tell("gemmgui: " + " ".join(text.splitlines()))
    if as_json:
        show_json({"error": text})


def save(name: str, text: str, encoding: str) -> None:
    try:
        save_for_user(Path(name), text.encode(encoding, "replace"))
    except OSError as error:
        raise UserError("error.write", path=name, reason=reason(error)) from error


def can_ask() -> bool:
    # A notebook gives its commands a terminal that nobody can type in.
    return sys.stdin.isatty() and not calling_kernel()


def asks(about: str = "") -> bool:
    write(sys.stderr, f"{about} {tr('confirm.question')} ".lstrip())
    return sys.stdin.readline().strip().lower() in ("y", "yes", "是")


def choose(question: str, options: Sequence[str]) -> int:
    """Asks for one by its number, and returns its index."""
    numbers = [str(number) for number in range(1, len(options) + 1)]
    for number, option in zip(numbers, options, strict=True):
        tell(f"  {number}. {option}")
    write(sys.stderr, f"{question} [1-{len(options)}] ")
    if (answer := sys.stdin.readline().strip()) not in numbers:
        raise Declined("confirm.declined")
    return numbers.index(answer)


def confirm(already: bool) -> None:
    if not already and not can_ask():
        raise UserError("error.needs-yes")
    if not already and not asks():
        raise Declined("confirm.declined")


class Declined(UserError):
    status = 1
