"""Sends Python's own file functions to the twin. Most libraries read and write through these."""

import builtins
import io
import os
import sys

from . import access, twin
from .patching import Call, after_import, step_in
from .twin import WINDOWS, raw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .access import Access
    from .patching import Handler

_WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_APPEND
_FOLDER_OPTIONS = {"path": "dir_fd", "src": "src_dir_fd", "dst": "dst_dir_fd"}


def _path_of(descriptor: int) -> str:
    return str(raw.readlink("/proc/self/fd/{}".format(descriptor)))


def _run(call: Call, accesses: "dict[str, Access]") -> "Any":
    """Runs it with these arguments redirected. An error names the paths that the program gave."""
    given = {}
    for name, way in accesses.items():
        path = call.get(name)
        descriptor = call.options.pop(_FOLDER_OPTIONS.get(name, ""), None)
        if descriptor is not None:
            call.set(name, os.path.join(_path_of(descriptor), os.fsdecode(path)))
        place = access.redirect(call.get(name), way)
        if place is not path:
            call.set(name, place)
            given[place] = path.__fspath__() if hasattr(path, "__fspath__") else path
    try:
        return call.run()
    except OSError as error:
        for name in ("filename", "filename2"):
            if getattr(error, name) in given:
                setattr(error, name, given[getattr(error, name)])
        raise


def _with(**accesses: "Access") -> "Handler":
    return lambda call: _run(call, accesses)


def access_for_mode(mode: "Any") -> "Access":
    mode = str(mode)
    if "w" in mode or "x" in mode:
        return access.overwrite if "w" in mode else access.create
    return access.write if "a" in mode or "+" in mode else access.read


def _open(call: Call) -> "Any":
    return _run(call, {"file": access_for_mode(call.get("mode", "r"))})


def _open_descriptor(call: Call) -> "Any":
    flags, way = call.get("flags", 0), access.read  # type: tuple[int, Access]
    if flags & os.O_EXCL:
        way = access.create
    elif flags & (_WRITING_FLAGS | os.O_TRUNC | getattr(os, "O_TEMPORARY", 0)):
        way = access.overwrite if flags & os.O_TRUNC else access.write
    return _run(call, {"path": way})


def _stat(call: Call) -> "Any":
    return _run(call, {"path": access.read if call.get("follow_symlinks", True) else access.inspect})


def _read_link(call: Call) -> "Any":
    target = _run(call, {"path": access.inspect})
    return twin.original(target) if isinstance(target, str) else target


def _make_link(call: Call) -> "Any":
    """Makes a link that stays in the twin, since native code could follow one out."""
    target = os.fsdecode(call.get("src"))
    if os.path.isabs(target):
        call.set("src", twin.stand_in(twin.original(target)))
    if "dir_fd" in call.options:
        call.options["dst_dir_fd"] = call.options.pop("dir_fd")
    return _run(call, {"dst": access.create})


def _change_folder(call: Call) -> "Any":
    if isinstance(call.get("path"), int):
        call.set("path", _path_of(call.get("path")))
    call.function = raw.chdir
    return _run(call, {"path": access.enter})


class _Entry:
    """One of scandir's, with its path as the program spelled the folder."""

    def __init__(self, entry: "Any", folder: "Any") -> None:
        self._entry = entry
        self.name = os.fsencode(entry.name) if isinstance(folder, bytes) else entry.name
        self.path = os.path.join(folder, self.name)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._entry, name)

    def __fspath__(self) -> "Any":
        return self.path

    def is_symlink(self) -> bool:
        return bool(self._entry.is_symlink() and os.path.islink(self._entry.path))

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        is_followed = follow_symlinks and self._entry.is_symlink()
        return bool(
            os.path.isdir(self._entry.path) if is_followed else self._entry.is_dir(follow_symlinks=False)
        )

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        if self._entry.is_symlink():
            return (follow_symlinks or not self.is_symlink()) and os.path.isfile(self._entry.path)
        return bool(self._entry.is_file())

    def stat(self, *, follow_symlinks: bool = True) -> "Any":
        return os.stat(self._entry.path, follow_symlinks=follow_symlinks)


class _Entries:
    def __init__(self, entries: "list[_Entry]") -> None:
        self._entries = iter(entries)

    def __iter__(self) -> "_Entries":
        return self

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> "_Entries":
        return self

    def __exit__(self, *error: "Any") -> None:
        pass

    def close(self) -> None:
        pass


def _listed_folder(call: Call) -> "tuple[Any, str | None]":
    """The folder as the program spelled it, and its real path. That is None if the twin has no part in it."""
    given = "." if call.get("path") is None else call.get("path")  # type: Any
    given = given.__fspath__() if hasattr(type(given), "__fspath__") else given
    text = _path_of(given) if isinstance(given, int) else os.fsdecode(given)
    if access.is_exempt(text, access.read):
        return given, None
    real = twin.resolve(access.absolute(text))
    if not os.path.isabs(text) or twin.holds(text):
        twin.fill(real)  # the names may go to native code, which will look for them in the twin
    call.set("path", twin.current(real))
    return "" if isinstance(given, int) else given, real


def _named_as_given(call: Call, given: "Any") -> "list[Any]":
    try:
        return list(call.run())
    except OSError as error:
        error.filename = given
        raise


def _list(call: Call) -> "Any":
    given, real = _listed_folder(call)
    if real is None:
        return call.run()
    names = _named_as_given(call, given) + twin.names_showing_through(real)
    return list(map(os.fsencode, names)) if isinstance(given, bytes) else names


def _scan(call: Call) -> "Any":
    given, real = _listed_folder(call)
    if real is None:
        return call.run()
    entries, others = _named_as_given(call, given), set(twin.names_showing_through(real))
    entries += [each for each in raw.scandir(real) if each.name in others] if others else []
    return _Entries([_Entry(each, given) for each in entries])


class _AnyFileIO(type(io.FileIO)):  # type: ignore[misc]
    def __instancecheck__(cls, instance: "Any") -> bool:
        is_ours = cls is FileIO
        return (
            isinstance(instance, FileIO.__mro__[1]) if is_ours else bool(super().__instancecheck__(instance))
        )


class FileIO(io.FileIO, metaclass=_AnyFileIO):
    def __init__(self, file: "Any", mode: str = "r", *more: "Any", **options: "Any") -> None:
        super().__init__(access.redirect(file, access_for_mode(mode)), mode, *more, **options)


# The functions of `os`: their names, their first parameters, and what takes their calls.
_FUNCTIONS = [
    ("open", "path flags", _open_descriptor),
    ("stat", "path", _stat),
    ("lstat", "path", _with(path=access.inspect)),
    ("access getxattr listxattr statvfs", "path", _with(path=access.read)),
    ("readlink", "path", _read_link),
    ("listdir", "path", _list),
    ("scandir", "path", _scan),
    ("chdir fchdir", "path", _change_folder),
    ("chmod chown lchown utime truncate setxattr removexattr", "path", _with(path=access.write)),
    ("mkdir mkfifo mknod", "path", _with(path=access.create)),
    ("remove unlink rmdir", "path", _with(path=access.remove)),
    ("rename replace", "src dst", _with(src=access.move, dst=access.remove)),
    ("link", "src dst", _with(src=access.link, dst=access.create)),
    ("symlink", "src dst", _make_link),
]  # type: list[tuple[str, str, Handler]]


def _replace_early_references(replaced: "dict[int, Any]") -> None:
    """Guards functions that a module, imported early by a .pth file, keeps under another name."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("_", __package__, "importlib")) or module in (raw, None):
            continue
        classes = [
            each for each in vars(module).values() if isinstance(each, type) and each.__module__ == name
        ]
        for owner in [module, *classes]:
            for attribute, value in list(vars(owner).items()):
                function = value.__func__ if isinstance(value, staticmethod) else value
                if id(function) in replaced:
                    setattr(owner, attribute, replaced[id(function)])
    if sys.version_info < (3, 7):  # whose pathlib keeps them in closures
        sys.modules.pop("pathlib", None)


def _guard_windows(module: "Any") -> None:
    step_in(module, "CopyFile2", _with(src=access.read, dst=access.overwrite), "src dst")
    step_in(module, "CreateJunction", _with(src=access.enter, dst=access.create), "src dst")


def install() -> None:
    before = dict(vars(os), builtin_open=io.open)
    for names, parameters, handler in _FUNCTIONS:
        for name in names.split():
            step_in(os, name, handler, parameters)
            if before.get(name) in os.supports_follow_symlinks:
                os.supports_follow_symlinks.add(vars(os)[name])
    step_in(io, "open", _open, "file mode")
    vars(builtins)["open"], vars(io)["FileIO"] = io.open, FileIO
    if WINDOWS:  # where some of these are native
        for name in ("exists", "isdir", "isfile", "islink", "lexists"):
            step_in(os.path, name, _with(path=access.inspect), "path")
        after_import("_winapi", _guard_windows)
    now = dict(vars(os), builtin_open=io.open)
    _replace_early_references(
        {id(before[name]): now[name] for name in before if now[name] is not before[name]}
    )
