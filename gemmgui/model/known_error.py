"""An entry of the catalogue in resources/known_errors."""

from dataclasses import dataclass
from typing import NamedTuple

from gemmgui.model.finding import Strength
from gemmgui.model.ids import Cause, FixId, Framework

Pattern = str | tuple[str, str]  # logs/patterns/__init__.py explains both forms


class Pip(NamedTuple):
    """A step that is one of pip's commands."""

    arguments: tuple[str, ...]


class Suitable(NamedTuple):
    """A step that installs a requirement, within what TensorFlow accepts. A repair can do it too."""

    requirement: str
    upgrade: bool = False  # to the newest version that the requirement allows


@dataclass(frozen=True, kw_only=True, eq=False)
class KnownError:
    """An error whose wording names its cause, with what has cured it."""

    id: str
    cause: Cause
    # STRONG or PROOF for one error. FAIR for a family of errors, which speaks if none of those matches.
    # WEAK for a warning or a bare symptom, which speaks only if nothing else went wrong.
    strength: Strength = Strength.STRONG
    framework: Framework | None = None  # if only PyTorch or JAX prints it
    patterns: tuple[Pattern, ...]  # any one of them
    needs: tuple[Pattern, ...] = ()  # and any one of these, anywhere in the log
    sample: str  # in its wording, for the tests and the docs
    summary: str  # a message's id
    package: str | None = None  # the one at fault, which the summary names with its installed version
    steps: tuple[str | Pip | Suitable, ...] = ()  # at most three; a string is a message's id
    fixes: tuple[FixId, ...] = ()
    can_be_survived: bool = False  # so it is no failure in a log that goes on to train
    is_of_host_memory: bool = False  # and not of the GPU's
    source: str  # a public report of it

    @property
    def is_specific(self) -> bool:
        return self.strength >= Strength.STRONG
