"""The installed package was built without GPU support."""

from gemmgui.diagnosis.advice import move_to_wsl
from gemmgui.diagnosis.case import Case, LiveCase, LogCase
from gemmgui.diagnosis.readings import gpus_offered, only_xla_saw_a_card
from gemmgui.diagnosis.remedies import shared
from gemmgui.diagnosis.rules import Rules, all_causes_but
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.compatibility import LAST_WINDOWS_GPU_RELEASE, gpu_package, version
from gemmgui.model.finding import Advice, Clue, Strength, advice
from gemmgui.model.ids import Cause, Distribution, FixId, Framework, Link, System
from gemmgui.model.signs import Sign

_OLDEST_FOR_WSL = (6, 0)
_TOO_NEW_FOR_2_10 = (9, 0)
_FIRST_PYTHON_WITHOUT_2_10 = (3, 11)


def _is_too_recent_for_windows(case: Case) -> bool:
    too_recent = version(case.tensorflow, 2) > LAST_WINDOWS_GPU_RELEASE
    too_recent |= version(case.python) >= _FIRST_PYTHON_WITHOUT_2_10
    return case.system is System.WINDOWS and too_recent and case.framework is Framework.TENSORFLOW


def _lacks_gpu_package(case: Case) -> bool:
    """Whether its release is from before 2.1, when GPU support was a package of its own."""
    return bool(case.release) and gpu_package(case.tensorflow) is Distribution.GPU


def _may_be_too_recent(case: Case) -> bool:
    """Whether it is too recent for Windows, in a log that does not name its system."""
    return case.system is None and version(case.tensorflow, 2) > LAST_WINDOWS_GPU_RELEASE


def _steps(case: Case) -> tuple[Advice, ...]:
    if not (_is_too_recent_for_windows(case) or _may_be_too_recent(case)):
        return shared(case, "step.gpu-build")
    card = version(case.gpu.capability)
    has_no_wsl = () < card < _OLDEST_FOR_WSL
    wsl = (advice("step.no-wsl", gpu=case.gpu.label),) if has_no_wsl else move_to_wsl(advice("step.wsl"))
    return (*shared(case, "step.windows-210"), *wsl) if card < _TOO_NEW_FOR_2_10 else wsl


RULES = Rules(
    cause=Cause.CPU_ONLY_BUILD,
    breaks=Link.TENSORFLOW,
    explains_away=all_causes_but(
        Cause.CPU_ONLY_BUILD,
        Cause.GPU_FAULT,
        Cause.TENSORFLOW_BROKEN,
        Cause.NOT_A_GPU_PROBLEM,
        Cause.OUT_OF_MEMORY,
    ),
    steps=_steps,
)


def _clue(case: Case, summary: Message) -> Clue:
    return Clue(
        summary=msg("cpu-only.windows") if _is_too_recent_for_windows(case) else summary,
        lines=case.log.lines(Sign.CPU_BUILD, Sign.NO_GPU_LISTED, Sign.DEVICE_REFUSED),
        calls_for=() if _is_too_recent_for_windows(case) else (FixId.REPAIR_PACKAGES,),
    )


def _from_log(case: LogCase, summary: Message) -> Clue | None:
    """None if the log shows anything that only a build with CUDA does."""
    looked_for_cuda = case.log.has(Sign.NO_DEVICE, Sign.GPU_SKIPPED) or case.log.missing
    return None if case.worked_on_gpu or case.failed_on_gpu or looked_for_cuda else _clue(case, summary)


@RULES.clue(Strength.PROOF, LiveCase)
def tensorflow_says_so(case: LiveCase) -> Clue | None:
    package = (case.tensorflow and case.setup.environment.distribution) or case.framework.module
    summary = msg("cpu-only.named", package=package, version=case.version)
    return _clue(case, summary) if case.is_cpu_build and case.has_card else None


@RULES.clue(Strength.STRONG, LogCase)
def log_names_a_cpu_build(case: LogCase) -> Clue | None:
    return _from_log(case, msg("cpu-only.plain")) if case.log.has(Sign.CPU_BUILD) else None


@RULES.clue(Strength.STRONG, LogCase)
def recent_release_found_no_gpu_on_windows(case: LogCase) -> Clue | None:
    found_none = case.log.has(Sign.NO_GPU_LISTED, Sign.DEVICE_REFUSED)
    return _from_log(case, msg("cpu-only.plain")) if found_none and _is_too_recent_for_windows(case) else None


@RULES.clue(Strength.WEAK, LogCase)
def usual_package_of_its_release_has_none(case: LogCase) -> Clue | None:
    if not it_gave_no_reason(case):
        return None
    if _may_be_too_recent(case):
        return _clue(case, msg("cpu-only.if-windows", tensorflow=case.tensorflow))
    return (
        _clue(case, msg("cpu-only.before-21", tensorflow=case.tensorflow))
        if _lacks_gpu_package(case)
        else None
    )


@RULES.clue(Strength.FAINT, LogCase)
def tensorflow_had_no_gpu(case: LogCase) -> Clue | None:
    had_none = case.log.has(Sign.NO_GPU_LISTED) or gpus_offered(case.log) == 0
    return (
        _from_log(case, msg("cpu-only.inferred")) if had_none and not only_xla_saw_a_card(case.log) else None
    )


@RULES.clue(Strength.FAINT, LogCase)
def it_gave_no_reason(case: LogCase) -> Clue | None:
    """A build with CUDA would have said why it found none."""
    return None if case.log.has(Sign.RUNTIME_ABSENT) else tensorflow_had_no_gpu(case)
