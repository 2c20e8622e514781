"""A child and all that it starts, on Linux. windows/spawn.py has a job for this."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil

assert sys.platform != "win32"


class ProcessGroup:
    def __init__(self, leader: int) -> None:
        self._leader = leader
        # The guard's pipe closes however the app ends, even by SIGKILL.
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", f"read _; kill -9 -{leader}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _send(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._leader, number)

    def interrupt(self) -> None:
        self._send(signal.SIGINT)

    def pids(self) -> list[int]:
        return [pid for pid in psutil.pids() if self._holds(pid)]

    def _holds(self, pid: int) -> bool:
        with suppress(OSError):
            return os.getpgid(pid) == self._leader
        return False

    def end(self) -> None:
        if self._guard.returncode is None:
            self._send(signal.SIGKILL)
            self._guard.kill()
            self._guard.communicate()
