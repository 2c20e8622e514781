"""The support bundle, to read before it is saved."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QListWidget, QPlainTextEdit, QWidget

from gemmgui.bundle.redaction import redacted
from gemmgui.bundle.writing import bundle_files, program_text, save_bundle, suggested_name
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import tr
from gemmgui.model.story import Story
from gemmgui.output.blocks import as_text
from gemmgui.output.summary import story_blocks
from gemmgui.project.source import Source
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.parts.boxes import column, row
from gemmgui.wizard.parts.code import TextBox
from gemmgui.wizard.parts.dialog import LARGE, Dialog, pick_program
from gemmgui.wizard.parts.style import set_style
from gemmgui.wizard.parts.text import Label, button, without_shortcut
from gemmgui.wizard.session import Session

_TYPING_PAUSE_MS = 400


def _with_program(story: Story, path: Path | None) -> Story:
    """The story with the program's text. Of a notebook, that is only the code."""
    return replace(story, program=program_text(Source.read(path))) if path else story


def _to_read(story: Story, program: Path | None) -> dict[str, str]:
    """Every file, with the page as its text."""
    story = _with_program(story, program)
    return bundle_files(story) | {"report.html": as_text(story_blocks(redacted(story)))}


class BundleDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("bundle.title"), parent)
        self._jobs, self._told, program = session.jobs, session.state.story, session.state.inputs.program
        self._program = program.path if program else None
        self._files: dict[str, str] = {}
        self.name, self.note = (
            QLineEdit(self._told.name),
            QPlainTextEdit(self._told.note, tabChangesFocus=True),
        )
        self.includes_program, self._outcome = QCheckBox(), Label()
        self.names, self.text = QListWidget(), TextBox(tr("bundle.contents"))
        for field, name in ((self.name, "bundle.name"), (self.note, "bundle.note")):
            field.setPlaceholderText(tr(name))
            field.setAccessibleName(tr(name))
        self.names.setAccessibleName(tr("bundle.files"))
        self.names.setFixedWidth(180)
        self.note.setFixedHeight(56)
        files = row(self.names, self.text, grows=self.text)
        sender = row(self.name, self.includes_program, spacing=16, grows=self.name)
        content = column(
            Label(tr("bundle.intro")), sender, self.note, files, self._outcome, spacing=8, grows=files
        )
        self.lay_out(
            content, self.closing_button("button.close"), button(tr("button.save"), self._save), size=LARGE
        )
        self._outcome.put()
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._prepare)
        self.note.textChanged.connect(self._typing.start)
        self.name.textChanged.connect(lambda: self._typing.start())
        self.includes_program.clicked.connect(self._choose_program)
        self.names.currentTextChanged.connect(lambda name: self.text.put(self._files.get(name, "")))
        self._prepare()

    @property
    def _contents(self) -> tuple[Story, Path | None]:
        story = replace(self._told, name=self.name.text().strip(), note=self.note.toPlainText())
        return story, self._program if self.includes_program.isChecked() else None

    def _choose_program(self) -> None:
        if self.includes_program.isChecked() and not self._program:
            self._program = pick_program(self)
            self.includes_program.setChecked(bool(self._program))
        self._prepare()

    def _prepare(self) -> None:
        named = tr("bundle.program-named", name=self._program.name) if self._program else tr("bundle.program")
        self.includes_program.setText(without_shortcut(named))
        read = partial(_to_read, *self._contents)
        self._jobs.start(Lane.BUNDLE, read, self.while_open(self._list), self.while_open(self._refuse))

    def _list(self, files: dict[str, str]) -> None:
        self._files, selected = files, max(0, self.names.currentRow())
        self.names.clear()
        self.names.addItems(list(files))
        self.names.setCurrentRow(min(selected, len(files) - 1))

    def _say(self, text: object, ink: str) -> None:
        set_style(self._outcome, ink=ink)
        self._outcome.put(text)

    def _refuse(self, error: UserError) -> None:
        self._say(error, "bad")

    def _save(self) -> None:
        story, program = self._contents
        desktop = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DesktopLocation))
        suggested = (desktop if desktop.is_dir() else Path.home()) / suggested_name(story)
        chosen, _ = QFileDialog.getSaveFileName(self, tr("bundle.title"), str(suggested), "ZIP (*.zip)")
        if not chosen:
            return
        path = Path(chosen if chosen.lower().endswith(".zip") else f"{chosen}.zip")
        self._jobs.start(
            Lane.BUNDLE,
            lambda: save_bundle(path, bundle_files(_with_program(story, program))),
            self.while_open(lambda _: self._say(tr("bundle.saved-here", path=path), "good")),
            self.while_open(self._refuse),
        )
