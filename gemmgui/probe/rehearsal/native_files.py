"""Sends to the twin the libraries that open files in native code, unseen by Python's own functions."""

import io
import os
import re
import sys

from . import access, record, twin
from .access import (
    create,
    move,
    overwrite,
    read_natively,
    read_pattern,
    read_set,
    read_tree,
    remove,
    write,
    write_into,
    write_set,
    write_tree,
)
from .patching import Call, after_import, step_in
from .python_files import access_for_mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .access import Access
    from .patching import Handler

TENSORFLOW = r"tensorflow(?:_core)?\.python\."
# The calls in the program's own code that may go to a native reader or writer that is not listed here.
MAY_WRITE = re.compile(r"(?i)save|write|dump(?!s)|export|^to_|^fopen$")
MAY_READ = re.compile(r"(?i)read|load")
_LONGEST_PATH = 1000


def _redirected(value: "Any", way: "Access") -> "Any":
    """Takes a path, a list of paths, or a tensor of them, whose value may be known only as its graph runs."""
    if type(value) in (list, tuple):
        return [_redirected(each, way) for each in value]
    if not (type(value).__module__.startswith("tensorflow") and hasattr(value, "get_shape")):
        return access.redirect(value, way)
    import numpy

    def at_run_time(paths: "Any") -> "Any":
        paths = numpy.array(paths, object)
        return numpy.array([access.redirect(each, way) for each in paths.flat], object).reshape(paths.shape)

    operations = sys.modules["tensorflow.python.ops.script_ops"]
    result = getattr(operations, "py_func_common", operations.py_func)(at_run_time, [value], value.dtype)
    result.set_shape(value.get_shape())
    return result


def _with(**accesses: "Access") -> "Handler":
    """Redirects those of these arguments that the call has."""

    def handle(call: Call) -> "Any":
        for name, way in accesses.items():
            if call.get(name) is not None:
                call.set(name, _redirected(call.get(name), way))
        return call.run()

    return handle


def _by_mode(name: str, default: str = "r") -> "Handler":
    def handle(call: Call) -> "Any":
        mode = call.get("mode") or default
        way = create if mode == "w-" else access_for_mode(mode)
        return _with(**{name: way})(call)

    return handle


def _open_hdf5(call: Call) -> "Any":
    """Redirects an HDF5 file. Before h5py 3, one that is opened with no mode can be written to."""
    is_old = sys.modules["h5py.version"].version_tuple[0] < 3
    if call.get("driver") in ("family", "split", "multi"):  # which add to the name
        return _with(name=write_set)(call)
    return _by_mode("name", "a" if is_old else "r")(call)


def _make_folders(real: str) -> str:
    return write_into(real) if os.path.isdir(real) else create(real)


def _read_one(real: str) -> str:
    return read_natively(real, depth=0)


def _open_database(call: Call) -> "Any":
    name = call.get("database")
    if isinstance(name, str) and name.startswith("file:"):
        from urllib.parse import quote, urlsplit
        from urllib.request import url2pathname

        address = urlsplit(name)
        if address.path not in ("", ":memory:") and "mode=memory" not in address.query:
            path = access.redirect(url2pathname(address.path), write_set).replace(os.sep, "/")
            call.set("database", "file:" + quote(path, "/:") + "?" + address.query)
    elif name != ":memory:":
        call.set("database", access.redirect(name, write_set))
    connection = call.run()
    connection.set_authorizer(_check_attached_database)
    return connection


def _check_attached_database(action: int, name: "str | None", *more: "Any") -> int:
    """Stops at an ATTACH of a real file, since a path inside a statement cannot be changed."""
    if action == sys.modules["_sqlite3"].SQLITE_ATTACH and name not in ("", ":memory:"):  # noqa: SIM102
        if name is None or name.startswith("file:") or access.redirect(name, write_set) != name:
            record.stop("command", "ATTACH " + (name or "?"))
    return 0


_FILE_SYSTEM = [
    ("FileExists IsDirectory Stat CreateBufferedInputStream BufferedInputStream", "a", _with(a=_read_one)),
    ("GetChildren", "a", _with(a=read_natively)),
    ("GetMatchingFiles", "a", _with(a=read_pattern)),
    ("NewCheckpointReader", "a", _with(a=read_set)),
    ("CreateWritableFile WritableFile", "a mode", _by_mode("a")),
    ("CreateDir RecursivelyCreateDir", "a", _with(a=_make_folders)),
    ("DeleteFile", "a", _with(a=remove)),
    ("DeleteRecursively", "a", _with(a=move)),
    ("CopyFile", "a b", _with(a=_read_one, b=write)),
    ("RenameFile", "a b", _with(a=move, b=remove)),
]
_CHECKPOINTS = [
    ("TrackableSaver.save CheckpointableSaver.save", None, _with(file_prefix=write_set)),
    ("TrackableSaver.restore CheckpointableSaver.restore", None, _with(save_path=read_set)),
]
_DATA_SETS = [
    ("DatasetV2.cache Dataset.cache", None, _with(filename=write_set)),
    ("DatasetV2.save DatasetV2.snapshot save", None, _with(path=write_tree)),
    ("DatasetV2.load load", None, _with(path=read_tree)),
]
# For each module: its functions' names, the first parameters of native ones, and what takes their calls.
_KNOWN = {
    TENSORFLOW + r"(?:pywrap_tensorflow|(?:lib\.io\.)?_pywrap_file_io)": _FILE_SYSTEM,
    TENSORFLOW + r"training\.saver": [
        ("Saver.save", None, _with(save_path=write_set)),
        ("Saver.restore", None, _with(save_path=read_set)),
    ],
    TENSORFLOW + r"(?:training\.(?:tracking|checkpointable)\.util|checkpoint\.checkpoint)": _CHECKPOINTS,
    TENSORFLOW + r"training\.py_checkpoint_reader": [
        ("NewCheckpointReader", None, _with(filepattern=read_set))
    ],
    TENSORFLOW + r"saved_model\.save": [("save save_and_return_nodes", None, _with(export_dir=write_tree))],
    TENSORFLOW + r"saved_model\.load": [("load load_partial", None, _with(export_dir=read_tree))],
    TENSORFLOW + r"summary\.writer\.event_file_writer(?:_v2)?": [
        ("EventFileWriter.__init__ EventFileWriterV2.__init__", None, _with(logdir=_make_folders))
    ],
    TENSORFLOW + r"ops\.summary_ops_v2": [
        ("create_file_writer create_file_writer_v2", None, _with(logdir=_make_folders))
    ],
    TENSORFLOW + r"profiler\.profiler_v2": [("start", None, _with(logdir=_make_folders))],
    TENSORFLOW + r"lib\.io\.tf_record": [
        ("TFRecordWriter.__init__", None, _with(path=overwrite)),
        ("tf_record_iterator", None, _with(path=_read_one)),
    ],
    TENSORFLOW + r"ops\.gen_io_ops": [
        ("read_file", None, _with(filename=_read_one)),
        ("write_file", None, _with(filename=overwrite)),
        ("matching_files", None, _with(pattern=read_pattern)),
    ],
    TENSORFLOW + r"training\.input": [("string_input_producer", None, _with(string_tensor=_read_one))],
    TENSORFLOW + r"data\.(?:ops\.dataset_ops|experimental\.ops\.io)": _DATA_SETS,
    TENSORFLOW + r"data\.ops\.readers": [
        ("_create_or_validate_filenames_dataset", None, _with(filenames=_read_one))
    ],
    TENSORFLOW + r"data\.experimental\.ops\.writers": [
        ("TFRecordWriter.__init__", None, _with(filename=write))
    ],
    r"h5py\._hl\.files": [("File.__init__", None, _open_hdf5)],
    r"tables\.file": [("File.__init__", None, _by_mode("filename"))],
    "netCDF4": [("Dataset", "filename mode", _by_mode("filename"))],
    "_sqlite3": [("connect", "database", _open_database)],
    "_gdbm|_dbm": [("open", "a", _with(a=write_set))],
    "lmdb": [("open Environment", "path", _with(path=write_tree))],
    "cv2": [
        ("imwrite imwritemulti VideoWriter", "filename", _with(filename=overwrite)),
        ("imread imreadmulti VideoCapture CascadeClassifier", "filename", _with(filename=_read_one)),
        ("FileStorage", "filename", _with(filename=write)),
    ],
    r"torch\.serialization": [("save", None, _with(f=overwrite)), ("load", None, _with(f=_read_one))],
    r"torch\.jit\._serialization": [("save", None, _with(f=overwrite)), ("load", None, _with(f=_read_one))],
    r"safetensors\._safetensors_rust": [
        ("serialize_file", "tensors filename", _with(filename=overwrite)),
        ("safe_open", "filename", _with(filename=_read_one)),
    ],
}  # type: dict[str, Any]


def _as_possible_path(value: "Any", may_write: bool) -> "Any":
    """Redirects text that may be a path: one that names a file, or for a writer a new one in a real
    folder."""
    text = value.__fspath__() if hasattr(type(value), "__fspath__") else value
    if type(text) not in (str, bytes) or len(text) > _LONGEST_PATH:
        return value
    text = text.decode(sys.getfilesystemencoding(), "replace") if isinstance(text, bytes) else text
    if not text.isprintable():
        return value
    is_a_path = os.path.isfile(text) or (may_write and os.path.isdir(os.path.dirname(text) or os.curdir))
    place = access.redirect(value, _write_if_allowed if may_write else _read_one) if is_a_path else value
    return place if isinstance(place, type(value)) or not hasattr(value, "parts") else type(value)(place)


def _write_if_allowed(real: str) -> str:
    try:
        return write(real)
    except PermissionError:  # which the writer will meet itself, if this is a path at all
        return twin.resolve(real)


def with_paths_redirected(function: "Any", may_write: bool) -> "Any":
    """Wraps a call whose name alone says that it reads or writes. Python's own need nothing more."""
    owner = getattr(function, "__self__", None)
    home = sys.modules.get(getattr(function, "__module__", None) or type(owner).__module__)
    is_plain_python = record.is_the_programs(getattr(home, "__file__", None) or "<") and hasattr(
        function, "__code__"
    )
    if isinstance(owner, io.IOBase) or is_plain_python or (isinstance(function, type) and not may_write):
        return function

    def call(*arguments: "Any", **options: "Any") -> "Any":
        options = {name: _as_possible_path(value, may_write) for name, value in options.items()}
        return function(*[_as_possible_path(each, may_write) for each in arguments], **options)

    return call


def install() -> None:
    def guard(rows: "Any") -> "Any":
        def change(module: "Any") -> None:
            for names, parameters, handler in rows:
                for name in names.split():
                    step_in(module, name, handler, parameters)

        return change

    for pattern, rows in _KNOWN.items():
        after_import(pattern, guard(rows))
