"""Starts child processes that inherit nothing of the app's and cannot outlive it."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Protocol

import psutil

from gemmgui import PACKAGE
from gemmgui.i18n.errors import Cancelled
from gemmgui.system import field_log
from gemmgui.system.helper import FROZEN

_BUNDLE_VARIABLES = ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "TCL_LIBRARY", "TK_LIBRARY", "LD_LIBRARY_PATH")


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


class _Tree(Protocol):
    """A process and all that it has started."""

    def interrupt(self) -> None: ...

    def pids(self) -> list[int]: ...

    def end(self) -> None: ...


def _start(
    command: list[str], shares_console: bool = False, **options: Any
) -> tuple[subprocess.Popen[bytes], _Tree]:
    if sys.platform == "win32":
        from gemmgui.system.windows.spawn import start

        return start(command, shares_console=shares_console, **options)
    else:
        from gemmgui.system.process_group import ProcessGroup

        # A background job ignores Ctrl+C. A child would inherit that, and could not be interrupted.
        if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
            options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        process = subprocess.Popen(command, start_new_session=True, **options)
        return process, ProcessGroup(process.pid)


class Child:
    """A process and all that it starts. Its streams are pipes unless `options` says otherwise.

    On Windows, it can read the user's keyboard only with `shares_console`.
    """

    def __init__(self, command: list[str], variables: dict[str, str] | None = None, **options: Any) -> None:
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process, self._tree = _start(command, env=variables, **{**streams, **options})

    @property
    def output(self) -> IO[bytes]:
        assert self.process.stdout
        return self.process.stdout

    def send(self, line: str) -> None:
        """Writes a line to its input. A child that has died is noticed by whoever reads from it."""
        assert self.process.stdin
        with suppress(OSError, ValueError):
            self.process.stdin.write(line.encode() + b"\n")
            self.process.stdin.flush()

    def interrupt(self) -> None:
        """Does to it and its children what Ctrl+C does."""
        self._tree.interrupt()

    def names_of_running(self) -> list[str]:
        """Its own and its descendants', without the console that Windows gives them."""
        names = []
        for pid in self._tree.pids():
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                names += [process.name()] if process.status() != psutil.STATUS_ZOMBIE else []
        return [name for name in names if name.lower() != "conhost.exe"]

    def end(self) -> None:
        self._tree.end()
        # A process that is stuck inside a driver cannot be killed, and must not take the app with it.
        with field_log.tolerating("waiting for a killed process", subprocess.TimeoutExpired):
            self.process.wait(10)
        if self.process.stdin:
            with suppress(OSError):
                self.process.stdin.close()


def capture(
    command: list[str],
    variables: dict[str, str] | None,
    timeout: float,
    cancel: threading.Event | None,
    given: str = "",
) -> tuple[int | None, bytes, bytes]:
    """Runs a command to its end, and returns its status, output and errors. No status means time ran out."""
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
