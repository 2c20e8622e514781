"""Runs every rule and ranks what they find."""

from dataclasses import replace

from gemmgui.diagnosis import (
    architecture,
    driver,
    hardware,
    installation,
    libraries,
    memory,
    placement,
    user_code,
)
from gemmgui.diagnosis.model import CONFIRMED, LIKELY, POSSIBLE, Facts, Finding

_MODULES = (memory, architecture, driver, libraries, placement, hardware, installation, user_code)
# A passing test says nothing against these, which depend on the moment or on the user's own program.
_BEYOND_THE_TEST = ("out-of-memory", "wrong-device", "gpu-timeout", "not-a-gpu-problem")
_TRANSIENT = ("memory-held-by-other-process", "memory-preallocated")


def diagnose(facts: Facts) -> list[Finding]:
    """Likeliest first, and one for each cause."""
    found = [finding for module in _MODULES for rule in module.RULES for finding in rule(facts)]
    best: dict[str, Finding] = {}
    for finding in sorted(found, key=lambda each: -each.weight):
        best.setdefault(finding.cause, finding)
    findings = list(best.values())
    if not facts.run:  # a paste may join several runs, so only its main cause can be certain
        findings[1:] = map(_at_most_likely, findings[1:])
    if findings and findings[0].confidence == CONFIRMED:
        return [finding for finding in findings if finding.confidence != POSSIBLE]
    return findings


def _at_most_likely(finding: Finding) -> Finding:
    return replace(finding, confidence=LIKELY) if finding.confidence == CONFIRMED else finding


def combine(live: list[Finding], logged: list[Finding]) -> list[Finding]:
    """This machine's findings, with what the user's own log adds to them."""
    if not live:

        def weight(finding: Finding) -> int:
            return finding.weight + (
                15 if finding.cause in _TRANSIENT and finding.confidence == POSSIBLE else 0
            )

        return sorted(map(_at_most_likely, logged), key=weight, reverse=True)
    theirs = {finding.cause: finding for finding in logged}
    findings = [
        replace(finding, lines=list(dict.fromkeys(finding.lines + theirs[finding.cause].lines)))
        if finding.cause in theirs
        else finding
        for finding in live
    ]
    known = {finding.cause for finding in live}
    # With no card here, the log came from another machine and stands by itself.
    elsewhere = known == {"no-gpu"}
    return findings + [
        _at_most_likely(finding)
        for finding in logged
        if finding.cause not in known
        and (
            elsewhere
            or finding.confidence == CONFIRMED
            or (finding.cause in _BEYOND_THE_TEST and finding.confidence == LIKELY)
        )
    ]
