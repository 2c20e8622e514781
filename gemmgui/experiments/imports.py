"""Finds which modules an environment cannot import."""

import json
from collections.abc import Iterable
from threading import Event

import msgspec

from gemmgui import PACKAGE
from gemmgui.system import channel
from gemmgui.system.exits import describe_exit
from gemmgui.system.processes import capture

_PATIENCE_SECONDS = 600


class _Import(msgspec.Struct, frozen=True, array_like=True):
    module: str
    error: str | None


def failing_imports(
    python: str, modules: Iterable[str], variables: dict[str, str], cancel: Event
) -> dict[str, str]:
    """Each with its error. One that ends the process fails too, and a new process takes the rest."""
    command = [python, "-B", str(PACKAGE / "probe" / "try_imports.py")]
    waiting, failures = list(dict.fromkeys(modules)), dict[str, str]()
    while waiting:
        status, output, _ = capture(command, variables, _PATIENCE_SECONDS, cancel, json.dumps(waiting) + "\n")
        tried = list(channel.reports_in(output, _Import))
        failures |= {each.module: each.error for each in tried if each.error}
        if waiting := waiting[len(tried) :]:
            failures[waiting.pop(0)] = str(describe_exit(status))
    return failures
