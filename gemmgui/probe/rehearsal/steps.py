"""Counts the training steps that finish, and those that fail. It never looks at the loss."""

import collections
import sys
import threading

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .patching import Call

_TOLD_OF_A_LINE = 3
_END_OF_THE_DATA = ("OutOfRangeError", "StopIteration")


class _ThisThread(threading.local):
    finished = failed = 0
    is_attempting = False  # so that the calls which one step is made of are not further steps
    last_failure = (0, {})  # type: tuple[int, dict[str, Any]]  # the error's id, and its place


this_thread = _ThisThread()
activity = [0]  # rises whenever a loop may have trained, so that all other loops need look at nothing else
_told = collections.Counter()  # type: collections.Counter[Any]


def _is_news(event: str, place: "dict[str, Any]") -> bool:
    key = (event, place.get("file"), place.get("line"))
    _told[key] += 1
    return _told[key] <= _TOLD_OF_A_LINE


def count() -> None:
    this_thread.finished += 1
    activity[0] += 1
    place = record.place()
    if _is_news("step", place):
        record.tell("step", **place)


def count_failure(error: BaseException) -> None:
    """Keeps its traceback, since the program may catch it and show nothing."""
    if not isinstance(error, Exception) or type(error).__name__ in _END_OF_THE_DATA:
        return
    this_thread.failed += 1
    activity[0] += 1
    place = record.place()
    this_thread.last_failure = (id(error), place)
    if _is_news("failed-step", place):
        record.tell("failed-step", traceback=_as_if_uncaught(error), **place)


def note_uncaught(error: BaseException) -> None:
    """Notes that Python is about to show this error, so that the app need not."""
    failure, place = this_thread.last_failure
    if failure == id(error):
        record.tell("failed-step", traceback="", **place)


def _as_if_uncaught(error: BaseException) -> str:
    import traceback

    frames = traceback.extract_stack(sys._getframe()) + traceback.extract_tb(error.__traceback__)
    shown = traceback.format_list([frame for frame in frames if not frame.filename.startswith(record.PROBE)])
    message = traceback.format_exception_only(type(error), error)
    return "".join(["Traceback (most recent call last):\n", *shown, *message])


def watch(call: "Call") -> "Any":
    """Runs a call whose failure is a failed step, and which counts its own steps."""
    if this_thread.is_attempting:
        return call.run()
    this_thread.is_attempting = True
    try:
        return call.run()
    except Exception as error:
        count_failure(error)
        raise
    finally:
        this_thread.is_attempting = False


def attempt(call: "Call") -> "Any":
    """Runs a call that is one step."""
    result = watch(call)
    if not this_thread.is_attempting:
        count()
    return result
