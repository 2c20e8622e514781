"""A report's cause for a beginner: one short sentence, how it is known, and the details to fold away."""

from collections.abc import Iterator

from gemmgui.i18n.messages import Message, tr
from gemmgui.logs.cleaning import plain
from gemmgui.model.ids import Cause, Confidence, Device, Outcome, Verdict
from gemmgui.model.log import LogFacts
from gemmgui.model.report import Report
from gemmgui.output.glance import Banner, Excerpt, Line
from gemmgui.output.theme import Tone
from gemmgui.output.ways_to_fix import tone_of_proof
from gemmgui.output.wording import for_the_window

_NAMES_FILES = ("missing.files", "broken.runtime", "evidence.library-found", "evidence.library-elsewhere")
_SAID_BY_THE_OFFER = ("evidence.growth-passed", "evidence.limit-passed", "evidence.other-gpu-passed")
_MOST_OTHERS = 3


def _is_plain(summary: Message) -> bool:
    return "error" not in summary.values and summary.id not in _NAMES_FILES


def cause_banner(report: Report) -> Banner:
    if not report.findings:
        if report.verdict is Verdict.OK:
            return Banner(Tone.GOOD, tr("lead.none"), str(report.headline))
        return Banner(Tone.WARNING, tr("lead.unknown"), str(report.headline))
    finding = report.findings[0]
    tone = Tone.WARNING if finding.confidence is Confidence.POSSIBLE else Tone.BAD
    detail = str(finding.summary) if _is_plain(finding.summary) else ""
    return Banner(
        Tone.INFO if finding.cause is Cause.NO_GPU else tone,
        str(finding.lead),
        detail,
        tr(f"sure.{finding.confidence}"),
    )


def how_we_know(report: Report) -> list[Line]:
    lines = list(_what_was_run(report))
    for finding in report.findings[:1]:
        told = [finding.summary] if "error" in finding.summary.values and not report.failing_line else []
        told += [each for each in finding.evidence if each.id not in (*_NAMES_FILES, *_SAID_BY_THE_OFFER)]
        lines += [Line(Tone.INFO, str(each)) for each in told]
    for offer in (each for each in report.open_offers if each.trial is Outcome.PASSED):
        proof = (
            "program-further" if offer.is_partial else "program-cured" if offer.on_program else "test-cured"
        )
        lines.append(Line(tone_of_proof(offer), tr(f"known-by.{proof}", fix=offer.title)))
    return lines


def _what_was_run(report: Report) -> Iterator[Line]:
    if run := report.script:
        result = "failed" if run.broke_off else run.device or "unseen"
        tone = Tone.BAD if run.broke_off else Tone.GOOD if run.passed_on_gpu else Tone.WARNING
        yield Line(tone, tr(f"known-by.program-{result}"))
    if run := report.test:
        if run.passed:
            tone = Tone.GOOD if run.device is Device.GPU else Tone.WARNING
            yield Line(tone, tr(f"known-by.test-{run.device or Device.CPU}"))
        else:
            yield Line(Tone.BAD, tr("known-by.test-failed", step=run.name_of(run.stage)))
    if report.log and not report.script and not report.test:
        yield Line(Tone.INFO, tr("known-by.log"))


def other_causes(report: Report) -> list[Line]:
    others = report.findings[1 : 1 + _MOST_OTHERS]
    return [Line(Tone.WARNING, str(each.lead), tr(f"sure.{each.confidence}")) for each in others]


def notes(report: Report) -> list[Line]:
    return [Line(Tone.INFO, str(for_the_window(note))) for note in report.all_notes]


def excerpts(report: Report) -> list[Excerpt]:
    told = [each for finding in report.findings for each in (finding.summary, *finding.evidence)]
    theirs, ours = lines_by_source(report)
    ruled_out = report.ruled_out if report.verdict is not Verdict.OK else ()
    folds = [
        Excerpt(tr("fold.your-lines"), "\n".join(theirs)),
        Excerpt(tr("fold.program-lines" if report.script else "fold.test-lines"), "\n".join(ours)),
        Excerpt(tr("fold.files"), "\n".join(str(each) for each in told if each.id in _NAMES_FILES), False),
        Excerpt(tr("heading.ruled-out"), "\n".join(map(str, ruled_out)), False),
        Excerpt(tr("heading.harmless"), "\n".join(map(str, report.harmless)), False),
    ]
    return [fold for fold in folds if fold.text]


def lines_by_source(report: Report) -> tuple[list[str], list[str]]:
    """The quoted lines that are in the error that the user gave, and those that our own runs printed."""
    runs = [run for run in (report.script, report.test, *(each.run for each in report.trials)) if run]
    lines = list(dict.fromkeys(line for finding in report.findings for line in finding.lines))
    if not lines:
        lines = [run.first_error_line for run in runs[:1] if run.first_error_line]
    if not report.log:
        return [], lines
    ours = _found_in([run.log for run in runs], lines)
    given = _found_in([report.log], lines)
    return [line for line in lines if line in given or line not in ours], ours


def _found_in(logs: list[LogFacts], lines: list[str]) -> list[str]:
    """Those of the lines that are in these logs. Blanks are ignored, since a log may have folded one."""
    texts = ["".join(plain(log.excerpt).split()) for log in logs]
    return [line for line in lines if any("".join(line.split()).strip("…") in text for text in texts)]
