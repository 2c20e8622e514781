"""Causes in the GPU's memory."""

import math
from collections.abc import Iterator

from gemmgui.compatibility import smallest_memory_mib
from gemmgui.diagnosis.model import (
    CONFIRMED,
    FAILURE_SIGNS,
    LIKELY,
    MATHS_SIGNS,
    POSSIBLE,
    ROUTINE_SIGNS,
    START_SIGNS,
    Facts,
    Finding,
)
from gemmgui.logs.facts import mib
from gemmgui.messages import Message, msg

_HELD = "memory-held-by-other-process"
_LARGEST_BATCH = 4096
_NO_ROOM_MIB, _AMPLE_MIB = 64, 1024  # for a maths library to start in


def had_room_to_start(facts: Facts) -> bool | None:
    """Recent builds say how much memory was free when cuDNN failed to start."""
    said = facts.log.value("free-at-handle")
    if said is None or _NO_ROOM_MIB <= int(said) >> 20 < _AMPLE_MIB:
        return None
    return int(said) >> 20 >= _AMPLE_MIB


def start_failure(facts: Facts) -> str | None:
    """How a maths library failed to start: "memory" if it said so, "unclear" if not, or None."""
    log = facts.log
    if any("alloc" in value.lower() for sign in log.all(*START_SIGNS) for value in sign.values):
        return "memory"
    if had_room_to_start(facts) is False:
        return "memory"
    # A routine that fails was never short of memory, unless the handle had failed before it.
    failed_later = log.has(*ROUTINE_SIGNS, "launch-timeout", "launch-fault", "tensor-oom", "no-kernel")
    if log.has(*START_SIGNS) or (log.has("blas-failed", "dnn-failed") and not failed_later):
        return "unclear"
    return None


def preallocated(facts: Facts) -> Iterator[Finding]:
    log, gpu, failure = facts.log, facts.gpu, start_failure(facts)
    cured = facts.cured_by_memory_setting
    refused = log.has("allocation-refused") and not log.has("progress", "tensor-oom")
    if not (cured or failure or refused) or log.framework == "pytorch":  # PyTorch reserves nothing ahead
        return
    tried = facts.trial_of("memory-growth") or facts.has_setting("memory-growth")
    if not cured and (tried or had_room_to_start(facts)):
        return
    lines = log.lines(*MATHS_SIGNS, "allocation-refused")
    remedies = ["memory-growth", "memory-limit"]
    if cured and facts.run:
        taken, trial = facts.run.taken_mib or log.granted_mib, facts.trial_of("memory-growth")
        summary = msg("preallocated.measured", taken=taken, free=gpu.free_mib, gpu=gpu.label)
        evidence = [msg("evidence.limit-passed")]
        if trial and trial.passed:
            evidence = [msg("evidence.growth-passed", taken=trial.run.taken_mib)]
        summary = summary if taken and gpu.free_mib else msg("preallocated.sure")
        yield Finding("memory-preallocated", CONFIRMED, 88, summary, lines, evidence, remedies)
        return
    confidence, weight = (LIKELY, 70) if failure == "memory" else (POSSIBLE, 56)
    evidence = [msg("evidence.granted", granted=log.granted_mib)] if log.granted_mib else []
    steps = [msg("step.jax-preallocate")] if log.framework == "jax" else []
    summary = msg("preallocated.inferred")
    yield Finding("memory-preallocated", confidence, weight, summary, lines, evidence, remedies, steps)


def _held_finding(facts: Facts, confidence: str, weight: int, summary: Message, *signs: str) -> Finding:
    evidence = [holder.description for holder in facts.gpu.holders[:5]]
    lines, steps = facts.log.lines(*signs, *FAILURE_SIGNS), [msg("step.close-others")]
    return Finding(
        _HELD, confidence, weight, summary, lines, evidence, ["close-process", "select-gpu"], steps
    )


def held_on_this_machine(facts: Facts) -> Iterator[Finding]:
    gpu, run = facts.gpu, facts.run
    if not run or run.device == "cpu" or facts.import_failed or not (run.cuda_devices or run.device):
        return
    figures = {"gpu": gpu.label, "free": gpu.free_mib, "total": gpu.total_mib}
    pythons = [holder for holder in gpu.holders if holder.kind in ("notebook", "script")]
    if gpu.crowded:
        named = [holder.label for holder in gpu.holders if holder.kind != "system"][:3]
        summary = msg("held.named", holders=named, **figures) if named else msg("held.measured", **figures)
        yield _held_finding(facts, CONFIRMED, 91, summary)
    elif pythons and (start_failure(facts) or facts.log.has("tensor-oom", "context-oom")):
        summary = msg("held.named", holders=[holder.label for holder in pythons[:3]], **figures)
        yield _held_finding(facts, LIKELY, 66, summary)


def _share_left_to_pytorch(facts: Facts) -> float | None:
    for sign in facts.log.all("torch-memory"):
        total, free, allocated = (mib(size) or 0 for size in sign.values)
        return (free + allocated) / total if total else None
    return None


def held_in_log(facts: Facts) -> Iterator[Finding]:
    log, gpu, failure = facts.log, facts.gpu, start_failure(facts)
    if log.has("context-oom"):
        yield _held_finding(facts, LIKELY, 86, msg("held.context"), "context-oom")
    if facts.run or had_room_to_start(facts):  # in a run, the machine itself has been read
        return
    failed = facts.failed_on_gpu or log.has("allocation-refused")
    total = gpu.total_mib or smallest_memory_mib(gpu.name)
    figures = {"gpu": gpu.label, "free": gpu.free_mib, "total": total}
    if log.has("card-memory") and gpu.free_mib is not None and total and gpu.free_mib < total / 2:
        if gpu.crowded or failed:
            weight = 86 if gpu.crowded else 72
            yield _held_finding(facts, LIKELY, weight, msg("held.measured", **figures), "card-memory")
    elif log.granted_mib is not None and log.granted_mib < (total or 2000) * (0.25 if failed else 0.08):
        summary = msg("held.granted", granted=log.granted_mib, gpu=gpu.label)
        yield _held_finding(facts, LIKELY, 84, summary, "device-created", "allocator-limit")
    elif (_share_left_to_pytorch(facts) or 1) < 0.4:
        yield _held_finding(facts, LIKELY, 84, msg("held.inferred"), "torch-memory")
    elif gpu.crowded and failed:  # an nvidia-smi table may show the failing program's own memory
        weight = 72 if failure else 58
        yield _held_finding(
            facts, LIKELY if failure else POSSIBLE, weight, msg("held.measured", **figures), "smi-row"
        )
    elif failure or log.has("tensor-oom") or (failed and not log.has("progress", *FAILURE_SIGNS)):
        was_free = log.has("card-memory") and gpu.free_mib is not None
        weight = 40 if was_free else 59 if failure == "memory" else 54
        yield _held_finding(facts, POSSIBLE, weight, msg("held.inferred"), "allocation-refused")


def out_of_memory(facts: Facts) -> Iterator[Finding]:
    log = facts.log
    if log.has("host-oom") and not log.has("import-failed"):
        steps = [msg("step.smaller-batch"), msg("step.less-data")]
        yield Finding("out-of-memory", LIKELY, 81, msg("oom.host"), log.lines("host-oom"), steps=steps)
    elif log.has("tensor-oom"):
        shape = [int(size) for size in (log.value("tensor-oom") or "").split(",") if size.isdigit()]
        summary = msg("oom.tensor", shape=str(shape), size=math.prod(shape) * 4 / 2**20) if shape else None
        # Weights have shapes too: [3, 3, ...] is a kernel's, and a wide matrix is a dense layer's.
        is_batch = len(shape) > 2 and 1 < shape[0] <= _LARGEST_BATCH and shape[0] != shape[1]
        step = msg("step.batch", old=shape[0], new=shape[0] // 2) if is_batch else msg("step.smaller-batch")
        steps = [step, msg("step.smaller-model")]
        lines = log.lines("tensor-oom")
        yield Finding("out-of-memory", LIKELY, 80, summary or msg("oom.plain"), lines, steps=steps)
    elif (
        start_failure(facts)
        and not facts.run
        and (log.framework == "pytorch" or start_failure(facts) == "memory")
    ):
        confidence, weight = (LIKELY, 62) if log.framework == "pytorch" else (POSSIBLE, 45)
        lines, steps = log.lines(*START_SIGNS), [msg("step.smaller-batch")]
        yield Finding("out-of-memory", confidence, weight, msg("oom.plain"), lines, steps=steps)


RULES = (preallocated, held_on_this_machine, held_in_log, out_of_memory)
