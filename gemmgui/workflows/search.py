"""Tries the candidate fixes, likeliest first, until one passes on a GPU."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from gemmgui.diagnosis.case import LiveCase
from gemmgui.diagnosis.engine import diagnose
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.fix import Fix, Tried
from gemmgui.fixes.registry import FIXES, fixes_for
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import msg
from gemmgui.machine.visibility import VISIBLE
from gemmgui.model.finding import Finding
from gemmgui.model.ids import Cause, Confidence, Device, Stage, Status, Variation
from gemmgui.model.run import Run, Trial
from gemmgui.model.settings import Overrides, merged
from gemmgui.model.signs import Sign
from gemmgui.workflows.lab import Lab

_MOST_FIXES_TOGETHER = 3
_MOST_OF_A_KIND = 3  # of a server's eight cards, the most promising
_NOT_FOR_THE_TEST = (Tried.NEVER, Tried.ON_THE_PROGRAM, Tried.LAST)
# CUDA alone would fail for the same reason, and that would read as a second fault.
_NEED_NO_CUDA_CHECK = (
    Cause.GPU_TOO_NEW,
    Cause.GPU_TOO_OLD,
    Cause.MEMORY_HELD_BY_OTHER_PROCESS,
    Cause.DRIVER_TOO_OLD,
)


@dataclass(frozen=True, kw_only=True)
class Attempt:
    fixes: tuple[Fix, ...]  # none for a variation
    trial: Trial


@dataclass(frozen=True, kw_only=True)
class Result:
    case: LiveCase  # with the trials that each added one change to its run
    findings: tuple[Finding, ...] = ()
    attempts: tuple[Attempt, ...] = ()  # every trial, in order


def search(case: LiveCase, lab: Lab, last_resort: bool = True) -> Result:
    """Experiments until the failure in `case` is cured or nothing is left to try, and then diagnoses it."""
    searcher = _Searcher(lab)
    if case.has_card and not case.run.was_busy:
        case, is_cured = searcher.descend(searcher.vary(case), ())
        if last_resort and not is_cured:
            case = searcher.give_up_on_the_gpu(case)
    findings = {finding.cause: finding for finding in diagnose(case)}
    for finding in searcher.underneath:
        findings.setdefault(
            finding.cause, replace(finding, evidence=(msg("evidence.underneath"), *finding.evidence))
        )
    return Result(case=case, findings=tuple(findings.values()), attempts=tuple(searcher.attempts))


class _Searcher:
    """Each method takes a case, and returns it with what its experiments showed."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self.attempts: list[Attempt] = []
        self.underneath: list[Finding] = []  # what showed once a first fix was in place

    def vary(self, case: LiveCase) -> LiveCase:
        """Runs the trials that only teach something, and that no fix repeats."""
        causes = {finding.cause for finding in diagnose(case)}
        lacks_files = Cause.LIBRARY_MISSING in causes or (case.import_failed and case.log.has(Sign.DLL_LOAD))
        if lacks_files and (activated := self._lab.run_activated(case)):
            run, setup = activated
            case = self._noted(replace(case, setup=setup), (), Trial(run=run, variation=Variation.ACTIVATE))
        if Cause.GPU_HIDDEN in causes and _unhiding_would_teach_something(case):
            overrides = Overrides(settings=case.setup.settings, variables={VISIBLE: None})
            run = self._lab.run(overrides, msg(f"run.{Variation.UNHIDE}"))
            self.underneath += diagnose(replace(case, run=run, trials=()))
            case = self._noted(case, (), Trial(run=run, variation=Variation.UNHIDE))
        return case

    def descend(self, case: LiveCase, so_far: tuple[Fix, ...]) -> tuple[LiveCase, bool]:
        """Adds one fix at a time to the run, which had `so_far`. Also returns whether one cured it."""
        tried: list[Fix] = []
        while fix := next((each for each in _candidates(case, so_far) if each not in tried), None):
            tried.append(fix)
            case = self._attempt(case, (*so_far, fix))
            trial = case.trials[-1]
            is_cured = trial.passed
            if _got_further(case.run, trial.run):
                deeper = _as_left_by(trial, fix, case)
                if not is_cured and len(trial.fixes) < _MOST_FIXES_TOGETHER:
                    deeper, is_cured = self.descend(deeper, (*so_far, fix))
                # Another card's troubles matter only if it is to be offered.
                if is_cured or case.run.device is not Device.GPU:
                    sure = [each for each in diagnose(deeper) if each.confidence is not Confidence.POSSIBLE]
                    self.underneath[:0] = sure
            if is_cured:
                return case, True
        return case, False

    def give_up_on_the_gpu(self, case: LiveCase) -> LiveCase:
        """Checks CUDA without TensorFlow, if the failure may lie there, and tries the last resort."""
        is_explained = case.run.gpu_lost or any(
            each.cause in _NEED_NO_CUDA_CHECK for each in diagnose(case)[:1]
        )
        if (case.failed_on_gpu or case.import_failed) and not is_explained:
            case = replace(case, cuda_check=self._lab.check_cuda(case))
        runs = [case.run, *(trial.run for trial in case.trials)]
        if not case.worked_on_gpu and any(run.stage is not Stage.LOAD and not run.passed for run in runs):
            for kind in _tried(Tried.LAST):
                for fix in kind.propose(Situation.after(case)):
                    case = self._attempt(case, (fix,))
        return case

    def _attempt(self, case: LiveCase, fixes: tuple[Fix, ...]) -> LiveCase:
        overrides = reduce(
            Overrides.plus, (fix.overrides for fix in fixes), Overrides(settings=case.setup.settings)
        )
        run = self._lab.run(overrides, msg("run.trial", fixes=[fix.offer.title for fix in fixes]))
        return self._noted(case, fixes, Trial(run=run, fixes=tuple(fix.id for fix in fixes)))

    def _noted(self, case: LiveCase, fixes: tuple[Fix, ...], trial: Trial) -> LiveCase:
        self.attempts.append(Attempt(fixes=fixes, trial=trial))
        return case.with_trial(trial)


def _tried(when: Tried) -> list[type[Fix]]:
    return [kind for kind in FIXES.values() if kind.tried is when]


def _candidates(case: LiveCase, so_far: Sequence[Fix]) -> Iterator[Fix]:
    findings, situation = diagnose(case), Situation.after(case)
    kinds = [kind for kind in fixes_for(findings) if kind.tried not in _NOT_FOR_THE_TEST]
    kinds = [kind for kind in kinds if not issubclass(kind, Downloadable)]
    if case.failed_on_gpu and case.run.status in (Status.FAILED, Status.CRASHED) and not case.run.gpu_lost:
        kinds += _tried(Tried.AFTER_ANY_FAILURE)
        if all(finding.confidence is Confidence.POSSIBLE for finding in findings):
            kinds += _tried(Tried.ALSO_IF_UNEXPLAINED)
    for kind in dict.fromkeys(kinds):
        if case.framework in kind.frameworks and not any(isinstance(fix, kind) for fix in so_far):
            useful = [fix for fix in kind.propose(situation) if fix.could_change_anything(situation)]
            yield from useful[:_MOST_OF_A_KIND]


def _unhiding_would_teach_something(case: LiveCase) -> bool:
    """Whether to try with no GPU hidden. People hide the GPU to silence another error, which would come back.

    With one card, choosing it shows the same, unless the script hides it again after its import.
    """
    assignments = [hint.assignment for hint in case.setup.hints if hint.assignment]
    hides_it_late = any(each.name == VISIBLE and each.after_import for each in assignments)
    return (
        (len(case.machine.gpus) > 1 or hides_it_late) and not case.machine.in_job and not case.import_failed
    )


def _got_further(before: Run, after: Run) -> bool:
    """Whether a trial met a different obstacle, which another fix may clear."""
    other_card = bool(after.gpu and before.gpu and after.gpu.uuid != before.gpu.uuid)
    found_card = bool(after.cuda_devices and not before.cuda_devices)
    return other_card or found_card or (after.device is Device.GPU and before.device is not Device.GPU)


def _as_left_by(trial: Trial, fix: Fix, case: LiveCase) -> LiveCase:
    """The case that there would be with this fix applied."""
    settings = merged(case.setup.settings, fix.overrides.settings or ())
    return replace(case, setup=replace(case.setup, settings=settings), run=trial.run, trials=())
