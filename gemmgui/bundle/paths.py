"""Finds where each path and URL in a text begins and ends. path_parts.py decides what is kept of it."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from gemmgui.bundle.addresses import is_public_site
from gemmgui.bundle.path_parts import FILE, useful_parts
from gemmgui.bundle.vocabulary import is_common

_LONGEST = 1000
_DRIVE = r"[A-Za-z]\n?:\n?[\\/]{1,4}"
_USUAL_ROOTS = r"(?:home|Users|data\d?|mnt|usr|opt|tmp|root)/"  # Chinese puts no blank before one
_BEGINNING = re.compile(
    r"(?P<url>(?<![A-Za-z0-9+.-])[A-Za-z][A-Za-z0-9+.-]{1,30}://(?:<token>@)?)(?P<site>[^\s/\"'),]{0,300})"
    rf"|(?P<root>(?<![A-Za-z0-9])/?{_DRIVE}|(?:<env>|\$\{{?\w{{1,30}}\}}?|%\w{{1,30}}%)[\\/]{{1,4}}"
    r"|(?<![\w.])(?:\.\.\.|…)(?=[^\s\\/.]{0,60}(?: \w{1,30})?[\\/]\D)"  # as nvidia-smi shortens one
    r"|(?:(?<=://)|(?<=\s-[IL])|(?<![\w\\/<>)\]*.~-]))(?:(?:~|\.\.?)[\\/]{1,4}|\\{2,4}(?=[\w.-]{2,80}\\)|//?(?=[\w.]\S\S|\w/))"
    r"(?!job:|replica:|task:|(?i:device|physical_device|[cg]pu):)"
    rf"|(?<=[^\x00-\x7f])/(?={_USUAL_ROOTS}))"
    r"|(?P<frame>(?<=File \")(?![<\\/~.]|[A-Za-z]:))"
    rf"|(?<![\w\\/.:>'-])(?![^\x00-\x7f]{{1,100}}/{_USUAL_ROOTS})"
    r"(?P<relative>(?=\w[\w.'-]{0,100}[\\/]{1,2}[\w.]))"
)
_WORD = re.compile(
    r"(?:(?!'(?!\w))[^\s\"`<>|*?:;=，。：；“”‘’]|:(?=[\w.]{2,4}[/:])(?<=\d\d:)|<(?:user|host|token)>)*"
)
_GOES_ON = re.compile(r"(?![A-Za-z]:|[~.]{0,2}[\\/])[^\\/]{1,100}([\\/])")
_NOT_A_PATH = re.compile(
    r"[(\[]?[\d.]+[A-Za-z]{0,5}/(?:[\d.?]+[A-Za-z]{0,3}|s|it|step|sample|epoch)\W*|and/or|I/O"
)
_JOINING_WORD = re.compile("a|and|as|at|because|but|by|for|from|in|is|not|of|on|or|to|was|with")
_CONSOLE_WIDTHS, _NARROWEST = (79, 80, 119, 120), 60
_OPERATION = re.compile(
    r"/(?:[A-Z]\w*|_\d+|read|\w*(?:kernel|bias|weights|gamma|beta))$"
)  # as in dense/MatMul
_BEFORE_AN_OPERATION = re.compile(r"\[\[|\bnode '?|tensor_name=")
_LIBRARY_SOURCE = re.compile(r"\.(?:cc|h|cu|cuh|cpp|inc)$|^(?:tensorflow|keras|torch|jax|numpy)[\\/]")
_CLOSERS = {'"': r'["\n]', "'": r"'(?!\w)|\n", "`": r"[`\n]", "“": r"[”\n]", "‘": r"[’\n]"}


def _word_end(text: str, start: int) -> int:
    found = _WORD.match(text, start, start + _LONGEST)
    return found.end() if found else start


def _line_before(text: str, place: int) -> str:
    return text[max(0, place - 400) : place].rpartition("\n")[2]


def _is_whole(path: str) -> bool:
    return bool(FILE.match(re.split(r"[\\/]", path.replace("\n", ""))[-1]))


def _continues(word: str, slash: str) -> bool:
    """Whether this word is the rest of a folder's name, and more of the same path."""
    found = _GOES_ON.match(word)
    return bool(found and found[1] == slash and not _NOT_A_PATH.fullmatch(word))


def _past_blank(text: str, end: int, slash: str) -> int | None:
    for _ in range(5):
        start, end = end + 1, _word_end(text, end + 1)
        word = text[start:end]
        if _continues(word, slash):
            return end
        if (
            not word
            or _JOINING_WORD.fullmatch(word)
            or re.search(r"[\\/]", word)
            or text[end : end + 1] != " "
        ):
            return None
    return None


def _past_fold(text: str, end: int, slash: str) -> int | None:
    """A console folds a line anywhere, even within a name."""
    line = _line_before(text, end)
    word = text[end + 1 : _word_end(text, end + 1)]
    fills_a_console = {len(line), len(line.encode("gbk", "replace"))} & set(_CONSOLE_WIDTHS)
    begins_a_line = (
        is_common(word.strip(".,([")) or re.match(r"[\d(\[]", word) or re.fullmatch("[A-Z][a-z]+", word)
    )
    goes_on = word.startswith(slash) or (_continues(word, slash) and not _LIBRARY_SOURCE.search(word))
    is_folded = (len(line) >= _NARROWEST and goes_on) or (fills_a_console and not begins_a_line)
    return end + 1 + len(word) if word and is_folded else None


def _open_end(text: str, start: int, slash: str) -> int:
    """Where the end is of a path that nothing closes. A blank ends it, unless more of a path follows."""
    end = _word_end(text, start)
    while end - start < _LONGEST and not _is_whole(text[start:end]):
        way_on = {" ": _past_blank, "\n": _past_fold}.get(text[end : end + 1])
        if not way_on or not (further := way_on(text, end, slash)):
            surname = re.match(r"(?: [A-Z][a-z]{1,15}\b){1,2}", text[end : end + 40])
            return end + surname.end() if surname and not any(map(is_common, surname[0].split())) else end
        end = further
    return end


def _end(text: str, opening: int, start: int, slash: str) -> int:
    """A quote closes a path, and so does the ">" of Windows' prompt."""
    end = _open_end(text, start, slash)
    closer = _CLOSERS.get(text[opening - 1 : opening]) or (r"[>\n]" if slash == "\\" else None)
    if closer and not _is_whole(text[start:end]) and (found := re.search(closer, text[end : end + 200])):
        more = text[end : end + found.start()]
        if found[0] != "\n" and not re.search(r"[:;<=\"]|-$", more):
            return end + len(more)
    return start + len(text[start:end].rstrip(".,)]}!"))


def _is_a_relative_path(words: str, line_before: str) -> bool:
    """It looks much like "ms/step", or the name of an operation."""
    if _LIBRARY_SOURCE.search(words) or _NOT_A_PATH.fullmatch(words):
        return False
    if _is_whole(words):
        return True
    is_deep = len(re.findall(r"[\\/]+", words)) > 1 and not re.search(r"\\[nrtux]|\w\(", words)
    is_plain = all(map(is_common, re.findall(r"[^\W\d_]{2,}", words)))
    return (
        is_deep
        and not is_plain
        and not (_OPERATION.search(words) or _BEFORE_AN_OPERATION.search(line_before))
    )


def _replaced_url(text: str, found: re.Match[str]) -> tuple[str, int]:
    start, site = found.end(), found["site"]
    end = _word_end(text, start)
    if is_public_site(site + text[start:end]):
        return found[0] + text[start:end], end
    is_this_machine = re.fullmatch(r"(?:localhost|127\.0\.0\.1)(?::\d+)?|", site)
    lead = found["url"] + (site if is_this_machine else "<host>")
    if not site or not text.startswith("/", start):  # a file's path is found next, like any other
        return lead, start
    start += len(drive[0]) if (drive := re.match(f"/{_DRIVE}", text[start : start + 8])) else 1
    end = _end(text, found.start(), start, "/")
    return f"{lead}/{useful_parts('', text[start:end])}", end


def _replaced(text: str, found: re.Match[str]) -> tuple[str, int]:
    """What takes the place of the path that begins here, and where that path ends."""
    start = found.end()
    if found["url"]:
        return _replaced_url(text, found)
    root = found["root"] or ""
    first_slash = re.search(r"[\\/]", text[found.start() : found.start() + 200])
    slash = root[-1] if root.endswith(("/", "\\")) else first_slash[0] if first_slash else "/"
    if found["relative"] is None:
        end = _end(text, found.start(), start, slash)
    else:
        end = start + len(text[start : _word_end(text, start)].rstrip(".,)]}!"))
    path = text[start:end]
    is_path = found["relative"] is None or _is_a_relative_path(path, _line_before(text, start))
    if not is_path or not re.search(r"[\\/]", root + path):
        return root + path, end
    kept = useful_parts(root.replace("\n", ""), path.replace("\n", ""))
    return root + path if kept == (root + path).replace("\n", "") else kept, end


def _literal(path: str) -> str:
    parts = (r"\n?".join(map(re.escape, part)) for part in re.split(r"[\\/]+", path.rstrip("\\/")))
    return r"\n?[\\/]{1,4}\n?".join(parts) + r"(?=[\\/\s\"':;,>)，。]|\.?$)"


def whole_path(path: str) -> str:
    """Hides a text that is known to be one path, whatever blanks it holds."""
    root = re.match(rf"{_DRIVE}|[\\/]*", path)
    return useful_parts(root[0], path[root.end() :]) if root and re.search(r"[\\/]", path) else path


class Paths:
    def __init__(self, prefixes: Iterable[str]) -> None:
        known = {str(Path.home()): "~", **dict.fromkeys(prefixes, "<env>")}
        longest_first = sorted((path for path in known if len(path) > 3), key=len, reverse=True)
        self._known = [(re.compile(_literal(path), re.IGNORECASE), known[path]) for path in longest_first]

    def mark_known(self, text: str) -> str:
        text = re.sub(r"(?i)%(?:2f|5c|3a)", lambda found: unquote(found[0]), text)
        for pattern, mark in self._known:
            text = pattern.sub(mark, text)
        return text

    def hide(self, text: str) -> str:
        pieces, done, sought_from = [], 0, 0
        while sought_from < len(text) and (found := _BEGINNING.search(text, sought_from)):
            replacement, end = _replaced(text, found)
            pieces += [text[done : found.start()], replacement]
            done, sought_from = end, max(end, found.start() + 1)
        return "".join(pieces) + text[done:]
