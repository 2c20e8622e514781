"""Takes in the user's error, program and symptom."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message
from gemmgui.project.entries import SeveralEntries
from gemmgui.project.project import Project
from gemmgui.wizard.chooser import Chooser
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.state.inputs import Inputs, Symptom
from gemmgui.wizard.state.intake import Given, read_given
from gemmgui.wizard.store import Store


class InputReader:
    def __init__(self, store: Store, chooser: Chooser) -> None:
        self._store, self._chooser = store, chooser

    @property
    def _inputs(self) -> Inputs:
        return self._store.state.inputs

    def _put(self, inputs: Inputs) -> None:
        self._store.put(replace(self._store.state, inputs=inputs))

    def begin_typing(self) -> None:
        self._put(replace(self._inputs, being_typed=True))

    def refuse(self, why: Message) -> None:
        self._put(replace(self._inputs, refusal=why))

    def put_symptom(self, symptom: Symptom) -> None:
        self._put(replace(self._inputs, symptom=symptom))

    def put_program(self, program: Project | None, may_rehearse: bool | None = None) -> None:
        """Takes a program. Without an answer, an earlier one about the same file stands."""
        inputs = replace(self._inputs.with_program(program), refusal=None)
        self._put(inputs if may_rehearse is None else replace(inputs, may_rehearse=may_rehearse))

    def take(self, source: str | Path, then: Callable[[Given], object] = lambda _: None) -> None:
        """Reads what was dropped or pasted. Text replaces the earlier error, and a refused file loses
        nothing."""
        is_text = isinstance(source, str)

        def read() -> Given:
            return read_given(source, self._store.jobs.closing)

        def after_reading(refusal: Message | None = None) -> Inputs:
            inputs = replace(self._inputs, being_read=self._inputs.being_read - 1, refusal=refusal)
            return replace(inputs, explained=None) if is_text else inputs

        def taken(given: Given) -> None:
            inputs = after_reading()
            inputs = replace(inputs, explained=given.explained or inputs.explained)
            self._put(inputs.with_program(given.program) if given.program else inputs)
            self._follow_up(given)
            then(given)

        def refused(error: UserError) -> None:
            is_a_question = isinstance(error, SeveralEntries)
            self._put(after_reading(None if is_a_question else error.message))
            if is_a_question:
                self._store.several_programs_given.emit(error)

        is_typed = self._inputs.being_typed and not is_text
        self._put(replace(self._inputs, being_typed=is_typed, being_read=self._inputs.being_read + 1))
        self._store.jobs.start(Lane.READING, read, taken, refused)

    def take_entry(self, path: Path, folder: Path) -> None:
        """The one that the user chose among a folder's programs."""

        def read() -> Project:
            return Project.read(path, here=folder)

        def taken(program: Project) -> None:
            self.put_program(program)
            self._chooser.detect()

        self._store.jobs.start(Lane.READING, read, taken, lambda error: self.refuse(error.message))

    def _follow_up(self, given: Given) -> None:
        if given.bundles:
            self._store.bundles_given.emit(given.bundles)
        elif given.python:
            self._chooser.choose(str(given.python))
        elif given.program:  # whose project may have an environment of its own
            self._chooser.detect()
        else:
            self._chooser.select_likeliest()
