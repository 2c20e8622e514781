"""Tells a cure as its user follows it: each fault, what got past it, and how far the program then ran."""

from collections.abc import Sequence
from typing import NamedTuple

from gemmgui.diagnosis.case import ProgramCase
from gemmgui.fixes.fix import Fix
from gemmgui.fixes.repair import RepairPackages
from gemmgui.i18n.messages import Message, joined, msg
from gemmgui.model.feeding import Place
from gemmgui.model.finding import Finding
from gemmgui.model.ids import FixId
from gemmgui.model.program import Hurdle
from gemmgui.model.run import Run


class Advance(NamedTuple):
    """Two rehearsals, of which the second got past the fault of the first."""

    fault: Finding | None
    before: ProgramCase
    added: tuple[FixId, ...]
    after: ProgramCase


def passed_hurdles(advances: Sequence[Advance], fixes: Sequence[Fix]) -> tuple[Hurdle, ...]:
    """`fixes` are as they now stand. The last may have made an earlier one needless, and then is named."""
    hurdles = []
    for fault, before, added, after in advances:
        own = [fix for fix in fixes if fix.id in added] or fixes[-1:]
        title = joined("both.titles", map(_what_it_does, own))
        hurdles.append(
            Hurdle(fault=_lead(fault), place=_place(before.run), fix=title, reach=_reach(before, after))
        )
    return tuple(hurdles)


def hurdle_ahead(fault: Finding | None, run: Run, failed: Sequence[Fix]) -> Hurdle:
    in_vain = tuple({fix.id: _what_it_does(fix) for fix in failed}.values())
    return Hurdle(fault=_lead(fault), place=_place(run), tried_in_vain=in_vain)


def _what_it_does(fix: Fix) -> Message:
    """Every repair has one title, so its packages are named."""
    if isinstance(fix, RepairPackages):
        return msg("title.repair-with", changes=fix.plan.changes)
    return fix.offer.title


def _lead(fault: Finding | None) -> Message:
    return fault.lead if fault else msg("lead.unexplained")


def _place(run: Run) -> Message | None:
    """The traceback's last line of the user's own, which for a syntax error is past the last call."""
    file, line = run.log.user_file, run.log.user_line
    places = (Place(file, line),) if file and line else run.failed_at
    return places[-1].description if run.broke_off and places else None


def _reach(before: ProgramCase, case: ProgramCase) -> Message:
    run, place = case.run, _place(case.run)
    if run.unchecked:
        return msg("reach.trains" if run.steps else "reach.further")
    if run.passed:
        return msg("reach.end" if case.is_cured else "reach.end-without-gpu")
    if not place:
        return msg("reach.further")
    if place == _place(before.run) and not run.steps:
        return msg("reach.same-line")
    return msg("reach.trains-then" if run.steps else "reach.line", place=place)
