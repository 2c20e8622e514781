"""Turns what the search for a cure found into a report, which claims only what a rehearsal showed."""

from dataclasses import replace

from gemmgui.diagnosis.failing_line import failing_line
from gemmgui.diagnosis.slips import is_gone_from_a_library, is_of_the_language
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request
from gemmgui.fixes.corrections.correction import applied_to
from gemmgui.fixes.fix import Tried
from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.other_environment import OtherEnvironment
from gemmgui.fixes.registry import fixes_in, together
from gemmgui.fixes.situation import Situation
from gemmgui.fixes.tf1_mode import Tf1Mode
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.finding import Finding
from gemmgui.model.ids import Cause, Confidence, FixId, Outcome, ProgramStatus, Verdict
from gemmgui.model.program import Hurdle, ProgramResult
from gemmgui.model.report import Offer, Report
from gemmgui.model.run import Run
from gemmgui.project.project import Project
from gemmgui.workflows.cure_search import Search
from gemmgui.workflows.explain import shows_failure
from gemmgui.workflows.hurdles import hurdle_ahead
from gemmgui.workflows.ranking import rank
from gemmgui.workflows.run import followed_by_a_check, report_on
from gemmgui.workflows.search import Result


def report_of(search: Search, request: Request, project: Project, observer: Observer) -> Report:
    first, last = search.first, search.last
    if not last.is_cured:
        left = _with_failures(_what_is_left(search, request, project, observer), search)
        report = _with_what_got_further(left, search)
    elif search.fixes:
        cure = replace(together(search.fixes), trial=Outcome.PASSED, on_program=True)
        report = replace(
            report_on(first), verdict=Verdict.PROBLEM, findings=search.passed_faults, offers=(cure,)
        )
    else:  # having no card is no fault in a program that works
        report = report_on(first)
        report = report if first.has_card else replace(report, verdict=Verdict.OK, findings=())
    notes: list[Message] = [last.run.unchecked.note] if last.run.unchecked else []
    notes += search.notes if last.is_cured else ()
    if not search.fixes and (narrowing := Tf1Mode.narrowing(Situation.after(first))) and last.is_cured:
        # It ran to its end, but with the meaning of 1.x, so its results may be wrong.
        notes.append(msg("note.tf1-folder", folder=project.path.parent))
        report = replace(report, offers=(narrowing[0].offer, *report.offers))
    if request.log and shows_failure(request.log) and report.is_well:
        notes.append(msg("note.error-not-repeated"))
    line = failing_line(report.findings, (first if last.is_cured else last).log, project)
    return replace(
        report,
        script=first.run,
        program=_result_of(first.run, project, request.environment.python),
        hurdles=_hurdles_of(search, report),
        failing_line=line,
        trials=(*search.trials, *report.trials),
        notes=tuple(dict.fromkeys([*notes, *report.notes])),
        log=request.log,
    )


def _hurdles_of(search: Search, report: Report) -> tuple[Hurdle, ...]:
    run = search.last.run
    if search.last.is_cured or report.is_well or (run.unchecked and not report.findings):
        return search.hurdles
    left = next((each for each in report.findings if each not in search.passed_faults), None)
    return *search.hurdles, hurdle_ahead(left, run, search.failed, search.fixes)


def _with_failures(report: Report, search: Search) -> Report:
    """Marks each offer that has failed on the program, whatever it did for gemmgui's own test."""
    failed = {(fix.offer.fixes, fix.offer.gpu): fix.offer for fix in search.failed}
    waiting = search.untried.offer if search.untried else None

    def marked(offer: Offer) -> Offer:
        same = None if offer == waiting else failed.get((offer.fixes, offer.gpu))
        return replace(same, trial=Outcome.FAILED) if same else offer

    offers = sorted(map(marked, report.offers), key=lambda offer: offer.trial is Outcome.FAILED)
    return replace(report, offers=tuple(offers))


def _result_of(run: Run, project: Project, python: str) -> ProgramResult:
    status = ProgramStatus.TRAINS if run.steps else ProgramStatus.FINISHED
    return ProgramResult(
        status=status if run.passed else ProgramStatus.FAILED,
        reached_end=run.passed and not run.unchecked,
        unchecked=run.unchecked.note if run.unchecked else None,
        device=run.device,
        folder=str(project.folder),
        command=project.command(python),
    )


def _what_is_left(search: Search, request: Request, project: Project, observer: Observer) -> Report:
    """The fault that nothing got the program past, and the fixes that a rehearsal cannot try."""
    last, report = search.last, report_on(search.last)
    if not (search.notes or search.untried or search.trains):  # the test would know nothing of these
        tested = followed_by_a_check(report, replace(request, project=last.setup.project), last.run, observer)
        passed = {each.cause for each in search.passed_faults}  # which the test, with no fixes, meets again
        report = report if tested.findings and tested.findings[0].cause in passed else tested
    if not report.test:
        ranked = rank(Result(case=last), report.findings)
        routes = [each for each in ranked if fixes_in(each)[0].tried is Tried.NEVER]
        if search.needs_own_environment and not any(NewEnvironment.id in each.fixes for each in routes):
            routes += [fix.offer for fix in NewEnvironment.propose(Situation.after(last))]
        report = replace(report, offers=(*([search.untried.offer] if search.untried else []), *routes))
    findings = [_until_ruled_out(each) if search.untried else each for each in report.findings]
    findings += [each for each in search.passed_faults if each.cause not in [f.cause for f in findings]]
    report = replace(
        report,
        verdict=Verdict.PROBLEM if findings else report.verdict,
        findings=tuple(findings),
        notes=(*search.notes, *report.notes),
        environment=request.environment,
    )
    situation = replace(Situation.after(last), being_cured=project)
    return _as_of_another_year(report, search, project, situation) if last.run.broke_off else report


def _until_ruled_out(finding: Finding) -> Finding:
    """Softens a finding: an error is no bug while a package that it passes through may be at fault."""
    if not finding.blamed_error:
        return finding
    summary = msg("bug.or-mismatch", error=finding.blamed_error)
    return replace(finding, summary=summary, confidence=Confidence.POSSIBLE)


def _as_of_another_year(report: Report, search: Search, project: Project, situation: Situation) -> Report:
    """Blames no program that runs on packages of another time, or with our changes, and offers its own."""
    wanted, first = situation.written_for, next(iter(report.findings), None)
    if not first or not _may_be_of_versions(first):
        return report
    changes = {fix.id for fix in search.fixes} | applied_to(project.sources)
    is_changed = not changes.isdisjoint((FixId.UPDATE_CODE, FixId.TF1_MODE))
    is_elsewhere = not wanted.suits(situation.tensorflow)
    if not (is_changed or is_elsewhere or is_gone_from_a_library(first.blamed_error or "")):
        return report
    blames_the_program = first.cause is Cause.NOT_A_GPU_PROBLEM and not first.calls_for
    if blames_the_program:
        summary = msg("other-year.error", error=first.blamed_error or next(iter(first.lines), None))
        first = replace(first, summary=summary, confidence=Confidence.POSSIBLE, blamed_error=None)
        report = replace(report, findings=(first, *report.findings[1:]))
    if not is_elsewhere:
        return report
    routes = [fix for fix in OtherEnvironment.propose(situation) if wanted.suits(fix.environment.tensorflow)]
    builds = [fix for fix in NewEnvironment.propose(situation) if wanted.suits(fix.plan.recipe.tensorflow)]
    kept = [each for each in report.offers if fixes_in(each)[0].tried is not Tried.NEVER]
    note = msg(
        "other-year.release" if routes or builds else "other-year.no-route", tensorflow=wanted.tensorflow
    )
    offers = (*kept, *(fix.offer for fix in (*routes, *builds)))
    return replace(report, offers=offers, notes=(note, *report.notes))


def _may_be_of_versions(finding: Finding) -> bool:
    """Whether other packages could cure it, as they cannot a missing file or a fault of the GPU."""
    if is_of_the_language(finding.blamed_error or ""):
        return False
    is_in_the_code = finding.cause in (Cause.NOT_A_GPU_PROBLEM, Cause.TENSORFLOW_BROKEN)
    return is_in_the_code and bool(finding.blamed_error or finding.entry or finding.calls_for)


def _with_what_got_further(report: Report, search: Search) -> Report:
    """It leads if the program trains with it. Otherwise a fix for the fault that is left matters more."""
    if not search.fixes:
        return report
    trial = Outcome.PASSED if search.trains else None
    further = replace(together(search.fixes), trial=trial, on_program=True, is_partial=True)
    others: list[Offer] = [each for each in report.offers if not set(each.fixes) <= set(further.fixes)]
    others += [search.untried.offer] if search.untried and search.untried.offer not in others else []
    offers = [further, *others] if search.trains else [*others, further]
    note = msg("note.trains-with" if search.trains else "note.got-further", fixes=[further.title])
    return replace(
        report,
        offers=tuple(sorted(offers, key=lambda offer: offer.is_last_resort)),
        notes=(note, *report.notes),
    )
