"""Prints a report."""

from collections.abc import Iterator

from gemmgui.cli import console
from gemmgui.messages import tr
from gemmgui.presentation import Block, as_text, diagnosis_blocks, offer_blocks
from gemmgui.report import Offer, Report, to_json
from gemmgui.shell import command_line


def _command(offer: Offer, report: Report) -> Iterator[Block]:
    if report.environment and report.machine and offer.trial != "failed":
        words = ["gemmgui", "fix", *offer.fixes, "--python", report.environment.python]
        words += ["--gpu", offer.gpu] if offer.gpu else ["--pid", str(offer.pid)] if offer.pid else []
        for script in {
            hint.file for hint in report.hints if hint.variable and not hint.file.endswith(".xml")
        }:
            words += ["--script", script]
        yield Block("code", command_line(words, report.machine.system))
    elif offer.code and not report.environment:
        yield Block("code", offer.code)


def show_report(report: Report, as_json: bool, **more: object) -> int:
    """Returns the exit status that its verdict calls for."""
    if as_json:
        console.show_json({**to_json(report), **more})
    else:
        blocks = diagnosis_blocks(report)
        for number, offer in enumerate(report.offers, 1):
            title, *details = offer_blocks(offer)
            blocks.append(Block("heading", tr("offer.numbered", number=number, line=title.text)))
            blocks += [*details, *_command(offer, report)] if offer.trial != "failed" else []
        console.show(as_text(blocks))
    return int(report.verdict != "ok")
