"""Diagnoses a log alone, with no look at this machine."""

from gemmgui.diagnosis import notes
from gemmgui.diagnosis.engine import diagnose
from gemmgui.diagnosis.model import CONFIRMED, Facts
from gemmgui.fixes import snippets
from gemmgui.logs.model import LogFacts
from gemmgui.messages import msg
from gemmgui.report import Offer, Report


def shows_failure(log: LogFacts) -> bool:
    return Facts(log).failed_on_gpu or log.has("other-error", "code-error", "data-error")


def explain(log: LogFacts) -> Report:
    facts = Facts(log)
    findings = diagnose(facts)
    healthy = facts.worked_on_gpu and not shows_failure(log)
    report = Report("problem" if findings else "ok" if healthy else "unknown", findings, log=log)
    said = [each for finding in findings[:1] for each in finding.evidence]
    report.notes = [note for note in notes.about_log(log) if note not in said]
    report.harmless = notes.harmless(log)
    if log.framework in ("pytorch", "jax"):
        return report
    if findings and findings[0].confidence != CONFIRMED and findings[0].cause != "not-a-gpu-problem":
        report.notes.append(msg("note.log-cannot-tell"))
    generation = log.tensorflow or ("1" if log.has("before-2") else None)
    for fix in dict.fromkeys(fix for finding in findings[:3] for fix in finding.remedies):
        code = snippets.memory_growth(generation) if fix == "memory-growth" else ""
        report.offers.append(
            Offer(fix, msg(f"fix.{fix}"), msg("offer.needs-test", id=fix), msg(f"cost.{fix}"), code)
        )
    return report
