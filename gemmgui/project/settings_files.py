"""Finds the YAML, JSON, INI and TOML files that a program names, and the whole numbers in them."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gemmgui.i18n.errors import UserError
from gemmgui.project.source import SETTINGS_SUFFIXES, Source

_DEEPEST, _MOST_FOLDERS, _LARGEST = 2, 300, 256 << 10
# These formats write a named number alike. A comment is matched too, so that it is passed over.
_ENTRY = re.compile(
    r"""(?m)(?:^|\s)[#;].*|(?<![\w-])(?P<key>[A-Za-z_][\w-]{0,80})["']?[ \t]*[:=][ \t]*["']?"""
    r"""(?P<number>\d{1,9})(?=["']?[ \t]*(?:[,}#;\r]|$))"""
)


class Entry(NamedTuple):
    key: str
    number: int
    start: int
    end: int


def entries_in(source: Source) -> Iterator[Entry]:
    for found in _ENTRY.finditer(source.text):
        if found["key"]:
            yield Entry(found["key"], int(found["number"]), *found.span("number"))


def _files_below(top: Path) -> Iterator[Path]:
    for folder, inner, names in islice(os.walk(top), _MOST_FOLDERS):
        goes_deeper = len(Path(folder).relative_to(top).parts) < _DEEPEST
        inner[:] = sorted(each for each in inner if goes_deeper and not each.startswith("."))
        yield from (Path(folder, each) for each in sorted(names) if each.lower().endswith(SETTINGS_SUFFIXES))


def settings_files(sources: Sequence[Source], arguments: Sequence[str], folder: Path) -> list[Source]:
    """Those that the arguments name, or else those near the program whose names are in its code."""
    given = (
        folder / word.rpartition("=")[2] for word in arguments if word.lower().endswith(SETTINGS_SUFFIXES)
    )
    paths = [path for path in given if os.path.isfile(path)]
    if not paths:
        near = dict.fromkeys(path for top in (folder, sources[0].path.parent) for path in _files_below(top))
        paths = [path for path in near if any(path.name in each.text for each in sources)]
    found = []
    for path in paths:
        with suppress(UserError, OSError):
            found += [Source.read(Path(os.path.normpath(path)))] if path.stat().st_size <= _LARGEST else []
    return found
