"""Saving a model. Keras 3 tells a file's format by how its name ends, and refuses other names."""

import os
import re

import libcst as cst

from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import version
from gemmgui.rewrites.calls.call import Call

_NAMES_AS_KERAS_WOULD = r"""name *= *['"](?:conv\dd|dense|batch_normalization|lstm|embedding)(?:_\d+)?['"]"""
_WEIGHTS, _MODELS = ".weights.h5", (".keras", ".h5")


def _is_weights_file(call: Call, name: str) -> bool:
    """Whether the program saves weights under this name, and no such file is there from before."""
    saves = call.reading.says(rf"""save_weights\((?:filepath *= *)?['"]{re.escape(name)}['"]""")
    saves |= call.reading.says(
        rf"""ModelCheckpoint\((?:filepath *= *)?['"]{re.escape(name)}['"][^)]*weights_only *= *True"""
    )
    named = len(re.findall(re.escape(name), call.reading.text))
    in_calls = re.findall(
        rf"""(?:_weights|ModelCheckpoint)\((?:filepath *= *)?['"]{re.escape(name)}['"]""", call.reading.text
    )
    return saves and named == len(in_calls) and not os.path.exists(call.file.source.path.parent / name)


def file_names(call: Call) -> None:
    """Renames a file of weights wherever it is saved and loaded. Any other refused name needs Keras 2."""
    is_checkpoint = call.is_of("keras.callbacks.ModelCheckpoint")
    if not call.target.is_keras_3 or not (is_checkpoint or call.method in ("save_weights", "load_weights")):
        return
    argument = call.argument(0, "filepath")
    if not argument or not isinstance(name := call.literal(argument), str) or name.endswith(_WEIGHTS):
        return
    if name.endswith((".h5", ".hdf5")) and _is_weights_file(call, name):
        new = name.rpartition(".")[0] + _WEIGHTS
        call.set_value(argument, re.sub(r"\.(?:h5|hdf5)(?=['\"]+$)", _WEIGHTS, call.code(argument)))
        call.note(msg("edit.file-name", old=name, new=new))
    elif call.method == "save_weights" or (is_checkpoint and not name.endswith(_MODELS)):
        call.target.needs_keras_2 = True


def weights_by_name(call: Call) -> None:
    """A file of early Keras numbers its layers in another way, so each would get its neighbour's weights."""
    is_by_name = call.method == "load_weights" and call.literal(call.keyword("by_name")) is True
    is_early = call.reading.habits.keras_2_3 and version(call.target.tensorflow) >= (2, 2)
    if is_by_name and is_early and len(call.positional) <= 1 and not call.reading.says(_NAMES_AS_KERAS_WOULD):
        loader = f"{call.spell('helpers.by_old_names')}({call.receiver})"
        call.node = call.node.with_changes(func=cst.parse_expression(loader))
        call.note(msg("edit.layer-names"))
        call.target.misreads = True


def checkpoint_period(call: Call) -> None:
    if call.is_of("keras.callbacks.ModelCheckpoint") and call.target.is_keras_3 and call.keyword("period"):
        if call.literal(call.keyword("period")) == 1:
            call.drop("period")
        else:
            call.target.needs_keras_2 = True
