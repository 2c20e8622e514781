"""Makes a support bundle. docs/bundle.md describes the format."""

import io
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timezone
from pathlib import Path

from gemmgui import __version__
from gemmgui.bundle.page import html_page
from gemmgui.bundle.redaction import redacted
from gemmgui.bundle.story import Story
from gemmgui.fixes.store import can_write_in
from gemmgui.messages import UserError, language, msg, reason
from gemmgui.storage import write_atomically

FORMAT = 1


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1)


def _memory_rows(story: Story) -> Iterator[str]:
    yield "run,seconds,gpu,used_mib\n"
    for name, run in story.runs.items():
        for sample in run.samples:
            for index, used in enumerate(sample.used_mib):
                yield f"{name},{sample.seconds},{index},{'' if used is None else used}\n"


def bundle_files(story: Story) -> dict[str, str]:
    """Every file by its name, redacted, for the user to read before it is saved."""
    story = redacted(story)
    first, latest = story.first, story.reports[-1]
    logs = {"pasted": first.log, **{name: run.log for name, run in story.runs.items()}}
    files = {
        "report.html": html_page(story),
        "report.json": _json(story.to_json()),
        **{f"logs/{name}.txt": log.excerpt for name, log in logs.items() if log and log.excerpt},
        "memory.csv": "".join(_memory_rows(story)),
        "fixes.json": _json(
            {"saved": list(map(asdict, latest.settings)), "applied": list(map(str, story.applied))}
        ),
    }
    if installation := first.installation:
        files["packages.txt"] = "".join(
            f"{name}=={each}\n" for name, each in sorted(installation.packages.items())
        )
        files["variables.txt"] = "".join(
            f"{name}={value}\n" for name, value in installation.variables.items()
        )
    files |= {name: text for name, text in (("note.txt", story.note), ("error.txt", story.error)) if text}
    files["story.json"] = json.dumps(asdict(story), ensure_ascii=False)
    created = datetime.now(timezone.utc).isoformat(timespec="seconds")
    manifest = {"format": FORMAT, "gemmgui": __version__, "created": created, "language": language()}
    return {**files, "manifest.json": _json({**manifest, "files": list(files)})}


def check_destination(path: Path) -> None:
    """Only an earlier bundle is ever replaced."""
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
        write_atomically(path, content.getvalue())
    except OSError as error:
        raise UserError("error.write", path=path, reason=reason(error)) from error
