"""A run, and the fixes tried after it, as rows. Nothing is ticked that did not happen."""

from collections.abc import Iterable, Iterator

from gemmgui.i18n.messages import Message, msg, tr
from gemmgui.model.ids import Device, Outcome, Stage, Status
from gemmgui.model.report import Report
from gemmgui.model.run import PROBE_STAGES, Run
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone
from gemmgui.wizard.state.activity import BegunRun

_MOST_TRIALS = 6


def checklist(run: Run | None) -> list[Line]:
    if run is None:
        return [Line(Tone.WAITING, tr(f"step-name.{stage}")) for stage in PROBE_STAGES]
    if run.stage is Stage.SCRIPT:
        return _of_a_program(run)
    return [Line(tone, str(run.name_of(stage)), aside) for stage, tone, aside in _stages(run)]


def _ending(run: Run) -> tuple[Tone, str]:
    """How the step that it is at has ended."""
    if run.status is Status.RUNNING:
        return Tone.BUSY, ""
    if run.status is Status.STOPPED:
        return Tone.SKIPPED, tr("state.stopped")
    return (Tone.BAD, tr("state.failed")) if run.broke_off else (Tone.GOOD, "")


def _stages(run: Run) -> Iterator[tuple[Stage, Tone, str]]:
    starts = {mark.stage: mark.seconds for mark in run.marks}
    for stage in run.stages:
        if run.stages.index(stage) > run.stages.index(run.stage):
            yield stage, Tone.WAITING, ""
        elif stage is run.stage and not run.passed:
            yield stage, *_ending(run)
        elif stage is Stage.FIND and run.device is Device.CPU:
            yield stage, Tone.WARNING, tr("state.cpu")
        elif stage not in starts or (stage is Stage.RESERVE and run.device is Device.CPU):
            yield stage, Tone.SKIPPED, tr("state.skipped")
        else:
            end = min((each for each in starts.values() if each > starts[stage]), default=run.seconds)
            yield stage, Tone.GOOD, tr("state.seconds", seconds=f"{max(0.1, end - starts[stage]):.1f}")


def _of_a_program(run: Run) -> list[Line]:
    tone, aside = _ending(run)
    uses_gpu = {
        Device.GPU: (Tone.GOOD, ""),
        Device.CPU: (Tone.WARNING, tr("state.cpu")),
        None: (Tone.WAITING, ""),
    }
    found, where = uses_gpu[run.device]
    last = "state.train" if run.steps else "state.run"
    return [
        Line(Tone.GOOD, tr("state.start")),
        Line(found, tr("step-name.find"), where),
        Line(tone, tr(last), aside),
    ]


def _trial_line(title: object, run: Run) -> Line:
    if run.status is Status.RUNNING:
        return Line(Tone.BUSY, str(title))
    if run.status is Status.STOPPED:
        return Line(Tone.SKIPPED, str(title), tr("state.stopped"))
    if not run.passed:
        return Line(Tone.BAD, str(title), tr("state.still-fails"))
    if run.device is Device.GPU:
        return Line(Tone.GOOD, str(title), tr("state.works"))
    return Line(Tone.WARNING, str(title), tr("state.cpu"))


def _latest_of_each(lines: Iterable[Line]) -> list[Line]:
    return list({line.text: line for line in lines}.values())[-_MOST_TRIALS:]


def _name(title: Message) -> Message:
    """A trial's title without its "Trying"."""
    return msg(f"tried.{title.id}", **title.values)


def being_tried(attempts: Iterable[BegunRun]) -> list[Line]:
    return _latest_of_each(_trial_line(_name(each.title), each.run) for each in attempts if each.is_trial)


def tried(report: Report) -> list[Line]:
    """A line for each trial. Of a fix that was tried in several forms, only the offered one is listed."""
    offers = {frozenset(offer.fixes): offer for offer in report.offers if offer.trial}
    lines = []
    for trial in report.trials:
        offer = offers.get(frozenset(trial.fixes))
        if offer and trial.passed != (offer.trial is Outcome.PASSED):
            continue
        unoffered = msg("tried.run.trial", fixes=[msg(f"fix.{fix}") for fix in trial.fixes])
        title = (
            msg(f"tried.run.{trial.variation}") if trial.variation else offer.title if offer else unoffered
        )
        lines.append(_trial_line(title, trial.run))
    return _latest_of_each(lines)
