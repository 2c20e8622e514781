"""The packages of an environment, as their metadata describes them."""

import csv
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import PathDistribution
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from gemmgui.machine.compatibility import version
from gemmgui.machine.environments import METADATA_FOLDER


@dataclass(frozen=True, kw_only=True)
class Package:
    name: str
    version: str
    metadata: Path  # its .dist-info or .egg-info

    @property
    def site(self) -> Path:
        return self.metadata.parent

    @cached_property
    def _declared(self) -> list[Requirement]:
        found = []
        with suppress(OSError, ValueError):
            for line in PathDistribution(self.metadata).requires or []:
                with suppress(InvalidRequirement):  # old packages wrote what is no longer allowed
                    found.append(Requirement(line))
        return found

    def requirements(self, python: str | None, extras: Iterable[str] = ()) -> list[Requirement]:
        """Those that hold for this version of Python, and these extras."""
        short = ".".join(map(str, version(python, 2))) or "3"
        settings = [
            {"python_version": short, "python_full_version": python or short, "extra": extra}
            for extra in ("", *extras)
        ]
        return [
            each for each in self._declared if not each.marker or any(map(each.marker.evaluate, settings))
        ]

    def satisfies(self, requirement: Requirement) -> bool:
        return requirement.specifier.contains(self.version, prereleases=True)

    @cached_property
    def files(self) -> set[Path]:
        """Those that it was installed with, whether or not they are still there."""
        found = [self.metadata, *self.metadata.glob("*")]
        with suppress(OSError), open(self.metadata / "RECORD", encoding="utf-8", errors="replace") as record:
            found += [self.site / row[0] for row in csv.reader(record) if row]
        with suppress(OSError):
            listed = (self.metadata / "installed-files.txt").read_text("utf-8", "replace")
            found += [self.metadata / line for line in listed.splitlines()]
        return {Path(os.path.normpath(file)) for file in found}

    @property
    def lacks_code(self) -> bool:
        """Whether its files are gone, as when another package with the same files has been uninstalled."""
        code = (each for each in self.files if each.suffix in (".py", ".so", ".pyd", ".dll"))
        return any(each.is_relative_to(self.site) and not os.path.lexists(each) for each in code)


def name_of(requirement: Requirement) -> str:
    return canonicalize_name(requirement.name)


def every_package_in(site: Path) -> Iterator[Package]:
    """A name comes twice where one version was installed over another."""
    for entry in sorted(site.glob("*-info")):
        if found := METADATA_FOLDER.fullmatch(entry.name):
            yield Package(name=canonicalize_name(found[1]), version=found[2], metadata=entry)


def packages_by_name(sites: Sequence[Path]) -> dict[str, Package]:
    """An earlier folder shadows a later one, and within a folder the last to be installed counts."""
    by_age = (
        sorted(every_package_in(site), key=lambda each: each.metadata.lstat().st_mtime) for site in sites
    )
    return {package.name: package for packages in reversed(list(by_age)) for package in packages}


def conda_name(record: Path) -> str:
    return record.stem.rsplit("-", 2)[0]


def conda_records(prefix: Path) -> dict[str, Path]:
    """The file in conda-meta for each package that conda installed, by its name."""
    files = prefix.glob("conda-meta/*-*-*.json")
    return {canonicalize_name(conda_name(file)): file for file in files}


def is_condas(package: Package, prefix: Path) -> bool:
    record = conda_records(prefix).get(package.name)
    is_there = package.site.is_relative_to(prefix)
    return bool(is_there and record and record.stem.rsplit("-", 2)[1] == package.version)


def files_of_conda_record(record: Path) -> set[Path]:
    return {record, *(record.parents[1] / name for name in json.loads(record.read_bytes())["files"])}
