"""The driver is older than this build's CUDA needs."""

from gemmgui.diagnosis.advice import install_driver
from gemmgui.diagnosis.case import Case, LiveCase, LogCase
from gemmgui.diagnosis.readings import driver_was_absent
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import minimum_driver, version
from gemmgui.model.finding import Clue, Strength, advice, in_order
from gemmgui.model.ids import Cause, Link
from gemmgui.model.signs import Sign

RULES = Rules(
    cause=Cause.DRIVER_TOO_OLD,
    breaks=Link.DRIVER,
    explains_away=[
        Cause.LIBRARY_MISSING,
        Cause.LIBRARY_MISMATCH,
        Cause.GPU_TOO_NEW,
        Cause.MEMORY_HELD_BY_OTHER_PROCESS,
        Cause.MEMORY_PREALLOCATED,
        Cause.OUT_OF_MEMORY,
    ],
)


def _is_below_minimum(case: Case) -> bool | None:
    """None if the driver or the CUDA is unknown."""
    needed = minimum_driver(case.cuda, case.system)
    return version(case.driver) < version(needed) if needed and case.driver else None


def _clue(case: Case) -> Clue | None:
    needed, is_below = minimum_driver(case.cuda, case.system), _is_below_minimum(case)
    # With no driver at all, the runtime says "insufficient" too.
    has_no_driver = driver_was_absent(case.log) or (isinstance(case, LiveCase) and not case.machine.gpus)
    if case.worked_on_gpu or case.is_cpu_build or (has_no_driver and not is_below):
        return None
    summary, steps = msg("driver-old.plain"), install_driver(case)
    if is_below:
        summary = msg("driver-old.named", driver=case.driver, cuda=case.cuda, needed=needed)
    if needed and is_below is not False:
        steps = in_order(advice("step.driver-version", needed=needed), *steps)
    lines = case.log.lines(Sign.DRIVER_INSUFFICIENT, Sign.DRIVER_SUSPECTED, Sign.DRIVER_VERSION)
    return Clue(summary=summary, lines=lines, steps=steps)


@RULES.clue(Strength.PROOF, Case)
def cuda_says_so(case: Case) -> Clue | None:
    return _clue(case) if case.log.has(Sign.DRIVER_INSUFFICIENT) else None


@RULES.clue(Strength.PROOF, LiveCase)
def installed_driver_is_below_minimum(case: LiveCase) -> Clue | None:
    return _clue(case) if _is_below_minimum(case) else None


@RULES.clue(Strength.STRONG, LogCase)
def logged_driver_is_below_minimum(case: LogCase) -> Clue | None:
    return _clue(case) if _is_below_minimum(case) else None


@RULES.clue(Strength.FAINT, Case)
def tensorflow_suspects_it(case: Case) -> Clue | None:
    """It does whenever cuDNN fails to start."""
    return _clue(case) if case.log.has(Sign.DRIVER_SUSPECTED) else None


@RULES.clue(Strength.FAIR, Case)
def tables_cannot_clear_the_suspicion(case: Case) -> Clue | None:
    return tensorflow_suspects_it(case) if _is_below_minimum(case) is None else None
