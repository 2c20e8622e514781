"""Makes a support bundle. docs/bundle.md describes the format."""

import io
import json
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path

import msgspec

from gemmgui import __version__
from gemmgui.bundle import format_4
from gemmgui.bundle.manifest import FORMAT, Manifest
from gemmgui.bundle.redaction import redacted
from gemmgui.bundle.source_code import hidden_code
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import language, msg
from gemmgui.model.story import ProgramText, Story
from gemmgui.output.json_report import story_json
from gemmgui.output.page import html_page
from gemmgui.project.source import Source
from gemmgui.system import field_log
from gemmgui.system.files import can_write_in, save_for_user

_LONGEST_NAME = 40


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1)


def _memory_rows(story: Story) -> Iterator[str]:
    yield "run,seconds,gpu,used_mib\n"
    for name, run in story.runs.items():
        for sample in run.samples:
            for index, used in enumerate(sample.used_mib):
                yield f"{name},{sample.seconds},{index},{'' if used is None else used}\n"


def program_text(source: Source) -> ProgramText:
    """The program as a bundle may hold it."""
    return ProgramText(name=source.path.name, text="\n".join(map(hidden_code, source.cells)))


def bundle_files(story: Story) -> dict[str, str]:
    """Every file by its name, redacted, for the user to read before it is saved."""
    story = redacted(replace(story, own_log=field_log.latest_lines()))
    logs = {"pasted": story.first.log, **{name: run.log for name, run in story.runs.items()}}
    saved = [setting.row for setting in story.latest.settings]
    files = {
        "report.html": html_page(story),
        "report.json": _json(story_json(story)),
        **{f"logs/{name}.txt": log.excerpt for name, log in logs.items() if log and log.excerpt},
        "memory.csv": "".join(_memory_rows(story)),
        "fixes.json": _json({"saved": saved, "applied": list(map(str, story.applied))}),
    }
    if installation := story.first.installation:
        files["packages.txt"] = "".join(
            f"{name}=={each}\n" for name, each in sorted(installation.packages.items())
        )
        files["variables.txt"] = "".join(
            f"{name}={value}\n" for name, value in installation.variables.items()
        )
    texts = {"note.txt": story.note, "error.txt": story.error, field_log.FILE: story.own_log}
    texts["program.txt"] = story.program.text if story.program else ""
    files |= {name: text for name, text in texts.items() if text}
    files["story.json"] = format_4.encode(story)
    created = datetime.now(timezone.utc).isoformat(timespec="seconds")
    manifest = Manifest(
        format=FORMAT, gemmgui=__version__, created=created, language=language(), files=tuple(files)
    )
    return {**files, "manifest.json": _json(msgspec.to_builtins(manifest))}


def suggested_name(story: Story) -> str:
    """It differs from one bundle to the next, so that a teacher's folder can hold a whole class's."""
    student = "-".join(re.findall(r"\w+", story.name))[:_LONGEST_NAME]
    parts = ["gemmgui", student, f"{datetime.now():%Y%m%d-%H%M}", os.urandom(2).hex()]
    return "-".join(filter(None, parts)) + ".zip"


def check_destination(path: Path) -> None:
    """Refuses to replace any file but an earlier bundle."""
    if os.path.isdir(path):
        raise UserError("error.write", path=path, reason=msg("os.folder"))
    if not os.path.isdir(path.parent):
        raise UserError("error.write", path=path, reason=msg("os.missing"))
    if not can_write_in(path.absolute().parent) or (os.path.exists(path) and not os.access(path, os.W_OK)):
        raise UserError("error.write", path=path, reason=msg("os.denied"))
    if os.path.exists(path) and (path.stat().st_size or not path.is_file()):
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as old:
            if "story.json" in old.namelist():
                return
        raise UserError("error.would-replace", path=path)


def save_bundle(path: Path, files: dict[str, str]) -> None:
    check_destination(path)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    try:
        save_for_user(path, content.getvalue())
    except OSError as error:
        raise UserError("error.write", path=path, reason=reason(error)) from error
