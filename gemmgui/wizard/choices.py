"""What the first page finds and what the user chooses there.

The core is imported inside the jobs, so that the window need not wait for it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gemmgui.messages import Message, UserError, msg
from gemmgui.wizard.jobs import Jobs

if TYPE_CHECKING:
    from gemmgui.checking.request import Request
    from gemmgui.experiments.bench import Preloader
    from gemmgui.experiments.model import Hint
    from gemmgui.machine.model import Environment, Machine
    from gemmgui.report import Report


class Choices:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self.machine: Machine | None = None
        self.environments: list[Environment] | None = None
        self.python: str | None = None  # the one selected
        self.environment: Environment | None = None  # once its interpreter has answered
        self.reason: Message | None = None
        self.refusal: Message | None = None  # why the selection cannot be tested
        self.explained: Report | None = None  # the user's log, diagnosed alone
        self.log_refusal: Message | None = None
        self.reading = 0
        self.script: Path | None = None
        self.hints: list[Hint] = []
        self.script_refusal: Message | None = None
        self._chosen_by_user = False

    @cached_property
    def preloader(self) -> Preloader:
        from gemmgui.experiments.bench import Preloader

        return Preloader()

    @property
    def settled(self) -> bool:
        answered = self.python is None or bool(self.environment or self.refusal)
        return self.environments is not None and answered and not self.reading

    @property
    def request(self) -> Request:
        from gemmgui.checking.request import Request

        assert self.environment
        return Request(self.environment, self.explained.log if self.explained else None, self.hints)

    def detect(self) -> None:
        def read_machine() -> Machine:
            from gemmgui.machine.monitor import detect_machine

            return detect_machine(self._jobs.closing)

        def find() -> list[Environment]:
            from gemmgui.machine.discovery import find_environments

            return find_environments(self.script)

        self.machine = None
        self._jobs.start("environments", find, self._found, lambda _: self._found([]))
        self._jobs.start("machine", read_machine, lambda machine: setattr(self, "machine", machine))

    def _found(self, environments: list[Environment]) -> None:
        self.environments = environments
        if self._chosen_by_user and self.python:
            self._select(self.python, None)
        else:
            self._select_likeliest()

    def _select_likeliest(self) -> None:
        from gemmgui.machine.discovery import likeliest, named_by_log

        log = self.explained and self.explained.log
        prefixes = log.prefixes if log else []
        if self.environments is None or (
            self._chosen_by_user and not named_by_log(self.environments, prefixes)
        ):
            return
        chosen = likeliest(self.environments, prefixes)
        if chosen and chosen[0].python == self.python and self.environment:
            self.reason = chosen[1]
        elif chosen:
            self._select(chosen[0].python, chosen[1])

    def choose(self, python: str) -> None:
        self._chosen_by_user = True
        self._select(python, None)

    def _select(self, python: str, reason: Message | None) -> None:
        def ask() -> Environment | None:
            from gemmgui.machine.environments import inspect

            return inspect(python) if python == self.python else None

        def answered(environment: Environment | None) -> None:
            if environment and python == self.python:
                self.adopt(environment, reason)
                self.preload()

        def refused(error: UserError) -> None:
            self.refusal = error.message if python == self.python else self.refusal

        self.python, self.reason, self.environment, self.refusal = python, reason, None, None
        self._jobs.start("environments", ask, answered, refused)

    def adopt(self, environment: Environment, reason: Message | None = None) -> None:
        listed = list(self.environments or [])
        same = [at for at, each in enumerate(listed) if each.python in (self.python, environment.python)]
        if same and Path(listed[same[0]].prefix).resolve() == Path(environment.prefix).resolve():
            listed[same[0]] = environment
        else:
            listed.insert(0, environment)
        self.environments = listed if self.environments is not None else None
        self.python, self.environment, self.reason = environment.python, environment, reason

    def preload(self) -> None:
        """TensorFlow loads while the user reads the page."""
        environment = self.environment

        def load() -> None:
            from gemmgui.checking.check import preload

            if environment and environment is self.environment:
                self.preloader.clear()
                preload(self.request, self.preloader, spare=not self.machine or bool(self.machine.gpus))

        self._jobs.start("gpu", load)

    def read_log(self, source: str | Path) -> None:
        def read() -> Report | None:
            from gemmgui.explain import explain
            from gemmgui.logs.reader import read_file, read_text

            if isinstance(source, Path):
                return explain(read_file(source, self._jobs.closing))
            return explain(read_text(source)) if source and not source.isspace() else None

        def finish(report: Report | None, refusal: Message | None = None) -> None:
            self.reading -= 1
            self.explained, self.log_refusal = report, refusal
            self._select_likeliest()

        self.reading += 1
        self._jobs.start("log", read, finish, lambda error: finish(None, error.message))

    def choose_script(self, script: Path, then: Callable[[], object] | None = None) -> None:
        def read() -> list[Hint]:
            from gemmgui.experiments.script_hints import read_hints

            return read_hints(script)

        def finish(hints: list[Hint], refusal: Message | None = None) -> None:
            self.reading -= 1
            self.script, self.hints, self.script_refusal = None if refusal else script, hints, refusal
            if then:
                then()
            elif not refusal:
                self.detect()  # its project may have an environment of its own
                self.preload()

        self.reading += 1
        self._jobs.start("log", read, finish, lambda error: finish([], error.message))

    def report_without_test(self) -> Report:
        from dataclasses import replace

        from gemmgui.report import Report

        report = self.explained or Report("unknown")
        why = [] if self.environment else [self.refusal or msg("note.no-python")]
        return replace(report, machine=self.machine, notes=[*why, *report.notes])
