"""A card that computes wrongly, hangs, vanishes or is reset by the watchdog."""

from collections.abc import Iterator

from gemmgui.diagnosis.architecture import newer_card_explains_it
from gemmgui.diagnosis.memory import start_failure
from gemmgui.diagnosis.model import CONFIRMED, LIKELY, POSSIBLE, ROUTINE_SIGNS, Facts, Finding
from gemmgui.messages import Message, msg
from gemmgui.processes import describe_exit, exit_name


def watchdog(facts: Facts) -> Iterator[Finding]:
    log = facts.log
    steps = [msg("step.smaller-batch"), msg("step.other-display")]
    if log.has("launch-timeout"):
        yield Finding(
            "gpu-timeout", CONFIRMED, 90, msg("timeout.sure"), log.lines("launch-timeout"), steps=steps
        )
    elif log.has("launch-fault"):  # Windows' watchdog shows as a failed launch too
        weight = 59 if facts.system == "windows" else 48
        yield Finding(
            "gpu-timeout", POSSIBLE, weight, msg("timeout.inferred"), log.lines("launch-fault"), steps=steps
        )


def _fault(facts: Facts, confidence: str, weight: int, summary: Message) -> Finding:
    lines = facts.log.lines("card-lost", "launch-fault", *ROUTINE_SIGNS)
    evidence = [facts.cuda_check.summary] if facts.cuda_check else []
    steps = [msg("step.restart-first"), msg("step.check-hardware")]
    return Finding(
        "gpu-fault", confidence, weight, summary, lines, evidence, ["select-gpu", "use-cpu"], steps
    )


def fault_on_this_machine(facts: Facts) -> Iterator[Finding]:
    run, machine, gpu = facts.run, facts.machine, facts.gpu
    if not run or not machine or facts.worked_on_gpu:
        return
    if run.gpu_lost or gpu.lost or machine.nvml_error == "lost":
        yield _fault(facts, CONFIRMED, 96, msg("fault.lost", gpu=gpu.label))
    if not facts.failed_on_gpu or run.step == "script" or newer_card_explains_it(facts) or gpu.crowded:
        return
    if facts.cured_by_memory_setting or facts.cured_by("library-path"):
        return
    alone = facts.cuda_check.status if facts.cuda_check else None
    fails_alone = alone in ("wrong-result", "failed", "crashed", "timed-out")
    if run.status == "wrong-result":
        yield _fault(facts, CONFIRMED, 87, msg("fault.wrong-result", gpu=gpu.label))
    elif run.status == "timed-out" and not run.was_busy:
        yield _fault(facts, LIKELY, 70, msg("fault.hang", gpu=gpu.label, seconds=round(run.seconds)))
    elif run.status == "crashed" and exit_name(run.exit_code) != "killed":
        summary = msg("fault.crash", step=msg(f"step-name.{run.step}"), how=describe_exit(run.exit_code))
        yield _fault(facts, *((LIKELY, 70) if fails_alone else (POSSIBLE, 50)), summary)
    elif fails_alone and facts.log.has(*ROUTINE_SIGNS):
        yield _fault(facts, LIKELY, 75, msg("fault.without-tensorflow", gpu=gpu.label))


def fault_in_log(facts: Facts) -> Iterator[Finding]:
    log = facts.log
    if log.has("card-lost"):
        yield _fault(facts, LIKELY, 96, msg("fault.lost", gpu=facts.gpu.label))
    elif log.has("launch-fault") and not log.has("launch-timeout"):
        yield _fault(facts, LIKELY, 64, msg("fault.inferred"))
    elif log.has(*ROUTINE_SIGNS) and not start_failure(facts):
        yield _fault(facts, POSSIBLE, 50, msg("fault.inferred"))


RULES = (watchdog, fault_on_this_machine, fault_in_log)
