"""Page 4: the ways to fix it, with one recommended."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QButtonGroup, QFrame

from gemmgui.i18n.messages import Message, tr
from gemmgui.model.ids import Outcome
from gemmgui.model.report import Report
from gemmgui.output.glance import Banner, Line
from gemmgui.output.theme import Tone
from gemmgui.output.ways_to_fix import Kind, Way, proof_of
from gemmgui.wizard.page import View
from gemmgui.wizard.panels.way import WayCard
from gemmgui.wizard.parts.boxes import SPACE, Part, Section, card, column, framed
from gemmgui.wizard.parts.folds import Fold, Folds
from gemmgui.wizard.parts.listing import failing_line_card
from gemmgui.wizard.parts.results import banner, status_row
from gemmgui.wizard.parts.text import Label
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.flow import Action


class Offered(NamedTuple):
    report: Report
    ways: list[Way]
    applied: tuple[Message, ...]


def _rows(lines: list[Line]) -> QFrame:
    return card(*map(status_row, lines))


class FixView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cards: list[WayCard] = []
        self._offered = Section(self._build)
        self._rehearse = self.action_link("button.rehearse-too", Action.REHEARSE)
        self.lay_out(self.texts.label("fix.title", "title"), self._offered, self._rehearse, SPACE)

    def _build(self, offered: Offered) -> QFrame:
        report, ways, applied = offered
        self.cards = [
            WayCard(way, report.environment, place == 0 and not report.is_well)
            for place, way in enumerate(ways)
        ]
        parts: list[Part] = (
            [_rows([Line(Tone.GOOD, str(each), tr("fix.applied")) for each in applied])] if applied else []
        )
        if report.failing_line and ways and ways[0].kind is Kind.BY_HAND:  # whose steps speak of "this line"
            parts.append(failing_line_card(report.failing_line))
        parts += self.cards[:1]
        parts += [Label(tr("fix.other-ways"), "caption"), *self.cards[1:]] if self.cards[1:] else []
        if not ways and not report.is_well:
            parts.append(banner(Banner(Tone.WARNING, tr("fix.none-known"), tr("finish.ask-for-help"))))
        failed = [offer for offer in report.offers if offer.trial is Outcome.FAILED]
        if lines := [Line(Tone.BAD, str(offer.title), str(proof_of(offer))) for offer in failed]:
            parts.append(Folds([Fold(tr("fix.failed", count=len(lines)), lambda: _rows(lines))]))
        whole = framed(column(*parts, spacing=8))
        choices = QButtonGroup(whole)
        for place, each in enumerate(self.cards):
            choices.addButton(each.radio)
            each.radio.clicked.connect(partial(self._choose, place))
        return whole

    def _choose(self, place: int, _checked: bool = False) -> None:
        self.session.choose_way(place)

    def refresh(self) -> None:
        super().refresh()
        state = self.state
        self._offered.show_data(Offered(state.report_to_fix, state.ways, state.story.applied))
        for way, each in zip(state.ways, self.cards, strict=True):
            each.show_chosen(way is state.way)
        is_offered = any(way.kind is Kind.REHEARSAL for way in state.ways)
        self._rehearse.setVisible(bool(state.request) and not is_offered and not state.story.latest.program)
