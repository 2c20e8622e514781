"""story.json as format 4 stores it: format 3, with how far a rehearsal got, changed lines and PyTorch."""

import re
from typing import Any

import msgspec

from gemmgui.bundle import format_2, format_3
from gemmgui.bundle.format_2 import Message
from gemmgui.model import story

Fields = dict[str, Any]
# How format 3 told what format 4 has fields for.
_DIFF = re.compile(r"(?m)(?:^# (.*)\n)?((?:^- .*\n)+)((?:^\+ .*\n?)+)")
_TO_DO, _RECAP = ("note.run-copy", "note.run-with"), ("note.script-untested", "note.was-wrong")
_OF_HOST_MEMORY = ("oom.host", "ram.")


class ChangedLine(msgspec.Struct, frozen=True):
    place: Message | None
    reason: Message | None
    before: str
    after: str
    part: Message | None = None
    line: int | None = None


class Hurdle(msgspec.Struct, frozen=True):
    fault: Message
    place: Message | None
    fix: Message | None
    reach: Message | None
    tried_in_vain: tuple[Message, ...]


class FailingLine(msgspec.Struct, frozen=True):
    place: Message
    number: int
    code: str
    error: str


class Offer(format_2.Offer, frozen=True):
    changes: tuple[ChangedLine, ...]
    is_partial: bool
    is_downloaded: bool = False
    is_applied: bool = False


class Advice(format_2.Advice, frozen=True):
    follows: bool = False


class Finding(format_2.Finding, frozen=True):
    steps: tuple[Advice, ...]
    entry: str | None
    is_of_host_memory: bool


class ProgramResult(format_2.ProgramResult, frozen=True):
    reached_end: bool
    unchecked: Message | None
    folder: str


class Environment(format_2.Environment, frozen=True):
    pytorch: str | None = None


class Report(format_2.Report, frozen=True):
    environment: Environment | None
    findings: tuple[Finding, ...]
    offers: tuple[Offer, ...]
    program: ProgramResult | None
    to_do: tuple[Message, ...]
    recap: tuple[Message, ...]
    hurdles: tuple[Hurdle, ...] = ()
    failing_line: FailingLine | None = None


class Story(format_2.Story, frozen=True):
    first: Report
    retest: Report | None
    script: Report | None
    name: str
    program: format_3.ProgramText | None
    full_run_failed: bool


def migrated(fields: Fields) -> Fields:
    """A story's fields in this format, from format 3."""
    reports = {name: fields[name] and _report(fields[name]) for name in ("first", "retest", "script")}
    return fields | reports | {"full_run_failed": False}


def _report(report: Fields) -> Fields:
    program, notes = report["program"], report["notes"]
    ending = {"reached_end": program and program["status"] == "finished", "unchecked": None, "folder": ""}
    return report | {
        "findings": [
            {"entry": None, **each, "is_of_host_memory": each["summary"]["id"].startswith(_OF_HOST_MEMORY)}
            for each in report["findings"]
        ],
        "offers": list(map(_offer, report["offers"])),
        "program": program and program | ending,
        "to_do": [each for each in notes if each["id"] in _TO_DO],
        "recap": [each for each in notes if each["id"] in _RECAP],
        "notes": [each for each in notes if each["id"] not in _TO_DO + _RECAP],
    }


def _offer(offer: Fields) -> Fields:
    def unmarked(lines: str) -> str:
        return "\n".join(line[2:] for line in lines.splitlines())

    changes = [
        {
            "place": {"id": "place.as-stored", "values": {"text": place}, "english": place}
            if place
            else None,
            "reason": None,
            "before": unmarked(before),
            "after": unmarked(after),
        }
        for place, before, after in _DIFF.findall(offer["code"])
    ]
    code = _DIFF.sub("", offer["code"]).strip() if changes else offer["code"]
    return offer | {"changes": changes, "code": code, "is_partial": False}


def encode(told: story.Story) -> str:
    return msgspec.json.encode(msgspec.convert(told, Story, from_attributes=True)).decode()


def decode(fields: object) -> story.Story:
    """Takes the file's JSON, once it is parsed."""
    return msgspec.convert(msgspec.convert(fields, Story), story.Story, from_attributes=True)
