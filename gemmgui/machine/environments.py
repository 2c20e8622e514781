"""Describes one Python environment: from its files alone, or by asking its interpreter."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gemmgui.compatibility import version
from gemmgui.machine.model import Environment
from gemmgui.messages import UserError, reason
from gemmgui.paths import WINDOWS
from gemmgui.processes import capture, describe_exit, user_variables

# The first one present says best what was installed.
DISTRIBUTIONS = (
    "tensorflow-gpu", "tensorflow-directml", "nvidia-tensorflow", "tensorflow", "tensorflow-cpu",
    "tensorflow-intel", "tf-nightly-gpu", "tf-nightly", "tf-nightly-cpu",
)  # fmt: skip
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


def interpreter_in(folder: Path) -> Path | None:
    return next((folder / name for name in _INTERPRETERS if os.path.isfile(folder / name)), None)


def is_store_stub(python: Path) -> bool:
    """Starting it opens the Microsoft Store."""
    return python.parent.name.lower() == "windowsapps"


def packages_in(folders: Iterable[str]) -> dict[str, str]:
    """Names and versions from the metadata folders' names. An earlier folder shadows a later one."""
    packages: dict[str, str] = {}
    for folder in folders:
        with suppress(OSError):
            for entry in sorted(os.listdir(folder)):
                if found := re.fullmatch(r"(\w[\w.]*?)-(\d[^-]*?)(-py[\d.]+)?\.(dist|egg)-info", entry):
                    packages.setdefault(re.sub(r"[_.]+", "-", found[1]).lower(), found[2])
    return packages


def _build(python: Path, prefix: Path, search: list[str]) -> Environment:
    kind = "conda" if os.path.isdir(prefix / "conda-meta") else "system"
    kind = "venv" if os.path.isfile(prefix / "pyvenv.cfg") else kind
    name = f"{prefix.parent.name}/{prefix.name}" if prefix.name in (".venv", "venv", "env") else prefix.name
    environment = Environment(str(python), str(prefix), name or str(prefix), kind)
    for folder in search:
        packages = packages_in([folder])
        if distribution := next((each for each in DISTRIBUTIONS if each in packages), None):
            environment.distribution, environment.tensorflow = distribution, packages[distribution]
            break
    return environment


def _python_version(prefix: Path, site_packages: Path | None) -> str | None:
    with suppress(OSError):
        if found := re.search(
            r"version(?:_info)? *= *(\d+\.\d+\.\d+)", (prefix / "pyvenv.cfg").read_text("latin-1")
        ):
            return found[1]
    for record in prefix.glob("conda-meta/python-[0-9]*.json"):
        return record.name.split("-")[1]
    for library in prefix.glob("python[23][0-9]*.dll"):
        return f"{library.stem[6]}.{library.stem[7:]}"
    found = re.search(r"python(\d\.\d+)$", site_packages.parent.name) if site_packages else None
    return found[1] if found else None


def prefix_of(python: Path) -> Path:
    return python.parent.parent if python.parent.name.lower() in ("bin", "scripts") else python.parent


def glance(python: Path) -> Environment:
    """What the files say. It starts nothing, so it suits a list of hundreds."""
    prefix = prefix_of(python)
    patterns = (
        ["Lib/site-packages"] if WINDOWS else ["lib/python*/site-packages", "local/lib/python*/dist-packages"]
    )
    # conda links python3.1 to python3.10.
    folders = sorted({each.resolve() for pattern in patterns for each in prefix.glob(pattern)}, reverse=True)
    environment = _build(python, prefix, [str(folder) for folder in folders])
    environment.site_packages = str(folders[0]) if folders else None
    environment.python_version = _python_version(prefix, folders[0] if folders else None)
    return environment


def find_interpreter(given: str) -> Path:
    # Explorer's "Copy as path" adds quotes. A venv's python is a link, and following it would leave the venv.
    path = Path(os.path.abspath(os.path.expanduser(given.strip().strip('"'))))
    if not os.path.lexists(path) and os.sep not in given:
        from shutil import which

        path = Path(which(given) or path)
    if is_store_stub(path):
        raise UserError("error.python-store", path=path)
    if os.path.isdir(path):
        if python := interpreter_in(path):
            return python
        raise UserError("error.python-folder", path=path)
    if not os.path.exists(path):
        raise UserError("error.python-missing", path=path)
    if not re.search(r"python|pypy|^py\.exe$", path.name.lower()) or path.suffix in (".py", ".txt"):
        raise UserError("error.not-python", path=path)  # whatever it is, it is not ours to run
    return path.with_name("python.exe") if path.name.lower() == "pythonw.exe" else path


def inspect(given: str) -> Environment:
    """Asks the interpreter, which alone knows its search path. TensorFlow is not imported."""
    python = find_interpreter(given)
    try:
        status, output, errors = capture([str(python), "-B", "-c", _QUESTION], user_variables(), 60)
    except OSError as error:
        if isinstance(error, PermissionError) and python.read_bytes()[:4] == b"\x7fELF":
            raise UserError("error.python-start", path=python, reason=reason(error)) from error
        raise UserError("error.not-python", path=python) from error
    answer = re.search(rb"^@gemmgui (\[.*\])", output, re.MULTILINE)
    if not answer:
        if not status:
            raise UserError("error.not-python", path=python)
        said = errors.decode(errors="replace").strip().splitlines()
        raise UserError("error.python-start", path=python, reason=said[-1] if said else describe_exit(status))
    *texts, search = json.loads(answer[1])
    if version(texts[0]) < (3, 5):
        raise UserError("error.python-old", path=python, version=texts[0])
    if not WINDOWS:  # an old Python in the C locale escapes what is not ASCII
        texts, search = ([os.fsdecode(os.fsencode(text)) for text in each] for each in (texts, search))
    release, executable, prefix, site_packages, user_site = texts
    environment = _build(Path(executable or python), Path(prefix), search)
    environment.python_version, environment.site_packages = release, site_packages
    environment.user_site = user_site or None
    return environment


def same_folder(first: str | Path, second: str | Path) -> bool:
    return os.path.normcase(os.path.realpath(first)) == os.path.normcase(os.path.realpath(second))
