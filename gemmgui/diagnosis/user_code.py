"""An ordinary bug in the user's program."""

from collections.abc import Iterator

from gemmgui.diagnosis.installation import BROKEN_SIGNS
from gemmgui.diagnosis.libraries import import_lacks_cuda
from gemmgui.diagnosis.model import (
    CONFIRMED,
    FAILURE_SIGNS,
    LIKELY,
    POSSIBLE,
    ROUTINE_SIGNS,
    START_SIGNS,
    Facts,
    Finding,
)
from gemmgui.messages import msg

# These arrive as ordinary Python errors, but have causes of their own.
_DISGUISED = (
    *BROKEN_SIGNS,
    "device-refused",
    "device-invalid",
    "cpu-build",
    "driver-insufficient",
    "host-oom",
)
_NEAR_THE_GPU = ("libdevice", "compiler-failed", "cudnn-mismatch", "symbol-mismatch", "unknown-architecture")
_NO_GPU = (
    "gpu-skipped",
    "no-device",
    "no-gpu-listed",
    "driver-absent",
    "driver-unresponsive",
    "driver-mismatch",
)


def ordinary_bug(facts: Facts) -> Iterator[Finding]:
    log, run = facts.log, facts.run
    kinds = ["code-error", "data-error"]
    if log.has("other-error", "frame") and not log.has(*FAILURE_SIGNS, *_NEAR_THE_GPU):
        kinds.append("plain-error")
    errors = log.all(*kinds)
    is_script = bool(run and run.step == "script")
    if run and (not is_script or run.status != "failed"):
        return
    went_on = log.last("progress") > log.last(*kinds) >= 0 and not log.has("other-error")
    if went_on or log.has(*_DISGUISED) or import_lacks_cuda(log):
        return
    final = errors[-1].line if errors else None
    if is_script and not log.has(*FAILURE_SIGNS, "compiler-failed", "libdevice") and log.user_file:
        final = final or log.excerpt.strip().splitlines()[-1][:300]
    if not final:
        return
    # `gpus[0]` and `assert gpus` fail because of what was logged before them.
    for_want_of_gpu = final.startswith(("IndexError", "AssertionError")) and log.has(*_NO_GPU)
    after_gpu_failure = log.has(*FAILURE_SIGNS, "compiler-failed") and not log.has("data-error")
    confidence, weight = (CONFIRMED if is_script else LIKELY), 98
    if for_want_of_gpu or after_gpu_failure:
        confidence, weight = POSSIBLE, 41
    place = {"file": log.user_file, "line": log.user_line}
    summary = msg("bug.at", error=final, **place) if log.user_file else msg("bug.plain", error=final)
    step = msg("step.read-line", **place) if log.user_file else msg("step.read-error")
    yield Finding("not-a-gpu-problem", confidence, weight, summary, [final], steps=[step])


def bad_index_in_pytorch(facts: Facts) -> Iterator[Finding]:
    """PyTorch runs ahead of the GPU, so a bad label or index often surfaces in the next cuBLAS call."""
    if facts.log.framework == "pytorch" and facts.log.has(*ROUTINE_SIGNS, *START_SIGNS):
        lines, steps = facts.log.lines(*ROUTINE_SIGNS, *START_SIGNS), [msg("step.try-on-cpu")]
        yield Finding("not-a-gpu-problem", POSSIBLE, 56, msg("bug.maybe-index"), lines, steps=steps)


RULES = (ordinary_bug, bad_index_in_pytorch)
