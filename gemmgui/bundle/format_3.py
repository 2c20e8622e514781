"""story.json as format 3 stores it: format 2, with findings' entries and the student's name and program."""

from typing import Any

import msgspec

from gemmgui.bundle import format_2


class ProgramText(msgspec.Struct, frozen=True):
    name: str
    text: str


class Finding(format_2.Finding, frozen=True):
    entry: str | None = None


class Report(format_2.Report, frozen=True):
    findings: tuple[Finding, ...]


class Story(format_2.Story, frozen=True):
    first: Report
    retest: Report | None
    script: Report | None
    name: str
    program: ProgramText | None


def migrated(fields: dict[str, Any]) -> dict[str, Any]:
    """A story's fields in this format, from format 2."""
    return fields | {"name": "", "program": None}
