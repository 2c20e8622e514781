"""TensorFlow reserved nearly all the memory, and left cuBLAS or cuDNN no room to start."""

from gemmgui.diagnosis.case import Case, LiveCase
from gemmgui.diagnosis.readings import StartFailure, had_room_to_start, start_failure
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import msg
from gemmgui.model.finding import Clue, Strength, advice
from gemmgui.model.ids import Cause, FixId, Framework, Link
from gemmgui.model.signs import MATHS_FAILURES, Sign

RULES = Rules(cause=Cause.MEMORY_PREALLOCATED, breaks=Link.MEMORY, comes_and_goes=True)
_QUOTED = (*MATHS_FAILURES, Sign.ALLOCATION_REFUSED)


def _library(case: Case) -> str:
    """The one that failed first."""
    names = {Sign.DNN_HANDLE: "cuDNN", Sign.DNN_FAILED: "cuDNN", Sign.SOLVER_HANDLE: "cuSOLVER"}
    first = next((each.kind for each in case.log.all(*MATHS_FAILURES)), None)
    return next((name for sign, name in names.items() if sign is first), "cuBLAS")


def _inferred(case: Case) -> Clue | None:
    """None where something shows that the reservation is not to blame, or a trial has settled it."""
    log = case.log
    settled = case.trial_of(FixId.MEMORY_GROWTH) or case.cured_by_memory_setting
    reserves_nothing = log.framework is Framework.PYTORCH or case.has_setting(FixId.MEMORY_GROWTH)
    if settled or reserves_nothing or had_room_to_start(log):
        return None
    setting = "step.jax-preallocate" if log.framework is Framework.JAX else "step.growth-variable"
    return Clue(
        summary=msg("preallocated.inferred", library=_library(case)),
        lines=log.lines(*_QUOTED),
        evidence=(msg("evidence.granted", granted=log.granted_mib),) if log.granted_mib else (),
        steps=() if isinstance(case, LiveCase) else (advice(setting), advice("step.free-the-card")),
    )


@RULES.clue(Strength.PROOF, LiveCase)
def memory_setting_cured_it(case: LiveCase) -> Clue | None:
    if not case.cured_by_memory_setting:
        return None
    taken, free = case.run.taken_mib or case.log.granted_mib, case.gpu.free_mib
    library = _library(case)
    summary, evidence = msg("preallocated.sure", library=library), msg("evidence.limit-passed")
    if taken and free:
        summary = msg("preallocated.measured", taken=taken, free=free, gpu=case.gpu.label, library=library)
    if (growth := case.trial_of(FixId.MEMORY_GROWTH)) and growth.passed:
        evidence = msg("evidence.growth-passed", taken=growth.run.taken_mib)
    return Clue(summary=summary, lines=case.log.lines(*_QUOTED), evidence=(evidence,))


@RULES.clue(Strength.FAIR, Case)
def library_lacked_memory_to_start(case: Case) -> Clue | None:
    return _inferred(case) if start_failure(case.log) is StartFailure.NO_MEMORY else None


@RULES.clue(Strength.WEAK, Case)
def library_did_not_start(case: Case) -> Clue | None:
    return _inferred(case) if start_failure(case.log) is StartFailure.UNCLEAR else None


@RULES.clue(Strength.WEAK, Case)
def reservation_was_refused(case: Case) -> Clue | None:
    """TensorFlow then asks for less and less, until it has all that is left."""
    refused = case.log.has(Sign.ALLOCATION_REFUSED) and not case.log.has(Sign.PROGRESS, Sign.TENSOR_OOM)
    return _inferred(case) if refused else None
