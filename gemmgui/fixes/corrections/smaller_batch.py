"""smaller-batch: lowers the batch size to one that fits, with room to spare."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from gemmgui.diagnosis.readings import data_set_did_not_fit, shape_that_did_not_fit
from gemmgui.fixes.abilities import Tunable
from gemmgui.fixes.corrections.correction import Correction
from gemmgui.fixes.fix import Fix
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import Cause, FixId
from gemmgui.model.program import ChangedLine, Edit
from gemmgui.model.report import Offer
from gemmgui.model.run import Run
from gemmgui.model.settings import Overrides
from gemmgui.model.signs import Sign

if TYPE_CHECKING:
    from gemmgui.fixes.corrections.batch_sites import Site
    from gemmgui.fixes.situation import Situation

_FIRST_CUT = 8  # a run that passes takes seconds, and one that does not waits 10 s more
_MOST_USED = 0.85  # of TensorFlow's memory, that still leaves room to spare


@dataclass(frozen=True, kw_only=True)
class SmallerBatch(Correction, Tunable):
    id = FixId.SMALLER_BATCH
    cures = (Cause.OUT_OF_MEMORY,)

    sites: tuple[Site, ...]
    arguments: tuple[str, ...]
    size: int
    failure: Run | None = field(default=None, compare=False)  # the run that it is to cure
    has_no_effect: bool = field(default=False, compare=False)  # on what did not fit

    @classmethod
    def propose(cls, situation: Situation) -> list[SmallerBatch]:
        from gemmgui.fixes.corrections.batch_sites import batch_sites

        project, failure = situation.being_cured, situation.tested.run if situation.tested else None
        if not project or (failure and data_set_did_not_fit(failure.log)):
            return []
        sites = tuple(site for site in batch_sites(project.entry, project.arguments) if site.size > 1)
        size = max((site.size for site in sites), default=0) // 2
        fix = cls(source=project.entry, sites=sites, arguments=project.arguments, size=size, failure=failure)
        return [fix] if sites else []

    @classmethod
    def why_not(cls, situation: Situation) -> Message | None:
        is_data_set = situation.tested and data_set_did_not_fit(situation.tested.log)
        unfound = situation.being_cured and not is_data_set and not cls.propose(situation)
        return msg("note.batch-unfound") if unfound else None

    @property
    def _largest(self) -> int:
        return max(site.size for site in self.sites)

    @property
    def edits(self) -> tuple[Edit, ...]:
        from gemmgui.fixes.corrections.batch_sites import InText

        larger = [each for each in self.sites if isinstance(each, InText) and each.size > self.size]
        return tuple(
            Edit(self.source.path, each.start, each.end, each.form.format(self.size), msg("edit.batch"))
            for each in larger
        )

    @property
    def overrides(self) -> Overrides:
        from gemmgui.fixes.corrections.batch_sites import InArguments

        words = list(self.arguments)
        for site in (each for each in self.sites if isinstance(each, InArguments) and each.size > self.size):
            if site.index is None:
                words.insert(0, site.form.format(self.size))  # ahead of any subcommand
            else:
                words[site.index] = site.form.format(self.size)
        return Overrides(edits=self.edits, arguments=tuple(words))

    @property
    def offer(self) -> Offer:
        from gemmgui.model.ids import SYSTEM
        from gemmgui.system.shell import command_line

        changes, words = self.changed_lines, self.overrides.arguments or ()
        if words != self.arguments:
            before, after = (
                command_line([self.source.path.name, *w], SYSTEM) for w in (self.arguments, words)
            )
            changes += (ChangedLine(place=None, reason=msg("edit.batch"), before=before, after=after),)
        return self._offer(
            title=msg("title.smaller-batch", old=self._largest, new=self.size),
            change=msg("change.smaller-batch"),
            changes=changes,
        )

    def tuned(self, rehearse: Callable[[Fix], Run]) -> SmallerBatch:
        def at(size: int) -> Run:
            return rehearse(replace(self, size=size))

        is_after_training = bool(self.failure and self.failure.failed_after_training)
        if self.failure and is_after_training and _is_the_same_tensor(self.failure, at(1)):
            return replace(self, size=1, has_no_effect=True)
        return replace(self, size=safe_size(self._largest, at, only_for_training=not is_after_training))

    @property
    def why_it_failed(self) -> Message | None:
        if self.has_no_effect:
            return msg("note.batch-has-no-part")
        return msg("note.batch-of-one") if self.size == 1 else None


def _is_the_same_tensor(one: Run, other: Run) -> bool:
    shapes = [shape_that_did_not_fit(run.log)[0] for run in (one, other)]
    return bool(shapes[0]) and shapes[0] == shapes[1] and one.log.user_line == other.log.user_line


def safe_size(too_large: int, rehearse: Callable[[int], Run], only_for_training: bool = True) -> int:
    """A power of two with room to spare that is at least half the largest that fits. Failing that, 1.

    With `only_for_training`, memory that runs out after the training is another fault.
    """
    fails = 1 << (too_large - 1).bit_length()  # the least power of two that is known not to fit
    fits, is_roomy, size = 0, False, max(1, fails // _FIRST_CUT)
    while True:
        run = rehearse(size)
        lacks_memory = run.log.has(Sign.TENSOR_OOM) and not run.passed
        if lacks_memory and not (only_for_training and run.failed_after_training):
            fails = size
        elif not (
            run.passed or run.failed_after_training
        ):  # a fault that must be cured before a size is judged
            return size
        else:
            fits, is_roomy = size, _has_room_to_spare(run)
        if is_roomy and fails <= 4 * fits:
            return fits
        if fails <= 2 * fits or fails == 1:
            return max(1, fits // 2)
        size = _halfway(fits, fails) if fits else max(1, fails // _FIRST_CUT)


def _has_room_to_spare(run: Run) -> bool:
    """False where TensorFlow is too old to tell."""
    return bool(run.peak_mib and run.log.granted_mib and run.peak_mib <= _MOST_USED * run.log.granted_mib)


def _halfway(low: int, high: int) -> int:
    """Between two powers of two, by their exponents, and nearer the one that passed."""
    return 1 << (low.bit_length() + high.bit_length()) // 2 - 1
