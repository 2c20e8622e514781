"""Tells a cure as its user follows it: each fault, what got past it, and how far the program then ran."""

from collections.abc import Sequence
from typing import NamedTuple

from gemmgui.diagnosis.case import ProgramCase
from gemmgui.fixes.fix import Fix
from gemmgui.fixes.repair import RepairPackages
from gemmgui.i18n.messages import Message, joined, msg
from gemmgui.model.feeding import Place
from gemmgui.model.finding import Finding
from gemmgui.model.program import Hurdle
from gemmgui.model.run import Run


class Advance(NamedTuple):
    """Two rehearsals, of which the second got past the fault of the first."""

    fault: Finding | None
    before: ProgramCase
    added: tuple[Fix, ...]
    after: ProgramCase


def passed_hurdles(advances: Sequence[Advance], fixes: Sequence[Fix]) -> tuple[Hurdle, ...]:
    """`fixes` are as they now stand. The last may have made an earlier one needless, and then is named."""
    hurdles = []
    told: list[Message] = []
    for fault, before, added, after in advances:
        own = [fix for fix in fixes if any(fix.id is each.id for each in added)] or fixes[-1:]
        news = [each for each in _package_changes(added) if each not in told]
        told += news
        title = joined("both.titles", (_what_it_does(fix, news) for fix in own))
        hurdles.append(
            Hurdle(fault=_lead(fault), place=_place(before.run), fix=title, reach=_reach(before, after))
        )
    return tuple(hurdles)


def hurdle_ahead(fault: Finding | None, run: Run, failed: Sequence[Fix], kept: Sequence[Fix]) -> Hurdle:
    """A variant that failed is left out if it would read as a fix that is kept."""
    titles = {fix.id: _what_it_does(fix) for fix in failed}.values()
    kept_titles = list(map(_what_it_does, kept))
    in_vain = tuple(title for title in titles if title not in kept_titles)
    return Hurdle(fault=_lead(fault), place=_place(run), tried_in_vain=in_vain)


def _package_changes(fixes: Sequence[Fix]) -> list[Message]:
    return [change for fix in fixes if isinstance(fix, RepairPackages) for change in fix.plan.changes]


def _what_it_does(fix: Fix, news: Sequence[Message] = ()) -> Message:
    """Every repair has one title, so its packages are named: those in `news`, since it grows by faults."""
    if changes := _package_changes([fix]):
        return msg("title.repair-with", changes=[each for each in changes if each in news] or changes)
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
