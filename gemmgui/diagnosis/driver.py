"""A driver that is too old, broken or absent, and a machine with no NVIDIA card."""

from collections.abc import Iterator

from gemmgui.compatibility import last_driver_branch, minimum_driver, version
from gemmgui.diagnosis.memory import start_failure
from gemmgui.diagnosis.model import CONFIRMED, LIKELY, POSSIBLE, Facts, Finding
from gemmgui.machine.visibility import hides_all
from gemmgui.messages import Message, msg

_DRIVER_FILES = ("libcuda.so.1", "nvcuda.dll")
_NO_LIBRARY, _NO_DEVICE, _MISMATCHES = -1, 100, (803, 804)


def driver_is_absent_in_log(facts: Facts) -> bool:
    absent = facts.log.has("driver-absent") or any(
        name.lower() in _DRIVER_FILES for name in facts.log.missing
    )
    return absent and not facts.log.has("device-created")


def install_steps(facts: Facts, needed: str | None = None) -> list[Message]:
    system = "windows" if facts.system == "windows" else "linux" if facts.system else "any"
    cards = facts.machine.cards if facts.machine else []
    gpu = cards[0].name if cards else facts.gpu.label
    steps = [msg(f"step.driver-{system}", gpu=gpu)]
    if needed:
        steps.insert(0, msg("step.driver-version", needed=needed))
    if branch := last_driver_branch(facts.gpu.capability):
        steps.append(msg("step.last-branch", gpu=gpu, branch=branch))
        if branch == 470 and system == "windows":
            steps.append(msg("step.kepler-laptop"))
    return [*steps, msg("step.restart")]


def too_old(facts: Facts) -> Iterator[Finding]:
    if facts.worked_on_gpu or (facts.run and facts.run.built_with_cuda is False):
        return
    log, needed = facts.log, minimum_driver(facts.cuda, facts.system)
    below = bool(needed and facts.driver and version(facts.driver) < version(needed))
    if not below and not log.has("driver-insufficient", "driver-suspected"):
        return
    # With no driver at all, the runtime says "insufficient" too.
    if not below and (driver_is_absent_in_log(facts) or (facts.machine and not facts.machine.gpus)):
        return
    summary = msg("driver-old.plain")
    if below:
        summary = msg("driver-old.named", driver=facts.driver, cuda=facts.cuda, needed=needed)
    sure = (below and facts.run) or log.has("driver-insufficient")
    # TensorFlow suspects the driver whenever cuDNN does not start, so the tables can clear it.
    suspected = (POSSIBLE, 40) if needed and facts.driver else (LIKELY, 74)
    confidence, weight = (CONFIRMED, 92) if sure else (LIKELY, 85) if below else suspected
    steps = install_steps(facts, needed if below or not facts.driver else None)
    lines = log.lines("driver-insufficient", "driver-suspected", "driver-version")
    yield Finding("driver-too-old", confidence, weight, summary, lines, [], ["new-environment"], steps)


def broken_on_this_machine(facts: Facts) -> Iterator[Finding]:
    machine, run = facts.machine, facts.run
    if not machine or not run or facts.worked_on_gpu or run.cuda_devices:
        return
    status, lines = (
        run.cuda_status,
        facts.log.lines("driver-mismatch", "driver-unresponsive", "driver-absent"),
    )
    evidence = [msg(f"nvml.{machine.nvml_error}")] if machine.nvml_error else []
    evidence += [msg("evidence.cuinit", code=status)] if status and status > 0 else []

    def finding(confidence: str, summary: Message, steps: list[Message]) -> Finding:
        return Finding("driver-broken", confidence, 93, summary, lines, evidence, [], steps)

    if machine.nvml_error == "mismatch" or status in _MISMATCHES:
        yield finding(CONFIRMED, msg("driver.mismatch"), [msg("step.restart")])
    elif machine.cards and machine.cards[0].disabled:
        yield finding(CONFIRMED, msg("driver.disabled", gpu=machine.cards[0].name), [msg("step.enable-card")])
    elif machine.cards and machine.nvml_error in ("absent", "not-loaded"):
        yield finding(CONFIRMED, msg("driver.absent", gpu=machine.cards[0].name), install_steps(facts))
    elif status not in (None, 0, _NO_LIBRARY, _NO_DEVICE) or (status == _NO_LIBRARY and machine.gpus):
        yield finding(
            CONFIRMED, msg("driver.unresponsive"), [msg("step.restart-first"), *install_steps(facts)]
        )
    elif status is not None and not hides_all(run.visible, len(machine.gpus) or None):
        unknown_uuid = (run.visible or "").startswith(("GPU-", "MIG-"))
        if (machine.gpus and not unknown_uuid) or machine.nvml_error not in (None, "absent"):
            yield finding(
                LIKELY, msg("driver.unresponsive"), [msg("step.restart-first"), *install_steps(facts)]
            )


def stale_cache(facts: Facts) -> Iterator[Finding]:
    if facts.cured_by("clear-cache"):
        lines = facts.log.lines("blas-handle", "dnn-handle")
        yield Finding("driver-broken", CONFIRMED, 87, msg("driver.cache"), lines, [], ["clear-cache"])
    elif start_failure(facts) == "unclear" and facts.log.has("blas-handle", "dnn-handle"):
        may_have_cache = not facts.run or facts.installation.compute_cache
        if may_have_cache and not facts.trial_of("clear-cache"):
            lines, steps = facts.log.lines("blas-handle", "dnn-handle"), [msg("step.restart-first")]
            yield Finding(
                "driver-broken", POSSIBLE, 47, msg("driver.cache-maybe"), lines, [], ["clear-cache"], steps
            )


def broken_or_absent_in_log(facts: Facts) -> Iterator[Finding]:
    log = facts.log
    if facts.run or facts.worked_on_gpu:
        return
    signs = ("driver-mismatch", "driver-unresponsive", "driver-absent", "no-device", "runtime-absent")
    lines = [
        line for line in log.lines("missing") if any(name in line for name in _DRIVER_FILES)
    ] + log.lines(*signs)

    def broken(confidence: str, weight: int, summary: str, steps: list[Message]) -> Finding:
        return Finding("driver-broken", confidence, weight, msg(summary), lines, steps=steps)

    def no_card(confidence: str, weight: int) -> Finding:
        return Finding(
            "no-gpu", confidence, weight, msg("no-gpu.inferred"), lines, steps=[msg("step.check-card")]
        )

    mend = [msg("step.restart-first"), *install_steps(facts)]
    if log.has("driver-mismatch"):
        yield broken(CONFIRMED, 93, "driver.mismatch", [msg("step.restart")])
    elif driver_is_absent_in_log(facts):
        card_expected = facts.has_card or log.has("driver-unresponsive")
        yield broken(LIKELY, 86 if card_expected else 76, "driver.absent-in-log", install_steps(facts))
        yield no_card(POSSIBLE, 50) if facts.has_card else no_card(LIKELY, 78)
    elif log.has("driver-unresponsive"):
        yield broken(LIKELY, 86, "driver.unresponsive", mend)
    elif log.has("no-device"):
        yield broken(POSSIBLE, 50, "driver.unresponsive", mend)
        if not facts.has_card:
            yield no_card(POSSIBLE, 54)
    elif not facts.has_card and not log.has("gpu-skipped", "device-created"):
        if log.has("runtime-absent") or any("cudart" in name for name in log.missing):
            yield no_card(POSSIBLE, 57)
        elif log.has("no-gpu-listed"):
            yield no_card(POSSIBLE, 47)


def no_gpu_on_this_machine(facts: Facts) -> Iterator[Finding]:
    machine, run = facts.machine, facts.run
    if not machine or not run or facts.has_card or run.device == "gpu":
        return
    sure = machine.nvml_error in (None, "absent")
    summary = msg("no-gpu.cpu-works" if run.status == "passed" else "no-gpu.measured")
    evidence = [msg(f"nvml.{machine.nvml_error or 'empty'}"), msg("evidence.no-card-listed")]
    steps = [msg("step.no-gpu-needed"), msg("step.check-card")]
    yield Finding(
        "no-gpu", CONFIRMED if sure else POSSIBLE, 85 if sure else 50, summary, [], evidence, [], steps
    )


RULES = (too_old, broken_on_this_machine, stale_cache, broken_or_absent_in_log, no_gpu_on_this_machine)
