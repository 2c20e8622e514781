"""What is worth saying besides the findings: what is ruled out, what is harmless and what has changed."""

from collections.abc import Iterator, Sequence

from gemmgui.diagnosis.case import LiveCase
from gemmgui.i18n.messages import Message, msg
from gemmgui.logs.facts import squeeze
from gemmgui.machine.compatibility import known_bad, release, version
from gemmgui.model.finding import Finding
from gemmgui.model.ids import TESTED_FRAMEWORKS, Cause, FixId, Status
from gemmgui.model.log import LogFacts
from gemmgui.model.signs import HARMLESS, Sign
from gemmgui.system.exits import describe_exit


def harmless(log: LogFacts) -> tuple[Message, ...]:
    signs = dict.fromkeys(each.kind for each in log.all(*HARMLESS))
    return tuple(msg(str(sign).replace("-", ".", 1)) for sign in signs)


def about_log(log: LogFacts) -> Iterator[Message]:
    if log.earlier_runs:
        yield msg("note.earlier-runs", count=log.earlier_runs + 1)
    if log.framework and log.framework not in TESTED_FRAMEWORKS:
        yield msg("note.other-framework", framework=log.framework.label)
    if log.pause_seconds:
        yield msg("evidence.pause", seconds=log.pause_seconds)


def ruled_out(case: LiveCase, findings: Sequence[Finding]) -> Iterator[Message]:
    run, gpu, build = case.run, case.gpu, case.release
    causes = {finding.cause for finding in findings}
    if not run.cuda_devices:
        return
    if not causes & {Cause.DRIVER_TOO_OLD, Cause.DRIVER_BROKEN}:
        yield msg("ruled-out.driver", driver=case.driver)
    if gpu.free_mib is not None and Cause.MEMORY_HELD_BY_OTHER_PROCESS not in causes:
        yield msg("ruled-out.held", free=gpu.free_mib, total=gpu.total_mib)
    has_code = build and gpu.capability and build.has_code(gpu.capability)
    if has_code and not case.known_bad(Cause.GPU_TOO_NEW) and run.built_with_cuda:
        yield msg("ruled-out.card", gpu=gpu.label, tensorflow=case.tensorflow)
    if run.passed_on_gpu or case.cured_by(FixId.MEMORY_GROWTH):
        yield msg("ruled-out.libraries")
    if case.trial_of(FixId.MEMORY_GROWTH) and Cause.MEMORY_PREALLOCATED not in causes:
        yield msg("ruled-out.growth")


def about_run(case: LiveCase) -> Iterator[Message]:
    run, stage = case.run, case.run.name_of(case.run.stage)
    if run.status is Status.TIMED_OUT:
        yield msg(
            "note.still-busy" if run.was_busy else "note.timed-out", step=stage, seconds=round(run.seconds)
        )
    if run.status is Status.CRASHED:
        yield msg("fault.crash", step=stage, how=describe_exit(run.exit_code))
    if run.skipped:
        yield msg("note.skipped", shapes=[f"{m}×{k} · {k}×{n}" for m, n, k in run.skipped])
    if case.tensorflow and not release(case.tensorflow):
        yield msg("note.unknown-version", tensorflow=case.tensorflow)
    needs_activation = any(library.needs_activation for library in case.setup.installation.libraries)
    if run.passed_on_gpu and needs_activation and not case.has_setting(FixId.LIBRARY_PATH):
        yield msg("note.only-activated")
    if case.worked_on_gpu:
        yield from _warnings_despite_a_pass(case)
    if case.gpu.is_filled_by_own_notebook:
        yield msg(
            "note.own-notebook",
            framework=case.framework.label,
            used=case.gpu.used_mib,
            total=case.gpu.total_mib,
        )
    if case.cuda_check:
        yield case.cuda_check.summary
    yield from (hint.message.with_values(framework=case.framework.label) for hint in case.setup.hints)


def _warnings_despite_a_pass(case: LiveCase) -> Iterator[Message]:
    """What can stop a larger program than the one that passed, and what only looks as if it could."""
    gpu, cudnn = case.gpu, case.log.cudnn or case.installed("nvidia-cudnn-cu12")
    for holder in () if gpu.crowded else gpu.large_holders:  # a crowded card is a finding
        yield msg("note.large-holder", holder=holder.label, free=gpu.free_mib, total=gpu.total_mib)
    bad_cudnn = known_bad(Cause.LIBRARY_MISMATCH, cudnn=cudnn, capability=gpu.capability)
    for known in filter(
        None, [case.known_bad(Cause.GPU_TOO_NEW), case.known_bad(Cause.GPU_TOO_OLD), bad_cudnn]
    ):
        yield msg("note.known-bad-passed", known=msg(f"known.{known}"))
    if case.log.has(Sign.ALLOCATION_REFUSED):
        yield msg("note.allocation-retried")


def changed_since(log: LogFacts, case: LiveCase) -> list[Message]:
    """What is different now, for a log that failed where the test passes."""
    return [msg("note.log-failed-test-passed"), *(list(_changes(log, case)) or [msg("changed.nothing")])]


def _changes(log: LogFacts, case: LiveCase) -> Iterator[Message]:
    then, now = next(iter(log.gpus), None), case.gpu
    if log.tensorflow and version(log.tensorflow, 2) != version(case.tensorflow, 2):
        yield msg("changed.value", what="TensorFlow", then=log.tensorflow, now=case.tensorflow)
    if log.cuda and version(log.cuda, 1) != version(case.cuda, 1):
        yield msg("changed.value", what="CUDA", then=log.cuda, now=case.cuda)
    if log.driver and version(log.driver) != version(case.driver):
        yield msg("changed.value", what=msg("word.driver"), then=log.driver, now=case.driver)
    if then and then.name and squeeze(then.name).rstrip(".") not in squeeze(f"nvidia{now.name}"):
        yield msg("changed.value", what="GPU", then=then.name, now=now.label)
    free_then = then.free_mib if then and then.free_mib is not None else log.granted_mib
    if free_then is not None and now.free_mib and now.free_mib > 2 * free_then:
        yield msg("changed.free", then=free_then, now=now.free_mib)
    if settings := case.setup.settings:
        yield msg("changed.settings", fixes=[msg(f"fix.{each.id}") for each in settings])
