"""Answers for the person whom a program would wait for, and opens no window."""

import builtins
import collections

from . import record
from .patching import Call, after_import, step_in, step_in_later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_LINES_TYPED, _MOST_KEYS = 20, 1000  # at one place, before it is plain that only a person can go on
_NO_KEY, _KEYS_THAT_QUIT = -1, (ord("q"), 27)
_OPENCV_WINDOWS = (
    "imshow namedWindow moveWindow resizeWindow setWindowTitle setWindowProperty setMouseCallback "
    "destroyWindow destroyAllWindows startWindowThread"
)
_asked = collections.Counter()  # type: collections.Counter[Any]
questions = []  # type: list[dict[str, Any]]  # the places where an empty line was typed


def _times_asked(most: int) -> int:
    key = tuple(sorted(record.place().items()))
    _asked[key] += 1
    if _asked[key] > most:
        record.stop("person")
    return _asked[key]


def _type_nothing(call: Call) -> str:
    _times_asked(_MOST_LINES_TYPED)
    questions.append(record.place())
    print(call.get("prompt", ""))
    return ""


def _press_a_key(call: Call) -> int:
    times = _times_asked(_MOST_KEYS)
    return _NO_KEY if times <= 3 else _KEYS_THAT_QUIT[times % 2]


def _nothing(call: Call) -> None:
    pass


def _needs_a_person(call: Call) -> None:
    record.stop("person")


def _without_plots(pyplot: "Any") -> None:
    def show(call: Call) -> None:
        if not pyplot.isinteractive() and call.options.get("block") is not False:
            pyplot.close("all")  # as the person would have to

    step_in(pyplot, "show", show)
    for name in ("pause", "waitforbuttonpress"):
        step_in(pyplot, name, _nothing)
    step_in(pyplot, "ginput", _needs_a_person)


def _without_opencv_windows(cv2: "Any") -> None:
    for name in _OPENCV_WINDOWS.split():
        step_in(cv2, name, _nothing, "")
    for name in ("waitKey", "waitKeyEx"):
        step_in(cv2, name, _press_a_key, "")


def install() -> None:
    step_in(builtins, "input", _type_nothing, "prompt")
    after_import("getpass", lambda module: step_in(module, "getpass", _type_nothing, "prompt"))
    after_import("msvcrt", lambda module: step_in(module, "getch", lambda call: b"\r", ""))
    after_import("os", lambda module: step_in(module, "startfile", _nothing, ""))
    after_import(r"matplotlib\.pyplot", _without_plots)
    after_import("cv2", _without_opencv_windows)
    step_in_later("matplotlib", {"use": _nothing})  # so it keeps the backend that draws into memory
    step_in_later(r"PIL\.Image", {"Image.show": _nothing})
    step_in_later("webbrowser", {"open": lambda call: True})
    step_in_later(
        "tkinter", dict.fromkeys(["mainloop", "Misc.mainloop", "Misc.wait_window"], _needs_a_person)
    )
    step_in_later(r"tkinter\.commondialog", {"Dialog.show": _needs_a_person})
