"""Contains one command of another program, by what it is known to do to the paths that it is given.

Nothing can step into such a program's own calls. So its paths are readied and redirected before it starts,
and a program that is not known to keep to them ends the rehearsal.
"""

import os
import re
import sys

from . import access, record, twin
from .twin import WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .access import Access

LAUNCHER = os.path.join(record.PROBE, "run_program.py")
NOTHING = ["cd", "."]
_TOUCH_NO_FILE = set(
    "echo printf true false : sleep timeout exit pwd date time uname whoami hostname id which where nproc "
    "lscpu free ps df clear cls color title chcp mode pause ver rem set export printenv ldconfig fc-list "
    "nvidia-smi nvcc wmic systeminfo tasklist sysctl getconf stty tput seq basename dirname tr lspci "
    "lsb_release".split()
)
_READ = set("ls dir cat type more head tail wc cut stat file test [ cmp diff md5sum sha256sum".split())
_READ_TREES = set("du tree grep egrep findstr".split())
_MOVE = set("rm rmdir del erase rd mv move ren rename".split())
_MAKE_FOLDERS = {"mkdir", "md"}
_COPY = {"cp", "copy", "xcopy"}
_UNPACK = {"tar", "unzip"}  # which remove a file before they write another of its name
_DOWNLOAD = {"wget", "curl", "gdown"}
_WRITE = set(
    "touch tee truncate dd chmod ln sed sort uniq split shuf gzip gunzip bzip2 bunzip2 xz zip ffmpeg ffprobe "
    "dot convert robocopy".split()
)
_INSTALL_OR_SHOW = re.compile(r"pip[\d.]*|conda|mamba|apt(?:-get)?|tensorboard|start|explorer|xdg-open|open")
_PYTHON = re.compile(r"py|pythonw?[\d.]*")
_GIT_THAT_READS = {"rev-parse", "describe", "log", "show", "version", "--version"}
_PYTHON_OPTIONS_WITH_VALUE = ("-W", "-X")
# What may stand before a path in one word: --out=PATH, of=PATH and -oPATH.
_OPTION = re.compile(r"(?:--?[\w-]+=|[io]f=|-[a-zA-Z](?=[./~\\]|[a-zA-Z]:))?")
_WINDOWS_SWITCH = re.compile(r"/[\w?-]{1,8}(?::\S*)?(?:/\w)*$")


class Uncontained(Exception):
    """Nothing can keep this command's changes in the twin."""


def name_of(program: str) -> str:
    name = os.path.basename(program)
    return re.sub(r"\.(?:exe|com)$|(?<=^echo)\.$", "", name.lower()) if WINDOWS else name


def ready(word: str, way: "Access", folder: str) -> str:
    """The word, with the path that it may hold readied and redirected."""
    option = _OPTION.match(word).group()  # type: ignore[union-attr]
    path = word[len(option) :]
    if path.startswith("-") or (WINDOWS and _WINDOWS_SWITCH.match(word)):
        return word
    wildcard = access.WILDCARD.search(path)
    if not wildcard or os.path.lexists(os.path.join(folder, path)):
        return option + str(access.redirect(path, way, folder))
    import glob

    fixed = os.path.dirname(path[: wildcard.start()])
    base = access.redirect(fixed or os.curdir, access.enter, folder)
    pattern = re.sub(r"\{.*\}", "*", path[len(fixed) :].lstrip("\\/"))
    for match in glob.glob(os.path.join(glob.escape(os.path.join(folder, base)), pattern)):
        way(twin.original(match))
    return word if base == (fixed or os.curdir) else option + str(base) + path[len(fixed) :]


def _is_expression(word: str) -> bool:
    """Whether it only looks like an absolute path, as sed's /text/d does."""
    return word.startswith("/") and not os.path.lexists("/" + word.split("/")[1]) and not WINDOWS


def _ready_all(words: "list[str]", way: "Access", folder: str) -> "list[str]":
    makes_folders = way is access.write_into
    return [
        word if _is_expression(word) and not makes_folders else ready(word, way, folder) for word in words
    ]


def _copy(words: "list[str]", folder: str, line_writes: bool) -> "list[str]":
    """Prepares a copying command. Only what it overwrites needs a copy, not all in the target folder."""
    paths = [
        each for each in words if not each.startswith("-") and not (WINDOWS and _WINDOWS_SWITCH.match(each))
    ]
    if len(paths) < 2 or any(re.match(r"-\w*[tTls]|--(?:target|parents|link|sym)", each) for each in words):
        return _ready_all(words, access.write_tree, folder)
    target, names = paths[-1], [os.path.basename(each.rstrip("\\/")) for each in paths[:-1]]
    holds_them = os.path.isdir(os.path.join(folder, target)) and not WINDOWS
    for name in names if holds_them else []:
        ready(os.path.join(target, name), access.write_tree, folder)
    sources = access.write_tree if line_writes and not WINDOWS else access.read_tree  # cp -a keeps a link
    last = len(words) - 1 - words[::-1].index(target)
    return [
        *_ready_all(words[:last], sources, folder),
        ready(target, access.write_into if holds_them else access.write_tree, folder),
        *words[last + 1 :],
    ]


def _python(words: "list[str]", folder: str) -> "list[str]":
    """It takes up the guard from PYTHONPATH, which some options would ignore. A script is started by ours."""
    options, rest = [], words[1:]  # type: tuple[list[str], list[str]]
    while rest and rest[0].startswith("-") and not re.match(r"-$|-[a-zA-Z]*[cm]", rest[0]):
        count = 2 if rest[0] in _PYTHON_OPTIONS_WITH_VALUE else 1
        kept = re.sub("[EIS]", "", rest[0]) if re.fullmatch("-[a-zA-Z]+", rest[0]) else rest[0]
        options, rest = options + ([kept, *rest[1:count]] if kept != "-" else []), rest[count:]
    if rest[:2] in (["-m", "pip"], ["-m", "tensorboard.main"]):
        return NOTHING
    if rest and rest[0].startswith("-"):
        rest[0] = re.sub("^-[a-zA-Z]*?(?=[cm]|$)", lambda flags: re.sub("[EIS]", "", flags.group()), rest[0])
    elif rest and rest[0] != LAUNCHER:
        rest = [LAUNCHER, *rest]
    return [words[0], *options, *rest]


def is_python(program: str) -> bool:
    return bool(_PYTHON.fullmatch(name_of(program))) or program == sys.executable


def writes_content(name: str) -> bool:
    """Whether it may write into a file, as opposed to reading, moving or removing one."""
    is_harmless = any(name in kind for kind in (_TOUCH_NO_FILE, _READ, _READ_TREES, _MOVE, _MAKE_FOLDERS))
    return not (is_harmless or name == "cd" or is_python(name))


def contain(
    words: "list[str]", folder: str, line_writes: bool = False, is_a_librarys: bool = False
) -> "list[str]":
    """The command to run in its place, from `folder` of the twin.

    `line_writes` says that another part of its shell line may write to a file that this one has moved.
    `is_a_librarys` says that a library starts it as a helper, which is trusted to keep to its arguments.
    """
    name, rest = name_of(words[0]), words[1:]
    if is_python(words[0]):
        return _python(words, folder)
    # Packages are a repair's to change, and nothing may wait for a window.
    if _INSTALL_OR_SHOW.fullmatch(name):
        return NOTHING
    if name in _TOUCH_NO_FILE or (name == "git" and "".join(rest[:1]) in _GIT_THAT_READS):
        return words
    if name == "find" and any(re.match("-exec|-ok|-f(?:print|ls)", each) for each in rest):
        raise Uncontained
    if name in _COPY:
        return [words[0], *_copy(rest, folder, line_writes)]
    for address in (each for each in rest if "://" in each and name in _DOWNLOAD):
        ready(os.path.basename(address.partition("?")[0]), access.write, folder)
    return [words[0], *_ready_all(rest, _access_of(name, rest, line_writes, is_a_librarys), folder)]


def _access_of(name: str, words: "list[str]", line_writes: bool, is_a_librarys: bool) -> "Access":
    if name in _MOVE or (name == "find" and "-delete" in words):
        return access.write_tree if line_writes and name not in ("rm", "rmdir", "del", "rd") else access.move
    if name in _READ_TREES or name == "find" or (name in _READ and {"-R", "/s", "/S"} & set(words)):
        return access.read_tree
    if name in _READ:
        return access.read_natively
    if name in _MAKE_FOLDERS:
        return access.write_into
    if name in _UNPACK:
        only_unpacks = name == "unzip" or re.match(r"-?[a-z]*[xt]|--(?:extract|list)", "".join(words[:1]))
        return access.write_into if only_unpacks and "--overwrite" not in words else access.write_tree
    if name in _WRITE or name in _DOWNLOAD or (name == "git" and words[:1] == ["clone"]):
        return access.write_tree
    if is_a_librarys and name != "git":
        return _for_a_helper
    raise Uncontained


def _for_a_helper(real: str) -> str:
    """Prepares a helper's argument. A folder, such as a compiler's headers, is one to search."""
    return access.read_natively(real) if os.path.isdir(real) else access.write(real)
