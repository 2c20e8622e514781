"""What a bundle tells: the diagnosis, and whatever followed it."""

from dataclasses import dataclass, field
from typing import Any

from gemmgui.experiments.model import Run
from gemmgui.messages import Message
from gemmgui.report import Report, to_json


@dataclass
class Story:
    first: Report
    applied: list[Message] = field(default_factory=list)  # the titles of the fixes applied since
    retest: Report | None = None
    script: Report | None = None
    note: str = ""
    error: str = ""  # the traceback of an error in gemmgui itself
    recording: bool = False  # one of the shipped examples

    @property
    def reports(self) -> list[Report]:
        return [report for report in (self.first, self.retest, self.script) if report]

    def to_json(self) -> dict[str, Any]:
        later = {
            name: each and to_json(each) for name, each in (("retest", self.retest), ("script", self.script))
        }
        return {**to_json(self.first), **later, "note": self.note}

    @property
    def runs(self) -> dict[str, Run]:
        """By a name that suits a file."""
        trials = {f"trial-{number}": trial.run for number, trial in enumerate(self.first.trials, 1)}
        later = {"retest": self.retest and self.retest.test, "script": (self.script or self.first).script}
        return {name: run for name, run in {"test": self.first.test, **trials, **later}.items() if run}

    @property
    def before_and_after(self) -> dict[str, Run]:
        """The runs worth a graph, by the id of their label."""
        passed = next((trial.run for trial in self.first.trials if trial.passed), None)
        after = {"graph.after": self.retest.test} if self.retest else {"graph.trial": passed}
        before = {
            "graph.before" if any(after.values()) else "graph.test": self.first.test or self.first.script
        }
        return {label: run for label, run in {**before, **after}.items() if run}
