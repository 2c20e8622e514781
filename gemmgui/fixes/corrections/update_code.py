"""update-code: rewrites what the installed packages no longer accept, keeping its meaning."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce

from gemmgui.diagnosis.case import LiveCase
from gemmgui.diagnosis.entries import known_errors_in
from gemmgui.diagnosis.mismatches import final_traceback
from gemmgui.fixes.abilities import NeedsPackages
from gemmgui.fixes.corrections.correction import Correction, changed_in_place
from gemmgui.fixes.fix import Fix
from gemmgui.fixes.repair import package_versions
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import version
from gemmgui.model.finding import Finding
from gemmgui.model.ids import Cause, Confidence, FixId
from gemmgui.model.installed import InstalledNames
from gemmgui.model.program import ChangedLine, Edit, Failure, Update
from gemmgui.model.report import Offer
from gemmgui.model.settings import Overrides
from gemmgui.system.processes import user_variables

_OF_AN_INTERFACE = re.compile(r"-packages[/\\]keras[/\\]|'[A-Z]\w+(?<!NoneType)' object has no attribute")


@dataclass(frozen=True, kw_only=True)
class UpdateCode(Correction, NeedsPackages):
    id = FixId.UPDATE_CODE
    cures = ()  # a known error may call for it, and `cure` tries it on any error in the program

    update: Update = field(repr=False)
    failures: tuple[Failure, ...] = field(compare=False)  # all that it was worked out from

    @classmethod
    def propose(cls, situation: Situation) -> Iterator[UpdateCode]:
        """For the installed Keras, and then for Keras 2. Each asks the environment, so they come singly."""
        if not (project := situation.being_cured):
            return
        earlier = (fix.overrides for fix in situation.so_far if isinstance(fix, Fix))
        variables = reduce(Overrides.plus, earlier, Overrides()).applied_to(user_variables())

        def ask(names: set[str], more_variables: dict[str, str]) -> InstalledNames:
            return situation.names.ask(situation.environment.python, names, variables | more_variables)

        # LibCST takes as long to import as all of gemmgui, and nothing else needs it.
        from gemmgui.rewrites.update import updates

        failures = tuple(_failures(situation))
        for update in updates(project, situation.tensorflow, package_versions(situation), ask, failures):
            if update.changes or update.lacks:
                yield cls(sources=tuple(project.sources), update=update, failures=failures)

    @classmethod
    def for_misreading(cls, situation: Situation) -> UpdateCode | None:
        """The update for a program that runs to its end, if it does not run as it was meant to."""
        project = situation.being_cured
        if not project or any(isinstance(fix, UpdateCode) for fix in situation.so_far):
            return None
        ignores_rate = project.habits.rate_as_lr and version(situation.tensorflow, 2) >= (2, 11)
        fix = next(cls.propose(situation), None) if ignores_rate or project.habits.two_meanings else None
        return fix if fix and fix.update.mends_a_misreading and not fix.lacks else None

    @property
    def misreading(self) -> Finding:
        summary = msg("misread.lines")
        return Finding(cause=Cause.NOT_A_GPU_PROBLEM, confidence=Confidence.CONFIRMED, summary=summary)

    @property
    def lacks(self) -> tuple[str, ...]:
        return self.update.lacks

    def with_packages(self, situation: Situation) -> UpdateCode | None:
        alike = (fix for fix in self.propose(situation) if fix.update.keras_2 >= self.update.keras_2)
        return next(alike, None)

    def could_change_anything(self, situation: Situation) -> bool:
        """Keras 2 is tried only if the program shows its age, or the error may be of Keras 3."""
        earlier = [fix for fix in situation.so_far if isinstance(fix, UpdateCode)]
        if any(fix == self or fix.update.keras_2 > self.update.keras_2 for fix in earlier):
            return False
        if self.update.keras_2 and any(
            isinstance(fix, Fix) and fix.id is FixId.KERAS_ON_PYTORCH for fix in situation.so_far
        ):
            return False
        is_dated = bool(earlier or situation.written_for.year)
        return not self.update.is_a_guess or is_dated or _may_be_of_keras_3(situation.tested)

    @property
    def edits(self) -> tuple[Edit, ...]:
        return tuple(piece for change in self.update.changes for piece in change.pieces)

    @property
    def changed_lines(self) -> tuple[ChangedLine, ...]:
        names_files = bool(changed_in_place([self]))
        return tuple(
            source.changed_lines(change.lines, names_the_file=names_files and not source.is_notebook)
            for source in self.edited_sources
            for change in self.update.changes
            if change.lines.file == source.path
        )

    @property
    def offer(self) -> Offer:
        change = msg("change.update-code-keras-2" if self.update.keras_2 else "change.update-code")
        return self._offer(change=change, changes=self.changed_lines)


def _failures(situation: Situation) -> Iterator[Failure]:
    """The errors of earlier rehearsals, and of the last. A few rewrites are safe only where one was met."""
    for fix in situation.so_far:
        yield from fix.failures if isinstance(fix, UpdateCode) else ()
    if (case := situation.tested) and case.run.failed_at:
        yield Failure(case.run.failed_at[-1], final_traceback(case.log.excerpt))


def _may_be_of_keras_3(case: LiveCase | None) -> bool:
    """Whether a known error says so, or an unknown one is of the kind that a changed interface gives."""
    errors = known_errors_in(case) if case else []
    if errors or not case:
        return any(FixId.UPDATE_CODE in error.fixes for error in errors)
    return bool(_OF_AN_INTERFACE.search(final_traceback(case.log.excerpt)))
