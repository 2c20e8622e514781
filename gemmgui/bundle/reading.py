"""Opens someone else's bundle. It is read in memory, and nothing is unpacked."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path, PurePath, PureWindowsPath

import msgspec

from gemmgui import RESOURCES
from gemmgui.bundle import format_1, format_3, format_4
from gemmgui.bundle.manifest import FORMAT, Manifest
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import msg
from gemmgui.model.story import Story
from gemmgui.output.json_report import story_json
from gemmgui.output.page import html_page

LIMIT_MIB = 64  # packed or unpacked
OWN_FILES = ("manifest.json", "story.json")  # by which a folder is known for a bundle
Reader = Callable[[str], bytes]  # of a bundle's files, by name
_MOST_FILES = 2000
_MIGRATIONS = (format_1.migrated, format_3.migrated, format_4.migrated)  # from formats 1, 2 and 3
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
_BAD_CONTENT = (msgspec.MsgspecError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError)


@contextmanager
def refusing_damage(path: PurePath) -> Iterator[None]:
    try:
        yield
    except (*_BAD_ARCHIVE, *_BAD_CONTENT) as error:
        has_unknown_id = "Invalid enum value" in str(error)  # as of a cause or a fix that came later
        raise UserError(
            "error.newer-format" if has_unknown_id else "error.bundle-damaged", path=path
        ) from error
    except OSError as error:
        raise UserError("error.read", path=path, reason=reason(error)) from error


@contextmanager
def checked_archive(source: Path | BytesIO, path: PurePath) -> Iterator[zipfile.ZipFile]:
    too_large = UserError("error.bundle-large", path=path, limit=LIMIT_MIB)
    if isinstance(source, Path) and source.stat().st_size > LIMIT_MIB << 20:
        raise too_large
    with zipfile.ZipFile(source) as archive:
        entries = archive.infolist()
        if len(entries) > _MOST_FILES or sum(entry.file_size for entry in entries) > LIMIT_MIB << 20:
            raise too_large
        names = [PureWindowsPath(entry.filename) for entry in entries]
        if any(name.anchor or ".." in name.parts for name in names):
            raise UserError("error.bundle-escapes", path=path)
        yield archive


def bundle_folders(archive: zipfile.ZipFile) -> list[str]:
    """The folders of a zip that hold a bundle, as one that was zipped again has. Each ends in "/" or is
    ""."""
    split = [name.rpartition("/") for name in archive.namelist()]
    return sorted({folder + slash for folder, slash, name in split if name in OWN_FILES})


def reader_of(archive: zipfile.ZipFile, folder: str) -> Reader:
    def read(name: str) -> bytes:
        if archive.getinfo(folder + name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # the other methods unpack without a bound
        with archive.open(folder + name) as file:
            return file.read(LIMIT_MIB << 20)

    return read


def reader_of_folder(folder: Path) -> Reader:
    def read(name: str) -> bytes:
        if not (folder / name).is_file():
            raise KeyError(name)  # as an archive does
        with (folder / name).open("rb") as file:
            return file.read(LIMIT_MIB << 20)

    return read


def read_bundle(read: Reader, path: PurePath) -> tuple[Story, Manifest]:
    manifest = msgspec.json.decode(read("manifest.json"), type=Manifest)
    if manifest.format > FORMAT:
        raise UserError("error.newer-format", path=path)
    fields = msgspec.json.decode(read("story.json"))
    for migrated in _MIGRATIONS[max(0, manifest.format - 1) :]:
        fields = migrated(fields)
    story = replace(format_4.decode(fields), language=manifest.language)
    html_page(story)  # a story that cannot be shown is refused here, and not halfway through a page
    story_json(story)
    return story, manifest


def open_bundle(path: Path) -> tuple[Story, Manifest]:
    """One bundle, packed or unpacked."""
    with refusing_damage(path):
        if path.is_dir() and not (path / "manifest.json").exists():
            raise UserError("error.read", path=path, reason=msg("os.folder"))
        if path.is_dir():
            return read_bundle(reader_of_folder(path), path)
        with checked_archive(path, path) as archive:
            holds_archives = any(name.lower().endswith(".zip") for name in archive.namelist())
            if len(folders := bundle_folders(archive)) > 1 or (holds_archives and not folders):
                raise UserError("error.several-bundles", path=path)
            return read_bundle(reader_of(archive, folders[0]), path)


def examples() -> list[Path]:
    return sorted((RESOURCES / "examples").glob("*.zip"))
