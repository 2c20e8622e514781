"""Writing files so that a crash, or a second copy of the app, cannot leave half of one."""

import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock

from gemmgui.i18n.errors import UserError, reason
from gemmgui.system.paths import WINDOWS, state_folder, without_length_limit


def draft_of(path: Path) -> Path:
    return path.with_name(path.name + ".part")


def write_atomically(path: Path, content: bytes, draft: Path | None = None) -> None:
    draft = draft or draft_of(path)
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        if draft.exists():
            draft.unlink()


def save_for_user(path: Path, content: bytes) -> None:
    """Keeps the draft in our own folder, so that a kill leaves none in theirs.

    A file cannot be moved in one step to another disk. There, the next run removes the draft.
    """
    with suppress(OSError, UserError), locked("draft"):
        return write_atomically(path, content, state_folder() / "draft")
    with suppress(OSError):
        _draft_note().write_bytes(os.fsencode(draft_of(path.absolute())))
    try:
        write_atomically(path, content)
    finally:
        with suppress(OSError):
            _draft_note().unlink()


def _draft_note() -> Path:
    return state_folder() / f"draft-of-{os.getpid()}"


def remove_abandoned_drafts() -> None:
    for note in state_folder().glob("draft-of-*"):
        with suppress(OSError, ValueError):
            if not psutil.pid_exists(int(note.name.removeprefix("draft-of-"))):
                draft = Path(os.fsdecode(note.read_bytes()))
                note.unlink()
                if draft.suffix == ".part":
                    draft.unlink()


def can_write_in(folder: Path) -> bool:
    """Whether files can be made in this folder, or in the nearest one above it that exists."""
    existing = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not WINDOWS:
        return existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)
    try:  # os.access knows nothing of Windows' permissions
        flags = os.O_CREAT | os.O_WRONLY | vars(os)["O_TEMPORARY"]
        os.close(os.open(existing / f"gemmgui-{os.getpid()}.tmp", flags))
    except OSError:
        return False
    return True


def absent_folders(folder: Path) -> tuple[str, ...]:
    """The folders that making this one would bring into being, deepest first."""
    return tuple(str(each) for each in (folder, *folder.parents) if not os.path.lexists(each))


def remove_if_empty(folders: Iterable[str]) -> None:
    for folder in folders:
        with suppress(OSError):
            os.rmdir(folder)


def move_tree(source: Path, target: Path) -> None:
    """Moves a folder, also to another disk. It stops at the first error, where shutil.move would go on."""
    source, target = without_length_limit(source), without_length_limit(target)
    try:
        os.rename(source, target)
    except OSError:
        if source.is_symlink() or not source.is_dir():
            shutil.move(source, target)
            return
        target.mkdir()
        for entry in source.iterdir():
            move_tree(entry, target / entry.name)
        source.rmdir()


def remove_tree(folder: Path) -> None:
    def retry_writable(action: Callable[[str], object], path: str, _: object) -> None:
        os.chmod(path, stat.S_IRWXU)  # Windows will not delete a read-only file
        action(path)

    if folder.exists():
        shutil.rmtree(without_length_limit(folder), onerror=retry_writable)


def lock_file(name: str) -> Path:
    try:
        state_folder().mkdir(parents=True, exist_ok=True)
        path = state_folder() / f"{name}.lock"
        path.touch()
    except OSError as error:
        raise UserError("error.state", path=state_folder(), reason=reason(error)) from error
    return path


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Waits until no other copy of the app holds the lock of this name, and then holds it."""
    with FileLock(lock_file(name)):
        yield
