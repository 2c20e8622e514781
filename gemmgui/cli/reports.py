"""Prints a report."""

from collections.abc import Iterator
from pathlib import Path

from gemmgui.cli import console
from gemmgui.i18n.messages import tr
from gemmgui.model.ids import FixId, Outcome, Verdict
from gemmgui.model.report import Offer, Report
from gemmgui.output.blocks import Block, as_text, diagnosis_blocks, offer_blocks
from gemmgui.output.json_report import report_json
from gemmgui.system.shell import command_line


def _how_to_apply(offer: Offer, report: Report, program: Path | None) -> Iterator[Block]:
    if offer.changes:
        yield Block("code", offer.changes_and_code)
    elif report.environment and report.machine and FixId.OTHER_ENVIRONMENT not in offer.fixes:
        words = ["gemmgui", "fix", *offer.fixes, "--python", report.environment.python]
        words += ["--gpu", offer.gpu] if offer.gpu else ["--pid", str(offer.pid)] if offer.pid else []
        hinted = (hint.file for hint in report.hints if hint.assignment and not hint.in_run_configuration)
        if script := program or next(hinted, None):
            words += ["--script", str(script)]
        yield Block("code", command_line(words, report.machine.system))
    elif offer.code:
        yield Block("code", offer.code)


def report_text(report: Report, program: Path | None = None) -> str:
    blocks = diagnosis_blocks(report)
    for number, offer in enumerate(report.offers, 1):
        title, *details = offer_blocks(offer)
        blocks.append(Block("heading", tr("offer.numbered", number=number, line=title.text)))
        if offer.trial is not Outcome.FAILED:
            blocks += [*details, *_how_to_apply(offer, report, program)]
    return as_text(blocks)


def show_report(report: Report, as_json: bool, program: Path | None = None, /, **more: object) -> int:
    """Prints it, and returns the exit status that its verdict calls for. `more` are further JSON keys."""
    if as_json:
        console.show_json({**report_json(report), **more})
    else:
        console.show(report_text(report, program))
    return int(report.verdict is not Verdict.OK)
