"""Each page's buttons. The main one always leads towards a program that trains."""

from typing import NamedTuple

from gemmgui.fixes.corrections.correction import changed_in_place
from gemmgui.fixes.registry import fixes_in
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import FixId
from gemmgui.output.ending import Ending, ending_of
from gemmgui.output.ways_to_fix import Kind
from gemmgui.wizard.state.flow import Action, Step, step_after
from gemmgui.wizard.state.next_steps import awaits_a_full_run
from gemmgui.wizard.state.state import State

_LONGEST_LABEL = 36


class Choice(NamedTuple):
    action: Action
    label: Message
    enabled: bool = True


class Footer(NamedTuple):
    main: Choice  # which Enter presses
    second: Choice | None = None


def choice(action: Action, label: str, enabled: bool = True) -> Choice:
    return Choice(action, msg(label), enabled)


def footer(here: Step, state: State) -> Footer:
    if state.busy:
        return Footer(choice(Action.NEXT, "button.wait", False), choice(Action.STOP, "button.stop"))
    if here is Step.DETECT:
        return _on_detect(state)
    return _after_a_result(here, state)


def _on_detect(state: State) -> Footer:
    is_ready = state.can_start
    if state.read_only or (is_ready and state.request and not state.needs_test):
        return Footer(choice(Action.NEXT, "button.next"))
    if state.request or not is_ready:
        explain = choice(Action.EXPLAIN, "button.explain", is_ready) if state.inputs.explained else None
        return Footer(choice(Action.START, "button.start", is_ready), explain)
    if state.inputs.explained:
        return Footer(choice(Action.EXPLAIN, "button.start"))
    return Footer(choice(Action.SET_UP, "button.set-up"))


def _after_a_result(here: Step, state: State) -> Footer:
    if not state.has_result:  # the test was stopped
        return Footer(choice(Action.START, "button.test-again", bool(state.request)))
    if state.opened:
        return _in_a_bundle(here, state)
    if here is Step.FIX:
        return _on_fix(state)
    if here is Step.FINISH:
        return _on_finish(state)
    is_well = state.story.latest.is_well
    if here is Step.TEST:
        onward = choice(Action.NEXT, "button.next" if state.story.problem.is_well else "button.see-cause")
        return Footer(onward, choice(Action.START, "button.test-again") if state.request else None)
    leads_to_fix = step_after(here, state) is Step.FIX and not is_well
    return Footer(choice(Action.NEXT, "button.fix-it" if leads_to_fix else "button.next"))


def _in_a_bundle(here: Step, state: State) -> Footer:
    onward = (
        choice(Action.CLOSE, "button.close") if here is Step.FINISH else choice(Action.NEXT, "button.next")
    )
    if state.story.recording or here is Step.TEST:
        return Footer(onward)
    return Footer(choice(Action.REPLY, "button.reply"), onward)


def _test_again(state: State, label: str = "button.test-again") -> Choice:
    return choice(Action.RETEST if state.story.first.run else Action.START, label)


def _on_fix(state: State) -> Footer:
    way, leave = state.way, choice(Action.NEXT, "button.leave")
    if not way or not state.request:
        return Footer(choice(Action.NEXT, "button.next"))
    if way.kind is Kind.REHEARSAL:
        return Footer(choice(Action.REHEARSE, "button.rehearse"), leave)
    if not way.offer:
        return Footer(_test_again(state, "button.done-test-again"), leave)
    if not way.offer.proposals:
        return Footer(choice(Action.START, "button.test-here"), leave)
    label = way.title if len(str(way.title)) <= _LONGEST_LABEL else msg("button.apply")
    label = msg("button.see-plan") if FixId.NEW_ENVIRONMENT in way.offer.fixes else label
    if names := changed_in_place(fixes_in(way.offer)):
        label = msg("button.change-files", names=names)
        if len(str(label)) > _LONGEST_LABEL:
            label = msg("button.change-many" if len(names) > 1 else "button.change-one", count=len(names))
    if state.story.latest.is_well:  # so the offer is only a precaution
        return Footer(choice(Action.NEXT, "button.next"), Choice(Action.APPLY, label))
    return Footer(Choice(Action.APPLY, label), leave)


def _on_finish(state: State) -> Footer:
    story, finish = state.story, choice(Action.CLOSE, "button.finish")
    ending, close = ending_of(story), choice(Action.CLOSE, "button.close")
    if not story.applied and not any(report.run or report.log for report in story.reports):
        again = choice(Action.START, "button.test-again") if state.request else None
        return Footer(again or choice(Action.SET_UP, "button.set-up"), close)
    if not state.request:
        return Footer(finish)
    is_unexplained = ending is Ending.NOTHING_WRONG and state.inputs.symptom and not story.latest.script
    if ending is Ending.UNPROVEN or is_unexplained:
        return Footer(choice(Action.REHEARSE, "button.rehearse"), close)
    if ending is Ending.RUN_AGAIN:
        return Footer(choice(Action.RUN, "button.run-script"), close)
    if ending.is_good and awaits_a_full_run(state):
        return Footer(choice(Action.RUN, "button.run-script"), finish)
    if ending.is_good:
        return Footer(finish, choice(Action.RUN, "button.run-script"))
    if ending is Ending.UNCHECKED:
        return Footer(choice(Action.RETEST, "button.test-again"), close)
    if state.ways:
        label = "button.other-fixes" if story.applied else "button.back-to-fix"
        return Footer(choice(Action.SEE_FIXES, label), close)
    return Footer(choice(Action.SAVE_BUNDLE, "button.ask-for-help"), close)
