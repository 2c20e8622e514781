"""Errors that look like a bug in the program, and come from what its environment lacks."""

import re

from gemmgui.machine.compatibility import table
from gemmgui.machine.known_packages import module_named

_TRACEBACK_REACH = 12_000  # characters
_FRESH_TRACEBACK = r"(?<!exception occurred:\n\n)(?<!following exception:\n\n)Traceback \(most recent"
_FRAME = (
    r'(?m)^\s*File "([^"\n]+)", line|^(Cell In ?\[\d+\]|<ipython-input\S+|(?:File )?\S.*\.py(?=:\d| in ))'
)
_NO_MODULE = r"No module named '?([\w.]+)"
# How libraries ask for a package in words. The word counts only if the table of imports has it.
_ASKED_FOR = re.compile(
    r"(?i)(?:\binstall|\brequires?|\b(?:not|to) import|optional dependency)(?: the)? [`'\"]?([\w-]+)"
    r"|([\w-]+)[`'\"]? (?:package )?(?:is not|isn't|must be) installed"
)
# Keras 2.9 and 2.10 go on without a package that they could not import.
_NEVER_IMPORTED = re.compile(r"-packages[\\/].*\n(?:  .*\n)*NameError: name '(\w+)' is not defined\s*$")
_NO_NAME = r"module '([\w.]+)' has no attribute '(\w+)'|cannot import name '(\w+)' from '([\w.]+)'"
_OWN_PACKAGE = r"^(?:(?:tensorflow(?:_core)?|tf_keras|keras(?=\._?api|\._tf_keras))\.?)"
_GENERATED_PART = r"\b(?:_?api|_?v[12]|_tf_keras)\b\.?"
_ONLY_IN_GRAPHS = (
    r"eager execution (?:is )?enabled|not compatible with eager execution|Session graph is empty"
    r"|`tape` is required when a `Tensor` loss"
    r"|unexpected keyword argument '(?:keep_dims|keep_prob|reduction_indices|dimension)'"
)
_OLDER_KERAS = (
    r"(?:in|with) Keras 3|(?:No module named|from|module) '(?:tensorflow\.)?keras\.[\w.]+'"
    r"|no attribute '(?:fit|predict|evaluate)_generator'|not recognized: \{'(?:lr|decay)'"
)
_KERAS_1_ARGUMENTS = {
    "border_mode": "padding",
    "dim_ordering": "data_format",
    "init": "kernel_initializer",
    "input": "inputs",
    "nb_epoch": "epochs",
    "nb_filter": "filters",
    "output": "outputs",
    "output_dim": "units",
    "subsample": "strides",
    "W_regularizer": "kernel_regularizer",
}
_PRIVATE_TO_KERAS = (
    r"-packages[\\/]keras[\\/].*\n(?:    .*\n)*"
    r"\s*AttributeError: '(?!NoneType)\w+' object has no attribute '_"
)
_REFUSED_ARGUMENT = r"keyword argument[^']*'(?:, ')?(\w+)'"
_REMOVED_FROM_NUMPY = r"module 'numpy' has no attribute '(float|int|str|complex|long|unicode|object|bool)'"
_WORDS_OF_AN_ERROR = r"(?i)no module named|has no attribute '|cannot import name|unexpected keyword argument"


def bare_error(paste: str) -> str | None:
    """Its last line, if that is the message of a Python error without the error's name."""
    last_line = paste.strip().rpartition("\n")[2].strip()
    is_warning = "warning" in paste.lower()
    return last_line if re.search(_WORDS_OF_AN_ERROR, last_line) and not is_warning else None


def final_traceback(output: str) -> str:
    """The last one, with those that led to it."""
    return re.split(_FRESH_TRACEBACK, output[-_TRACEBACK_REACH:])[-1]


def is_raised_by_own_line(output: str) -> bool:
    """Whether the line that asked for a missing name is the program's. NumPy's own lookup does not count."""
    frames = [found[1] or found[2] for found in re.finditer(_FRAME, final_traceback(output))]
    asking = [each for each in frames if not re.search(r"numpy[\\/]__init__", each)]
    return bool(asking) and not re.search(r"-packages|[\\/][Ll]ib[\\/]|<env>", asking[-1])


def missing_module(traceback: str) -> str | None:
    if names := re.findall(_NO_MODULE, traceback):
        return str(names[-1])
    # TensorFlow gives no reason when it has been told to use Keras 2, and that is absent.
    return "tf_keras" if "Keras cannot be imported" in traceback else None


def module_asked_for(traceback: str) -> str | None:
    """The module that a library asks for in its own words, having caught the failed import."""
    last_frame = traceback.rpartition('  File "')[2]
    error = "\n".join(line for line in last_frame.splitlines()[1:] if not line.startswith("  "))
    words = (
        [word for found in _ASKED_FOR.findall(error) for word in found if word]
        if "-packages" in traceback
        else []
    )
    return next(filter(None, map(module_named, [*words, *_NEVER_IMPORTED.findall(last_frame)])), None)


def _missing_from_tensorflow(error: str) -> str | None:
    """The name as a program writes it after `tf.`."""
    name = missing_module(error) or ""
    if found := re.search(_NO_NAME, error):
        name = f"{found[1] or found[4]}.{found[2] or found[3]}"
    inside, count = re.subn(_OWN_PACKAGE, "", name)
    return re.sub(_GENERATED_PART, "", inside) if count else None


def name_gone_in_2(error: str) -> str | None:
    name = _missing_from_tensorflow(error) or ""
    return f"tf.{name}" if name.split(".")[0] in ("contrib", "examples") else None


def is_code_for_1x(error: str) -> bool:
    """Whether the error is of 1.x code. A name that was never TensorFlow's is a slip, and does not count."""
    is_old_name = _missing_from_tensorflow(error) in table("tensorflow_1")["names"]
    return is_old_name or bool(re.search(_ONLY_IN_GRAPHS, error))


def is_code_for_older_keras(error: str) -> bool:
    return bool(re.search(_OLDER_KERAS, error))


def keras_missed_its_own_attribute(traceback: str) -> bool:
    """Whether Keras itself asked an object for a private name, as it does of what another release took."""
    return bool(re.search(_PRIVATE_TO_KERAS, traceback))


def argument_of_keras_1(error: str) -> tuple[str, str] | None:
    """Its old name and its new one."""
    found = re.search(_REFUSED_ARGUMENT, error, re.IGNORECASE)
    old = "output_dim" if "required positional argument: 'units'" in error else found[1] if found else ""
    return (old, _KERAS_1_ARGUMENTS[old]) if old in _KERAS_1_ARGUMENTS else None


def alias_removed_from_numpy(error: str) -> str | None:
    found = re.search(_REMOVED_FROM_NUMPY, error)
    return found[1] if found else None
