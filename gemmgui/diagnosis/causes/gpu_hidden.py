"""CUDA_VISIBLE_DEVICES, or a line of the program, hides a card that is there."""

from gemmgui.diagnosis.case import LiveCase, LogCase, ProgramCase
from gemmgui.diagnosis.readings import driver_was_absent
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.visibility import VISIBLE, hides_all, names_by_uuid
from gemmgui.model.finding import Advice, Clue, Strength, advice
from gemmgui.model.ids import Cause, Device, FixId, Link, System
from gemmgui.model.run import CuInit
from gemmgui.model.signs import Sign

RULES = Rules(
    cause=Cause.GPU_HIDDEN,
    breaks=Link.CARD,
    explains_away=[
        Cause.GPU_TOO_OLD,
        Cause.GPU_TOO_NEW,
        Cause.DRIVER_BROKEN,
        Cause.DRIVER_TOO_OLD,
        Cause.LIBRARY_MISSING,
        Cause.LIBRARY_MISMATCH,
        Cause.MEMORY_HELD_BY_OTHER_PROCESS,
        Cause.NO_GPU,
        Cause.WRONG_DEVICE,
    ],
    steps=lambda case: [advice("step.find-variable")],
)
_QUOTED = (Sign.VISIBLE_DEVICES, Sign.NO_DEVICE)


def _missed_a_card(case: LiveCase) -> bool:
    return case.has_card and not case.run.cuda_devices and case.run.device is not Device.GPU


def _how_to_unhide(case: LiveCase, is_in_a_file: bool) -> Advice:
    if case.machine.in_job:
        return advice("step.ask-scheduler")
    if is_in_a_file:
        return advice("step.remove-line")
    return advice("step.unset-windows" if case.system is System.WINDOWS else "step.unset-linux")


def _logged_values(case: LogCase) -> list[str]:
    return ["".join(each.values) for each in case.log.all(Sign.VISIBLE_DEVICES)]


def _from_log(case: LogCase, summary: Message | None = None) -> Clue | None:
    if case.log.has(Sign.DEVICE_CREATED, Sign.GPU_LISTED) or driver_was_absent(case.log):
        return None
    return Clue(summary=summary or msg("hidden.inferred"), lines=case.log.lines(*_QUOTED))


@RULES.clue(Strength.PROOF, LiveCase)
def variable_hides_every_card(case: LiveCase) -> Clue | None:
    value, count = case.run.visible, len(case.machine.gpus)
    names_no_card = names_by_uuid(value) and case.run.cuda_status == CuInit.NO_DEVICE
    was_chosen = value == "-1" and case.has_setting(FixId.USE_CPU)
    if not _missed_a_card(case) or was_chosen or not (names_no_card or hides_all(value, count or None)):
        return None
    evidence = [
        hint.message for hint in case.setup.hints if hint.assignment and hint.assignment.name == VISIBLE
    ]
    steps = (_how_to_unhide(case, is_in_a_file=bool(evidence)),)
    if value and value.strip().isdigit():
        evidence.append(msg("evidence.counts-from-zero", count=count))
    summary = msg("hidden.named", value=value, gpu=case.gpu.label)
    return Clue(summary=summary, lines=case.log.lines(*_QUOTED), evidence=tuple(evidence), steps=steps)


@RULES.clue(Strength.STRONG, ProgramCase)
def program_turns_the_gpu_off(case: ProgramCase) -> Clue | None:
    lines = tuple(hint.message for hint in case.setup.hints if hint.turns_gpu_off)
    if not lines or not _missed_a_card(case):
        return None
    return Clue(
        summary=msg("hidden.by-code"), evidence=lines, steps=(advice("step.remove-line"),), fixable=False
    )


@RULES.clue(Strength.STRONG, LogCase)
def log_shows_a_value_that_hides(case: LogCase) -> Clue | None:
    hiding = [value for value in _logged_values(case) if hides_all(value)]
    if not hiding or case.failed_on_gpu:
        return None
    return _from_log(case, msg("hidden.named", value=hiding[-1], gpu=case.gpu.label))


@RULES.clue(Strength.PROOF, LogCase)
def cuda_saw_no_device_with_that_value(case: LogCase) -> Clue | None:
    return log_shows_a_value_that_hides(case) if case.log.has(Sign.NO_DEVICE) else None


@RULES.clue(Strength.WEAK, LogCase)
def cuda_saw_no_device(case: LogCase) -> Clue | None:
    return _from_log(case) if case.log.has(Sign.NO_DEVICE) else None


@RULES.clue(Strength.FAIR, LogCase)
def working_driver_showed_no_device(case: LogCase) -> Clue | None:
    driver_works = case.log.has(Sign.DRIVER_AGREES, Sign.SMI_ROW)
    is_unusual = any(value != "0" for value in _logged_values(case))
    return cuda_saw_no_device(case) if driver_works or is_unusual else None


@RULES.clue(Strength.FAINT, LogCase)
def tensorflow_listed_no_gpu(case: LogCase) -> Clue | None:
    has_none = case.log.has(Sign.NO_GPU_LISTED, Sign.DEVICE_REFUSED) and not case.log.has(Sign.GPU_SKIPPED)
    return _from_log(case) if has_none else None
