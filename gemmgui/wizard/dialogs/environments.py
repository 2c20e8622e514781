"""The list of environments, to choose the one that runs the user's program."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gemmgui.i18n.messages import tr
from gemmgui.model.machine import Environment
from gemmgui.wizard.panels.machine import versions_of
from gemmgui.wizard.parts.boxes import SPACE, column, row
from gemmgui.wizard.parts.dialog import Dialog, pick_file
from gemmgui.wizard.parts.text import Label, button, link
from gemmgui.wizard.session import Session

_PYTHON = Qt.ItemDataRole.UserRole


class EnvironmentsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("environments.title"), parent)
        self._session = session
        self._listed: list[Environment] | None = None
        self.environments = QListWidget()
        self.environments.setAccessibleName(tr("environments.title"))
        self.environments.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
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
            content, self.closing_button(), button(tr("button.use-this"), self._choose), size=QSize(660, 460)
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
        if self._listed == (listed := likely + others if shows_all else likely):
            return
        self._listed = listed
        self.environments.clear()
        for each in listed:
            item = QListWidgetItem(f"{each.name}    {versions_of(each)}\n{each.prefix}", self.environments)
            item.setData(_PYTHON, each.python)
            if each.python == selected:
                self.environments.setCurrentItem(item)

    def _choose(self) -> None:
        if item := self.environments.currentItem():
            self._session.chooser.choose(item.data(_PYTHON))
            self.accept()

    def _browse(self) -> None:
        if path := pick_file(self, "pick.python", "Python (python*)"):
            self._session.chooser.choose(str(path))
            self.accept()
