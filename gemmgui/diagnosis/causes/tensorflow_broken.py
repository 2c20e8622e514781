"""TensorFlow is absent, or cannot be imported. resources/known_errors has the usual reasons."""

from dataclasses import replace

from gemmgui.diagnosis.advice import install_tensorflow
from gemmgui.diagnosis.case import Case, LiveCase, ProbeCase
from gemmgui.diagnosis.commands import pip, pip_install
from gemmgui.diagnosis.readings import import_lacks_cuda
from gemmgui.diagnosis.remedies import shared
from gemmgui.diagnosis.rules import Rules, all_causes_but
from gemmgui.i18n.messages import Message, msg
from gemmgui.logs.known_errors import TENSORFLOW_ABSENT
from gemmgui.model.finding import Advice, Clue, Strength, advice
from gemmgui.model.ids import Cause, Device, Link, Stage, Status, System, Variation
from gemmgui.model.signs import Sign
from gemmgui.system.exits import Crash, crash_of, describe_exit


def _repair(case: Case) -> list[Advice]:
    """Reinstalls the very package that is there, since any other install could replace it with another."""
    if case.log.has(TENSORFLOW_ABSENT):
        return [advice("step.pick-environment"), *install_tensorflow(case)]
    environment = case.setup.environment if isinstance(case, LiveCase) else None
    if not environment or not environment.tensorflow:
        return [pip(case, "check", purpose=msg("step.pip-check")), *shared(case, "step.fresh-environment")]
    same = f"{environment.distribution}=={environment.tensorflow}"
    forced = pip_install(case, "--force-reinstall", "--no-deps", same, purpose=msg("step.if-still-broken"))
    return [pip_install(case, same), forced]


RULES = Rules(
    cause=Cause.TENSORFLOW_BROKEN,
    breaks=Link.TENSORFLOW,
    explains_away=all_causes_but(Cause.TENSORFLOW_BROKEN, Cause.NOT_A_GPU_PROBLEM),
    steps=_repair,
)
_DLL_FAILURES = (Sign.DLL_LOAD, Sign.DLL_INIT)


def _clue(case: Case, summary: Message, *steps: Advice) -> Clue:
    error = case.run.first_error_line if isinstance(case, LiveCase) else None
    lines = case.log.lines(Sign.NO_AVX, *_DLL_FAILURES, Sign.IMPORT_FAILED) or tuple(filter(None, [error]))
    return Clue(summary=summary, lines=lines, steps=steps)


def _vague_clue(case: Case, summary: Message, *steps: Advice) -> Clue:
    return replace(_clue(case, summary, *steps), is_vague=True)


def _without_avx(case: Case) -> Advice:
    """What to do without AVX. conda-forge's build needs none, and does not exist for Windows."""
    return advice("step.no-avx" if case.system is System.LINUX else "step.no-avx-online")


def _import_error_says_more(case: Case) -> bool:
    """Whether it names a DLL or a CUDA file, which other clues and causes read."""
    return case.log.has(*_DLL_FAILURES) or import_lacks_cuda(case.log) or bool(processor_lacks_avx(case))


@RULES.clue(Strength.PROOF, Case)
def visual_c_is_missing(case: Case) -> Clue | None:
    files = [name for name in case.log.missing if name.lower().startswith(("msvcp", "vcruntime"))]
    return _clue(case, msg("broken.runtime", files=files), advice("step.visual-c")) if files else None


@RULES.clue(Strength.PROOF, ProbeCase)
def gpu_build_without_a_card(case: ProbeCase) -> Clue | None:
    if not case.import_failed or not import_lacks_cuda(case.log) or case.has_card:
        return None
    return _clue(case, msg("broken.needs-cuda"), pip_install(case, f"tensorflow=={case.tensorflow}"))


@RULES.clue(Strength.PROOF, ProbeCase)
def import_failed(case: ProbeCase) -> Clue | None:
    run, activated = case.run, case.trial_of(Variation.ACTIVATE)
    lacks_the_driver = case.has_card and case.log.has(Sign.IMPORT_LACKS_FILE) and not case.machine.gpus
    is_intact = lacks_the_driver or (activated and activated.run.stage is not Stage.LOAD)
    was_killed = crash_of(run.exit_code) is Crash.KILLED
    if not case.import_failed or was_killed or is_intact or _import_error_says_more(case):
        return None
    return _vague_clue(case, msg("broken.import", error=run.first_error_line or describe_exit(run.exit_code)))


@RULES.clue(Strength.STRONG, Case)
def processor_lacks_avx(case: Case) -> Clue | None:
    crash = crash_of(case.run.exit_code) if isinstance(case, LiveCase) and case.import_failed else None
    is_illegal = case.log.has(Sign.NO_AVX) or crash is Crash.ILLEGAL_INSTRUCTION
    on_the_gpu = case.log.has(Sign.LAUNCH_FAULT)  # which has illegal instructions too
    return _clue(case, msg("broken.avx"), _without_avx(case)) if is_illegal and not on_the_gpu else None


@RULES.clue(Strength.STRONG, ProbeCase)
def numbers_are_wrong_on_the_cpu(case: ProbeCase) -> Clue | None:
    is_wrong = case.run.status is Status.WRONG_RESULT and case.run.device is Device.CPU
    return _clue(case, msg("broken.cpu-result")) if is_wrong else None


@RULES.clue(Strength.FAIR, Case)
def dll_did_not_start(case: Case) -> Clue | None:
    steps = advice("step.visual-c"), _without_avx(case)
    return _vague_clue(case, msg("broken.dll"), *steps) if case.log.has(Sign.DLL_INIT) else None


@RULES.clue(Strength.FAIR, Case)
def dll_did_not_load(case: Case) -> Clue | None:
    return (
        _vague_clue(case, msg("broken.dll"), advice("step.visual-c")) if case.log.has(Sign.DLL_LOAD) else None
    )


@RULES.clue(Strength.FAIR, Case)
def traceback_passes_through_the_import(case: Case) -> Clue | None:
    if not case.log.has(Sign.IMPORT_FAILED) or _import_error_says_more(case):
        return None
    errors = case.log.all(Sign.CODE_ERROR, Sign.PLAIN_ERROR)
    return _vague_clue(case, msg("broken.import", error=errors[-1].line) if errors else msg("broken.plain"))
