"""The scratch folder of one rehearsal, which holds the twin of every file that the program touches."""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from gemmgui.system.paths import WINDOWS, state_folder, without_length_limit

_NAME = "gemmgui-{}"  # short, since the twin of a path is longer than it by this much
_NOTE = "scratch-of-{}"
_SLASHES = r"[\\/]+"  # an error may show a path with its backslashes doubled


@contextmanager
def scratch_folder(project: Path) -> Iterator[Path]:
    """Makes it, and removes it afterwards. A note lets a later run remove it if this one is killed."""
    folder, note = _made_near(project), state_folder() / _NOTE.format(os.getpid())
    try:
        note.write_bytes(os.fsencode(folder))
        yield folder
    finally:
        _remove(folder)
        note.unlink(missing_ok=True)


def _made_near(project: Path) -> Path:
    """A new folder, on the project's volume if it can be, since only there can large files be linked."""
    usual, name = Path(tempfile.gettempdir()), _NAME.format(os.urandom(3).hex())
    for parent in (usual, state_folder(), *([Path(project.anchor)] if WINDOWS else [])):
        with suppress(OSError):
            if parent.stat().st_dev == project.stat().st_dev:
                (parent / name).mkdir(0o700)
                return (parent / name).resolve()
    (usual / name).mkdir(0o700)
    return (usual / name).resolve()


def _remove(folder: Path) -> None:
    """A linked file shares its permissions with the user's, so only folders and copies are made writable."""

    def retry_writable(action: Callable[..., object], path: str, _: object) -> None:
        with suppress(OSError):
            found = os.lstat(path)
            if stat.S_ISDIR(found.st_mode) or (stat.S_ISREG(found.st_mode) and found.st_nlink == 1):
                os.chmod(path, stat.S_IRWXU)
            os.chmod(os.path.dirname(path), stat.S_IRWXU) if Path(path).name != folder.name else None
            shutil.rmtree(path, ignore_errors=True) if stat.S_ISDIR(found.st_mode) else os.unlink(path)

    shutil.rmtree(without_length_limit(folder), onerror=retry_writable)


def remove_abandoned_scratch() -> None:
    """Deletes the scratch folders of any copy of the app that was killed."""
    for note in state_folder().glob(_NOTE.format("*")):
        with suppress(OSError, ValueError):
            if not psutil.pid_exists(int(note.name.removeprefix(_NOTE.format("")))):
                folder = Path(os.fsdecode(note.read_bytes()))
                if re.fullmatch(_NAME.format("[0-9a-f]{6}"), folder.name):
                    _remove(folder)
                note.unlink()


def with_real_paths(text: str, scratch: Path) -> str:
    """Spells each path of the twin as the real one is spelled."""
    if scratch.name not in text:
        return text
    # TensorFlow 1.x shows a path without the start that it shares with its own.
    rest = rf"""[^\s"'(=:]*{scratch.name}{_SLASHES}t"""
    if not WINDOWS:
        return re.sub(f"{rest}/", "/", text.replace(f"{scratch / 't'}/", "/"))
    root = rf"(?:[a-z]:[^:\n]*?{scratch.name}{_SLASHES}t|{rest})"
    text = re.sub(rf"(?i)(?:\\+\?\\+)?{root}({_SLASHES})UNC\b", r"\1", text)
    return re.sub(rf"(?i)(?:\\+\?\\+)?{root}{_SLASHES}([a-z])\b", r"\1:", text)
