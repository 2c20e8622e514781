"""Removes an environment that gemmgui built, or began to. No other folder is ever removed."""

import os
import shutil
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gemmgui.fixes import journal
from gemmgui.fixes.journal import Change, Journal
from gemmgui.machine.environments import same_folder
from gemmgui.messages import UserError, reason

# Tells our folder from another that has since been made under the same name.
MARKER = ".made-by-gemmgui"


def scratch_of(prefix: str | Path) -> Path:
    return Path(f"{prefix}.gemmgui-build")


def was_abandoned(change: Change) -> bool:
    import psutil

    if not change.builder:
        return False
    pid, started = change.builder
    with suppress(psutil.Error):
        builder = psutil.Process(int(pid))
        return abs(builder.create_time() - started) > 1 or builder.status() == psutil.STATUS_ZOMBIE
    return True


def remove_tree(folder: Path) -> None:
    def retry_writable(action: Callable[[str], object], path: str, _: object) -> None:
        os.chmod(path, stat.S_IRWXU)  # Windows will not delete a read-only file
        action(path)

    if folder.exists():
        shutil.rmtree(folder, onerror=retry_writable)


def remove(change: Change, log: Journal) -> None:
    prefix, scratch = Path(change.path), scratch_of(change.path)
    try:
        if (prefix / MARKER).exists() or (change.builder and scratch.exists()):
            for entry in sorted(prefix.glob("*"), key=lambda entry: entry.name == MARKER):
                remove_tree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
        for folder in filter(None, [scratch, change.kernel]):
            remove_tree(Path(folder))
    except OSError as error:
        raise UserError("error.write", path=error.filename or prefix, reason=reason(error)) from error
    journal.remove_if_empty(change.created)
    for each in [each for each in log.changes if each.kind != "cache" and each.prefix == change.prefix]:
        log.drop(each)


def built_at(prefix: str) -> Change:
    for change in journal.read():
        built_here = change.kind == "environment" and not change.builder and same_folder(change.path, prefix)
        if built_here and (os.path.exists(Path(prefix, MARKER)) or not os.path.exists(prefix)):
            return change
    raise UserError("error.not-ours", path=prefix)


def remove_environment(prefix: str) -> None:
    with journal.editing() as log:
        remove(built_at(prefix), log)
