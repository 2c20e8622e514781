"""The user's project on the first page: its program and arguments, its year, and its environment."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit

from gemmgui.i18n.errors import UserError
from gemmgui.model.ids import SYSTEM
from gemmgui.output.glance import Line
from gemmgui.project.project import Project
from gemmgui.system.shell import command_line, split_words
from gemmgui.wizard.parts.boxes import Section, column, framed, row
from gemmgui.wizard.parts.dialog import pick_program
from gemmgui.wizard.parts.results import status_row
from gemmgui.wizard.parts.text import TYPING_PAUSE_MS, Label, Texts
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.project import how_its_environment_suits, written_for


class ProjectCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session, self._reader, self._texts = session, session.input_reader, Texts()
        self._shown: Project | None = None
        self._name, self._folder, self._written_for = Label(None, "heading"), Label(None, "muted"), Label()
        self._environment: Section[Line] = Section(lambda line: framed(status_row(line)))
        self.arguments, self._problem = QLineEdit(), Label(None, "", "bad")
        self._texts.bind(self.arguments.setPlaceholderText, "cure.arguments-example")
        self._texts.bind(self.arguments.setAccessibleName, "cure.arguments")
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing.timeout.connect(lambda: self._reader.take_arguments(self.arguments.text()))
        self.arguments.textEdited.connect(self._edited)
        self.setLayout(self._grid())

    def _grid(self) -> QGridLayout:
        links = (
            self._texts.link("button.other-program", self._choose_another),
            self._texts.link("button.remove", lambda: self._reader.put_program(None)),
        )
        rows = {
            "project.program": column(
                row(self._name, *links, spacing=16, grows=self._name), self._folder, spacing=0
            ),
            "cure.arguments": column(self.arguments, self._problem),
            "project.written-for": column(self._written_for),
            "project.environment": column(self._environment),
        }
        grid = QGridLayout()
        grid.setContentsMargins(16, 14, 16, 14)
        grid.setHorizontalSpacing(20)
        grid.setVerticalSpacing(12)
        grid.setColumnStretch(1, 1)
        for place, (caption, content) in enumerate(rows.items()):
            grid.addWidget(
                self._texts.label(caption, "caption", wraps=False), place, 0, Qt.AlignmentFlag.AlignVCenter
            )
            grid.addLayout(content, place, 1)
        return grid

    def _edited(self) -> None:
        self._typing.start()
        self._reader.begin_typing_arguments()

    def _choose_another(self) -> None:
        if self._shown and (path := pick_program(self, self._shown.path)):
            top = self._shown.top or self._shown.folder
            self._reader.take_entry(path, top if path.is_relative_to(top) else path.parent)

    def refresh(self) -> None:
        state = self._session.state
        project, before = state.inputs.program, self._shown
        self._shown = project
        self.setVisible(bool(project))
        if not project:
            return
        self._texts.refresh()
        self._name.put(project.path.name)
        self._folder.put(project.path.parent)
        self._written_for.put(written_for(project))
        self._environment.show_data(how_its_environment_suits(state, project))
        self._problem.put(state.inputs.arguments_refusal)
        if project is not before and not self._is_typed(project, before):
            self.arguments.setText(command_line(project.arguments, SYSTEM))

    def _is_typed(self, project: Project, before: Project | None) -> bool:
        """Whether the field holds its arguments already, or newer ones, and so must be left alone."""
        if not before or before.path != project.path:
            return False
        try:
            return (
                self._typing.isActive()
                or tuple(split_words(self.arguments.text(), SYSTEM)) == project.arguments
            )
        except UserError:
            return False
