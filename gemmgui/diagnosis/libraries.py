"""A CUDA, cuDNN or helper file that is absent, or of the wrong version."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace

from gemmgui.compatibility import known_bad, version
from gemmgui.diagnosis.driver import driver_is_absent_in_log
from gemmgui.diagnosis.memory import had_room_to_start, start_failure
from gemmgui.diagnosis.model import (
    CONFIRMED,
    FAILURE_SIGNS,
    LIKELY,
    MATHS_SIGNS,
    POSSIBLE,
    ROUTINE_SIGNS,
    Facts,
    Finding,
)
from gemmgui.logs.facts import cudnn_version
from gemmgui.logs.model import LogFacts
from gemmgui.messages import Message, msg

# TensorRT and CUPTI are optional, and libcuda.so.1 belongs to the driver.
_NEEDED = re.compile(
    r"cudart|cublas|cudnn|cufft|curand|cusolver|cusparse|nvrtc|nvjitlink|zlibwapi|libcuda\.so$", re.I
)
_REMEDIES = ["library-path", "new-environment"]
_TALL = 65535  # rows, past which several cuBLAS releases have failed


def missing_in_log(log: LogFacts) -> list[str]:
    opened = {sign.values[0] for sign in log.all("opened")}
    return [name for name in log.missing if _NEEDED.search(name) and name not in opened]


def import_lacks_cuda(log: LogFacts) -> bool:
    return log.has("import-lacks-file") and bool(missing_in_log(log))


def _steps(facts: Facts) -> list[Message]:
    build = facts.release
    wanted = (
        msg("step.install-cuda", cuda=build.cuda, cudnn=build.cudnn)
        if build
        else msg("step.install-matching")
    )
    return [wanted, msg("step.never-rename")]


def _missing(
    facts: Facts, confidence: str, weight: int, summary: Message, evidence: list[Message]
) -> Finding:
    log = facts.log
    lines = [line for line in log.lines("missing") if _NEEDED.search(line)]
    lines += log.lines("gpu-skipped", "libdevice", "compiler-failed", "runtime-absent", "dll-load")
    return Finding("library-missing", confidence, weight, summary, lines, evidence, _REMEDIES, _steps(facts))


def missing_on_this_machine(facts: Facts) -> Iterator[Finding]:
    log, run, libraries = facts.log, facts.run, facts.installation.libraries
    if not run or facts.worked_on_gpu or not facts.has_card or run.built_with_cuda is False:
        return
    absent = [library.name for library in libraries if not library.found]
    names = list(dict.fromkeys(missing_in_log(log) + absent))
    # The table's list is for the official builds, so it counts only when TensorFlow complained.
    complained = (
        missing_in_log(log) or log.has("gpu-skipped") or (absent and log.has("dll-load", "runtime-absent"))
    )
    activated = facts.trial_of("activate")
    needs_activation = bool(activated and activated.run.device == "gpu" and run.device != "gpu")
    if not complained and not needs_activation and not facts.cured_by("library-path"):
        return
    by_folder: dict[str, list[str]] = {}
    for library in libraries:
        if library.elsewhere and not library.found:
            by_folder.setdefault(os.path.dirname(library.elsewhere), []).append(library.name)
    evidence = [msg("evidence.library-elsewhere", name=each, path=path) for path, each in by_folder.items()]
    if known := known_bad("library-missing", tensorflow=facts.tensorflow):
        evidence += [msg(f"known.{known}")] if evidence else []
    summary = msg("missing.files", files=names) if names else msg("missing.unnamed")
    if needs_activation:
        summary, evidence = msg("missing.activation"), [summary, *evidence]
    yield _missing(facts, CONFIRMED, 89, summary, evidence)


def missing_helper(facts: Facts) -> Iterator[Finding]:
    log = facts.log
    stopped = log.has("compiler-failed", "other-error") or not log.has("progress")
    if log.has("libdevice") and stopped:
        confidence, weight = (CONFIRMED, 89) if log.has("compiler-failed") else (LIKELY, 79)
        yield _missing(facts, confidence, weight, msg("missing.files", files=["libdevice.10.bc"]), [])
    elif log.has("compiler-failed") and not log.has("progress"):
        yield _missing(facts, LIKELY, 61, msg("missing.files", files=["ptxas", "libdevice.10.bc"]), [])


def missing_by_log(facts: Facts) -> Iterator[Finding]:
    log, names = facts.log, missing_in_log(facts.log)
    if facts.run or (log.has("device-created") and log.has("progress") and not facts.failed_on_gpu):
        return
    summary = msg("missing.files", files=names) if names else msg("missing.unnamed")
    only_runtime = all("cudart" in name for name in names)  # tried at import, with or without a GPU
    if driver_is_absent_in_log(facts) or log.has("no-device", "driver-unresponsive"):
        if names:
            stops_import = log.has("import-failed") and not only_runtime
            yield _missing(facts, *((LIKELY, 87) if stops_import else (POSSIBLE, 45)), summary, [])
    elif log.has("gpu-skipped") or not only_runtime or import_lacks_cuda(log):
        yield _missing(facts, CONFIRMED, 89, summary, [])
    elif log.has("xla-gpu") and log.has("no-gpu-listed") and not facts.worked_on_gpu:
        yield _missing(facts, LIKELY, 70, summary, [])
    elif (names or log.has("runtime-absent")) and not facts.worked_on_gpu:
        yield _missing(facts, *((LIKELY, 60) if names else (POSSIBLE, 56)), summary, [])
    elif log.has("dll-load") and log.framework == "tensorflow":
        yield _missing(facts, POSSIBLE, 58, summary, [])
    elif log.has("no-gpu-listed") and not facts.worked_on_gpu:
        yield _missing(facts, POSSIBLE, 49, summary, [])
    elif log.has("dnn-failed") and not log.has("dnn-handle", "tensor-oom"):
        yield _missing(facts, POSSIBLE, 43, summary, [])


def silent_abort(facts: Facts) -> Iterator[Finding]:
    """PyCharm loses what cuDNN prints before it aborts, and shows only 0xC0000409."""
    log = facts.log
    if not log.has("native-abort") or log.has("progress", *FAILURE_SIGNS) or missing_in_log(log):
        return
    if (8, 3) <= version(log.cudnn) < (9,):
        finding = _missing(facts, LIKELY, 72, msg("missing.zlib", cudnn=log.cudnn), [])
    elif log.framework == "tensorflow":
        finding = _missing(facts, POSSIBLE, 55, msg("missing.unnamed"), [])
    else:
        return
    steps = [msg("step.run-in-terminal"), *finding.steps]
    yield replace(finding, lines=log.lines("cudnn-version", "native-abort"), steps=steps)


def _mismatch(facts: Facts, confidence: str, weight: int, summary: Message, *signs: str) -> Finding:
    evidence = [
        msg("evidence.library-found", name=library.name, path=library.found)
        for library in facts.installation.libraries
        if library.found and re.search("cublas(?!Lt)|cudnn", library.name)
    ]
    evidence += [facts.cuda_check.summary] if facts.cuda_check else []
    lines = facts.log.lines(*signs) or facts.log.lines(*MATHS_SIGNS)
    return Finding("library-mismatch", confidence, weight, summary, lines, evidence, _REMEDIES, _steps(facts))


def mismatch(facts: Facts) -> Iterator[Finding]:
    log, capability = facts.log, facts.gpu.capability
    cudnn = log.cudnn or facts.installation.packages.get("nvidia-cudnn-cu12")
    if signs := log.all("cudnn-mismatch"):
        versions = [cudnn_version(number) for number in signs[0].values]
        summary = (
            msg("mismatch.cudnn", found=versions[0], needed=versions[1])
            if versions
            else msg("mismatch.plain")
        )
        yield _mismatch(facts, CONFIRMED, 90, summary, "cudnn-mismatch")
    elif log.has("symbol-mismatch"):
        yield _mismatch(facts, LIKELY, 90, msg("mismatch.plain"), "symbol-mismatch")
    elif facts.cured_by("library-path") and facts.failed_on_gpu and not missing_in_log(log):
        yield _mismatch(facts, CONFIRMED, 90, msg("mismatch.plain"))
    elif facts.failed_on_gpu and (known := known_bad("library-mismatch", cudnn=cudnn, capability=capability)):
        yield _mismatch(facts, LIKELY, 84, msg(f"known.{known}"))
    elif log.has(*ROUTINE_SIGNS) and not start_failure(facts):
        # A card that is no newer than the CUDA in use leaves the library itself as the suspect.
        supported = capability and version(capability) < (7, 5)
        yield _mismatch(facts, POSSIBLE, 59 if supported else 57, msg("mismatch.inferred"))
    elif had_room_to_start(facts):
        yield _mismatch(facts, LIKELY, 66, msg("mismatch.inferred"), "dnn-handle", "free-at-handle")
    elif start_failure(facts) == "unclear":
        only_large = not log.has("blas-handle") and any(max(shape) > _TALL for shape in log.shapes)
        yield _mismatch(facts, POSSIBLE, 58 if only_large else 52, msg("mismatch.inferred"))
    elif missing_in_log(log) and log.has("opened") and not facts.run:
        yield _mismatch(facts, POSSIBLE, 42, msg("mismatch.inferred"), "missing")


RULES = (missing_on_this_machine, missing_helper, missing_by_log, silent_abort, mismatch)
