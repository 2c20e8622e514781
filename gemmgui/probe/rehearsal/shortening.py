"""How far a rehearsal cuts training, and its account of what that has spared."""

import time

from . import record

ENOUGH_STEPS, ENOUGH_ROUNDS = 3, 2
IS_ON = bool(record.plan()["shortens"])


class _Spared:
    seconds = 0.0
    is_known = True


def full_clock() -> float:
    """Seconds, as they would have passed with nothing left out."""
    # Before Python 3.13, `monotonic` on Windows ticks every 16 ms, and would time a quick round as 0.
    return time.perf_counter() + _Spared.seconds


def note(seconds: "float | None") -> None:
    """Says that training is being left out which would take this long. None if nobody can tell."""
    _Spared.seconds += seconds or 0
    _Spared.is_known = _Spared.is_known and seconds is not None
    record.tell("shortened", seconds=_Spared.seconds if _Spared.is_known else None, **record.place())
