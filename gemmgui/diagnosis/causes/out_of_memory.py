"""The model or its batch needs more memory than there is."""

import math

from gemmgui.diagnosis.case import Case, LogCase, ProgramCase
from gemmgui.diagnosis.readings import (
    StartFailure,
    data_set_did_not_fit,
    shape_that_did_not_fit,
    start_failure,
)
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import msg
from gemmgui.model.finding import Clue, Strength, advice
from gemmgui.model.ids import Cause, Framework, Link
from gemmgui.model.signs import START_FAILURES, Sign

RULES = Rules(
    cause=Cause.OUT_OF_MEMORY,
    breaks=Link.MEMORY,
    steps=lambda case: [advice("step.smaller-batch")],
    beyond_the_test=True,
)
_LARGEST_BATCH = 4096
_WIDEST_KERNEL = 11  # AlexNet's
_BYTES_OF_TYPE = {
    **dict.fromkeys(("bool", "int8", "uint8"), 1),
    **dict.fromkeys(("half", "bfloat16", "int16", "uint16"), 2),
    **dict.fromkeys(("double", "int64", "uint64", "complex64"), 8),
    "complex128": 16,
}  # any other has 4


def _is_batch_of_images(shape: list[int]) -> bool:
    """Weights have shapes too. A kernel's height and width come first, or last once cuDNN has it."""
    is_kernel = min(max(shape[:2]), max(shape[-2:])) <= _WIDEST_KERNEL
    return len(shape) >= 4 and 1 < shape[0] <= _LARGEST_BATCH and not is_kernel


@RULES.clue(Strength.STRONG, Case)
def ordinary_memory_ran_out(case: Case) -> Clue | None:
    if not case.log.has(Sign.HOST_OOM) or case.log.has(Sign.IMPORT_FAILED):
        return None
    steps = advice("step.smaller-batch"), advice("step.less-data")
    lines = case.log.lines(Sign.HOST_OOM)
    return Clue(
        summary=msg("oom.host"),
        lines=lines,
        steps=steps,
        fixable=False,
        is_vague=True,
        is_of_host_memory=True,
    )


@RULES.clue(Strength.STRONG, Case)
def whole_array_did_not_fit(case: Case) -> Clue | None:
    if not data_set_did_not_fit(case.log):
        return None
    lines, steps = case.log.lines(Sign.DATA_NOT_COPIED), (advice("step.data-on-cpu"),)
    return Clue(summary=msg("oom.data-set"), lines=lines, steps=steps, fixable=False)


@RULES.clue(Strength.STRONG, Case)
def tensor_did_not_fit(case: Case) -> Clue | None:
    if not case.log.has(Sign.TENSOR_OOM):
        return None
    shape, kind = shape_that_did_not_fit(case.log)
    summary, step = msg("oom.plain"), advice("step.smaller-batch")
    if shape:
        size_mib = math.prod(shape) * _BYTES_OF_TYPE.get(kind.lower(), 4) / 2**20
        summary = msg("oom.tensor", shape=str(shape), size=size_mib)
    if shape and _is_batch_of_images(shape):
        step = advice("step.batch", old=shape[0], new=shape[0] // 2)
    steps = (
        step,
        advice("step.smaller-model"),
        advice("step.free-the-card" if case.may_have_a_kernel else "step.close-programs"),
    )
    if isinstance(case, ProgramCase) and case.run.failed_after_training and shape and case.log.user_line:
        summary = msg("oom.after-training", line=case.log.user_line, shape=str(shape), size=size_mib)
        steps = advice("step.in-slices", line=case.log.user_line), *steps[1:]
    return Clue(summary=summary, lines=case.log.lines(Sign.TENSOR_OOM), steps=steps)


@RULES.clue(Strength.FAIR, LogCase)
def library_did_not_start_in_pytorch(case: LogCase) -> Clue | None:
    """PyTorch reserves nothing ahead, so whatever filled the card was really needed."""
    if case.log.framework is not Framework.PYTORCH or not start_failure(case.log):
        return None
    return Clue(summary=msg("oom.plain"), lines=case.log.lines(*START_FAILURES))


@RULES.clue(Strength.FAINT, LogCase)
def library_lacked_memory_to_start(case: LogCase) -> Clue | None:
    if start_failure(case.log) is not StartFailure.NO_MEMORY:
        return None
    return Clue(summary=msg("oom.plain"), lines=case.log.lines(*START_FAILURES))
