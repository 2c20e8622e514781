"""What gemmgui has changed, with the button that takes it back."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from gemmgui.i18n.messages import Message, tr
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone
from gemmgui.wizard.parts.boxes import Part, Section, card, column, row
from gemmgui.wizard.parts.dialog import Question, ask
from gemmgui.wizard.parts.results import status_row
from gemmgui.wizard.parts.text import Label, button
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.saved import Saved


class Changes(NamedTuple):
    saved: tuple[Saved, ...]
    final: tuple[Message, ...]  # fixes that left nothing to take back
    outcome: Message | None


class ChangesPanel(Section[Changes]):
    def __init__(self, session: Session) -> None:
        super().__init__(self._card)
        self._session = session

    def show_changes(self, saved: tuple[Saved, ...], final: tuple[Message, ...] = ()) -> None:
        changes = Changes(saved, final, self._session.state.change_outcome)
        self.show_data(changes if any(changes) else None)
        self.setEnabled(not self._session.state.busy)

    def _card(self, changes: Changes) -> QFrame:
        outcome = status_row(Line(Tone.INFO, str(changes.outcome))) if changes.outcome else None
        rows = (*map(Label, changes.final), *map(self._row, changes.saved))
        return card(
            Label(tr("heading.applied" if changes.final else "changes.title"), "caption"), outcome, *rows
        )

    def _row(self, saved: Saved) -> Part:
        take_back = partial(self._session.take_back, saved)
        if saved.built:
            question = Question(
                tr("delete.question"), tr("remove.question", prefix=saved.prefix), tr("button.delete-now")
            )
            pressed = button(tr("button.delete"), partial(ask, self, question, take_back))
        else:
            pressed = button(tr("button.undo"), take_back)
        pressed.setAccessibleName(f"{pressed.text()}: {saved.description}")
        words = column(Label(saved.description), *(Label(each, "muted") for each in saved.reach), spacing=1)
        return row(words, pressed, grows=words)
