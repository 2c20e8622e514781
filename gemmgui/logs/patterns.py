"""The wordings of each sign, read from resources/signs.

A console folds lines anywhere, and a paste may lose them all, so patterns run over text that is in lower
case and has no blanks, line ends or ">". The blanks in a pattern are only for the eye. "§" stands for a gap
between two digits, the one gap that is kept. The scanner discards a short match that only dropping the blanks
made, such as "wsl" in "Windows laptop".

A pattern is tried only where the letters of its opening literal occur. One that does not open with a literal
is written as [letters, pattern]. One with Chinese in it is plain text.
Every repeat is bounded, which keeps the reader's time linear.
"""

import re
from typing import Any

import msgspec

from gemmgui import RESOURCES
from gemmgui.model.known_error import Pattern
from gemmgui.model.signs import Sign


def _read(name: str) -> Any:
    return msgspec.yaml.decode((RESOURCES / "signs" / f"{name}.yaml").read_bytes())


_PARTS = _read("parts")


def _whole(pattern: Pattern) -> Pattern:
    """The pattern with each of the parts that it names, such as {SIZE}, written out."""
    if isinstance(pattern, tuple):
        return pattern[0], str(_whole(pattern[1]))
    return re.sub(r"\{([A-Z_]+)\}", lambda name: _PARTS[name[1]], pattern)


PATTERNS = {
    sign: list(map(_whole, patterns))
    for name in ("context", "gpu", "software")
    for sign, patterns in msgspec.convert(_read(name), dict[Sign, list[Pattern]]).items()
}
