"""The words that logs are made of. One of these names nobody, and hiding it would spoil the log."""

import re
from functools import cache

from gemmgui.i18n.entry_sentences import entry_sentences
from gemmgui.i18n.messages import catalogue
from gemmgui.logs.known_errors import KNOWN_ERRORS
from gemmgui.logs.patterns import PATTERNS

_ACCOUNTS_AND_HOSTS = "admin administrator guest public shared localhost master ubuntu desktop laptop pc"


@cache
def _words() -> frozenset[str]:
    """Those of gemmgui's own sentences, and of the errors that it knows."""
    known = [*PATTERNS.values(), *((error.sample, error.patterns) for error in KNOWN_ERRORS)]
    text = " ".join(
        [_ACCOUNTS_AND_HOSTS, *(catalogue("en") | entry_sentences("en")).values(), *map(str, known)]
    )
    return frozenset(re.findall("[a-z]{3,}|(?<= )[a-z]{1,2}(?= )", text.lower()))


def is_common(word: str) -> bool:
    return word.lower() in _words()
