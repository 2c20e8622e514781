"""A folder of bundles as one table."""

import csv
import io

from gemmgui.bundle.collection import Found
from gemmgui.bundle.manifest import Manifest
from gemmgui.model.machine import Gpu
from gemmgui.model.story import Story

COLUMNS = (
    "file", "created", "verdict", "cause", "confidence", "summary", "gpu", "memory_mib", "driver", "system",
    "python", "tensorflow", "best_fix", "trial", "applied", "final_verdict", "note", "error", "name",
)  # fmt: skip
Row = dict[str, str | int | None]


def _row(story: Story, manifest: Manifest) -> Row:
    report, latest = story.first, story.latest
    row: Row = {"created": manifest.created, "verdict": report.verdict, "summary": str(report.headline)}
    row |= {"applied": " ".join(each.id for each in latest.settings), "final_verdict": latest.verdict}
    for finding in report.findings[:1]:
        row |= {"cause": finding.cause, "confidence": finding.confidence}
    for offer in report.offers[:1]:
        row |= {"best_fix": " ".join(offer.fixes), "trial": offer.trial}
    if machine := report.machine:
        gpu = (report.test and report.test.gpu) or next(iter(machine.gpus), Gpu())
        row |= {
            "gpu": gpu.name,
            "memory_mib": gpu.total_mib,
            "driver": machine.driver,
            "system": machine.system,
        }
    if environment := report.environment:
        row |= {"python": environment.python_version, "tensorflow": environment.tensorflow}
    return row | {"note": story.note, "name": story.name}


def row_of(found: Found) -> Row:
    """One bundle's row. One that cannot be opened gets a row too, so that no student goes missing."""
    row = (
        _row(found.story, found.manifest) if found.story and found.manifest else {"error": str(found.refusal)}
    )
    return {**dict.fromkeys(COLUMNS), **row, "file": found.file}


def _inert(cell: str | int | None) -> str:
    text = " ".join(str("" if cell is None else cell).replace("\0", "").split())
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text


def as_csv(rows: list[Row]) -> str:
    """The rows as CSV. Every cell is quoted, since some spreadsheets split at a semicolon."""
    table = io.StringIO()
    table.write(",".join(COLUMNS) + "\n")
    writer = csv.writer(table, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows([_inert(row[column]) for column in COLUMNS] for row in rows)
    return table.getvalue()
