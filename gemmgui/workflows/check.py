"""Tests an environment, tries fixes and diagnoses. It changes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gemmgui.diagnosis import notes
from gemmgui.diagnosis.case import LiveCase, LogCase, ProbeCase
from gemmgui.diagnosis.engine import combine, diagnose
from gemmgui.diagnosis.failing_line import failing_line
from gemmgui.experiments.bench import open_bench
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.preloader import Preloader
from gemmgui.experiments.probe import Probe
from gemmgui.experiments.request import Request
from gemmgui.fixes import store, undo
from gemmgui.fixes.fix import Tried
from gemmgui.fixes.registry import fixes_for, fixes_in
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.finding import Finding
from gemmgui.model.ids import SYSTEM, FixId, Outcome, Verdict
from gemmgui.model.log import LogFacts
from gemmgui.model.report import Report
from gemmgui.model.settings import Overrides
from gemmgui.system.shell import command_line
from gemmgui.workflows.explain import shows_failure
from gemmgui.workflows.lab import Lab, LiveLab
from gemmgui.workflows.ranking import rank
from gemmgui.workflows.search import Result, search
from gemmgui.workflows.survey import settings_for, survey


def check(
    request: Request,
    observer: Observer,
    preloader: Preloader | None = None,
    script_findings: Sequence[Finding] | None = None,
    after_a_fix: bool = False,
) -> Report:
    """Tests, diagnoses and tries fixes. `script_findings` are of a script whose log the request holds."""
    preloader = preloader or Preloader()
    probe = Probe(request, preloader)
    try:
        probe.preload()
        with open_bench(observer) as bench:
            if bench.machine.gpus and not after_a_fix:
                _preload_spare(request, preloader)
            lab = LiveLab(request, bench, probe)
            run = bench.run(probe, Overrides(), msg("run.test"))
            case = ProbeCase(setup=survey(request, bench.machine, run.log), run=run)
            report = conclude(case, lab, request.log, script_findings)
            if case.chose_cpu and case.has_card and not after_a_fix:
                report = _with_gpu_tried_again(report, case, lab)
    finally:
        preloader.clear()
    later = [msg("nvml.hung")] if bench.nvml_hung else []
    later += [msg("note.upgraded", date=each.date) for each in undo.left_behind(request.environment)]
    if store.outdated(request.environment):
        command = command_line(["gemmgui", "check", "--yes", "--python", request.environment.python], SYSTEM)
        later.append(msg("note.outdated", command=command))
    return replace(report, notes=(*report.notes, *later), settings=store.saved_settings(request.environment))


def preload(request: Request, preloader: Preloader, with_spare: bool) -> None:
    """Starts importing TensorFlow for a check that is yet to be asked for, in place of any other."""
    preloader.clear()
    Probe(request, preloader).preload()
    if with_spare:
        _preload_spare(request, preloader)


def _preload_spare(request: Request, preloader: Preloader) -> None:
    Probe(request, preloader).preload_spare(settings_for(request))


def retest(request: Request, observer: Observer) -> Report:
    """Checks again after a fix. The user's log is from before it, so only what is replayed counts."""
    log = request.log
    replayed = log and LogFacts(shapes=log.shapes, failed_in_recurrent_layer=log.failed_in_recurrent_layer)
    return replace(
        check(replace(request, log=replayed, chosen_framework=request.framework), observer, after_a_fix=True),
        log=None,
    )


def conclude(
    case: LiveCase, lab: Lab, log: LogFacts | None = None, script_findings: Sequence[Finding] | None = None
) -> Report:
    """Searches for a cure for the test's run, and reports it beside what the user's log shows."""
    result = _searched(case, lab)
    case = result.case
    logged = script_findings if script_findings is not None else diagnose(LogCase(log)) if log else ()
    findings = combine(result.findings, logged)
    passed, log_failed = case.worked_on_gpu or case.chose_cpu, bool(log and shows_failure(log))
    has_failed_elsewhere = log_failed or bool(logged)
    remarks = list(_remarks(result, log))
    if passed and has_failed_elsewhere:
        remarks[:0] = _beside_a_pass(case, log, script_findings is not None)
    is_all_that_is_known = passed and not has_failed_elsewhere and script_findings is None
    return Report(
        verdict=Verdict.PROBLEM if findings else Verdict.OK if passed and not log_failed else Verdict.UNKNOWN,
        findings=findings,
        offers=rank(result, findings),
        recap=(msg("note.script-untested"),) if is_all_that_is_known else (),
        notes=tuple(remarks),
        ruled_out=tuple(notes.ruled_out(case, findings)),
        harmless=notes.harmless(log or case.log),
        test=case.run,
        fell_back=case.run.passed and not passed and case.has_card,
        trials=tuple(attempt.trial for attempt in result.attempts),
        log=log,
        failing_line=failing_line(findings, log) if log else None,
        machine=case.machine,
        environment=case.setup.environment,
        installation=case.setup.installation,
        cuda_check=case.cuda_check,
        hints=case.setup.hints,
    )


def _searched(case: LiveCase, lab: Lab) -> Result:
    """Tries fixes, unless the CPU was chosen, or the notebook that started us has filled the card."""
    is_crowded_out = case.gpu.is_filled_by_own_notebook and (case.failed_on_gpu or case.worked_on_gpu)
    return Result(case=case) if case.chose_cpu or is_crowded_out else search(case, lab)


def _remarks(result: Result, log: LogFacts | None) -> Iterator[Message]:
    yield from _fixes_out_of_reach(result)
    yield from notes.about_run(result.case)
    yield from notes.about_log(log) if log else ()


def _beside_a_pass(case: LiveCase, log: LogFacts | None, is_of_a_run: bool) -> list[Message]:
    """Why the test may pass although the user's log, or their program's run, shows a failure."""
    if is_of_a_run:
        return [msg("note.only-the-program-fails")]
    return notes.changed_since(log, case) if log else []


def _fixes_out_of_reach(result: Result) -> Iterator[Message]:
    for kind in fixes_for(result.findings) if result.case.has_card else ():
        if why := kind.why_not(Situation.after(result.case)):
            yield why


def _with_gpu_tried_again(report: Report, case: LiveCase, lab: Lab) -> Report:
    """Tests without use-cpu too, which must not outlive the trouble that it was applied for."""
    settings = tuple(setting for setting in case.setup.settings if setting.id is not FixId.USE_CPU)
    run = lab.run(Overrides(settings=settings), msg("run.gpu-again"))
    if run.passed_on_gpu:
        return replace(report, notes=(*report.notes, msg("note.gpu-works-again")))
    result = search(
        replace(case, setup=replace(case.setup, settings=settings), run=run), lab, last_resort=False
    )
    offers = [each for each in rank(result, result.findings) if fixes_in(each)[0].tried is not Tried.LAST]
    why = result.findings[0].summary if result.findings else None
    return replace(
        report,
        notes=(*report.notes, msg("note.gpu-still-fails", why=why)),
        offers=tuple(each for each in offers if each.trial is not Outcome.FAILED),
        trials=tuple(attempt.trial for attempt in result.attempts),
    )
