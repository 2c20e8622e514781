"""Text for people: stored as an id with values, and put into the reader's language when shown."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from functools import cache

from gemmgui.paths import RESOURCES

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
_PLACEHOLDER = re.compile(r"\{(\w+)(:mib)?\}")
_language = "en"


@dataclass
class Message:
    id: str
    values: dict[str, str | int | float | Message | list[str | Message] | None] = field(default_factory=dict)

    def __str__(self) -> str:
        # A bundle may name a message that this version lacks.
        template = catalogue(_language).get(self.id, self.id)
        return _PLACEHOLDER.sub(lambda found: _show(self.values.get(found[1]), bool(found[2])), template)


def msg(message_id: str, /, **values: object) -> Message:
    """A value of None reads "unknown", a list reads "a, b", and `{name:mib}` shows MiB as a size."""
    stored = Message(message_id)
    for name, value in values.items():
        if value is None or isinstance(value, str | int | float | Message):
            stored.values[name] = value
        elif isinstance(value, list | tuple):
            stored.values[name] = [each if isinstance(each, Message) else str(each) for each in value]
        else:
            stored.values[name] = str(value)
    return stored


def tr(message_id: str, /, **values: object) -> str:
    """The message as text, for what is shown at once and not stored."""
    return str(msg(message_id, **values))


def _show(value: object, as_size: bool) -> str:
    if value is None:
        return tr("unknown")
    if isinstance(value, list):
        return tr("list.separator").join(map(str, value))
    if as_size and isinstance(value, int | float):
        return f"{value / 1024:.1f} GB" if value >= 1000 else f"{value:.0f} MB"
    return str(value)


@cache
def catalogue(language: str) -> dict[str, str]:
    texts: dict[str, str] = {}
    for file in (RESOURCES / "translations" / language).iterdir():
        texts.update(json.loads(file.read_bytes()))
    return texts


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


class UserError(Exception):
    """Bad input, or a request that cannot be met. Its message names the cause in one line."""

    status = 2  # of the command line

    def __init__(self, message_id: str, /, **values: object) -> None:
        super().__init__(message_id)
        self.message = msg(message_id, **values)

    def __str__(self) -> str:
        return str(self.message)


def reason(error: OSError) -> Message | str:
    """Why a file operation failed, in the reader's language for the usual reasons."""
    import errno

    known = {
        errno.EACCES: msg("os.denied"),
        errno.EPERM: msg("os.denied"),
        errno.EROFS: msg("os.denied"),
        errno.ENOENT: msg("os.missing"),
        errno.ENOTDIR: msg("os.missing"),
        errno.EISDIR: msg("os.folder"),
        errno.ENOSPC: msg("os.full"),
    }
    return known.get(error.errno or 0) or error.strerror or str(error)
