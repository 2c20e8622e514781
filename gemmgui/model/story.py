"""What a bundle tells: the diagnosis, and whatever followed it."""

from dataclasses import dataclass

from gemmgui.i18n.messages import Message
from gemmgui.model.report import Report
from gemmgui.model.run import Run


@dataclass(frozen=True, kw_only=True)
class ProgramText:
    """A script, or the code of a notebook, as a bundle holds it."""

    name: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Story:
    first: Report
    applied: tuple[Message, ...] = ()  # the titles of the fixes that were applied since, and still are
    retest: Report | None = None
    script: Report | None = None
    full_run_failed: bool = False  # of the user's program, and nothing has been changed since
    note: str = ""
    error: str = ""  # the traceback of an error in gemmgui itself
    own_log: str = ""  # the end of gemmgui's own log
    recording: bool = False  # one of the shipped examples
    name: str = ""  # the student's, if they gave it
    program: ProgramText | None = None
    language: str = ""  # that an opened bundle was saved in

    @property
    def reports(self) -> list[Report]:
        return [report for report in (self.first, self.retest, self.script) if report]

    @property
    def latest(self) -> Report:
        return self.reports[-1]

    @property
    def problem(self) -> Report:
        """The latest report that shows one, since a fix may uncover another cause. Or else the latest."""
        unwell = [report for report in self.reports if not report.is_well and (report.run or report.log)]
        return unwell[-1] if unwell else self.latest

    @property
    def is_of_a_script(self) -> bool:
        """Whether its program is known to be no notebook, and so has no kernel to restart."""
        commands = [report.program.command for report in self.reports if report.program]
        return bool(commands) and not any(word.lower().endswith(".ipynb") for word in commands[-1][1:3])

    @property
    def runs(self) -> dict[str, Run]:
        """Every run, by a name that suits a file."""
        trials = {f"trial-{number}": trial.run for number, trial in enumerate(self.first.trials, 1)}
        later = {"retest": self.retest and self.retest.test, "script": (self.script or self.first).script}
        return {name: run for name, run in {"test": self.first.test, **trials, **later}.items() if run}

    @property
    def before_and_after(self) -> dict[str, Run]:
        """The runs worth a graph, by the id of their label. Both are of the test, or both of the program."""
        before = self.first.run
        if not before:
            return {}
        later = [run for report in self.reports[1:] for run in (report.test, report.script) if run]
        passed = [trial.run for trial in self.first.trials if trial.passed]
        for label, runs in (("graph.after", later[::-1]), ("graph.trial", passed)):
            if after := next((run for run in runs if bool(run.marks) == bool(before.marks)), None):
                return {"graph.before": before, label: after}
        return {"graph.test": before}
