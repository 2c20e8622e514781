"""Reports as the JSON that docs/command-line.md promises, in the current language."""

from dataclasses import asdict, replace
from typing import Any

from gemmgui import SCHEMA
from gemmgui.model.finding import Finding
from gemmgui.model.ids import FixId, Outcome, Status
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Environment, Installation
from gemmgui.model.program import FailingLine
from gemmgui.model.report import Offer, Report
from gemmgui.model.run import Run, Trial
from gemmgui.model.story import Story

Json = dict[str, Any]


def report_json(report: Report) -> Json:
    probe = report.test and _run(report.test, report.fell_back)
    return {
        "schema": SCHEMA,
        "verdict": report.verdict,
        "summary": str(report.headline),
        "findings": list(map(_finding, report.findings)),
        "failing_line": report.failing_line and _failing_line(report.failing_line),
        "test": _run(report.script) if report.script else probe,
        "fixes": [row for offer in report.offers for row in _offer_rows(offer)],
        "notes": list(map(str, report.all_notes)),
        "ruled_out": list(map(str, report.ruled_out)),
        "harmless": list(map(str, report.harmless)),
        "probe": probe,
        "trials": list(map(_trial, report.trials)),
        "applied": [setting.id for setting in report.settings],
        "hints": [{"file": hint.file, "line": hint.line, "text": str(hint.message)} for hint in report.hints],
        "log": report.log and _log(report.log),
        "machine": report.machine and asdict(report.machine),
        "environment": report.environment and environment_json(report.environment),
        "installation": report.installation and _installation(report.installation),
        "cuda_check": report.cuda_check and asdict(report.cuda_check),
    }


def story_json(story: Story) -> Json:
    return {
        **report_json(story.first),
        "retest": story.retest and report_json(story.retest),
        "script": story.script and report_json(story.script),
        "note": story.note,
    }


def cure_json(report: Report) -> Json:
    """The keys that `gemmgui cure` adds."""

    def proven_on(offer: Offer) -> str | None:
        return None if offer.trial is not Outcome.PASSED else "program" if offer.on_program else "test"

    rows = [row | {"proven_on": proven_on(offer)} for offer in report.offers for row in _offer_rows(offer)]
    shown = ("status", "reached_end", "device", "folder", "command")
    program = report.program and {name: getattr(report.program, name) for name in shown}
    return {"program": program, "fixes": rows}


def clues_json(report: Report) -> list[Json]:
    return [
        {
            "cause": finding.cause,
            "clue": each.name,
            "strength": each.strength.name.lower(),
            "lines": each.clue.lines,
        }
        for finding in report.findings
        for each in finding.clues
    ]


def environment_json(environment: Environment) -> Json:
    return {name: value for name, value in asdict(environment).items() if name != "search_path"}


def _installation(installation: Installation) -> Json:
    return {name: value for name, value in asdict(installation).items() if name != "requirements"}


def _finding(finding: Finding) -> Json:
    return {
        "cause": finding.cause,
        "entry": finding.entry,
        "confidence": finding.confidence,
        "summary": str(finding.summary),
        "evidence": [*map(str, finding.evidence), *finding.lines],
        "why": str(finding.why),
        "steps": [str(step.text) for step in finding.steps],
    }


def _failing_line(line: FailingLine) -> Json:
    return {"place": str(line.place), "line": line.number, "code": line.code, "error": line.error}


def _run(run: Run, fell_back: bool = False) -> Json:
    stopped = run.status is Status.STOPPED
    return {
        "status": Status.FAILED if stopped or fell_back else run.status,
        "device": run.device,
        "step": run.stage,
        "error": run.error,
        "exit_code": run.exit_code,
        "seconds": run.seconds,
        "shapes": run.shapes,
        "skipped": run.skipped,
        "stopped": stopped,
        "gpu": run.gpu and run.gpu.uuid,
        "taken_mib": run.taken_mib,
    }


def _trial(trial: Trial) -> Json:
    return {
        "fixes": [trial.variation] if trial.variation else trial.fixes,
        "passed": trial.passed,
        "run": _run(trial.run),
    }


def _offer_rows(offer: Offer) -> list[Json]:
    """Fixes that passed only together get a row each, which names the others under "with"."""
    return [
        {
            "id": fix,
            "trial": offer.trial,
            "gpu": offer.gpu if fix in (FixId.SELECT_GPU, offer.fixes[0]) else None,
            "pid": offer.pid,
            "with": [other for other in offer.fixes if other is not fix],
            "title": str(offer.title),
            "change": str(offer.change),
            "cost": str(offer.cost),
            "code": offer.changes_and_code,
        }
        for fix in offer.fixes
    ]


def _log(log: LogFacts) -> Json:
    facts = asdict(replace(log, sightings=()))
    return {name: value for name, value in facts.items() if name not in ("sightings", "excerpt")}
