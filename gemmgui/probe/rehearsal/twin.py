"""The twin: a tree in the scratch folder that mirrors the machine's, and takes all of the program's changes.

It starts empty. An entry is *brought* when it is needed: a folder as an empty one, a small file as a copy,
and any other as a link, which is *borrowed* until it gets a copy of its own. A folder is *unfilled* until
all its entries have been brought, and meanwhile the real ones show through. No folder is ever linked, so
deleting anything here harms nothing. All state is on disk, where every process of the rehearsal sees it.

Every path that is given to a method here is absolute, and spelled as the real one is.
"""

import _io
import errno
import functools
import hashlib
import itertools
import os
import stat

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WINDOWS = os.name == "nt"
raw = __import__(os.name)  # type: Any  # the functions of `os`, without the guard
ROOT = os.path.join(record.SCRATCH, "t")
_UNFILLED = os.path.join(record.SCRATCH, "unfilled")  # a folder for each, which names the entries brought
_LONG_PATH, _LONGEST_PLAIN_PATH = "\\\\?\\", 247
_IN_THE_CLOUD = 0x1000 | 0x40000 | 0x400000  # Windows' attributes of a file that reading would download
_LARGEST_COPY, _COPY_BUDGET, _MOST_COPIED_OF_A_FOLDER = 64 << 20, 128 << 20, 200
_LARGEST_COPY_FOR_WANT_OF_LINKS = 8 << 20
_MOST_LINKS_FOLLOWED = 40
_budget = [_COPY_BUDGET]  # the bytes that this process may still copy where a link would do
_numbers = itertools.count()


def stand_in(real: str) -> str:
    """Where it is in the twin, if it is there."""
    if not WINDOWS:
        return ROOT + real.rstrip("/")
    path = os.path.join(ROOT, "UNC" + real[1:] if real.startswith("\\\\") else real[0] + real[2:]).rstrip(
        "\\"
    )
    return _LONG_PATH + path if len(path) > _LONGEST_PLAIN_PATH else path


def holds(path: str) -> bool:
    """Whether this is spelled as a path in the twin."""
    return os.path.normcase(path.replace(_LONG_PATH, "") + os.sep).startswith(os.path.normcase(ROOT + os.sep))


def original(path: str) -> str:
    """The real spelling of a path in the twin. Any other stays as it is."""
    if not WINDOWS:
        return (path[len(ROOT) :] or "/") if holds(path) else path
    path = path.replace("/", "\\").replace(_LONG_PATH + "UNC", "\\").replace(_LONG_PATH, "")
    if not holds(path):
        return path
    drive, _, rest = path[len(ROOT) + 1 :].partition("\\")
    return "\\\\" + rest if drive.upper() == "UNC" else drive + ":\\" + rest


def status(path: str) -> "Any":
    """An entry's status, not following a link. None if there is no such entry."""
    try:
        return raw.lstat(path)
    except (OSError, ValueError):
        return None


def is_folder(path: str) -> bool:
    found = status(path)
    return bool(found and stat.S_ISDIR(found.st_mode))


def _read_link(path: str) -> "str | None":
    try:
        return str(raw.readlink(path))
    except OSError:
        return None


_real_link = functools.lru_cache(4096)(_read_link)  # the real tree does not change


def lent_by(real: str) -> "str | None":
    """The real file, if its stand-in is a symbolic link to that, for want of a hard one."""
    target = None if WINDOWS else _read_link(stand_in(real))
    return target if target and os.path.isabs(target) and not holds(target) else None


def _link_target(real: str) -> "str | None":
    """Where it leads, if it is a symbolic link of the user's or the program's."""
    target = _read_link(stand_in(real))
    if target:
        return None if lent_by(real) else original(target)
    return _real_link(real) if _real_link(real) and shows_through(real) else None


def resolve(path: str, follows: bool = True) -> str:
    """The one real spelling of an absolute path. `follows` says whether a link at its end is followed."""
    if WINDOWS:  # which resolves ".." by the text alone
        return os.path.abspath(original(path))
    resolved, waiting, links = "/", original(path).split("/")[::-1], 0
    while waiting:
        name = waiting.pop()
        if name == "..":
            resolved = os.path.dirname(resolved)
        elif name not in ("", "."):
            entry = resolved.rstrip("/") + "/" + name
            target = _link_target(entry) if follows or waiting else None
            if target is None:
                resolved = entry
                continue
            links += 1
            if links > _MOST_LINKS_FOLLOWED:
                raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), path)
            waiting += target.split("/")[::-1]
            resolved = "/" if os.path.isabs(target) else resolved
    return resolved


def _mark_of(folder: str) -> str:
    spelling = os.path.normcase(folder).encode("utf-8", "surrogatepass")
    return os.path.join(_UNFILLED, hashlib.sha1(spelling).hexdigest()[:20])


def shows_through(real: str) -> bool:
    """Whether the twin leaves this entry to the real tree, having neither brought nor replaced it."""
    if status(stand_in(real)):
        return False
    parent = os.path.dirname(real)
    while parent != real and not status(stand_in(parent)):
        real, parent = parent, os.path.dirname(parent)
    mark = _mark_of(parent)
    return parent == real or bool(status(mark) and not status(os.path.join(mark, os.path.basename(real))))


def current(real: str) -> str:
    """Where it is to be read now."""
    return real if shows_through(real) else stand_in(real)


def names_showing_through(folder: str) -> "list[str]":
    """The real entries of a brought folder that are not in the twin, and have not been removed from it."""
    try:
        known = raw.listdir(_mark_of(folder)) + raw.listdir(stand_in(folder))
        names = raw.listdir(folder)
    except OSError:  # it is filled, or cannot be read
        return []
    brought = set(map(os.path.normcase, known))
    return [name for name in names if os.path.normcase(name) not in brought]


def draft() -> str:
    """A new name in the scratch folder."""
    return os.path.join(record.SCRATCH, "draft-{}-{}".format(os.getpid(), next(_numbers)))


def copy(source: str, target: str, is_hollow: bool = False) -> None:
    """Puts a copy in the target's place in one step. A hollow one is empty, for content about to go."""
    found, written = raw.stat(source), draft()
    try:
        with _io.open(written, "wb") as copied:
            if not is_hollow:
                with _io.open(source, "rb") as file:
                    copied.writelines(iter(lambda: file.read(1 << 20), b""))
    except OSError as error:
        if error.errno in (errno.ENOSPC, getattr(errno, "EDQUOT", None)):
            raw.unlink(written) if status(written) else None
            record.stop("no-room")
        raise
    raw.utime(written, ns=(found.st_atime_ns, found.st_mtime_ns))
    raw.chmod(written, stat.S_IMODE(found.st_mode))
    raw.replace(written, target)


def _borrow(real: str, found: "Any") -> bool:
    if WINDOWS and not found.st_mode & stat.S_IWRITE:  # removing the link would make the real file writable
        return False
    for link in [raw.link] if WINDOWS else [raw.link, raw.symlink]:
        try:
            link(real, stand_in(real))
            return True
        except FileExistsError:
            return True
        except OSError:
            pass
    return False


def _bring_file(real: str, found: "Any", insists: bool, may_copy: bool) -> bool:
    """Prefers a copy while that is cheap, since it is safe even from a writer that the guard misses."""
    is_in_the_cloud, size = getattr(found, "st_file_attributes", 0) & _IN_THE_CLOUD, found.st_size
    is_cheap = may_copy and size <= min(_LARGEST_COPY, _budget[0]) and not is_in_the_cloud
    if not is_cheap and not is_in_the_cloud and _borrow(real, found):
        return True
    if not (is_cheap or insists) and (is_in_the_cloud or size > _LARGEST_COPY_FOR_WANT_OF_LINKS):
        return False
    try:
        copy(real, stand_in(real))
    except OSError:  # it cannot be read, as the program will find if it tries
        return False
    _budget[0] -= size
    return True


def _bring_entry(real: str, insists: bool, may_copy: bool) -> bool:
    """Its folder has been brought. Returns False if it is left where it is."""
    found = status(real)
    if not found:
        return True
    if WINDOWS and stat.S_ISLNK(found.st_mode):  # only an administrator could make another
        found = raw.stat(real) if os.path.exists(real) else found
    try:
        if stat.S_ISDIR(found.st_mode):
            raw.mkdir(_mark_of(real)) if not status(_mark_of(real)) else None
            raw.mkdir(stand_in(real))
        elif stat.S_ISLNK(found.st_mode) and not WINDOWS:
            target = raw.readlink(real)
            raw.symlink(stand_in(target) if os.path.isabs(target) else target, stand_in(real))
        else:
            return stat.S_ISREG(found.st_mode) and _bring_file(real, found, insists, may_copy)
    except FileExistsError:  # another process has just brought it
        pass
    return True


def _note_as_brought(real: str) -> None:
    """Marks an entry as in the twin, so that it does not show through once the program has removed it."""
    try:
        _io.open(os.path.join(_mark_of(os.path.dirname(real)), os.path.basename(real)), "wb").close()
    except FileNotFoundError:  # its folder has been filled
        pass


def bring(real: str, insists: bool = True, is_hollow: bool = False) -> None:
    """Brings it, or if there is no such entry, its folder. Without `insists`, a costly file is left."""
    if not shows_through(real):
        return
    parent, found = os.path.dirname(real), status(real)
    if parent != real:
        bring(parent)
    elif real.startswith("\\\\"):  # a share's stand-in lies below a folder for its server
        for folder in (os.path.join(ROOT, "UNC"), os.path.dirname(stand_in(real))):
            raw.mkdir(folder) if not status(folder) else None
    if found and is_hollow and stat.S_ISREG(found.st_mode):
        copy(real, stand_in(real), is_hollow)
    elif not (found and _bring_entry(real, insists, may_copy=False)):
        return
    if parent != real:
        _note_as_brought(real)


def fill(folder: str, insists: bool = False) -> None:
    """Brings each of its entries."""
    bring(folder)
    if not status(_mark_of(folder)) or folder == record.SCRATCH:
        return
    entries = [os.path.join(folder, name) for name in names_showing_through(folder)]
    may_copy = len(entries) <= _MOST_COPIED_OF_A_FOLDER  # a fuller one is a data set
    brought = [each for each in entries if _bring_entry(each, insists, may_copy)]
    if len(brought) < len(entries):
        for each in brought:
            _note_as_brought(each)
        return
    try:
        raw.rename(_mark_of(folder), draft())
    except OSError:  # another process has just filled it
        pass


def is_borrowed(real: str) -> bool:
    """Whether writing to its stand-in would change a real file."""
    found = status(stand_in(real))
    if not found or not stat.S_ISREG(found.st_mode):
        return bool(found and lent_by(real))
    return found.st_nlink > 1 and not status(_mark_of_own_link(found))


def _mark_of_own_link(found: "Any") -> str:
    return os.path.join(record.SCRATCH, "linked-{}".format(found.st_ino))


def note_own_link(real: str) -> None:
    """Marks a file that the program has given a second name, so that it is not taken as borrowed."""
    found = status(stand_in(real))
    if found and found.st_ino:
        _io.open(_mark_of_own_link(found), "wb").close()


def own(real: str, is_hollow: bool = False) -> None:
    """Makes it safe to write to."""
    bring(real, is_hollow=is_hollow)
    if is_borrowed(real):
        copy(stand_in(real), stand_in(real), is_hollow)


def create() -> bool:
    """Returns False if an earlier process of the rehearsal has made it."""
    try:
        raw.mkdir(_UNFILLED)
    except FileExistsError:
        return False
    raw.mkdir(ROOT) if WINDOWS else bring("/")
    return True
