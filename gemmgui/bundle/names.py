"""Hides the names of users and hosts: where a program prints one, and then wherever else it stands."""

import getpass
import os
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from gemmgui.bundle.addresses import is_public_site
from gemmgui.bundle.vocabulary import is_common

_MOST_LEARNT = 40  # each is sought in every text, so time would not otherwise stay linear
_SHORT, _LONG = 3, 6
_SHORTEST_STUDENT_NUMBER = 5
_USER, _HOST = r"(?P<user>[\w.+-]{1,40})", r"(?P<host>[A-Za-z0-9][\w.-]{0,80}(?<!\.))"
_LOGIN, _START = rf"{_USER}[@㉿]{_HOST}", r"(?<![\w.+-])"
_LINE_START = r"(?:^|(?<=\) ))"  # or the place after "(base) "
# The groups user, host and folder are what is hidden.
_PROMPTS = (
    rf"{_START}{_LOGIN}:(?P<folder>[~/][^\n$#]{{0,300}})[$#]",  # bash
    rf"\[{_LOGIN} (?P<folder>[^\n\]]{{1,300}})\] ?[$#%]",
    rf"{_START}{_LOGIN} (?:MINGW\d\d|MSYS|UCRT64) (?P<folder>[^\n$]{{1,300}})",  # Git Bash
    rf"{_LINE_START}{_LOGIN} (?P<folder>[^\n%$#>]{{1,100}}?) ?[%$#>](?!\S)",  # zsh, fish
    rf"{_LINE_START}{_HOST}:(?P<folder>[^\n$:\s\\][^\n$:]{{0,100}}) {_USER}[$#](?!\S)",  # macOS's bash
    rf"\({_LOGIN}\)-\[(?P<folder>[^\n\]]{{1,300}})\]",  # Kali
    r"➜  (?P<folder>\S{1,100})",
    r"\bgit@[\w.-]{1,80}:(?P<folder>[\w./-]{1,200})",
)
_HOSTS = (
    rf"on this host \({_HOST}\)",
    rf"\b(?i:(?:running|started|submitted|executed) (?:on|from) (?:host|node)s?):? <?{_HOST}",
    rf"\bon (?:host|node):? {_HOST}(?<=\d)",
    rf"\b(?:server (?:on|at)|translate host name) ['\"]{_HOST}",
    rf"{_START}(?P<host>(?:[\w-]{{1,40}}\.){{1,4}}(?:com|net|org|cn|edu|io)):\d{{2,5}}\b",
    rf"\.tfevents\.\d{{6,12}}\.{_HOST}",
    rf"\b(?:JOB|STEP) [\w.+]{{1,30}} ON {_HOST}",  # Slurm
    rf"\bslurmstepd-{_HOST}",
    r"\b(?:srun|salloc): (?:error: )?(?P<host>[\w.,\[\]-]{1,80}): tasks? \d",
    rf"(?i:\bhost ?(?:name)?|(?<![a-z])node ?(?:name|list)|COMPUTERNAME)"
    rf"['\"]? {{0,8}}[:=] {{0,3}}['\"]?{_HOST}",
    rf"{_START}{_HOST}:\d{{1,8}}:\d{{1,8}} \[\d{{1,3}}\] ",  # NCCL
    rf"^\[{_HOST}(?<=[A-Za-z\d]):\d{{4,8}}\] ",  # MPI
    rf"\bLinux {_HOST} \d\.\d{{1,2}}\.\d",  # uname
    rf"^[A-Z][a-z][a-z] [ \d]\d \d\d:\d\d:\d\d {_HOST} \w{{1,30}}[\[:]",  # syslog
    r"\b(?P<host>(?:DESKTOP|LAPTOP|WIN)-[A-Z0-9]{7,11})\b",
    rf"\b(?:ssh|scp|sftp|rsync) [^\n@]{{0,200}}?{_START}{_LOGIN}",
    rf"{_START}(?=[\w.-]{{3}}){_USER}@(?!GLIBC|CXXABI|lib)(?=[A-Za-z][\w-]{{2}}|\d{{1,3}}\.\d{{1,3}}\.\d{{1,3}}\.){_HOST}",
)
_USERS = (
    rf"\b(?:(?:SLURM_JOB_)?USER|USERNAME|LOGNAME|UserId)={_USER}",
    # A printed environ, and a database that refuses someone.
    r"""\b(?:[A-Z_]{0,20}(?:USER|USERNAME|(?:AUTHOR|COMMITTER)_NAME)|LOGNAME|USERDOMAIN\w{0,20})"""
    r"""['"]: ?['"](?P<user>[^'"\n]{1,40})""",
    r"""\b(?:for user|FATAL: +role) ['"](?P<user>[^'"\n]{1,60})['"](?:@'(?P<host>[^'\n]{1,80})')?""",
    rf"\b[ug]id=\d{{1,10}}\({_USER}\)",
    rf"\[sudo\] password for {_USER}",
    rf"logged in as:? {_USER}(?: \((?P<folder>[\w-]{{1,60}})\))?",  # wandb, with its team
    rf"^[-dl][-rwxsStT]{{9}}[.@+]? +\d{{1,4}} {_USER}",  # ls -l
    rf"^ *\d{{3,10}} +\S{{1,30}} +\S{{1,40}} +{_USER}"
    rf" +(?:R|CG) +[\d:-]{{4,14}} +\d{{1,4}} +{_HOST}",  # squeue
)
_PLACES = [re.compile(pattern, re.MULTILINE) for pattern in (*_PROMPTS, *_HOSTS, *_USERS)]
_HOMES = re.compile(
    r"(?i)(?:(?:[a-z]:|/mnt/[a-z]|(?<![\w/.~-])(?:/[a-z])?)[\\/]{1,2}(?:users|用户)[\\/]{1,2}|/home/)"
    r"(?P<user>[^\\/:*?\"<>|\n]{1,40})(?=[\\/>])"
)
_NEVER_A_NAME = (
    r"<[a-z]{3,7}>|(?-i:(?:GeForce|Tesla|NVIDIA|Quadro|RTX|GTX)(?: [A-Z]{0,5}\d{0,5}[A-Z]?\b){1,3})"
)


def _own_names() -> dict[str, str]:
    users = {os.environ.get(name, "") for name in ("USER", "USERNAME", "LOGNAME")} | {Path.home().name}
    with suppress(OSError, KeyError):
        users.add(getpass.getuser())
    hosts = {socket.gethostname(), *(os.environ.get(name, "") for name in ("COMPUTERNAME", "HOSTNAME"))}
    hosts |= {host.split(".")[0] for host in hosts}
    return dict.fromkeys(hosts, "host") | dict.fromkeys(users, "user")


def _names_in(texts: Iterable[str]) -> dict[str, str]:
    found = (each for text in texts for place in (_HOMES, *_PLACES) for each in place.finditer(text))
    names = {
        name: kind for each in found for kind, name in each.groupdict().items() if name and kind != "folder"
    }
    return dict(islice(((name, kind) for name, kind in names.items() if _names_someone(name)), _MOST_LEARNT))


def _names_someone(name: str) -> bool:
    """A host named gpu, or a user named root, is hidden only where it is plainly a name."""
    if not re.search(r"[^\W\d]", name):
        return name.isdigit() and len(name) >= _SHORTEST_STUDENT_NUMBER
    return len(name) > 1 and not is_common(name) and not is_public_site(name)


def _name_pattern(name: str) -> str:
    """Matches a name, also where a console has folded it. A short one counts only as a whole word."""
    body = r"\n?".join(map(re.escape, name))
    if name.isdigit():  # nor is it a name within a longer number
        return rf"(?<![\d.]){body}(?!\d|\.\d)"
    if len(name) >= _LONG or not name.isascii():
        return body
    word = r"A-Za-z0-9_" if len(name) <= _SHORT else "A-Za-z"
    return rf"(?<![{word}]){body}(?![{word}])"


def _with_marks(found: re.Match[str]) -> str:
    text = found[0]
    for kind in sorted(filter(found.group, found.groupdict()), key=found.start, reverse=True):
        if not (
            kind == "host" and (is_public_site(found[kind]) or found[kind] in ("localhost", "127.0.0.1"))
        ):
            start, end = (place - found.start() for place in found.span(kind))
            text = f"{text[:start]}<{kind}>{text[end:]}"
    return text


def without_names_in_place(text: str) -> str:
    for place in _PLACES:
        text = place.sub(_with_marks, text)
    return text


class Names:
    def __init__(self, texts: Iterable[str]) -> None:
        """`texts` are searched for more names, since a pasted log may come from another machine."""
        known = _names_in(texts) | {name: kind for name, kind in _own_names().items() if _names_someone(name)}
        known |= {quote(name, errors="replace"): kind for name, kind in known.items()}
        longest_first = sorted(known, key=len, reverse=True)
        self._marks = [f"<{known[name]}>" for name in longest_first]
        patterns = [f"({_name_pattern(name)})" for name in longest_first]
        self._names = re.compile("|".join([_NEVER_A_NAME, *patterns]), re.IGNORECASE)

    def hide(self, text: str) -> str:
        return self._names.sub(
            lambda found: self._marks[found.lastindex - 1] if found.lastindex else found[0], text
        )
