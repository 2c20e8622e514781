"""Sets TensorFlow up with no failed test: asks for the version, and then shows the plan."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QWidget

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.registry import fixes_in
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import tr
from gemmgui.machine.named_release import releases
from gemmgui.model.choices import ANY_RELEASE, Choices
from gemmgui.model.ids import FixId
from gemmgui.model.report import Offer
from gemmgui.wizard.dialogs.plan import PlanDialog
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.parts.boxes import SPACE, column, row
from gemmgui.wizard.parts.dialog import Dialog
from gemmgui.wizard.parts.text import Label, button
from gemmgui.wizard.session import Session
from gemmgui.workflows.fix import prepare, without_python


class SetUpDialog(Dialog):
    def __init__(self, session: Session, agreed: Callable[[Offer], None], parent: QWidget) -> None:
        super().__init__(tr("set-up.title"), parent)
        self._session, self._agreed, self._wizard = session, agreed, parent
        self.release, self._problem = QComboBox(), Label(None, "", "bad")
        self.release.setAccessibleName(tr("set-up.which"))
        self.release.addItem(tr("set-up.any"), ANY_RELEASE)
        for each in releases():
            self.release.addItem(f"TensorFlow {each}", each)
        self._plan = button(tr("button.see-plan"), self._make_plan)
        words = (Label(tr("set-up.which"), "lead"), Label(tr("set-up.about")))
        content = column(*words, row(self.release, SPACE), self._problem, SPACE, spacing=8)
        self.lay_out(content, self.closing_button(), self._plan)

    def _make_plan(self) -> None:
        request = self._session.state.request or without_python()
        choices = Choices(tensorflow=self.release.currentData())
        self._plan.setEnabled(False)
        self._session.jobs.start(
            Lane.MACHINE,
            lambda: prepare([FixId.NEW_ENVIRONMENT], request, choices, Observer()),
            self.while_open(self._show_plan),
            self.while_open(self._refuse),
        )

    def _show_plan(self, offer: Offer) -> None:
        self.accept()
        if isinstance(fix := fixes_in(offer)[0], NewEnvironment):
            PlanDialog(fix, self._agreed, self._session, self._wizard).open()

    def _refuse(self, error: UserError) -> None:
        self._problem.put(error)
        self._plan.setEnabled(True)
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
