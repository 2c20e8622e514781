"""Diagnoses a log alone, with no look at this machine."""

from gemmgui.diagnosis import notes
from gemmgui.diagnosis.case import LogCase
from gemmgui.diagnosis.engine import diagnose
from gemmgui.diagnosis.failing_line import failing_line
from gemmgui.fixes.fix import Consent, Fix, Tried
from gemmgui.fixes.registry import fixes_for
from gemmgui.i18n.messages import msg
from gemmgui.model.finding import in_question
from gemmgui.model.ids import TESTED_FRAMEWORKS, Cause, Confidence, Verdict
from gemmgui.model.log import LogFacts
from gemmgui.model.report import Offer, Report
from gemmgui.model.signs import GPU_FAILURES, Sign


def shows_failure(log: LogFacts) -> bool:
    return log.has(*GPU_FAILURES, Sign.OTHER_ERROR, Sign.CODE_ERROR, Sign.DATA_ERROR)


def explain(log: LogFacts) -> Report:
    case = LogCase(log)
    findings = diagnose(case)
    is_healthy = case.worked_on_gpu and not shows_failure(log)
    can_be_tested = case.framework in TESTED_FRAMEWORKS
    kinds = [kind for kind in fixes_for(in_question(findings)) if can_be_tested and kind.suits_log(log)]
    remarks = list(notes.about_log(log))
    for first in findings[:1]:
        remarks = [remark for remark in remarks if remark not in first.evidence]
        is_settled = first.confidence is Confidence.CONFIRMED or first.cause is Cause.NOT_A_GPU_PROBLEM
        is_settled |= first.is_known_error
        remarks += [msg("note.log-cannot-tell")] if can_be_tested and not is_settled else []
    return Report(
        verdict=Verdict.PROBLEM if findings else Verdict.OK if is_healthy else Verdict.UNKNOWN,
        findings=findings,
        offers=tuple(_untested(kind, log) for kind in kinds if kind.consent is not Consent.NONE),
        notes=tuple(remarks),
        harmless=notes.harmless(log),
        log=log,
        failing_line=failing_line(findings, log),
    )


def _untested(kind: type[Fix], log: LogFacts) -> Offer:
    return Offer(
        fixes=(kind.id,),
        title=msg(f"fix.{kind.id}"),
        change=msg(
            "offer.needs-program" if kind.tried is Tried.ON_THE_PROGRAM else "offer.needs-test", id=kind.id
        ),
        cost=msg(f"cost.{kind.id}"),
        code=kind.code_for(log),
    )
