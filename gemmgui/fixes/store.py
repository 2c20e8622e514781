"""Saves an environment's settings as a .pth file and the module that it imports.

The .pth file is the commit: it is written last and removed first, so Python never meets half a change.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from gemmgui.experiments.model import Setting, merged
from gemmgui.fixes import journal
from gemmgui.fixes.journal import Change, Journal
from gemmgui.machine.model import Environment
from gemmgui.messages import UserError, reason
from gemmgui.paths import PACKAGE, WINDOWS
from gemmgui.storage import draft_of, write_atomically

FORMAT = 1
_MARK = "# record: "
_PTH = """# Written by gemmgui. `gemmgui undo` removes this file and {name}.py, and so can you.
{mark}{record}
import sys; exec("try:\\n import {name}; {name}.install()\\nexcept Exception: pass")
"""


def places(environment: Environment) -> list[Path]:
    """The environment's own site-packages, then the user's, which needs no administrator."""
    found = [Path(environment.site_packages, "_gemmgui_settings.pth")] if environment.site_packages else []
    if environment.user_site:  # shared by every environment of this Python version
        identity = os.fsencode(os.path.normcase(os.path.realpath(environment.prefix)))
        found.append(Path(environment.user_site, f"_gemmgui_{hashlib.sha256(identity).hexdigest()[:12]}.pth"))
    return found


def _record(pth: Path) -> dict[str, Any]:
    """Empty if the file is absent or damaged."""
    with suppress(OSError, ValueError, TypeError, LookupError, StopIteration):
        lines = pth.read_text("utf-8-sig").splitlines()
        record = dict(json.loads(next(line for line in lines if line.startswith(_MARK))[len(_MARK) :]))
        if record["format"] > FORMAT:
            raise UserError("error.newer-format", path=pth)
        return record
    return {}


def settings_in(pth: Path) -> list[Setting]:
    names = {each.name for each in fields(Setting)}
    with suppress(TypeError, AttributeError):
        rows = _record(pth).get("settings", [])
        return [Setting(**{name: value for name, value in row.items() if name in names}) for row in rows]
    return []


def saved_settings(environment: Environment) -> list[Setting]:
    return next(filter(None, map(settings_in, places(environment))), [])


def can_write_in(folder: Path) -> bool:
    existing = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not WINDOWS:
        return existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)
    try:  # os.access knows nothing of Windows' permissions
        flags = os.O_CREAT | os.O_WRONLY | vars(os)["O_TEMPORARY"]
        os.close(os.open(existing / f"gemmgui-{os.getpid()}.tmp", flags))
    except OSError:
        return False
    return True


def destination(environment: Environment) -> Path:
    candidates = [pth for pth in places(environment) if pth.exists()][:1] or places(environment)
    for pth in candidates:
        if can_write_in(pth.parent):
            return pth
    raise UserError("error.read-only", path=candidates[0].parent if candidates else environment.prefix)


def _cuda_data(pth: Path) -> Path:
    return pth.with_name(f"{pth.stem}_cuda")


def _with_libdevice(setting: Setting, pth: Path) -> Setting:
    """XLA looks for this file only under nvvm/libdevice. It is compiler input, not a DLL."""
    if not setting.libdevice:
        return setting
    copy = _cuda_data(pth) / "nvvm" / "libdevice" / Path(setting.libdevice).name
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(copy, Path(setting.libdevice).read_bytes())
    return replace(setting, cuda_data=str(_cuda_data(pth)), libdevice=None)


def _write(change: Change, settings: list[Setting], shared: bool) -> None:
    pth = Path(change.path)
    pth.parent.mkdir(parents=True, exist_ok=True)
    record = {
        "format": FORMAT,
        "prefix": change.prefix,
        "shared": shared,
        "created": change.created,
        "settings": [asdict(_with_libdevice(setting, pth)) for setting in settings],
    }
    write_atomically(pth.with_suffix(".py"), (PACKAGE / "probe" / "settings_hook.py").read_bytes())
    # ASCII, because Python reads .pth files in the system's code page.
    write_atomically(pth, _PTH.format(name=pth.stem, mark=_MARK, record=json.dumps(record)).encode("ascii"))


def tidy(change: Change, log: Journal) -> None:
    """Removes what the .pth file, or its absence, leaves no use for."""
    pth = Path(change.path)
    unused = [draft_of(pth), draft_of(pth.with_suffix(".py"))]
    if not pth.exists():
        unused += [pth.with_suffix(".py"), *pth.parent.glob(f"__pycache__/{pth.stem}.*")]
    for file in filter(os.path.lexists, unused):
        file.unlink()
    if not any(setting.cuda_data == str(_cuda_data(pth)) for setting in settings_in(pth)):
        shutil.rmtree(_cuda_data(pth), ignore_errors=True)
    if not pth.exists():
        journal.remove_if_empty(change.created)
        log.drop(change)


def change_at(pth: Path, prefix: str, log: Journal) -> Change:
    """The .pth file describes itself, so undo works even if the journal is lost."""
    listed = next((change for change in log.changes if change.path == str(pth)), None)
    created = _record(pth).get("created", journal.absent_folders(pth.parent / "__pycache__"))
    return listed or Change("settings", str(pth), prefix, created)


@contextmanager
def _changing(change: Change, log: Journal) -> Iterator[None]:
    log.put(change)
    try:
        try:
            yield
        finally:
            tidy(change, log)
    except OSError as error:
        raise UserError("error.write", path=error.filename or change.path, reason=reason(error)) from error


def add_settings(environment: Environment, added: list[Setting]) -> Path:
    with journal.editing() as log:
        pth = destination(environment)
        change, settings = change_at(pth, environment.prefix, log), merged(settings_in(pth), added)
        with _changing(change, log):
            _write(change, settings, shared=str(pth.parent) == environment.user_site)
    return pth


def remove_settings(change: Change, fix: str | None, log: Journal) -> list[str]:
    """Removes one setting, or all, and returns the ids that were removed."""
    pth = Path(change.path)
    before = settings_in(pth)
    kept = [setting for setting in before if fix not in (None, setting.id)]
    if kept and kept == before:
        return []
    with _changing(change, log):
        if kept:
            _write(change, kept, bool(_record(pth).get("shared")))
        elif pth.exists():
            pth.unlink()
    return [setting.id for setting in before if setting not in kept]
