"""Text for people: stored as an id with values, and put into the reader's language when shown."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, reduce

from gemmgui import RESOURCES
from gemmgui.i18n.entry_sentences import entry_sentences

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
_PLACEHOLDER = re.compile(r"\{(\w+)(:mib)?\}")
# What a placeholder reads as where a message gives it no value.
USUAL_VALUES = {
    "framework": "TensorFlow",
    "library": "cuBLAS",
    "pip": "python -m pip",
    "keras": "keras",
    "tf_keras": "tf-keras",
    "scikeras": "scikeras",
}
_language = "en"


@dataclass(frozen=True, kw_only=True)
class Message:
    id: str
    values: dict[str, str | int | float | Message | list[str | Message] | None] = field(hash=False)
    fallback: str = ""  # the English that a bundle came with, in case this version lacks the message

    def __str__(self) -> str:
        return self.text_in(_language)

    def with_values(self, **values: str) -> Message:
        return replace(self, values={**self.values, **values})

    @property
    def english(self) -> str:
        return self.text_in("en")

    def text_in(self, language: str) -> str:
        template = template_of(self.id, language)
        if template is None:
            return self.fallback or self.id
        values = USUAL_VALUES | self.values
        if self.fallback and any(name not in values for name, _ in _PLACEHOLDER.findall(template)):
            return self.fallback  # another version gave this message other values
        return _PLACEHOLDER.sub(lambda found: _show(values.get(found[1]), bool(found[2]), language), template)


def msg(message_id: str, /, **values: object) -> Message:
    """Makes a message. None reads "unknown", a list reads "a, b", and `{name:mib}` shows MiB as a size."""
    message = Message(id=message_id, values={})
    for name, value in values.items():
        if value is None or isinstance(value, str | int | float | Message):
            message.values[name] = value
        elif isinstance(value, list | tuple):
            message.values[name] = [each if isinstance(each, Message) else str(each) for each in value]
        else:
            message.values[name] = str(value)
    return message


def joined(joiner: str, messages: Iterable[Message]) -> Message:
    """One message of several. `joiner` is one with a `first` and a `second`, such as "both.sentences"."""
    return reduce(lambda first, second: msg(joiner, first=first, second=second), messages)


def tr(message_id: str, /, **values: object) -> str:
    """The message as text, for what is shown at once and not stored."""
    return str(msg(message_id, **values))


def _show(value: object, as_size: bool, language: str) -> str:
    if value is None:
        return catalogue(language)["unknown"]
    if isinstance(value, Message):
        return value.text_in(language)
    if isinstance(value, list):
        return catalogue(language)["list.separator"].join(_show(each, False, language) for each in value)
    if as_size and isinstance(value, int | float):
        return f"{value / 1024:.1f} GB" if value >= 1000 else f"{value:.0f} MB"
    return str(value)


@cache
def catalogue(language: str) -> dict[str, str]:
    texts: dict[str, str] = {}
    for file in (RESOURCES / "translations" / language).iterdir():
        texts.update(json.loads(file.read_bytes()))
    return texts


def template_of(message_id: str, language: str) -> str | None:
    """Its text with the placeholders in it, from the translations or else from the known errors."""
    return catalogue(language).get(message_id) or entry_sentences(language).get(message_id)


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code
