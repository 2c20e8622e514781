"""Arguments whose order TensorFlow 1.0 changed."""

from gemmgui.i18n.messages import msg
from gemmgui.rewrites.calls.call import Call


def axis_first(call: Call) -> None:
    """The axis came first. A bare number there is never the data, so it shows the old order."""
    if not call.positional or not isinstance(call.literal(call.positional[0]), int):
        return
    count = len(call.positional)
    if call.is_of("tensorflow.concat") and count <= 3:
        call.name_positional(*("axis", "values", "name")[:count])
        call.note(msg("edit.order"))
    elif call.is_of("tensorflow.split") and count <= 4:
        call.name_positional(*("axis", "num_or_size_splits", "value", "name")[:count])
        call.note(msg("edit.order"))


def logits_first(call: Call) -> None:
    """1.x took these only by keyword, so a graph that gives them by position is older still.

    2.x takes them by position again, labels first, and would swap them without a word.
    """
    is_written_for_2 = ".compat." in (call.written_name or "") or call.reading.says(r"compat\.v1")
    is_loss = call.is_of(
        "tensorflow.nn.*softmax_cross_entropy_with_logits", "tensorflow.nn.sigmoid_cross_entropy_with_logits"
    )
    if is_loss and call.target.route.graphs and not is_written_for_2 and 1 <= len(call.positional) <= 2:
        call.name_positional(*("logits", "labels")[: len(call.positional)])
        call.note(msg("edit.order"))
