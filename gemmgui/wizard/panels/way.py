"""One way to fix the problem, as a card that opens when it is chosen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QRadioButton

from gemmgui.fixes.fix import Consent
from gemmgui.fixes.registry import files_touched_by, fixes_in
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message, language, tr
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer
from gemmgui.output.steps import instructions, runnable
from gemmgui.output.ways_to_fix import Kind, Way, code_of, facts_of, proof_of, tone_of_proof
from gemmgui.output.wording import for_the_window
from gemmgui.wizard.parts.boxes import Part, Section, column, framed, row
from gemmgui.wizard.parts.code import code_block
from gemmgui.wizard.parts.folds import Fold, Folds
from gemmgui.wizard.parts.listing import diff_view
from gemmgui.wizard.parts.results import marked
from gemmgui.wizard.parts.steps import step_list
from gemmgui.wizard.parts.style import set_style
from gemmgui.wizard.parts.text import Label, pill


def _remarks_on(offer: Offer, environment: Environment) -> list[Message]:
    """A fix that needs a plan agreed to makes its remarks in the plan's own window."""
    fixes = [fix for fix in fixes_in(offer) if fix.consent is not Consent.DOWNLOAD]
    return list(dict.fromkeys(remark for fix in fixes for remark in fix.remarks(environment)))


class _Body(NamedTuple):
    is_chosen: bool


class WayCard(QFrame):
    def __init__(self, way: Way, environment: Environment | None, is_recommended: bool) -> None:
        super().__init__()
        self._way, self._environment = way, environment
        self.radio = QRadioButton()
        self.radio.setAccessibleName(str(way.title))
        title, self._body = Label(way.title, "heading"), Section(self._build)
        pills = [pill(tr("fix.recommended"), "accent")] if is_recommended else []
        if way.offer:
            pills.append(pill(proof_of(way.offer), tone_of_proof(way.offer).colour))
        whole = marked(self.radio, column(row(title, *pills, spacing=6, grows=title), self._body, spacing=3))
        whole.setContentsMargins(12, 9, 14, 9)
        self.setLayout(whole)

    def mousePressEvent(self, _: QMouseEvent) -> None:
        self.radio.click()

    def show_chosen(self, is_chosen: bool) -> None:
        self.radio.setChecked(is_chosen)
        set_style(self, role="chosen" if is_chosen else "card")
        self._body.show_data(_Body(is_chosen))

    def _build(self, body: _Body) -> QFrame:
        way = self._way
        if way.offer:
            return framed(column(*self._offer_parts(way.offer, body.is_chosen), spacing=4))
        if way.kind is Kind.REHEARSAL:
            return framed(column(Label(tr("fix.rehearsal"), "" if body.is_chosen else "muted")))
        if not body.is_chosen:
            return framed(column(Label(tr("fix.by-hand"), "muted")))
        return framed(step_list(instructions(way.steps, self._environment, language())))

    def _offer_parts(self, offer: Offer, is_chosen: bool) -> Iterator[Part]:
        facts = Label("  ·  ".join(map(str, facts_of(offer))), "muted")
        if not is_chosen:
            yield from (Label(offer.cost, "muted"), facts)
            return
        yield Label(for_the_window(offer.change))
        yield diff_view(offer.changes) if offer.changes else None
        files = "\n".join(map(str, self._told(partial(files_touched_by, offer))))
        yield Label(files) if offer.changes else None  # the user's own, so they are not folded away
        yield from (Label(remark, "", "warning") for remark in self._told(partial(_remarks_on, offer)))
        yield from (Label(offer.cost, "muted"), facts)
        code = runnable(code_of(offer), self._environment)
        folds = (
            [Fold(tr("fix.changes"), partial(code_block, files, is_code=False))]
            if files and not offer.changes
            else []
        )
        folds += [Fold(tr("fix.in-code"), partial(code_block, code))] if code else []
        diff = "\n".join(change.as_diff for change in offer.changes)
        folds += [Fold(tr("fix.whole-diff"), partial(code_block, diff))] if diff else []
        yield Folds(folds) if folds else None

    def _told(self, tell: Callable[[Environment], list[Message]]) -> list[Message]:
        try:
            return tell(self._environment) if self._environment else []
        except UserError as error:
            return [error.message]
