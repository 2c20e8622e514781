"""Tries fixes on the user's own program, one fault after another, until it reaches its end."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from gemmgui.diagnosis.case import ProgramCase
from gemmgui.diagnosis.engine import diagnose
from gemmgui.diagnosis.readings import start_failure
from gemmgui.experiments.names import NameLookup
from gemmgui.experiments.observer import Observer
from gemmgui.fixes.abilities import Downloadable, NeedsPackages, Tunable
from gemmgui.fixes.corrections.correction import changed_in_place
from gemmgui.fixes.corrections.update_code import UpdateCode
from gemmgui.fixes.fix import Fix, Tried
from gemmgui.fixes.installing.installers import InstallFailed
from gemmgui.fixes.registry import FIXES, fixes_for
from gemmgui.fixes.repair import RepairPackages
from gemmgui.fixes.repair.neighbours import WouldBreak
from gemmgui.fixes.situation import Situation
from gemmgui.fixes.tf1_mode import Tf1Mode
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.finding import Finding
from gemmgui.model.ids import Cause, Device, Status
from gemmgui.model.program import Hurdle
from gemmgui.model.run import Run, Trial
from gemmgui.model.signs import GPU_FAILURES, Sign
from gemmgui.project.project import Project
from gemmgui.workflows.hurdles import Advance, hurdle_ahead, passed_hurdles

Fixes = tuple[Fix, ...]
Rehearse = Callable[[Fixes], ProgramCase]
_MOST_FAULTS = 8
_PATH_OR_NUMBER = re.compile(r"[/\\].*|\d\w*")  # which can differ between two runs with one error
_MOST_OF_A_KIND = 3


class _Declined(Exception):
    """The user did not agree to a download."""


@dataclass(frozen=True, kw_only=True)
class Search:
    first: ProgramCase  # the rehearsal of the program as it is
    fixes: Fixes  # those that got it furthest
    last: ProgramCase  # the rehearsal with them
    passed_faults: tuple[Finding, ...]  # what they got it past, in order
    hurdles: tuple[Hurdle, ...]  # the same, as the user is told it
    failed: Fixes  # those that did not get it past the fault that is left
    trials: tuple[Trial, ...]
    notes: tuple[Message, ...]  # on fixes that could not be had, or did not help
    untried: Fix | None  # the one that was next, and was not downloaded
    needs_own_environment: bool  # since a repair would break another package

    @property
    def trains(self) -> bool:
        """Whether steps finish with these fixes, on the GPU if there is one, whatever fails later."""
        return bool(self.last.run.steps) and (self.last.run.device is Device.GPU or self.last.cpu_will_do)


def search_for_cure(
    rehearse: Rehearse, project: Project | None, observer: Observer, spares_files: bool = False
) -> Search:
    """Tries fixes until the program reaches its end. `rehearse` runs the project with the given ones.

    With `spares_files`, a setting is tried before a rewrite that would change the user's own files.
    """
    return _Searcher(rehearse, project, observer, spares_files).run()


class _Searcher:
    def __init__(
        self, rehearse: Rehearse, project: Project | None, observer: Observer, spares_files: bool
    ) -> None:
        self._rehearse, self._project, self._observer = rehearse, project, observer
        self._spares_files, self._names = spares_files, NameLookup(observer.cancel)
        self._untried: Fix | None = None
        self._needs_own_environment = False
        self._rehearsed: list[tuple[Fixes, ProgramCase]] = []
        self._notes: list[Message | None] = []
        self._advances: list[Advance] = []
        self._failed: list[Fix] = []

    def run(self) -> Search:
        fixes: Fixes = ()
        for _ in range(_MOST_FAULTS):
            case = self._with(fixes)
            self._notes, self._failed = [], []
            further = None if case.is_cured or _shows_no_fault(case.run) else self._past_this_fault(fixes)
            if not further:
                break
            self._advances.append(self._advance(fixes, further))
            fixes, self._failed = further, []
            self._observer.met(passed_hurdles(self._advances, fixes))
        if (cured := self._with(fixes)).is_cured:
            fixes = self._only_what_is_needed(fixes)
            if update := self._for_misreading(fixes):
                fixes = (*fixes, update)
                self._advances.append(Advance(update.misreading, cured, (update,), self._with(fixes)))
        faults: dict[object, Finding] = {}
        for fault in filter(None, (each.fault for each in self._advances)):
            faults.setdefault((fault.cause, fault.calls_for), fault)
        trials = [
            Trial(run=case.run, fixes=tuple(fix.id for fix in tried), needs_no_gpu=case.cpu_will_do)
            for tried, case in self._rehearsed
            if tried
        ]
        return Search(
            first=self._with(()),
            fixes=fixes,
            last=self._with(fixes),
            passed_faults=tuple(faults.values()),
            hurdles=passed_hurdles(self._advances, fixes),
            failed=tuple(self._failed),
            trials=tuple(trials),
            notes=tuple(filter(None, self._notes)),
            untried=self._untried,
            needs_own_environment=self._needs_own_environment,
        )

    def _advance(self, fixes: Fixes, further: Fixes) -> Advance:
        """Names the fault that was passed. It is confirmed if its own fix is what got past it."""
        before, after = self._with(fixes), self._with(further)
        trial = Trial(run=after.run, fixes=tuple(fix.id for fix in further), needs_no_gpu=before.cpu_will_do)
        findings = diagnose(before.with_trial(trial) if trial.passed else before)
        added = [fix for fix in further if fix not in fixes]
        answered = [each for each in findings if any(fix.answers(each) for fix in added)]
        fault = answered[0].as_confirmed if answered else _as_cured_by(added, findings)
        return Advance(fault, before, tuple(added), after)

    def _tell_progress(self, fixes: Fixes, fault: Finding | None) -> None:
        ahead = hurdle_ahead(fault, self._with(fixes).run, self._failed, fixes)
        self._observer.met((*passed_hurdles(self._advances, fixes), ahead))

    def _with(self, fixes: Fixes) -> ProgramCase:
        """The rehearsal with these fixes. None is run twice."""
        for tried, case in self._rehearsed:
            if len(tried) == len(fixes) and all(fix in tried for fix in fixes):
                return case
        self._rehearsed.append((fixes, self._rehearse(fixes)))
        return self._rehearsed[-1][1]

    def _tuned(self, fix: Fix, fixes: Fixes) -> Fixes:
        """Adds the fix at its best, in place of any other of its kind."""
        others = tuple(each for each in fixes if each.id is not fix.id)
        if isinstance(fix, Tunable):
            fix = fix.tuned(lambda variant: self._with((*others, variant)).run)
        return (*others, fix)

    def _past_this_fault(self, fixes: Fixes) -> Fixes | None:
        before, self._untried = self._with(fixes), None
        fault = next(iter(diagnose(before)), None)
        self._tell_progress(fixes, fault)
        for candidate in self._candidates(before, fixes):
            try:
                tried = self._added(candidate, before, fixes)
            except WouldBreak as refusal:
                self._notes.append(refusal.message)
                self._needs_own_environment = True
                continue
            except InstallFailed as failure:
                self._notes.append(failure.message)
                continue
            except _Declined:
                break
            if not tried:
                continue
            self._untried = None
            if not _is_ruled_out(tried) and _has_helped(tried[-1], before, self._with(tried)):
                return tried
            if isinstance(tried[-1], Tunable | Downloadable):
                self._notes.append(tried[-1].why_it_failed)
            self._failed.append(tried[-1])
            self._tell_progress(fixes, fault)
        return None

    def _added(self, fix: Fix | None, case: ProgramCase, fixes: Fixes) -> Fixes | None:
        """The fixes with this one, and with any packages that it needs. None if those cannot be had."""
        while isinstance(fix, NeedsPackages) and fix.lacks:
            if not (repair := RepairPackages.providing(fix.lacks, self._situation(case, fixes))):
                return None
            fixes = self._tuned(self._fetched(repair), fixes)
            fix = fix.with_packages(self._situation(case, fixes))
        return self._tuned(self._fetched(fix), fixes) if fix else None

    def _fetched(self, fix: Fix) -> Fix:
        """Downloads what it needs, with consent. One that is declined or fails is left as `untried`."""
        if not isinstance(fix, Downloadable):
            return fix
        earlier, self._untried = self._untried, fix
        if not (choices := self._observer.agrees(fix.offer)):
            raise _Declined
        try:
            return fix.with_choices(choices).fetched(self._observer)
        except WouldBreak:
            self._untried = earlier
            raise

    def _situation(self, case: ProgramCase, fixes: Fixes) -> Situation:
        return Situation(
            setup=case.setup,
            card=case.run.gpu,
            tested=case,
            being_cured=self._project,
            so_far=fixes,
            names=self._names,
        )

    def _candidates(self, case: ProgramCase, fixes: Fixes) -> Iterator[Fix]:
        situation = self._situation(case, fixes)

        def useful(kind: type[Fix]) -> Iterator[Fix]:
            self._notes.append(kind.why_not(situation))
            proposed = (fix for fix in kind.propose(situation) if fix.could_change_anything(situation))
            return islice(proposed, _MOST_OF_A_KIND)

        kinds = (kind for kind in _kinds_for(case, diagnose(case)) if case.framework in kind.frameworks)
        for kind in dict.fromkeys(kinds):
            for fix in useful(kind) if kind.tried not in (Tried.NEVER, Tried.LAST) else ():
                if self._spares_files and isinstance(fix, UpdateCode) and len(fix.sources) > 1 and not fixes:
                    yield from useful(Tf1Mode) if fix.lacks or changed_in_place([fix]) else ()
                yield fix

    def _for_misreading(self, fixes: Fixes) -> UpdateCode | None:
        """The rewrite that a working program needs to be the same experiment. One left out is noted."""
        if not (update := UpdateCode.for_misreading(self._situation(self._with(fixes), fixes))):
            return None
        would_block_the_cure = bool(fixes) and self._spares_files and changed_in_place([update])
        if not would_block_the_cure and self._with((*fixes, update)).is_cured:
            return update
        self._notes.append(msg("note.misread", places=[each.place for each in update.changed_lines]))
        return None

    def _only_what_is_needed(self, fixes: Fixes) -> Fixes:
        """Drops each fix that a later one has made needless, and tunes the others again beside it."""
        order = [fix.id for fix in fixes]
        for fix in fixes[:-1]:
            without = tuple(each for each in fixes if each.id is not fix.id)
            fixes = next(
                (each for each in self._in_place_of(fix, without) if self._with(each).is_cured), fixes
            )
        return tuple(sorted(fixes, key=lambda fix: order.index(fix.id)))

    def _in_place_of(self, fix: Fix, others: Fixes) -> Iterator[Fixes]:
        yield others
        if not _is_ruled_out(tuned := self._tuned(fix, others)):
            yield tuned


def _as_cured_by(added: Sequence[Fix], findings: Sequence[Finding]) -> Finding | None:
    """The fault, where a fix that was only a guess got past it. What looked like a bug was then none."""
    first = next(iter(findings), None)
    if not first or first.cause is not Cause.NOT_A_GPU_PROBLEM:
        return first and first.as_confirmed
    if not first.blamed_error:
        return first.as_confirmed
    kind = "lacks.today" if any(isinstance(fix, UpdateCode | Tf1Mode) for fix in added) else "lacks.versions"
    summary = msg(kind, error=first.blamed_error)
    return replace(first.as_confirmed, summary=summary, blamed_error=None, steps=())


def _is_ruled_out(fixes: Fixes) -> bool:
    return any(isinstance(fix, Tunable) and fix.is_ruled_out for fix in fixes)


def _shows_no_fault(run: Run) -> bool:
    """It had to be left before it trained, so no trial could tell whether a fix helps."""
    return bool(run.unchecked) and not run.steps


def _kinds_for(case: ProgramCase, findings: Sequence[Finding]) -> Iterator[type[Fix]]:
    """A correction comes first, since it removes what a setting would only overrule."""
    first = findings[0].cause if findings else None
    if first in (Cause.NOT_A_GPU_PROBLEM, Cause.TENSORFLOW_BROKEN):
        yield UpdateCode
    yield from (kind for kind in fixes_for(findings[:1]) if kind.tried is Tried.ON_THE_PROGRAM)
    yield from (kind for kind in fixes_for(findings) if kind.tried is not Tried.ON_THE_PROGRAM)
    if first in (None, Cause.NOT_A_GPU_PROBLEM):  # a clash can look like any bug, or only lose the GPU
        yield RepairPackages
    failed_there = case.failed_on_gpu or (case.run.status is Status.CRASHED and case.run.device is Device.GPU)
    if failed_there and first not in (Cause.OUT_OF_MEMORY, Cause.NOT_A_GPU_PROBLEM):
        yield from (kind for kind in FIXES.values() if kind.tried is Tried.AFTER_ANY_FAILURE)


def _obstacles(case: ProgramCase) -> set[object]:
    """What stopped it, read from the run itself, since a diagnosis changes with the settings alone."""
    log = case.log
    lacks = {"room to start": start_failure(log), "memory": log.has(Sign.TENSOR_OOM)}
    if found := {name for name, is_lacking in lacks.items() if is_lacking}:
        return {(name, case.run.failed_after_training) for name in found}
    if failures := log.all(*GPU_FAILURES):
        # Only the first counts. What follows it varies from run to run: a traceback, a crash, or both.
        return {failures[0].kind}
    errors = [_PATH_OR_NUMBER.sub("", line) for line in log.lines(Sign.CODE_ERROR, Sign.PLAIN_ERROR)]
    return {(case.run.device, case.run.status, *errors[-1:], log.user_line)}


def _has_helped(fix: Fix, before: ProgramCase, after: ProgramCase) -> bool:
    """Keras 2 words every error in its own way, so as a guess it must get the program past the line."""
    is_a_guess = isinstance(fix, UpdateCode) and fix.update.is_a_guess
    is_at_the_same_line = after.run.broke_off and after.run.failed_at == before.run.failed_at
    return _got_further(before, after) and not (is_a_guess and is_at_the_same_line)


def _got_further(before: ProgramCase, after: ProgramCase) -> bool:
    lost_the_gpu = before.run.device is Device.GPU and after.run.device is not Device.GPU
    has_passed_it = bool(_obstacles(before) - _obstacles(after)) or _fails_in_a_later_call(
        before.run, after.run
    )
    return after.is_cured or (has_passed_it and not lost_the_gpu)


def _fails_in_a_later_call(before: Run, after: Run) -> bool:
    return (
        after.failed_at != before.failed_at
        and len(after.feedings) > len(before.feedings)
        and bool(after.steps)
    )
