"""The list of environments, to choose the one that runs the user's program."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from gemmgui.i18n.messages import tr
from gemmgui.model.ids import Framework
from gemmgui.model.machine import Environment
from gemmgui.project.suitability import Suitability
from gemmgui.wizard.parts.boxes import SPACE, column, row, table
from gemmgui.wizard.parts.dialog import Dialog, pick_file
from gemmgui.wizard.parts.marks import mark_icon
from gemmgui.wizard.parts.style import colour
from gemmgui.wizard.parts.text import Label, button, link
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.project import TONE_OF_SUITABILITY

_PYTHON = Qt.ItemDataRole.UserRole
_COLUMNS = ("name", "suits", "framework", "python", "folder")


class EnvironmentsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("environments.title"), parent)
        self._session = session
        self._listed: list[tuple[Environment, Suitability]] | None = None
        self.environments = table(tr("environments.title"), [tr(f"environments.{name}") for name in _COLUMNS])
        self.environments.itemDoubleClicked.connect(self._choose)
        self._others = link("", self.refresh)
        self._others.setCheckable(True)
        tools = (
            link(tr("button.look-again"), session.chooser.detect),
            link(tr("button.browse"), self._browse),
        )
        content = column(
            Label(tr("environments.title"), "lead"),
            self.environments,
            row(self._others, SPACE, *tools, spacing=16),
            grows=self.environments,
        )
        self.lay_out(
            content, self.closing_button(), button(tr("button.use-this"), self._choose), size=QSize(880, 380)
        )
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        state = self._session.state
        found, selected = state.environments or (), state.selection.python
        likely = [each for each in found if each.frameworks or each.python == selected]
        others = [each for each in found if each not in likely]
        shows_all = self._others.isChecked() or not any(each.frameworks for each in found)
        self._others.setText(tr("environments.others", count=len(others)))
        self._others.setVisible(bool(others) and not shows_all)
        judged = [(each, state.suitability_of(each)) for each in (likely + others if shows_all else likely)]
        if self._listed == (listed := sorted(judged, key=lambda pair: pair[1])):
            return
        self._listed = listed
        self.environments.clear()
        for environment, fit in listed:
            item = self._add(environment, fit, state.framework or Framework.TENSORFLOW)
            if environment.python == selected:
                self.environments.setCurrentItem(item)

    def _add(self, environment: Environment, fit: Suitability, framework: Framework) -> QTreeWidgetItem:
        suits = str(fit.described(framework))
        cells = [
            environment.name,
            suits,
            ", ".join(environment.named_frameworks),
            environment.python_version or "",
        ]
        item = QTreeWidgetItem(self.environments, [*cells, environment.prefix])
        item.setData(0, _PYTHON, environment.python)
        item.setForeground(_COLUMNS.index("suits"), colour(TONE_OF_SUITABILITY[fit].colour))
        item.setIcon(_COLUMNS.index("suits"), mark_icon(TONE_OF_SUITABILITY[fit]))
        item.setToolTip(_COLUMNS.index("folder"), f"<p>{escape(environment.prefix)}</p>")
        return item

    def _choose(self) -> None:
        if item := self.environments.currentItem():
            self._session.chooser.choose(item.data(0, _PYTHON))
            self.accept()

    def _browse(self) -> None:
        if path := pick_file(self, "pick.python", "Python (python*)"):
            self._session.chooser.choose(str(path))
            self.accept()
