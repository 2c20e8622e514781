"""Start a child that shows no console, inherits no DLL folder, and dies with this program."""

import contextlib
import ctypes
import subprocess
import sys
import threading
from collections.abc import Iterator
from ctypes import wintypes
from typing import Any

import psutil

from gemmgui.system.helper import helper_command

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_PROCESS_TERMINATE_AND_SET_QUOTA = 0x0101
_PROCESS_ID_LIST, _EXTENDED_LIMIT_INFORMATION = 3, 9
# A crashed child must end at once, not wait behind a "python.exe has stopped working" box.
_DIE_ON_UNHANDLED_EXCEPTION = 0x0400
_KILL_ON_JOB_CLOSE = 0x2000

_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel32.CreateJobObjectW.restype = wintypes.HANDLE
_kernel32.OpenProcess.restype = wintypes.HANDLE
_dll_directory_lock = threading.Lock()


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_limits", ctypes.c_size_t * 2),
        ("process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits", ctypes.c_size_t * 4),
    )


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


class _JobPids(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST"""

    _fields_ = (("assigned", wintypes.DWORD), ("listed", wintypes.DWORD), ("pids", ctypes.c_size_t * 1024))


class Job:
    """A group of processes. Windows ends them all when this program dies and its handle is closed."""

    def __init__(self, has_own_console: bool) -> None:
        self._has_own_console, self._lock = has_own_console, threading.Lock()
        self._handle = wintypes.HANDLE(_checked(_kernel32.CreateJobObjectW(None, None)))

    def adopt(self, pid: int) -> None:
        self._first = pid
        limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        _checked(
            _kernel32.SetInformationJobObject(
                self._handle, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
        )
        opened = _kernel32.OpenProcess(_PROCESS_TERMINATE_AND_SET_QUOTA, False, pid)
        process = wintypes.HANDLE(_checked(opened))
        try:
            _checked(_kernel32.AssignProcessToJobObject(self._handle, process))
        finally:
            _kernel32.CloseHandle(process)

    def pids(self) -> list[int]:
        found = _JobPids()
        _kernel32.QueryInformationJobObject(
            self._handle, _PROCESS_ID_LIST, ctypes.byref(found), ctypes.sizeof(found), None
        )
        return list(found.pids[: found.listed])

    def interrupt(self) -> None:
        """Sends it Ctrl+C, unless it shares our console, where the user's has reached it already."""
        if self._has_own_console:
            command, given = helper_command("system.windows.ctrl_c"), f"{self._first}\n".encode()
            subprocess.run(
                command, input=given, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW
            )

    def end(self) -> None:
        with self._lock:
            if self._handle:
                # Closing alone would end them with exit status 0, which reads as success.
                _kernel32.TerminateJobObject(self._handle, 1)
                _kernel32.CloseHandle(self._handle)
                self._handle = wintypes.HANDLE()


@contextlib.contextmanager
def _default_dll_search() -> Iterator[None]:
    """Restores Windows' DLL search for a child, which would otherwise load our runtime in place of its
    own."""
    bundle = getattr(sys, "_MEIPASS", None)
    if bundle is None:
        yield
        return
    with _dll_directory_lock:
        _kernel32.SetDllDirectoryW(None)
        try:
            yield
        finally:
            _kernel32.SetDllDirectoryW(bundle)


def _has_console() -> bool:
    return bool(_kernel32.GetConsoleProcessList(ctypes.byref(wintypes.DWORD()), 1))


def start(
    command: list[str], shares_console: bool = False, **popen: Any
) -> tuple[subprocess.Popen[bytes], Job]:
    """The child, and the job that holds it with all its descendants. Raises OSError as Popen does.

    End the job once the child is done with, even if it has exited: that also frees it.
    """
    # Suspended, because a launcher such as a venv's python.exe could spawn before it is in the job.
    flags = _CREATE_SUSPENDED
    if has_own_console := not (shares_console and _has_console()):
        flags |= subprocess.CREATE_NO_WINDOW  # which gives it a console of its own, that nobody sees
    with contextlib.ExitStack() as on_failure:
        job = Job(has_own_console)
        on_failure.callback(job.end)
        with _default_dll_search():
            child = subprocess.Popen(command, creationflags=flags, **popen)
        on_failure.enter_context(child)
        on_failure.callback(child.kill)
        job.adopt(child.pid)
        try:
            psutil.Process(child.pid).resume()
        except psutil.Error as error:  # an antivirus can end or shield a new process
            raise OSError(f"{command[0]} could not be resumed: {error}") from error
        on_failure.pop_all()
    return child, job
