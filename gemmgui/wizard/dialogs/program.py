"""Asks which program to run, with what arguments, and whether it may be run."""

from enum import Enum
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import tr
from gemmgui.model.ids import SYSTEM
from gemmgui.project.entries import entry_of
from gemmgui.project.project import Project
from gemmgui.system.shell import command_line, split_words
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.parts.boxes import SPACE, column, row
from gemmgui.wizard.parts.dialog import Dialog, pick_file
from gemmgui.wizard.parts.text import Action, Label, button
from gemmgui.wizard.session import Session


class Purpose(Enum):
    FIRST_TEST = "first-test"  # which can be had without running the program
    REHEARSE = "rehearse"
    RUN = "run"  # to its end


class ProgramDialog(Dialog):
    def __init__(self, session: Session, purpose: Purpose, go_on: Action, parent: QWidget) -> None:
        kind = "run" if purpose is Purpose.RUN else "rehearse"
        super().__init__(tr(f"program.{kind}-title"), parent)
        self._session, self._purpose, self._go_on = session, purpose, go_on
        self._known = known = session.state.inputs.program
        self.program = QLineEdit(str(known.path) if known else "")
        self.arguments = QLineEdit(command_line(known.arguments, SYSTEM) if known else "")
        self.arguments.setPlaceholderText(tr("cure.arguments-example"))
        self.program.setAccessibleName(tr("cure.program"))
        self.arguments.setAccessibleName(tr("cure.arguments"))
        self._problem = Label(None, "", "bad")
        self._start = button(tr(f"program.{kind}"), self._read)
        content = column(
            Label(self.windowTitle(), "lead"),
            Label(tr(f"program.{kind}-about")),
            Label(tr("cure.program"), "caption"),
            row(self.program, button(tr("button.browse"), self._browse), grows=self.program),
            Label(tr("cure.arguments"), "caption"),
            self.arguments,
            self._problem,
            SPACE,
        )
        decline = button(tr("program.decline"), self._decline) if purpose is Purpose.FIRST_TEST else None
        self.lay_out(content, self.closing_button(), decline, self._start)

    def _browse(self) -> None:
        if path := pick_file(self, "cure.program", "Python (*.py *.pyw *.ipynb)", self.program.text()):
            self.program.setText(str(path))

    def _decline(self) -> None:
        self._finish(self._known, may_rehearse=False)

    def _read(self) -> None:
        name, words = self.program.text().strip().strip('"'), self.arguments.text()
        if not name:
            self._browse()
            return

        def read() -> Project:
            given, known = Path(name), self._known
            is_known = known and known.path == given.absolute()
            here = known.folder if known and is_known else given if given.is_dir() else None
            return Project.read(entry_of(given), split_words(words, SYSTEM), here)

        def agreed(program: Project) -> None:
            self._finish(program, None if self._purpose is Purpose.RUN else True)

        self._start.setEnabled(False)
        self._session.jobs.start(Lane.READING, read, self.while_open(agreed), self.while_open(self._refuse))

    def _refuse(self, error: UserError) -> None:
        self._problem.put(error)
        self._start.setEnabled(True)

    def _finish(self, program: Project | None, may_rehearse: bool | None) -> None:
        self._session.input_reader.put_program(program, may_rehearse)
        self.accept()
        self._go_on()
