"""The way from a program that fails to one that runs: rehearse, diagnose, try fixes, apply them."""

from dataclasses import dataclass, replace
from functools import partial, reduce

from gemmgui.experiments.bench import open_bench
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request
from gemmgui.fixes.corrections.correction import Correction, save
from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.registry import fixes_in
from gemmgui.i18n.errors import Cancelled
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.choices import Choices
from gemmgui.model.ids import SYSTEM, FixId
from gemmgui.model.report import Offer, Report
from gemmgui.model.settings import Overrides
from gemmgui.project.project import Project
from gemmgui.project.source import Source
from gemmgui.system.shell import command_line
from gemmgui.workflows.cure_report import report_of
from gemmgui.workflows.cure_search import search_for_cure
from gemmgui.workflows.fix import apply_and_retest
from gemmgui.workflows.rehearsals import rehearse


@dataclass(frozen=True, kw_only=True)
class Standing:
    """Where the user now stands. The report's `to_do` has their next steps."""

    report: Report
    project: Project | None  # the one to run from now on
    retest: Report | None = None  # of gemmgui's own test, if the report is that or followed it


def find_cure(request: Request, project: Project, observer: Observer, spares_files: bool = False) -> Standing:
    """Changes nothing. The fixes that got the program to its end, or further, are the report's `cure`."""
    project.entry.refuse_if_unreadable()
    request = replace(request, project=project)
    with open_bench(observer) as bench:
        search = search_for_cure(partial(rehearse, request, project, bench), project, observer, spares_files)
    return Standing(report=report_of(search, request, project, observer), project=project)


def apply_cure(
    found: Report, cure: Offer, request: Request, project: Project, observer: Observer, in_place: bool = False
) -> Standing:
    """Applies it, and rehearses what the user will now run. With `in_place`, no copy is made."""
    fixes = fixes_in(cure)
    corrections = [fix for fix in fixes if isinstance(fix, Correction)]
    cured = project.corrected((), reduce(Overrides.plus, (fix.overrides for fix in fixes)).arguments)
    notes: list[Message] = []
    if corrections:
        path, notes = save(corrections, request.environment, in_place)
        cured = cured.with_entry(Source.read(path))
    for fix in (each for each in fixes if each not in corrections):
        done = fix.apply(request.environment, observer)
        request, notes = replace(request, environment=done.environment), [*notes, *done.notes]
    observer.applied(cure, request.environment)
    report = find_cure(replace(request, log=None), cured, observer).report
    remaining = [finding.cause for finding in report.findings]
    mended = [each for each in found.findings if each.cause not in remaining]
    report = replace(
        report,
        offers=(*report.offers, replace(cure, is_applied=True, proposals=())),
        to_do=tuple(_how_to_run(cured, project)),
        recap=tuple(msg("note.was-wrong", summary=finding.summary) for finding in mended),
        notes=(*notes, *report.notes),
    )
    return Standing(report=report, project=cured)


def _how_to_run(cured: Project, original: Project) -> list[Message]:
    steps = []
    if cured.path != original.path:
        steps.append(msg("note.run-copy", copy=cured.path.name, original=original.path.name))
    if cured.arguments != original.arguments:
        steps.append(msg("note.run-with", arguments=command_line(cured.arguments, SYSTEM)))
    return steps


def go_on_from(retest: Report, request: Request, project: Project | None, observer: Observer) -> Standing:
    """Goes on from a test that passes to the program, if there is one, since that may need more."""
    tested = Standing(report=retest, project=project, retest=retest)
    if not (project and retest.test_passed and retest.environment):
        return tested
    try:
        now = replace(request, environment=retest.environment, log=None)
        return replace(find_cure(now, project, observer), retest=retest)
    except Cancelled:  # what the test showed still stands
        return tested


def build_to_try(report: Report) -> Offer | None:
    """The new environment that is offered for a program which nothing else has cured."""
    is_cured = report.is_well or (report.cure and not report.cure.is_partial)
    return (
        None
        if is_cured
        else next((each for each in report.offers if FixId.NEW_ENVIRONMENT in each.fixes), None)
    )


def build_environment(
    build: Offer, request: Request, choices: Choices, observer: Observer
) -> tuple[Request, tuple[Message, ...]]:
    """Builds it, and returns the request to go on with there, and notes."""
    (fix,) = (each for each in fixes_in(build) if isinstance(each, NewEnvironment))
    chosen = fix.with_choices(replace(choices, add=fix.plan.imported))
    tested = apply_and_retest(chosen.offer, request, observer)
    return replace(request, environment=tested.environment or request.environment, log=None), tested.notes
