"""Page 4: the fixes, best first, and the test after one is applied."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QListWidget, QSizePolicy, QVBoxLayout, QWidget

from gemmgui.fixes.catalogue import files_touched
from gemmgui.messages import UserError, msg, tr
from gemmgui.presentation import Block, describe_trial, steps_blocks
from gemmgui.report import Offer, Report
from gemmgui.wizard.dialogs.plan import PlanDialog
from gemmgui.wizard.report_view import ReportView
from gemmgui.wizard.run_panel import RunPanel
from gemmgui.wizard.session import Session
from gemmgui.wizard.view import View
from gemmgui.wizard.widgets import ask, button, row

if TYPE_CHECKING:
    from gemmgui.wizard.window import Wizard

_MARKS = {"passed": "✓", "failed": "×"}
_MOST_ROWS = 5


class FixView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._choosing = True
        self._titles: list[str] = []
        self.offers, self.about = QListWidget(), ReportView()
        self.offers.setSpacing(2)
        self.offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offers.currentRowChanged.connect(self._show_offer)
        self.texts.bind(self.offers.setAccessibleName, "heading.fixes")
        self.texts.bind(self.about.setAccessibleName, "name.about-fix")
        self.apply = button("", self._apply)
        self.apply.setStyleSheet("font-weight: bold; padding: 6px 14px")
        self.apply.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.apply.setMinimumWidth(120)
        self.copy = self.texts.button("button.copy-code", self._copy)
        self.again = self.texts.button(
            "button.test-again", lambda: cast("Wizard", self.window()).test_again()
        )
        self.result = self.texts.button("button.see-result", partial(self._choose, False))
        self.chooser = QWidget()
        column = QVBoxLayout(self.chooser)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.offers)
        column.addWidget(self.about, 1)
        column.addLayout(row(self.apply, self.copy, None, self.result, self.again))
        self.panel = RunPanel(session, "fix")
        self.others = self.texts.button("button.other-fixes", partial(self._choose, True))
        self.panel.buttons.insertWidget(2, self.others)
        self.column.addWidget(self.chooser)
        self.column.addWidget(self.panel)

    @property
    def _report(self) -> Report:
        """The latest, since a fix that was applied may have uncovered another cause."""
        first, latest = self.session.story_so_far().first, self.session.latest
        return first if self.session.read_only or latest is None else latest

    @property
    def _offer(self) -> Offer | None:
        offers, at = self._report.offers, self.offers.currentRow()
        return offers[at] if 0 <= at < len(offers) else None

    def enter(self) -> None:
        self._choosing = True

    def _choose(self, choosing: bool) -> None:
        self._choosing = choosing
        self.refresh()

    def _copy(self) -> None:
        if self._offer:
            QApplication.clipboard().setText(self._offer.code)

    def _apply(self) -> None:
        offer = self._offer
        assert offer

        def begin() -> None:
            self._choosing = False
            self.session.apply(offer)

        if offer.id == "new-environment":
            dialog = PlanDialog(self.session, self._report, self)
            dialog.accepted.connect(partial(self._choose, False))
            dialog.open()
        elif offer.id == "close-process":
            ask(self, f"{offer.change}\n\n{offer.cost}", tr("button.close-program"), begin)
        else:
            begin()

    def _offer_blocks(self, offer: Offer) -> list[Block]:
        environment, files = self._report.environment, None
        try:
            files = files_touched(offer, environment) if environment and not self.session.read_only else None
        except UserError as error:
            files = error.message
        change = offer.change if environment else msg("fix.test-first")
        blocks = [
            Block("heading", tr("fix.changes")),
            *(Block("text", str(each)) for each in (change, files) if each),
        ]
        blocks += [Block("heading", tr("fix.costs")), Block("text", str(offer.cost))]
        return blocks + (
            [Block("heading", tr("offer.same-as")), Block("code", offer.code)] if offer.code else []
        )

    def _show_offer(self) -> None:
        report, offer = self._report, self._offer
        steps = [block for finding in report.findings[:1] for block in steps_blocks(finding)]
        blocks = self._offer_blocks(offer) if offer else [Block("headline", str(report.headline))]
        if steps:
            steps = [Block("heading", tr("heading.steps")), *steps]
            # A driver or a broken install is mended by the person, and the offers are only a way round.
            leads = (
                offer and not offer.trial and report.findings[0].cause.startswith(("driver", "tensorflow"))
            )
            blocks = steps + blocks if leads else blocks + steps
        elif not offer:
            blocks.append(Block("text", tr("fix.nothing" if report.verdict == "ok" else "fix.none-known")))
        self.about.show_blocks(blocks)
        live = not self.session.read_only and bool(self.choices.environment)
        self.apply.setVisible(bool(offer and live and report.environment))
        self.apply.setText(str(offer.title).replace("&", "&&") if offer else "")
        self.copy.setVisible(bool(offer and offer.code))
        self.again.setVisible(live)

    def _list_offers(self) -> None:
        lines = [
            (each.trial, tr("offer.line", title=each.title, trial=describe_trial(each)))
            for each in self._report.offers
        ]
        titles = [f"{_MARKS.get(trial or '', '○')}  {line}" for trial, line in lines]
        if titles != self._titles:
            self._titles = titles
            self.offers.clear()
            self.offers.addItems(titles)
            self.offers.setCurrentRow(0)
            height = self.offers.sizeHintForRow(0) + 2 * self.offers.spacing()
            self.offers.setFixedHeight(max(0, height * min(len(titles), _MOST_ROWS) + 6))
        self.offers.setVisible(bool(titles))

    def refresh(self) -> None:
        super().refresh()
        story, busy = self.session.story_so_far(), self.session.busy
        self._list_offers()
        self._show_offer()
        self.chooser.setVisible(self._choosing)
        self.panel.setVisible(not self._choosing)
        self.result.setVisible(bool(story.retest))
        self.others.setVisible(not busy and bool(self._report.offers))
        refused = self.panel.activity and self.panel.activity.refusal
        before = {"graph.before": story.first.test} if story.first.test else {}
        if story.retest and not busy and not refused:
            self.panel.show_result(story.before_and_after, story.retest.headline)
        else:
            self.panel.show_result(before, None)
