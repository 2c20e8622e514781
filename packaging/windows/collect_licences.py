"""Gathers the licence of each package that gave the frozen program a file."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

# Texts that their own wheels leave out, in a folder for each package.
SUPPLIED = Path(__file__).with_name("licences")
SAME_LICENCE_AS = {"shiboken6": "pyside6-essentials"}
# Qt's wheels carry only a note on its commercial licence, which is not the one that applies here.
LICENCE_FILE = re.compile(r"(?!.*Qt-Commercial).*\.dist-info/(licenses/|sboms/|LICEN[CS]E|COPYING)")


class Package(NamedTuple):
    name: str
    version: str
    files: list[Path]
    texts: dict[str, Path]  # by the name that each takes in the package's folder


def texts_in(folder: Path) -> dict[str, Path]:
    return {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}


def wheels() -> Iterator[Package]:
    for wheel in metadata.distributions():
        name = wheel.name.lower().replace("_", "-")
        files = {str(file): Path(str(wheel.locate_file(file))) for file in wheel.files or []}
        texts = {
            file.partition("/")[2].removeprefix("licenses/"): path
            for file, path in files.items()
            if LICENCE_FILE.match(file)
        }
        texts |= texts_in(SUPPLIED / SAME_LICENCE_AS.get(name, name))
        yield Package(name, wheel.version, list(files.values()), texts)


def interpreter() -> Iterator[Package]:
    """Python and the C libraries beneath it: many packages in conda, and one from python.org."""
    prefix = Path(sys.base_prefix)
    for path in prefix.glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        files = [prefix / file for file in record["files"] if "site-packages" not in file]
        texts = texts_in(Path(record["extracted_package_dir"], "info", "licenses"))
        yield Package(record["name"], record["version"], files, texts | texts_in(SUPPLIED / record["name"]))
    if not (prefix / "conda-meta").exists():
        texts = {"LICENSE.txt": prefix / "LICENSE.txt"}
        yield Package("python", sys.version.split()[0], list(prefix.glob("python3*.dll")), texts)


def write(sources: Iterable[str | None], folder: Path) -> None:
    bundled = {Path(os.path.normpath(source)) for source in sources if source}
    for package in [*wheels(), *interpreter()]:
        if bundled.isdisjoint(package.files):
            continue
        if not package.texts:
            raise SystemExit(f"{package.name} is bundled with no licence: add it to {SUPPLIED}")
        for name, text in package.texts.items():
            target = folder / f"{package.name}-{package.version}" / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, target)
