"""Saves an environment's settings as a .pth file and the modules that it starts.

The .pth file is the commit: it is written last and removed first, so Python never meets half a change.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from gemmgui import PACKAGE
from gemmgui.fixes import pth_file
from gemmgui.fixes.change import Change
from gemmgui.fixes.journal import Journal, editing
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
from gemmgui.model.settings import Setting, merged
from gemmgui.system.files import (
    absent_folders,
    can_write_in,
    draft_of,
    move_tree,
    remove_if_empty,
    remove_tree,
    write_atomically,
)

_MODULES = ("_gpu", "_tf1", "")  # by how their names end, in probe/ and beside the .pth file


def places(environment: Environment) -> list[Path]:
    """Where its .pth file may be: its own site-packages, then the user's, which needs no administrator."""
    found = [Path(environment.site_packages, "_gemmgui_settings.pth")] if environment.site_packages else []
    if environment.user_site:  # shared by every environment of this Python version
        identity = os.fsencode(os.path.normcase(os.path.realpath(environment.prefix)))
        found.append(Path(environment.user_site, f"_gemmgui_{hashlib.sha256(identity).hexdigest()[:12]}.pth"))
    return found


def destination(environment: Environment) -> Path:
    """The .pth file that it has, or else the first place where one can be written."""
    candidates = [pth for pth in places(environment) if pth.exists()][:1] or places(environment)
    for pth in candidates:
        if can_write_in(pth.parent):
            return pth
    raise UserError("error.read-only", path=candidates[0].parent if candidates else environment.prefix)


def _settings_in(pth: Path) -> tuple[Setting, ...]:
    record = pth_file.read(pth)
    return record.known_settings if record else ()


def saved_settings(environment: Environment) -> tuple[Setting, ...]:
    return next(filter(None, map(_settings_in, places(environment))), ())


def add_setting(environment: Environment, setting: Setting) -> None:
    with editing() as journal:
        pth = destination(environment)
        change = SavedSettings.at(pth, environment.prefix, journal)
        old = pth_file.read(pth)
        record = pth_file.SettingsRecord(
            format=pth_file.FORMAT,
            prefix=change.prefix,
            shared=str(pth.parent) == environment.user_site,
            created=change.created,
            settings=old.settings if old else (),
        )
        with change.being_made(journal):
            pth.parent.mkdir(parents=True, exist_ok=True)
            settings = merged(
                record.known_settings, [_with_libdevice_copied(_with_download_moved(setting, pth), pth)]
            )
            _write_modules(pth, settings)
            pth_file.write(pth, record.with_settings(settings))


def _module(pth: Path, suffix: str = "") -> Path:
    return pth.with_name(f"{pth.stem}{suffix}.py")


def _write_modules(pth: Path, settings: Sequence[Setting]) -> None:
    """The one that loads the others comes last."""
    for suffix in _MODULES:
        if suffix != "_tf1" or any(each.id is FixId.TF1_MODE for each in settings):
            source = PACKAGE / "probe" / f"settings_hook{suffix}.py"
            write_atomically(_module(pth, suffix), source.read_bytes())


def _revision(module: Path) -> int:
    """The first release's module states none."""
    with suppress(OSError):
        found = re.search(rb"^REVISION = (\d+)", module.read_bytes(), re.MULTILINE)
        return int(found[1]) if found else 1
    return 0


def outdated(environment: Environment) -> list[Path]:
    """Its .pth files whose module is older than ours, or gone."""
    ours = _revision(PACKAGE / "probe" / "settings_hook.py")
    return [pth for pth in places(environment) if _settings_in(pth) and _revision(_module(pth)) < ours]


def update_modules(environment: Environment) -> None:
    """Replaces the installed modules with this release's. The settings stay as they are."""
    with editing() as journal:
        for pth in outdated(environment):
            with SavedSettings.at(pth, environment.prefix, journal).being_made(journal):
                _write_modules(pth, _settings_in(pth))


def _cuda_data(pth: Path) -> Path:
    return pth.with_name(f"{pth.stem}_cuda")


def _libraries(pth: Path) -> Path:
    return pth.with_name(f"{pth.stem}_libraries")


def _with_download_moved(setting: Setting, pth: Path) -> Setting:
    """Keeps the libraries that were fetched for it beside the .pth file, so that they go with it."""
    values, folder = dict(setting.values), _libraries(pth)
    if fetched := values.pop("fetched", None):
        remove_tree(folder)
        move_tree(Path(fetched), folder)
        values["libraries"] = [str(folder / Path(each).name) for each in values["libraries"]]
        values |= {"folders": [str(folder)], "cuda_data": values["cuda_data"] and str(folder)}
    return replace(setting, values=values)


def _with_libdevice_copied(setting: Setting, pth: Path) -> Setting:
    """Copies libdevice to nvvm/libdevice, the only place where XLA looks. It is compiler input, not a DLL."""
    values = dict(setting.values)
    if original := values.pop("libdevice", None):
        copy = _cuda_data(pth) / "nvvm" / "libdevice" / Path(original).name
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(copy, Path(original).read_bytes())
        values["cuda_data"] = str(_cuda_data(pth))
    return replace(setting, values=values)


@dataclass(frozen=True, kw_only=True)
class SavedSettings(Change):
    """Its path is the .pth file."""

    kind = "settings"
    named = "_gemmgui_*.pth"

    @classmethod
    def at(cls, pth: Path, prefix: str, journal: Journal) -> "SavedSettings":
        """The .pth file describes itself, so undo works even if the journal is lost."""
        listed = next((change for change in journal.changes(cls) if change.path == str(pth)), None)
        record = pth_file.read(pth)
        created = record.created if record else absent_folders(pth.parent / "__pycache__")
        return listed or cls(path=str(pth), prefix=prefix, created=created)

    @property
    def fixes(self) -> list[FixId]:
        return [setting.id for setting in _settings_in(Path(self.path))]

    @property
    def reach(self) -> list[Message]:
        reached = []
        for setting in _settings_in(Path(self.path)):
            named = [*setting.values.get("programs", ()), *setting.values.get("folders", ())]
            kind = "affects.programs" if setting.id is FixId.TF1_MODE else "affects.environment"
            reached.append(msg(kind, fix=msg(f"fix.{setting.id}"), names=list(map(os.path.basename, named))))
        return reached

    @property
    def is_complete(self) -> bool:
        """Whether the setting was saved. One in an environment that is out of reach may have been."""
        return os.path.exists(self.path) or not os.path.exists(self.prefix)

    def revert(self, fix: FixId | None, journal: Journal) -> list[FixId]:
        pth, before = Path(self.path), self.fixes
        record = pth_file.read(pth) if fix else None
        if record and fix not in before:
            return []
        left = record and record.with_settings([each for each in record.known_settings if each.id is not fix])
        with self.being_made(journal):
            if left and left.settings:
                pth_file.write(pth, left)
            elif pth.exists():
                pth.unlink()
        return [each for each in before if fix in (None, each)]

    def recover(self, journal: Journal) -> None:
        if os.path.exists(self.prefix):  # one that is out of reach, as on an unplugged disk, keeps its row
            self._tidy(journal)

    @contextmanager
    def being_made(self, journal: Journal) -> Iterator[None]:
        """Lists the change first, and afterwards removes what it has left no use for."""
        journal.put(self)
        try:
            try:
                yield
            finally:
                self._tidy(journal)
        except OSError as error:
            raise UserError("error.write", path=error.filename or self.path, reason=reason(error)) from error

    def _tidy(self, journal: Journal) -> None:
        pth = Path(self.path)
        unused = [draft_of(pth), *(draft_of(_module(pth, suffix)) for suffix in _MODULES)]
        if FixId.TF1_MODE not in self.fixes:
            unused.append(_module(pth, "_tf1"))
        if not pth.exists():
            unused += [_module(pth), _module(pth, "_gpu"), *pth.parent.glob(f"__pycache__/{pth.stem}.*")]
        for file in filter(os.path.lexists, unused):
            file.unlink()
        if all(setting.values.get("cuda_data") != str(_cuda_data(pth)) for setting in _settings_in(pth)):
            shutil.rmtree(_cuda_data(pth), ignore_errors=True)
        if FixId.ADD_CUDA not in self.fixes:
            remove_tree(_libraries(pth))
        if not pth.exists():
            remove_if_empty(self.created)
            journal.drop(self)
