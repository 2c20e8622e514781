"""What every fix declares and does."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import ClassVar, NamedTuple, TypeVar

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.change import Change
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.choices import Choices
from gemmgui.model.finding import Finding
from gemmgui.model.ids import Cause, FixId, Framework
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Environment
from gemmgui.model.program import ChangedLine
from gemmgui.model.report import Offer, Proposal, Report
from gemmgui.model.settings import Overrides

AnyFix = TypeVar("AnyFix", bound="Fix")


class Consent(Enum):
    """What the user agrees to."""

    NONE = auto()  # nothing is changed
    UNDOABLE = auto()  # a change that undo takes back
    DOWNLOAD = auto()  # a plan that downloads, and whose result only remove-env deletes
    FINAL = auto()  # something that nothing can take back


class Tried(Enum):
    """When the search tries a fix."""

    NEVER = auto()
    FOR_ITS_CAUSES = auto()
    ALSO_IF_UNEXPLAINED = auto()  # it is cheap
    AFTER_ANY_FAILURE = auto()  # it cures many failures that leave no message
    ON_THE_PROGRAM = auto()  # in a rehearsal, since the test cannot show what it does
    LAST = auto()  # when nothing has passed on a GPU


class NoRoute(UserError):
    """The request was sound, and this fix cannot be had on this machine."""

    status = 1


class DidNotHelp(NoRoute):
    """It was tried, and so was not applied."""


class NothingToDo(UserError):
    """Things are already as this fix would leave them."""


class Applied(NamedTuple):
    environment: Environment  # the one to test now
    notes: tuple[Message, ...] = ()


class Fix(Proposal, ABC):
    """One kind of fix. The class says what it is for, and an instance is worked out for one machine."""

    id: ClassVar[FixId]
    cures: ClassVar[tuple[Cause, ...]]
    frameworks: ClassVar[tuple[Framework, ...]] = tuple(Framework)  # that it serves
    consent: ClassVar[Consent] = Consent.UNDOABLE
    tried: ClassVar[Tried] = Tried.FOR_ITS_CAUSES
    options: ClassVar[tuple[str, ...]] = ()  # the fields of `Choices` that it reads
    combines: ClassVar[bool] = False  # with other fixes, in one offer
    removes_the_cause: ClassVar[bool] = False  # so it outranks a fix that passed by going round it
    instead: ClassVar[FixId | None] = None  # the fix to offer where `why_not` rules this one out

    @staticmethod
    def leaves() -> tuple[type[Change], ...]:
        """What it leaves in the journal. That class takes it back, and settles one left half done."""
        return ()

    @classmethod
    def answers(cls, finding: Finding) -> bool:
        reaches_it = (finding.fixable and finding.cause in cls.cures) or cls.id in finding.calls_for
        return reaches_it and finding.framework in cls.frameworks

    @classmethod
    @abstractmethod
    def propose(cls: type[AnyFix], situation: Situation) -> Iterable[AnyFix]:
        """The ways to apply it here, best first. There are none if it does not apply."""

    @classmethod
    def precautions(cls: type[AnyFix], situation: Situation) -> Sequence[AnyFix]:
        """The ways that are worth offering although no finding calls for them."""
        return ()

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> Fix:
        """The way that the user means when they name this fix. `test` runs a check, if that would help."""
        for fix in cls.propose(situation):
            return fix
        raise UserError(f"unavailable.{cls.id}")

    @classmethod
    def why_not(cls, situation: Situation) -> Message | None:
        """Why it cannot be proposed, where the user would wonder."""
        return None

    @classmethod
    def suits_log(cls, log: LogFacts) -> bool:
        """Whether a log alone gives reason to name it, when it cures the log's cause."""
        return True

    @classmethod
    def code_for(cls, log: LogFacts) -> str:
        """What can be said from a log alone of how to do the same in a script."""
        return ""

    @property
    @abstractmethod
    def offer(self) -> Offer:
        """How it is shown."""

    @abstractmethod
    def apply(self, environment: Environment, observer: Observer) -> Applied: ...

    @property
    def overrides(self) -> Overrides:
        """What a trial changes, for one process, to have the same effect."""
        return Overrides()

    def with_choices(self, choices: Choices) -> Fix:
        """The same with the user's `options`. It refuses a choice that cannot work."""
        return self

    def could_change_anything(self, situation: Situation) -> bool:
        return True

    def helps_with(self, cause: Cause) -> bool:
        """Whether this way of applying it reaches one of the causes that it cures."""
        return True

    def remarks(self, environment: Environment) -> tuple[Message, ...]:
        """What else the user should read before they agree."""
        return ()

    def files_touched(self, environment: Environment) -> tuple[Message, ...]:
        """What it writes, and where."""
        return ()

    def details(self) -> dict[str, object]:
        """More keys for the JSON of `gemmgui fix`."""
        return {}

    def _offer(
        self,
        *,
        change: Message,
        title: Message | None = None,
        cost: Message | None = None,
        code: str = "",
        changes: tuple[ChangedLine, ...] = (),
        gpu: str | None = None,
        pid: int | None = None,
        is_downloaded: bool = False,
    ) -> Offer:
        """Its offer. The title and cost are the messages `fix.<id>` and `cost.<id>`, unless they are
        given."""
        return Offer(
            fixes=(self.id,),
            title=title or msg(f"fix.{self.id}"),
            change=change,
            cost=cost or msg(f"cost.{self.id}"),
            code=code,
            changes=changes,
            gpu=gpu,
            pid=pid,
            is_downloaded=is_downloaded,
            proposals=(self,),
        )
