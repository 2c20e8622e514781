"""Page 2: the test as it runs, and the fixes that are tried after a failure."""

from gemmgui.wizard.page import View
from gemmgui.wizard.panels.run import RunPanel
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.activity import Activity, Work
from gemmgui.wizard.state.progress import Progress, of_activity, of_report


class TestView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.panel = RunPanel(session, self._progress)
        self.lay_out(self.panel)

    def _progress(self) -> Progress:
        if self.state.has_result:
            return of_report(self.state.story.first)
        return of_activity(self.state.activity or Activity(work=Work.TEST))

    def refresh(self) -> None:
        self.panel.refresh()
