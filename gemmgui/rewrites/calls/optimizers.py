"""Keras' optimisers, which from TensorFlow 2.11 refuse or ignore `lr` and `decay`."""

from gemmgui.i18n.messages import msg
from gemmgui.rewrites.calls.call import Call

_NAMES = ("SGD", "RMSprop", "Adagrad", "Adadelta", "Adam", "Adamax", "Nadam", "Ftrl")
_RATES_OF_KERAS_2_3 = {"Adagrad": "0.01", "Adadelta": "1.0", "Adamax": "0.002", "Nadam": "0.002"}


def _optimizer(call: Call) -> str | None:
    return next((name for name in _NAMES if call.is_of(f"keras.optimizers.{name}")), None)


def _place(call: Call, name: str, legacy: bool = False) -> str:
    keras = "tf_keras" if call.target.route.keras_2 else "tensorflow.keras"
    return f"{keras}.optimizers.{'legacy.' if legacy else ''}{name}"


def _needs_legacy(call: Call) -> bool:
    """The new optimisers cannot train a graph."""
    return call.target.has_new_optimizers and call.target.route.graphs


def learning_rate(call: Call) -> None:
    if not (name := _optimizer(call)):
        return
    is_legacy = ".legacy." in (call.place or "")
    if call.target.is_keras_3 or (call.target.has_new_optimizers and not is_legacy):
        call.target.misreads |= bool(call.keyword("lr"))
        call.rename("lr", "learning_rate")
        if call.literal(call.keyword("epsilon")) is None:  # which meant the default
            call.drop("epsilon")
    is_early = call.reading.habits.keras_2_3 and call.is_of_standalone_keras
    if is_early and name in _RATES_OF_KERAS_2_3 and not call.keyword("lr"):
        call.keep_default("learning_rate", _RATES_OF_KERAS_2_3[name])


def decay(call: Call) -> None:
    """Only the legacy optimisers decay a rate that a callback can still set, and only Keras 2 has those."""
    name, target = _optimizer(call), call.target
    if (
        not name
        or not target.has_new_optimizers
        or (".legacy." in (call.place or "") and not target.is_keras_3)
    ):
        return
    if call.literal(call.keyword("decay")) == 0:
        call.drop("decay")
    is_written_as_legacy = ".legacy." in (call.written_name or "")
    if not (
        call.keyword("decay") or call.keyword("schedule_decay") or _needs_legacy(call) or is_written_as_legacy
    ):
        return
    if target.is_keras_3:
        target.needs_keras_2 = True
    else:
        call.call_instead(_place(call, name, legacy=True))
        call.note(msg("edit.legacy-optimizer"))


def named_in_compile(call: Call) -> None:
    """An optimiser that is given by its name has the default rate of its year."""
    argument = call.argument(0, "optimizer") if call.method == "compile" else None
    if (
        not argument
        or not call.reading.habits.keras_2_3
        or not isinstance(text := call.literal(argument), str)
    ):
        return
    if rate := _RATES_OF_KERAS_2_3.get(name := text.capitalize()):
        place = _place(call, name, legacy=_needs_legacy(call))
        call.set_value(argument, f"{call.spell(place)}(learning_rate={rate})")
        call.note(msg("edit.default", name="learning_rate", value=rate))
