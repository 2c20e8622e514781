"""Counts a program's training steps, and ends it after a few, before it can save anything over its weights.

It knows Keras' `fit` and `train_on_batch`, a `GradientTape` loop and `Session.run`. It ignores the loss.
"""

import atexit
import builtins
import functools
import inspect
import os
import sys

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

ENOUGH_STEPS = 3
_MODELS = (
    "keras.engine.training:Model",
    "keras.engine.training_v1:Model",
    "keras.src.engine.training:Model",
    "keras.src.engine.training_v1:Model",
    "keras.src.models.model:Model",
    "tf_keras.src.engine.training:Model",
    "tf_keras.src.engine.training_v1:Model",
    "tensorflow.python.keras.engine.training:Model",
    "tensorflow.python.keras.engine.training_v1:Model",
    "tensorflow.python.keras._impl.keras.engine.training:Model",
)
# Where each is defined in any release, under tensorflow.python.
_TAPES, _SESSIONS = ["eager.backprop:GradientTape"], ["client.session:BaseSession"]
_FUNCTIONS = ["eager.def_function:Function", "eager.polymorphic_function.polymorphic_function:Function"]
_SAVERS = ["training.saver:Saver", "training.tracking.util:Checkpoint", "checkpoint.checkpoint:Checkpoint"]


class Rehearsal:
    """Each method that takes `original` stands in for one of TensorFlow's."""

    def __init__(self) -> None:
        self.pid = os.getpid()
        self.steps = 0
        self.is_in_keras = False  # whose own tapes and sessions are not further steps
        self.calling = []  # type: list[Any]  # the tf.functions that are under way, outermost first
        self.training_functions = set()  # type: set[int]
        self.does_train = {}  # type: dict[Any, bool]  # of each operation that a session has run

    def write_report(self, peak_mib: "int | None" = None) -> None:
        if os.getpid() == self.pid:
            for _ in range(self.steps):
                record.tell("step")
            record.tell("peak", mib=peak_mib)

    def end(self) -> None:
        try:
            peak_mib = sys.modules["tensorflow"].config.experimental.get_memory_info("GPU:0")["peak"] >> 20
        except Exception:  # before TensorFlow 2.5, or with no GPU
            peak_mib = None
        self.write_report(peak_mib)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)

    def count_step(self) -> None:
        self.steps += 1
        if self.steps >= ENOUGH_STEPS:
            self.end()

    def in_keras(self, original: "Any", *arguments: "Any", **options: "Any") -> "Any":
        self.is_in_keras, was = True, self.is_in_keras
        try:
            return original(*arguments, **options)
        finally:
            self.is_in_keras = was

    def fit(self, original: "Any", model: "Any", *arguments: "Any", **options: "Any") -> "Any":
        """The program's own callbacks are left out, since they are what saves checkpoints and logs."""
        package = original.__module__.split(".engine.")[0].split(".backend.")[0]
        callback = sys.modules[package + ".callbacks"].Callback()
        callback.on_batch_end = callback.on_train_batch_end = lambda *_, **__: self.count_step()
        callback.on_epoch_end = callback.on_test_begin = lambda *_, **__: self.end()
        callback._implements_train_batch_hooks = lambda: True
        call = inspect.signature(original).bind(model, *arguments, **options)
        given = dict(call.arguments, callbacks=[callback])
        given.update(given.pop("kwargs", {}))
        return self.in_keras(original, given.pop("self"), **given)

    def train_on_batch(self, original: "Any", *arguments: "Any", **options: "Any") -> "Any":
        result = self.in_keras(original, *arguments, **options)
        if not self.is_in_keras:
            self.count_step()
        return result

    def gradient(self, original: "Any", *arguments: "Any", **options: "Any") -> "Any":
        """Its step ends only once the gradient is applied, so the program is ended at the next one."""
        if self.calling:
            self.training_functions.add(id(self.calling[0]))
        elif not self.is_in_keras and self.steps >= ENOUGH_STEPS:
            self.end()
        result = original(*arguments, **options)
        self.steps += not self.calling and not self.is_in_keras
        return result

    def call_function(self, original: "Any", function: "Any", *arguments: "Any", **options: "Any") -> "Any":
        self.calling.append(function)
        try:
            result = original(function, *arguments, **options)
        finally:
            self.calling.remove(function)
        if id(function) in self.training_functions and not self.calling and not self.is_in_keras:
            self.count_step()
        return result

    def run_session(
        self, original: "Any", session: "Any", fetches: "Any", *more: "Any", **options: "Any"
    ) -> "Any":
        result = original(session, fetches, *more, **options)
        if not self.is_in_keras and any(self.trains(each) for each in _operations(fetches, session.graph)):
            self.count_step()
        return result

    def trains(self, operation: "Any") -> bool:
        """Whether running it updates weights, which every optimiser does through an Apply operation."""
        if operation not in self.does_train:
            seen, waiting = {operation}, [operation]
            while waiting and "Apply" not in waiting[-1].type:
                current = waiting.pop()
                needed = {tensor.op for tensor in current.inputs}.union(current.control_inputs) - seen
                seen |= needed
                waiting.extend(needed)
            self.does_train[operation] = bool(waiting)
        return self.does_train[operation]

    def save(self, original: "Any", *arguments: "Any", **options: "Any") -> "Any":
        if self.steps:
            self.end()
        return original(*arguments, **options)


def _operations(fetches: "Any", graph: "Any") -> "list[Any]":
    if isinstance(fetches, (dict, list, tuple)):
        parts = fetches.values() if isinstance(fetches, dict) else fetches
        return [operation for part in parts for operation in _operations(part, graph)]
    element = graph.as_graph_element(fetches) if isinstance(fetches, str) else fetches
    operation = getattr(element, "op", element)
    return [operation] if hasattr(operation, "control_inputs") else []


def _stand_in(owner: "Any", name: str, method: "Callable[..., Any]") -> None:
    original = getattr(owner, name, None)
    if original:

        @functools.wraps(original)  # which also tells AutoGraph that this is TensorFlow's own
        def replacement(*arguments: "Any", **options: "Any") -> "Any":
            return method(original, *arguments, **options)

        setattr(owner, name, replacement)


def install() -> None:
    """Steps in as each class is defined, since importing TensorFlow early would change the program."""
    rehearsal = Rehearsal()
    saves = dict.fromkeys(("save", "save_weights", "write", "_write"), rehearsal.save)  # type: dict[str, Any]
    keras = dict(
        saves, fit=rehearsal.fit, fit_generator=rehearsal.fit, train_on_batch=rehearsal.train_on_batch
    )
    waiting = dict.fromkeys(_MODELS, keras)  # type: dict[str, Any]
    for places, methods in (
        (_TAPES, {"gradient": rehearsal.gradient}),
        (_FUNCTIONS, {"__call__": rehearsal.call_function}),
        (_SESSIONS, {"run": rehearsal.run_session}),
        (_SAVERS, saves),
    ):
        waiting.update({"tensorflow.python." + place: methods for place in places})
    by_module = {place.split(":")[0]: (place.split(":")[1], methods) for place, methods in waiting.items()}
    build_class = builtins.__build_class__

    def build_and_watch(body: "Any", name: str, *bases: "Any", **options: "Any") -> "Any":
        built = build_class(body, name, *bases, **options)
        wanted, methods = by_module.get(body.__globals__.get("__name__"), ("", {}))
        for method in methods if name == wanted else ():
            _stand_in(built, method, methods[method])
        return built

    vars(builtins)["__build_class__"] = build_and_watch
    atexit.register(rehearsal.write_report)
