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
from gemmgui.output.cause import lead
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone
from gemmgui.wizard.dialogs.environments import EnvironmentsDialog
from gemmgui.wizard.page import View
from gemmgui.wizard.panels.changes import ChangesPanel
from gemmgui.wizard.panels.intake import IntakeBox
from gemmgui.wizard.panels.machine import Chosen, Detected, environment_card, gpu_card
from gemmgui.wizard.parts.boxes import SPACE, Section, column, framed, row
from gemmgui.wizard.parts.results import status_row
from gemmgui.wizard.parts.text import Action as Command
from gemmgui.wizard.parts.text import link
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.flow import Action
from gemmgui.wizard.state.inputs import Symptom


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


class DetectView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.intake, self._received = IntakeBox(session.input_reader), Section(_received)
        self._gpus, self._changes = Section(gpu_card), ChangesPanel(session)
        self._environment = Section(
            partial(environment_card, change=self._change_environment, use=session.chooser.use)
        )
        self._symptoms = [
            self.texts.button(f"symptom.{each.value}", partial(self._start_from, each)) for each in Symptom
        ]
        self._set_up = self.texts.button("button.set-up", partial(session.asked.emit, Action.SET_UP))
        self._example = self.texts.link("button.example", self._offer_examples)
        either = self.texts.label("detect.or", "muted", wraps=False)
        cards = row(self._gpus, self._environment)
        for place in range(2):
            cards.setStretch(place, 1)
        self.lay_out(
            self.texts.label("detect.title", "title"),
            self.intake,
            self._received,
            row(either, *self._symptoms, self._set_up, SPACE, self._example),
            cards,
            self._changes,
            grows=self.intake,
        )
        self.setAcceptDrops(True)

    @property
    def first_focus(self) -> QWidget:
        return self.intake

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
        self.intake.refresh()
        self._received.show_data(self._what_was_received())
        self._gpus.show_data(Detected(state.machine))
        self._environment.show_data(self._chosen())
        self._changes.show_changes(state.saved)
        for each in self._symptoms:
            each.setEnabled(state.is_settled and bool(state.selection.environment))
        self._set_up.setEnabled(state.is_settled)

    def _forget_program(self) -> None:
        self.session.input_reader.put_program(None)

    def _what_was_received(self) -> list[Received]:
        inputs, items = self.state.inputs, []
        if inputs.explained:
            findings = inputs.explained.findings
            text = tr("intake.error", cause=lead(findings[0])) if findings else tr("intake.unknown-error")
            items.append(Received(Line(Tone.INFO, text), self.intake.forget_error))
        if inputs.program:
            text = tr("intake.program", name=inputs.program.path.name)
            items.append(Received(Line(Tone.INFO, text), self._forget_program))
        if inputs.being_read and not items:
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
