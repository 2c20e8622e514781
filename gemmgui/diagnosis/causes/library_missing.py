"""A CUDA or cuDNN file, or one of XLA's, is absent or lies where TensorFlow does not look."""

import os
from collections.abc import Sequence
from dataclasses import replace

from gemmgui.diagnosis.advice import install_cuda
from gemmgui.diagnosis.case import Case, LiveCase, LogCase
from gemmgui.diagnosis.commands import pip_install
from gemmgui.diagnosis.readings import (
    NEEDED_FILE,
    driver_was_absent,
    gpus_offered,
    import_lacks_cuda,
    missing_files,
    only_xla_saw_a_card,
)
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.compatibility import known_bad, version
from gemmgui.model.finding import Advice, Clue, Strength, advice
from gemmgui.model.ids import Cause, Device, FixId, Framework, Link, System, Variation
from gemmgui.model.machine import ZLIB
from gemmgui.model.signs import GPU_FAILURES, Sign
from gemmgui.system.exits import Crash, crash_of

RULES = Rules(cause=Cause.LIBRARY_MISSING, breaks=Link.CUDA, steps=install_cuda)
_QUOTED = (Sign.GPU_SKIPPED, Sign.LIBDEVICE, Sign.COMPILER_FAILED, Sign.RUNTIME_ABSENT, Sign.DLL_LOAD)
_LIBDEVICE = "libdevice.10.bc"
_NVCC_WHEEL = "nvidia-cuda-nvcc-cu12"


def _clue(case: Case, files: Sequence[str]) -> Clue:
    named = [line for line in case.log.lines(Sign.MISSING) if NEEDED_FILE.search(line)]
    only_part_of_cudnn = files and all("cudnn_" in name for name in files)
    comes_as_wheels = case.system is System.LINUX and version(case.cuda, 1) == (12,)
    return Clue(
        calls_for=(FixId.REPAIR_PACKAGES,) if comes_as_wheels else (),
        steps=(advice("step.whole-cudnn"), *install_cuda(case)) if only_part_of_cudnn else (),
        summary=msg("missing.files", files=list(files)) if files else msg("missing.unnamed"),
        lines=(*named, *case.log.lines(*_QUOTED, Sign.DEVICE_REFUSED)),
        is_vague=not files,
    )


# On this machine.


def _copies_elsewhere(case: LiveCase) -> list[Message]:
    by_folder: dict[str, list[str]] = {}
    for library in case.setup.installation.libraries:
        if library.elsewhere and not library.found:
            by_folder.setdefault(os.path.dirname(library.elsewhere), []).append(library.name)
    copies = [msg("evidence.library-elsewhere", name=names, path=path) for path, names in by_folder.items()]
    known = known_bad(Cause.LIBRARY_MISSING, tensorflow=case.tensorflow)
    return [*copies, msg(f"known.{known}")] if copies and known else copies


def _measured(case: LiveCase) -> Clue | None:
    if not case.has_card or case.is_cpu_build:
        return None
    files = list(dict.fromkeys(missing_files(case.log) + case.files_not_found))
    return replace(_clue(case, files), evidence=tuple(_copies_elsewhere(case)))


@RULES.clue(Strength.PROOF, LiveCase)
def gpu_is_found_only_when_activated(case: LiveCase) -> Clue | None:
    trial, clue = case.trial_of(Variation.ACTIVATE), _measured(case)
    if not clue or not trial or trial.run.device is not Device.GPU or case.run.device is Device.GPU:
        return None
    return replace(clue, summary=msg("missing.activation"), evidence=(clue.summary, *clue.evidence))


@RULES.clue(Strength.PROOF, LiveCase)
def tensorflow_missed_a_file(case: LiveCase) -> Clue | None:
    """The table lists the official builds' files, so one that is not found counts only after a complaint."""
    complained = missing_files(case.log) or case.log.has(Sign.GPU_SKIPPED)
    complained_vaguely = case.files_not_found and case.log.has(Sign.DLL_LOAD, Sign.RUNTIME_ABSENT)
    return _measured(case) if complained or complained_vaguely else None


@RULES.clue(Strength.PROOF, LiveCase)
def other_folders_cured_it(case: LiveCase) -> Clue | None:
    if not (case.cured_by(FixId.LIBRARY_PATH) or case.cured_by(FixId.ADD_CUDA)):
        return None
    return aborted_and_a_file_is_absent(case) or _measured(case)


# XLA's files, which only some programs need.


def _xla_clue(case: Case, files: Sequence[str]) -> Clue:
    """A clue about XLA's files. With CUDA 12 on Linux, one wheel brings both."""
    clue = _clue(case, files)
    if case.system is System.WINDOWS or version(case.cuda, 1) != (12,) or case.installed(_NVCC_WHEEL):
        return clue
    summary = msg("missing.nvcc-wheel", wheel=_NVCC_WHEEL)
    return replace(clue, summary=summary, steps=(pip_install(case, _NVCC_WHEEL),))


@RULES.clue(Strength.PROOF, Case)
def compiler_failed_without_libdevice(case: Case) -> Clue | None:
    failed = case.log.has(Sign.LIBDEVICE) and case.log.has(Sign.COMPILER_FAILED)
    return _xla_clue(case, [_LIBDEVICE]) if failed else None


@RULES.clue(Strength.FAIR, Case)
def stopped_after_missing_libdevice(case: Case) -> Clue | None:
    stopped = case.log.has(Sign.OTHER_ERROR) or not case.log.has(Sign.PROGRESS)
    return _xla_clue(case, [_LIBDEVICE]) if case.log.has(Sign.LIBDEVICE) and stopped else None


@RULES.clue(Strength.FAIR, Case)
def compiler_failed(case: Case) -> Clue | None:
    failed = case.log.has(Sign.COMPILER_FAILED) and not case.log.has(Sign.PROGRESS)
    return _xla_clue(case, ["ptxas", _LIBDEVICE]) if failed else None


# An abort on Windows. Without a console, cuDNN's last words are lost, and only 0xC0000409 is left.


def _silent_abort(case: Case, summary: Message, *steps: Advice) -> Clue | None:
    log, aborted = case.log, case.log.has(Sign.NATIVE_ABORT)
    if isinstance(case, LiveCase) and case.system is System.WINDOWS and not case.import_failed:
        aborted = crash_of(case.run.exit_code) is Crash.ABORT
    if not aborted or log.has(Sign.PROGRESS, *GPU_FAILURES) or missing_files(log):
        return None
    see_it_all = [] if isinstance(case, LiveCase) else [advice("step.run-in-terminal")]
    steps = steps or (*see_it_all, *install_cuda(case))
    lines = log.lines(Sign.CUDNN_VERSION, Sign.NATIVE_ABORT)
    return Clue(summary=summary, lines=lines, steps=steps)


@RULES.clue(Strength.PROOF, LiveCase)
def aborted_and_a_file_is_absent(case: LiveCase) -> Clue | None:
    files = case.files_not_found
    if files == [ZLIB]:
        return _silent_abort(case, msg("missing.zlib-measured"), advice("step.get-zlib"))
    clue = _clue(case, files)
    return _silent_abort(case, clue.summary, *(clue.steps or install_cuda(case))) if files else None


@RULES.clue(Strength.FAIR, LogCase)
def aborted_in_a_cudnn_that_needs_zlib(case: LogCase) -> Clue | None:
    summary, needs_zlib = msg("missing.zlib", cudnn=case.log.cudnn), (8, 3) <= version(case.log.cudnn) < (9,)
    return _silent_abort(case, summary, advice("step.get-zlib")) if needs_zlib else None


@RULES.clue(Strength.WEAK, Case)
def aborted_without_a_word(case: Case) -> Clue | None:
    is_tensorflow = case.log.framework is Framework.TENSORFLOW
    clue = _silent_abort(case, msg("missing.unnamed")) if is_tensorflow else None
    return clue and replace(clue, is_vague=True)


# In a log alone.


def _driver_failed(case: LogCase) -> bool:
    return driver_was_absent(case.log) or case.log.has(Sign.NO_DEVICE, Sign.DRIVER_UNRESPONSIVE)


def _lacks_more_than_the_runtime(case: LogCase) -> bool:
    """Whether a file other than cudart is missing. That one is looked for even with no GPU."""
    return any("cudart" not in name for name in missing_files(case.log))


def _from_log(case: LogCase) -> Clue | None:
    """None if the program trained on the GPU regardless, or never got past the driver."""
    trained = case.log.has(Sign.DEVICE_CREATED) and case.log.has(Sign.PROGRESS) and not case.failed_on_gpu
    return None if trained or _driver_failed(case) else _clue(case, missing_files(case.log))


def _unless_it_worked(case: LogCase) -> Clue | None:
    return None if case.worked_on_gpu else _from_log(case)


@RULES.clue(Strength.PROOF, LogCase)
def log_names_a_needed_file(case: LogCase) -> Clue | None:
    named = (
        case.log.has(Sign.GPU_SKIPPED) or _lacks_more_than_the_runtime(case) or import_lacks_cuda(case.log)
    )
    return _from_log(case) if named else None


@RULES.clue(Strength.FAINT, LogCase)
def file_is_missing_beside_a_failed_driver(case: LogCase) -> Clue | None:
    files = missing_files(case.log)
    return _clue(case, files) if files and _driver_failed(case) else None


@RULES.clue(Strength.STRONG, LogCase)
def that_file_stopped_the_import(case: LogCase) -> Clue | None:
    stopped = case.log.has(Sign.IMPORT_FAILED) and _lacks_more_than_the_runtime(case)
    return file_is_missing_beside_a_failed_driver(case) if stopped else None


@RULES.clue(Strength.FAIR, LogCase)
def only_xla_listed_the_card(case: LogCase) -> Clue | None:
    return (
        _unless_it_worked(case) if case.log.has(Sign.XLA_GPU) and case.log.has(Sign.NO_GPU_LISTED) else None
    )


@RULES.clue(Strength.FAIR, LogCase)
def runtime_was_not_found(case: LogCase) -> Clue | None:
    return _unless_it_worked(case) if missing_files(case.log) else None


@RULES.clue(Strength.FAINT, LogCase)
def cuda_was_not_found(case: LogCase) -> Clue | None:
    return _unless_it_worked(case) if case.log.has(Sign.RUNTIME_ABSENT) else None


@RULES.clue(Strength.WEAK, LogCase)
def dll_did_not_load(case: LogCase) -> Clue | None:
    return (
        _from_log(case)
        if case.log.has(Sign.DLL_LOAD) and case.log.framework is Framework.TENSORFLOW
        else None
    )


@RULES.clue(Strength.WEAK, LogCase)
def release_with_gpu_support_had_none(case: LogCase) -> Clue | None:
    """From 2.1 the usual package has GPU support, and pip brings no CUDA with it unless asked."""
    has_support = case.release and case.may_have_tensorflow("2.1", "99" if case.system else "2.10")
    clue = tensorflow_had_no_gpu(case) if has_support else None
    return clue and replace(clue, summary=msg("missing.usual", tensorflow=case.tensorflow))


@RULES.clue(Strength.WEAK, LogCase)
def tensorflow_had_no_gpu(case: LogCase) -> Clue | None:
    return (
        _unless_it_worked(case) if case.log.has(Sign.NO_GPU_LISTED) or gpus_offered(case.log) == 0 else None
    )


@RULES.clue(Strength.FAINT, LogCase)
def only_xla_was_offered_the_card(case: LogCase) -> Clue | None:
    return _from_log(case) if only_xla_saw_a_card(case.log) else None


@RULES.clue(Strength.FAINT, LogCase)
def cudnn_failed_without_a_reason(case: LogCase) -> Clue | None:
    gave_none = case.log.has(Sign.DNN_FAILED) and not case.log.has(Sign.DNN_HANDLE, Sign.TENSOR_OOM)
    return _from_log(case) if gave_none else None
