"""Takes out of a log what was added on its way here: by a console, a scheduler, a web page or a keyboard."""

import re
import unicodedata
from html import unescape

_PREFIXES = (
    r"\d{1,6}\.\d{1,3}s\s{1,8}\d{1,7}\s",  # Kaggle
    r" {0,3}\d{1,4}: ",  # srun --label
    r"\[rank\d{1,4}\]: ?",  # torchrun
    r"(?:info|warn|error|debug|verbose) \d\d?:\d\d:\d\d\.\d{1,3}: ",  # VS Code's Jupyter, until 2023
    r"(?:[\d-]{10} )?\d\d:\d\d:\d\d\.\d{3} \[(?:info|warn|warning|error|debug|trace)\] ",  # VS Code
)
_PREFIX = rf"\n(?:{'|'.join(_PREFIXES)})"
_QUOTES = {"‘": "'", "’": "'", "“": '"', "”": '"'}


class _AsciiTwins(dict[int, str]):
    """A table for `str.translate`, which fills as characters are met."""

    def __missing__(self, code: int) -> str:
        twin = _QUOTES.get(chr(code)) or unicodedata.normalize("NFKC", chr(code))
        self[code] = twin if len(twin) == 1 and twin.isascii() else chr(code)
        return self[code]


_ASCII_TWINS = _AsciiTwins()


def plain(text: str) -> str:
    """The text with ASCII for full-width and curly characters. Every character keeps its place."""
    return text if text.isascii() else text.translate(_ASCII_TWINS)


def clean(text: str) -> str:
    text = _without_console(_without_markup(text))
    if "\n>" in text:
        text = re.sub(r"\n(?:> ?){1,8}", "\n", text)
    if "CategoryInfo" in text:  # PowerShell
        text = re.sub(r"\+ CategoryInfo.{0,400}?NativeCommandError", "", text, flags=re.DOTALL)
    if "\\" in text:
        text = re.sub(r"(?<!\S)[^\s\\]{0,200}\\\S{0,400}", _without_markdown_escapes, text)
    return re.sub(_PREFIX, "\n", "\n" + text)[1:]


def _without_markup(text: str) -> str:
    if "<br" in text or "</" in text:
        text = re.sub(r"<br ?/?>\n?|</(?:p|div|pre|li)>", "\n", text)
        text = re.sub(r"</?(?:p|div|pre|code|span|b|strong|em|li)(?: [^<>]{0,200})?>", "", text)
    if "&" in text:
        # Only with the semicolon, or an address's "&copy=1" would be one.
        text = re.sub(r"&#?\w{2,8};", lambda found: unescape(found[0]), text)
    return text.replace("\xa0", " ")


def _without_console(text: str) -> str:
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;?]{0,40}[A-Za-z]", "", text)
    if "%|" in text:  # tqdm draws its bar over, and in among, other lines
        text = re.sub(r"\r? {0,2}\d{1,3}%\|[^|\n\r]{0,200}\|[^\[\n\r]{0,40}\[[^\]\n\r]{0,200}\]\r?", "", text)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\b", "")


def _without_markdown_escapes(word: re.Match[str]) -> str:
    """Drops Markdown's backslashes, unless the text looks like a Windows path, which has its own."""
    escape = r"\\([\\`*_{}\[\]()<>#+.!|~=-])"
    is_escaped = not re.search(r"[\\_]", re.sub(escape, "", word[0]))
    return re.sub(escape, r"\1", word[0]) if is_escaped else word[0]
