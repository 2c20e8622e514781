"""Finds every bundle in a folder, however it was handed in, and what should have been one and is not."""

import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePath, PurePosixPath

from gemmgui.bundle import reading
from gemmgui.bundle.manifest import Manifest
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.story import Story

_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".cab")
_UNFINISHED = (".part", ".crdownload", ".download")
_LITTER = (".", "__MACOSX", "Thumbs.db", "desktop.ini")  # how the names begin that systems leave about


@dataclass(frozen=True, kw_only=True)
class Found:
    """A bundle, or the reason why this is none."""

    file: str
    story: Story | None = None
    manifest: Manifest | None = None
    refusal: Message | None = None
    is_stray: bool = False  # a note or a picture, which does not even look like a bundle


def _opened(file: str, path: PurePath, read: Callable[[str], bytes]) -> Found:
    try:
        with reading.refusing_damage(path):
            story, manifest = reading.read_bundle(read, path)
    except UserError as error:
        return Found(file=file, refusal=error.message)
    return Found(file=file, story=story, manifest=manifest)


def _of_another_kind(file: str, path: PurePath) -> Found:
    if path.suffix.lower() in _OTHER_ARCHIVES:
        return Found(file=file, refusal=msg("error.other-archive", path=path))
    is_stray = path.suffix.lower() not in (*_UNFINISHED, ".zip")
    return Found(file=file, refusal=msg("error.bundle-damaged", path=path), is_stray=is_stray)


def _in_archive(file: str, path: PurePath, source: Path | BytesIO) -> list[Found]:
    """The bundles in a zip. It may hold several bundles, packed or unpacked. An archive within an archive is
    looked into once."""
    try:
        with reading.refusing_damage(path), reading.checked_archive(source, path) as archive:
            folders = reading.bundle_folders(archive)
            found = list(_beside_bundles(file, path, archive, may_unpack=isinstance(source, Path)))
            if len(folders) == 1 and all(each.is_stray for each in found):
                return [_opened(file, path, reading.reader_of(archive, folders[0]))]
            found += [
                _opened(f"{file}/{each}".rstrip("/"), path / each, reading.reader_of(archive, each))
                for each in folders
            ]
    except UserError as error:
        return [Found(file=file, refusal=error.message)]
    return found if any(not each.is_stray for each in found) else [_of_another_kind(file, path)]


def _beside_bundles(file: str, path: PurePath, archive: zipfile.ZipFile, may_unpack: bool) -> Iterator[Found]:
    folders = tuple(reading.bundle_folders(archive))
    for name in archive.namelist():
        inner = PurePosixPath(name)
        if name.endswith("/") or any(part.startswith(_LITTER) for part in inner.parts):
            continue
        if may_unpack and inner.suffix.lower() == ".zip":
            content = BytesIO(reading.reader_of(archive, "")(name))
            yield from _in_archive(f"{file}/{name}", path / inner, content)
        elif not (
            (other := _of_another_kind(f"{file}/{name}", path / inner)).is_stray and name.startswith(folders)
        ):
            yield other


def _in_folder(folder: Path, top: Path) -> Iterator[Found]:
    file = folder.relative_to(top).as_posix()
    try:
        entries = sorted(each for each in folder.iterdir() if not each.name.startswith(_LITTER))
    except OSError as error:
        yield Found(file=file, refusal=msg("error.read", path=folder, reason=reason(error)))
        return
    is_unpacked = any(each.name in reading.OWN_FILES for each in entries)
    if is_unpacked:
        yield _opened(file, folder, reading.reader_of_folder(folder))
    for path in entries:
        name = path.relative_to(top).as_posix()
        if os.path.isdir(path) and not path.is_symlink():
            yield from () if is_unpacked and path.name == "logs" else _in_folder(path, top)
        elif path.suffix.lower() == ".zip" or (not path.suffix and _is_zip_file(path)):
            yield from _in_archive(name, path, path)
        elif not ((other := _of_another_kind(name, path)).is_stray and is_unpacked):
            yield other


def _is_zip_file(path: Path) -> bool:
    return os.path.isfile(path) and zipfile.is_zipfile(path)


def is_archive_of_bundles(path: Path) -> bool:
    """Whether a zip file is a bundle, or has unpacked ones in it. Only the list of its files is read."""
    with suppress(UserError), reading.refusing_damage(path), zipfile.ZipFile(path) as archive:
        return bool(reading.bundle_folders(archive))
    return False


def holds_bundles(folder: Path) -> bool:
    """Whether one lies directly in it. This is quick, also beside a large data set."""
    return any(map(is_archive_of_bundles, folder.glob("*.[zZ][iI][pP]")))


def bundles_in(path: Path) -> list[Found]:
    """Takes a folder, or one archive."""
    found = list(_in_folder(path, path)) if os.path.isdir(path) else _in_archive(path.name, path, path)
    if all(each.is_stray for each in found):
        raise UserError("error.no-bundles", path=path) if path.is_dir() else _refusal(found[0])
    if len(found) == 1 and found[0].file in (".", path.name) and found[0].refusal:
        raise _refusal(found[0])
    return found


def _refusal(found: Found) -> UserError:
    assert found.refusal
    return UserError(found.refusal.id, **found.refusal.values)
