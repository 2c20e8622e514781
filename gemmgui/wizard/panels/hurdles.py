"""The list of a cure's faults, as a card."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from gemmgui.i18n.messages import tr
from gemmgui.wizard.parts.boxes import card, column
from gemmgui.wizard.parts.marks import Mark
from gemmgui.wizard.parts.results import marked, status_row
from gemmgui.wizard.parts.text import Label
from gemmgui.wizard.state.hurdles import HurdleRow


def hurdles_card(hurdles: Sequence[HurdleRow]) -> QFrame:
    rows = []
    for number, (fault, place, fixes, reach) in enumerate(hurdles, 1):
        words = column(
            Label(fault.text, "strong"),
            Label(tr("test.stopped-at", place=place), "muted") if place else None,
            *map(status_row, fixes),
            Label(reach, "muted") if reach else None,
            spacing=3,
        )
        rows.append(marked(Mark(fault.tone, number=number), words))
    return card(Label(tr("test.hurdles"), "caption"), column(*rows, spacing=14))
