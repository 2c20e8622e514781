"""A project as a code host hands it out: a zip file, which is unpacked beside itself."""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PureWindowsPath
from threading import Event

from gemmgui.i18n.errors import Cancelled, UserError, reason
from gemmgui.project.entries import PROGRAM_SUFFIXES
from gemmgui.system.files import remove_tree
from gemmgui.system.paths import WINDOWS, without_length_limit
from gemmgui.system.text import decode_names

_MOST_FILES, _SPARE_MIB = 500_000, 200
_NAME_IS_UTF_8, _IS_ENCRYPTED = 0x800, 0x1  # bits of an entry's flags
_Parts = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Archive:
    path: Path
    folder: Path  # that it would be unpacked to, and that does not exist
    size_mib: int

    @classmethod
    def of_a_project(cls, path: Path) -> "Archive | None":
        """Reads only the list of its files. None if it holds no program."""
        try:
            with _opened(path) as archive:
                entries = _entries(archive, path)
        except OSError as error:
            raise UserError("error.read", path=path, reason=reason(error)) from error
        if not any(parts[-1].lower().endswith(PROGRAM_SUFFIXES) for parts in entries.values()):
            return None
        if any(entry.flag_bits & _IS_ENCRYPTED for entry in entries):
            raise UserError("error.zip-locked", path=path)
        size, free = (
            sum(entry.file_size for entry in entries) >> 20,
            shutil.disk_usage(path.parent).free >> 20,
        )
        if size + _SPARE_MIB > free:
            raise UserError("error.zip-room", path=path, size=size + _SPARE_MIB, free=free)
        name = _top_folder(entries) or path.stem
        names = (name if number == 1 else f"{name}-{number}" for number in count(1))
        folder = next(each for each in map(path.absolute().with_name, names) if not os.path.lexists(each))
        return cls(path=path, folder=folder, size_mib=max(size, 1))

    def unpack(self, cancel: Event) -> Path:
        """Fills a draft and then renames it, so that the folder is whole or absent."""
        try:
            draft = Path(tempfile.mkdtemp(".part", f"{self.folder.name}.", self.folder.parent))
            try:
                (draft / "files").mkdir()
                self._fill(without_length_limit(draft / "files"), cancel)
                os.rename(draft / "files", self.folder)
            finally:
                remove_tree(draft)
        except OSError as error:
            raise UserError("error.write", path=self.folder, reason=reason(error)) from error
        return self.folder

    def _fill(self, folder: Path, cancel: Event) -> None:
        with _opened(self.path) as archive:
            entries = _entries(archive, self.path)
            skipped = 1 if _top_folder(entries) else 0
            for entry, parts in entries.items():
                if cancel.is_set():
                    raise Cancelled
                target = folder.joinpath(*parts[skipped:])
                (target if entry.is_dir() else target.parent).mkdir(parents=True, exist_ok=True)
                if not entry.is_dir():
                    with archive.open(entry) as packed, target.open("wb") as file:
                        shutil.copyfileobj(packed, file)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise UserError("error.zip-damaged", path=path) from error


def _entries(archive: zipfile.ZipFile, path: Path) -> dict[zipfile.ZipInfo, _Parts]:
    """Each with the parts of its name. Windows writes names in its own code page, and does not say which."""
    listed = archive.infolist()
    if len(listed) > _MOST_FILES:
        raise UserError("error.zip-files", path=path, limit=_MOST_FILES)
    unmarked = [entry for entry in listed if not entry.flag_bits & _NAME_IS_UTF_8]
    spelt = decode_names(b"\n".join(entry.orig_filename.encode("cp437") for entry in unmarked)).split("\n")
    respelt = dict(zip(unmarked, spelt, strict=False))
    names = {entry: PureWindowsPath(respelt.get(entry, entry.filename)) for entry in listed}
    if any(name.anchor or ".." in name.parts or (WINDOWS and ":" in str(name)) for name in names.values()):
        raise UserError("error.zip-escapes", path=path)
    return {entry: name.parts for entry, name in names.items() if name.parts[:1] not in ((), ("__MACOSX",))}


def _top_folder(entries: dict[zipfile.ZipInfo, _Parts]) -> str | None:
    """The one folder that holds everything, as in a code host's zip."""
    tops = {parts[0] if len(parts) > 1 or entry.is_dir() else None for entry, parts in entries.items()}
    return tops.pop() if len(tops) == 1 else None
