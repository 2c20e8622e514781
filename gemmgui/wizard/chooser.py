"""Finds the GPUs and environments, and chooses the one to test."""

from dataclasses import replace
from functools import cached_property

from gemmgui.experiments.preloader import Preloader
from gemmgui.experiments.request import framework_wanted
from gemmgui.fixes.known_environments import list_environments
from gemmgui.i18n.errors import UserError
from gemmgui.machine.discovery import likeliest, named_by_log
from gemmgui.machine.environments import inspect
from gemmgui.machine.monitor import detect_machine
from gemmgui.model.ids import Framework
from gemmgui.model.machine import Environment, Machine
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.state.inputs import Inputs
from gemmgui.wizard.state.state import Selection
from gemmgui.wizard.store import Store
from gemmgui.workflows.check import preload


class Chooser:
    def __init__(self, store: Store) -> None:
        self._store, self._jobs = store, store.jobs

    @cached_property
    def preloader(self) -> Preloader:
        return Preloader()

    @property
    def _selection(self) -> Selection:
        return self._store.state.selection

    @property
    def _inputs(self) -> Inputs:
        return self._store.state.inputs

    def _put_selection(self, selection: Selection) -> None:
        self._store.put(replace(self._store.state, selection=selection))

    def detect(self, shows_looking: bool = True) -> None:
        """Without `shows_looking`, the last reading of the card stands until the next comes in."""
        program = self._inputs.program

        def read_machine() -> Machine:
            return detect_machine(self._jobs.closing)

        def find() -> list[Environment]:
            return list_environments(program.path if program else None)

        if shows_looking:
            self._put_machine(None)
        self._jobs.start(Lane.ENVIRONMENTS, find, self._found, lambda _: self._found([]))
        self._jobs.start(Lane.MACHINE, read_machine, self._put_machine)

    def _put_machine(self, machine: Machine | None) -> None:
        state = self._store.state
        self._store.put(replace(state, machine=machine))
        if machine and state.inputs.program and not (state.busy or state.has_result):
            self.select_likeliest()  # the card decides which environments suit

    def _found(self, environments: list[Environment]) -> None:
        self._store.put(replace(self._store.state, environments=tuple(environments)))
        if self._selection.by_user and self._selection.python:
            self.choose(self._selection.python)
        self.select_likeliest()

    def select_likeliest(self) -> None:
        """The user's own choice gives way only to an environment that their error names."""
        environments, selection = self._store.state.environments, self._selection
        prefixes = self._inputs.log.prefixes if self._inputs.log else ()
        if environments is None or (selection.by_user and not named_by_log(environments, prefixes)):
            return
        program, log = self._inputs.program, self._inputs.log
        rank = self._store.state.suitability_of if program else None
        if chosen := likeliest(environments, log, rank, framework_wanted(None, program, log)):
            environment, reason = chosen
            if environment.python == selection.python and selection.environment:
                self._put_selection(replace(selection, reason=reason))
            else:
                self._select(Selection(python=environment.python, reason=reason, by_user=selection.by_user))

    def use(self, framework: Framework) -> None:
        self._store.put(replace(self._store.state, inputs=replace(self._inputs, framework=framework)))
        self._preload()

    def choose(self, python: str) -> None:
        self._select(Selection(python=python, by_user=True))

    def _select(self, selection: Selection) -> None:
        """Asks the interpreter to describe itself. An answer that comes after another choice is dropped."""

        def is_wanted() -> bool:
            return self._selection.python == selection.python

        def ask() -> Environment | None:
            return inspect(selection.python, self._jobs.closing) if selection.python and is_wanted() else None

        def answered(environment: Environment | None) -> None:
            if environment and is_wanted():
                self._store.put(self._store.state.with_environment(environment, selection.reason))
                self._preload()

        def refused(error: UserError) -> None:
            if is_wanted():
                self._put_selection(replace(selection, refusal=error.message))

        self._put_selection(selection)
        self._jobs.start(Lane.ENVIRONMENTS, ask, answered, refused)

    def _preload(self) -> None:
        """Loads the framework while the user reads the page."""
        state = self._store.state
        request = state.request

        def load() -> None:
            if request and request.environment is self._selection.environment and not state.busy:
                preload(request, self.preloader, with_spare=not state.machine or bool(state.machine.gpus))

        self._jobs.start(Lane.GPU, load)
