"""The catalogue of errors whose wording names their cause, read from resources/known_errors.

docs/code-map.md says how to add one. Where two of one cause match, the earlier one speaks.
"""

from typing import Literal

import msgspec

from gemmgui.i18n.entry_sentences import error_files, step_id, summary_id
from gemmgui.model.finding import Strength
from gemmgui.model.ids import Cause, FixId, Framework
from gemmgui.model.known_error import KnownError, Pattern, Pip, Suitable


class _Sentence(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    en: str
    zh_CN: str


class _Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A sentence, or one of the three kinds of command."""

    en: str | None = None
    zh_CN: str | None = None
    pip: tuple[str, ...] = ()
    install: str | None = None
    upgrade: str | None = None


class _Entry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """As it is written. model/known_error.py explains the fields. A plain string names a shared sentence."""

    id: str
    cause: Cause
    strength: Literal["weak", "fair", "strong", "proof"] = "strong"
    framework: Framework | None = None
    patterns: tuple[Pattern, ...]
    needs: tuple[Pattern, ...] = ()
    sample: str
    source: str
    topic: str | None = None  # in place of its file's
    headline: _Sentence | None = None  # in place of its topic's
    summary: _Sentence | str
    package: str | None = None
    steps: tuple[_Step | str, ...] = ()
    fixes: tuple[FixId, ...] = ()
    can_be_survived: bool = False
    is_of_host_memory: bool = False


class _File(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: _Sentence  # of its page in the docs
    topic: str  # whose messages `lead.<topic>` and `why.<topic>` its entries get, or else their cause's
    errors: tuple[_Entry, ...]


def _step(step: _Step | str, own_id: str) -> str | Pip | Suitable:
    if isinstance(step, str):
        return step
    if requirement := step.install or step.upgrade:
        return Suitable(requirement, upgrade=bool(step.upgrade))
    return Pip(step.pip) if step.pip else own_id


def _known_error(entry: _Entry, topic: str) -> KnownError:
    own_summary = summary_id(entry.topic or topic, entry.id)
    return KnownError(
        id=entry.id,
        cause=entry.cause,
        strength=Strength[entry.strength.upper()],
        framework=entry.framework,
        patterns=entry.patterns,
        needs=entry.needs,
        sample=entry.sample,
        summary=entry.summary if isinstance(entry.summary, str) else own_summary,
        package=entry.package,
        steps=tuple(_step(step, step_id(entry.id, number)) for number, step in enumerate(entry.steps, 1)),
        fixes=entry.fixes,
        can_be_survived=entry.can_be_survived,
        is_of_host_memory=entry.is_of_host_memory,
        source=entry.source,
    )


def _errors_in(content: object) -> tuple[KnownError, ...]:
    file = msgspec.convert(content, _File)
    return tuple(_known_error(entry, file.topic) for entry in file.errors)


BY_KIND = {kind: _errors_in(content) for kind, content in error_files().items()}
KNOWN_ERRORS = tuple(error for errors in BY_KIND.values() for error in errors)
TENSORFLOW_ABSENT = next(error for error in KNOWN_ERRORS if error.id == "tensorflow-absent")
