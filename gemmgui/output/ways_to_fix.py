"""The ways to fix a report's problem, best first: its offers, and what only the person can do."""

from dataclasses import dataclass
from enum import Enum, auto

from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.fix import Consent
from gemmgui.fixes.registry import FIXES
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.finding import Advice, Finding, in_question
from gemmgui.model.ids import Cause, FixId, Outcome
from gemmgui.model.report import Offer, Report
from gemmgui.output.theme import Tone

# The person mends these, and an untried offer is only a way round them.
_MENDED_BY_HAND = (Cause.DRIVER_BROKEN, Cause.DRIVER_TOO_OLD, Cause.TENSORFLOW_BROKEN)


class Kind(Enum):
    OFFER = auto()
    BY_HAND = auto()
    REHEARSAL = auto()  # the test passes, so a fix can be found only by trying the user's program


@dataclass(frozen=True, kw_only=True)
class Way:
    kind: Kind
    offer: Offer | None = None
    steps: tuple[Advice, ...] = ()
    supposing: Finding | None = None  # the cause that its steps cure, where that is one of several

    @property
    def title(self) -> Message:
        if self.offer:
            return self.offer.title
        if self.supposing:
            return msg("way.supposing", cause=self.supposing.lead)
        return msg("way.by-hand" if self.kind is Kind.BY_HAND else "way.rehearsal")


def ways_to_fix(report: Report, can_rehearse: bool = False) -> list[Way]:
    offers = report.open_offers
    ways = [Way(kind=Kind.OFFER, offer=offer) for offer in offers]
    if report.is_well or any(_does_more_than_the_steps(offer, report) for offer in offers):
        return ways
    place = 0 if not offers or _steps_lead(report, offers[0]) else len(ways)
    ways[place:place] = _by_hand(report)
    if can_rehearse and not report.program and (report.test_passed or report.script):
        removes_it = offers and FIXES[offers[0].fixes[0]].removes_the_cause
        ways.insert(1 if removes_it else 0, Way(kind=Kind.REHEARSAL))
    return sorted(ways, key=lambda way: bool(way.offer and way.offer.is_last_resort))


def _does_more_than_the_steps(offer: Offer, report: Report) -> bool:
    """Steps by hand reach only the first fault, where a cure got past several or rewrote several lines."""
    reaches_more = len(report.hurdles) > 1 or FixId.UPDATE_CODE in offer.fixes
    return offer.on_program and offer.is_proven_cure and reaches_more


def _by_hand(report: Report) -> list[Way]:
    """The first cause's steps. Where only a log speaks and it cannot decide, the next causes' too."""
    is_from_a_log = not report.script and (not report.test or report.test_passed)
    causes = [each for each in in_question(report.findings)[: None if is_from_a_log else 1] if each.steps]
    return [
        Way(kind=Kind.BY_HAND, steps=each.steps, supposing=each if len(causes) > 1 else None)
        for each in causes
    ]


def _steps_lead(report: Report, best: Offer) -> bool:
    if not report.run:  # nothing could be tried, and the steps were written for this very error
        return True
    is_a_way_round = not best.trial and not any(FIXES[fix].removes_the_cause for fix in best.fixes)
    return is_a_way_round and any(first.cause in _MENDED_BY_HAND for first in report.findings[:1])


def proof_of(offer: Offer) -> Message:
    if offer.is_partial:
        return msg("proof.partial")
    if offer.is_last_resort and offer.trial is Outcome.PASSED:
        return msg("proof.slow")
    return msg("proof.program" if offer.on_program else f"proof.{offer.trial or 'untried'}")


def tone_of_proof(offer: Offer) -> Tone:
    """Green is for a cure. The CPU passes any test, and is none."""
    if offer.trial is Outcome.PASSED:
        return Tone.GOOD if offer.is_proven_cure else Tone.WARNING
    return Tone.BAD if offer.trial else Tone.WAITING


def facts_of(offer: Offer) -> list[Message]:
    """What it downloads, what it touches, and whether it can be undone."""
    kinds = [FIXES[fix] for fix in offer.fixes]
    downloads = any(kind.consent is Consent.DOWNLOAD or issubclass(kind, Downloadable) for kind in kinds)
    consent = max((kind.consent for kind in kinds), key=lambda each: each.value)
    download = (
        "fact.downloaded" if offer.is_downloaded else "fact.downloads" if downloads else "fact.no-download"
    )
    return [msg(download), msg(f"fact.{consent.name.lower()}")]


def code_of(offer: Offer) -> str:
    """What the person would write or type to do the same without gemmgui."""
    return "" if FixId.OTHER_ENVIRONMENT in offer.fixes else offer.code
