"""What the last page tells the user to do."""

from dataclasses import dataclass
from pathlib import Path

from gemmgui.fixes.selecting import how_to_select
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import SYSTEM, FixId
from gemmgui.model.machine import Environment
from gemmgui.model.report import Report
from gemmgui.output.ending import Ending, ending_of
from gemmgui.system.shell import command_line
from gemmgui.wizard.state.state import State

_MOVES = (FixId.NEW_ENVIRONMENT, FixId.OTHER_ENVIRONMENT)
# How the ids begin of the notes that a card says in its own way.
_ON_CARDS = ("select.", "note.original-kept", "repair.done")
_GUESSES = ("chosen.program", "chosen.recent")  # reasons for a choice that their editor may not share


@dataclass(frozen=True, kw_only=True)
class FromNowOn:
    """What to run, and where."""

    program: Path | None
    remarks: tuple[Message, ...]  # on how to run it
    environment: Environment
    editors: tuple[Message, ...]  # how to choose the environment in each
    is_elsewhere: bool  # than their editor may have it, so that they must choose it
    can_add_kernel: bool


def from_now_on(state: State) -> FromNowOn | None:
    """None until the story ends well, and where there is nothing to say."""
    inputs, selection = state.inputs, state.selection
    applied = state.history.applied if state.history else ()
    has_moved = any(fix in _MOVES for each in applied for fix in each.offer.fixes)
    ending = ending_of(state.story)
    has_something_to_run = ending.is_good or (has_moved and ending is Ending.UNPROVEN)
    if not (selection.environment and has_something_to_run and (inputs.program or has_moved)):
        return None
    kernel = next(filter(None, (each.kernel for each in state.saved_here)), None)
    *editors, jupyter = how_to_select(selection.environment.python, kernel)
    return FromNowOn(
        program=inputs.program.path if inputs.program else None,
        remarks=(*_how_to_run(state), *([jupyter] if kernel and inputs.may_have_a_kernel else [])),
        environment=selection.environment,
        editors=tuple(editors),
        is_elsewhere=has_moved or bool(selection.reason and selection.reason.id in _GUESSES),
        can_add_kernel=inputs.may_have_a_kernel and not kernel,
    )


def _how_to_run(state: State) -> list[Message]:
    if not (program := state.inputs.program):
        return []
    original, remarks = state.inputs.original or program, []
    if program.path != original.path:
        remarks.append(msg("from-now-on.copy", original=original.path.name))
    if program.arguments:
        kind = "from-now-on.arguments" if program.arguments == original.arguments else "note.run-with"
        remarks.append(msg(kind, arguments=command_line(program.arguments, SYSTEM)))
    if program.folder != program.path.parent:
        remarks.append(msg("from-now-on.folder", folder=program.folder))
    return remarks


def awaits_a_full_run(state: State) -> bool:
    """Whether only a short try of the user's program has been seen."""
    return bool(state.inputs.to_rehearse) and not state.story.latest.ran_in_full


def _latest_reports(state: State) -> list[Report]:
    """Those that followed the diagnosis, or else that one."""
    return state.story.reports[1:] or [state.story.first]


def next_steps(state: State) -> list[Message]:
    story, ending, steps = state.story, ending_of(state.story), []
    if state.read_only:
        return list(dict.fromkeys(step for report in _latest_reports(state) for step in report.to_do))
    is_the_same_file = not state.inputs.original or state.inputs.has_program(state.inputs.original)
    if ending is Ending.FIXED and story.applied and state.inputs.may_have_a_kernel and is_the_same_file:
        steps.append(msg("note.restart-kernel"))
    if ending is Ending.NOTHING_WRONG and state.inputs.symptom and not story.latest.script:
        steps.append(msg(f"finish.{state.inputs.symptom.value}"))
    elif ending.is_good and not story.latest.script:
        steps.append(msg("finish.run-it"))
    elif ending.is_good and awaits_a_full_run(state):
        steps.append(msg("finish.run-in-full"))
    if ending is Ending.UNPROVEN:
        steps.append(msg("finish.try-it"))
    if ending is Ending.RUN_AGAIN:
        steps.append(msg("finish.run-again"))
    if ending in (Ending.HALFWAY, Ending.NOT_FIXED) and state.ways and state.request:
        button = msg("button.other-fixes" if story.applied else "button.back-to-fix")
        steps.append(msg("finish.go-back", button=button))
    if ending is Ending.NOT_FIXED:
        steps.append(msg("finish.ask-for-help"))
    return steps


def other_notes(state: State) -> list[Message]:
    """Those that the page does not show in another place."""
    if ending_of(state.story) is Ending.UNCHECKED:  # they are of how things were before the fix
        return []
    program = state.story.latest.program
    unchecked = program and program.unchecked
    notes = dict.fromkeys(note for report in _latest_reports(state) for note in report.notes)
    on_cards = () if state.read_only else _ON_CARDS
    return [note for note in notes if note != unchecked and not note.id.startswith(on_cards)]
