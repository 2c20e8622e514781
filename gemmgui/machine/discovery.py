"""Finds the Python environments on this machine, and picks the one that the user likeliest means."""

import html
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gemmgui.compatibility import version
from gemmgui.machine.condarc import conda_settings
from gemmgui.machine.environments import glance, interpreter_in, is_store_stub, same_folder
from gemmgui.machine.model import Environment
from gemmgui.messages import Message, UserError, msg
from gemmgui.paths import WINDOWS
from gemmgui.processes import FROZEN, user_variables
from gemmgui.storage import load_state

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
    from gemmgui.logs.reader import Decoder

    with suppress(OSError):
        return Decoder().decode(file.read_bytes(), final=True).removeprefix("\ufeff")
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
    with suppress(UserError, LookupError, TypeError):
        yield from [Path(change["prefix"]) for change in load_state("changes")["changes"]]
    for root in [*conda_roots(), *listed]:
        yield root
        yield from _glob(root, "envs/*")
    for folder in (*_FOLDERS_OF_ENVIRONMENTS, *conda_settings().get("envs_dirs", [])):
        yield from _glob(_expand(str(folder)), "*")
    yield from (marker.parent for marker in _glob(Path.home(), "*/pyvenv.cfg"))
    yield from (marker.parent for marker in _glob(Path.home(), "PycharmProjects/*/*/pyvenv.cfg"))
    if sys.platform == "win32":
        from gemmgui.windows.pythons import registered_pythons

        for python in registered_pythons():
            yield python
            yield from _glob(python.parent, "envs/*")


def _kernels(prefixes: list[Path]) -> Iterator[Path]:
    folders = [*map(_expand, _JUPYTER_FOLDERS), *(prefix / "share" / "jupyter" for prefix in prefixes)]
    folders += map(Path, filter(None, os.environ.get("JUPYTER_PATH", "").split(os.pathsep)))
    for folder in folders:
        for file in _glob(folder, "kernels/*/kernel.json"):
            with suppress(ValueError, LookupError, TypeError):
                python = Path(json.loads(_text(file))["argv"][0])
                if python.is_absolute() and python.name.lower().startswith("python"):
                    yield python


def _pycharm() -> Iterator[Path]:
    tables = _glob(Path.home(), ".PyCharm*/config/options/jdk.table.xml")
    for folder in ("$APPDATA/JetBrains", "~/.config/JetBrains", "~/Library/Application Support/JetBrains"):
        tables += _glob(_expand(folder), "*/options/jdk.table.xml")
    for table in tables:
        for home in re.findall(r'<homePath value="([^"]*)"', _text(table)):
            path = Path(html.unescape(home).replace("$USER_HOME$", str(Path.home())))
            if path.name.lower().startswith("python") and "://" not in home:
                yield path


def project_environments(folder: Path) -> list[Path]:
    markers = [marker for parent in (folder, folder.parent) for marker in _glob(parent, "*/pyvenv.cfg")]
    return [
        marker.parent for marker in markers if marker.parent.parent == folder or "env" in marker.parent.name
    ]


def find_environments(script: Path | None = None) -> list[Environment]:
    """Those with TensorFlow come first. No interpreter is started."""
    variables = user_variables()
    installed = list(_installed())
    on_path = [Path(folder.strip('"')) for folder in variables.get("PATH", "").split(os.pathsep) if folder]
    candidates = {
        "active": [Path(variables[name]) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if variables.get(name)],
        "project": project_environments(script.absolute().parent if script else Path.cwd()),
        "path": [folder for folder in on_path if folder.name != "shims"],
        "jupyter": list(_kernels(installed)),
        "pycharm": list(_pycharm()),
        "folder": installed + ([] if FROZEN else [Path(sys.executable)]),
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
                if key not in found:
                    found[key] = glance(folder / python.name)
                if source not in found[key].sources:
                    found[key].sources.append(source)
    return sorted(found.values(), key=lambda environment: not environment.tensorflow)


def named_by_log(environments: list[Environment], prefixes: list[str]) -> Environment | None:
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
            return glance(python)
    return None


def likeliest(environments: list[Environment], prefixes: list[str]) -> tuple[Environment, Message] | None:
    """The environment, and the reason for choosing it."""
    if named := named_by_log(environments, prefixes):
        return named, msg("chosen.log")
    usable = [each for each in environments if version(each.python_version or "3") >= (3,)]
    with_tensorflow = [each for each in usable if each.tensorflow]
    if len(with_tensorflow) == 1:
        return with_tensorflow[0], msg("chosen.only")
    for source in ("active", "project", "pycharm", "jupyter", "path"):
        for environment in with_tensorflow:
            if source in environment.sources:
                return environment, msg(f"chosen.{source}")
    if with_tensorflow:
        return max(with_tensorflow, key=_last_changed), msg("chosen.recent")
    return (usable[0], msg("chosen.none")) if usable else None


def _last_changed(environment: Environment) -> float:
    with suppress(OSError):
        return os.path.getmtime(environment.site_packages or environment.prefix)
    return 0
