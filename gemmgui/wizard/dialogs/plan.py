"""The plan for a new environment, to adjust and agree to."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QFileDialog, QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget

from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.new_environment.plan import Plan
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import tr
from gemmgui.model.choices import Choices
from gemmgui.model.report import Offer
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone
from gemmgui.wizard.dialogs.download import mirror_box
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.parts.boxes import SPACE, Section, card, column, framed, row, scrolling
from gemmgui.wizard.parts.code import code_block
from gemmgui.wizard.parts.dialog import Dialog
from gemmgui.wizard.parts.folds import Fold, Folds
from gemmgui.wizard.parts.results import status_row
from gemmgui.wizard.parts.text import Label, button
from gemmgui.wizard.session import Session


def _about(plan: Plan) -> QFrame:
    lines = [Line(Tone.INFO, str(each)) for each in (plan.summary, plan.cost)]
    lines += [Line(Tone.WARNING, str(each)) for each in plan.caveats]
    commands = Fold(tr("fix.in-code"), partial(code_block, "\n".join(plan.commands)))
    return card(*map(status_row, lines), Folds([commands]))


class PlanDialog(Dialog):
    def __init__(
        self, fix: NewEnvironment, agreed: Callable[[Offer], None], session: Session, parent: QWidget
    ) -> None:
        super().__init__(tr("fix.new-environment"), parent)
        self._fix, self._agreed, plan = fix, agreed, fix.plan
        self._about, self.folder, self.packages = Section(_about), QLineEdit(str(plan.prefix)), QListWidget()
        self.kernel, self.mirror = (
            QCheckBox(tr("plan.kernel")),
            mirror_box(plan.old, session.state.inputs.leave),
        )
        program = session.state.inputs.program
        self.kernel.setChecked(bool(program and program.entry.is_notebook))
        self._packages_label, self._problem = Label(tr("plan.add"), "caption"), Label(None, "", "bad")
        self.folder.setAccessibleName(tr("plan.folder"))
        self.packages.setAccessibleName(tr("plan.add"))
        self.packages.setFixedHeight(120)
        choices = column(
            self._about,
            Label(tr("plan.folder"), "caption"),
            row(self.folder, button(tr("button.browse"), self._browse), grows=self.folder),
            self.kernel,
            self.mirror,
            self._packages_label,
            self.packages,
            SPACE,
        )
        page = framed(choices)
        page.setObjectName("page")
        area = scrolling(page)
        content = column(Label(fix.offer.title, "lead"), area, self._problem, grows=area)
        self.lay_out(
            content, self.closing_button(), button(tr("button.build"), self._start), size=QSize(780, 580)
        )
        self._list_packages(plan.imported, Qt.CheckState.Checked)
        boxes = [each.toggled for each in (self.kernel, self.mirror) if each]
        for signal in (self.folder.textChanged, self.packages.itemChanged, *boxes):
            signal.connect(self._show_plan)
        self._show_plan()
        session.jobs.start(
            Lane.READING,
            lambda: [name for name in plan.other_packages if name not in plan.imported],
            self.while_open(lambda names: self._list_packages(names, Qt.CheckState.Unchecked)),
        )

    def _list_packages(self, names: Sequence[str], ticked: Qt.CheckState) -> None:
        for name in names:
            item = QListWidgetItem(name)
            item.setCheckState(ticked)
            self.packages.addItem(item)
        for widget in (self._packages_label, self.packages):
            widget.setVisible(bool(self.packages.count()))

    @property
    def _choices(self) -> Choices:
        items = map(self.packages.item, range(self.packages.count()))
        extras = tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        prefix = Path.home() / (self.folder.text().strip().strip('"') or self._fix.plan.prefix)
        mirror = bool(self.mirror and self.mirror.isChecked())
        return Choices(prefix=str(prefix), add=extras, kernel=self.kernel.isChecked(), mirror=mirror)

    def _show_plan(self) -> None:
        self._about.show_data(self._fix.plan.with_choices(self._choices))
        self._problem.put()

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("plan.folder")):
            self.folder.setText(str(Path(folder, self._fix.plan.prefix.name)))

    def _start(self) -> None:
        try:
            fix = self._fix.with_choices(self._choices)
        except UserError as error:
            self._problem.put(error)
            return
        self.accept()
        self._agreed(fix.offer)
