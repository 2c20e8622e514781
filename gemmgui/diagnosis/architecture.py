"""A card that this build has no working code for."""

from collections.abc import Iterator

from gemmgui.compatibility import known_bad, version
from gemmgui.diagnosis.memory import start_failure
from gemmgui.diagnosis.model import (
    CONFIRMED,
    LIKELY,
    MATHS_SIGNS,
    POSSIBLE,
    ROUTINE_SIGNS,
    Facts,
    Finding,
)
from gemmgui.messages import Message, msg

_SIGNS = (*MATHS_SIGNS, "no-kernel", "unknown-architecture", "launch-fault")
_COMPILING_SECONDS = 120


def _finding(
    facts: Facts, cause: str, confidence: str, weight: int, summary: Message, *signs: str
) -> Finding:
    gpu, log = facts.gpu, facts.log
    evidence = (
        [msg("evidence.capability", gpu=gpu.label, capability=gpu.capability)] if gpu.capability else []
    )
    if known := known_bad(cause, cuda=facts.cuda, tensorflow=facts.tensorflow, capability=gpu.capability):
        evidence.append(msg(f"known.{known}"))
    if log.pause_seconds:
        evidence.append(msg("evidence.pause", seconds=log.pause_seconds))
    if (trial := facts.trial_of("select-gpu")) and trial.passed and trial.run.gpu:
        evidence.append(msg("evidence.other-gpu-passed", gpu=trial.run.gpu.label))
    steps = [msg("step.newer-build" if cause == "gpu-too-new" else "step.older-build")]
    remedies = ["select-gpu", "new-environment"]
    return Finding(cause, confidence, weight, summary, log.lines(*signs, *_SIGNS), evidence, remedies, steps)


def newer_card_explains_it(facts: Facts) -> bool:
    """An old CUDA on a Turing card shows as a cuBLAS error. On later cards it can show as anything."""
    return facts.card_known_too_new and (version(facts.gpu.capability) >= (8, 0) or facts.log.has(*_SIGNS))


def _pytorch_verdict(facts: Facts) -> str | None:
    for sign in facts.log.all("torch-architecture"):
        return "gpu-too-new" if int(sign.values[0]) > int(sign.values[1]) + 20 else "gpu-too-old"
    return None


def too_new(facts: Facts) -> Iterator[Finding]:
    log, gpu, cause = facts.log, facts.gpu, "gpu-too-new"
    capability = version(gpu.capability or log.value("compiling"))
    named = (
        msg("too-new.named", gpu=gpu.label, cuda=facts.cuda)
        if facts.cuda
        else msg("too-new.card", gpu=gpu.label)
    )
    failed = log.has(*_SIGNS) or (log.pause_seconds or 0) >= _COMPILING_SECONDS
    if _pytorch_verdict(facts) == cause:
        yield _finding(facts, cause, CONFIRMED, 90, msg("too-new.card", gpu=gpu.label), "torch-architecture")
    elif facts.run and facts.run.step != "script":
        if (
            newer_card_explains_it(facts)
            and facts.failed_on_gpu
            and not (facts.cured_by_memory_setting or facts.run.was_busy)
        ):
            yield _finding(facts, cause, CONFIRMED, 90, named)
        elif log.has("unknown-architecture", "no-kernel") and capability >= (7, 5) and facts.failed_on_gpu:
            yield _finding(facts, cause, LIKELY, 82, named)
    elif facts.card_known_too_new and failed:
        yield _finding(facts, cause, LIKELY, 65 if start_failure(facts) == "memory" else 83, named)
    elif log.has("no-kernel", "unknown-architecture", "compiling") and capability >= (7, 5):
        if facts.failed_on_gpu or not log.has("progress"):
            yield _finding(facts, cause, LIKELY, 82, named, "compiling")
    elif failed and capability >= (8, 0) and not facts.cuda and log.has("cuda10-era", "old-blas-wording"):
        yield _finding(facts, cause, LIKELY, 65 if start_failure(facts) == "memory" else 78, named)
    elif not capability or (capability >= (7, 5) and not facts.cuda):
        yield from _too_new_as_a_guess(facts)


def _too_new_as_a_guess(facts: Facts) -> Iterator[Finding]:
    log, weight = facts.log, 0
    if log.has("no-kernel", "unknown-architecture") and not log.has("progress"):
        weight = 59
    elif log.has(*ROUTINE_SIGNS) and not start_failure(facts):
        weight = 58 if version(facts.cuda) < (11,) else 45
    elif start_failure(facts) == "unclear" and version(facts.cuda) < (11,):
        # Tutorials still pin TensorFlow 1.13 to 1.15, and today's cards are newer than its CUDA 10.0.
        pinned_by_tutorials = log.has("cuda10-era") and not log.has("blas-handle", "dnn-handle")
        weight = 55 if pinned_by_tutorials else 44
    if weight:
        yield _finding(facts, "gpu-too-new", POSSIBLE, weight, msg("too-new.inferred"))


def too_old(facts: Facts) -> Iterator[Finding]:
    log, gpu, build, cause = facts.log, facts.gpu, facts.release, "gpu-too-old"
    if facts.worked_on_gpu or (facts.run and facts.run.built_with_cuda is False):
        return
    capability = gpu.capability or log.value("compiling")
    summary = msg("too-old.card", gpu=gpu.label, capability=capability)
    if build and capability and version(capability) < (7, 0) and not build.has_code(capability):
        named = msg("too-old.named", gpu=gpu.label, capability=capability, tensorflow=facts.tensorflow)
        # Above the driver and the libraries, since mending those would not help.
        yield _finding(facts, cause, CONFIRMED if facts.run else LIKELY, 94, named, "below-minimum")
    elif log.has("below-minimum") or _pytorch_verdict(facts) == cause:
        yield _finding(facts, cause, CONFIRMED, 94, summary, "below-minimum", "torch-architecture")
    elif log.has("no-kernel", "unknown-architecture") and version(capability) < (7, 5):
        confidence, weight = (LIKELY, 82) if capability else (POSSIBLE, 58)
        yield _finding(facts, cause, confidence, weight, summary if capability else msg("too-old.inferred"))


RULES = (too_new, too_old)
