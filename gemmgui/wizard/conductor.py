"""Does what a button asks for: it gets any consent, starts the work, and turns to the page that shows it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gemmgui.i18n.messages import tr
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.parts.dialog import ask, tell
from gemmgui.wizard.state.flow import Action, Step, step_after

if TYPE_CHECKING:
    from gemmgui.model.choices import Choices
    from gemmgui.model.report import Offer
    from gemmgui.model.story import Story
    from gemmgui.project.entries import SeveralEntries
    from gemmgui.wizard.state.classroom import Handed
    from gemmgui.wizard.window import Wizard


class Conductor:
    """It imports each dialog late, so that the window need not wait for them to open."""

    def __init__(self, wizard: Wizard) -> None:
        self._wizard, self._session = wizard, wizard.session
        self._question: Offer | None = None
        self._session.changed.connect(self._ask_to_download)

    def perform(self, action: Action) -> None:
        wizard, session = self._wizard, self._session
        ways: dict[Action, Callable[[], object]] = {
            Action.NEXT: lambda: wizard.go_to(step_after(wizard.step, session.state)),
            Action.START: self._start,
            Action.EXPLAIN: partial(self._show, Step.DIAGNOSIS, session.begin_without_test),
            Action.SET_UP: self._set_up,
            Action.STOP: session.stop,
            Action.APPLY: self._apply,
            Action.RETEST: partial(self._show, Step.FINISH, session.retest),
            Action.REHEARSE: self._rehearse,
            Action.SEE_FIXES: partial(wizard.go_to, Step.FIX),
            Action.RUN: self._run,
            Action.SAVE_BUNDLE: self._save_bundle,
            Action.REPLY: self._reply,
            Action.CLOSE: wizard.accept,
        }
        if not session.state.busy or action in (Action.STOP, Action.SAVE_BUNDLE):
            ways[action]()

    def _show(self, step: Step, work: Callable[[], object]) -> None:
        work()
        self._wizard.go_to(step)

    def _start(self) -> None:
        from gemmgui.fixes.store import outdated
        from gemmgui.wizard.dialogs.update import UpdateDialog

        environment = self._session.state.selection.environment
        if environment and outdated(environment):
            UpdateDialog(self._session, self._test, self._wizard).open()
        else:
            self._test()

    def _test(self) -> None:
        from gemmgui.wizard.dialogs.program import ProgramDialog, Purpose

        inputs, test = self._session.state.inputs, partial(self._show, Step.TEST, self._session.test)
        if inputs.program and inputs.may_rehearse is None:
            ProgramDialog(self._session, Purpose.FIRST_TEST, test, self._wizard).open()
        else:
            test()

    def _rehearse(self) -> None:
        """With no fix applied yet, the program's own run takes the test's place in the story."""
        from gemmgui.wizard.dialogs.program import ProgramDialog, Purpose

        session = self._session
        step, work = (
            (Step.FINISH, session.rehearse) if session.state.story.applied else (Step.TEST, session.test)
        )
        ProgramDialog(session, Purpose.REHEARSE, partial(self._show, step, work), self._wizard).open()

    def _run(self) -> None:
        from gemmgui.wizard.dialogs.program import ProgramDialog, Purpose
        from gemmgui.wizard.dialogs.script import ScriptDialog

        def run() -> None:
            self._session.run_program()
            ScriptDialog(self._session, self._wizard).open()

        ProgramDialog(self._session, Purpose.RUN, run, self._wizard).open()

    def _set_up(self) -> None:
        from gemmgui.wizard.dialogs.set_up import SetUpDialog

        def build(offer: Offer) -> None:
            self._session.begin_without_test()
            self._apply_now(offer)

        SetUpDialog(self._session, build, self._wizard).open()

    def _apply_now(self, offer: Offer) -> None:
        self._show(Step.FINISH, partial(self._session.apply, offer))

    def _apply(self) -> None:
        """Asks first for whatever consent the offer needs. A cure had it before it was tried."""
        from gemmgui.fixes.abilities import Downloadable
        from gemmgui.fixes.fix import Consent
        from gemmgui.fixes.new_environment import NewEnvironment
        from gemmgui.fixes.registry import fixes_in
        from gemmgui.wizard.dialogs.download import DownloadDialog
        from gemmgui.wizard.dialogs.plan import PlanDialog

        state, wizard = self._session.state, self._wizard
        if not state.way or not (offer := state.way.offer):
            return
        fix = fixes_in(offer)[0]

        def answered(choices: Choices | None) -> None:
            if choices:
                self._apply_now(fix.with_choices(choices).offer)

        if isinstance(fix, NewEnvironment):
            PlanDialog(fix, self._apply_now, self._session.jobs, wizard).open()
        elif fix.consent is Consent.FINAL:
            ask(
                wizard,
                f"{offer.change}\n\n{offer.cost}",
                tr("button.close-program"),
                partial(self._apply_now, offer),
            )
        elif isinstance(fix, Downloadable) and not offer.on_program:
            DownloadDialog(
                offer, state.selection.environment, "button.download-and-repair", answered, wizard
            ).open()
        else:
            self._apply_now(offer)

    def _ask_to_download(self) -> None:
        state, reporter = self._session.state, self._session.reporter
        question = state.activity.question if state.activity and state.busy else None
        is_new, self._question = question is not self._question, question
        if question and is_new and reporter:
            from gemmgui.wizard.dialogs.download import DownloadDialog

            environment = state.selection.environment
            DownloadDialog(
                question, environment, "button.download-and-try", reporter.answer, self._wizard
            ).open()

    def _save_bundle(self) -> None:
        from gemmgui.wizard.dialogs.bundle import BundleDialog

        BundleDialog(self._session, self._wizard).open()

    def _reply(self) -> None:
        from gemmgui.wizard.dialogs.reply import ReplyDialog

        ReplyDialog(self._session.state.story, self._wizard).open()

    def show_help(self) -> None:
        from gemmgui.wizard.dialogs.help import HelpDialog

        if not any(each.isVisible() for each in self._wizard.findChildren(HelpDialog)):
            HelpDialog(self._wizard).show()

    def open_bundles(self, path: Path) -> None:
        def read() -> Story | list[Handed]:
            from gemmgui.wizard.state.classroom import open_bundles

            return open_bundles(path)

        def show(opened: Story | list[Handed]) -> None:
            from gemmgui.wizard.launch import window_for

            window_for(opened, self._wizard).show()

        self._session.jobs.start(Lane.READING, read, show, partial(tell, self._wizard))

    def ask_which_program(self, several: SeveralEntries) -> None:
        from gemmgui.wizard.dialogs.entries import EntriesDialog

        take = partial(self._session.receiver.take_entry, folder=several.folder)
        EntriesDialog(several, take, self._wizard).open()

    def show_own_error(self, error: BaseException) -> None:
        import traceback

        from gemmgui.system import field_log

        details, session = "".join(traceback.format_exception(error)), self._session
        if details != session.state.own_error:  # one in a timer would come again and again
            field_log.own_error("The window met an error", error)
            session.put(replace(session.state, own_error=details))
            text = tr("own-error.dialog", error=f"{type(error).__name__}: {error}"[:300])
            ask(self._wizard, text, tr("button.bundle"), self._save_bundle, no="button.close")
