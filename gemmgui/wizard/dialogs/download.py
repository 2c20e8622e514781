"""Asks before packages are downloaded."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from gemmgui.fixes.installing.sources import has_own_mirror
from gemmgui.i18n.messages import tr
from gemmgui.model.choices import Choices
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer
from gemmgui.wizard.parts.boxes import SPACE, column
from gemmgui.wizard.parts.dialog import Dialog
from gemmgui.wizard.parts.text import Label, button
from gemmgui.wizard.state.inputs import Leave
from gemmgui.wizard.state.state import State


def mirror_box(environment: Environment | None, leave: Leave | None) -> QCheckBox | None:
    """The choice to download from China, as it was last made. None if the user has mirrors of their own."""
    if environment and has_own_mirror(environment):
        return None
    box = QCheckBox(tr("plan.mirror"))
    box.setChecked(bool(leave and leave.to_download and leave.to_download.mirror))
    return box


class DownloadDialog(Dialog):
    """Asks before a download. `answer` is given None for no, however this is closed."""

    def __init__(
        self,
        offer: Offer,
        state: State,
        yes: str,
        answer: Callable[[Choices | None], object],
        parent: QWidget,
    ) -> None:
        super().__init__(str(offer.title), parent)
        self._answer, self.mirror = answer, mirror_box(state.selection.environment, state.inputs.leave)
        words = (Label(tr("download.title"), "lead"), Label(offer.change), Label(offer.cost, "muted"))
        self.lay_out(
            column(*words, self.mirror, SPACE),
            self.closing_button("button.not-now"),
            button(tr(yes), self.accept),
        )

    def done(self, result: int) -> None:
        super().done(result)
        self._answer(Choices(mirror=bool(self.mirror and self.mirror.isChecked())) if result else None)
