"""The methods of a Keras model. Nothing says what a variable holds, so each rule needs a sign of its own."""

import re

import libcst as cst

from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import version
from gemmgui.rewrites.calls.call import Call

_MODELS = ("keras.Sequential", "keras.Model", "keras.models.*")
_GENERATOR_METHODS = ("fit_generator", "evaluate_generator", "predict_generator")
_RENAMED = {"nb_epoch": "epochs", "nb_worker": "workers", "max_q_size": "max_queue_size"}
_RENAMED |= {"pickle_safe": "use_multiprocessing"}
_OF_LOADING = ("workers", "use_multiprocessing", "max_queue_size")
_TAKE_WEIGHTS = ("fit", "evaluate", "train_on_batch", "test_on_batch")
_FIRST_WITHOUT_PREDICT_CLASSES = (2, 6)


def fit_keywords(call: Call) -> None:
    if (
        call.method not in ("fit", "evaluate", "predict", *_GENERATOR_METHODS)
        or not call.is_in_a_keras_program
    ):
        return
    if call.reading.says(r"\btflearn\b"):  # whose models have methods of these names
        return
    for old, new in _RENAMED.items():
        call.rename(old, new)
    call.drop("show_accuracy")  # which Keras 1 ignored already
    for name in _OF_LOADING if call.target.is_keras_3 else ():
        call.drop(name)


def samples_to_steps(call: Call) -> None:
    """Keras 1 counted an epoch in samples, and ended it with the batch that reached that count."""
    if call.method not in _GENERATOR_METHODS:
        return
    counts = [("samples_per_epoch", "steps_per_epoch", call.argument(0, "generator"))]
    counts += [("nb_val_samples", "validation_steps", call.keyword("validation_data"))]
    counts += [("val_samples", "steps", call.argument(0, "generator"))]
    for old, new, generator in counts:
        if (count := call.keyword(old)) and (size := _batch_size(call, generator)):
            samples = call.code(count)
            samples = samples if re.fullmatch(r"[\w.]+(?:\(\w*\)|\[\w+\])?", samples) else f"({samples})"
            call.set_value(count, f"({samples} + {size} - 1) // {size}")
            call.set_keyword(call.keyword(old) or count, new)
            call.note(msg("edit.samples"))


def _batch_size(call: Call, generator: cst.Arg | None) -> str | None:
    """The code for it: a generator's attribute, or what an inline `flow(...)` is given."""
    value = generator.value if generator else None
    if isinstance(value, cst.Name | cst.Attribute):
        return f"{call.file.code_of(value)}.batch_size"
    given = [each for each in value.args if each.keyword] if isinstance(value, cst.Call) else []
    sizes = [call.code(each) for each in given if each.keyword and each.keyword.value == "batch_size"]
    return next((size if re.fullmatch(r"[\w.]+", size) else f"({size})" for size in sizes), None)


def generator_methods(call: Call) -> None:
    """Keras 3 has only `fit`. Given a count of steps, that restarts no finite generator as Keras 2 did."""
    if call.method not in _GENERATOR_METHODS or not call.target.is_keras_3:
        return
    if len(call.positional) > 1 or call.keyword("steps_per_epoch"):
        call.target.needs_keras_2 = True
        return
    call.rename("generator", "x")
    call.rename_method((call.method or "").removesuffix("_generator"))


def masked_loss(call: Call) -> None:
    """Weights of 0 now shrink the loss, so that a regulariser outweighs it and the model learns less."""
    if call.method not in _TAKE_WEIGHTS or not (weights := call.keyword("sample_weight")):
        return
    is_of_keras = call.receiver_is(*_MODELS) or any(map(call.keyword, ("epochs", "nb_epoch", "batch_size")))
    is_of_keras |= call.method.endswith("_on_batch")  # scikit-learn's fit takes weights too
    is_of_then = call.reading.habits.keras_2_3 and version(call.target.tensorflow) >= (2,)
    if not (is_of_keras and is_of_then) or "over_used_samples(" in (code := call.code(weights)):
        return
    helper = call.spell("helpers.over_used_samples")
    call.set_value(weights, f"{helper}({code})")
    if data := call.keyword("validation_data"):
        call.set_value(data, f"{helper}({call.code(data)}, is_validation_data=True)")
    call.note(msg("edit.masked-loss"))
    call.target.misreads |= bool(re.search("mask|idx", code))  # other weights may well have no 0


def metrics_that_are_methods(call: Call) -> None:
    """In graph mode, Keras 2.5 and later set an attribute on each metric. Only a run shows that one fails."""
    metrics = call.keyword("metrics")
    if metrics and call.code(metrics).startswith("[") and call.failed_with("'_from_serialized'"):
        call.set_value(metrics, f"{call.spell('helpers.as_functions')}({call.code(metrics)})")
        call.note(msg("edit.methods"))


def reset_states(call: Call) -> None:
    """A metric's. A recurrent layer keeps that name."""
    if call.method == "reset_states" and call.target.is_keras_3 and call.receiver_is("keras.metrics.*"):
        call.rename_method("reset_state")


def plot_model(call: Call) -> None:
    """Graphviz is a program that pip cannot install, and training needs no picture."""
    if call.is_of("keras.utils.plot_model") and not call.target.installed.has_graphviz:
        guarded = cst.Call(cst.parse_expression(call.spell("helpers.if_graphviz")), [cst.Arg(call.node.func)])
        call.node = call.node.with_changes(func=guarded)
        call.note(msg("edit.graphviz"))


def predictions(call: Call) -> None:
    """scikit-learn has `predict_proba` too, so that is changed only on a model that Keras made."""
    if version(call.target.tensorflow, 2) < _FIRST_WITHOUT_PREDICT_CLASSES or not call.is_in_a_keras_program:
        return
    if call.method == "predict_proba" and call.receiver_is(*_MODELS):
        call.rename_method("predict")
    elif call.method == "predict_classes":
        call.rename_method("predict")
        call.pass_to("helpers.classes_of")
        call.note(msg("edit.helper", old="predict_classes"))
