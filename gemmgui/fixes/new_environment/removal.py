"""Removes an environment that gemmgui built, or began to. No other folder is ever removed."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from gemmgui.fixes.change import Change
from gemmgui.fixes.journal import Journal
from gemmgui.fixes.registered_kernel import RegisteredKernel
from gemmgui.fixes.store import SavedSettings
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import FixId
from gemmgui.system.files import remove_if_empty, remove_tree
from gemmgui.system.paths import same_folder

# Tells our folder from another that has since been made under the same name.
MARKER = ".made-by-gemmgui"


@dataclass(frozen=True, kw_only=True)
class BuiltEnvironment(Change):
    """Its path and its prefix are both the new environment."""

    kind = "environment"
    undo_takes_it_back = False

    kernel: str | None = None  # the folder of its Jupyter kernel
    builder: tuple[float, float] | None = None  # the pid and start time of the app that is still building it

    @property
    def fixes(self) -> list[FixId]:
        return [FixId.NEW_ENVIRONMENT]

    @property
    def reach(self) -> list[Message]:
        return [msg("affects.folder", folder=self.path)]

    @property
    def kernel_name(self) -> str | None:
        return Path(self.path).name if self.kernel else None

    @property
    def is_complete(self) -> bool:
        return not self.builder

    def revert(self, fix: FixId | None, journal: Journal) -> list[FixId]:
        prefix, scratch = Path(self.path), scratch_of(self.path)
        try:
            if (prefix / MARKER).exists() or (self.builder and scratch.exists()):
                for entry in sorted(prefix.glob("*"), key=lambda entry: entry.name == MARKER):
                    remove_tree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
            for folder in filter(None, [scratch, self.kernel]):
                remove_tree(Path(folder))
        except OSError as error:
            raise UserError("error.write", path=error.filename or prefix, reason=reason(error)) from error
        for kernel in (each for each in journal.changes(RegisteredKernel) if each.prefix == self.prefix):
            kernel.revert(None, journal)
        remove_if_empty(self.created)
        for change in (
            self,
            *(each for each in journal.changes(SavedSettings) if each.prefix == self.prefix),
        ):
            journal.drop(change)
        return self.fixes

    def recover(self, journal: Journal) -> None:
        if self.builder and not _is_running(*self.builder):
            self.revert(None, journal)


def _is_running(pid: float, started: float) -> bool:
    with suppress(psutil.Error):
        process = psutil.Process(int(pid))
        return abs(process.create_time() - started) <= 1 and process.status() != psutil.STATUS_ZOMBIE
    return False


def scratch_of(prefix: str | Path) -> Path:
    return Path(f"{prefix}.gemmgui-build")


def built_at(prefix: str) -> BuiltEnvironment:
    """The finished environment in this folder. Any other folder is refused."""
    is_ours = os.path.exists(Path(prefix, MARKER)) or not os.path.exists(prefix)
    for change in Journal().changes(BuiltEnvironment):
        if is_ours and change.is_complete and same_folder(change.path, prefix):
            return change
    raise UserError("error.not-ours", path=prefix)
