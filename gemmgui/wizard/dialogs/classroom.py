"""A folder of bundles as a list, for a teacher."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QTreeWidgetItem, QWidget, QWizard

from gemmgui.bundle.summary import as_csv
from gemmgui.i18n.errors import reason
from gemmgui.i18n.messages import tr
from gemmgui.model.story import Story
from gemmgui.system.files import save_for_user
from gemmgui.wizard.parts.boxes import column, table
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
        self.table = table(tr("window.class"), [tr(f"class.{name}") for name in COLUMNS])
        self._outcome = Label()
        for place, handed in enumerate(bundles):
            QTreeWidgetItem(self.table, handed.cells).setData(0, _PLACE, place)
        self.table.resizeColumnToContents(len(COLUMNS) - 1)
        self.table.setSortingEnabled(True)
        self.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self.table.setCurrentIndex(self.table.model().index(0, 0))
        self.table.itemDoubleClicked.connect(self._open)
        content = column(
            Label(tr("class.title", count=len(bundles)), "title"), self.table, self._outcome, grows=self.table
        )
        buttons = button(tr("button.export"), self._export), self.closing_button("button.close")
        self.lay_out(content, *buttons, button(tr("button.open"), self._open), size=LARGE)
        self._outcome.put()

    def _export(self) -> None:
        """Saves the table that `gemmgui summary` writes. Excel takes it for UTF-8 only with the mark."""
        chosen, _ = QFileDialog.getSaveFileName(
            self, tr("button.export"), str(Path.home() / "gemmgui-class.csv"), "CSV (*.csv)"
        )
        if not chosen:
            return
        path, rows = Path(chosen), [each.row for each in self._bundles if each.row]
        try:
            save_for_user(path, as_csv(rows).encode("utf-8-sig", "replace"))
        except OSError as error:
            tell(self, tr("error.write", path=path, reason=reason(error)))
        else:
            self._outcome.put(tr("class.exported", path=path))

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
