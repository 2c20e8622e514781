"""Hides the folders of paths, which often hold real names. File names stay, and so do paths in packages."""

import re
from collections.abc import Iterable
from pathlib import Path

_FOLDER = "<folder>"
# A line of 60 characters or more may have been folded by the console, in the middle of a path.
_FOLD = r"(?<=[^\n]{60})\n(?![ \n]|\d{4}-\d\d-)"
_DRIVE = r"(?<![A-Za-z0-9])[A-Za-z]\n?:\n?(?!//)"
_WINDOWS_NAME = rf"(?:(?!{_DRIVE}[\\/])[^\\/:*?\"<>|\n;]|{_FOLD})"
_LETTER = rf"(?:[^\\/\s\"':;<>|=，。：]|{_FOLD})"
# Blanks join the words of a folder's name, unless the first of them is plainly a file.
_POSIX_NAME = rf"{_LETTER}{{1,255}}(?:(?<!\.py)(?<!\.so)(?<![,)\]])(?: {_LETTER}{{1,60}}){{1,4}})??"
_PATH = re.compile(
    rf"(?P<windows>(?:{_DRIVE}|~(?=\\)|(?<![\w.])\.\.?(?=\\)|(?<![\w\\>])\\(?=\\\w))"
    rf"[\\/]{{1,4}}(?:{_WINDOWS_NAME}{{1,255}}[\\/]{{1,4}}){{0,60}})(?P<last>{_WINDOWS_NAME}{{0,255}})"
    rf"|(?P<posix>(?:(?<=file://)|(?<![A-Za-z0-9_/>)\]*.~-])(?:~|\.\.?)?)"
    rf"/(?!/|job:|(?i:device|physical_device|[cg]pu):)"
    rf"(?:{_POSIX_NAME}/{{1,2}}){{0,60}})"
    rf"(?P<end>{_LETTER}{{0,255}}(?:(?: {_LETTER}{{1,60}}){{1,4}}(?=[\"']))?)"
)
_FRAME = re.compile(  # a text may be cut off in the middle of one
    r'(?<=File ")(?!<)[^"\n]{1,500}(?=[\\/][^"\n\\/]{0,255}(?:", line|"?$))', re.MULTILINE
)
_IN_PACKAGES = re.compile(r"(?i)(?:lib(?:64)?[\\/]+(?:python[\d.]+[\\/]+)?)?(?:site|dist)-packages[\\/]")
_IN_SOURCES = re.compile(r"(?<=[\\/])tensorflow[\\/]+(?:core|compiler|stream_executor|tsl|python)[\\/]")
_PUBLIC = re.compile(
    r"(?i)/(?:usr/(?:local/)?(?:lib(?:64)?|bin|cuda[\d.-]*)|lib(?:64)?|proc|sys|dev|opt/cuda)(?:/|$)"
    r"|[a-z]:[\\/]+(?:windows[\\/]+system32|program files[\\/]+nvidia)"
)
_FILE = re.compile(r".*?\.[A-Za-z][A-Za-z0-9]{0,5}\b|python[\d.]*\b", re.DOTALL)


def _literal(path: str) -> str:
    parts = (r"\n?".join(map(re.escape, part)) for part in re.split(r"[\\/]+", path.rstrip("\\/")))
    return r"\n?[\\/]{1,4}\n?".join(parts) + r"(?=[\\/\s\"':;,>)，。]|\.?$)"


def _hide_folders(found: re.Match[str]) -> str:
    folders, last = found["windows"] or found["posix"], found["last"] or found["end"] or ""
    if _PUBLIC.match(found[0]) or (folders == "/" and not last[:1].isalpha()):
        return found[0]
    slash = folders[-1]
    if kept := _IN_PACKAGES.search(folders) or _IN_SOURCES.search(folders):
        return _FOLDER + slash + found[0][kept.start() :]
    if _FILE.match(last):
        return _FOLDER + slash + last
    return _FOLDER + last[len(last.rstrip(" .,)]'")) :]


class Paths:
    def __init__(self, prefixes: Iterable[str], texts: Iterable[str]) -> None:
        """A relative path looks like any other words, so those are learnt from the tracebacks in `texts`."""
        framed = {folder for text in texts for folder in _FRAME.findall(text)}
        relative = [each for each in framed if not _PATH.match(each) and not _IN_SOURCES.search(f"/{each}/")]
        self._relative = [re.compile(rf"(?<![\w/\\]){_literal(each)}(?=[\\/])") for each in relative[:100]]
        known = {str(Path.home()): "~", **dict.fromkeys(prefixes, "<env>")}
        longest_first = sorted((path for path in known if len(path) > 3), key=len, reverse=True)
        self._known = [(re.compile(_literal(path), re.IGNORECASE), known[path]) for path in longest_first]

    def hide(self, text: str) -> str:
        for pattern, mark in self._known:
            text = pattern.sub(mark, text)
        for pattern in self._relative:
            text = pattern.sub(_FOLDER, text)
        return _PATH.sub(_hide_folders, text)
