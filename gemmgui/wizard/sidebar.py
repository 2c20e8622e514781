"""The list of steps, and what can be done on any page."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton, QWidget

from gemmgui.i18n.messages import language, tr
from gemmgui.output.theme import Tone
from gemmgui.wizard.parts.boxes import SPACE, column, row
from gemmgui.wizard.parts.dialog import pick_file
from gemmgui.wizard.parts.marks import Mark
from gemmgui.wizard.parts.text import Label, Texts, button
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.flow import Action, Step, can_go_to, tone_of

WIDTH = 180


class Sidebar(QWidget):
    step_chosen = Signal(object)
    help_asked = Signal()
    language_chosen = Signal(str)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._texts = session, Texts()
        self.setObjectName("sidebar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.marks = {step: Mark(Tone.WAITING) for step in Step}
        self.steps = {step: self._step_button(step) for step in Step}
        self._open = self._texts.link("button.open-bundle", self._offer_to_open)
        self._save = self._texts.link("button.bundle", partial(session.asked.emit, Action.SAVE_BUNDLE))
        links = (
            self._save,
            self._open,
            self._texts.link("button.help", self.help_asked.emit),
            self._texts.link("button.language", self._switch_language),
        )
        whole = column(Label("gemmgui", "lead", wraps=False), *self.steps.values(), SPACE, *links, spacing=4)
        whole.insertSpacing(1, 6)
        whole.setContentsMargins(12, 14, 10, 12)
        self.setLayout(whole)

    def _step_button(self, step: Step) -> QPushButton:
        pressed = button("", partial(self.step_chosen.emit, step), "step")
        pressed.setCheckable(True)
        self._texts.bind(pressed.setText, f"page.{step.name.lower()}")
        inside = row(self.marks[step], SPACE)
        inside.setContentsMargins(9, 0, 0, 0)
        pressed.setLayout(inside)
        return pressed

    def _switch_language(self) -> None:
        self.language_chosen.emit("zh_CN" if language() == "en" else "en")

    def _offer_to_open(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("open.one"), self._pick_one)
        menu.addAction(tr("open.folder"), self._pick_folder)
        menu.popup(self._open.mapToGlobal(self._open.rect().topRight()))

    def _pick_one(self) -> None:
        if path := pick_file(self, "pick.bundle", "ZIP (*.zip)"):
            self._session.bundles_given.emit(path)

    def _pick_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("pick.bundles")):
            self._session.bundles_given.emit(Path(folder))

    def refresh(self, here: Step) -> None:
        self._texts.refresh()
        state = self._session.state
        self._save.setVisible(not state.read_only or bool(state.own_error))
        for step, pressed in self.steps.items():
            self.marks[step].put(tone_of(step, here, state), step + 1 if step is here else None)
            pressed.setChecked(step is here)
            pressed.setEnabled(step is not here and can_go_to(step, here, state))
