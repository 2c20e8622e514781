"""A GPU that is hidden from the program, or a program that asks for a device that is not there."""

import re
from collections.abc import Iterator

from gemmgui.diagnosis.driver import driver_is_absent_in_log
from gemmgui.diagnosis.model import CONFIRMED, LIKELY, POSSIBLE, Facts, Finding
from gemmgui.machine.visibility import VISIBLE, hides_all
from gemmgui.messages import msg


def hidden_on_this_machine(facts: Facts) -> Iterator[Finding]:
    machine, run = facts.machine, facts.run
    if not machine or not run or run.cuda_devices or run.device == "gpu" or not facts.has_card:
        return
    in_code = [hint.message for hint in facts.hints if hint.message.id.startswith("hint.no-")]
    if in_code and run.step == "script":
        steps = [msg("step.remove-line")]
        yield Finding("gpu-hidden", LIKELY, 88, msg("hidden.by-code"), [], in_code, [], steps)
    value = run.visible
    is_choice = value == "-1" and facts.has_setting("use-cpu")
    no_such_card = bool(value and value.startswith(("GPU-", "MIG-")) and run.cuda_status == 100)
    if is_choice or not (no_such_card or hides_all(value, len(machine.gpus) or None)):
        return
    evidence = [hint.message for hint in facts.hints if hint.variable == VISIBLE]
    unset = "step.unset-windows" if machine.system == "windows" else "step.unset-linux"
    steps = [msg("step.remove-line" if evidence else unset)]
    if value and value.strip().isdigit():
        evidence.append(msg("evidence.counts-from-zero", count=len(machine.gpus)))
    if machine.in_job:
        steps = [msg("step.ask-scheduler")]
    summary = msg("hidden.named", value=value, gpu=facts.gpu.label)
    lines = facts.log.lines("no-device", "visible-devices")
    yield Finding("gpu-hidden", CONFIRMED, 95, summary, lines, evidence, ["select-gpu"], steps)


def hidden_by_log(facts: Facts) -> Iterator[Finding]:
    log = facts.log
    if facts.run or log.has("device-created", "gpu-listed") or driver_is_absent_in_log(facts):
        return
    values = ["".join(sign.values) for sign in log.all("visible-devices")]
    lines, steps = log.lines("visible-devices", "no-device"), [msg("step.find-variable")]

    def finding(confidence: str, weight: int, summary: str, value: str | None = None) -> Finding:
        message = msg(summary, value=value, gpu=facts.gpu.label)
        return Finding("gpu-hidden", confidence, weight, message, lines, [], ["select-gpu"], steps)

    hiding = [value for value in values if hides_all(value)]
    if hiding and not facts.failed_on_gpu:
        yield finding(CONFIRMED if log.has("no-device") else LIKELY, 95, "hidden.named", hiding[-1])
    elif log.has("no-device"):
        driver_works = log.has("driver-agrees", "smi-row") or any(value != "0" for value in values)
        yield finding(*((LIKELY, 75) if driver_works else (POSSIBLE, 56)), "hidden.inferred")
    elif log.has("no-gpu-listed", "device-refused") and not log.has("gpu-skipped"):
        yield finding(POSSIBLE, 46, "hidden.inferred")


def wrong_device(facts: Facts) -> Iterator[Finding]:
    log = facts.log
    lines, steps = log.lines("device-refused", "device-invalid"), [msg("step.change-device")]
    if log.has("device-invalid"):
        yield Finding("wrong-device", LIKELY, 82, msg("wrong-device.plain"), lines, steps=steps)
    for sign in log.all("device-refused")[:1]:
        wanted, available = sign.values[0], sign.values[1].lower()
        count = len(set(re.findall(r"(?<!xla_)gpu:\d+", available)))
        summary = msg("wrong-device.named", device=wanted, count=count)
        if count:
            yield Finding("wrong-device", LIKELY, 90, summary, lines, [], ["select-gpu"], steps)
            continue
        # The request is fair, so the question is why no GPU was there.
        yield Finding("wrong-device", POSSIBLE, 52, summary, lines, steps=steps)
        if not facts.run:
            card_was_seen = "xla_gpu" in available
            remedies = ["library-path", "new-environment"]
            weight = 59 if card_was_seen else 51
            yield Finding("library-missing", POSSIBLE, weight, msg("missing.unnamed"), lines, [], remedies)
            if not card_was_seen:
                yield Finding(
                    "cpu-only-build", POSSIBLE, 53, msg("cpu-only.inferred"), lines, [], remedies[1:]
                )


RULES = (hidden_on_this_machine, hidden_by_log, wrong_device)
