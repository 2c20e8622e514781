"""Which of a program's strings and arguments are known to be harmless. All others are hidden."""

import re
from collections.abc import Container
from functools import cache

from gemmgui.machine.compatibility import table

_SETTING = re.compile(
    r"[^\w]{0,8}|-?\d{1,2}(?:, ?\d{1,2}){0,7}|[rwax][bt+]{0,2}|\\[nt]"  # such as "0,1" and "rb"
    r"|[bgrcmykw]?[ox.*+^]?[-.:]{0,2}"  # the style of a plot's line
    r"|(?i:/?(?:device:|physical_device:)?(?:[cg]pu|cuda)(?::\d)?)"
    r"|(?:CUDA|TF|XLA|KERAS|KMP|OMP|PYTORCH)_[A-Z_]{1,40}"
)
_FILE = re.compile(r"(?P<folder>.*[\\/])?(?P<name>[\w*{}%:.()-]{0,80}\.(?P<suffix>\w{1,9}))")
_OPTION = re.compile(r"--?[a-z][a-z_-]{0,30}")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_NUMBER = re.compile(r"-?(?:\d{1,5}|\d{1,2}0+)(?:\.\d{1,8})?(?:e-?\d{1,2})?")
_LONGEST_OPTION, _LONGEST_PATH = 60, 300


@cache
def _known(kind: str) -> frozenset[str]:
    return frozenset(table("harmless")[kind].split())


def _is_made_of_options(text: str) -> bool:
    """Whether a string is made of the libraries' own words, as "val_loss" and "block5_conv3" are."""
    words = _WORD.findall(text) if re.fullmatch(r"[\w -]+", text, re.ASCII) else []
    is_known = [word.lower() in _known("words") for word in words if not word.isdigit() or len(word) > 2]
    return text.lower() in _known("words") or (bool(is_known) and all(is_known))


def what_may_be_shown(text: str, names: Container[str] = ()) -> str | None:
    """All of it, a file's name without its folders, or None. `names` are those that the code shows anyway."""
    if len(text) <= _LONGEST_OPTION and (
        _SETTING.fullmatch(text) or text in names or _is_made_of_options(text)
    ):
        return text
    file = _FILE.fullmatch(text) if len(text) <= _LONGEST_PATH else None
    if file and file["suffix"].lower() in _known("suffixes") and "@" not in text:
        return ("<folder>/" if file["folder"] else "") + re.sub(r"\d{6,}", "<number>", file["name"])
    return None


def is_plain_number(text: str) -> bool:
    """Whether a number names nobody. A long one may be a student's, unless it is round or a power of two."""
    return bool(_NUMBER.fullmatch(text)) or (
        text.isdecimal() and len(text) < 20 and int(text).bit_count() == 1
    )


def shown_argument(word: str) -> str:
    """A word of a command line, as far as it is harmless."""
    option, equals, value = word.partition("=")
    if equals and _OPTION.fullmatch(option):
        return f"{option}={shown_argument(value)}"
    is_an_option = _OPTION.fullmatch(word) and (word.startswith("--") or len(word) == 2)  # not -pSECRET
    return word if is_an_option or is_plain_number(word) else what_may_be_shown(word) or "<text>"
