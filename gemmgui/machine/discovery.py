"""Finds the Python environments on this machine, and picks the one that the user likeliest means."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.compatibility import version
from gemmgui.machine.condarc import conda_settings
from gemmgui.machine.environments import described_by_files, interpreter_in
from gemmgui.machine.notebook import kernels_python
from gemmgui.model.ids import TESTED_FRAMEWORKS, FoundBy, Framework
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Environment
from gemmgui.system import field_log
from gemmgui.system.helper import FROZEN
from gemmgui.system.paths import WINDOWS, is_store_stub, same_folder
from gemmgui.system.processes import user_variables
from gemmgui.system.text import read_text

_CONDA_FOLDER = re.compile(r"\.?(ana|mini|micro)(conda|forge|mamba)[\d-]*|mambaforge|conda", re.IGNORECASE)
_FOLDERS_OF_ENVIRONMENTS = (
    "~/.conda/envs", "~/.virtualenvs", "~/Envs", "~/.venvs", "~/.local/share/virtualenvs", "$WORKON_HOME",
    "~/.cache/pypoetry/virtualenvs", "$LOCALAPPDATA/pypoetry/Cache/virtualenvs",
    "~/.pyenv/versions", "$PYENV_ROOT/versions", "~/.pyenv/pyenv-win/versions",
    "$LOCALAPPDATA/conda/conda/envs", "$LOCALAPPDATA/Programs/Python", "~/gemmgui-envs",
)  # fmt: skip
_JUPYTER_FOLDERS = (
    "$JUPYTER_DATA_DIR", "$APPDATA/jupyter", "$PROGRAMDATA/jupyter", "$XDG_DATA_HOME/jupyter",
    "~/.local/share/jupyter", "~/Library/Jupyter", "/usr/local/share/jupyter", "/usr/share/jupyter",
)  # fmt: skip


def _expand(template: str) -> Path:
    return Path(os.path.expanduser(os.path.expandvars(template)))


def _glob(folder: Path, pattern: str) -> list[Path]:
    with suppress(OSError, ValueError):
        return sorted(folder.glob(pattern))
    return []


def _text(file: Path) -> str:
    with suppress(OSError):
        return read_text(file)
    return ""


def conda_roots() -> list[Path]:
    parents = [
        "~",
        "$LOCALAPPDATA",
        "$LOCALAPPDATA/Continuum",
        "$PROGRAMDATA",
        "$PROGRAMFILES",
        "/opt",
        "~/opt",
    ]
    parents += [f"{drive}:/{folder}" for drive in "CDE" for folder in ("", "ProgramData")] if WINDOWS else []
    roots = [
        each
        for parent in parents
        for each in _glob(_expand(parent), "*")
        if _CONDA_FOLDER.fullmatch(each.name)
    ]
    if conda := os.environ.get("CONDA_EXE"):
        roots.insert(0, Path(conda).parent.parent)
    return [*roots, *map(Path, filter(None, [os.environ.get("MAMBA_ROOT_PREFIX")]))]


def _installed() -> Iterator[Path]:
    listed = [
        Path(line.strip())
        for line in _text(_expand("~/.conda/environments.txt")).splitlines()
        if line.strip()
    ]
    for root in [*conda_roots(), *listed]:
        yield root
        yield from _glob(root, "envs/*")
    for folder in (*_FOLDERS_OF_ENVIRONMENTS, *conda_settings().get("envs_dirs", [])):
        yield from _glob(_expand(str(folder)), "*")
    yield from (marker.parent for marker in _glob(Path.home(), "*/pyvenv.cfg"))
    yield from (marker.parent for marker in _glob(Path.home(), "PycharmProjects/*/*/pyvenv.cfg"))
    if sys.platform == "win32":
        from gemmgui.system.windows.pythons import registered_pythons

        yield from _glob(_expand("$LOCALAPPDATA/Microsoft/WindowsApps"), "PythonSoftwareFoundation.Python.3*")
        for python in registered_pythons():
            yield python
            yield from _glob(python.parent, "envs/*")


def _kernels(prefixes: list[Path]) -> Iterator[Path]:
    folders = [*map(_expand, _JUPYTER_FOLDERS), *(prefix / "share" / "jupyter" for prefix in prefixes)]
    folders += map(Path, filter(None, os.environ.get("JUPYTER_PATH", "").split(os.pathsep)))
    for folder in folders:
        for file in _glob(folder, "kernels/*/kernel.json"):
            with field_log.tolerating("reading a Jupyter kernel", ValueError, LookupError, TypeError):
                python = Path(json.loads(_text(file))["argv"][0])
                if python.is_absolute() and python.name.lower().startswith("python"):
                    yield python


def _pycharm() -> Iterator[Path]:
    tables = _glob(Path.home(), ".PyCharm*/config/options/jdk.table.xml")
    for folder in ("$APPDATA/JetBrains", "~/.config/JetBrains", "~/Library/Application Support/JetBrains"):
        tables += _glob(_expand(folder), "*/options/jdk.table.xml")
    for table in tables:
        with field_log.tolerating("reading PyCharm's interpreters", ElementTree.ParseError):
            for element in ElementTree.fromstring(_text(table)).iter("homePath"):
                home = element.get("value", "")
                path = Path(home.replace("$USER_HOME$", str(Path.home())))
                if path.name.lower().startswith("python") and "://" not in home:
                    yield path


def project_environments(folder: Path) -> list[Path]:
    markers = [marker for parent in (folder, folder.parent) for marker in _glob(parent, "*/pyvenv.cfg")]
    return [
        marker.parent for marker in markers if marker.parent.parent == folder or "env" in marker.parent.name
    ]


def find_environments(script: Path | None = None, also: Sequence[Path] = ()) -> list[Environment]:
    """Looks in the usual places and in `also`, and starts no interpreter. Any with TensorFlow come first."""
    variables = user_variables()
    installed = [*also, *_installed()]
    on_path = [Path(folder.strip('"')) for folder in variables.get("PATH", "").split(os.pathsep) if folder]
    candidates = {
        FoundBy.NOTEBOOK: list(filter(None, [kernels_python()])),
        FoundBy.ACTIVE: [
            Path(variables[name]) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if variables.get(name)
        ],
        FoundBy.PROJECT: project_environments(script.absolute().parent if script else Path.cwd()),
        FoundBy.PATH: [folder for folder in on_path if folder.name != "shims"],
        FoundBy.JUPYTER: list(_kernels(installed)),
        FoundBy.PYCHARM: list(_pycharm()),
        FoundBy.FOLDER: installed + ([] if FROZEN else [Path(sys.executable)]),
    }
    found: dict[str, Environment] = {}
    for source, paths in candidates.items():
        for path in paths:
            with suppress(OSError, ValueError):
                python = interpreter_in(path) if path.is_dir() else path
                if not python or is_store_stub(python) or not python.is_file():
                    continue
                folder = Path(os.path.realpath(python.parent))
                key = os.path.normcase(folder.parent if folder.name.lower() in ("bin", "scripts") else folder)
                known = found.get(key) or described_by_files(folder / python.name)
                found[key] = replace(known, sources=tuple(dict.fromkeys([*known.sources, source])))
    return sorted(found.values(), key=lambda environment: not environment.frameworks)


def named_by_log(environments: Sequence[Environment], prefixes: Sequence[str]) -> Environment | None:
    for prefix in prefixes:
        path = Path(os.path.expanduser(prefix))
        for environment in environments:
            if same_folder(environment.prefix, path):
                return environment
        if (
            path.is_absolute()
            and not str(path).startswith(("\\\\", "//"))
            and (python := interpreter_in(path))
        ):
            return described_by_files(python)
    return None


def _versions(environment: Environment, log: LogFacts) -> list[tuple[str, str, str | None]]:
    """TensorFlow's and Python's, where the log gives them: the name, the log's and the environment's."""
    both = [
        ("TensorFlow", log.tensorflow, environment.tensorflow),
        ("Python", log.python, environment.python_version),
    ]
    return [(name, logged, own) for name, logged, own in both if logged]


def differences_from(log: LogFacts, environment: Environment) -> list[Message]:
    """What suggests that the error came from another environment."""
    return [
        msg("chosen.differs", what=name, logged=logged, own=own)
        for name, logged, own in _versions(environment, log)
        if own and version(logged, 2) != version(own, 2)
    ]


def _most_like(log: LogFacts, environments: list[Environment]) -> list[Environment]:
    """Those whose versions agree best with the log's, if any do. TensorFlow's counts first."""

    def agreement(environment: Environment) -> list[bool]:
        pairs = [(logged, own) for _, logged, own in _versions(environment, log)]
        return [version(logged, parts) == version(own, parts) for parts in (2, 3) for logged, own in pairs]

    best = max(map(agreement, environments), default=[])
    return [each for each in environments if any(best) and agreement(each) == best]


def likeliest(
    environments: Sequence[Environment],
    log: LogFacts | None,
    rank: Callable[[Environment], int] | None = None,
    wanted: Framework | None = None,
) -> tuple[Environment, Message] | None:
    """The environment, and the reason for choosing it. `rank` is lowest for those that suit best."""
    if log and (named := named_by_log(environments, log.prefixes)):
        return named, msg("chosen.log")
    for environment in environments:
        if FoundBy.NOTEBOOK in environment.sources:  # even without TensorFlow, which may be the very trouble
            return environment, msg("chosen.notebook")
    usable = [each for each in environments if version(each.python_version or "3") >= (3,)]
    present = (one for one in TESTED_FRAMEWORKS if any(one in each.frameworks for each in usable))
    framework = wanted or next(present, Framework.TENSORFLOW)
    having = [each for each in usable if framework in each.frameworks]
    if not usable:
        return None
    environment, reason = _likeliest_of(having, log, rank) if having else (usable[0], "none")
    return environment, msg(f"chosen.{reason}", framework=framework.label)


def _likeliest_of(
    environments: list[Environment], log: LogFacts | None, rank: Callable[[Environment], int] | None
) -> tuple[Environment, str]:
    """One of those that have the framework, with the name of the reason."""
    if len(environments) == 1:
        return environments[0], "only"
    if log and (alike := _most_like(log, environments)):
        if len(alike) == 1:
            return alike[0], "versions"
        environments = alike
    if rank:
        best = min(map(rank, environments))
        environments = [each for each in environments if rank(each) == best]
        if len(environments) == 1:
            return environments[0], "program"
    for source in FoundBy:
        for environment in environments:
            if source in environment.sources and source is not FoundBy.FOLDER:
                return environment, source.value
    return max(environments, key=_last_changed), "recent"


def _last_changed(environment: Environment) -> float:
    with suppress(OSError):
        return os.path.getmtime(environment.site_packages or environment.prefix)
    return 0
