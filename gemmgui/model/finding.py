"""What the diagnosis finds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from gemmgui.i18n.messages import Message, msg, template_of
from gemmgui.model.ids import Cause, Confidence, FixId, Framework


class Strength(IntEnum):
    """How much one clue says. The strongest clue sets a finding's confidence, and their sum its rank."""

    FAINT = 1  # it happens with this cause, now and then
    WEAK = 2  # it is usual with this cause, and with others
    FAIR = 5  # it points to this cause more than to any other
    STRONG = 12  # another cause would be a surprise
    PROOF = 30  # an experiment or a reading shows it, or the log admits no other cause

    @property
    def confidence(self) -> Confidence:
        if self is Strength.PROOF:
            return Confidence.CONFIRMED
        return Confidence.LIKELY if self >= Strength.FAIR else Confidence.POSSIBLE


@dataclass(frozen=True, kw_only=True)
class Advice:
    """A step that only the person can take."""

    text: Message
    command: str | None = None  # to show by itself, ready to copy
    follows: bool = False  # it is taken after the step before it, and not in its place

    @property
    def purpose(self) -> Message | None:
        """What its command is for, if it says."""
        purpose = self.text.values.get("purpose")
        return purpose if isinstance(purpose, Message) else None


def advice(message_id: str, /, **values: object) -> Advice:
    return Advice(text=msg(message_id, **values))


def advice_to_run(command: str, purpose: Message | None = None) -> Advice:
    if purpose:
        return Advice(text=msg("step.run-for", purpose=purpose, command=command), command=command)
    return Advice(text=msg("step.run", command=command), command=command)


def in_order(first: Advice, *later: Advice) -> tuple[Advice, ...]:
    """Steps that are all taken, one after another. Any others are alternatives."""
    return first, *(replace(step, follows=True) for step in later)


@dataclass(frozen=True, kw_only=True)
class Clue:
    """What one rule saw, and what it would tell the user."""

    summary: Message
    lines: tuple[str, ...] = ()  # of the log
    evidence: tuple[Message, ...] = ()
    steps: tuple[Advice, ...] = ()
    fixable: bool = True  # False for a form of the cause that none of its fixes can reach
    calls_for: tuple[FixId, ...] = ()  # fixes that reach this form of the cause, and not the others
    entry: str | None = None  # the known error that it comes from
    is_vague: bool = False  # so a known error of the same cause, however weak, words the finding
    blamed_error: str | None = None  # the error that it calls a bug in the program
    is_of_host_memory: bool = False  # and not of the GPU's


@dataclass(frozen=True, kw_only=True)
class FiredClue:
    name: str
    strength: Strength
    clue: Clue


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A cause, in the words of one clue and with the evidence of all of them."""

    cause: Cause
    confidence: Confidence
    summary: Message
    lines: tuple[str, ...] = ()
    evidence: tuple[Message, ...] = ()
    steps: tuple[Advice, ...] = ()
    entry: str | None = None  # the known error that words it
    fixable: bool = True
    blamed_error: str | None = None
    is_of_host_memory: bool = False
    framework: Framework = Framework.TENSORFLOW
    clues: tuple[FiredClue, ...] = ()  # strongest first; a bundle does not keep them

    @property
    def is_known_error(self) -> bool:
        """Whether the catalogue names it by its wording, and not just by a symptom."""
        return bool(self.entry) and self.confidence is not Confidence.POSSIBLE

    @property
    def calls_for(self) -> tuple[FixId, ...]:
        return tuple(dict.fromkeys(fix for each in self.clues for fix in each.clue.calls_for))

    @property
    def lead(self) -> Message:
        """Its cause in a few words."""
        return self.worded("lead")

    @property
    def as_confirmed(self) -> "Finding":
        return replace(self, confidence=Confidence.CONFIRMED)

    @property
    def why(self) -> Message:
        return self.worded("why")

    def worded(self, group: str) -> Message:
        """The message of this group for its summary, or for that kind of summary, or for its cause."""
        names = (self.summary.id, self.summary.id.partition(".")[0], self.cause)
        found = next(name for name in names if template_of(f"{group}.{name}", "en"))
        return msg(f"{group}.{found}", **self.summary.values)


def in_question(findings: Sequence[Finding]) -> Sequence[Finding]:
    """Those whose cures are worth trying: the first three, unless the first is certain or a known error."""
    is_settled = any(
        first.confidence is Confidence.CONFIRMED or first.is_known_error for first in findings[:1]
    )
    return findings[: 1 if is_settled else 3]
