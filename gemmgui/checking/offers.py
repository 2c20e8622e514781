"""Ranks the fixes for a report."""

from dataclasses import replace

from gemmgui.checking.search import is_worth_offering
from gemmgui.diagnosis.model import Facts, Finding
from gemmgui.experiments.model import Trial
from gemmgui.fixes.catalogue import PROPOSERS, together
from gemmgui.fixes.new_environment.plan import Plan, make_plan
from gemmgui.report import Offer

_MOST_OF_A_KIND = 4


def _remedies(facts: Facts, finding: Finding) -> list[str]:
    """A new environment is no way round an old driver if it needs a newer one too."""
    if finding.cause == "driver-too-old":
        plan = make_plan(facts)
        if isinstance(plan, Plan) and any(caveat.id == "plan.driver-first" for caveat in plan.caveats):
            return []
    return finding.remedies


def rank(facts: Facts, findings: list[Finding], attempts: list[tuple[list[Offer], Trial]]) -> list[Offer]:
    """What passed on a GPU, then what is untried, then what failed."""
    tried: dict[tuple[str, str | None], Offer] = {}
    for offers, trial in attempts:
        if offers and (len(offers) == 1 or (trial.passed and all(offer.settings for offer in offers))):
            outcome = "passed" if trial.passed else "failed"
            tried[offers[0].id, offers[0].gpu] = replace(together(offers), trial=outcome)
    passed = [offer for offer in tried.values() if offer.trial == "passed"]
    failed = [offer for offer in tried.values() if offer.trial == "failed"]
    covered = {fix for offer in passed for fix in offer.fixes}
    remedies = [fix for finding in findings for fix in _remedies(facts, finding) if fix not in covered]
    if remedies or covered:
        remedies += [] if facts.import_failed or facts.worked_on_gpu else ["use-cpu"]
    untried = [
        offer
        for fix in dict.fromkeys(remedies)
        for offer in [each for each in PROPOSERS[fix](facts) if is_worth_offering(each, facts)][
            :_MOST_OF_A_KIND
        ]
        if (offer.id, offer.gpu) not in tried
    ]
    ranked = passed + untried
    first_cause = findings[0].cause if findings else None

    def place(offer: Offer) -> int:
        if offer.id == "use-cpu":  # the last resort, unless it is the one thing that was seen to work
            return 1 if offer.trial == "passed" else 2
        return 0 if offer.id == "close-process" and first_cause == "memory-held-by-other-process" else 1

    return sorted(ranked, key=place) + failed
