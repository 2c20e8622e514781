"""What the Test page shows of work that goes on or has ended. Finish shows the same while it waits."""

from dataclasses import dataclass

from gemmgui.i18n.messages import msg, tr
from gemmgui.model.ids import Device, Stage, Status
from gemmgui.model.report import Report
from gemmgui.model.run import Run
from gemmgui.output.cause import lead, lines_by_source
from gemmgui.output.ending import what_works
from gemmgui.output.glance import Banner, Line
from gemmgui.output.memory_bar import is_about_gpu_memory
from gemmgui.output.theme import Tone
from gemmgui.wizard.state.activity import Activity, Work
from gemmgui.wizard.state.checklist import being_tried, checklist, tried

_MOST_LINES = 4


@dataclass(frozen=True, kw_only=True)
class Progress:
    banner: Banner
    steps: list[Line]
    trials: list[Line]
    run: Run | None
    has_graph: bool
    blames_memory: bool = False
    said: str = ""  # the lines that tell of a failure, where there is no graph


def of_activity(activity: Activity) -> Progress:
    """What to show of work while it runs, or once it has ended with no result."""
    run = activity.main.run if activity.main else None
    is_installing = activity.work is Work.FIX and not run
    return Progress(
        banner=_waiting(activity) if activity.running else refusal_banner(activity),
        steps=_installation(activity) if is_installing else checklist(run),
        trials=being_tried(activity.attempts),
        run=run,
        has_graph=bool(run and run.gpu and (run.status is Status.RUNNING or _used_the_gpu(run))),
    )


def of_report(report: Report) -> Progress:
    run, blames_memory = report.script or report.test, is_about_gpu_memory(report)
    return Progress(
        banner=_result(report),
        steps=checklist(run),
        trials=tried(report),
        run=run,
        has_graph=bool(run and run.memory_curve and (blames_memory or (run.passed and _used_the_gpu(run)))),
        blames_memory=blames_memory,
        said="" if report.is_well else "\n".join(lines_by_source(report)[1][:_MOST_LINES]),
    )


def _installation(activity: Activity) -> list[Line]:
    *done, latest = activity.installing or (msg("busy.fix"),)
    now = Line(Tone.GOOD if activity.attempts else Tone.BUSY, str(latest))
    return [
        *(Line(Tone.GOOD, str(each)) for each in done[-_MOST_LINES:]),
        now,
        Line(Tone.WAITING, tr("busy.then-test")),
    ]


def _used_the_gpu(run: Run) -> bool:
    return bool(run.memory_curve) and run.device is Device.GPU and run.stage not in (Stage.LOAD, Stage.FIND)


def _waiting(activity: Activity) -> Banner:
    latest = activity.attempts[-1] if activity.attempts else None
    if activity.download:
        return Banner(Tone.BUSY, str(activity.notice or tr("busy.fix")), str(activity.download.description))
    if latest and latest.is_trial and activity.main:
        return Banner(Tone.BUSY, tr("busy.trials"), str(activity.notice or latest.title))
    title = str(latest.title) if latest else tr("busy.fix" if activity.work is Work.FIX else "run.test")
    notice = None if not latest and activity.notice in activity.installing else activity.notice
    calm = tr("busy.changes-nothing" if activity.work is Work.TEST else "busy.can-stop")
    return Banner(Tone.BUSY, title, str(notice or calm))


def refusal_banner(activity: Activity) -> Banner:
    if activity.was_stopped or not activity.refusal:
        return Banner(Tone.WARNING, tr("stopped.title"), str(activity.forced or ""))
    title = "stopped.fix" if activity.work is Work.FIX else "stopped.test"
    return Banner(Tone.BAD, tr(title), str(activity.refusal))


def _result(report: Report) -> Banner:
    subject = "program" if report.script else "test"
    for offer in report.offers:
        if offer.is_proven_cure and not report.is_well:
            return Banner(Tone.GOOD, tr(f"result.{subject}-cured"), tr("result.cured-by", fix=offer.title))
    if report.program and report.program.unchecked and not report.findings:
        title = what_works(report) if report.is_well else report.headline
        return Banner(Tone.WARNING, str(title), str(report.program.unchecked))
    if report.is_well:
        lacks_a_card = report.machine and not report.machine.has_card
        return Banner(Tone.GOOD, str(what_works(report)), tr("no-gpu.measured") if lacks_a_card else "")
    if report.test_passed and not report.script:
        return Banner(Tone.WARNING, tr("result.only-the-test-passes"), tr("ending.unchanged"))
    run = report.script or report.test
    outcome = "on-cpu" if run and run.passed and run.device is Device.CPU else "failed"
    why = str(lead(report.findings[0])) if report.findings else tr("ending.unchanged")
    return Banner(Tone.BAD, tr(f"result.{subject}-{outcome}"), why)
