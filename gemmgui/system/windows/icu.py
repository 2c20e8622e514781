"""Lets Qt start in Anaconda's Python."""

import ctypes
import os
import sys

from gemmgui.system import field_log

assert sys.platform == "win32"


def load_system_icu() -> None:
    """Loads Windows' own ICU. Call it before Qt is imported, which then gets the icuuc.dll that is loaded
    already.

    conda has its own of that name, earlier on the search path, and without the functions that Qt needs.
    """
    with field_log.tolerating("loading Windows' ICU", OSError):
        ctypes.WinDLL(os.path.expandvars(r"%SYSTEMROOT%\System32\icuuc.dll"))
