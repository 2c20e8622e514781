"""Tests an environment, tries fixes and diagnoses. It changes nothing."""

from dataclasses import replace

from gemmgui.checking.offers import rank
from gemmgui.checking.request import Request
from gemmgui.checking.search import Search
from gemmgui.diagnosis import notes
from gemmgui.diagnosis.engine import combine, diagnose
from gemmgui.diagnosis.model import Facts, Finding
from gemmgui.experiments.bench import Bench, Preloader, gpu_turn, has_room_for_spare, launch_for
from gemmgui.experiments.model import in_effect
from gemmgui.experiments.watching import Observer
from gemmgui.explain import shows_failure
from gemmgui.fixes import store, undo
from gemmgui.fixes.catalogue import PROPOSERS
from gemmgui.fixes.new_environment.plan import make_plan
from gemmgui.logs.model import LogFacts
from gemmgui.machine.monitor import Monitor
from gemmgui.messages import Message, msg
from gemmgui.report import Report

# CUDA alone would fail for the same reason, and that would read as a second fault.
_NEED_NO_CUDA_CHECK = ("gpu-too-new", "gpu-too-old", "memory-held-by-other-process", "driver-too-old")


def preload(request: Request, preloader: Preloader, spare: bool = True) -> None:
    """Starts importing TensorFlow for the test, and for the first trial if that costs the test nothing."""
    python, variables = request.environment.python, request.variables
    preloader.load(launch_for(python, variables, None))
    if spare and request.environment.tensorflow:
        launch = launch_for(python, variables, in_effect(store.saved_settings(request.environment)))
        if not preloader.has(launch) and has_room_for_spare():
            preloader.load(launch)


def _cure(search: Search, facts: Facts) -> list[Finding]:
    run = facts.run
    assert run
    if facts.has_card and not run.was_busy and not search.find_cure(facts):
        explained = run.gpu_lost or any(each.cause in _NEED_NO_CUDA_CHECK for each in diagnose(facts)[:1])
        if (facts.failed_on_gpu or facts.import_failed) and not explained:
            search.check_without_tensorflow(facts)
        failing = [run, *(trial.run for trial in facts.trials)]
        if not facts.worked_on_gpu and any(each.status != "passed" and each.tensorflow for each in failing):
            for offer in PROPOSERS["use-cpu"](facts):
                search.attempt(facts, [offer])
    findings = diagnose(facts)
    for finding in search.underneath:
        if finding.cause not in [each.cause for each in findings]:
            findings.append(replace(finding, evidence=[msg("evidence.underneath"), *finding.evidence]))
    return findings


def _try_gpu_again(search: Search, facts: Facts, report: Report) -> None:
    """use-cpu must not outlive the trouble that it was applied for."""
    settings = [setting for setting in facts.settings if setting.id != "use-cpu"]
    run = search.experiment(msg("run.gpu-again"), settings)
    again = replace(facts, run=run, log=run.log, settings=settings, trials=[])
    if run.passed_on_gpu:
        report.notes.append(msg("note.gpu-works-again"))
        return
    search.find_cure(again)
    findings = diagnose(again)
    report.notes.append(msg("note.gpu-still-fails", why=findings[0].summary if findings else None))
    offers = rank(again, findings, search.attempts)
    report.offers = [offer for offer in offers if offer.id != "use-cpu" and offer.trial != "failed"]


def _conclude(search: Search, facts: Facts, logged: list[Finding], try_gpu_again: bool) -> Report:
    run, log = facts.run, search.request.log
    assert run and facts.environment
    report = Report("unknown", test=run, log=log, machine=facts.machine, environment=facts.environment)
    chose_cpu = facts.has_setting("use-cpu") and run.visible == "-1" and run.status == "passed"
    live = [] if chose_cpu else _cure(search, facts)
    passed = run.passed_on_gpu or chose_cpu
    if run.status == "passed" and not passed and facts.has_card:
        run.status = "failed"  # it fell back to the CPU
    report.findings = combine(live, logged)
    log_failed = bool(log and shows_failure(log))
    report.verdict = "problem" if report.findings else "ok" if passed and not log_failed else "unknown"
    if passed and log and (log_failed or logged):
        report.notes += notes.changed_since(log, facts)
    elif passed:
        report.notes.append(msg("note.script-untested"))
    if facts.has_card:
        report.offers = rank(facts, report.findings, search.attempts)
    if chose_cpu and try_gpu_again and facts.has_card:
        _try_gpu_again(search, facts, report)
    wants_environment = any("new-environment" in finding.remedies for finding in live)
    if wants_environment and facts.has_card and isinstance(no_route := make_plan(facts), Message):
        report.notes.append(no_route)
    if search.bench.nvml_hung:
        report.notes.append(msg("nvml.hung"))
    report.notes += [*notes.about_run(facts), *(notes.about_log(log) if log else [])]
    report.notes += [msg("note.upgraded", date=each.date) for each in undo.left_behind(facts.environment)]
    report.ruled_out = list(notes.ruled_out(facts, report.findings))
    report.harmless = notes.harmless(log or run.log)
    report.trials = [trial for _, trial in search.attempts]
    report.installation, report.cuda_check, report.hints = facts.installation, facts.cuda_check, facts.hints
    report.settings = store.saved_settings(facts.environment)
    return report


def check(
    request: Request,
    observer: Observer | None = None,
    preloader: Preloader | None = None,
    logged: list[Finding] | None = None,
    expect_pass: bool = False,
) -> Report:
    """`logged` replaces the diagnosis of the request's log."""
    observer, preloader = observer or Observer(), preloader or Preloader()
    try:
        preload(request, preloader, spare=False)
        with gpu_turn(observer), Monitor(observer.cancel) as monitor:
            search = Search(request, Bench(monitor, preloader, observer, request.timeout))
            preload(request, preloader, spare=bool(search.bench.machine.gpus) and not expect_pass)
            facts = request.facts(search.bench.machine, search.experiment(msg("run.test"), None))
            if logged is None:
                logged = diagnose(Facts(request.log)) if request.log else []
            return _conclude(search, facts, logged, try_gpu_again=not expect_pass)
    finally:
        preloader.clear()


def retest(request: Request, observer: Observer | None = None) -> Report:
    """After a fix. The user's log describes the time before it, so only its shapes still count."""
    shapes = LogFacts(shapes=request.log.shapes) if request.log else None
    return replace(check(replace(request, log=shapes), observer, expect_pass=True), log=None)
