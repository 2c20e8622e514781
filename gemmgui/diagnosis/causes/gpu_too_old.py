"""The card is older than any that this build has code for."""

from gemmgui.diagnosis.case import Case, LiveCase, LogCase
from gemmgui.diagnosis.generations import (
    NO_CODE,
    SYMPTOMS,
    capability,
    evidence_of,
    may_be_of_another_card,
    pytorch_verdict,
)
from gemmgui.diagnosis.remedies import shared
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.compatibility import TURING, VOLTA, version
from gemmgui.model.finding import Clue, Strength
from gemmgui.model.ids import Cause, Link
from gemmgui.model.signs import Sign

RULES = Rules(
    cause=Cause.GPU_TOO_OLD,
    breaks=Link.TENSORFLOW,
    # Mending the driver or the libraries would not help.
    explains_away=[
        Cause.DRIVER_BROKEN,
        Cause.DRIVER_TOO_OLD,
        Cause.LIBRARY_MISSING,
        Cause.LIBRARY_MISMATCH,
        Cause.GPU_TOO_NEW,
        Cause.MEMORY_HELD_BY_OTHER_PROCESS,
        Cause.OUT_OF_MEMORY,
    ],
    steps=lambda case: shared(case, "step.older-build"),
    evidence=lambda case: evidence_of(Cause.GPU_TOO_OLD, case),
)


def _clue(case: Case, summary: Message | None = None) -> Clue | None:
    if case.worked_on_gpu or case.is_cpu_build:
        return None
    return Clue(
        summary=summary or msg("too-old.card", gpu=case.gpu.label, capability=capability(case)),
        lines=case.log.lines(Sign.BELOW_MINIMUM, Sign.TORCH_ARCHITECTURE, *SYMPTOMS),
    )


def _by_the_table(case: Case) -> Clue | None:
    card, build = capability(case), case.release
    if not build or not card or version(card) >= VOLTA or build.has_code(card):
        return None
    return _clue(case, msg("too-old.named", gpu=case.gpu.label, capability=card, tensorflow=case.tensorflow))


@RULES.clue(Strength.PROOF, LiveCase)
def installed_release_has_no_code(case: LiveCase) -> Clue | None:
    return _by_the_table(case)


@RULES.clue(Strength.STRONG, LogCase)
def logged_release_has_no_code(case: LogCase) -> Clue | None:
    return _by_the_table(case)


@RULES.clue(Strength.PROOF, Case)
def framework_says_so(case: Case) -> Clue | None:
    said = case.log.has(Sign.BELOW_MINIMUM) or pytorch_verdict(case.log) is Cause.GPU_TOO_OLD
    return _by_the_table(case) or _clue(case) if said and not may_be_of_another_card(case) else None


@RULES.clue(Strength.STRONG, Case)
def old_card_has_no_code(case: Case) -> Clue | None:
    return _clue(case) if case.log.has(*NO_CODE) and () < version(capability(case)) < TURING else None


@RULES.clue(Strength.WEAK, Case)
def unknown_card_has_no_code(case: Case) -> Clue | None:
    return _clue(case, msg("too-old.inferred")) if case.log.has(*NO_CODE) and not capability(case) else None
