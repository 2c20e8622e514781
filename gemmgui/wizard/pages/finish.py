"""Page 5: the result, and what can be done next."""

from gemmgui.messages import tr
from gemmgui.presentation import Block, steps_blocks
from gemmgui.report import Report
from gemmgui.wizard.actions import Actions
from gemmgui.wizard.changes_panel import ChangesPanel
from gemmgui.wizard.report_view import ReportView
from gemmgui.wizard.session import Session
from gemmgui.wizard.view import View


class FinishView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.report, self.changes, self.buttons = ReportView(), ChangesPanel(session), Actions(session)
        self.texts.bind(self.report.setAccessibleName, "page-title.finish")
        self.column.addWidget(self.report, 1)
        self.column.addWidget(self.changes)
        self.column.addWidget(self.buttons)

    def _blocks(self, report: Report) -> list[Block]:
        story = self.session.story_so_far()
        blocks = [Block("headline", str(report.headline))]
        if story.applied:
            blocks += [
                Block("heading", tr("heading.applied")),
                *(Block("item", str(each)) for each in story.applied),
            ]
        following = [Block("item", tr("note.restart-kernel"))] if story.applied else []
        following += [Block("item", str(note)) for note in report.notes]
        following += [block for finding in report.findings[:1] for block in steps_blocks(finding)]
        if report.verdict != "ok" and not self.session.read_only:
            following += [Block("item", tr("finish.go-back"))] if report.offers and report.environment else []
            following.append(Block("item", tr("finish.ask-for-help")))
        return blocks + ([Block("heading", tr("finish.next")), *following] if following else [])

    def refresh(self) -> None:
        super().refresh()
        self.changes.refresh()
        self.buttons.refresh()
        self.report.show_blocks(self._blocks(self.session.latest) if self.session.latest else [])
