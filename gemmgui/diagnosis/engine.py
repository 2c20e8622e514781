"""Looks for every cause's clues in a case, and ranks the causes that have any."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module

from gemmgui.diagnosis.case import Case, LiveCase
from gemmgui.diagnosis.entries import clue_from, known_errors_in
from gemmgui.diagnosis.other_frameworks import in_own_words
from gemmgui.diagnosis.rules import Rules
from gemmgui.model.finding import Clue, Finding, FiredClue, Strength
from gemmgui.model.ids import Cause, Confidence
from gemmgui.model.known_error import KnownError
from gemmgui.system import field_log


@cache
def rules_of(cause: Cause) -> Rules:
    rules: Rules = import_module(f"gemmgui.diagnosis.causes.{cause.name.lower()}").RULES
    return rules


def diagnose(case: Case) -> tuple[Finding, ...]:
    """One finding for each cause that has a clue, likeliest first."""
    errors = [] if isinstance(case, LiveCase) and case.worked_on_gpu else known_errors_in(case)
    findings = _ranked([found for cause in Cause if (found := _finding(rules_of(cause), case, errors))])
    if not isinstance(case, LiveCase):  # of a log, only the main cause can be certain
        findings[1:] = map(_at_most_likely, findings[1:])
    if findings and findings[0].confidence is Confidence.CONFIRMED:
        findings = [each for each in findings if each.confidence is not Confidence.POSSIBLE]
    return tuple(findings)


def _finding(rules: Rules, case: Case, errors: list[KnownError]) -> Finding | None:
    entries = [
        FiredClue(name=error.id, strength=error.strength, clue=clue_from(error, case))
        for error in errors
        if error.cause is rules.cause
    ][:1]  # the catalogue lists an error before those that follow from it
    by_rules = sorted(_fired_rules(rules, case), key=lambda each: -each.strength)
    fired = sorted([*entries, *by_rules], key=lambda each: -each.strength)
    if not fired:
        return None
    speaker = _speaker(entries, by_rules, case)
    evidence = [*(each for found in fired for each in found.clue.evidence), *rules.evidence(case)]
    finding = Finding(
        cause=rules.cause,
        confidence=fired[0].strength.confidence,
        summary=speaker.summary,
        lines=tuple(dict.fromkeys(line for found in fired for line in found.clue.lines)),
        evidence=tuple(dict.fromkeys(evidence)),
        steps=speaker.steps or tuple(rules.steps(case)),
        entry=speaker.entry,
        blamed_error=speaker.blamed_error,
        is_of_host_memory=speaker.is_of_host_memory,
        fixable=(by_rules or entries)[0].clue.fixable,
        clues=tuple(fired),
    )
    return in_own_words(finding, case)


def _speaker(entries: list[FiredClue], by_rules: list[FiredClue], case: Case) -> Clue:
    """The clue that words a finding. A known error has the cure that worked for others. A stronger rule
    outranks a family of errors, and a specific error only if it has measured."""
    if not entries or not by_rules:
        return (entries or by_rules)[0].clue
    entry, rule = entries[0], by_rules[0]
    says_more = rule.strength > entry.strength and not rule.clue.is_vague
    knows_more = says_more and (isinstance(case, LiveCase) or entry.strength < Strength.STRONG)
    return rule.clue if knows_more else entry.clue


def _fired_rules(rules: Rules, case: Case) -> Iterator[FiredClue]:
    passed = isinstance(case, LiveCase) and case.worked_on_gpu
    for rule in rules.clues:
        if not isinstance(case, rule.applies_to) or (passed and not rule.despite_a_pass):
            continue
        name = rule.look.__name__.replace("_", "-")
        try:
            clue = rule.look(case)
        except Exception as error:  # the other clues can still give the user an answer
            field_log.own_error(f"The clue {name} of {rules.cause} failed", error)
        else:
            yield from [FiredClue(name=name, strength=rule.strength, clue=clue)] if clue else []


def _weight(finding: Finding) -> int:
    return sum(each.strength for each in finding.clues)


def _explains(finding: Finding, other: Finding) -> bool:
    is_strong = finding.clues[0].strength >= Strength.STRONG
    return is_strong and other.cause in rules_of(finding.cause).explains_away


def _ranked(findings: list[Finding]) -> list[Finding]:
    """Sorts by confidence and then by weight of evidence, but puts each after any that explains it away."""
    waiting = sorted(findings, key=lambda each: (list(Confidence).index(each.confidence), -_weight(each)))
    ranked = []
    while waiting:
        candidate = waiting[0]
        while explanation := next((each for each in waiting if _explains(each, candidate)), None):
            candidate = explanation
        waiting.remove(candidate)
        ranked.append(candidate)
    return ranked


def _at_most_likely(finding: Finding) -> Finding:
    is_confirmed = finding.confidence is Confidence.CONFIRMED
    return replace(finding, confidence=Confidence.LIKELY) if is_confirmed else finding


def combine(live: Sequence[Finding], logged: Sequence[Finding]) -> tuple[Finding, ...]:
    """This machine's findings, with what the user's own log adds to them."""
    if not live:
        return tuple(map(_at_most_likely, sorted(logged, key=_place_after_a_pass)))
    theirs = {finding.cause: finding.lines for finding in logged}
    merged = [
        replace(each, lines=tuple(dict.fromkeys(each.lines + theirs.get(each.cause, ())))) for each in live
    ]
    causes = {finding.cause for finding in live}
    from_elsewhere = causes == {Cause.NO_GPU}  # with no card here, the log came from another machine
    added = [each for each in logged if each.cause not in causes and (from_elsewhere or _stands_alone(each))]
    return (*merged, *map(_at_most_likely, added))


def _place_after_a_pass(finding: Finding) -> int:
    if finding.confidence is not Confidence.POSSIBLE:
        return 0
    return 1 if rules_of(finding.cause).comes_and_goes else 2


def _stands_alone(finding: Finding) -> bool:
    """Whether a log's finding still holds when the test found something else."""
    if finding.confidence is Confidence.LIKELY:
        return rules_of(finding.cause).beyond_the_test
    return finding.confidence is Confidence.CONFIRMED
