"""The system's watchdog reset the card during one long calculation."""

from gemmgui.diagnosis.case import Case
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import msg
from gemmgui.model.finding import Clue, Strength, advice
from gemmgui.model.ids import Cause, Link, System
from gemmgui.model.signs import Sign

RULES = Rules(
    cause=Cause.GPU_TIMEOUT,
    breaks=Link.CARD,
    steps=lambda case: [advice("step.smaller-batch"), advice("step.other-display")],
    beyond_the_test=True,
)


@RULES.clue(Strength.PROOF, Case)
def launch_timed_out(case: Case) -> Clue | None:
    lines = case.log.lines(Sign.LAUNCH_TIMEOUT)
    return Clue(summary=msg("timeout.sure"), lines=lines) if lines else None


@RULES.clue(Strength.FAINT, Case)
def launch_failed(case: Case) -> Clue | None:
    lines = case.log.lines(Sign.LAUNCH_FAULT)
    return Clue(summary=msg("timeout.inferred"), lines=lines) if lines else None


@RULES.clue(Strength.WEAK, Case)
def launch_failed_on_windows(case: Case) -> Clue | None:
    """That is how Windows' watchdog usually shows."""
    return launch_failed(case) if case.system is System.WINDOWS else None
