"""Everything that a window shows."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from gemmgui.experiments.request import Request, framework_wanted
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import Framework, Verdict
from gemmgui.model.machine import Environment, Machine
from gemmgui.model.report import Report
from gemmgui.model.story import Story
from gemmgui.output.ways_to_fix import Way, ways_to_fix
from gemmgui.project.project import Project
from gemmgui.project.suitability import Suitability, suitability
from gemmgui.system.paths import same_folder
from gemmgui.wizard.state.activity import Activity
from gemmgui.wizard.state.history import History
from gemmgui.wizard.state.inputs import Inputs
from gemmgui.wizard.state.saved import Saved
from gemmgui.workflows.dead_ends import DeadEnds


@dataclass(frozen=True, kw_only=True)
class Selection:
    """The interpreter to test."""

    python: str | None = None
    environment: Environment | None = None  # once it has answered
    reason: Message | None = None  # why gemmgui chose it
    refusal: Message | None = None  # why it cannot be tested
    by_user: bool = False

    @property
    def is_answered(self) -> bool:
        return self.python is None or bool(self.environment or self.refusal)


@dataclass(frozen=True, kw_only=True)
class State:
    opened: Story | None = None  # a bundle or an example, which the window only shows
    machine: Machine | None = None
    environments: tuple[Environment, ...] | None = None  # None until they have been looked for
    selection: Selection = field(default_factory=Selection)
    inputs: Inputs = field(default_factory=Inputs)
    history: History | None = None
    dead_ends: DeadEnds = field(default_factory=DeadEnds)  # of this program, in any story
    activity: Activity | None = None  # the latest, which may have ended
    chosen_way: int = 0  # its place among `ways`
    saved: tuple[Saved, ...] = ()
    change_outcome: Message | None = None  # of the latest Undo, or of adding a kernel
    own_error: str = ""

    @property
    def read_only(self) -> bool:
        return self.opened is not None

    @property
    def busy(self) -> bool:
        return bool(self.activity and self.activity.running)

    @property
    def is_settled(self) -> bool:
        """Whether everything that the first page asked for has come in."""
        is_chosen = self.environments is not None and self.selection.is_answered
        return self.read_only or (is_chosen and self.inputs.is_all_read)

    @property
    def can_start(self) -> bool:
        return self.is_settled and not self.inputs.arguments_refusal

    @property
    def saved_here(self) -> tuple[Saved, ...]:
        """What gemmgui has changed in the selected environment."""
        here = self.selection.environment
        return tuple(each for each in self.saved if here and same_folder(each.prefix, here.prefix))

    @property
    def request(self) -> Request | None:
        """What a test would be of. There is none without an environment that answers."""
        if not self.selection.environment:
            return None
        inputs = self.inputs
        return Request(
            environment=self.selection.environment,
            log=inputs.log,
            project=inputs.program,
            chosen_framework=inputs.framework,
        )

    @property
    def needs_test(self) -> bool:
        """Whether there is something to test, and no result for it yet."""
        request = self.request
        return bool(request and not (self.history and self.history.answers(request)))

    @property
    def has_result(self) -> bool:
        return bool(self.opened or self.history)

    @cached_property
    def story(self) -> Story:
        """What has happened so far. Before any result, that is what the first page shows."""
        story = self.opened or (self.history and self.history.told_with(self.dead_ends))
        story = story or Story(first=replace(self.untested_report, environment=self.selection.environment))
        return replace(story, error=self.own_error or story.error)

    @property
    def report_to_fix(self) -> Report:
        """The latest, since a fix that was applied may have uncovered another cause."""
        story = self.story
        if self.read_only or story.latest is not story.first:
            return story.problem if self.read_only else story.latest
        waiting = (offer for offer in story.first.offers if offer.title not in story.applied)
        return replace(story.first, offers=tuple(waiting))

    @cached_property
    def ways(self) -> list[Way]:
        return ways_to_fix(self.report_to_fix, can_rehearse=bool(self.request))

    @property
    def way(self) -> Way | None:
        return next(iter(self.ways[self.chosen_way :] or self.ways), None)

    @property
    def untested_report(self) -> Report:
        report = self.inputs.explained or Report(verdict=Verdict.UNKNOWN)
        why = [] if self.selection.environment else [self.selection.refusal or msg("note.no-python")]
        return replace(report, machine=self.machine, notes=(*why, *report.notes))

    @property
    def framework(self) -> Framework | None:
        """The one that the user, their program or their error asks for."""
        program = self.inputs.program
        return framework_wanted(self.inputs.framework, program, self.inputs.log) or (
            program.runs_on if program else None
        )

    def suitability_of(self, environment: Environment) -> Suitability:
        framework = self.framework or next(iter(environment.frameworks), Framework.TENSORFLOW)
        return suitability(environment, framework, self.inputs.program, self.machine)

    def with_environment(self, environment: Environment, reason: Message | None = None) -> State:
        """Selects an environment that has answered, and lists it in place of what was known of it."""
        selection = Selection(
            python=environment.python, environment=environment, reason=reason, by_user=self.selection.by_user
        )
        if self.environments is None:
            return replace(self, selection=selection)

        def is_it(listed: Environment) -> bool:
            same_name = listed.python in (self.selection.python, environment.python)
            return same_name and Path(listed.prefix).resolve() == Path(environment.prefix).resolve()

        listed = tuple(environment if is_it(each) else each for each in self.environments)
        environments = listed if environment in listed else (environment, *listed)
        return replace(self, selection=selection, environments=environments)

    def with_program(self, program: Project | None) -> State:
        """Whatever was seen of one program says nothing of the next."""
        state = replace(self, inputs=self.inputs.with_program(program))
        if not self.inputs.program or self.inputs.has_program(program):
            return state
        return replace(state, history=None, activity=None, dead_ends=DeadEnds(), chosen_way=0)

    def with_result(self, report: Report) -> State:
        """A test reads the machine and the environment afresh."""
        dead_ends = self.dead_ends.after_testing(
            report, self.history.build_of(report) if self.history else None
        )
        state = replace(self, machine=report.machine or self.machine, chosen_way=0, dead_ends=dead_ends)
        return (
            state.with_environment(report.environment, self.selection.reason) if report.environment else state
        )
