"""The calls that are a training step: of a session, a tape, a tf.function or Keras' backend."""

import re
import sys
import threading

from . import graphs, shortening, steps
from .patching import Call, step_in_later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TENSORFLOW = r"tensorflow(?:_core)?\.python\."
KERAS = r"(?:(?:tf_)?keras(?:\.src)?|tensorflow(?:_core)?\.(?:python|contrib)\.keras(?:\.\w+\.keras)?)\."
SESSION = _TENSORFLOW + r"client\.session"
KERAS_MODELS = KERAS + r"(?:engine\.training(?:_v1)?|backend\.\w+\.trainer)"  # the modules with these classes
MODEL_CLASSES = ("Model", "Trainer", "TensorFlowTrainer", "TorchTrainer", "JAXTrainer")
_MARK = "_gemmgui_trains"  # on a tf.function that does, and on a tape that has been counted
_NAMES_OF_TRAINING = re.compile(r"GradientTape|apply_gradients|minimize|train\w*(?:step|batch)")


class _ThisThread(threading.local):
    functions = ()  # type: tuple[Any, ...]  # the tf.functions that are under way


_this_thread = _ThisThread()


def _is_eager() -> bool:
    return bool(sys.modules["tensorflow.python.eager.context"].executing_eagerly())


def _run_session(call: Call) -> "Any":
    if steps.this_thread.is_attempting:
        return call.run()
    operations = graphs.operations_in(call.get("fetches"), call.get("self").graph)
    return steps.attempt(call) if any(map(graphs.trains, operations)) else call.run()


def _call_backend_function(call: Call) -> "Any":
    updates = getattr(call.get("self"), "updates_op", None)
    may_train = updates is not None and not steps.this_thread.is_attempting
    return steps.attempt(call) if may_train and graphs.trains(updates) else call.run()


def _mark_functions_under_way() -> None:
    for function in _this_thread.functions:
        setattr(function, _MARK, True)


def _gradient(call: Call) -> "Any":
    """One of a picture, as for a saliency map, trains nothing."""
    tape, sources = call.get("self"), sys.modules["tensorflow.python.util.nest"].flatten(call.get("sources"))
    if hasattr(tape, _MARK) or not any(hasattr(each, "trainable") for each in sources):
        return call.run()
    setattr(tape, _MARK, True)
    _mark_functions_under_way()
    return steps.attempt(call) if _is_eager() and not _this_thread.functions else call.run()


def _leave_tape(call: Call) -> "Any":
    """Ends a tape. An error under one counts as an error in a step's forward pass."""
    error = call.arguments[2]
    if error is not None:
        _mark_functions_under_way()
        if not (_this_thread.functions or steps.this_thread.is_attempting):
            steps.count_failure(error)
    return call.run()


def _apply_gradients(call: Call) -> "Any":
    return call.run() if _this_thread.functions else steps.watch(call)


def _call_function(call: Call) -> "Any":
    """Counts a `tf.function` as a step if it trains, which shows only as its first call traces it."""
    function, outer = call.arguments[0], _this_thread.functions
    is_a_step = not (outer or steps.this_thread.is_attempting) and _is_eager()
    if hasattr(function, _MARK):
        _mark_functions_under_way()
    _this_thread.functions = (*outer, function)
    try:
        result = call.run()
    except Exception as error:
        if is_a_step and hasattr(function, _MARK):
            steps.count_failure(error)
        raise
    finally:
        _this_thread.functions = outer
    if is_a_step and hasattr(function, _MARK):
        steps.count()
    return result


def _loop_in_a_function(call: Call) -> "Any":
    """Shortens a loop in a `tf.function`. It is traced before it runs, so only its names say if it trains."""
    items, body = call.get("iter_"), call.get("body").__code__
    is_training = _NAMES_OF_TRAINING.search(" ".join(body.co_names + body.co_freevars))
    if is_training and not steps.this_thread.is_attempting:
        if hasattr(items, "take") and hasattr(items, "batch"):
            call.set("iter_", items.take(shortening.ENOUGH_STEPS))
        elif isinstance(items, range) or getattr(getattr(items, "op", None), "type", "") == "Range":
            call.set("iter_", items[: shortening.ENOUGH_STEPS])
        if call.get("iter_") is not items:
            shortening.note(None)
    return call.run()


def install() -> None:
    step_in_later(SESSION, {"BaseSession.run": _run_session})
    step_in_later(
        _TENSORFLOW + r"eager\.backprop",
        {"GradientTape.gradient": _gradient, "GradientTape.__exit__": _leave_tape},
    )
    step_in_later(
        _TENSORFLOW + r"eager\.(?:def_function|polymorphic_function\.polymorphic_function)",
        {"Function.__call__": _call_function},
    )
    step_in_later(
        KERAS + r"backend(?:\.tensorflow_backend)?",
        dict.fromkeys(["Function.__call__", "GraphExecutionFunction.__call__"], _call_backend_function),
    )
    optimisers = ("OptimizerV2", "_BaseOptimizer", "BaseOptimizer")
    step_in_later(
        KERAS + r"[\w.]*(?:optimizer_v2|optimizer)",
        {name + ".apply_gradients": _apply_gradients for name in optimisers},
    )
    if shortening.IS_ON:
        step_in_later(_TENSORFLOW + r"autograph\.operators\.control_flow", {"for_stmt": _loop_in_a_function})
