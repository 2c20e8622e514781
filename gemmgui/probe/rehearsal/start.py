"""Sets one process of the rehearsal up, before any of the program has run in it."""

import errno
import importlib.util
import os
import sys

from . import (
    access,
    children,
    downloads,
    endings,
    feeding,
    instrumenting,
    keras_fit,
    native_files,
    no_waiting,
    own_code,
    python_files,
    pytorch_calls,
    record,
    training_calls,
    twin,
)
from .patching import WATCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _prepare_twin(plan: "Any") -> None:
    """Brings the project, puts a trial's edits in it, and moves in."""
    access.prepare(plan["paths"])
    for real, edited in plan["edited"].items():
        twin.raw.replace(edited, access.overwrite(real))
    temporary = access.write(plan["temporary"])
    os.environ.update(dict.fromkeys(["TMPDIR", "TEMP", "TMP"] if twin.WINDOWS else ["TMPDIR"], temporary))


def _install_settings(settings: "list[Any]") -> None:
    """Those of a trial. One that names the program must know it by its twin too."""
    for setting in (each for each in settings if each["id"] == "tf1-mode"):
        for kind in ("programs", "folders"):
            setting[kind] = [each for path in setting.get(kind, ()) for each in (path, twin.stand_in(path))]
    spec = importlib.util.spec_from_file_location(
        "settings_hook", os.path.join(record.PROBE, "settings_hook.py")
    )
    assert spec and spec.loader
    hook = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(hook)
    hook.install_for_trial(settings)


def begin() -> None:
    plan = record.plan()
    try:
        if twin.create():
            _prepare_twin(plan)
        twin.raw.chdir(access.enter(access.absolute(os.curdir)))
    except OSError as error:
        record.stop("no-room" if error.errno == errno.ENOSPC else "twin", str(error))
    if plan["settings"]:
        _install_settings(plan["settings"])
    sys.meta_path.insert(0, WATCHER)
    guards = (python_files, native_files, downloads, children, instrumenting, own_code)
    for part in (*guards, training_calls, keras_fit, feeding, pytorch_calls, no_waiting, endings):
        part.install()
