"""What only some fixes can do. corrections/correction.py has one more kind."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.fix import Fix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import Message
from gemmgui.model.choices import Choices
from gemmgui.model.machine import Environment
from gemmgui.model.run import Run


class Tunable(Fix):
    """A fix with several forms, of which rehearsals find the best."""

    @abstractmethod
    def tuned(self, rehearse: Callable[[Fix], Run]) -> Tunable:
        """Its best form. `rehearse` runs the user's program with one."""

    @property
    @abstractmethod
    def is_ruled_out(self) -> bool:
        """Whether tuning showed that it must not be used, even if the program runs with it."""

    @property
    @abstractmethod
    def why_it_failed(self) -> Message | None:
        """What it shows if the user's program fails even with its best form."""


class Downloadable(Fix):
    """A fix that cannot be tried until it is downloaded, which the user must first agree to."""

    def with_choices(self, choices: Choices) -> Downloadable:
        return self

    @property
    @abstractmethod
    def download_mib(self) -> int:
        """An estimate of what is still to be fetched."""

    @abstractmethod
    def fetched(self, observer: Observer) -> Downloadable:
        """The same, with whatever a trial needs downloaded to a scratch folder."""

    @abstractmethod
    def as_it_would_leave(self, environment: Environment) -> Environment: ...

    @property
    @abstractmethod
    def why_it_failed(self) -> Message:
        """What it shows if its trial fails."""


class NeedsPackages(Fix):
    """A fix that can be worked out only once some packages are there."""

    @property
    @abstractmethod
    def lacks(self) -> tuple[str, ...]:
        """The modules that a repair must add first."""

    @abstractmethod
    def with_packages(self, situation: Situation) -> NeedsPackages | None:
        """The same, worked out again now that the situation has that repair."""
