"""Finds what makes the user's own program train, and applies that."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path

from gemmgui.diagnosis.case import ProgramCase
from gemmgui.experiments.bench import open_bench
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.rehearsal import Rehearsal
from gemmgui.experiments.script_hints import framework_of, hints_in
from gemmgui.experiments.source import Source
from gemmgui.fixes.corrections.corrected_copy import save_copy
from gemmgui.fixes.corrections.correction import Correction
from gemmgui.fixes.fix import Tried
from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.other_environment import OtherEnvironment
from gemmgui.fixes.registry import fixes_in, together
from gemmgui.fixes.situation import Situation
from gemmgui.fixes.tf1_mode import Tf1Mode
from gemmgui.i18n.errors import Cancelled
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.finding import Finding
from gemmgui.model.ids import SYSTEM, Confidence, Outcome, ProgramStatus, Status, Verdict
from gemmgui.model.program import ProgramResult
from gemmgui.model.report import Offer, Report
from gemmgui.model.request import Request
from gemmgui.model.run import Run
from gemmgui.model.settings import Overrides
from gemmgui.system.shell import command_line
from gemmgui.workflows import rehearsals
from gemmgui.workflows.ranking import rank
from gemmgui.workflows.run import followed_by_a_check, report_on
from gemmgui.workflows.search import Result
from gemmgui.workflows.survey import survey


def find_cure(request: Request, program: Path, arguments: Sequence[str], observer: Observer) -> Report:
    """Changes nothing. If anything made the program train, that is the report's `cure`."""
    source, request = Source.read(program), replace(request, script=program.absolute())
    first, outcome = _rehearse_until_it_trains(request, source, arguments, observer)
    last = outcome.case
    if outcome.fixes and last.is_cured:
        cure = replace(together(outcome.fixes), trial=Outcome.PASSED, on_program=True)
        report = replace(
            report_on(first), verdict=Verdict.PROBLEM, findings=outcome.passed_faults, offers=(cure,)
        )
    else:
        report = _what_is_left(outcome, request, observer)
    unchecked = [last.run.unchecked.note] if last.run.unchecked else []
    return replace(
        report,
        script=first.run,
        program=_result_of(first.run, request, source, arguments),
        trials=(*outcome.trials, *report.trials),
        notes=tuple(dict.fromkeys([*unchecked, *report.notes])),
    )


def _what_is_left(outcome: rehearsals.Outcome, request: Request, observer: Observer) -> Report:
    """The fault that nothing got the program past, and the fixes that a rehearsal cannot try."""
    last, report = outcome.case, report_on(outcome.case)
    downloads = [fix for fix in outcome.fixes if fix.tried is Tried.ONCE_DOWNLOADED]
    repairs = [outcome.untried] if outcome.untried else downloads
    if not outcome.notes and not repairs:  # the test would know nothing of either
        tested = followed_by_a_check(report, replace(request, hints=last.setup.hints), last.run, observer)
        passed = {each.cause for each in outcome.passed_faults}  # which the test, with no fixes, meets again
        report = report if tested.findings and tested.findings[0].cause in passed else tested
    if not report.test:
        routes = [
            each
            for each in rank(Result(case=last), report.findings)
            if fixes_in(each)[0].tried is Tried.NEVER
        ]
        report = replace(report, offers=(*(fix.offer for fix in repairs), *routes))
    findings = [_until_ruled_out(each) if outcome.untried else each for each in report.findings]
    findings += [each for each in outcome.passed_faults if each.cause not in [f.cause for f in findings]]
    notes = (*_how_far_it_got(outcome), *outcome.notes, *report.notes)
    report = replace(report, findings=tuple(findings), notes=notes, environment=request.environment)
    return _with_routes_to_1x(report, Situation.after(last)) if last.run.broke_off else report


def _how_far_it_got(outcome: rehearsals.Outcome) -> list[Message]:
    titles = [fix.offer.title for fix in outcome.fixes]
    return [msg("note.got-further", fixes=titles)] if titles else []


def _until_ruled_out(finding: Finding) -> Finding:
    """An error is not called a bug while a package that it passes through may be at fault."""
    if finding.summary.id not in ("bug.at", "bug.plain"):
        return finding
    summary = msg("bug.or-mismatch", error=finding.summary.values["error"])
    return replace(finding, summary=summary, confidence=Confidence.POSSIBLE)


def _with_routes_to_1x(report: Report, situation: Situation) -> Report:
    """For a program that needs tf.contrib, which it may not have reached yet."""
    if not (why := Tf1Mode.why_not(situation)):
        return report
    routes = (*OtherEnvironment.propose(situation), *NewEnvironment.propose(situation))
    return replace(report, offers=tuple(fix.offer for fix in routes), notes=(why, *report.notes))


def _rehearse_until_it_trains(
    request: Request, source: Source, arguments: Sequence[str], observer: Observer
) -> tuple[ProgramCase, rehearsals.Outcome]:
    """Also returns the rehearsal of the program as it is."""
    framework, cases = framework_of(source.path), []
    with open_bench(observer) as bench:
        setup = survey(request, bench.machine)

        def rehearse(fixes: rehearsals.Fixes) -> ProgramCase:
            overrides = reduce(
                Overrides.plus, (fix.overrides for fix in fixes), Overrides(settings=setup.settings)
            )
            edited = source.edited(overrides.edits)
            asked = replace(request, hints=hints_in(edited.path, edited.text))
            for fix in fixes:
                asked = replace(asked, environment=fix.as_it_would_leave(asked.environment))
            title = msg("run.trial", fixes=[fix.offer.title for fix in fixes])
            run = bench.run(
                Rehearsal(asked, source, arguments),
                overrides if fixes else Overrides(),
                title if fixes else msg("run.rehearsal", name=source.path.name),
            )
            if run.status is Status.STOPPED:
                raise Cancelled
            run = replace(run, log=replace(run.log, framework=run.log.framework or framework))
            found = replace(survey(asked, bench.machine, run.log), settings=overrides.settings or ())
            cases.append(ProgramCase(setup=found, run=run))
            return cases[-1]

        situation = Situation(setup=setup, source=source, arguments=tuple(arguments))
        outcome = rehearsals.find_cure(rehearse, situation, observer)
    return cases[0], outcome


def _result_of(run: Run, request: Request, source: Source, arguments: Sequence[str]) -> ProgramResult:
    status = ProgramStatus.TRAINS if run.steps else ProgramStatus.FINISHED
    runner = ["-m", "jupyter", "execute"] if source.is_notebook else []
    name = source.path.name if not source.path.name.startswith("-") else f"./{source.path.name}"
    return ProgramResult(
        status=status if run.passed else ProgramStatus.FAILED,
        device=run.device,
        command=(request.environment.python, *runner, name, *arguments),
    )


def apply_cure(
    found: Report, cure: Offer, request: Request, program: Path, arguments: Sequence[str], observer: Observer
) -> tuple[Report, Path, tuple[str, ...]]:
    """Applies it, and rehearses what the user will now run. Returns that file and its arguments too."""
    fixes = fixes_in(cure)
    corrections = [fix for fix in fixes if isinstance(fix, Correction)]
    cured = save_copy(corrections, request.environment) if corrections else program
    notes: list[Message] = []
    for fix in (each for each in fixes if each not in corrections):
        done = fix.apply(request.environment, observer)
        request, notes = replace(request, environment=done.environment), [*notes, *done.notes]
    observer.applied(cure, request.environment)
    changed = reduce(Overrides.plus, (fix.overrides for fix in fixes)).arguments
    now = tuple(arguments if changed is None else changed)
    report = find_cure(request, cured.absolute(), now, observer)
    if cured.name != program.name:
        notes.append(msg("note.run-copy", copy=cured.name, original=program.name))
    if now != tuple(arguments):
        notes.append(msg("note.run-with", arguments=command_line(now, SYSTEM)))
    notes += [msg("note.was-wrong", summary=finding.summary) for finding in found.findings]
    applied = replace(cure, proposals=())
    return replace(report, offers=(*report.offers, applied), notes=(*notes, *report.notes)), cured, now
