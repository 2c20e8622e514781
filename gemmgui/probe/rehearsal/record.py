"""What the processes of a rehearsal share: the app's plan, and the list of events that they add to."""

import _io
import json
import os
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

VARIABLE = "GEMMGUI_REHEARSAL"
SCRATCH = os.environ.get(VARIABLE, "")
PROBE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_EVENTS = os.path.join(SCRATCH, "events")
_PACKAGES = re.compile(r"[\\/](?:site|dist)-packages(?:[\\/]|$)")
# Cython names a library's files without their site-packages, and Keras runs converted copies of functions.
_GENERATED = re.compile(r"^<|\.p(?:yx|xd|xi)$|^stringsource$|__autograph_generated_")
_PYTHONS_OWN = tuple(
    os.path.normcase(os.path.join(folder, ""))
    for folder in (PROBE, os.path.dirname(os.__file__), os.path.join(sys.base_prefix, "DLLs"))
)


def plan() -> "Any":
    with _io.open(os.path.join(SCRATCH, "plan.json"), encoding="utf-8") as file:
        return json.load(file)


def tell(event: str, **values: "Any") -> None:
    """Adds an event. experiments/rehearsal_events.py says what each means."""
    with _io.open(_EVENTS, "ab", buffering=0) as file:
        file.write(json.dumps(dict(values, event=event, process=os.getpid())).encode() + b"\n")


def told(event: str) -> "list[Any]":
    """The events of this kind so far, from every process."""
    with _io.open(_EVENTS, encoding="ascii") as file:
        events = [json.loads(line) for line in file if line.endswith("\n")]
    return [each for each in events if each["event"] == event]


def is_the_programs(path: str) -> bool:
    """Whether this file or folder holds the program's own code, and not Python's, a library's or ours."""
    is_pythons = os.path.normcase(os.path.join(path, "")).startswith(_PYTHONS_OWN)
    return not (is_pythons or _GENERATED.search(path) or _PACKAGES.search(path))


def place() -> "dict[str, Any]":
    """The file and line that the program's own code has reached."""
    frame = sys._getframe()  # type: Any
    while frame and not is_the_programs(frame.f_code.co_filename):
        frame = frame.f_back
    return {"file": frame.f_code.co_filename, "line": frame.f_lineno} if frame else {}


def stop(reason: str, detail: str = "", where: "dict[str, Any] | None" = None) -> "NoReturn":
    """Ends the rehearsal before something that it cannot do or judge. The app ends the other processes."""
    try:
        sys.stdout.flush()
        tell("stopped", reason=reason, detail=detail[:300], **(where or place()))
    except (OSError, ValueError) as error:  # on a full disk, which the app then sees in the output
        os.write(2, repr(error).encode() + b"\n")
    finally:
        os._exit(1)
