"""Commands for a person to copy, and arguments that a person has typed."""

import re
import shlex
from collections.abc import Sequence

from gemmgui.i18n.errors import UserError


def command_line(words: Sequence[str], system: str | None) -> str:
    """Quotes words for Command Prompt or a POSIX shell. Double quotes serve both while nothing expands."""

    def quoted(word: str) -> str:
        if re.fullmatch(r"[\w./:=+@-]+" if system != "windows" else r"[\w./:=+@\\-]+", word):
            return word
        return f'"{word}"' if system == "windows" or not re.search(r'[$`"\\!]', word) else shlex.quote(word)

    return " ".join(map(quoted, words))


def split_words(text: str, system: str | None) -> list[str]:
    """The arguments in what a person has typed. On Windows a backslash is only part of a path."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if system == "windows":
        words.escape, words.quotes = "", '"'
    try:
        return list(words)
    except ValueError as error:
        raise UserError("error.open-quote") from error
