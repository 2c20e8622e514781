"""Tells the app what each call of a model is given: its batch size, and the shapes of data and weights."""

import collections
import sys
import types

from . import record
from .patching import Call, step_in_later
from .training_calls import KERAS_MODELS, MODEL_CLASSES, SESSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

_MOST_TOLD, _MOST_ARRAYS, _LONGEST_PIPELINE = 200, 16, 50
_KERAS_DEFAULT = 32
_told = set()  # type: set[Any]


def _new_places() -> "list[dict[str, Any]] | None":
    """The program's own lines that led here, unless a call from them has been told of."""
    places, frame = [], sys._getframe()  # type: Any, Any
    while frame:
        if record.is_the_programs(frame.f_code.co_filename):
            places.insert(0, (frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    if not places or tuple(places) in _told or len(_told) > _MOST_TOLD:
        return None
    _told.add(tuple(places))
    return [{"file": file, "line": line} for file, line in places]


def _sizes(shape: "Any") -> "list[int]":
    """A shape as numbers, with 0 for a size that is not known."""
    known = shape.as_list() if hasattr(shape, "as_list") and shape.ndims is not None else shape
    return [int(each or 0) for each in known] if isinstance(known, (list, tuple)) else []


def _is_or_holds_arrays(data: "Any") -> bool:
    is_a_list = isinstance(data, (list, tuple)) and data
    return _is_or_holds_arrays(data[0]) if is_a_list else isinstance(data, dict) or hasattr(data, "shape")


def _shapes(data: "Any") -> "list[list[int]]":
    """The shape of each array in it."""
    if isinstance(data, dict):
        return [shape for key in sorted(data, key=str)[:_MOST_ARRAYS] for shape in _shapes(data[key])]
    if isinstance(data, (list, tuple)):
        holds_arrays = len(data) <= _MOST_ARRAYS and any(map(_is_or_holds_arrays, data))
        return [shape for each in data for shape in _shapes(each)] if holds_arrays else [[len(data)]]
    return list(filter(None, [_sizes(getattr(data, "shape", None))]))


def _commonest_length(shapes: "list[list[int]]") -> "int | None":
    lengths = collections.Counter(shape[0] for shape in shapes if shape[0]).most_common(1)
    return lengths[0][0] if lengths else None


def _batch_size_of_pipeline(data: "Any") -> "int | None":
    """The size in the last step of a tf.data pipeline that makes batches."""
    for _ in range(_LONGEST_PIPELINE):
        size = getattr(data, "_batch_size", None)
        if size is not None:
            value = sys.modules["tensorflow.python.framework.tensor_util"].constant_value(size)
            return None if value is None else int(value)
        data = getattr(data, "_input_dataset", None) or getattr(data, "_dataset", None)
    return None


def tell(facts: "dict[str, Any]", batch: "Any") -> None:
    shapes = _shapes(batch)
    record.tell("fed", feeding=dict({"size": _commonest_length(shapes), "shapes": shapes}, **facts))


def _telling_of_the_first(batches: "Iterator[Any]", facts: "dict[str, Any]") -> "Iterator[Any]":
    for batch in batches:
        tell(facts, batch)
        yield batch
        break
    for batch in batches:  # `yield from` would close the program's generator along with this one
        yield batch


def _count(value: "Any") -> "int | None":
    return int(value) if isinstance(value, (int, float)) or hasattr(value, "__index__") else None


def _note_keras(call: Call, places: "Any") -> None:
    model, name = call.arguments[0], call.function.__name__
    parameter = "generator" if name.endswith("_generator") else "x"
    data = call.get(parameter)
    facts = {
        "places": places,
        "call": name,
        "steps": _count(call.get("steps_per_epoch") or call.get("steps")),
        "epochs": _count(call.get("epochs")),
        "weights": [_sizes(each.shape) for each in model.weights] if model.built else [],
    }
    if isinstance(data, types.GeneratorType):
        call.set(parameter, _telling_of_the_first(data, facts))
    elif hasattr(data, "batch") and hasattr(data, "take"):
        tell(dict(facts, size=_batch_size_of_pipeline(data)), getattr(data, "element_spec", None))
    elif hasattr(data, "on_epoch_end") or hasattr(data, "batch_size"):
        tell(facts, data[0])
    elif name.endswith("_on_batch"):
        tell(facts, data)
    else:
        tell(dict(facts, size=_count(call.get("batch_size")) or _KERAS_DEFAULT, is_whole=True), data)


def _note_session(call: Call, places: "Any") -> None:
    """Tells what a session is fed. A list in a feed is one array, whose items are its rows."""
    weights = [
        _sizes(each.get_shape()) for each in call.get("self").graph.get_collection("trainable_variables")
    ]
    feed = call.get("feed_dict") or {}
    arrays = {key: [0] * len(value) if isinstance(value, list) else value for key, value in feed.items()}
    tell({"places": places, "call": "run", "weights": weights}, arrays)


def noting(note: "Any") -> "Any":
    """A handler that has `note` tell of the first call from each place."""

    def handle(call: Call) -> "Any":
        places = _new_places()
        if places:
            try:
                note(call, places)
            except Exception:  # data of a kind that is not known here, which Keras itself must judge
                pass
        return call.run()

    return handle


def install() -> None:
    """Watches the calls that feed a model. It comes after keras_fit.py, to see a call before that cuts it."""
    verbs = ("fit", "evaluate", "predict")
    methods = [verb + end for verb in verbs for end in ("", "_generator")]
    methods += [verb + "_on_batch" for verb in ("train", "test", "predict")]
    names = [owner + "." + name for owner in MODEL_CLASSES for name in methods]
    step_in_later(
        KERAS_MODELS,
        dict.fromkeys(names, noting(_note_keras)),
    )
    step_in_later(SESSION, {"BaseSession.run": noting(_note_session)})
