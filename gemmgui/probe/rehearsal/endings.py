"""The end of a rehearsed program: its last line, or an error that may be the rehearsal's own doing."""

import sys

from . import excuses, no_waiting, pytorch_calls, record, steps
from .patching import Call, step_in_later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable


def _stop_if_excused(error: BaseException) -> None:
    if isinstance(error, SystemExit) and not error.code:
        return
    has_no_answer = no_waiting.questions and type(error) in (ValueError, KeyError, SyntaxError)
    if (no_waiting.questions or record.told("shortened")) and (
        has_no_answer or excuses.shortening_could_explain(error)
    ):
        if no_waiting.questions:
            record.stop("person", where=no_waiting.questions[-1])
        detail = "{}: {}".format(type(error).__name__, str(error).strip().partition("\n")[0])
        record.stop("shortened", detail, (excuses.own_places(error) or [{}])[-1])
    steps.note_uncaught(error)
    record.tell("uncaught", places=excuses.own_places(error))


def _wait_for_the_gpu() -> None:
    """Its work is queued, so the last step can still fail. A session waits by itself."""
    pytorch_calls.finish()
    tf = sys.modules.get("tensorflow")
    is_used = tf and hasattr(tf, "executing_eagerly") and steps.this_thread.finished
    if not (tf and is_used and hasattr(tf, "config") and hasattr(tf.config, "list_logical_devices")):
        return
    if tf.executing_eagerly() and tf.config.list_logical_devices("GPU"):
        read = getattr(tf.config.experimental, "get_memory_info", None)  # since TensorFlow 2.5
        peak = read("GPU:0")["peak"] if read else None
        if peak != 0:
            with tf.device("GPU:0"):
                tf.identity(tf.constant([0.0])).numpy()
        record.tell("peak", mib=peak and peak >> 20)


def run_to_the_end(run: "Callable[[], Any]") -> "Any":
    try:
        result = run()
    except (Exception, SystemExit) as error:
        _stop_if_excused(error)
        if isinstance(error, SystemExit) and not error.code:
            _wait_for_the_gpu()
        raise
    _wait_for_the_gpu()
    return result


def _run_process(call: Call) -> "Any":
    return run_to_the_end(call.run)


def install() -> None:
    """Reports how a child of the program ends. Its own process is started through `run_to_the_end`."""
    show = sys.excepthook

    def judge_and_show(kind: "Any", error: BaseException, trace: "Any") -> None:
        _stop_if_excused(error)
        show(kind, error, trace)

    sys.excepthook = judge_and_show
    step_in_later(r"multiprocessing\.process", {"BaseProcess.run": _run_process})
