"""How a file in causes/ states its rules."""

from __future__ import annotations  # or `clue` would work out its inner types for every rule

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from gemmgui.diagnosis.case import Case
from gemmgui.i18n.messages import Message
from gemmgui.model.finding import Advice, Clue, Strength
from gemmgui.model.ids import Cause, Link

AnyCase = TypeVar("AnyCase", bound=Case)
Look = Callable[[AnyCase], Clue | None]


class Rule(NamedTuple):
    """One clue, and how to look for it."""

    look: Look[Any]
    strength: Strength
    applies_to: type[Case]
    despite_a_pass: bool


def _nothing(case: Case) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Rules:
    """All that is known about telling one cause."""

    cause: Cause
    breaks: Link  # the part that has to change
    # Causes whose clues this one would produce too. They rank below it once it has a strong clue.
    explains_away: Collection[Cause] = ()
    # The steps for a clue that gives none, and the evidence that goes with any clue.
    steps: Callable[[Case], Iterable[Advice]] = _nothing
    evidence: Callable[[Case], Iterable[Message]] = _nothing
    # What a test that passes now says about a log that failed then.
    comes_and_goes: bool = False  # it is likelier than the causes that would still be there
    beyond_the_test: bool = False  # nothing, since it depends on the user's own program
    clues: list[Rule] = field(default_factory=list)

    def clue(
        self, strength: Strength, applies_to: type[AnyCase], *, despite_a_pass: bool = False
    ) -> Callable[[Look[AnyCase]], Look[AnyCase]]:
        """Adds the decorated function, which returns a `Clue` if it sees one in this kind of case.

        Of equally strong clues, the earlier speaks. In a run that passed on a GPU none is looked for,
        unless it counts `despite_a_pass`.
        """

        def add(look: Look[AnyCase]) -> Look[AnyCase]:
            rule = Rule(look=look, strength=strength, applies_to=applies_to, despite_a_pass=despite_a_pass)
            self.clues.append(rule)
            return look

        return add


def all_causes_but(*causes: Cause) -> tuple[Cause, ...]:
    return tuple(cause for cause in Cause if cause not in causes)
