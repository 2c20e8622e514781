"""What a process's exit code says about how it ended."""

from enum import Enum

from gemmgui.i18n.messages import Message, msg


class Crash(Enum):
    """A way in which a process can die. Each has the message `exit.<value>`."""

    ACCESS_VIOLATION = "access-violation"
    ABORT = "abort"
    ILLEGAL_INSTRUCTION = "illegal-instruction"
    DLL_MISSING = "dll-missing"
    DLL_MISMATCH = "dll-mismatch"
    STACK_OVERFLOW = "stack-overflow"
    HEAP = "heap"
    KILLED = "killed"


_WINDOWS_CODES = {
    0xC0000005: Crash.ACCESS_VIOLATION,
    0xC0000409: Crash.ABORT,
    0xC000001D: Crash.ILLEGAL_INSTRUCTION,
    0xC0000135: Crash.DLL_MISSING,
    0xC0000139: Crash.DLL_MISMATCH,
    0xC00000FD: Crash.STACK_OVERFLOW,
    0xC0000374: Crash.HEAP,
    0xC000013A: Crash.KILLED,
}
_SIGNALS = {
    4: Crash.ILLEGAL_INSTRUCTION,
    6: Crash.ABORT,
    7: Crash.ACCESS_VIOLATION,
    9: Crash.KILLED,
    11: Crash.ACCESS_VIOLATION,
    15: Crash.KILLED,
}


def crash_of(code: int | None) -> Crash | None:
    if code is None:
        return None
    return _WINDOWS_CODES.get(code & 0xFFFFFFFF) or _SIGNALS.get(-code)


def describe_exit(code: int | None) -> Message:
    shown = f"0x{code & 0xFFFFFFFF:08X}" if code and abs(code) > 0xFFFF else code
    crash = crash_of(code)
    return msg(f"exit.{crash.value}" if crash else "exit.other", code=shown)
