"""Keras' layers."""

import libcst as cst

from gemmgui.i18n.messages import msg
from gemmgui.rewrites.calls.call import Call

_DATA_FORMATS = {"th": "'channels_first'", "tf": "'channels_last'", "default": "None"}
_MERGES = {"concat": "concatenate", "sum": "add", "mul": "multiply", "ave": "average", "max": "maximum"}
_SIZES_OF_KERAS_1 = (("nb_row", "nb_col"), ("kernel_dim1", "kernel_dim2", "kernel_dim3"))


def one_kernel_size(call: Call) -> None:
    """Keras 1 took a kernel's sides one by one. Later ones take the second side for the stride."""
    if not call.is_of("keras.layers.*Conv*[23]D") or not call.is_of_standalone_keras:
        return
    names = _SIZES_OF_KERAS_1[call.is_of("*3D")]
    sides = [call.argument(position, name) for position, name in enumerate(names, 1)]
    given = [each for each in sides if each]
    if len(given) < len(names) or len(call.positional) > len(names) + 1:
        return
    is_by_keyword = any(each.keyword for each in given)
    is_of_keras_2 = any(map(call.keyword, ("padding", "strides", "kernel_size"))) or any(
        isinstance(call.literal(each), tuple | list) for each in given
    )
    is_square = len({call.code(each) for each in given}) == 1
    is_old = call.reading.habits.keras_1 or (is_square and call.reading.habits.keras_2_3)
    if is_by_keyword or (is_old and not is_of_keras_2):
        size = f"({', '.join(map(call.code, given))})"
        call.set_value(given[0], size)
        for argument in given[1:]:
            call.remove(argument)
        if first := call.keyword(names[0]):
            call.set_keyword(first, "kernel_size")
        call.note(msg("edit.kernel-size"))
        call.target.misreads = True


def data_format(call: Call) -> None:
    argument = call.keyword("data_format") if call.is_of("keras.*") else None
    if argument and isinstance(value := call.literal(argument), str) and value in _DATA_FORMATS:
        call.set_value(argument, _DATA_FORMATS[value])
        call.note(msg("edit.renamed", old=repr(value), new=_DATA_FORMATS[value]))


def merge(call: Call) -> None:
    """Keras 1 had one function for every way of merging."""
    mode = call.argument(1, "mode")
    kind = call.literal(mode) if mode else "sum"
    if (
        not call.is_of("keras.layers.merge", "keras.engine.merge")
        or not isinstance(kind, str)
        or kind not in _MERGES
    ):
        return
    call.call_instead(
        f"{'tf_keras' if call.target.route.keras_2 else 'tensorflow.keras'}.layers.{_MERGES[kind]}"
    )
    call.note(msg("edit.renamed", old="merge", new=_MERGES[kind]))
    if mode:
        call.remove(mode)
    if kind == "concat":
        call.rename("concat_axis", "axis")
    call.drop("concat_axis")


def drawn_weights(call: Call) -> None:
    """Keras 1's `normal` and `uniform` took a shape, and drew the weights at once."""
    is_normal = call.written_name == "keras.initializations.normal"
    if not (is_normal or call.written_name == "keras.initializations.uniform") or not call.positional:
        return
    given = call.argument(1, "scale")
    scale, shape = f"({call.code(given)})" if given else "0.05", call.code(call.positional[0])
    bounds = f"stddev={scale}" if is_normal else f"-{scale}, {scale}"
    drawn = cst.parse_expression(f"{call.file.code_of(call.node.func)}({bounds})({shape})")
    call.node = cst.ensure_type(drawn, cst.Call)
    call.note(msg("edit.initializer"))


def own_initializer(call: Call) -> None:
    """Keras 1 gave such a function a shape and a name. Later ones give it a shape and a type."""
    for keyword in ("init", "inner_init") if call.is_of("keras.layers.*") else ():
        if (argument := call.keyword(keyword)) and call.code(argument) in call.reading.own_functions:
            call.set_value(argument, f"lambda shape, dtype=None: {call.code(argument)}(shape, name=None)")
            call.note(msg("edit.initializer"))


def batch_normalization_mode(call: Call) -> None:
    """Mode 0 is what Keras has done ever since. The others have no equal."""
    if call.is_of("keras.layers.BatchNormalization") and call.literal(call.keyword("mode")) == 0:
        call.drop("mode")


def recurrent_defaults(call: Call) -> None:
    """Up to Keras 2.2 the gates were a hard sigmoid, and a GRU had one bias."""
    is_cudnn = call.is_of("keras.layers.CuDNN*")  # which always had today's defaults
    if (
        not (call.reading.habits.keras_2_2 and call.is_of_standalone_keras)
        or is_cudnn
        or not call.is_of("keras.layers.LSTM*", "keras.layers.GRU*")
    ):
        return
    call.keep_default("recurrent_activation", "'hard_sigmoid'")
    if call.is_of("keras.layers.GRU*"):
        call.keep_default("reset_after", "False")
    call.target.needs_keras_2 |= call.target.is_keras_3  # whose hard sigmoid has another slope


def input_shape(call: Call) -> None:
    """Keras 3 takes no bare number for a shape, as in `Input(shape=(784))`."""
    shape = call.argument(0, "shape") if call.is_of("keras.Input", "keras.layers.Input") else None
    if shape and call.target.is_keras_3 and isinstance(size := call.literal(shape), int):
        call.set_value(shape, f"({size},)")
        call.note(msg("edit.shape"))


def add_weight(call: Call) -> None:
    """Its first argument has been the shape, then the name, and then the shape again."""
    if call.method != "add_weight" or not call.positional:
        return
    first = call.positional[0]
    is_name = isinstance(call.literal(first), str) or bool(call.keyword("shape"))
    is_shape = call.code(first).startswith(("(", "[")) or bool(call.keyword("name"))
    names = ("name", "shape") if is_name else ("shape",)
    if (is_name if call.target.is_keras_3 else is_shape) and len(call.positional) <= len(names):
        call.name_positional(*names[: len(call.positional)])
        call.note(msg("edit.order"))
