"""Does what a button asks for: it gets any consent, starts the work, and turns to the page that shows it."""

import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.fix import Consent
from gemmgui.fixes.jupyter_kernel import JupyterKernel
from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.registry import fixes_in
from gemmgui.fixes.store import outdated
from gemmgui.i18n.messages import tr
from gemmgui.model.choices import Choices
from gemmgui.model.ids import FixId
from gemmgui.model.report import Offer
from gemmgui.model.story import Story
from gemmgui.project.archive import Archive
from gemmgui.project.entries import SeveralEntries
from gemmgui.system import field_log
from gemmgui.wizard.dialogs.bundle import BundleDialog
from gemmgui.wizard.dialogs.download import DownloadDialog
from gemmgui.wizard.dialogs.entries import EntriesDialog
from gemmgui.wizard.dialogs.help import HelpDialog
from gemmgui.wizard.dialogs.plan import PlanDialog
from gemmgui.wizard.dialogs.program import ProgramDialog, Purpose
from gemmgui.wizard.dialogs.reply import ReplyDialog
from gemmgui.wizard.dialogs.set_up import SetUpDialog
from gemmgui.wizard.dialogs.update import UpdateDialog
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.parts.dialog import Question, ask, tell
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.classroom import HandedInBundle, open_bundles
from gemmgui.wizard.state.flow import Action, Step, step_after
from gemmgui.workflows.fix import prepare


class Frame(Protocol):
    """What the conductor needs of the wizard's window."""

    session: Session

    @property
    def step(self) -> Step: ...

    def go_to(self, step: Step) -> None: ...

    def accept(self) -> None: ...

    def window(self) -> QWidget: ...

    def open_beside(self, opened: Story | list[HandedInBundle]) -> None: ...


class Conductor:
    def __init__(self, wizard: Frame) -> None:
        self._wizard, self._window, self._session = wizard, wizard.window(), wizard.session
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
            Action.ADD_KERNEL: self._add_kernel,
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
        environment = self._session.state.selection.environment
        if environment and outdated(environment):
            UpdateDialog(self._session, self._test, self._window).open()
        else:
            self._test()

    def _test(self) -> None:
        inputs, test = self._session.state.inputs, partial(self._show, Step.TEST, self._session.test)
        if inputs.program and not inputs.leave:
            ProgramDialog(self._session, Purpose.FIRST_TEST, test, self._window).open()
        else:
            test()

    def _rehearse(self) -> None:
        """Starts a rehearsal. With no fix applied yet, it takes the test's place in the story."""
        session = self._session
        step, work = (
            (Step.FINISH, session.rehearse) if session.state.story.applied else (Step.TEST, session.test)
        )
        if session.state.inputs.to_rehearse:
            self._show(step, work)
        else:
            ProgramDialog(session, Purpose.REHEARSE, partial(self._show, step, work), self._window).open()

    def _run(self) -> None:
        from gemmgui.wizard.dialogs.script import ScriptDialog  # which needs pyqtgraph

        def run() -> None:
            self._session.run_program()
            ScriptDialog(self._session, self._window).open()

        if self._session.state.inputs.program:
            run()
        else:
            ProgramDialog(self._session, Purpose.RUN, run, self._window).open()

    def _add_kernel(self) -> None:
        """Asks first only if the environment lacks ipykernel, which must then be downloaded."""
        session = self._session

        def add(offer: Offer) -> None:
            (fix,) = fixes_in(offer)

            def answered(choices: Choices | None) -> None:
                if choices:
                    session.add_kernel(fix.with_choices(choices))

            if isinstance(fix, JupyterKernel) and fix.repair:
                DownloadDialog(offer, session.state, "button.download-and-add", answered, self._window).open()
            else:
                session.add_kernel(fix)

        if request := session.state.request:
            plan = partial(prepare, [FixId.JUPYTER_KERNEL], request, Choices(), Observer())
            session.jobs.start(Lane.MACHINE, plan, add, partial(tell, self._window))

    def _set_up(self) -> None:
        def build(offer: Offer) -> None:
            self._session.begin_without_test()
            self._apply_now(offer)

        SetUpDialog(self._session, build, self._window).open()

    def _apply_now(self, offer: Offer) -> None:
        self._show(Step.FINISH, partial(self._session.apply, offer))

    def _apply(self) -> None:
        """Asks first for whatever consent the offer needs. A cure had it before it was tried."""
        state, window = self._session.state, self._window
        if not state.way or not (offer := state.way.offer):
            return
        fix = fixes_in(offer)[0]

        def answered(choices: Choices | None) -> None:
            if choices:
                self._apply_now(fix.with_choices(choices).offer)

        if isinstance(fix, NewEnvironment):
            PlanDialog(fix, self._apply_now, self._session, window).open()
        elif fix.consent is Consent.FINAL:
            question = Question(
                tr("close.question"), f"{offer.change}\n\n{offer.cost}", tr("button.close-program")
            )
            ask(window, question, partial(self._apply_now, offer))
        elif isinstance(fix, Downloadable) and not offer.on_program:
            DownloadDialog(offer, self._session.state, "button.download-and-repair", answered, window).open()
        else:
            self._apply_now(offer)

    def _ask_to_download(self) -> None:
        state, reporter = self._session.state, self._session.reporter
        question = state.activity.question if state.activity and state.busy else None
        is_new, self._question = question is not self._question, question
        if question and is_new and reporter:
            DownloadDialog(question, state, "button.download-and-try", reporter.answer, self._window).open()

    def _save_bundle(self) -> None:
        BundleDialog(self._session, self._window).open()

    def _reply(self) -> None:
        ReplyDialog(self._session.state.story, self._window).open()

    def show_help(self) -> None:
        if not any(each.isVisible() for each in self._window.findChildren(HelpDialog)):
            HelpDialog(self._window).show()

    def open_bundles(self, path: Path) -> None:
        read, refused = partial(open_bundles, path), partial(tell, self._window)
        self._session.jobs.start(Lane.READING, read, self._wizard.open_beside, refused)

    def ask_to_unpack(self, archive: Archive) -> None:
        about = tr("unpack.about", name=archive.path.name, folder=archive.folder.name, size=archive.size_mib)
        question = Question(tr("unpack.question"), about, tr("button.unpack"), is_harmless=True)
        ask(self._window, question, partial(self._session.input_reader.take, archive))

    def ask_which_program(self, several: SeveralEntries) -> None:
        take = partial(self._session.input_reader.take_entry, folder=several.folder)
        EntriesDialog(several, take, self._window).open()

    def show_own_error(self, error: BaseException) -> None:
        details, session = "".join(traceback.format_exception(error)), self._session
        if details != session.state.own_error:  # one in a timer would come again and again
            field_log.own_error("The window met an error", error)
            session.put(replace(session.state, own_error=details))
            text = tr("own-error.dialog", error=f"{type(error).__name__}: {error}"[:300])
            question = Question(tr("own-error.question"), text, tr("button.bundle"), no="button.close")
            ask(self._window, question, self._save_bundle)
