"""Describes one Python environment: from its files alone, or by asking its interpreter."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import distributions
from pathlib import Path
from shutil import which
from threading import Event

import msgspec
from packaging.utils import canonicalize_name

from gemmgui.i18n.errors import UserError, reason
from gemmgui.machine import pytorch_builds
from gemmgui.machine.compatibility import version
from gemmgui.model.ids import Distribution, EnvironmentKind
from gemmgui.model.machine import Environment
from gemmgui.system import channel
from gemmgui.system.exits import describe_exit
from gemmgui.system.paths import WINDOWS
from gemmgui.system.processes import capture, user_variables

METADATA_FOLDER = re.compile(r"(\w[\w.]*?)-(\d[^-]*?)(-py[\d.]+)?\.(dist|egg)-info")  # name and version
_PATIENCE_SECONDS = 60
_STORE_STUB_STATUS = 9009  # given arguments, Windows' stand-in for Python exits so, and opens nothing
_INTERPRETERS = (
    ("python.exe", "Scripts/python.exe") if WINDOWS else ("bin/python", "bin/python3", "python", "python3")
)
# Python 2 must be able to answer, so that it can be told apart from what is not Python.
_QUESTION = """
import sys
sys.path[:] = [folder for folder in sys.path if folder]
import json, site, sysconfig
print("\\n@gemmgui " + json.dumps([
    "%d.%d.%d" % sys.version_info[:3], sys.executable, sys.prefix, sysconfig.get_path("purelib"),
    getattr(site, "ENABLE_USER_SITE", None) and site.USER_SITE or "", sys.path]))
"""


class _Answer(msgspec.Struct, frozen=True, array_like=True):
    version: str
    executable: str
    prefix: str
    site_packages: str
    user_site: str
    search_path: list[str]


def interpreter_in(folder: Path) -> Path | None:
    return next((folder / name for name in _INTERPRETERS if os.path.isfile(folder / name)), None)


def packages_in(folders: Iterable[str]) -> dict[str, str]:
    """Names and versions from the metadata folders' names. An earlier folder shadows a later one."""
    packages: dict[str, str] = {}
    for folder in folders:
        with suppress(OSError):
            for entry in sorted(os.listdir(folder)):
                if found := METADATA_FOLDER.fullmatch(entry):
                    packages.setdefault(canonicalize_name(found[1]), found[2])
    return packages


def tensorflows_requirements(environment: Environment) -> tuple[str, ...]:
    """Those of every package that brings it, since `tensorflow` may only point to another."""
    folders = list(filter(None, [environment.user_site, environment.site_packages]))
    found = [each for name in Distribution for each in distributions(name=name.value, path=folders)]
    return tuple(line for each in found for line in each.requires or [] if "extra ==" not in line)


def _environment(python: Path, prefix: Path, search_path: list[str]) -> Environment:
    kind = EnvironmentKind.CONDA if os.path.isdir(prefix / "conda-meta") else EnvironmentKind.SYSTEM
    kind = EnvironmentKind.VENV if os.path.isfile(prefix / "pyvenv.cfg") else kind
    name = f"{prefix.parent.name}/{prefix.name}" if prefix.name in (".venv", "venv", "env") else prefix.name
    environment = Environment(
        python=str(python),
        prefix=str(prefix),
        name=name or str(prefix),
        kind=kind,
        pytorch=pytorch_builds.installed_in(map(Path, search_path)),
    )
    for folder in search_path:
        packages = packages_in([folder])
        if distribution := next((each for each in Distribution if each in packages), None):
            return replace(environment, distribution=distribution, tensorflow=packages[distribution])
    return environment


def _python_version(python: Path, site_packages: Path | None) -> str | None:
    prefix = prefix_of(python)
    with suppress(OSError):
        if found := re.search(
            r"version(?:_info)? *= *(\d+\.\d+\.\d+)", (prefix / "pyvenv.cfg").read_text("latin-1")
        ):
            return found[1]
    for record in prefix.glob("conda-meta/python-[0-9]*.json"):
        return record.name.split("-")[1]
    for library in prefix.glob("python[23][0-9]*.dll"):
        return f"{library.stem[6]}.{library.stem[7:]}"
    # As in lib/python3.10, /usr/bin/python3.10 and the Store's PythonSoftwareFoundation.Python.3.10_qbz5...
    names = [site_packages.parent.name if site_packages else "", python.resolve().name, prefix.name]
    found = re.search(r"(?:^| )python(\d\.\d+)(?: |$)|\.Python\.(\d\.\d+)_", " ".join(names))
    return found and (found[1] or found[2])


def _user_site(prefix: Path, python_version: str | None) -> list[Path]:
    """Where pip installs when it may not write to the Python itself. A venv does not look there."""
    if len(numbers := version(python_version, 2)) < 2 or os.path.isfile(prefix / "pyvenv.cfg"):
        return []
    major, minor = numbers
    if not WINDOWS:
        return [Path.home() / f".local/lib/python{major}.{minor}/site-packages"]
    base = Path(os.environ.get("APPDATA", ""), "Python")
    if prefix.parent.name.lower() == "windowsapps":  # the Store's Python
        base = Path(
            os.environ.get("LOCALAPPDATA", ""), "Packages", prefix.name, "LocalCache", "local-packages"
        )
    return [base / f"Python{major}{minor}" / "site-packages"]


def prefix_of(python: Path) -> Path:
    return python.parent.parent if python.parent.name.lower() in ("bin", "scripts") else python.parent


def described_by_files(python: Path) -> Environment:
    """Describes an environment without starting it, which suits a list of hundreds."""
    prefix = prefix_of(python)
    patterns = (
        ["Lib/site-packages"] if WINDOWS else ["lib/python*/site-packages", "local/lib/python*/dist-packages"]
    )
    # conda links python3.1 to python3.10.
    folders = sorted({each.resolve() for pattern in patterns for each in prefix.glob(pattern)}, reverse=True)
    python_version = _python_version(python, folders[0] if folders else None)
    search_path = [*_user_site(prefix, python_version), *folders]
    return replace(
        _environment(python, prefix, [str(folder) for folder in search_path]),
        site_packages=str(folders[0]) if folders else None,
        python_version=python_version,
    )


def find_interpreter(given: str) -> Path:
    # Explorer's "Copy as path" adds quotes. A venv's python is a link, and following it would leave the venv.
    path = Path(os.path.abspath(os.path.expanduser(given.strip().strip('"'))))
    if not os.path.lexists(path) and os.sep not in given:
        path = Path(which(given) or path)
    if os.path.isdir(path):
        if python := interpreter_in(path):
            return python
        raise UserError("error.python-folder", path=path)
    if not os.path.exists(path):
        raise UserError("error.python-missing", path=path)
    if not re.search(r"python|pypy|^py\.exe$", path.name.lower()) or path.suffix in (".py", ".txt"):
        raise UserError("error.not-python", path=path)  # whatever it is, it is not ours to run
    return path.with_name("python.exe") if path.name.lower() == "pythonw.exe" else path


def inspect(given: str, cancel: Event | None = None) -> Environment:
    """Describes an environment by asking its interpreter, which alone knows its search path."""
    python = find_interpreter(given)
    try:
        status, output, errors = capture(
            [str(python), "-B", "-c", _QUESTION], user_variables(), _PATIENCE_SECONDS, cancel
        )
    except OSError as error:
        if isinstance(error, PermissionError) and python.read_bytes()[:4] == b"\x7fELF":
            raise UserError("error.python-start", path=python, reason=reason(error)) from error
        raise UserError("error.not-python", path=python) from error
    answer = next(channel.reports_in(output, _Answer), None)
    if answer is None:
        if status == _STORE_STUB_STATUS:
            raise UserError("error.python-store", path=python)
        if not status:
            raise UserError("error.not-python", path=python)
        said = errors.decode(errors="replace").strip().splitlines()
        raise UserError("error.python-start", path=python, reason=said[-1] if said else describe_exit(status))
    if version(answer.version) < (3, 5):
        raise UserError("error.python-old", path=python, version=answer.version)
    executable, prefix = Path(_path(answer.executable) or python), Path(_path(answer.prefix))
    return replace(
        _environment(executable, prefix, list(map(_path, answer.search_path))),
        python_version=answer.version,
        site_packages=_path(answer.site_packages),
        user_site=_path(answer.user_site) or None,
        search_path=tuple(map(_path, answer.search_path)),
    )


def _path(text: str) -> str:
    """Restores what is not ASCII in a path, which an old Python in the C locale escapes."""
    return text if WINDOWS else os.fsdecode(os.fsencode(text))
