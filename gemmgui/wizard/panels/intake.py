"""The one place that takes whatever the user has: typed, pasted, chosen or dropped."""

import os
from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QSizePolicy

from gemmgui.i18n.messages import msg, tr
from gemmgui.wizard.input_reader import InputReader
from gemmgui.wizard.parts.boxes import SPACE, column, framed, row
from gemmgui.wizard.parts.dialog import pick_file
from gemmgui.wizard.parts.text import TYPING_PAUSE_MS, Texts
from gemmgui.wizard.state.intake import Given

_MOST_SHOWN = 20_000  # characters; laying out a whole training log would freeze the window
_LONGEST_PATH = 1000


class IntakeBox(QPlainTextEdit):
    def __init__(self, input_reader: InputReader) -> None:
        super().__init__(tabChangesFocus=True)
        self._input_reader, self._texts = input_reader, Texts()
        self.setProperty("role", "intake")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(112)
        self._texts.bind(self.setAccessibleName, "intake.prompt")
        choosers = row(
            self._texts.button("button.choose-file", self.choose_file),
            self._texts.button("button.choose-folder", self.choose_folder),
        )
        prompts = (
            self._texts.label("intake.prompt", "heading", wraps=False),
            self._texts.label("intake.optional", "muted", wraps=False),
            framed(choosers),
        )
        centred = column(SPACE, *prompts, SPACE, spacing=3)
        for each in prompts:
            centred.setAlignment(each, Qt.AlignmentFlag.AlignHCenter)
        self._prompt = framed(centred)
        self._prompt.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # so the box's own has Paste
        self.viewport().setLayout(column(self._prompt))
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing.timeout.connect(lambda: self._read(self.toPlainText()))
        self.textChanged.connect(self._edited)

    def refresh(self) -> None:
        self._texts.refresh()
        self._prompt.setVisible(self.document().isEmpty())

    def _edited(self) -> None:
        self._typing.start()
        self._input_reader.begin_typing()

    def _read(self, text: str) -> None:
        self._typing.stop()
        self._input_reader.take(text)

    def _show(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(text)
        self.refresh()

    def forget_error(self) -> None:
        self._show("")
        self._read("")

    def choose_file(self) -> None:
        if path := pick_file(self, "pick.anything"):
            self._open(path)

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("pick.project")):
            self._open(Path(folder))

    def _open(self, path: Path) -> None:
        def clear_what_it_replaces(given: Given) -> None:
            if given.explained:
                self._show("")

        self._input_reader.take(path, clear_what_it_replaces)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls() or source.hasImage()

    def insertFromMimeData(self, source: QMimeData) -> None:
        files, text = [url.toLocalFile() for url in source.urls() if url.isLocalFile()], source.text()
        named = text.strip().strip('"') if len(text) < _LONGEST_PATH else ""  # as "Copy as path" gives it
        if files or (os.path.isabs(named) and os.path.exists(named)):
            for file in files or [named]:
                self._open(Path(file))
        elif len(text) > _MOST_SHOWN:
            self._show("")
            self._read(text)
        elif text:
            self.insertPlainText(text)
            self.horizontalScrollBar().setValue(0)
            self._read(self.toPlainText())
        elif source.hasImage():
            self._input_reader.refuse(msg("intake.picture"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes to the main button, and Shift+Enter starts a new line."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif is_enter:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.canInsertFromMimeData(event.mimeData()))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.insertFromMimeData(event.mimeData())
        event.accept()
