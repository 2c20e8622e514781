"""Loads the program's own modules from the twin, and compiles all its code with the rehearsal's additions."""

import importlib.machinery as machinery
import os
import re
import sys

from . import access, endings, record, twin
from .instrumenting import compile_instrumented
from .patching import WATCHER, after_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The modules of libraries that hold a training loop, which is left early as the program's own are.
_LIBRARY_LOOPS = re.compile(
    r"tensorflow\w*\.python\.estimator\.(?:estimator|training)|tf_slim\.learning|"
    r"tensorflow\w*\.contrib\.(?:learn\.python\.learn\.estimators\.estimator|slim\.python\.slim\.learning)|"
    r"tflearn\.helpers\.trainer|tensorlayer\.utils"
)


class Loader(machinery.SourceFileLoader):
    """It neither reads nor writes cached bytecode, which is of the code as it stands."""

    def get_code(self, name: str) -> "Any":
        return compile_instrumented(self.get_data(self.path), self.path)


class _Finder(machinery.FileFinder):
    def __init__(self, folder: str) -> None:
        super().__init__(
            access.enter(folder),
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (Loader, machinery.SOURCE_SUFFIXES),
            (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
        )

    def find_spec(self, name: str, target: "Any" = None) -> "Any":
        path = os.path.join(twin.original(self.path), name.rpartition(".")[2])
        for file in (path + ".py", os.path.join(path, "__init__.py")):
            if twin.status(file):
                twin.bring(twin.resolve(file, follows=False))
                twin.bring(twin.resolve(file))
        return super().find_spec(name, target)


def _finder_for(entry: str) -> _Finder:
    folder = access.absolute(entry)
    is_pythons = folder in (sys.prefix, sys.base_prefix)  # which Windows has on the search path
    if is_pythons or not record.is_the_programs(folder) or not os.path.isdir(folder):
        raise ImportError("not one of the program's folders")
    return _Finder(folder)


def _compile_for_runpy(source: "Any", file: str, mode: str) -> "Any":
    """Instruments the main script for runpy, which runs it again in a spawned process."""
    return compile_instrumented(source, file) if record.is_the_programs(file) else compile(source, file, mode)


def run_as_main(run: "Any") -> None:
    """Has `run` run the twin of the program that sys.argv names, so that __file__ leads there."""
    real = twin.resolve(access.absolute(sys.argv[0]))
    folder = access.enter(os.path.dirname(real))
    twin.bring(real)
    program = os.path.join(folder, os.path.basename(real))
    if os.path.isabs(sys.argv[0]):
        sys.argv[0] = program
    sys.path.insert(0, folder)
    endings.run_to_the_end(lambda: run(program, compile_instrumented))


def install() -> None:
    sys.path_hooks.insert(0, _finder_for)
    for entry in list(filter(record.is_the_programs, sys.path_importer_cache)):
        del sys.path_importer_cache[entry]
    WATCHER.compilers.append((_LIBRARY_LOOPS, Loader))
    after_import("runpy", lambda runpy: vars(runpy).update(compile=_compile_for_runpy))
