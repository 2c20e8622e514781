"""Readies the twin for each way of using a path, and gives the path to use in its place.

Each function takes an absolute path in the real spelling, and returns where the call is to go.
"""

import collections
import errno
import os
import re
import stat
import sys

from . import record, twin
from .twin import WINDOWS, raw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator

    Access = Callable[[str], str]

WILDCARD = re.compile(r"[*?\[{]")
_NOT_A_FILE = re.compile(r"[a-z][a-z0-9+]+://|/(?:dev(?!/shm/.*/)|proc|sys)(?:/|$)|\\\\\.\\")
_WINDOWS_DEVICE = re.compile(r"(?i)(?:nul|con|conin\$|conout\$|prn|aux|com\d|lpt\d):?$")
_MOST_OF_A_TREE, _MOST_COPIED_OF_A_TREE = 1000000, 2 << 30
_PREPARED_ENTRIES = 3000
_NEVER_PREPARED = re.compile(r"\.|__pycache__$|node_modules$|AppData$|gemmgui-")
_LIBRARIES = tuple(os.path.join(each, "") for each in sys.path if not record.is_the_programs(each))


def read(real: str) -> str:
    """The path to use for Python's own reading, which needs nothing brought."""
    return twin.current(twin.resolve(real))


def inspect(real: str) -> str:
    """The same, where a link is not to be followed."""
    real = twin.resolve(real, follows=False)
    return twin.lent_by(real) or twin.current(real)


def _ready_to_change(real: str) -> str:
    """Its stand-in. Refuses what the real folder would, and lets a pipe or a device be itself."""
    place = twin.current(real)
    found = twin.status(place)
    if place == real and found and not stat.S_ISREG(found.st_mode) and not stat.S_ISDIR(found.st_mode):
        return real if not stat.S_ISLNK(found.st_mode) else twin.stand_in(real)
    folder = os.path.dirname(real)
    if not found and twin.is_folder(folder) and not raw.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), real)
    return twin.stand_in(real)


def write(real: str) -> str:
    real = twin.resolve(real)
    twin.own(real)
    return _ready_to_change(real)


def overwrite(real: str) -> str:
    """The path to use for a file that is emptied first, whose content need not be copied."""
    real = twin.resolve(real)
    twin.own(real, is_hollow=True)
    return _ready_to_change(real)


def link(real: str) -> str:
    """The path to use for a file that gets another name, through which it may then be written."""
    place = write(real)
    twin.note_own_link(twin.resolve(real))
    return place


def create(real: str) -> str:
    """The path to use for a new entry, which fails if there is one already."""
    real = twin.resolve(real, follows=False)
    twin.bring(real)
    return _ready_to_change(real)


def remove(real: str) -> str:
    """The path to use to remove or replace an entry. A folder must show whether it is empty."""
    real = twin.resolve(real, follows=False)
    if twin.is_folder(twin.current(real)):
        twin.fill(real, insists=True)
    twin.bring(real)
    return twin.stand_in(real)


def _tree(top: str, insists: bool, depth: int = 1000) -> "Iterator[str]":
    """Brings it with all that it holds, and yields each entry."""
    waiting, count = [(top, depth)], 0
    twin.bring(top, insists)
    while waiting:
        entry, depth = waiting.pop()
        yield entry
        if depth and entry != record.SCRATCH and twin.is_folder(twin.stand_in(entry)):
            twin.fill(entry, insists)
            names = raw.listdir(twin.stand_in(entry))
            waiting += [(os.path.join(entry, name), depth - 1) for name in names]
            count += len(names)
            if count > _MOST_OF_A_TREE:
                record.stop("too-large", top)


def move(real: str) -> str:
    """The path to use for an entry that is moved or deleted with all that it holds."""
    real = twin.resolve(real, follows=False)
    collections.deque(_tree(real, insists=True), 0)
    return twin.stand_in(real)


def write_tree(real: str) -> str:
    """The path to use for a native writer that may change anything below it."""
    real = twin.resolve(real)
    borrowed = [each for each in _tree(real, insists=True) if twin.is_borrowed(each)]
    if sum(raw.stat(twin.stand_in(each)).st_size for each in borrowed) > _MOST_COPIED_OF_A_TREE:
        record.stop("too-large", real)
    for each in borrowed:
        twin.own(each)
    return _ready_to_change(real)


def _named_after(prefix: str) -> "list[str]":
    folder, start = os.path.split(prefix)
    twin.bring(folder)
    if not twin.is_folder(twin.stand_in(folder)):
        return []
    names = raw.listdir(twin.stand_in(folder)) + twin.names_showing_through(folder)
    return [os.path.join(folder, name) for name in names if name.startswith(start)]


def write_set(real: str) -> str:
    """The path to use for files whose names begin alike, as a checkpoint's and a database's do."""
    real = twin.resolve(real)
    for each in _named_after(real):
        twin.own(each)
    return _ready_to_change(real)


def write_into(real: str) -> str:
    """The path to use for a folder that gets new files, and whose present ones are only ever replaced
    whole."""
    real = twin.resolve(real)
    twin.fill(real)
    return _ready_to_change(real)


def _is_untouched(real: str) -> bool:
    """Whether the twin holds nothing of it, so that native code can read the real one."""
    return twin.shows_through(real) and twin.shows_through(os.path.dirname(real))


def read_natively(real: str, depth: int = 1) -> str:
    """The path for native code, which sees only one tree. `depth` is how far it looks into a folder."""
    real = twin.resolve(real)
    if not twin.shows_through(real):
        collections.deque(_tree(real, insists=False, depth=depth), 0)
    return twin.current(real)


def read_tree(real: str) -> str:
    return read_natively(real, depth=1000)


def read_set(real: str) -> str:
    real = twin.resolve(real)
    if _is_untouched(real):
        return real
    for each in _named_after(real):
        twin.bring(each)
    return twin.stand_in(real)


def read_pattern(real: str) -> str:
    wildcard = WILDCARD.search(real)
    if not wildcard:
        return read_natively(real, depth=0)
    folder = os.path.dirname(real[: wildcard.start()])
    rest = real[len(folder) :].lstrip("\\/")
    return os.path.join(
        read_natively(folder, depth=1000 if "**" in rest else len(re.split(r"[\\/]", rest))), rest
    )


def enter(real: str) -> str:
    """The path to use for a working folder, where anything may be read or written by its bare name."""
    real = twin.resolve(real)
    twin.fill(real)
    return twin.stand_in(real)


def absolute(path: str, folder: "str | None" = None) -> str:
    """A path in its real spelling. A relative one starts from `folder`, or else from the working folder."""
    if os.path.isabs(path) and (not WINDOWS or os.path.splitdrive(path)[0]):
        return twin.original(path)
    return os.path.join(twin.original(folder or raw.getcwd()), path)


def is_exempt(path: str, access: "Access") -> bool:
    """Whether the twin has no part in it: a device, an address, our own file, or a library's that is read."""
    if not path or "\0" in path or _NOT_A_FILE.match(path):
        return True
    if WINDOWS and _WINDOWS_DEVICE.match(os.path.basename(path)):
        return True
    if path.startswith(record.SCRATCH) and not twin.holds(path):
        return True
    if access in (read, inspect) and path.startswith(_LIBRARIES) and ".." not in path:
        library = next(each for each in _LIBRARIES if path.startswith(each))
        return not twin.status(twin.stand_in(library))
    return False


def redirect(path: "Any", access: "Access", folder: "str | None" = None) -> "Any":
    """What to pass in place of this argument. It stays as it is if it is no path, or leads there anyway."""
    given = path.__fspath__() if hasattr(type(path), "__fspath__") else path
    if not isinstance(given, (str, bytes)):
        return path
    text = os.fsdecode(given)
    if is_exempt(text, access):
        return path
    place = access(absolute(text, folder))
    natural = text if os.path.isabs(text) else os.path.join(folder or raw.getcwd(), text)
    if place == os.path.normpath(natural) and (".." not in text or twin.status(os.path.dirname(natural))):
        return path
    place = os.path.join(place, "") if text.endswith(("/", os.sep)) else place
    return os.fsencode(place) if isinstance(given, bytes) else place


def prepare(paths: "list[str]") -> None:
    """Brings what the program is likeliest to use, nearest first, for native readers that nobody knows of."""
    waiting, seen, room = collections.deque(paths), set(), _PREPARED_ENTRIES
    while waiting:
        real = twin.resolve(waiting.popleft())
        if real in seen or not twin.status(real):
            continue
        seen.add(real)
        twin.bring(real, insists=False)
        names = twin.names_showing_through(real) if twin.is_folder(real) else []
        is_an_environment = "pyvenv.cfg" in names or "conda-meta" in names
        if twin.is_folder(real) and len(names) <= room and not is_an_environment:
            room -= len(names)
            twin.fill(real)
            inner = [
                name for name in sorted(raw.listdir(twin.stand_in(real))) if not _NEVER_PREPARED.match(name)
            ]
            waiting.extend(filter(os.path.isdir, (os.path.join(real, name) for name in inner)))
