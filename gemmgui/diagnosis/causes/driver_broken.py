"""There is a card, and its driver is absent, stopped, half updated or has a stale cache."""

from collections.abc import Iterator

from gemmgui.diagnosis.advice import install_driver
from gemmgui.diagnosis.case import Case, LiveCase, LogCase
from gemmgui.diagnosis.readings import DRIVER_FILES, StartFailure, driver_was_absent, start_failure
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.visibility import hides_all, names_by_uuid
from gemmgui.model.finding import Advice, Clue, Strength, advice
from gemmgui.model.ids import Cause, FixId, Link, NvmlError
from gemmgui.model.run import CuInit
from gemmgui.model.signs import Sign


def _evidence(case: Case) -> Iterator[Message]:
    if isinstance(case, LiveCase) and not case.run.cuda_devices:
        if case.machine.nvml_error:
            yield msg(f"nvml.{case.machine.nvml_error}")
        if (case.run.cuda_status or 0) > 0:
            yield msg("evidence.cuinit", code=case.run.cuda_status)


RULES = Rules(
    cause=Cause.DRIVER_BROKEN,
    breaks=Link.DRIVER,
    explains_away=[
        Cause.DRIVER_TOO_OLD,
        Cause.LIBRARY_MISSING,
        Cause.LIBRARY_MISMATCH,
        Cause.GPU_TOO_NEW,
        Cause.NO_GPU,
        Cause.MEMORY_HELD_BY_OTHER_PROCESS,
        Cause.MEMORY_PREALLOCATED,
    ],
    steps=lambda case: [advice("step.restart-first"), *install_driver(case)],
    evidence=_evidence,
)
_QUOTED = (
    Sign.DRIVER_MISMATCH,
    Sign.DRIVER_UNRESPONSIVE,
    Sign.DRIVER_ABSENT,
    Sign.NO_DEVICE,
    Sign.RUNTIME_ABSENT,
)
_HANDLES = (Sign.BLAS_HANDLE, Sign.DNN_HANDLE)


def _unless_cuda_started(case: Case, summary: Message, *steps: Advice) -> Clue | None:
    if case.worked_on_gpu or (isinstance(case, LiveCase) and case.run.cuda_devices):
        return None
    unloaded = [line for line in case.log.lines(Sign.MISSING) if any(name in line for name in DRIVER_FILES)]
    return Clue(summary=summary, lines=(*unloaded, *case.log.lines(*_QUOTED)), steps=steps, fixable=False)


@RULES.clue(Strength.PROOF, LiveCase)
def old_driver_still_runs(case: LiveCase) -> Clue | None:
    if case.machine.nvml_error is not NvmlError.MISMATCH and case.run.cuda_status not in CuInit.MISMATCHES:
        return None
    return _unless_cuda_started(case, msg("driver.mismatch"), advice("step.restart"))


@RULES.clue(Strength.PROOF, LiveCase)
def card_is_disabled(case: LiveCase) -> Clue | None:
    for card in case.machine.cards[:1]:
        if card.disabled:
            return _unless_cuda_started(
                case, msg("driver.disabled", gpu=card.name), advice("step.enable-card")
            )
    return None


@RULES.clue(Strength.PROOF, LiveCase)
def card_has_no_driver(case: LiveCase) -> Clue | None:
    cards = case.machine.cards
    if not cards or case.machine.nvml_error not in (NvmlError.ABSENT, NvmlError.NOT_LOADED):
        return None
    return _unless_cuda_started(case, msg("driver.absent", gpu=cards[0].name), *install_driver(case))


@RULES.clue(Strength.PROOF, LiveCase)
def cuda_does_not_start(case: LiveCase) -> Clue | None:
    status = case.run.cuda_status
    lacks_its_library = status == CuInit.NO_LIBRARY and bool(case.machine.gpus)
    failed = lacks_its_library or status not in (None, CuInit.STARTED, CuInit.NO_LIBRARY, CuInit.NO_DEVICE)
    return _unless_cuda_started(case, msg("driver.unresponsive")) if failed else None


@RULES.clue(Strength.PROOF, LiveCase)
def passed_without_the_cache(case: LiveCase) -> Clue | None:
    is_cured = case.cured_by(FixId.CLEAR_CACHE)
    return Clue(summary=msg("driver.cache"), lines=case.log.lines(*_HANDLES)) if is_cured else None


@RULES.clue(Strength.STRONG, LiveCase)
def cuda_misses_a_card_that_nothing_hides(case: LiveCase) -> Clue | None:
    machine, run = case.machine, case.run
    if run.cuda_status is None or hides_all(run.visible, len(machine.gpus) or None):
        return None
    should_show_one = (machine.gpus and not names_by_uuid(run.visible)) or not machine.was_read
    return _unless_cuda_started(case, msg("driver.unresponsive")) if should_show_one else None


@RULES.clue(Strength.PROOF, LogCase)
def log_shows_two_driver_versions(case: LogCase) -> Clue | None:
    if not case.log.has(Sign.DRIVER_MISMATCH):
        return None
    return _unless_cuda_started(case, msg("driver.mismatch"), advice("step.restart"))


@RULES.clue(Strength.FAIR, LogCase)
def log_shows_no_driver(case: LogCase) -> Clue | None:
    if not driver_was_absent(case.log):
        return None
    return _unless_cuda_started(case, msg("driver.absent-in-log"), *install_driver(case))


@RULES.clue(Strength.STRONG, LogCase)
def log_shows_a_card_and_no_driver(case: LogCase) -> Clue | None:
    return log_shows_no_driver(case) if case.has_card or case.log.has(Sign.DRIVER_UNRESPONSIVE) else None


@RULES.clue(Strength.STRONG, LogCase)
def log_shows_cuda_failing_to_start(case: LogCase) -> Clue | None:
    failed = case.log.has(Sign.DRIVER_UNRESPONSIVE)
    return _unless_cuda_started(case, msg("driver.unresponsive")) if failed else None


@RULES.clue(Strength.WEAK, LogCase)
def cuda_saw_no_device(case: LogCase) -> Clue | None:
    saw_none = case.log.has(Sign.NO_DEVICE) and not driver_was_absent(case.log)
    return _unless_cuda_started(case, msg("driver.unresponsive")) if saw_none else None


@RULES.clue(Strength.FAINT, Case)
def cache_may_be_stale(case: Case) -> Clue | None:
    has_none = isinstance(case, LiveCase) and not case.setup.installation.compute_cache
    lines = case.log.lines(*_HANDLES)
    if start_failure(case.log) is not StartFailure.UNCLEAR or has_none or case.trial_of(FixId.CLEAR_CACHE):
        return None
    steps = (advice("step.restart-first"),)
    return Clue(summary=msg("driver.cache-maybe"), lines=lines, steps=steps) if lines else None
