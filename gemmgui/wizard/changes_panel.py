"""What gemmgui has changed on this machine, each with the button that takes it back."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QGroupBox, QVBoxLayout

from gemmgui.messages import tr
from gemmgui.wizard.session import Session
from gemmgui.wizard.widgets import Label, ask, button, clear, row

if TYPE_CHECKING:
    from gemmgui.fixes.journal import Change


class ChangesPanel(QGroupBox):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._column = session, QVBoxLayout(self)
        self._shown: list[str] | None = None

    def refresh(self) -> None:
        session = self._session
        lines = [str(description) for _, description in session.changes] + [str(session.undone or "")]
        self.setTitle(tr("changes.title"))
        self.setEnabled(not session.busy)
        self.setVisible(any(lines))
        if lines == self._shown:  # rebuilding would take the keyboard's focus away
            return
        self._shown = lines
        clear(self._column)
        if session.undone:
            self._column.addWidget(Label(session.undone))
        for change, description in session.changes:
            text = tr("button.delete" if change.kind == "environment" else "button.undo")
            undo = button(text, partial(self._undo, change))
            undo.setAccessibleName(f"{text}: {description}")
            self._column.addLayout(row(Label(description), undo))

    def _undo(self, change: Change) -> None:
        undo = partial(self._session.undo, change)
        if change.kind == "environment":
            ask(self, tr("remove.question", prefix=change.prefix), tr("button.delete-now"), undo)
        else:
            undo()
