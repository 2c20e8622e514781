"""What the Test page shows of work that goes on or has ended. Finish shows the same while it waits."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gemmgui.i18n.messages import msg, tr
from gemmgui.model.ids import Device, Stage, Status
from gemmgui.model.program import FailingLine
from gemmgui.model.report import Report
from gemmgui.model.run import Run
from gemmgui.output.cause import lines_by_source
from gemmgui.output.ending import what_was_seen, what_works
from gemmgui.output.glance import Banner, Line
from gemmgui.output.memory_bar import is_about_gpu_memory
from gemmgui.output.theme import Tone
from gemmgui.wizard.state.activity import Activity, Work
from gemmgui.wizard.state.checklist import being_tried, checklist, tried
from gemmgui.wizard.state.hurdles import HurdleRow, hurdle_rows

_MOST_LINES = 4


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A cure has `hurdles`, in place of `steps` and `trials`."""

    banner: Banner
    run: Run | None  # whose log can be shown
    steps: Sequence[Line] = ()
    trials: Sequence[Line] = ()
    hurdles: Sequence[HurdleRow] = ()
    graphed: dict[str, Run] = field(default_factory=dict)  # by the id of their label
    blames_memory: bool = False
    failing_line: FailingLine | None = None
    said: str = ""  # the lines that tell of a failure, where there is neither that nor a graph

    @property
    def has_lists(self) -> bool:
        return bool(self.steps or self.hurdles or self.failing_line)


def of_activity(activity: Activity) -> Progress:
    """What to show of work while it runs, or once it has ended with no result."""
    banner = _waiting(activity) if activity.running else refusal_banner(activity)
    if activity.hurdles and activity.running:
        latest = activity.attempts[-1]
        trying = activity.notice or (latest.title if latest.run.status is Status.RUNNING else None)
        rows = hurdle_rows(activity.hurdles, is_searching=True, trying=trying)
        return Progress(
            banner=banner,
            run=latest.run,
            hurdles=rows,
            graphed={"graph.test": latest.run} if latest.run.gpu else {},
        )
    run = activity.main.run if activity.main else None
    has_graph = run and run.gpu and (run.status is Status.RUNNING or _used_the_gpu(run))
    return Progress(
        banner=banner,
        run=run,
        steps=_installation(activity) if activity.work is Work.FIX and not run else checklist(run),
        trials=being_tried(activity.attempts),
        graphed={"graph.test": run} if run and has_graph else {},
    )


def of_report(report: Report) -> Progress:
    run, graphed = report.script or report.test, _worth_a_graph(report)
    is_cured = report.is_well or any(offer.is_proven_cure and offer.on_program for offer in report.offers)
    is_unsaid = not (is_cured or graphed or report.failing_line)
    has_a_list = any(each.fix or each.tried_in_vain for each in report.hurdles)
    return Progress(
        banner=_result(report),
        run=run,
        steps=() if has_a_list else checklist(run),
        trials=() if has_a_list else tried(report),
        hurdles=hurdle_rows(report.hurdles) if has_a_list else (),
        graphed=graphed,
        blames_memory=is_about_gpu_memory(report),
        failing_line=None if is_cured else report.failing_line,
        said="\n".join(lines_by_source(report)[1][:_MOST_LINES]) if is_unsaid else "",
    )


def _worth_a_graph(report: Report) -> dict[str, Run]:
    """A failure is drawn only if memory was its cause, and then beside the trial that cured it."""
    run, blames_memory = report.script or report.test, is_about_gpu_memory(report)
    if not run:
        return {}
    alike = [each.run for each in report.trials if each.passed and bool(each.run.marks) == bool(run.marks)]
    cured = [each for each in (alike[::-1] if report.hurdles else alike) if _used_the_gpu(each)]
    if blames_memory and run.memory_curve:
        return {"graph.before": run, "graph.trial": cured[0]} if cured else {"graph.test": run}
    if run.passed and _used_the_gpu(run):
        return {"graph.test": run}
    return {"graph.trial": cured[0]} if cured and report.hurdles else {}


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
    if activity.hurdles:
        return Banner(Tone.BUSY, tr("busy.trials"), tr("busy.files-stay"))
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
    for offer in report.open_offers:
        if offer.is_proven_cure and not report.is_well:  # not green, since the failure is on show below it
            return Banner(Tone.INFO, tr(f"result.{subject}-cured"), tr("result.cured-by", fix=offer.title))
    if report.program and report.program.unchecked and not report.findings:
        title = what_works(report) if report.is_well else report.headline
        return Banner(Tone.WARNING, str(title), str(report.program.unchecked))
    if report.is_well:
        lacks_a_card = report.machine and not report.machine.has_card
        return Banner(
            Tone.GOOD,
            str(what_works(report)),
            tr("no-gpu.measured") if lacks_a_card and not report.script else what_was_seen(report),
        )
    if report.test_passed and not report.script:
        return Banner(Tone.WARNING, tr("result.only-the-test-passes"))
    run = report.script or report.test
    outcome = "on-cpu" if run and run.passed and run.device is Device.CPU else "failed"
    why = str(report.findings[0].lead) if report.findings else ""
    return Banner(Tone.BAD, tr(f"result.{subject}-{outcome}"), why)
