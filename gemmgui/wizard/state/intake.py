"""Works out what the user has pasted or dropped, and reads it."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from gemmgui.bundle.collection import holds_bundles, is_archive_of_bundles
from gemmgui.i18n.errors import UserError
from gemmgui.logs.reader import IsAPicture, read_file, read_text
from gemmgui.model.ids import Verdict
from gemmgui.model.report import Report
from gemmgui.project.archive import Archive
from gemmgui.project.entries import NoEntry, entry_of
from gemmgui.project.project import Project
from gemmgui.project.statements import parse
from gemmgui.workflows.explain import explain, shows_failure

_LONGEST_CODE = 200_000
_INTERPRETER = re.compile(r"(?i)python[\d.]*w?(\.exe)?")


@dataclass(frozen=True, kw_only=True)
class Given:
    """A notebook gives both of the first two."""

    explained: Report | None = None
    program: Project | None = None
    python: Path | None = None
    bundles: Path | None = None  # one, or a folder of them
    archive: Archive | None = None  # of a project, which is not unpacked until the user agrees


def read_given(source: str | Path | Archive, cancel: Event) -> Given:
    if isinstance(source, Archive):
        return _from_folder(source.unpack(cancel))
    if isinstance(source, Path):
        return _from_folder(source) if source.is_dir() else _from_file(source, cancel)
    if not source or source.isspace():
        return Given()
    if _is_code(source):
        raise UserError("intake.code")
    return Given(explained=explain(read_text(source, "", cancel)))


def _is_code(text: str) -> bool:
    tree = parse(text) if len(text) < _LONGEST_CODE else None
    return bool(tree and any(isinstance(node, ast.Import | ast.ImportFrom) for node in tree.body))


def _from_folder(folder: Path) -> Given:
    """Reads a folder as a project or as bundles. A project may have zip files too, of its data."""
    if holds_bundles(folder):
        return Given(bundles=folder)
    try:
        return Given(program=Project.read(entry_of(folder), here=folder).studied())
    except NoEntry:
        if any(folder.glob("*.[zZ][iI][pP]")):
            return Given(bundles=folder)
        raise


def _from_file(path: Path, cancel: Event) -> Given:
    kind = path.suffix.lower()
    if kind == ".zip":
        archive = None if is_archive_of_bundles(path) else Archive.of_a_project(path)
        return Given(archive=archive) if archive else Given(bundles=path)
    if _INTERPRETER.fullmatch(path.name):
        return Given(python=path)
    if kind in (".py", ".pyw"):
        return Given(program=Project.read(path).studied())
    try:
        log = read_file(path, cancel)
    except IsAPicture as error:
        raise UserError("intake.picture") from error
    report = explain(log)
    if kind != ".ipynb":
        return Given(explained=report)
    has_an_error = report.verdict is Verdict.PROBLEM or shows_failure(log)
    return Given(explained=report if has_an_error else None, program=Project.read(path).studied())
