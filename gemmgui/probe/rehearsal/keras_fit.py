"""Cuts Keras' `fit` to a few batches of its first epoch and of its last, with all the program's callbacks."""

import sys
import threading

from . import padding, shortening, steps
from .patching import Call, step_in_later
from .training_calls import KERAS, KERAS_MODELS, MODEL_CLASSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BATCHES = shortening.ENOUGH_STEPS
_MOST_VALIDATION_STEPS = 10
# How long it is since a ModelCheckpoint saved, in the releases that count it so.
_SINCE_A_SAVE = (
    "epochs_since_last_save",
    "_batches_seen_since_last_saving",
    "_samples_seen_since_last_saving",
)


class _TrueOnce:
    """A `stop_training` that ends the epoch, and that Keras has forgotten once the epoch is over."""

    def __init__(self) -> None:
        self._answers = iter([True])

    def __bool__(self) -> bool:
        return next(self._answers, False)


class _Fit:
    """One call of `fit`."""

    def __init__(self) -> None:
        self.callbacks = None  # type: Any  # its CallbackList, once an epoch has begun
        self.epochs_begun = self.first_epoch = self.batches = 0
        self.batches_left_out = 0  # type: int | None  # of each epoch
        self.awaits_batches = False
        self.epoch_began = self.batch_began = self.seconds_of_a_batch = 0.0
        self.lengths = [{}, {}]  # type: list[padding.Lengths]  # of its callbacks' lists, as each epoch began

    @property
    def model(self) -> "Any":
        return getattr(self.callbacks, "model", None) or self.callbacks.callbacks[0].model

    @property
    def params(self) -> "Any":
        return getattr(self.callbacks, "params", None) or self.callbacks.callbacks[0].params

    @property
    def epochs(self) -> int:
        return int(self.params.get("epochs") or self.params.get("nb_epoch") or 0)

    @property
    def skips_epochs(self) -> bool:
        """Whether the epoch under way stands for the last."""
        return shortening.IS_ON and self.epochs_begun == 2 and self.epochs > self.first_epoch + 2


class _ThisThread(threading.local):
    fit = None  # type: _Fit | None


_this_thread = _ThisThread()


def _length(data: "Any") -> "Any":
    try:
        return len(data)
    except TypeError:
        return None


def _limit_validation(call: Call) -> None:
    """Arrays are left whole, since Keras would derive their batch size from the number of steps."""
    if call.get("validation_freq", 1) != 1:
        call.set("validation_freq", 1)
    data = call.get("validation_data")
    if data is not None and not isinstance(data, (tuple, list)) and "validation_steps" in call.names:
        number = call.get("validation_steps") or _length(data)
        if (
            isinstance(number, int)
            and number > _MOST_VALIDATION_STEPS
            and "nb_val_samples" not in call.options
        ):
            call.set("validation_steps", _BATCHES)


def _limit_generator(call: Call, fit: _Fit) -> None:
    """Shortens the epoch itself, since Keras before 2.4 validates only after an epoch's last batch."""
    generator = call.get("generator")
    name = "samples_per_epoch" if call.get("samples_per_epoch") else "steps_per_epoch"
    size = getattr(generator, "batch_size", 1) if name == "samples_per_epoch" else 1
    number = call.get(name) or _length(generator)
    if isinstance(number, (int, float)) and number > _BATCHES * size:
        call.set(name, _BATCHES * size)
        fit.batches_left_out = int(number // size) - _BATCHES


def _is_early_keras(call: Call) -> bool:
    return call.function.__module__.startswith("keras.") and not hasattr(call.arguments[0], "train_step")


def _fit(call: Call) -> "Any":
    outer, fit = _this_thread.fit, _Fit()
    if outer and not outer.callbacks:  # one `fit` only hands over to another
        return call.run()
    if shortening.IS_ON:
        _limit_validation(call)
        if call.function.__name__ == "fit_generator" and _is_early_keras(call):
            _limit_generator(call, fit)
    _this_thread.fit = fit
    try:
        return steps.watch(call)
    finally:
        _this_thread.fit = outer


def _fit_of(call: Call) -> "_Fit | None":
    """The one whose own callbacks are being called, and not those of a `predict` within it."""
    fit = _this_thread.fit
    return fit if fit and fit.callbacks is call.arguments[0] else None


def _begin_epoch(call: Call) -> "Any":
    fit = _this_thread.fit
    if fit and not fit.callbacks:
        fit.callbacks, fit.first_epoch = call.arguments[0], call.get("epoch")
    if not fit or not _fit_of(call):
        return call.run()
    fit.epochs_begun, fit.batches, fit.epoch_began = fit.epochs_begun + 1, 0, shortening.full_clock()
    fit.lengths = [fit.lengths[1], padding.lengths(_keepers_of_lists(fit))]
    if fit.skips_epochs:
        call.set("epoch", fit.epochs - 1)
    if shortening.IS_ON and call.get("epoch") == fit.epochs - 1:
        _make_checkpoints_due(fit)
    try:
        return call.run()
    finally:
        fit.awaits_batches = shortening.IS_ON


def _keepers_of_lists(fit: _Fit) -> "list[Any]":
    return [*fit.callbacks.callbacks, *vars(sys.modules["__main__"]).values()]


def _make_checkpoints_due(fit: _Fit) -> None:
    for callback in fit.callbacks.callbacks:
        for name in (each for each in _SINCE_A_SAVE if hasattr(callback, each)):
            setattr(callback, name, sys.maxsize)


def _make_batches(call: Call) -> "Any":
    """Shortens the list of batches, which Keras before 2.4 makes right after an epoch begins."""
    batches, fit = call.run(), _this_thread.fit
    if not fit or not fit.awaits_batches or len(batches) <= _BATCHES:
        return batches
    fit.awaits_batches, fit.batches_left_out = False, len(batches) - _BATCHES
    return batches[: _BATCHES - 1] + batches[-1:]


def _end_batch(call: Call) -> "Any":
    fit = _fit_of(call)
    if not fit:
        return call.run()
    steps.count()
    now = shortening.full_clock()
    fit.batches, fit.awaits_batches = fit.batches + 1, False
    fit.seconds_of_a_batch, fit.batch_began = now - max(fit.batch_began, fit.epoch_began), now
    result = call.run()
    if shortening.IS_ON and fit.batches > _BATCHES and not fit.model.stop_training:
        number = _batches_of_an_epoch(fit.params)
        fit.batches_left_out = number and number - fit.batches
        fit.model.stop_training = _TrueOnce()
    return result


def _batches_of_an_epoch(params: "Any") -> "int | None":
    if not params.get("steps") and params.get("samples") and params.get("batch_size"):
        return int(-(-params["samples"] // params["batch_size"]))
    return int(params.get("steps") or 0) or None


def _call_batch_hook(call: Call) -> "Any":
    """Notes a batch's end. TensorFlow 1.13 to 2.1 call this in place of `on_train_batch_end`, and later ones
    from within it."""
    is_the_end = (call.get("mode"), call.get("hook")) == ("train", "end")
    return _end_batch_once(call) if is_the_end else call.run()


def _end_batch_once(call: Call) -> "Any":
    """Counts a batch's end once, although each release has several names for it that call each other."""
    callbacks = call.arguments[0]
    if getattr(callbacks, "_gemmgui_ending", False):
        return call.run()
    callbacks._gemmgui_ending = True
    try:
        return _end_batch(call)
    finally:
        callbacks._gemmgui_ending = False


def _end_epoch(call: Call) -> "Any":
    fit = _fit_of(call)
    if not fit:
        return call.run()
    if fit.batches_left_out != 0:
        shortening.note(fit.batches_left_out and fit.batches_left_out * fit.seconds_of_a_batch)
    if not fit.skips_epochs:
        return call.run()
    skipped = fit.epochs - fit.first_epoch - 2
    shortening.note(skipped * (shortening.full_clock() - fit.epoch_began))
    call.set("epoch", fit.epochs - 1)
    result = call.run()
    padding.pad(fit.lengths[0], fit.lengths[1], skipped)
    for history in (each for each in fit.callbacks.callbacks if type(each).__name__ == "History"):
        history.epoch[:] = range(fit.first_epoch, fit.epochs)
    fit.model.stop_training = _TrueOnce()
    return result


def install() -> None:
    models = {}  # type: dict[str, Any]
    for owner in MODEL_CLASSES:
        models.update({owner + ".fit": _fit, owner + ".fit_generator": _fit})
        models[owner + ".train_on_batch"] = steps.attempt
    step_in_later(KERAS_MODELS, models)
    step_in_later(
        KERAS + r"callbacks(?:\.callback_list|\.callbacks)?",
        {
            "CallbackList.on_epoch_begin": _begin_epoch,
            "CallbackList.on_epoch_end": _end_epoch,
            "CallbackList.on_batch_end": _end_batch_once,
            "CallbackList.on_train_batch_end": _end_batch_once,
            "CallbackList._call_batch_hook": _call_batch_hook,
        },
    )
    step_in_later(
        r"keras\.engine\.training(?:_arrays)?",
        dict.fromkeys(["make_batches", "_make_batches"], _make_batches),
    )
