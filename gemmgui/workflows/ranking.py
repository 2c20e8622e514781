"""Puts the fixes in the order that the user is offered them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gemmgui.fixes.fix import Fix, Tried
from gemmgui.fixes.registry import FIXES, fixes_for, fixes_in, together
from gemmgui.fixes.situation import Situation
from gemmgui.model.finding import Finding
from gemmgui.model.ids import Cause, FixId, Outcome
from gemmgui.model.report import Offer
from gemmgui.workflows.search import Result

NOT_OF_THE_GPU = (Cause.TENSORFLOW_BROKEN, Cause.NOT_A_GPU_PROBLEM)
_MOST_OF_A_KIND = 4


def rank(result: Result, findings: Sequence[Finding]) -> tuple[Offer, ...]:
    """What passed its trial, then what is untried, then the CPU, then what failed."""
    if not result.case.has_card:
        findings = [each for each in findings if each.cause in NOT_OF_THE_GPU]
    cpu_is_no_cure = any(finding.cause in (Cause.GPU_HIDDEN, *NOT_OF_THE_GPU) for finding in findings[:1])
    tried = _tried(result)
    passed = [offer for offer in tried.values() if offer.trial is Outcome.PASSED]
    failed = [offer for offer in tried.values() if offer.trial is Outcome.FAILED]
    proven = {fix for offer in passed for fix in offer.fixes}
    untried = [fix.offer for fix in _proposed(result, findings, proven) if _key(fix.offer) not in tried]

    def place(offer: Offer) -> int:
        fix = fixes_in(offer)[0]
        if fix.tried is Tried.LAST:
            return 2
        return 0 if fix.removes_the_cause and findings and fix.answers(findings[0]) else 1

    offers = (*sorted(passed + untried, key=place), *failed)
    return tuple(each for each in offers if not (cpu_is_no_cure and fixes_in(each)[0].tried is Tried.LAST))


def _key(offer: Offer) -> tuple[FixId, str | None]:
    return offer.fixes[0], offer.gpu


def _tried(result: Result) -> dict[tuple[FixId, str | None], Offer]:
    """One offer for each fix that was tried first. It has the others too, if it passed only with them."""
    offers = {}
    for attempt in result.attempts:
        fixes, passed = attempt.fixes, attempt.trial.passed
        if len(fixes) == 1 or (fixes and passed and all(fix.combines for fix in fixes)):
            offers[_key(fixes[0].offer)] = replace(
                together(fixes), trial=Outcome.PASSED if passed else Outcome.FAILED
            )
    return offers


def _proposed(result: Result, findings: Sequence[Finding], proven: set[FixId]) -> Iterator[Fix]:
    case = result.case
    situation, kinds = Situation.after(case), fixes_for(findings)
    others = [FIXES[kind.instead] for kind in kinds if kind.instead and kind.why_not(situation)]
    kinds = list(dict.fromkeys(kinds + others))
    if (kinds or proven) and not case.import_failed and not case.worked_on_gpu:
        kinds += [kind for kind in FIXES.values() if kind.tried is Tried.LAST and kind not in kinds]
    for kind in (each for each in FIXES.values() if each not in kinds and case.framework in each.frameworks):
        yield from kind.precautions(situation)
    for kind in (each for each in kinds if each.id not in proven):
        causes = [finding.cause for finding in findings if finding.cause in kind.cures]
        useful = [
            fix
            for fix in kind.propose(situation)
            if fix.could_change_anything(situation) and (not causes or any(map(fix.helps_with, causes)))
        ]
        yield from useful[:_MOST_OF_A_KIND]
