"""An entry of the catalogue in resources/known_errors, and its steps."""

from dataclasses import dataclass

import msgspec

from gemmgui.model.finding import Strength
from gemmgui.model.ids import Cause, FixId, Framework, System

Pattern = str | tuple[str, str]  # logs/patterns.py explains both forms


class Conditions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Whom a step is for. It is left out only where something is known to differ."""

    system: System | None = None
    python: tuple[str, str] | None = None  # the first and the last version
    tensorflow: tuple[str, str] | None = None
    without: FixId | None = None  # a setting that they must not have already
    with_a_kernel: bool = False  # not for someone whose program is known to be a script
    python_is_unsuitable: bool = False  # for the release of TensorFlow that they ask for


class Wanted(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An environment to make. Its Python and CUDA follow from its TensorFlow, if it has one."""

    tensorflow: tuple[str, ...] = ()  # the first of these that can use the card; "same" is the case's own
    python: str = "3.10"
    packages: tuple[str, ...] = ()


class Remedy(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One step of an entry: a sentence, a command, or a sentence that says what its command is for."""

    sentence: str | None = None  # a message's id
    pip: tuple[str, ...] = ()  # pip's arguments
    install: str | None = None  # a requirement, within what TensorFlow accepts. A repair can meet it too
    upgrade: str | None = None  # the same, at the newest version that it allows
    environment: Wanted | None = None
    only: Conditions = Conditions()
    then: bool = False  # it is taken after the step before it, and not in its place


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
    is_known_alone: bool = False  # so a paste with no traceback need not show what it `needs`
    sample: str  # in its wording, for the tests and the docs
    summary: str  # a message's id
    package: str | None = None  # the one at fault, which the summary names with its installed version
    steps: tuple[Remedy, ...] = ()  # likeliest to cure first
    fixes: tuple[FixId, ...] = ()
    can_be_survived: bool = False  # so it is no failure in a log that goes on to train
    is_of_host_memory: bool = False  # and not of the GPU's
    source: str  # a public report of it

    @property
    def is_specific(self) -> bool:
        return self.strength >= Strength.STRONG
