"""The long jobs, as they run on a worker. Each returns its result, and touches no state."""

from dataclasses import replace

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.preloader import Preloader
from gemmgui.experiments.request import Request
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import Status
from gemmgui.model.report import Offer, Report
from gemmgui.project.project import Project
from gemmgui.wizard.jobs import Stopped
from gemmgui.workflows import check
from gemmgui.workflows.cure import Standing, find_cure, go_on_from
from gemmgui.workflows.fix import apply_and_retest
from gemmgui.workflows.run import run_script


def _afresh(request: Request, observer: Observer) -> Request:
    """Looks at the environment again, since the user may have mended it meanwhile."""
    return replace(request, environment=inspect(request.environment.python, observer.cancel))


def test(request: Request, preloader: Preloader, observer: Observer) -> Report:
    return check.check(request if preloader.has_any() else _afresh(request, observer), observer, preloader)


def retest(request: Request, to_rehearse: Project | None, observer: Observer) -> Standing:
    program = to_rehearse and to_rehearse.afresh()
    return go_on_from(check.retest(_afresh(request, observer), observer), request, program, observer)


def apply(offer: Offer, request: Request, to_rehearse: Project | None, observer: Observer) -> Standing:
    program = to_rehearse and to_rehearse.afresh()
    return go_on_from(apply_and_retest(offer, request, observer), request, program, observer)


def rehearse(request: Request, program: Project, observer: Observer) -> Standing:
    return find_cure(_afresh(request, observer), program.afresh(), observer)


def run(request: Request, program: Project, observer: Observer) -> Report:
    report = run_script(request, program.afresh(), observer)
    if report.script and report.script.status is Status.STOPPED and not report.findings:
        raise Stopped(report.script.forced)  # it showed nothing new, so the result before it stands
    return report
