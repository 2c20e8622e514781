"""The user's program as it runs to its end."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from gemmgui.i18n.messages import tr
from gemmgui.wizard.panels.run import RunPanel
from gemmgui.wizard.parts.boxes import column
from gemmgui.wizard.parts.dialog import LARGE, Dialog
from gemmgui.wizard.parts.text import button
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.activity import Activity, Work
from gemmgui.wizard.state.progress import Progress, of_activity, of_report


class ScriptDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("script.title"), parent)
        self._session, self._closes_at_its_end = session, False
        self.panel = RunPanel(session, self._progress, shows_output=True)
        self._stop, self._close = (
            button(tr("button.stop"), self._ask_to_stop),
            self.closing_button("button.close"),
        )
        self._stop.setAutoDefault(False)
        self.lay_out(column(self.panel), self._stop, self._close, size=LARGE)
        session.changed.connect(self.refresh)
        self.refresh()

    def _progress(self) -> Progress:
        """The output takes the place of the checklist."""
        state = self._session.state
        activity = state.activity or Activity(work=Work.SCRIPT)
        has_result = not activity.running and not activity.refusal
        progress = of_report(state.story.latest) if has_result else of_activity(activity)
        return replace(progress, steps=(), trials=(), said="")

    def _ask_to_stop(self) -> None:
        self._session.stop()
        self._stop.setText(tr("button.stop-now"))

    def refresh(self) -> None:
        self._stop.setVisible(self._session.state.busy)
        self._close.setEnabled(not self._session.state.busy)  # Enter must not end hours of training
        self.panel.refresh()
        if self._closes_at_its_end and not self._session.state.busy:
            self.reject()

    def done(self, result: int) -> None:
        """Stays open while the program saves its work, so that a second request can still be made."""
        self._closes_at_its_end = self._session.state.busy
        if self._closes_at_its_end:
            self._ask_to_stop()
        else:
            super().done(result)
