"""Applies gemmgui's saved settings when this environment imports TensorFlow or PyTorch, and not before.

The settings are in the .pth file of the same name. `gemmgui undo` removes every file whose name starts like
this one's, and so can you. They need nothing of gemmgui, patch nothing of Python's, and run on 3.5 and later.
"""

import os
import sys

TYPE_CHECKING = False  # importing typing would slow every start of Python
if TYPE_CHECKING:
    from typing import Any

    Settings = dict[str, dict[str, Any]]

REVISION = 4  # gemmgui offers to replace these files if it has a later one
RECORD_MARK = "# record: "
SWITCH = "GEMMGUI_SETTINGS"  # "off" leaves the saved settings out
FRAMEWORKS = ("tensorflow", "torch")
GROWTH = "TF_FORCE_GPU_ALLOW_GROWTH"
_told = set()  # type: set[str]


def in_effect(saved: "list[dict[str, Any]]", module: str = "tensorflow") -> "Settings":
    """This module's settings by id. A GPU fix that was applied after use-cpu puts use-cpu out of effect."""
    settings = [each for each in saved if each.get("module", "tensorflow") == module]
    latest = [each for each in settings if each["id"] != "tf1-mode"][-1:]
    return {each["id"]: each for each in settings if each["id"] != "use-cpu" or each in latest}


def _notice(text: "str | None") -> None:
    if text and sys.stderr and text not in _told:
        _told.add(text)
        encoding = getattr(sys.stderr, "encoding", None) or "ascii"
        sys.stderr.write(text.encode(encoding, "replace").decode(encoding) + "\n")


def _companion(job: str) -> "Any":
    """The module for this job, which lies beside this one."""
    module = sys.modules["gemmgui_settings_" + job] = type(sys)("gemmgui_settings_" + job)
    path = module.__file__ = os.path.splitext(__file__)[0] + "_" + job + ".py"
    with open(path, "rb") as file:  # an import would leave bytecode behind
        exec(compile(file.read(), path, "exec"), vars(module))
    return module


def _load_libraries(files: "list[str]") -> None:
    """Loads each file by its path, after which Linux finds it by name too.

    LD_LIBRARY_PATH would not do, since it is read only when a process starts. A file that needs another
    fails until that one is loaded, so those that fail are tried again while any makes progress.
    """
    import ctypes

    waiting = list(files)
    while waiting:
        failures = {}
        for file in waiting:
            try:
                ctypes.CDLL(file)
            except OSError as error:
                failures[file] = error
        if len(failures) == len(waiting):
            raise failures[waiting[0]]
        waiting = list(failures)


def cuda_data_flag(folder: str) -> str:
    """Within double quotes XLA takes a backslash for an escape, which would ruin every path on Windows."""
    return '--xla_gpu_cuda_data_dir="' + folder.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _find_libraries(setting: "dict[str, Any]") -> None:
    files = setting.get("libraries") or []
    if os.name == "nt":
        folders = [folder for folder in setting.get("folders") or [] if os.path.isdir(folder)]
        path = os.environ.get("PATH", "").split(os.pathsep)  # a parent's may hold them already
        os.environ["PATH"] = os.pathsep.join([*folders, *(each for each in path if each not in folders)])
        for folder in folders if hasattr(os, "add_dll_directory") else []:
            vars(os)["add_dll_directory"](folder)
    elif files:
        try:
            _load_libraries(files)
        except OSError:
            _notice(setting.get("notice"))
    flags = os.environ.get("XLA_FLAGS", "")
    if setting.get("cuda_data") and "xla_gpu_cuda_data_dir" not in flags:
        os.environ["XLA_FLAGS"] = (flags + " " + cuda_data_flag(setting["cuda_data"])).strip()


def before_import(settings: "Settings") -> None:
    for name in ("library-path", "add-cuda"):
        if name in settings:
            _find_libraries(settings[name])
    growth = settings.get("memory-growth")
    if growth is not None and os.environ.get(GROWTH) in (None, growth.get("replaces")):
        os.environ[GROWTH] = "true"


def after_import(settings: "Settings", module: str = "tensorflow") -> None:
    if settings.keys() & {"memory-growth", "memory-limit", "select-gpu", "use-cpu"}:
        companion = _companion("gpu")
        (companion.apply_to_pytorch if module == "torch" else companion.apply)(settings, _guarded, _notice)


def _program() -> "str | None":
    """The file that is being run, or None in a notebook. A debugger is a main program too, so the innermost
    counts."""
    frame = sys._getframe()  # type: Any
    while frame and frame.f_globals.get("__name__") not in ("__main__", "__mp_main__"):
        frame = frame.f_back
    file = (frame.f_globals if frame else vars(sys.modules["__main__"])).get("__file__")
    if not file:
        return None
    return str(file if os.path.isabs(file) else os.path.join(sys.path[0], os.path.basename(file)))


def _is_among(path: "str | None", paths: "list[str]") -> bool:
    return bool(path) and os.path.normcase(os.path.realpath(path or "")) in map(os.path.normcase, paths)


def _tf1_mode(settings: "Settings") -> "Any":
    """The module that gives the 1.x interface, if this program is to have it. Format 1 named folders."""
    setting, program = settings.get("tf1-mode", {}), _program()
    folder = os.path.dirname(program) if program else os.getcwd()
    is_named = _is_among(program, setting.get("programs", [])) or _is_among(
        folder, setting.get("folders", [])
    )
    return _companion("tf1") if is_named else None


def _saved_settings() -> "list[dict[str, Any]]":
    import json

    with open(os.path.splitext(__file__)[0] + ".pth", encoding="ascii") as file:
        record = next(json.loads(line[len(RECORD_MARK) :]) for line in file if line.startswith(RECORD_MARK))
    prefix, here = (os.path.normcase(os.path.realpath(path)) for path in (sys.prefix, __file__))
    # Other environments see the user's own site-packages, and a venv may see its base's.
    ours = os.path.normcase(os.path.realpath(record["prefix"])) == prefix
    moved_with_it = not record["shared"] and here.startswith(os.path.join(prefix, ""))
    return list(record["settings"]) if ours or moved_with_it else []


def _guarded(action: "Any", *arguments: "Any") -> "Any":
    try:
        return action(*arguments)
    except Exception as error:
        _notice("gemmgui: " + os.path.basename(__file__) + ": " + repr(error))


class _Finder:
    """Lets the other finders find a framework, and steps in only if it is then really imported."""

    def __init__(self, framework: str, trial: "list[dict[str, Any]] | None" = None) -> None:
        self.framework, self.trial, self.searching = framework, trial, False
        self.names = (framework, "keras") if framework == "tensorflow" else (framework,)

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        switched_off = self.trial is None and os.environ.get(SWITCH) == "off"
        if name not in self.names or self.searching or switched_off:
            return None
        import importlib.util

        self.searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.searching = False
        if spec is None or spec.origin in (None, "namespace") or spec.loader is None:
            return spec
        settings = in_effect(self.trial or _guarded(_saved_settings) or [], self.framework)
        execute = spec.loader.exec_module
        tf1_mode = _guarded(_tf1_mode, settings)

        def execute_with_settings(module: "Any") -> None:
            if self in sys.meta_path:
                sys.meta_path.remove(self)
            _guarded(before_import, settings)
            if tf1_mode:
                _guarded(tf1_mode.prepare)
            execute(module)
            _guarded(after_import, settings, self.framework)
            if tf1_mode:
                _guarded(tf1_mode.switch, sys.modules["tensorflow"])

        if name == self.framework:
            spec.loader.exec_module = execute_with_settings  # type: ignore[method-assign]
        elif tf1_mode:
            spec.loader.exec_module = tf1_mode.import_keras_after_tensorflow  # type: ignore[method-assign]
        return spec


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):  # a venv reads .pth files twice
        sys.meta_path[:0] = [_Finder(each) for each in FRAMEWORKS]


def install_for_trial(settings: "list[dict[str, Any]]") -> None:
    """Applies these in place of saved ones, at the same moment that those would be."""
    sys.meta_path[:0] = [_Finder(each, settings) for each in FRAMEWORKS]
