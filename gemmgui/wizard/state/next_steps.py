"""What the last page tells the user to do."""

from gemmgui.fixes.registry import fixes_in
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.report import Report
from gemmgui.output.ending import Ending, ending_of
from gemmgui.wizard.state.state import State


def reminders(state: State) -> list[Message]:
    """How to choose the environment that a fix moved the user to."""
    applied = state.history.applied if state.history else ()
    return [reminder for each in applied for fix in fixes_in(each.offer) for reminder in fix.reminders]


def _latest_reports(state: State) -> list[Report]:
    """Those that followed the diagnosis, or else that one."""
    return state.story.reports[1:] or [state.story.first]


def next_steps(state: State) -> list[Message]:
    story, ending = state.story, ending_of(state.story)
    steps = list(dict.fromkeys(step for report in _latest_reports(state) for step in report.to_do))
    if state.read_only:
        return steps
    if ending is Ending.FIXED and story.applied:
        steps.append(msg("note.restart-kernel"))
    if ending is Ending.NOTHING_WRONG and state.inputs.symptom:
        steps.append(msg(f"finish.{state.inputs.symptom.value}"))
    elif ending.is_good and not story.latest.script:
        steps.append(msg("finish.run-it"))
    if ending is Ending.UNPROVEN:
        steps.append(msg("finish.try-it"))
    if ending is Ending.RUN_AGAIN:
        steps.append(msg("finish.run-again"))
    if ending is Ending.NOT_FIXED:
        steps += [msg("finish.go-back")] if state.ways else []
        steps.append(msg("finish.ask-for-help"))
    return steps


def other_notes(state: State) -> list[Message]:
    """Those that the page does not show in another place."""
    program = state.story.latest.program
    shown = [*reminders(state), program and program.unchecked]
    notes = dict.fromkeys(note for report in _latest_reports(state) for note in report.notes)
    return [note for note in notes if note not in shown]
