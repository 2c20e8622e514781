"""Which page follows which, and what the user can ask for."""

from enum import Enum, IntEnum, auto

from gemmgui.output.theme import Tone
from gemmgui.wizard.state.state import State


class Step(IntEnum):
    """One of the five pages. Each has a module in pages/, and the message `page.<name>`."""

    DETECT = 0
    TEST = 1
    DIAGNOSIS = 2
    FIX = 3
    FINISH = 4


class Action(Enum):
    """What the user can ask for. conductor.py does each."""

    NEXT = auto()
    START = auto()  # a test that begins a new story
    EXPLAIN = auto()  # the error's text, with no test
    SET_UP = auto()
    STOP = auto()
    APPLY = auto()
    RETEST = auto()  # after a fix, which keeps the story
    REHEARSE = auto()
    SEE_FIXES = auto()
    RUN = auto()
    ADD_KERNEL = auto()
    SAVE_BUNDLE = auto()
    REPLY = auto()
    CLOSE = auto()


def has_content(step: Step, state: State) -> bool:
    if step is Step.DETECT or not state.has_result:
        return step is Step.DETECT
    story = state.story
    if step is Step.TEST:
        return bool(story.first.run)
    if step is Step.DIAGNOSIS:
        return bool(story.problem.run or story.problem.log) or state.read_only
    if step is Step.FIX:
        return bool(state.ways or story.applied) or not story.latest.is_well
    return True


def step_after(here: Step, state: State) -> Step:
    return next((step for step in Step if step > here and has_content(step, state)), here)


def step_before(here: Step, state: State) -> Step:
    return next((step for step in reversed(Step) if step < here and has_content(step, state)), here)


def can_go_to(step: Step, here: Step, state: State) -> bool:
    """Whether the sidebar leads there. It leads only back, unless the story is over already."""
    return not state.busy and has_content(step, state) and (step < here or state.read_only)


def tone_of(step: Step, here: Step, state: State) -> Tone:
    """A step's mark in the sidebar. It is ticked only if it happened."""
    if step >= here:
        return Tone.BUSY if step is here else Tone.WAITING
    if step is Step.FIX:
        is_done = state.has_result and bool(state.story.applied or state.story.retest)
        return Tone.GOOD if is_done else Tone.WAITING if state.busy else Tone.SKIPPED
    return Tone.GOOD if has_content(step, state) else Tone.SKIPPED
