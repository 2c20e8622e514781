"""Starts child processes that inherit nothing of the app's and cannot outlive it."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from gemmgui.messages import Message, msg
from gemmgui.paths import PACKAGE

FROZEN = bool(getattr(sys, "frozen", False))
_BUNDLE_VARIABLES = ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "TCL_LIBRARY", "TK_LIBRARY", "LD_LIBRARY_PATH")
_WINDOWS_EXITS = {
    0xC0000005: "access-violation",
    0xC0000409: "abort",
    0xC000001D: "illegal-instruction",
    0xC0000135: "dll-missing",
    0xC0000139: "dll-mismatch",
    0xC00000FD: "stack-overflow",
    0xC0000374: "heap",
    0xC000013A: "killed",
}
_SIGNALS = {
    11: "access-violation",
    7: "access-violation",
    6: "abort",
    4: "illegal-instruction",
    9: "killed",
    15: "killed",
}


class Cancelled(Exception):
    """The user stopped the work."""


def user_variables() -> dict[str, str]:
    """The variables that gemmgui was started with, less what its own packaging added."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("_PYI_")}
    for name in ("PYTHONHOME", "__PYVENV_LAUNCHER__"):
        variables.pop(name, None)
    if FROZEN:
        for name in _BUNDLE_VARIABLES:
            variables.pop(name, None)
        if original := variables.pop("LD_LIBRARY_PATH_ORIG", None):
            variables["LD_LIBRARY_PATH"] = original
        folders = variables.get("PATH", "").split(os.pathsep)
        kept = [folder for folder in folders if not Path(folder).is_relative_to(PACKAGE.parent)]
        variables["PATH"] = os.pathsep.join(kept)
    return variables


def helper_command(name: str) -> list[str]:
    """Runs a module of `helpers.HELPERS` in a process of its own."""
    if FROZEN:  # the console program, since the windowed one has no standard streams
        return [str(Path(sys.executable).with_stem("gemmgui")), "--helper", name]
    code = "import sys; sys.path[0] = sys.argv[1]; from gemmgui.helpers import serve; serve(sys.argv[2])"
    return [sys.executable, "-c", code, str(PACKAGE.parent), name]


def exit_name(code: int | None) -> str | None:
    if code is None:
        return None
    return _WINDOWS_EXITS.get(code & 0xFFFFFFFF) or _SIGNALS.get(-code)


def describe_exit(code: int | None) -> Message:
    shown = f"0x{code & 0xFFFFFFFF:08X}" if code and abs(code) > 0xFFFF else code
    return msg(f"exit.{exit_name(code) or 'other'}", code=shown)


def _start(command: list[str], **options: Any) -> tuple[subprocess.Popen[bytes], Callable[[], None]]:
    if sys.platform == "win32":
        from gemmgui.windows.spawn import start

        return start(command, **options)
    process = subprocess.Popen(command, start_new_session=True, **options)
    # The guard's pipe closes however the app ends, even by SIGKILL.
    guard = subprocess.Popen(
        ["/bin/sh", "-c", f"read _; kill -9 -{process.pid}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )

    def end_tree() -> None:
        if guard.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            guard.kill()
            guard.communicate()

    return process, end_tree


class Child:
    """A process and all that it starts. Its streams are pipes unless `options` says otherwise."""

    def __init__(self, command: list[str], variables: dict[str, str] | None = None, **options: Any) -> None:
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process, self._end_tree = _start(command, env=variables, **{**streams, **options})

    @property
    def output(self) -> IO[bytes]:
        assert self.process.stdout
        return self.process.stdout

    def send(self, line: str) -> None:
        """A child that has died is noticed by whoever reads from it."""
        assert self.process.stdin
        with suppress(OSError, ValueError):
            self.process.stdin.write(line.encode() + b"\n")
            self.process.stdin.flush()

    def end(self) -> None:
        self._end_tree()
        # A process that is stuck inside a driver cannot be killed, and must not take the app with it.
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        if self.process.stdin:
            with suppress(OSError):
                self.process.stdin.close()


def capture(
    command: list[str],
    variables: dict[str, str] | None,
    timeout: float,
    given: str = "",
    cancel: threading.Event | None = None,
) -> tuple[int | None, bytes, bytes]:
    """Run to the end. The status is None if the time ran out."""
    child, deadline = Child(command, variables), time.monotonic() + timeout
    try:
        child.send(given)
        while not (cancel and cancel.is_set()):
            try:
                output, errors = child.process.communicate(timeout=0.1)
                return child.process.returncode, output, errors
            except subprocess.TimeoutExpired as late:
                if time.monotonic() > deadline:
                    return None, late.stdout or b"", late.stderr or b""
        raise Cancelled
    finally:
        child.end()
