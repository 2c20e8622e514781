"""Leaves a loop once it has trained enough. instrumenting.py puts these calls into the program's code.

A loop that trains runs its first rounds and then its last, where programs save and report.
"""

import itertools
import os
import sys
import threading
import time

from . import children, padding, record, shortening, steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

_FEW_ITEMS = 10  # a list as short as this holds models or settings, each of which may fail in its own way
_ENOUGH_FAILURES, _ENOUGH_SECONDS_OF_FAILING = 100, 20
_NOTHING = object()


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.in_last_round = set()  # type: set[str]  # the loops that are, by name


_this_thread = _ThisThread()
_have_been_due = set()  # type: set[str]


def _counts() -> "tuple[int, int, int]":
    return steps.this_thread.finished, steps.this_thread.failed, children.this_thread.started


class _Progress:
    """What one loop has done, from the end of the first round in which anything happened."""

    def __init__(self, counts: "tuple[int, int, int]") -> None:
        self._counts, self._began = counts, time.monotonic()
        self._clock = shortening.full_clock()
        self._told_by_children = 0
        self._steps = self._failures = self._rounds = 0
        self.seconds_of_a_round = 0.0
        self.lengths = [{}, {}]  # type: list[padding.Lengths]  # after each of the latest two such rounds

    def note_round(self, frame: "Any") -> None:
        counts = _counts()
        finished, failed, started = (now - before for now, before in zip(counts, self._counts))
        if started:
            told = sum(each["process"] != os.getpid() for each in record.told("step"))
            finished, self._told_by_children = finished + told - self._told_by_children, told
        self._counts, clock = counts, shortening.full_clock()
        self.seconds_of_a_round, self._clock = clock - self._clock, clock
        if finished or failed:
            self._steps, self._failures = self._steps + finished, self._failures + failed
            self._rounds += 1
            self.lengths = [self.lengths[1], padding.lengths(padding.values_in(frame))]

    @property
    def is_enough(self) -> bool:
        has_failed_long = self._failures and time.monotonic() - self._began > _ENOUGH_SECONDS_OF_FAILING
        is_settled = self._steps >= shortening.ENOUGH_STEPS or self._failures >= _ENOUGH_FAILURES
        return self._rounds >= shortening.ENOUGH_ROUNDS and bool(is_settled or has_failed_long)


def _without_progress_bar(items: "Any") -> "Any":
    is_a_bar = type(items).__module__.startswith("tqdm") and getattr(items, "iterable", None) is not None
    return items.iterable if is_a_bar else items


def _length(items: "Any") -> "int | None":
    try:
        return len(items)
    except Exception:  # each kind of data set has its own way to say that it does not know
        return None


def _last_round(items: "Any", following: "Any", done: int, progress: _Progress, name: str) -> "Iterator[Any]":
    """Runs one more round: of a sequence's last item, or else of `following`, which would come next."""
    length = _length(items)
    skipped = None if length is None else length - done - 1
    if skipped != 0:
        shortening.note(skipped and skipped * progress.seconds_of_a_round)
        _this_thread.in_last_round.add(name)
    is_sequence = type(items) in (range, list, tuple) or type(items).__name__ == "ndarray"
    yield items[-1] if is_sequence else following
    if skipped:
        padding.pad(progress.lengths[0], progress.lengths[1], skipped)


def _rounds(iterator: "Iterator[Any]", items: "Any", name: str) -> "Iterator[Any]":
    activity, counts, progress = steps.activity, _counts(), None
    seen, done = activity[0], 0
    for item in iterator:
        yield item
        del item  # which may be a batch on the GPU
        done += 1
        if activity[0] != seen:
            seen, progress = activity[0], progress or _Progress(counts)
            progress.note_round(sys._getframe(1))
            if progress.is_enough and (type(items) is range or not 0 < (_length(items) or 0) <= _FEW_ITEMS):
                break
    else:
        return
    following = next(iterator, _NOTHING)
    if following is not _NOTHING:
        try:
            yield from _last_round(items, following, done, progress, name)
        finally:
            _this_thread.in_last_round.discard(name)


def rounds(items: "Any", name: str) -> "Iterator[Any]":
    """Takes the place of what a `for` goes through."""
    return _rounds(iter(items), _without_progress_bar(items), name)


def endless_rounds(name: str) -> "Iterator[Any]":
    """The rounds of a `while`."""
    return rounds(itertools.repeat(None), name)


def is_due(verdict: "Any", loop: str, name: str) -> bool:
    """Replaces a test such as `step % 1000 == 0`. What it guards runs in the last round, if it has not
    yet."""
    if verdict or (loop in _this_thread.in_last_round and name not in _have_been_due):
        _have_been_due.add(name)
        return True
    return False
