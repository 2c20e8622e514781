"""An ordinary bug in the user's program or its data, or a package or version that the program lacks."""

from dataclasses import replace

from gemmgui.diagnosis import mismatches
from gemmgui.diagnosis.case import Case, LogCase, ProgramCase
from gemmgui.diagnosis.commands import pip_install
from gemmgui.diagnosis.entries import known_errors_in
from gemmgui.diagnosis.generations import NO_CODE
from gemmgui.diagnosis.missing_data import missing_data
from gemmgui.diagnosis.readings import import_lacks_cuda
from gemmgui.diagnosis.remedies import shared
from gemmgui.diagnosis.rules import Rules, all_causes_but
from gemmgui.diagnosis.slips import advice_for
from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import version
from gemmgui.machine.known_packages import name_providing, package_providing, requirement_for
from gemmgui.model.finding import Clue, Strength, advice
from gemmgui.model.ids import Cause, FixId, Framework, Link, Status
from gemmgui.model.signs import GPU_FAILURES, ROUTINE_FAILURES, START_FAILURES, Sign
from gemmgui.project.needs import folder_above_with

RULES = Rules(
    cause=Cause.NOT_A_GPU_PROBLEM,
    breaks=Link.PROGRAM,
    explains_away=all_causes_but(Cause.NOT_A_GPU_PROBLEM),
    beyond_the_test=True,
)
# These arrive as ordinary Python errors, and have causes of their own.
_DISGUISED = (
    Sign.NO_AVX,
    Sign.DLL_INIT,
    Sign.DLL_LOAD,
    Sign.IMPORT_FAILED,
    Sign.DEVICE_REFUSED,
    Sign.CPU_BUILD,
    Sign.DRIVER_INSUFFICIENT,
    Sign.HOST_OOM,
)
_NEAR_THE_GPU = (*GPU_FAILURES, *NO_CODE, Sign.LIBDEVICE, Sign.COMPILER_FAILED, Sign.CUDNN_MISMATCH)
_NO_GPU = (
    Sign.GPU_SKIPPED,
    Sign.NO_DEVICE,
    Sign.NO_GPU_LISTED,
    Sign.DRIVER_ABSENT,
    Sign.DRIVER_UNRESPONSIVE,
    Sign.DRIVER_MISMATCH,
)
_ROUTES_FOR_CONTRIB = (FixId.UPDATE_CODE, FixId.OTHER_ENVIRONMENT, FixId.NEW_ENVIRONMENT)
_LONGEST_LINE = 300


def _final_error(case: Case) -> str | None:
    """The Python error that ended the program, unless it is known to have another cause."""
    log, kinds = case.log, [Sign.CODE_ERROR, Sign.DATA_ERROR]
    if log.has(Sign.OTHER_ERROR, Sign.FRAME) and not log.has(*_NEAR_THE_GPU):
        kinds.append(Sign.PLAIN_ERROR)
    went_on = log.last(Sign.PROGRESS) > log.last(*kinds) >= 0 and not log.has(Sign.OTHER_ERROR)
    has_other_cause = any(error.cause is not RULES.cause for error in known_errors_in(case))
    if went_on or log.has(*_DISGUISED) or has_other_cause or import_lacks_cuda(log):
        return None
    if errors := log.all(*kinds):
        return errors[-1].line
    if isinstance(case, LogCase) and not log.has(*_NEAR_THE_GPU, Sign.PROGRESS):
        return mismatches.bare_error(log.excerpt)
    if isinstance(case, ProgramCase) and log.user_file and not log.has(*_NEAR_THE_GPU):
        return log.excerpt.strip().splitlines()[-1][:_LONGEST_LINE]  # an exception of the program's own
    return None


def _may_follow_from_the_gpu(case: Case, error: str) -> bool:
    """Whether the GPU may be behind an error: `gpus[0]` fails with none, and anything once it has failed."""
    for_want_of_one = error.startswith(("IndexError", "AssertionError")) and case.log.has(*_NO_GPU)
    gpu_failed_first = case.log.has(*GPU_FAILURES, Sign.COMPILER_FAILED) and not case.log.has(Sign.DATA_ERROR)
    return for_want_of_one or gpu_failed_first


def _missing_package(case: Case, error: str) -> Clue | None:
    module = mismatches.missing_module(error)
    if module == "tf_keras":  # unless the traceback gives another reason
        module = mismatches.missing_module(mismatches.final_traceback(case.log.excerpt)) or module
    if not module and (asked := mismatches.module_asked_for(mismatches.final_traceback(case.log.excerpt))):
        is_installed = (
            isinstance(case, ProgramCase) and name_providing(asked) in case.setup.installation.packages
        )
        module = None if is_installed else asked
    if not module or "." in module:
        return None
    if package := package_providing(module):
        package = requirement_for(package, case.tensorflow) if case.tensorflow else package
        summary, steps = msg("lacks.package", module=module), (pip_install(case, package),)
        return Clue(summary=summary, steps=steps, calls_for=(FixId.REPAIR_PACKAGES,))
    if case.project and (root := folder_above_with(module, case.project.path.parent)):
        step = advice("step.own-module", line=f"import sys; sys.path.append({str(root)!r})")
        return Clue(
            summary=msg("own-module.above", module=module), steps=(step,), calls_for=(FixId.OWN_MODULES,)
        )
    steps = (advice("step.find-module", module=module),)
    return Clue(summary=msg("lacks.module", module=module), steps=steps, is_vague=True)


def _older_code(case: Case, error: str) -> Clue | None:
    name, routes = mismatches.name_gone_in_2(error), _ROUTES_FOR_CONTRIB
    if version(case.tensorflow, 2) == (1, 15) and name and name.startswith("tf.examples"):
        return Clue(summary=msg("lacks.examples"), steps=(advice("step.examples"),), calls_for=routes)
    if () < version(case.tensorflow) < (2,):
        return None
    if not name and case.project and mismatches.is_code_for_1x(error):  # compat.v1 would only get it to these
        name = next(iter(case.project.needs.gone_in_2), None)
    if name:
        steps = *shared(case, "step.use-115"), advice("step.contrib")
        return Clue(summary=msg("lacks.contrib", name=name), steps=steps, calls_for=routes)
    if mismatches.is_code_for_1x(error):
        steps = advice("step.compat-v1"), advice("step.one-1x-name"), *shared(case, "step.use-115")
        return Clue(
            summary=msg("lacks.1x", error=error), steps=steps, calls_for=(FixId.UPDATE_CODE, FixId.TF1_MODE)
        )
    ending = mismatches.final_traceback(case.log.excerpt)
    if mismatches.is_code_for_older_keras(error) or mismatches.keras_missed_its_own_attribute(ending):
        summary = msg("lacks.older-keras", error=error)
        steps = advice("step.older-keras"), *shared(case, "step.legacy-keras")
        return Clue(
            summary=summary, steps=steps, calls_for=(FixId.UPDATE_CODE, FixId.TF1_MODE), is_vague=True
        )
    return None


def _keras_1_code(case: Case, error: str) -> Clue | None:
    names = mismatches.argument_of_keras_1(error)
    if not names or case.log.framework not in (None, Framework.TENSORFLOW):
        return None
    step = advice("step.rename-argument", old=names[0], new=names[1], line=case.log.user_line)
    return Clue(summary=msg("lacks.keras-1", error=error), steps=(step,), calls_for=(FixId.UPDATE_CODE,))


def _older_numpy(case: Case, error: str) -> Clue | None:
    if not (alias := mismatches.alias_removed_from_numpy(error)):
        return None
    steps = advice("step.numpy-alias", alias=alias), *shared(case, "step.numpy-with-aliases")
    return Clue(
        summary=msg("lacks.older-numpy", alias=alias),
        steps=steps,
        calls_for=(FixId.UPDATE_CODE, FixId.REPAIR_PACKAGES),
    )


def _bug(case: Case, error: str) -> Clue:
    for look in (_older_code, _missing_package, _keras_1_code, _older_numpy, missing_data):
        if mismatch := look(case, error):
            return replace(mismatch, lines=(error,))
    file, line = case.log.user_file, case.log.user_line
    summary = msg("bug.at", error=error, file=file, line=line) if file else msg("bug.plain", error=error)
    place = (msg("evidence.at-line", file=file, line=line),) if file and known_errors_in(case) else ()
    steps = advice_for(error, case)
    return Clue(
        summary=summary, lines=(error,), evidence=place, steps=steps, is_vague=True, blamed_error=error
    )


@RULES.clue(Strength.PROOF, ProgramCase)
def narrowing_the_saved_mode_cured_it(case: ProgramCase) -> Clue | None:
    return saved_mode_reaches_it(case) if case.cured_by(FixId.TF1_MODE) else None


@RULES.clue(Strength.FAINT, ProgramCase)
def saved_mode_reaches_it(case: ProgramCase) -> Clue | None:
    project = case.setup.project
    if not project or not project.is_caught_by_tf1_mode(case.setup.settings):
        return None
    return Clue(
        summary=msg("own-setting.tf1-folder", folder=project.path.parent), calls_for=(FixId.TF1_MODE,)
    )


@RULES.clue(Strength.PROOF, ProgramCase)
def program_raised_an_error(case: ProgramCase) -> Clue | None:
    error = _final_error(case) if case.run.status is Status.FAILED else None
    return _bug(case, error) if error and not _may_follow_from_the_gpu(case, error) else None


@RULES.clue(Strength.STRONG, LogCase)
def log_ends_in_an_error(case: LogCase) -> Clue | None:
    clue = _ending_of(case)
    return None if clue and _may_be_a_librarys(case, clue) else clue


@RULES.clue(Strength.WEAK, LogCase)
def only_the_last_line_was_pasted(case: LogCase) -> Clue | None:
    clue = _ending_of(case)
    if not clue or not _may_be_a_librarys(case, clue):
        return None
    steps = advice("step.paste-all"), *clue.steps
    return replace(clue, summary=msg("bare.error", error=clue.blamed_error), steps=steps, blamed_error=None)


def _ending_of(case: LogCase) -> Clue | None:
    error = _final_error(case)
    return _bug(case, error) if error and not _may_follow_from_the_gpu(case, error) else None


def _may_be_a_librarys(case: LogCase, clue: Clue) -> bool:
    """Whether nothing shows whose line failed: there is no frame, and the error is not about the data."""
    shows_more = case.log.has(Sign.FRAME, Sign.TRACEBACK, Sign.DATA_ERROR) or case.log.prefixes
    return bool(clue.blamed_error) and not shows_more and not known_errors_in(case)


@RULES.clue(Strength.FAINT, Case)
def error_after_trouble_with_the_gpu(case: Case) -> Clue | None:
    failed = isinstance(case, LogCase) or (isinstance(case, ProgramCase) and case.run.status is Status.FAILED)
    error = _final_error(case) if failed else None
    return _bug(case, error) if error and _may_follow_from_the_gpu(case, error) else None


@RULES.clue(Strength.WEAK, Case)
def maths_failed_in_pytorch(case: Case) -> Clue | None:
    """PyTorch runs ahead of the GPU, so a bad label or index often surfaces in the next cuBLAS call."""
    lines = case.log.lines(*ROUTINE_FAILURES, *START_FAILURES)
    if case.log.framework is not Framework.PYTORCH or not lines:
        return None
    return Clue(
        summary=msg("bug.maybe-index"),
        lines=lines,
        steps=(advice("step.torch-device-side-assert-1"), advice("step.try-on-cpu")),
    )
