"""Page 3: the cause in a sentence, the chain with its broken link, and how we know."""

from PySide6.QtWidgets import QFrame

from gemmgui.i18n.messages import tr
from gemmgui.model.report import Report
from gemmgui.model.story import Story
from gemmgui.output import cause
from gemmgui.output.chain import chain
from gemmgui.output.memory_bar import memory_bar
from gemmgui.wizard.page import View
from gemmgui.wizard.panels.summary_link import summary_link
from gemmgui.wizard.parts.boxes import SPACE, Section, card, column, framed, row
from gemmgui.wizard.parts.diagrams import MemoryBar, chain_card
from gemmgui.wizard.parts.folds import Folds, fold_of
from gemmgui.wizard.parts.listing import failing_line_card
from gemmgui.wizard.parts.results import banner, lines_card
from gemmgui.wizard.parts.text import Label
from gemmgui.wizard.session import Session


def _sender(story: Story) -> QFrame:
    if story.recording:
        return framed(column(Label(tr("story.recording"), "muted")))
    title = tr("opened.from", name=story.name) if story.name else tr("heading.note")
    return card(Label(title, "caption"), Label(story.note) if story.note else None)


def _why(report: Report) -> QFrame:
    shares = memory_bar(report)
    heading, why = Label(tr("heading.why"), "heading"), Label(report.findings[0].why)
    return card(heading, why, MemoryBar(shares) if shares else None)


def _diagnosis(report: Report) -> QFrame:
    links, folds = chain(report), [fold_of(each) for each in cause.excerpts(report)]
    lists = {
        "heading.known-by": cause.how_we_know(report),
        "heading.other-causes": cause.other_causes(report),
        "heading.notes": cause.notes(report),
    }
    parts = (
        banner(cause.cause_banner(report)),
        failing_line_card(report.failing_line) if report.failing_line else None,
        chain_card(links) if links else None,
        _why(report) if report.findings else None,
        *(lines_card(heading, lines) for heading, lines in lists.items() if lines),
        Folds(folds) if folds else None,
    )
    return framed(column(*parts, spacing=10))


class DiagnosisView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sender, self._diagnosis = Section(_sender), Section(_diagnosis)
        self.lay_out(self._sender, self._diagnosis, SPACE, row(SPACE, summary_link(session, self.texts)))

    def refresh(self) -> None:
        super().refresh()
        opened = self.state.opened
        self._sender.show_data(
            opened if opened and (opened.recording or opened.name or opened.note) else None
        )
        self._diagnosis.show_data(self.state.story.problem)
