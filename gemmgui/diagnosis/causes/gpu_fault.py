"""The card computes wrongly, hangs or vanishes."""

from gemmgui.diagnosis.case import Case, LiveCase, ProbeCase
from gemmgui.diagnosis.generations import newer_card_explains_it
from gemmgui.diagnosis.readings import routine_failed, start_failure
from gemmgui.diagnosis.rules import Rules, all_causes_but
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.finding import Clue, Strength, advice
from gemmgui.model.ids import Cause, CudaStatus, FixId, Link, NvmlError, Status
from gemmgui.model.signs import ROUTINE_FAILURES, Sign
from gemmgui.system.exits import Crash, crash_of, describe_exit

RULES = Rules(
    cause=Cause.GPU_FAULT,
    breaks=Link.CARD,
    explains_away=all_causes_but(Cause.GPU_FAULT, Cause.TENSORFLOW_BROKEN, Cause.NOT_A_GPU_PROBLEM),
    steps=lambda case: [advice("step.restart-first"), advice("step.check-hardware")],
    evidence=lambda case: [case.cuda_check.summary] if isinstance(case, LiveCase) and case.cuda_check else [],
)
_SOFTWARE_CRASHES = (Crash.ABORT, Crash.DLL_MISSING, Crash.DLL_MISMATCH)  # a library gave up, or is absent
_FAILED_ALONE = (CudaStatus.WRONG_RESULT, CudaStatus.FAILED, CudaStatus.CRASHED, CudaStatus.TIMED_OUT)


def _clue(case: Case, summary: Message) -> Clue:
    return Clue(summary=summary, lines=case.log.lines(Sign.CARD_LOST, Sign.LAUNCH_FAULT, *ROUTINE_FAILURES))


def _failed_for_no_other_reason(case: ProbeCase) -> bool:
    was_cured = case.cured_by_memory_setting or case.cured_by(FixId.LIBRARY_PATH)
    return case.failed_on_gpu and not (was_cured or newer_card_explains_it(case) or case.gpu.crowded)


def _fails_without_tensorflow(case: ProbeCase) -> bool:
    return bool(case.cuda_check and case.cuda_check.status in _FAILED_ALONE)


@RULES.clue(Strength.PROOF, LiveCase)
def driver_lost_the_card(case: LiveCase) -> Clue | None:
    is_lost = case.run.gpu_lost or case.gpu.lost or case.machine.nvml_error is NvmlError.LOST
    return _clue(case, msg("fault.lost", gpu=case.gpu.label)) if is_lost else None


@RULES.clue(Strength.PROOF, ProbeCase)
def numbers_are_wrong(case: ProbeCase) -> Clue | None:
    is_wrong = case.run.status is Status.WRONG_RESULT and _failed_for_no_other_reason(case)
    return _clue(case, msg("fault.wrong-result", gpu=case.gpu.label)) if is_wrong else None


@RULES.clue(Strength.PROOF, ProbeCase)
def card_of_the_same_model_passed(case: ProbeCase) -> Clue | None:
    """The software was the same, so only the card or its free memory can have made the difference."""
    trial, gpu = case.trial_of(FixId.SELECT_GPU), case.gpu
    twin = trial.run.gpu if trial and trial.passed else None
    lacked_memory = start_failure(case.log) or case.log.has(Sign.TENSOR_OOM, Sign.CONTEXT_OOM)
    if not twin or twin.name != gpu.name or lacked_memory or case.log.has(Sign.LAUNCH_TIMEOUT):
        return None
    summary = msg("fault.twin-passed", gpu=gpu.label, index=gpu.index, other=twin.index)
    return _clue(case, summary) if _failed_for_no_other_reason(case) else None


@RULES.clue(Strength.STRONG, Case)
def log_says_the_card_was_lost(case: Case) -> Clue | None:
    return _clue(case, msg("fault.lost", gpu=case.gpu.label)) if case.log.has(Sign.CARD_LOST) else None


@RULES.clue(Strength.FAIR, ProbeCase)
def test_hung(case: ProbeCase) -> Clue | None:
    hung = case.run.status is Status.TIMED_OUT and not case.run.was_busy and _failed_for_no_other_reason(case)
    return (
        _clue(case, msg("fault.hang", gpu=case.gpu.label, seconds=round(case.run.seconds))) if hung else None
    )


def _crash(case: ProbeCase) -> Clue | None:
    run = case.run
    crashed = run.status is Status.CRASHED and crash_of(run.exit_code) is not Crash.KILLED
    summary = msg("fault.crash", step=run.name_of(run.stage), how=describe_exit(run.exit_code))
    return _clue(case, summary) if crashed and _failed_for_no_other_reason(case) else None


@RULES.clue(Strength.FAIR, ProbeCase)
def test_crashed_and_cuda_fails_alone(case: ProbeCase) -> Clue | None:
    return _crash(case) if _fails_without_tensorflow(case) else None


@RULES.clue(Strength.WEAK, ProbeCase)
def test_crashed(case: ProbeCase) -> Clue | None:
    return None if crash_of(case.run.exit_code) in _SOFTWARE_CRASHES else _crash(case)


@RULES.clue(Strength.FAIR, ProbeCase)
def routine_fails_without_tensorflow(case: ProbeCase) -> Clue | None:
    fails_alone = _fails_without_tensorflow(case) and case.log.has(*ROUTINE_FAILURES)
    summary = msg("fault.without-tensorflow", gpu=case.gpu.label)
    return _clue(case, summary) if fails_alone and _failed_for_no_other_reason(case) else None


@RULES.clue(Strength.FAIR, Case)
def launch_failed(case: Case) -> Clue | None:
    failed = case.log.has(Sign.LAUNCH_FAULT) and not case.log.has(Sign.LAUNCH_TIMEOUT)
    return _clue(case, msg("fault.inferred")) if failed else None


@RULES.clue(Strength.WEAK, Case)
def maths_routine_failed(case: Case) -> Clue | None:
    return _clue(case, msg("fault.inferred")) if routine_failed(case.log) else None
