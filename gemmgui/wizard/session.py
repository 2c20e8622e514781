"""The work that the user asks for, and what each result does to the state."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject

from gemmgui.experiments.observer import Observer
from gemmgui.fixes import undo
from gemmgui.fixes.fix import DidNotHelp, Fix
from gemmgui.fixes.repair.neighbours import WouldBreak
from gemmgui.fixes.store import update_modules
from gemmgui.fixes.undo import recover
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import msg
from gemmgui.model.report import Offer, Report
from gemmgui.model.story import Story
from gemmgui.system.paths import same_folder
from gemmgui.wizard import work
from gemmgui.wizard.chooser import Chooser
from gemmgui.wizard.input_reader import InputReader
from gemmgui.wizard.jobs import Lane, Stopped
from gemmgui.wizard.reporter import Reporter
from gemmgui.wizard.state.activity import Activity, Work
from gemmgui.wizard.state.history import History
from gemmgui.wizard.state.saved import Saved, saved_on_this_machine
from gemmgui.wizard.state.state import Selection, State
from gemmgui.wizard.store import Store
from gemmgui.workflows.cure import Standing, apply_cure
from gemmgui.workflows.fix import without_python

Result = TypeVar("Result")
_CLOSING_SECONDS = 30


class Session(Store):
    def __init__(self, parent: QObject, opened: Story | None) -> None:
        super().__init__(parent, State(opened=opened))
        self.chooser = Chooser(self)
        self.input_reader = InputReader(self, self.chooser)
        self.reporter: Reporter | None = None  # of the latest activity

    def _begin(
        self,
        work: Work,
        job: Callable[[Observer], Result],
        record: Callable[[State, Result], State],
        then: Callable[[], object] = lambda: None,
        record_refusal: Callable[[State, UserError], State] = lambda state, _: state,
    ) -> None:
        """Starts an activity, unless one is running: Stop and Close can reach only one."""
        if self.state.busy:
            return

        def run() -> Result:
            if work is not Work.TEST:
                self.chooser.preloader.clear()  # a waiting probe has read the settings already
            return job(reporter)

        def end(state: State, error: UserError | None = None) -> None:
            refusal = error.message if error else None
            activity = state.activity and replace(state.activity, running=False, refusal=refusal)
            if activity and isinstance(error, Stopped):
                activity = replace(activity, was_stopped=True, forced=error.forced)
            self.put(replace(state, activity=activity))
            self.list_changes()

        def succeeded(result: Result) -> None:
            end(record(self.state, result))
            then()

        def refused(error: UserError) -> None:
            outcome = error.message if work in (Work.UNDO, Work.KERNEL) else None
            end(replace(record_refusal(self.state, error), change_outcome=outcome), error)

        reporter = self.reporter = Reporter(self)
        self.put(replace(self.state, activity=Activity(work=work), change_outcome=None))
        self.jobs.start(Lane.GPU, run, succeeded, refused)

    def stop(self) -> None:
        """The first request lets the user's program save its work, and the second does not."""
        if reporter := self.reporter:
            (reporter.force if reporter.cancel.is_set() else reporter.cancel).set()

    def update_saved_fixes(self, refused: Callable[[UserError], object]) -> None:
        """Brings the saved fixes' modules up to date. Any test that is asked for next waits for this."""
        if environment := self.state.selection.environment:
            self.jobs.start(Lane.GPU, self.chooser.preloader.clear)  # it has loaded the old modules
            self.jobs.start(Lane.GPU, lambda: update_modules(environment), refused=refused)

    def choose_way(self, place: int) -> None:
        self.put(replace(self.state, chosen_way=place))

    def begin_without_test(self) -> None:
        history = History(first=self.state.untested_report)
        self.put(replace(self.state, history=history, activity=None, change_outcome=None, chosen_way=0))

    def test(self) -> None:
        """Begins a new story. Where the user's program may be run, that is the test."""
        request, program = self.state.request, self.state.inputs.to_rehearse
        preloader = self.chooser.preloader
        if not request or self.state.busy:
            return
        earlier = self.state.history
        has_failed = bool(earlier and earlier.full_run_failed and earlier.is_about(request))

        def job(observer: Observer) -> Report:
            if not program:
                return work.test(request, preloader, observer)
            preloader.clear()
            return work.rehearse(request, program, observer).report

        def record(state: State, report: Report) -> State:
            history = History(first=report, request=request, full_run_failed=has_failed)
            return replace(state.with_result(report), history=history)

        self._begin(Work.TEST, job, record)
        self.put(replace(self.state, history=None))

    def retest(self) -> None:
        """Tests again, after the person has done something by hand."""
        if request := self.state.request:
            self._begin(Work.FIX, partial(work.retest, request, self.state.inputs.to_rehearse), _standing_at)

    def rehearse(self) -> None:
        """Tries the user's program with the fixes that are in place."""
        request, program = self.state.request, self.state.inputs.program
        if request and program:
            self._begin(Work.FIX, partial(work.rehearse, request, program), _standing_at)

    def apply(self, offer: Offer) -> None:
        """Applies it, and tests again. Where there is no Python, the offer is a new environment."""
        request, found = self.state.request or without_python(), self.state.story.latest

        def ruled_out(state: State, error: UserError) -> State:
            if not isinstance(error, DidNotHelp | WouldBreak):
                return state
            return replace(
                state, dead_ends=state.dead_ends.after_trying(offer, request.environment), chosen_way=0
            )

        if offer.on_program and (program := self.state.inputs.program):
            self._begin(Work.FIX, partial(apply_cure, found, offer, request, program), _cured)
        else:
            job = partial(work.apply, offer, request, self.state.inputs.to_rehearse)
            self._begin(Work.FIX, job, _standing_at, record_refusal=ruled_out)

    def add_kernel(self, kernel: Fix) -> None:
        if environment := self.state.selection.environment:
            self._begin(Work.KERNEL, partial(kernel.apply, environment), lambda state, _: state)

    def run_program(self) -> None:
        request, program = self.state.request, self.state.inputs.program
        if request and program:
            self._begin(Work.SCRIPT, partial(work.run, request, program), _ran_in_full)

    def take_back(self, saved: Saved) -> None:
        """Undoes a change. For a built environment that is its deletion, which the page has confirmed."""

        def job(_: Observer) -> undo.Undone:
            return undo.Undone(undo.take_back(saved.built), []) if saved.built else undo.undo(saved.prefix)

        def record(state: State, undone: undo.Undone) -> State:
            history = state.history and state.history.after_undoing(saved.prefix, undone.fixes)
            said = (
                msg("remove.done", prefix=saved.prefix)
                if saved.built
                else undo.outcome(saved.prefix, undone, state.inputs.may_have_a_kernel)
            )
            is_of_this_program = history is not state.history or saved in state.saved_here
            if (original := state.inputs.original) and is_of_this_program:
                state = replace(state, inputs=replace(state.inputs, program=original, original=None))
            return replace(state, history=history, change_outcome=said, chosen_way=0)

        self._begin(
            Work.UNDO, job, record, lambda: self._leave_deleted(saved.prefix) if saved.built else None
        )

    def _leave_deleted(self, prefix: str) -> None:
        """Goes back to the environment that was tested first, if the selected one is no more."""
        selected, first = self.state.selection.environment, self.state.story.first.environment
        if selected and same_folder(selected.prefix, prefix):
            python = first.python if first and not same_folder(first.prefix, prefix) else None
            self.put(replace(self.state, selection=Selection(python=python, by_user=bool(python))))
        self.chooser.detect()

    def list_changes(self) -> None:
        def read() -> tuple[Saved, ...]:
            recover()
            return saved_on_this_machine()

        self.jobs.start(Lane.CHANGES, read, lambda saved: self.put(replace(self.state, saved=saved)))

    def close(self) -> None:
        self.stop()
        patience = threading.Timer(_CLOSING_SECONDS, self.stop)  # no window is left to ask a second time in
        patience.start()
        self.jobs.finish()
        patience.cancel()
        if not self.state.read_only:
            self.chooser.preloader.clear()


def _standing_at(state: State, standing: Standing) -> State:
    """Records a new test, a rehearsal, or both."""
    state, report, retest = state.with_result(standing.report), standing.report, standing.retest
    if not (history := state.history):
        return state
    script = None if report is retest else report
    return replace(
        state, history=replace(history, retest=retest or history.retest, script=script, request=state.request)
    )


def _cured(state: State, standing: Standing) -> State:
    inputs = replace(
        state.inputs, program=standing.project, original=state.inputs.original or state.inputs.program
    )
    return _standing_at(replace(state, inputs=inputs), standing)


def _ran_in_full(state: State, report: Report) -> State:
    state, failed = state.with_result(report), bool(report.script and report.script.broke_off)
    history = replace(state.history, script=report) if state.history else History(first=report)
    return replace(state, history=replace(history, request=state.request, full_run_failed=failed))
