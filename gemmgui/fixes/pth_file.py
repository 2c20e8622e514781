"""The format of the .pth file that holds an environment's settings, and starts the module beside it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from gemmgui.model.ids import FixId
from gemmgui.model.settings import Setting
from gemmgui.system import records
from gemmgui.system.files import write_atomically

FORMAT = 2  # in format 1, tf1-mode had only "folders". It is read as it is
_MARK = "# record: "
_TEXT = """# Written by gemmgui. `gemmgui undo` removes this file and {name}*.py, and so can you.
{mark}{record}
import sys; exec("try:\\n import {name}; {name}.install()\\nexcept Exception: pass")
"""


class SettingsRecord(records.Record, frozen=True, kw_only=True):
    """The settings that a .pth file holds. probe/settings_hook.py reads it too."""

    prefix: str
    shared: bool  # it lies in the user's own site-packages, which other environments read
    created: tuple[str, ...] = ()  # the folders that undo removes
    settings: tuple[dict[str, Any], ...]  # each has its fix's id, and that fix's values

    @property
    def known_settings(self) -> tuple[Setting, ...]:
        return tuple(
            Setting(id=FixId(row["id"]), values={name: each for name, each in row.items() if name != "id"})
            for row in self.settings
            if _is_known(row)
        )

    def with_settings(self, settings: Sequence[Setting]) -> "SettingsRecord":
        """Keeps the rows of fixes that this version does not know."""
        unknown = [row for row in self.settings if not _is_known(row)]
        return msgspec.structs.replace(self, settings=(*unknown, *(setting.row for setting in settings)))


def _is_known(row: dict[str, Any]) -> bool:
    return row.get("id") in list(FixId)


def read(pth: Path) -> SettingsRecord | None:
    """None if the file is absent or damaged."""
    try:
        lines = pth.read_text("utf-8-sig", "replace").splitlines()
    except OSError:
        return None
    line = next((line for line in lines if line.startswith(_MARK)), "")
    return records.decode(line.removeprefix(_MARK), SettingsRecord, FORMAT, pth)


def write(pth: Path, record: SettingsRecord) -> None:
    text = _TEXT.format(name=pth.stem, mark=_MARK, record=json.dumps(msgspec.to_builtins(record)))
    write_atomically(pth, text.encode("ascii"))  # Python reads .pth files in the system's code page
