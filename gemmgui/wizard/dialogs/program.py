"""Asks once for all that the search for a cure needs: to run the program, and to download."""

from enum import Enum
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from gemmgui.fixes.installing.sources import came_from_anaconda
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import tr
from gemmgui.model.choices import Choices
from gemmgui.model.ids import SYSTEM
from gemmgui.model.machine import Environment
from gemmgui.project.entries import entry_of
from gemmgui.project.project import Project
from gemmgui.system.shell import split_words
from gemmgui.wizard.dialogs.download import mirror_box
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.parts.boxes import SPACE, Part, column, row
from gemmgui.wizard.parts.dialog import Dialog, pick_program
from gemmgui.wizard.parts.text import Action, Label, button
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.inputs import ALLOWANCE_MIB, Leave


class Purpose(Enum):
    FIRST_TEST = "first-test"  # which can be had without running the program
    REHEARSE = "rehearse"
    RUN = "run"  # to its end


class ProgramDialog(Dialog):
    """Asks which program only if the first page was given none."""

    def __init__(self, session: Session, purpose: Purpose, go_on: Action, parent: QWidget) -> None:
        kind = "run" if purpose is Purpose.RUN else "rehearse"
        super().__init__(tr(f"program.{kind}-title"), parent)
        self._session, self._purpose, self._go_on = session, purpose, go_on
        self._known, environment = session.state.inputs.program, session.state.selection.environment
        self.program, self.arguments, self._problem = QLineEdit(), QLineEdit(), Label(None, "", "bad")
        self.downloads = QCheckBox(tr("program.downloads", size=ALLOWANCE_MIB))
        self.downloads.setChecked(True)
        self.mirror = mirror_box(environment, None)
        self._start = button(tr(f"program.{kind}"), self._agree if self._known else self._read)
        content = column(
            Label(self.windowTitle(), "lead"),
            Label(tr(f"program.{kind}-about")),
            None if self._known else self._fields(),
            None if purpose is Purpose.RUN else self._download_boxes(environment),
            SPACE,
            spacing=10,
        )
        decline = button(tr("program.decline"), self._decline) if purpose is Purpose.FIRST_TEST else None
        self.lay_out(content, self.closing_button(), decline, self._start)
        (self._start if self._known else self.program).setFocus()

    def _fields(self) -> Part:
        self.arguments.setPlaceholderText(tr("cure.arguments-example"))
        self.program.setAccessibleName(tr("cure.program"))
        self.arguments.setAccessibleName(tr("cure.arguments"))
        return column(
            Label(tr("cure.program"), "caption"),
            row(self.program, button(tr("button.browse"), self._browse), grows=self.program),
            Label(tr("cure.arguments"), "caption"),
            self.arguments,
            self._problem,
        )

    def _download_boxes(self, environment: Environment | None) -> Part:
        if self.mirror:
            self.downloads.toggled.connect(self.mirror.setEnabled)
        has_terms = environment and came_from_anaconda(environment)
        terms = Label(tr("repair.anacondas-channel"), "muted") if has_terms else None
        return column(self.downloads, self.mirror, Label(tr("program.downloads-about"), "muted"), terms)

    def _browse(self) -> None:
        if path := pick_program(self, self.program.text()):
            self.program.setText(str(path))

    def _read(self) -> None:
        name, words = self.program.text().strip().strip('"'), self.arguments.text()
        if not name:
            self._browse()
            return

        def read() -> Project:
            given = Path(name)
            return Project.read(
                entry_of(given), split_words(words, SYSTEM), given if given.is_dir() else None
            ).studied()

        def take(program: Project) -> None:
            self._session.input_reader.put_program(program)
            self._agree()

        self._start.setEnabled(False)
        self._session.jobs.start(Lane.READING, read, self.while_open(take), self.while_open(self._refuse))

    def _refuse(self, error: UserError) -> None:
        self._problem.put(error)
        self._start.setEnabled(True)

    def _agree(self) -> None:
        choices = Choices(mirror=bool(self.mirror and self.mirror.isChecked()))
        leave = Leave(to_rehearse=True, to_download=choices if self.downloads.isChecked() else None)
        self._finish(None if self._purpose is Purpose.RUN else leave)

    def _decline(self) -> None:
        self._finish(Leave(to_rehearse=False))

    def _finish(self, leave: Leave | None) -> None:
        if not self.isVisible():  # a second click came before it closed
            return
        if leave:
            self._session.input_reader.put_leave(leave)
        self.accept()
        self._go_on()
