"""Turns the bytes of a user's file into text."""

import locale
from collections.abc import Sequence
from pathlib import Path

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Everyday Chinese comes before Western text, which almost never happens to be valid GB 2312. The rest of
# Chinese comes after it, because "é" and the next letter are valid GB 18030.
_CODE_PAGES = ["gb2312", "cp1252", "gb18030"]


def is_plain_ascii(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def encoding_of(data: bytes, unicode: Sequence[str] = _UNICODE) -> str:
    """The likeliest of Unicode, the user's own code page, and the Chinese and Western ones.

    Given a free choice, the library misreads a log whose only Chinese is a name.
    """
    own = iana_name(locale.getpreferredencoding(False), strict=False)
    preferred = [*unicode, *([] if own in _CODE_PAGES else [own]), *_CODE_PAGES]
    readings = [
        (round(match.chaos, 1), preferred.index(name), name)
        for match in from_bytes(data, cp_isolation=preferred)
        for name in match.could_be_from_charset
        if name in preferred
    ]
    return min(readings)[-1] if readings else "utf_8"


def decode(data: bytes) -> str:
    encoding = "ascii" if is_plain_ascii(data) else encoding_of(data)
    return data.decode(encoding, "replace").removeprefix("\ufeff")


def decode_names(data: bytes) -> str:
    """File names are never in UTF-16, which a few bytes of Chinese can pass for."""
    return data.decode(encoding_of(data, unicode=["utf_8"]), "replace")


def read_text(path: Path) -> str:
    return decode(path.read_bytes())
