"""A diagnosis, the fixes that followed it, and what Undo leaves of them."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gemmgui.experiments.request import Request
from gemmgui.fixes.registry import FIXES, fixes_in, together
from gemmgui.i18n.messages import joined, msg
from gemmgui.model.ids import FixId, Verdict
from gemmgui.model.report import Offer, Report
from gemmgui.model.story import Story
from gemmgui.output.ending import Ending, ending_of
from gemmgui.system.paths import same_folder
from gemmgui.workflows.dead_ends import DeadEnds


@dataclass(frozen=True, kw_only=True)
class AppliedFix:
    offer: Offer
    prefix: str  # of the environment that it is in

    def without(self, undone: Collection[FixId]) -> "AppliedFix | None":
        """What is left of fixes that were applied as one, and that Undo takes back one by one."""
        left = [fix for fix in fixes_in(self.offer) if fix.id not in undone]
        return replace(self, offer=together(left)) if left else None


def _to_be_found_again(cure: Offer) -> Offer:
    cost = joined("both.sentences", (msg(f"cost.{fix}") for fix in cure.fixes))
    return replace(cure, proposals=(), is_downloaded=False, cost=cost if cure.is_downloaded else cure.cost)


@dataclass(frozen=True, kw_only=True)
class History:
    first: Report
    request: Request | None = None  # what its latest result is of; None if that needs a new test
    applied: tuple[AppliedFix, ...] = ()
    retest: Report | None = None
    script: Report | None = None
    full_run_failed: bool = False  # and no fix has been applied since

    @property
    def story(self) -> Story:
        titles = tuple(each.offer.title for each in self.applied)
        return Story(
            first=self.first,
            applied=titles,
            retest=self.retest,
            script=self.script,
            full_run_failed=self.full_run_failed,
        )

    def told_with(self, dead_ends: DeadEnds) -> Story:
        """The story, with what came later written into its earlier reports."""
        story = self.story
        first = self._with_cause_confirmed() if ending_of(story) is Ending.FIXED else self.first
        retest, script = (each and dead_ends.marked_in(each) for each in (self.retest, self.script))
        return replace(story, first=dead_ends.marked_in(first), retest=retest, script=script)

    def _with_cause_confirmed(self) -> Report:
        """A cause is no longer only likely once a fix for that very cause has worked."""
        kinds = [
            FIXES[fix] for each in self.applied if not each.offer.is_last_resort for fix in each.offer.fixes
        ]
        findings = self.first.findings
        if not findings or not any(kind.answers(findings[0]) for kind in kinds):
            return self.first
        return replace(self.first, findings=(findings[0].as_confirmed, *findings[1:]))

    def build_of(self, report: Report) -> Offer | None:
        """The offer that built the environment of this report, if this story built it."""
        builds = (each for each in self.applied if FixId.NEW_ENVIRONMENT in each.offer.fixes)
        tested = report.environment
        return next(
            (each.offer for each in builds if tested and same_folder(each.prefix, tested.prefix)), None
        )

    def is_about(self, request: Request) -> bool:
        """Whether it is about this interpreter and program."""
        if not (mine := self.request) or mine.environment.python != request.environment.python:
            return False
        return mine.project.is_same_program(request.project) if mine.project else not request.project

    def answers(self, request: Request) -> bool:
        """Whether it is about this error and framework too."""
        mine = self.request and (self.request.log, self.request.framework)
        return mine == (request.log, request.framework) and self.is_about(request)

    def after_applying(self, offer: Offer, prefix: str) -> "History":
        """Records a fix, which stands even if its test is stopped. Results from before it no longer do."""
        applied = (*self.applied, AppliedFix(offer=offer, prefix=prefix))
        first = self.first
        if offer.on_program and first.cure:  # it may have used up a download, so it must be found again
            first = replace(first, offers=(_to_be_found_again(first.cure),))
        return History(first=first, applied=applied)

    def after_undoing(self, prefix: str, undone: Collection[FixId]) -> "History":
        """Drops every result that was had with these fixes in place."""
        here = [each for each in self.applied if same_folder(each.prefix, prefix)]
        is_deleted = FixId.NEW_ENVIRONMENT in undone
        gone = [each for each in here if is_deleted or set(each.offer.fixes) & set(undone)]
        kept = tuple(each for each in self.applied if each not in gone)
        kept += tuple(rest for each in gone if not is_deleted and (rest := each.without(undone)))
        applied_earlier = set(undone) - {fix for each in here for fix in each.offer.fixes}
        applied_earlier.discard(FixId.JUPYTER_KERNEL)  # which no result depends on
        tested = self.first.environment
        if applied_earlier and tested and same_folder(tested.prefix, prefix):
            untested = Report(verdict=Verdict.UNKNOWN, machine=self.first.machine, environment=tested)
            return History(first=untested, applied=kept)
        return History(first=self.first, applied=kept) if gone else self
