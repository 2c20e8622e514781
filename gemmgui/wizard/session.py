"""What has happened in this window, and the work that the pages ask for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gemmgui.messages import Message, UserError, msg
from gemmgui.wizard.choices import Choices
from gemmgui.wizard.jobs import Jobs

if TYPE_CHECKING:
    from gemmgui.bundle.story import Story
    from gemmgui.fixes.journal import Change
    from gemmgui.fixes.new_environment.plan import Plan
    from gemmgui.report import Offer, Report
    from gemmgui.wizard.activity import Activity


class Session(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, story: Story | None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.jobs.delivered.connect(self.changed)
        self.choices = Choices(self.jobs)
        self.story = story
        self.read_only = story is not None
        self.latest: Report | None = story.reports[-1] if story else None
        self.activity: Activity | None = None
        self.changes: list[tuple[Change, Message]] = []
        self.undone: Message | None = None
        self.own_error = ""

    @property
    def busy(self) -> bool:
        return bool(self.activity and self.activity.running)

    def story_so_far(self) -> Story:
        from dataclasses import replace

        from gemmgui.bundle.story import Story

        story = self.story or Story(
            replace(self.choices.report_without_test(), environment=self.choices.environment)
        )
        return replace(story, error=self.own_error or story.error)

    def begin(self, report: Report) -> None:
        from gemmgui.bundle.story import Story

        self.story, self.latest, self.undone = Story(report), report, None

    def list_changes(self) -> None:
        def read() -> list[tuple[Change, Message]]:
            from gemmgui.fixes import journal, undo

            undo.recover()
            return [(change, undo.describe(change)) for change in journal.read() if not change.builder]

        self.jobs.start("changes", read, lambda changes: setattr(self, "changes", changes))

    def _work(self, kind: str, work: Callable[[Activity], Report], done: Callable[[Report], None]) -> None:
        from gemmgui.wizard.activity import Activity

        activity = self.activity = Activity(kind)

        def finish(report: Report | None, refusal: Message | None = None) -> None:
            activity.running, activity.refusal = False, refusal
            if report:
                self.latest, self.undone = report, None
                done(report)
            self.list_changes()

        self.jobs.start("gpu", lambda: work(activity), finish, lambda error: finish(None, error.message))
        self.changed.emit()

    def stop(self) -> None:
        if self.activity:
            self.activity.cancel.set()

    def test(self) -> None:
        request, preloader = self.choices.request, self.choices.preloader

        def work(activity: Activity) -> Report:
            from gemmgui.checking.check import check
            from gemmgui.machine.environments import inspect

            if not preloader.has_any():  # "Test again": the user may have mended the installation since
                request.environment = inspect(request.environment.python)
            return check(request, activity, preloader)

        self.story = self.latest = None
        self._work("test", work, self.begin)

    def _record_fix(self, report: Report) -> None:
        assert self.story and report.environment
        self.story.retest, self.story.script = report, None
        self.choices.adopt(report.environment)

    def apply(self, offer: Offer) -> None:
        request, story = self.choices.request, self.story_so_far()

        def work(activity: Activity) -> Report:
            from gemmgui.checking.check import retest
            from gemmgui.fixes import catalogue

            catalogue.apply(offer, request.environment)
            story.applied.append(offer.title)  # it stands even if the test is stopped
            return retest(request, activity)

        self._work("fix", work, self._record_fix)

    def build(self, plan: Plan, title: Message) -> None:
        request, story = self.choices.request, self.story_so_far()

        def work(activity: Activity) -> Report:
            from gemmgui.checking.fixing import build_and_test

            report = build_and_test(plan, request, activity)
            story.applied.append(title)
            return report

        self._work("fix", work, self._record_fix)

    def run_script(self) -> None:
        request, script = self.choices.request, self.choices.script
        assert script

        def work(activity: Activity) -> Report:
            from gemmgui.checking.script import run

            return run(request, script, [], activity)

        self._work("script", work, lambda report: setattr(self.story, "script", report))

    def undo(self, change: Change) -> None:
        """For a built environment this is the deletion, which the page has confirmed."""

        def work() -> Message:
            from gemmgui.fixes import undo
            from gemmgui.fixes.new_environment.removal import remove_environment

            self.choices.preloader.clear()  # a waiting probe has read the settings already
            if change.kind == "environment":
                remove_environment(change.path)
                return msg("remove.done", prefix=change.prefix)
            return undo.outcome(change.prefix, undo.take_back(change))

        def finish(outcome: Message) -> None:
            self.undone, self.activity = outcome, None
            self.list_changes()

        def done(outcome: Message) -> None:
            if self.story:
                self.story.applied.append(outcome)
                self.latest = self.story.first
            finish(outcome)

        def refused(error: UserError) -> None:
            finish(error.message)

        self.jobs.start("gpu", work, done, refused)

    def close(self) -> None:
        self.stop()
        self.jobs.finish()
        if not self.read_only:
            self.choices.preloader.clear()
