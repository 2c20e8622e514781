"""Says which of the dotted names on standard input exist here. experiments/names.py reads that."""

import importlib
import inspect
import json
import shutil
import sys
import types
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _succeeds(statement: str) -> bool:
    try:
        exec(statement, {})
    except Exception:  # a library may refuse an old name in any way
        return False
    return True


def _walk(name: str) -> "Any":
    """The object of this name. Only modules are gone through, so `FLAGS.size` stops at `FLAGS`."""
    parts = name.split(".")
    found = importlib.import_module(parts[0])
    for count, part in enumerate(parts[1:], 2):
        if not isinstance(found, types.ModuleType):
            return None
        found = (
            getattr(found, part) if hasattr(found, part) else importlib.import_module(".".join(parts[:count]))
        )
    return found


def _parameters(found: "Any") -> "list[str]":
    try:
        return list(inspect.signature(found.__init__ if inspect.isclass(found) else found).parameters)
    except (TypeError, ValueError):
        return []


def _look_up(name: str) -> "dict[str, Any] | None":
    try:
        found = _walk(name)
    except Exception:
        return None
    parent, _, last = name.rpartition(".")
    return {
        "parameters": _parameters(found) if callable(found) else [],
        "by_import": isinstance(found, types.ModuleType) and _succeeds("import " + name),
        "by_from": bool(parent) and _succeeds("from {} import {}".format(parent, last)),
    }


def main() -> None:
    del sys.path[0]  # this file's folder
    warnings.simplefilter("ignore")
    output = sys.stdout
    answers = ((name, _look_up(name)) for name in json.loads(sys.stdin.readline()))
    report = {
        "names": {name: each for name, each in answers if each},
        "has_graphviz": bool(shutil.which("dot")),
    }
    output.write("\n@gemmgui " + json.dumps(report) + "\n")
    output.flush()


if __name__ == "__main__":
    main()
