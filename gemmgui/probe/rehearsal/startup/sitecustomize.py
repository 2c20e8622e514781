"""Starts the rehearsal in every Python that has this folder on PYTHONPATH, as all its children do."""

import importlib.util
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
NAME = "gemmgui_rehearsal"


def begin() -> None:
    """Ends the process if that fails, since Python would go on and run the program with no guard."""
    sys.dont_write_bytecode = True
    try:
        spec = importlib.util.spec_from_file_location(NAME, os.path.join(HERE, os.pardir, "__init__.py"))
        assert spec
        spec.submodule_search_locations = [os.path.dirname(HERE)]
        sys.modules[NAME] = importlib.util.module_from_spec(spec)
        importlib.import_module(NAME + ".start").begin()
    except BaseException:
        sys.excepthook(*sys.exc_info())
        sys.stderr.flush()
        os._exit(1)


def run_the_environments_own() -> None:
    """Imports the sitecustomize that this one hides, if there is one."""
    sys.path[:] = [each for each in sys.path if os.path.normcase(each) != os.path.normcase(HERE)]
    ours = sys.modules.pop("sitecustomize")
    if importlib.util.find_spec("sitecustomize"):
        importlib.import_module("sitecustomize")
    sys.modules.setdefault("sitecustomize", ours)


if NAME not in sys.modules:
    begin()
if __name__ == "sitecustomize":
    run_the_environments_own()
