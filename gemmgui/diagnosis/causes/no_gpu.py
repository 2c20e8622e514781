"""The machine has no NVIDIA card."""

from gemmgui.diagnosis.case import LiveCase, LogCase
from gemmgui.diagnosis.readings import driver_was_absent
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import msg
from gemmgui.model.finding import Clue, Strength, advice
from gemmgui.model.ids import Cause, Device, Link
from gemmgui.model.signs import Sign

RULES = Rules(cause=Cause.NO_GPU, breaks=Link.CARD, steps=lambda case: [advice("step.check-card")])
_SIGNS_OF_A_DRIVER = (Sign.DRIVER_MISMATCH, Sign.DRIVER_UNRESPONSIVE)
_QUOTED = (Sign.DRIVER_ABSENT, Sign.NO_DEVICE, Sign.RUNTIME_ABSENT, Sign.MISSING)


def _inferred(case: LogCase) -> Clue | None:
    if case.worked_on_gpu or case.log.has(Sign.DRIVER_MISMATCH):
        return None
    return Clue(summary=msg("no-gpu.inferred"), lines=case.log.lines(*_QUOTED))


def _never_reached_a_card(case: LogCase) -> bool:
    return not case.has_card and not case.log.has(Sign.GPU_SKIPPED, Sign.DEVICE_CREATED, *_SIGNS_OF_A_DRIVER)


@RULES.clue(Strength.WEAK, LiveCase)
def nothing_lists_a_card(case: LiveCase) -> Clue | None:
    if case.has_card or case.run.device is Device.GPU:
        return None
    return Clue(
        summary=msg("no-gpu.cpu-works" if case.run.passed and case.version else "no-gpu.measured"),
        evidence=(msg(f"nvml.{case.machine.nvml_error or 'empty'}"), msg("evidence.no-card-listed")),
        steps=(advice("step.no-gpu-needed"), advice("step.check-card")),
    )


@RULES.clue(Strength.PROOF, LiveCase)
def empty_list_can_be_trusted(case: LiveCase) -> Clue | None:
    return nothing_lists_a_card(case) if case.machine.was_read else None


@RULES.clue(Strength.FAIR, LogCase)
def log_shows_no_driver_and_no_card(case: LogCase) -> Clue | None:
    return _inferred(case) if driver_was_absent(case.log) and not case.has_card else None


@RULES.clue(Strength.WEAK, LogCase)
def log_shows_no_driver(case: LogCase) -> Clue | None:
    """A card that the log names may be one that this machine, such as a container, was not given."""
    return _inferred(case) if driver_was_absent(case.log) else None


@RULES.clue(Strength.WEAK, LogCase)
def cuda_saw_no_device(case: LogCase) -> Clue | None:
    saw_none = case.log.has(Sign.NO_DEVICE) and not case.log.has(*_SIGNS_OF_A_DRIVER)
    return _inferred(case) if saw_none and not case.has_card else None


@RULES.clue(Strength.WEAK, LogCase)
def cuda_is_not_installed(case: LogCase) -> Clue | None:
    is_absent = case.log.has(Sign.RUNTIME_ABSENT) or any("cudart" in name for name in case.log.missing)
    return _inferred(case) if is_absent and _never_reached_a_card(case) else None


@RULES.clue(Strength.WEAK, LogCase)
def tensorflow_listed_no_gpu(case: LogCase) -> Clue | None:
    return _inferred(case) if case.log.has(Sign.NO_GPU_LISTED) and _never_reached_a_card(case) else None
