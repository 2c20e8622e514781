"""close-process: ends a program of the user's that holds GPU memory. It cannot be undone."""

import os
import subprocess
import time
from contextlib import suppress

import psutil

from gemmgui.diagnosis.model import Facts
from gemmgui.machine.holders import describe
from gemmgui.machine.model import Holder
from gemmgui.messages import UserError, msg
from gemmgui.paths import WINDOWS
from gemmgui.processes import capture
from gemmgui.report import Offer

_GRACE_SECONDS = 5


def propose(facts: Facts) -> list[Offer]:
    assert facts.machine
    gpus = [facts.gpu] if facts.run else facts.machine.gpus
    holders = {holder.pid: holder for gpu in gpus for holder in gpu.holders if holder.closable}
    return [
        Offer(
            "close-process",
            msg("title.close-process", holder=holder.label),
            msg("change.close-process", holder=holder.description),
            msg("cost.close-process"),
            f"taskkill /PID {pid}" if WINDOWS else f"kill {pid}",
            pid=pid,
            started=holder.started,
        )
        for pid, holder in holders.items()
    ]


def _ask_to_end(process: psutil.Process) -> None:
    if WINDOWS:  # terminate() there gives no chance to save; taskkill without /F closes its windows
        taskkill = os.path.expandvars(r"%SYSTEMROOT%\System32\taskkill.exe")
        with suppress(OSError, subprocess.SubprocessError):
            capture([taskkill, "/PID", str(process.pid)], None, _GRACE_SECONDS)
    else:
        process.terminate()


def _has_ended(process: psutil.Process) -> bool:
    """A zombie has let go of its memory, though its parent has not yet collected it."""
    deadline = time.monotonic() + _GRACE_SECONDS
    while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
        if time.monotonic() > deadline:
            return False
        with suppress(psutil.TimeoutExpired):
            process.wait(0.05)
    return True


def close(offer: Offer) -> None:
    """A process that has gone already needs no closing."""
    assert offer.pid
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(offer.pid)  # its signals check again that the pid was not reused
        if offer.started is None or abs(process.create_time() - offer.started) > 1:
            raise UserError("error.pid-reused", pid=offer.pid)
        if not describe(Holder(offer.pid)).closable:
            raise UserError("error.not-closable", pid=offer.pid)
        try:
            _ask_to_end(process)
            if not _has_ended(process):
                process.kill()
        except psutil.AccessDenied as error:
            raise UserError("error.not-closable", pid=offer.pid) from error
        if not _has_ended(process):
            raise UserError("error.still-running", pid=offer.pid)
