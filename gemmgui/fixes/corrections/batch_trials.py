"""Rehearses one way to lower a batch size, and holds each rehearsal against the others."""

from collections.abc import Callable

from gemmgui.diagnosis.readings import shape_that_did_not_fit
from gemmgui.fixes.corrections.batch_sites import Lowering, failing_call
from gemmgui.fixes.corrections.safe_size import safe_size
from gemmgui.fixes.corrections.same_experiment import is_same_experiment
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.run import Run
from gemmgui.model.signs import Sign


class RuledOut(Exception):
    """This way does not reach the failing call, or it reaches more than the batch."""

    def __init__(self, why: Message) -> None:
        super().__init__(why.id)
        self.why = why


class BatchTrials:
    def __init__(self, way: Lowering, failure: Run, rehearse: Callable[[int], Run]) -> None:
        self._way, self._failure, self._rehearse = way, failure, rehearse
        self._fed = failing_call(failure)
        self._runs = {way.size: failure}  # by batch size

    def best_size(self) -> int:
        size = self._even_share(safe_size(self._way.size, self._at_about, self._is_too_large))
        run = self._at(size)
        compared = {
            each.places for other in self._runs.values() if other is not run for each in other.feedings
        }
        has_other_uses = any(site.names for site in self._way.sites)
        if size > 1 and has_other_uses and any(each.places not in compared for each in run.feedings):
            self._at(size // 2)  # no other run got as far, so none shows what the later calls were given
        return size

    def _even_share(self, most: int) -> int:
        """Where steps are counted, a size that divides the old one covers exactly the same data."""
        divisors = (size for size in range(most, most // 2, -1) if self._way.size % size == 0)
        return next(divisors, most) if self._way.counts else most

    def _at_about(self, size: int) -> Run:
        return self._at(self._even_share(size))

    def _at(self, size: int) -> Run:
        run = self._rehearse(size)
        if not all(is_same_experiment(run, size, other, its) for its, other in self._runs.items()):
            raise RuledOut(msg("note.batch-changes-more"))
        if self._had_no_effect(run):
            is_evaluation = self._failure.failed_after_training
            raise RuledOut(msg("note.batch-has-no-part" if is_evaluation else "note.batch-unfound"))
        self._runs[size] = run
        return run

    def _had_no_effect(self, run: Run) -> bool:
        if not run.broke_off or run.failed_at != self._failure.failed_at:
            return False
        if self._fed and self._fed.size and (now := failing_call(run)):
            return now.size == self._fed.size and not self._was_lowered_before
        before, after = (shape_that_did_not_fit(each.log)[0] for each in (self._failure, run))
        return self._failure.failed_after_training and before == after

    @property
    def _was_lowered_before(self) -> bool:
        """Whether it was, or the data is less than one batch. Either way, a size may leave the call as it
        is."""
        return bool(self._fed and self._fed.size and self._fed.size < self._way.size)

    def _is_too_large(self, run: Run) -> bool:
        """Whether memory ran out in a call that this way reaches. Anywhere else, that is another fault."""
        if not (run.broke_off and run.log.has(Sign.TENSOR_OOM)):
            return False
        if run.failed_at == self._failure.failed_at:
            return True
        fed = failing_call(run)
        is_reached = not (fed and fed.size) or self._runs.get(fed.size or 0) is run
        return is_reached and not run.failed_after_training
