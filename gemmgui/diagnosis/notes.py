"""What is worth saying besides the findings: what is ruled out, what is harmless and what has changed."""

from collections.abc import Iterator

from gemmgui.compatibility import release, version
from gemmgui.diagnosis.model import Facts, Finding
from gemmgui.logs.facts import squeeze
from gemmgui.logs.model import LogFacts
from gemmgui.messages import Message, msg
from gemmgui.processes import describe_exit


def harmless(log: LogFacts) -> list[Message]:
    kinds = dict.fromkeys(sign.kind for sign in log.signs if sign.kind.startswith("harmless-"))
    return [msg(kind.replace("-", ".", 1)) for kind in kinds]


def about_log(log: LogFacts) -> Iterator[Message]:
    if log.framework in ("pytorch", "jax"):
        yield msg("note.other-framework", framework={"pytorch": "PyTorch", "jax": "JAX"}[log.framework])
    if log.pause_seconds:
        yield msg("evidence.pause", seconds=log.pause_seconds)


def ruled_out(facts: Facts, findings: list[Finding]) -> Iterator[Message]:
    run, gpu, build = facts.run, facts.gpu, facts.release
    causes = {finding.cause for finding in findings}
    if not run or not run.cuda_devices:
        return
    if not causes & {"driver-too-old", "driver-broken"}:
        yield msg("ruled-out.driver", driver=facts.driver)
    if gpu.free_mib is not None and "memory-held-by-other-process" not in causes:
        yield msg("ruled-out.held", free=gpu.free_mib, total=gpu.total_mib)
    has_code = build and gpu.capability and build.has_code(gpu.capability)
    if has_code and not facts.card_known_too_new and run.built_with_cuda:
        yield msg("ruled-out.card", gpu=gpu.label, tensorflow=facts.tensorflow)
    if run.passed_on_gpu or facts.cured_by("memory-growth"):
        yield msg("ruled-out.libraries")
    if facts.trial_of("memory-growth") and "memory-preallocated" not in causes:
        yield msg("ruled-out.growth")


def about_run(facts: Facts) -> Iterator[Message]:
    run, machine = facts.run, facts.machine
    if not run or not machine:
        return
    step = msg(f"step-name.{run.step}")
    if run.status == "timed-out":
        yield msg(
            "note.still-busy" if run.was_busy else "note.timed-out", step=step, seconds=round(run.seconds)
        )
    elif run.status == "crashed":
        yield msg("fault.crash", step=step, how=describe_exit(run.exit_code))
    if run.skipped:
        yield msg("note.skipped", shapes=[f"{m}×{k} · {k}×{n}" for m, n, k in run.skipped])
    if facts.tensorflow and not release(facts.tensorflow):
        yield msg("note.unknown-version", tensorflow=facts.tensorflow)
    if run.passed_on_gpu and any(library.needs_activation for library in facts.installation.libraries):
        yield from [] if facts.has_setting("library-path") else [msg("note.only-activated")]
    if facts.cuda_check:
        yield facts.cuda_check.summary
    yield from (hint.message for hint in facts.hints)


def changed_since(log: LogFacts, facts: Facts) -> Iterator[Message]:
    """For a log that failed where the test now passes."""
    then, now = next(iter(log.gpus), None), facts.gpu
    changes = []
    if log.tensorflow and version(log.tensorflow, 2) != version(facts.tensorflow, 2):
        changes.append(msg("changed.value", what="TensorFlow", then=log.tensorflow, now=facts.tensorflow))
    if log.cuda and version(log.cuda, 1) != version(facts.cuda, 1):
        changes.append(msg("changed.value", what="CUDA", then=log.cuda, now=facts.cuda))
    if log.driver and version(log.driver) != version(facts.driver):
        changes.append(msg("changed.value", what=msg("word.driver"), then=log.driver, now=facts.driver))
    if then and then.name and squeeze(then.name).rstrip(".") not in squeeze(f"nvidia{now.name}"):
        changes.append(msg("changed.value", what="GPU", then=then.name, now=now.label))
    free_then = then.free_mib if then and then.free_mib is not None else log.granted_mib
    if free_then is not None and now.free_mib and now.free_mib > 2 * free_then:
        changes.append(msg("changed.free", then=free_then, now=now.free_mib))
    if facts.settings:
        changes.append(msg("changed.settings", fixes=[msg(f"fix.{each.id}") for each in facts.settings]))
    yield msg("note.log-failed-test-passed")
    yield from changes or [msg("changed.nothing")]
