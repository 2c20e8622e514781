"""smaller-batch: lowers the batch size that the failing call received, and nothing else of the experiment."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from gemmgui.diagnosis.readings import data_set_did_not_fit
from gemmgui.fixes.abilities import Tunable
from gemmgui.fixes.corrections.batch_sites import Lowering, ways_to_lower
from gemmgui.fixes.corrections.batch_trials import BatchTrials, RuledOut
from gemmgui.fixes.corrections.correction import Correction
from gemmgui.fixes.fix import Fix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import Message, joined, msg
from gemmgui.model.ids import SYSTEM, Cause, FixId
from gemmgui.model.program import ChangedLine, Edit
from gemmgui.model.report import Offer
from gemmgui.model.run import Run
from gemmgui.model.settings import Overrides
from gemmgui.project.values import InArguments, InText, Origin, Values
from gemmgui.system.shell import command_line


@dataclass(frozen=True, kw_only=True)
class SmallerBatch(Correction, Tunable):
    id = FixId.SMALLER_BATCH
    cures = (Cause.OUT_OF_MEMORY,)

    arguments: tuple[str, ...]
    way: Lowering
    size: int
    earlier: tuple[tuple[Lowering, int], ...] = ()  # for the calls that failed before this one
    failure: Run = field(compare=False)  # the run that it is to cure
    objection: Message | None = field(default=None, compare=False)

    @classmethod
    def propose(cls, situation: Situation) -> list[SmallerBatch]:
        project, case = situation.being_cured, situation.tested
        if not project or not case or data_set_did_not_fit(case.log):
            return []
        earlier = next((fix._sizes for fix in situation.so_far if isinstance(fix, cls)), ())
        values, lowered = Values(project), {site: size for way, size in earlier for site in way.sites}
        return [
            cls(
                sources=(*values.code, *values.settings),
                arguments=project.arguments,
                way=way,
                size=way.size // 2,
                earlier=tuple(each for each in earlier if not set(each[0].sites) & set(way.sites)),
                failure=case.run,
            )
            for way in ways_to_lower(values, case.run, lowered)
        ]

    @classmethod
    def why_not(cls, situation: Situation) -> Message | None:
        case = situation.tested
        if not situation.being_cured or not case or data_set_did_not_fit(case.log) or cls.propose(situation):
            return None
        return msg("note.batch-has-no-part" if case.run.failed_after_training else "note.batch-unfound")

    @property
    def _sizes(self) -> tuple[tuple[Lowering, int], ...]:
        return (*self.earlier, (self.way, self.size))

    def _numbers(self) -> Iterator[tuple[Origin, str, Message]]:
        """Each place, with its new text and the reason."""
        counts: dict[Origin, int] = {}
        for way, size in self._sizes:
            larger = (site for site in way.sites if site.number > size)
            yield from ((site, site.form.format(size), msg("edit.batch")) for site in larger)
            counts |= {
                each: max(counts.get(each, 0), -(-each.number * way.size // size)) for each in way.counts
            }
        yield from ((each, each.form.format(number), msg("edit.steps")) for each, number in counts.items())

    @property
    def edits(self) -> tuple[Edit, ...]:
        return tuple(
            Edit(site.file, site.start, site.end, text, reason)
            for site, text, reason in self._numbers()
            if isinstance(site, InText)
        )

    @property
    def overrides(self) -> Overrides:
        words = list(self.arguments)
        for site, text, _ in self._numbers():
            if isinstance(site, InArguments):
                words[site.index] = text
        return Overrides(edits=self.edits, arguments=tuple(words))

    @property
    def offer(self) -> Offer:
        changes, words = self.changed_lines, self.overrides.arguments or ()
        if words != self.arguments:
            name = self.source.path.name
            before, after = (command_line([name, *each], SYSTEM) for each in (self.arguments, words))
            reason, part = msg("edit.batch"), msg("part.arguments")
            changes += (ChangedLine(place=None, reason=reason, before=before, after=after, part=part),)
        titles = (msg("title.smaller-batch", old=way.size, new=size) for way, size in self._sizes)
        return self._offer(
            title=joined("both.titles", titles),
            change=msg("change.smaller-batch"),
            changes=changes,
        )

    def tuned(self, rehearse: Callable[[Fix], Run]) -> SmallerBatch:
        trials = BatchTrials(self.way, self.failure, lambda size: rehearse(replace(self, size=size)))
        try:
            return replace(self, size=trials.best_size())
        except RuledOut as finding:
            return replace(self, objection=finding.why)

    @property
    def is_ruled_out(self) -> bool:
        return bool(self.objection)

    @property
    def why_it_failed(self) -> Message | None:
        return self.objection or (msg("note.batch-of-one") if self.size == 1 else None)
