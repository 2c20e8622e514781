"""A cure as one list: each fault that was met, what got past it, and how far the program then ran."""

from collections.abc import Sequence
from typing import NamedTuple

from gemmgui.i18n.messages import Message, tr
from gemmgui.model.program import Hurdle
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone


class HurdleRow(NamedTuple):
    fault: Line
    place: str
    fixes: tuple[Line, ...]  # those that were tried on it, with the one that worked last
    reach: str


def hurdle_rows(
    hurdles: Sequence[Hurdle], is_searching: bool = False, trying: Message | None = None
) -> list[HurdleRow]:
    """`trying` is what is being done about the last, while the search goes on."""
    rows = []
    for hurdle in hurdles:
        fixes = [Line(Tone.SKIPPED, str(each), tr("state.still-fails")) for each in hurdle.tried_in_vain]
        if hurdle.fix:
            fixes.append(Line(Tone.GOOD, str(hurdle.fix)))
        elif trying:
            fixes.append(Line(Tone.BUSY, str(trying)))
        tone = Tone.INFO if hurdle.fix or is_searching else Tone.BAD
        rows.append(
            HurdleRow(
                Line(tone, str(hurdle.fault)), str(hurdle.place or ""), tuple(fixes), str(hurdle.reach or "")
            )
        )
    return rows
