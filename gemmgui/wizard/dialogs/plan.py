"""The plan for a new environment, to adjust and agree to."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gemmgui.diagnosis.model import Facts
from gemmgui.fixes.new_environment.packages import chosen_packages
from gemmgui.fixes.new_environment.plan import Plan, make_plan, offer_for, validate
from gemmgui.logs.model import LogFacts
from gemmgui.messages import UserError, tr
from gemmgui.presentation import Block
from gemmgui.report import Report
from gemmgui.wizard.report_view import ReportView
from gemmgui.wizard.session import Session
from gemmgui.wizard.widgets import Label, button, row


class PlanDialog(QDialog):
    def __init__(self, session: Session, report: Report, parent: QWidget) -> None:
        super().__init__(parent)
        plan = make_plan(Facts(LogFacts(), report.machine, report.environment, run=report.test))
        assert isinstance(plan, Plan)  # it was offered
        self._session, self._plan = session, plan
        self.setWindowTitle(tr("fix.new-environment"))
        self.resize(parent.window().size() * 0.85)
        self.about, self.folder, self.packages = ReportView(), QLineEdit(str(plan.prefix)), QListWidget()
        self.kernel, self.problem = QCheckBox(tr("plan.kernel")), Label(bold=True)
        self._packages_label = Label(tr("plan.add"))
        for widget, name in (
            (self.about, "name.about-fix"),
            (self.folder, "plan.folder"),
            (self.packages, "plan.add"),
        ):
            widget.setAccessibleName(tr(name))
        self.start = button(tr("button.build"), self._start)
        column = QVBoxLayout(self)
        column.addWidget(self.about, 3)
        column.addWidget(Label(tr("plan.folder")))
        column.addLayout(row(self.folder, button(tr("button.browse"), self._browse)))
        for each in (self._packages_label, self.packages, self.kernel, self.problem):
            column.addWidget(each, int(each is self.packages))
        column.addLayout(row(None, self.start, button(tr("button.cancel"), self.reject)))
        self.start.setDefault(True)
        self._list_packages([])
        for signal in (self.folder.textChanged, self.kernel.toggled, self.packages.itemChanged):
            signal.connect(self._show_plan)
        self._show_plan()
        session.jobs.start("log", lambda: chosen_packages(plan.old), self._list_packages)

    def _list_packages(self, names: list[str]) -> None:
        for name in names:
            item = QListWidgetItem(name)
            item.setCheckState(Qt.CheckState.Unchecked)
            self.packages.addItem(item)
        for widget in (self._packages_label, self.packages):
            widget.setVisible(bool(names))

    @property
    def plan(self) -> Plan:
        items = map(self.packages.item, range(self.packages.count()))
        extras = [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
        prefix = Path(self.folder.text().strip().strip('"') or self._plan.prefix)
        return replace(self._plan, prefix=Path.home() / prefix, extras=extras, kernel=self.kernel.isChecked())

    def _show_plan(self) -> None:
        plan = self.plan
        blocks = [Block("headline", str(offer_for(plan).title))]
        blocks += [Block("item", str(each)) for each in (plan.summary, plan.cost, *plan.caveats)]
        self.about.show_blocks(
            [*blocks, Block("heading", tr("offer.same-as")), Block("code", "\n".join(plan.commands))]
        )
        self.problem.put()

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("plan.folder")):
            self.folder.setText(str(Path(folder, self._plan.prefix.name)))

    def _start(self) -> None:
        plan = self.plan
        try:
            validate(plan)
        except UserError as error:
            self.problem.put(error)
            return
        self._session.build(plan, offer_for(plan).title)
        self.accept()
