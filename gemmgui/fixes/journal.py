"""The list of what gemmgui has changed on this machine, in changes.json.

An entry is written before its change and removed after its undo, so what a kill leaves half done is listed.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from gemmgui.storage import load_state, locked, save_state


@dataclass
class Change:
    kind: str  # settings, cache or environment
    path: str  # the .pth file, the cache where it was set aside, or the new environment
    prefix: str  # the environment that it was made for
    created: list[str] = field(default_factory=list)  # folders that it brought into being, deepest first
    date: str = field(default_factory=lambda: time.strftime("%Y-%m-%d"))
    original: str | None = None  # where the cache was
    kernel: str | None = None  # the folder of the new environment's Jupyter kernel
    builder: list[float] | None = None  # the pid and start time of the app that is still building it


def read() -> list[Change]:
    names, changes = {each.name for each in fields(Change)}, []
    for row in load_state("changes").get("changes") or []:
        with suppress(TypeError, AttributeError):
            changes.append(Change(**{name: value for name, value in row.items() if name in names}))
    return changes


class Journal:
    def __init__(self) -> None:
        self.changes = read()

    def _save(self) -> None:
        save_state("changes", {"changes": list(map(asdict, self.changes))})

    def put(self, change: Change) -> None:
        self.changes = [*(each for each in self.changes if each.path != change.path), change]
        self._save()

    def drop(self, change: Change) -> None:
        self.changes = [each for each in self.changes if each.path != change.path]
        self._save()


@contextmanager
def editing() -> Iterator[Journal]:
    """Every change is made inside this, so that two copies of the app take turns."""
    with locked("changes"):
        yield Journal()


def absent_folders(folder: Path) -> list[str]:
    return [str(each) for each in (folder, *folder.parents) if not os.path.lexists(each)]


def remove_if_empty(folders: list[str]) -> None:
    for folder in folders:
        with suppress(OSError):
            os.rmdir(folder)
