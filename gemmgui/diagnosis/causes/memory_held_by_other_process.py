"""Another program, often a forgotten notebook, holds the GPU's memory."""

from gemmgui.diagnosis.case import Case, LiveCase, LogCase
from gemmgui.diagnosis.readings import StartFailure, had_room_to_start, start_failure
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import Message, msg
from gemmgui.logs.facts import mib
from gemmgui.machine.compatibility import smallest_memory_mib
from gemmgui.model.finding import Clue, Strength, advice
from gemmgui.model.ids import Cause, Device, HolderKind, Link
from gemmgui.model.machine import Holder
from gemmgui.model.signs import GPU_FAILURES, Sign

RULES = Rules(
    cause=Cause.MEMORY_HELD_BY_OTHER_PROCESS,
    breaks=Link.MEMORY,
    explains_away=[Cause.GPU_TOO_NEW, Cause.MEMORY_PREALLOCATED, Cause.OUT_OF_MEMORY],
    steps=lambda case: [advice("step.close-others")],
    evidence=lambda case: [holder.description for holder in case.gpu.holders[:5]],
    comes_and_goes=True,
)
_SMALLEST_CARD_MIB = 2000  # for a card that the log does not name
_SMALL_SHARE, _TINY_SHARE = 0.25, 0.08  # of the card, that TensorFlow was granted
_SMALL_SHARE_FOR_PYTORCH = 0.4


def _clue(case: Case, summary: Message, *signs: Sign) -> Clue:
    return Clue(summary=summary, lines=case.log.lines(*signs, *GPU_FAILURES))


def _total_mib(case: Case) -> int | None:
    return case.gpu.total_mib or smallest_memory_mib(case.gpu.name)


def _measured(case: Case, holders: list[Holder]) -> Message:
    figures = {"gpu": case.gpu.label, "free": case.gpu.free_mib, "total": _total_mib(case)}
    if not holders:
        return msg("held.measured", **figures)
    return msg("held.named", holders=[holder.label for holder in holders[:3]], **figures)


def _reached_the_card(case: LiveCase) -> bool:
    run = case.run
    return run.device is not Device.CPU and not case.import_failed and bool(run.cuda_devices or run.device)


def _failed(case: LogCase) -> bool:
    """Whether the log shows a failure that a lack of memory could explain."""
    return (case.failed_on_gpu or case.log.has(Sign.ALLOCATION_REFUSED)) and not had_room_to_start(case.log)


def _logged_free_memory(case: LogCase) -> bool:
    """Whether the log says what was free before TensorFlow took any, as 1.x does."""
    return case.log.has(Sign.CARD_MEMORY) and case.gpu.free_mib is not None


def _may_have_lacked_memory(case: LogCase) -> bool:
    log = case.log
    only_refused = log.has(Sign.ALLOCATION_REFUSED) and not log.has(Sign.PROGRESS, *GPU_FAILURES)
    return _failed(case) and bool(start_failure(log) or log.has(Sign.TENSOR_OOM) or only_refused)


@RULES.clue(Strength.PROOF, LiveCase, despite_a_pass=True)
def card_is_crowded(case: LiveCase) -> Clue | None:
    """The test is small enough to pass where a real model would not."""
    programs = [holder for holder in case.gpu.holders if holder.kind is not HolderKind.SYSTEM]
    return _clue(case, _measured(case, programs)) if case.gpu.crowded and _reached_the_card(case) else None


@RULES.clue(Strength.STRONG, LiveCase)
def another_python_has_a_large_share(case: LiveCase) -> Clue | None:
    return another_python_is_on_the_card(case) if case.gpu.large_holders else None


@RULES.clue(Strength.FAIR, LiveCase)
def another_python_is_on_the_card(case: LiveCase) -> Clue | None:
    pythons = [holder for holder in case.gpu.holders if holder.is_python]
    lacked_memory = start_failure(case.log) or case.log.has(Sign.TENSOR_OOM, Sign.CONTEXT_OOM)
    return (
        _clue(case, _measured(case, pythons))
        if pythons and lacked_memory and _reached_the_card(case)
        else None
    )


@RULES.clue(Strength.STRONG, Case)
def no_room_for_a_context(case: Case) -> Clue | None:
    return _clue(case, msg("held.context"), Sign.CONTEXT_OOM) if case.log.has(Sign.CONTEXT_OOM) else None


@RULES.clue(Strength.STRONG, LogCase)
def card_was_crowded_at_the_start(case: LogCase) -> Clue | None:
    was_crowded = _logged_free_memory(case) and case.gpu.crowded and not had_room_to_start(case.log)
    return _clue(case, _measured(case, []), Sign.CARD_MEMORY) if was_crowded else None


@RULES.clue(Strength.STRONG, LogCase)
def half_the_card_was_taken(case: LogCase) -> Clue | None:
    half_taken = _logged_free_memory(case) and (case.gpu.free_mib or 0) < (_total_mib(case) or 0) / 2
    return _clue(case, _measured(case, []), Sign.CARD_MEMORY) if half_taken and _failed(case) else None


@RULES.clue(Strength.STRONG, LogCase)
def tensorflow_was_granted_little(case: LogCase) -> Clue | None:
    granted, share = case.log.granted_mib, _SMALL_SHARE if _failed(case) else _TINY_SHARE
    if granted is None or granted >= (_total_mib(case) or _SMALLEST_CARD_MIB) * share:
        return None
    summary = msg("held.granted", granted=granted, gpu=case.gpu.label)
    return (
        None
        if had_room_to_start(case.log)
        else _clue(case, summary, Sign.DEVICE_CREATED, Sign.ALLOCATOR_LIMIT)
    )


@RULES.clue(Strength.STRONG, LogCase)
def pytorch_was_left_little(case: LogCase) -> Clue | None:
    for each in case.log.all(Sign.TORCH_MEMORY)[:1]:
        total, free, allocated = (mib(size) or 0 for size in each.values)
        if 0 < free + allocated < total * _SMALL_SHARE_FOR_PYTORCH:
            return _clue(case, msg("held.inferred"), Sign.TORCH_MEMORY)
    return None


@RULES.clue(Strength.WEAK, LogCase)
def nvidia_smi_shows_a_full_card(case: LogCase) -> Clue | None:
    """Weak, since the table may show the failing program's own memory."""
    is_full = case.log.has(Sign.SMI_ROW) and case.gpu.crowded
    return _clue(case, _measured(case, []), Sign.SMI_ROW) if is_full and _failed(case) else None


@RULES.clue(Strength.FAIR, LogCase)
def library_did_not_start_on_a_full_card(case: LogCase) -> Clue | None:
    return nvidia_smi_shows_a_full_card(case) if start_failure(case.log) else None


@RULES.clue(Strength.FAINT, LogCase)
def memory_may_have_run_short(case: LogCase) -> Clue | None:
    return (
        _clue(case, msg("held.inferred"), Sign.ALLOCATION_REFUSED) if _may_have_lacked_memory(case) else None
    )


@RULES.clue(Strength.FAINT, LogCase)
def nothing_shows_that_the_card_was_free(case: LogCase) -> Clue | None:
    return None if _logged_free_memory(case) else memory_may_have_run_short(case)


@RULES.clue(Strength.FAINT, LogCase)
def library_said_that_it_lacked_memory(case: LogCase) -> Clue | None:
    said_so = start_failure(case.log) is StartFailure.NO_MEMORY
    return nothing_shows_that_the_card_was_free(case) if said_so else None
