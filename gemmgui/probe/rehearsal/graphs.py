"""Tells whether running a part of a TensorFlow 1 graph trains."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable

_ASSIGNS = re.compile("Assign|Scatter")
_COMPUTES_AN_UPDATE = ("MatMul", "Conv2D", "Mean", "Sum")
_ANSWER = "_gemmgui_trains"  # kept on the operation, so that it goes when the graph does


def operations_in(fetches: "Any", graph: "Any") -> "list[Any]":
    if isinstance(fetches, (dict, list, tuple)):
        parts = fetches.values() if isinstance(fetches, dict) else fetches
        return [operation for part in parts for operation in operations_in(part, graph)]
    try:
        element = graph.as_graph_element(fetches)
    except (TypeError, ValueError, KeyError):  # a sparse tensor, or a mistake that the session will report
        return []
    return [getattr(element, "op", element)]


def trains(operation: "Any") -> bool:
    if not hasattr(operation, _ANSWER):
        needed = _with_all_they_need([operation])
        applies = any("Apply" in each.type for each in needed)  # as TensorFlow's own optimisers do
        setattr(operation, _ANSWER, applies or _updates_by_assignment(needed, operation.graph))
    return bool(getattr(operation, _ANSWER))


def _updates_by_assignment(operations: "set[Any]", graph: "Any") -> bool:
    """Whether a weight is given a value that is learnt, and not a first, restored or copied one."""
    variables = graph.get_collection("trainable_variables")
    weights = {each.op for each in variables}
    assignments = [
        each
        for each in operations.difference(variable.initializer for variable in variables)
        if _ASSIGNS.search(each.type) and each.inputs and each.inputs[0].op in weights
    ]
    return any(
        "gradients" in each.name or each.type in _COMPUTES_AN_UPDATE
        for each in _with_all_they_need(assignments)
    )


def _with_all_they_need(operations: "Iterable[Any]") -> "set[Any]":
    found = set(operations)
    waiting = list(found)
    while waiting:
        current = waiting.pop()
        needed = {tensor.op for tensor in current.inputs}.union(current.control_inputs) - found
        found |= needed
        waiting.extend(needed)
    return found
