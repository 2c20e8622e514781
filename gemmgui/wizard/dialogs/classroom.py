"""A folder of bundles as a list, for a teacher."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget, QWizard

from gemmgui.i18n.messages import tr
from gemmgui.model.story import Story
from gemmgui.wizard.parts.boxes import column
from gemmgui.wizard.parts.dialog import LARGE, Dialog, tell
from gemmgui.wizard.parts.style import apply_theme
from gemmgui.wizard.parts.text import Label, button
from gemmgui.wizard.state.classroom import COLUMNS, HandedInBundle

_PLACE = Qt.ItemDataRole.UserRole


class ClassDialog(Dialog):
    def __init__(
        self,
        bundles: list[HandedInBundle],
        window_for: Callable[[Story, QWidget], QWizard],
        parent: QWidget | None,
    ) -> None:
        super().__init__(tr("window.class"), parent)
        self._bundles, self._window_for = bundles, window_for
        apply_theme(self)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAllColumnsShowFocus(True)
        self.table.setAccessibleName(tr("window.class"))
        self.table.setHeaderLabels([tr(f"class.{name}") for name in COLUMNS])
        for place, handed in enumerate(bundles):
            QTreeWidgetItem(self.table, handed.cells).setData(0, _PLACE, place)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.setSortingEnabled(True)
        self.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self.table.setCurrentIndex(self.table.model().index(0, 0))
        self.table.itemDoubleClicked.connect(self._open)
        content = column(Label(tr("class.title", count=len(bundles)), "title"), self.table, grows=self.table)
        self.lay_out(
            content, self.closing_button("button.close"), button(tr("button.open"), self._open), size=LARGE
        )

    def _open(self) -> None:
        handed = self._bundles[self.table.currentIndex().siblingAtColumn(0).data(_PLACE)]
        if handed.story:
            self._window_for(handed.story, self).show()
        else:
            tell(self, handed.refusal)

    def done(self, result: int) -> None:
        for opened in self.findChildren(QWizard):
            opened.close()
        super().done(result)
