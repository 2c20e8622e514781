"""Takes in the user's error, program and symptom."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message
from gemmgui.model.ids import SYSTEM
from gemmgui.project.archive import Archive
from gemmgui.project.entries import SeveralEntries
from gemmgui.project.project import Project
from gemmgui.system.shell import split_words
from gemmgui.wizard.chooser import Chooser
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.state.inputs import Inputs, Leave, Symptom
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

    def put_program(self, program: Project | None) -> None:
        state = self._store.state.with_program(program)
        self._store.put(replace(state, inputs=replace(state.inputs, refusal=None)))

    def put_leave(self, leave: Leave) -> None:
        self._put(replace(self._inputs, leave=leave))

    def take(self, source: str | Path | Archive, then: Callable[[Given], object] = lambda _: None) -> None:
        """Reads what was dropped or pasted. Text replaces the earlier error, and a refused file loses
        nothing."""
        is_text = isinstance(source, str)

        def read() -> Given:
            return read_given(source, self._store.jobs.closing)

        def after_reading(refusal: Message | None = None) -> Inputs:
            inputs = replace(self._inputs, being_read=self._inputs.being_read - 1, refusal=refusal)
            return inputs.with_error(None) if is_text else inputs

        def taken(given: Given) -> None:
            if given.program:
                self.put_program(given.program)
            inputs = after_reading()
            self._put(inputs.with_error(given.explained, bool(given.program)) if given.explained else inputs)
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

        def taken(program: Project) -> None:
            self.put_program(program)
            self._chooser.detect(shows_looking=False)

        self._read_program(lambda: Project.read(path, here=folder), taken, self.refuse)

    def begin_typing_arguments(self) -> None:
        self._put(replace(self._inputs, arguments_being_typed=True))

    def take_arguments(self, typed: str) -> None:
        """Reads the program again, since its working folder can follow from its arguments."""

        def taken(program: Project) -> None:
            if self._inputs.has_program(program):
                self.put_program(program)

        def refuse(why: Message) -> None:
            if self._inputs.has_program(known):
                self._put(replace(self._inputs, arguments_refusal=why))

        if known := self._inputs.program:
            read = partial(Project.read, known.path, here=known.top)
            self._read_program(lambda: read(split_words(typed, SYSTEM)), taken, refuse)
        self._put(replace(self._inputs, arguments_being_typed=False))

    def _read_program(
        self,
        read: Callable[[], Project],
        take: Callable[[Project], object],
        refuse: Callable[[Message], object],
    ) -> None:
        def count(change: int) -> None:
            self._put(replace(self._inputs, being_read=self._inputs.being_read + change))

        def taken(program: Project) -> None:
            take(program)
            count(-1)

        def refused(error: UserError) -> None:
            refuse(error.message)
            count(-1)

        count(1)
        self._store.jobs.start(Lane.READING, lambda: read().studied(), taken, refused)

    def _follow_up(self, given: Given) -> None:
        if given.bundles:
            self._store.bundles_given.emit(given.bundles)
        elif given.archive:
            self._store.archive_given.emit(given.archive)
        elif given.python:
            self._chooser.choose(str(given.python))
        elif given.program:  # whose project may have an environment of its own
            self._chooser.detect(shows_looking=False)
        else:
            self._chooser.select_likeliest()
