"""Asks which of a folder's programs the user runs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QListWidget, QWidget

from gemmgui.i18n.messages import tr
from gemmgui.project.entries import SeveralEntries
from gemmgui.wizard.parts.boxes import column
from gemmgui.wizard.parts.dialog import Dialog
from gemmgui.wizard.parts.text import Label, button


class EntriesDialog(Dialog):
    def __init__(self, several: SeveralEntries, take: Callable[[Path], object], parent: QWidget) -> None:
        super().__init__(tr("entries.question"), parent)
        self._paths, self._take = several.paths, take
        self.programs = QListWidget()
        self.programs.setAccessibleName(self.windowTitle())
        self.programs.addItems(several.names)
        self.programs.setCurrentRow(0)
        self.programs.itemDoubleClicked.connect(self._choose)
        content = column(Label(self.windowTitle(), "lead"), self.programs, grows=self.programs)
        chosen = button(tr("button.use-this"), self._choose)
        self.lay_out(content, self.closing_button(), chosen, size=QSize(560, 380))

    def _choose(self) -> None:
        path = self._paths[self.programs.currentRow()]
        self.accept()
        self._take(path)
