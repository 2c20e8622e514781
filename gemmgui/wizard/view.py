"""What every page's content has in common."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gemmgui.wizard.session import Session
from gemmgui.wizard.widgets import Texts


class View(QWidget):
    """Draws itself from the session, so a change of state and a change of language are the same thing."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.choices, self.texts = session, session.choices, Texts()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 4, 0)

    def enter(self) -> None:
        """The user arrived by going forward."""

    def refresh(self) -> None:
        self.texts.refresh()

    def is_complete(self) -> bool:
        return not self.session.busy
