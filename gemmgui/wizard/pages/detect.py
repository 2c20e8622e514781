"""Page 1: asks what went wrong, and shows what is on this computer."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from gemmgui.bundle.reading import examples
from gemmgui.i18n.messages import msg, tr
from gemmgui.machine.compatibility import FIRST_WITH_KERAS_3, version
from gemmgui.machine.discovery import differences_from
from gemmgui.model.ids import TESTED_FRAMEWORKS, Framework
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone
from gemmgui.output.wording import Instruction
from gemmgui.project.suitability import Suitability
from gemmgui.wizard.dialogs.environments import EnvironmentsDialog
from gemmgui.wizard.page import View
from gemmgui.wizard.panels.changes import ChangesPanel
from gemmgui.wizard.panels.intake import IntakeBox
from gemmgui.wizard.panels.machine import Chosen, Detected, environment_card, gpu_card
from gemmgui.wizard.panels.project import ProjectCard
from gemmgui.wizard.parts.boxes import SPACE, Section, card, column, framed, row
from gemmgui.wizard.parts.results import status_row
from gemmgui.wizard.parts.steps import step_list
from gemmgui.wizard.parts.text import Action as Command
from gemmgui.wizard.parts.text import Label, link
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.flow import Action
from gemmgui.wizard.state.inputs import Symptom

_WHAT_FOLLOWS = ("project.then-try", "project.then-show", "project.then-run")


class Received(NamedTuple):
    line: Line
    remove: Command | None = None


def _received(items: list[Received]) -> QFrame:
    rows = []
    for line, remove in items:
        remover = link(tr("button.remove"), remove) if remove else None
        if remover:
            remover.setAccessibleName(f"{remover.text()}: {line.text}")
        rows.append(status_row(line, remover))
    return framed(column(*rows, spacing=2))


def _what_follows(message_ids: tuple[str, ...]) -> QFrame:
    steps = step_list(Instruction(tr(each)) for each in message_ids)
    return card(Label(tr("project.what-follows"), "caption"), steps)


class DetectView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.intake, self._received = IntakeBox(session.input_reader), Section(_received)
        self._title, self.project = Label(None, "title"), ProjectCard(session)
        self._add_error = self.texts.link("button.add-error", self._show_intake)
        self._add_error.setCheckable(True)
        self._what_follows = Section(_what_follows)
        self._gpus, self._changes = Section(gpu_card), ChangesPanel(session)
        self._environment = Section(
            partial(environment_card, change=self._change_environment, use=session.chooser.use)
        )
        self._symptoms = [
            self.texts.button(f"symptom.{each.value}", partial(self._start_from, each)) for each in Symptom
        ]
        self._set_up = self.texts.button("button.set-up", partial(session.asked.emit, Action.SET_UP))
        self._example = self.texts.link("button.example", self._offer_examples)
        self._either = self.texts.label("detect.or", "muted", wraps=False)
        cards = row(self._gpus, self._environment)
        for place in range(2):
            cards.setStretch(place, 1)
        self.lay_out(
            self._title,
            self.project,
            self.intake,
            self._received,
            row(self._either, *self._symptoms, self._set_up, SPACE, self._add_error, self._example),
            cards,
            self._what_follows,
            self._changes,
            SPACE,
            grows=self.intake,
        )
        self.setAcceptDrops(True)

    @property
    def first_focus(self) -> QWidget:
        return self.project.arguments if self.intake.isHidden() else self.intake

    def _show_intake(self) -> None:
        self.refresh()
        self.intake.setFocus()

    def _start_from(self, symptom: Symptom) -> None:
        self.session.input_reader.put_symptom(symptom)
        self.session.asked.emit(Action.START)

    def _change_environment(self) -> None:
        EnvironmentsDialog(self.session, self).open()

    def _offer_examples(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for path in examples():
            menu.addAction(tr(f"example.{path.stem}"), partial(self.session.bundles_given.emit, path))
        menu.popup(self._example.mapToGlobal(self._example.rect().bottomLeft()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.intake.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.intake.dropEvent(event)

    def refresh(self) -> None:
        super().refresh()
        state = self.state
        self._show_project_or_intake()
        self._received.show_data(self._what_was_received())
        self._gpus.show_data(Detected(state.machine))
        self._environment.show_data(self._chosen())
        self._changes.show_changes(state.saved)
        for each in self._symptoms:
            each.setEnabled(state.can_start and bool(state.selection.environment))
        self._set_up.setEnabled(state.is_settled)
        self._set_up.setVisible(not (state.inputs.program and state.framework is Framework.PYTORCH))

    def _show_project_or_intake(self) -> None:
        """A project takes the place of the box, unless an error is in that or is about to be."""
        has_project = bool(self.state.inputs.program)
        has_intake = not has_project or self._add_error.isChecked() or not self.intake.document().isEmpty()
        self._title.put(tr("project.title" if has_project else "detect.title"))
        self.project.refresh()
        self.intake.refresh()
        if self.intake.hasFocus() and not has_intake:  # or a link would get it, and Enter would press that
            self.project.arguments.setFocus()
        self.intake.setVisible(has_intake)
        self._add_error.setVisible(not has_intake)
        self._what_follows.show_data(None if has_intake or self.state.saved else _WHAT_FOLLOWS)
        for each in (self._either, *self._symptoms, self._example):
            each.setVisible(not has_project)

    def _what_was_received(self) -> list[Received]:
        inputs, items = self.state.inputs, []
        if inputs.explained:
            findings = inputs.explained.findings
            text = tr("intake.error", cause=findings[0].lead) if findings else tr("intake.unknown-error")
            items.append(Received(Line(Tone.INFO, text), self.intake.forget_error))
        if inputs.being_read and not items and not inputs.program:
            items.append(Received(Line(Tone.BUSY, tr("detect.reading"))))
        if inputs.refusal:
            items.append(Received(Line(Tone.WARNING, str(inputs.refusal))))
        return items

    def _chosen(self) -> Chosen:
        state, selection, log = self.state, self.state.selection, self.state.inputs.log
        if not selection.environment:
            is_known = state.environments is not None and selection.is_answered
            return Chosen(None, is_known, (selection.refusal or msg("note.no-python")) if is_known else None)
        warnings = differences_from(log, selection.environment) if log else []
        return Chosen(
            selection.environment,
            remark=selection.reason,
            warnings=tuple(warnings),
            other_framework=self._other_framework(),
            is_unsuitable=bool(state.inputs.program)
            and state.suitability_of(selection.environment) >= Suitability.CANNOT_USE_THE_CARD,
        )

    def _other_framework(self) -> Framework | None:
        """One that the environment has too. For Keras 3, PyTorch can be added."""
        if not (request := self.state.request):
            return None
        has_keras_3 = request.project and version(request.environment.tensorflow) >= FIRST_WITH_KERAS_3
        possible = (
            TESTED_FRAMEWORKS if has_keras_3 else () if request.project else request.environment.frameworks
        )
        return next((each for each in possible if each is not request.framework), None)
