"""Page 2: the test as it runs, and the fixes that are tried after a failure."""

from gemmgui.messages import msg, tr
from gemmgui.wizard.run_panel import RunPanel
from gemmgui.wizard.session import Session
from gemmgui.wizard.view import View


class TestView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.panel = RunPanel(session, "test")
        self.again = self.texts.button("button.test-again", session.test)
        self.panel.buttons.insertWidget(2, self.again)
        self.column.addWidget(self.panel)

    def enter(self) -> None:
        if not self.session.read_only:
            self.session.test()

    def refresh(self) -> None:
        super().refresh()
        report = self.session.story.first if self.session.story else None
        run = report and (report.test or report.script)
        result = run and msg("test.on-cpu" if run.device == "cpu" and not run.error else f"test.{run.status}")
        self.panel.show_result({"graph.test": run} if run else {}, result)
        self.panel.trials.put(
            *(
                tr("offer.line", title=offer.title, trial=msg(f"trial.{offer.trial}"))
                for offer in (report.offers if report else [])
                if offer.trial
            )
        )
        self.again.setVisible(not self.session.read_only and not self.session.busy)

    def is_complete(self) -> bool:
        return super().is_complete() and self.session.story is not None
