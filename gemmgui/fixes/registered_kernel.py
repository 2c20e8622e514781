"""A kernel that gemmgui has added to Jupyter's list."""

import json
import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from gemmgui.fixes.change import Change
from gemmgui.fixes.journal import Journal, editing
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
from gemmgui.system.files import absent_folders, draft_of, remove_if_empty, write_atomically


def register(environment: Environment, kernels: Path) -> None:
    """Writes its description in a new folder among Jupyter's kernels, so that none is replaced."""
    stem = "-".join(["gemmgui", *re.findall("[a-z0-9]+", environment.name.lower())])  # Jupyter wants ASCII
    description = {
        "argv": [environment.python, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": environment.name,
        "language": "python",
    }
    with editing() as journal:
        folders = (kernels / f"{stem}{f'-{number}' if number > 1 else ''}" for number in count(1))
        folder = next(each for each in folders if not os.path.lexists(each))
        change = RegisteredKernel(
            path=str(folder / "kernel.json"),
            prefix=environment.prefix,
            created=absent_folders(folder),
            name=environment.name,
        )
        journal.put(change)
        try:
            folder.mkdir(parents=True)
            write_atomically(Path(change.path), json.dumps(description, indent=1).encode())
        except OSError as error:
            change.revert(None, journal)
            raise UserError("error.write", path=folder, reason=reason(error)) from error


@dataclass(frozen=True, kw_only=True)
class RegisteredKernel(Change):
    """Its path is the kernel's description."""

    kind = "kernel"
    named = "gemmgui*/kernel.json"

    name: str  # as Jupyter shows it

    @property
    def fixes(self) -> list[FixId]:
        return [FixId.JUPYTER_KERNEL]

    @property
    def is_complete(self) -> bool:
        return os.path.exists(self.path)

    @property
    def reach(self) -> list[Message]:
        return [msg("affects.kernel", name=self.name)]

    @property
    def kernel_name(self) -> str:
        return self.name

    def revert(self, fix: FixId | None, journal: Journal) -> list[FixId]:
        if fix not in (None, *self.fixes):
            return []
        try:
            for file in (Path(self.path), draft_of(Path(self.path))):
                file.unlink(missing_ok=True)
        except OSError as error:
            raise UserError("error.write", path=self.path, reason=reason(error)) from error
        remove_if_empty(self.created)
        journal.drop(self)
        return self.fixes

    def recover(self, journal: Journal) -> None:
        if not self.is_complete:
            self.revert(None, journal)
