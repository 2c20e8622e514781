"""The versions that a project asks for, in its requirements.txt or environment.yml."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from gemmgui.system.text import decode

_LARGEST_BYTES = 1 << 20
_CONDA_PIN = re.compile(r"(?:[\w-]+::)?([\w.-]+) *=([\d.]+)(?:\.\*)?(?:=.*)?")
_TENSORFLOWS = ("tensorflow-gpu", "tensorflow-cpu")


class _CondaFile(msgspec.Struct):
    dependencies: list[str | dict[str, list[str]]] = []


def _lines_of(file: Path) -> Iterator[str]:
    """Its requirements as pip would write them."""
    text = decode(file.read_bytes()[:_LARGEST_BYTES])
    if file.suffix == ".txt":
        yield from (re.sub(r"(?:^|\s)#.*", "", line) for line in text.splitlines())
        return
    for each in msgspec.yaml.decode(text, type=_CondaFile).dependencies:
        if isinstance(each, dict):
            yield from each.get("pip", ())
        else:
            pin = _CONDA_PIN.fullmatch(each.strip())
            yield f"{pin[1]}=={pin[2].rstrip('.')}.*" if pin else each


def declared_in(folders: Iterable[Path]) -> dict[str, SpecifierSet]:
    """The bounds by package, from the first of these folders that has any."""
    bounds: dict[str, SpecifierSet] = {}
    for folder in folders:
        for name in ("environment.yaml", "environment.yml", "requirements.txt"):
            with suppress(OSError, msgspec.MsgspecError):  # a file that cannot be read declares nothing
                for line in _lines_of(folder / name):
                    with suppress(InvalidRequirement):  # such as an option of pip's
                        wanted = Requirement(line.strip())
                        package = canonicalize_name(wanted.name)
                        if wanted.specifier:
                            bounds["tensorflow" if package in _TENSORFLOWS else package] = wanted.specifier
        if bounds:
            break
    return bounds
