"""Makes the lists that gain a number in each round as long as they would be after every round.

Programs plot them against `range(epochs)`. Lists of anything larger, such as pictures, are left alone.
"""

import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator

    Lengths = dict[int, tuple[list[Any], int]]

_LONGEST, _LONGEST_OF_TENSORS = 2000000, 20000  # which are slow to turn into an array
_MOST_FIELDS = 200
_IS_A_FUNCTIONS = 1  # inspect.CO_OPTIMIZED


def values_in(frame: "Any") -> "list[Any]":
    """The value of every name that a frame's code can use."""
    names = frame.f_locals
    values = [*names.values(), *frame.f_globals.values()]
    if frame.f_code.co_flags & _IS_A_FUNCTIONS and isinstance(names, dict):
        names.clear()  # it is a copy, which would keep this round's tensors on the GPU
    return values


def _fields_of(value: "Any") -> "Any":
    try:
        return object.__getattribute__(value, "__dict__")
    except (AttributeError, TypeError):  # it has none, or is a proxy that only claims to
        return None


def _lists_among(values: "Iterable[Any]", depth: int) -> "Iterator[list[Any]]":
    for value in values:
        kind = type(value)  # isinstance() would wake a lazy module
        if issubclass(kind, list):  # Keras wraps those of a model
            yield value
        elif depth and not issubclass(kind, (type, types.ModuleType, types.FunctionType)):
            fields = value if issubclass(kind, dict) else _fields_of(value)
            if issubclass(type(fields), dict) and len(fields) <= _MOST_FIELDS:
                yield from _lists_among(list(dict.values(fields)), depth - 1)


def lengths(values: "Iterable[Any]") -> "Lengths":
    """The length of each list among these values, and in their fields and entries."""
    return {id(each): (each, len(each)) for each in _lists_among(values, 2)}


def _is_small(item: "Any") -> bool:
    if type(item) in (tuple, list, dict):
        parts = item.values() if isinstance(item, dict) else item
        return len(item) <= 16 and all(map(_is_small, parts))
    shape = getattr(item, "shape", None)
    return isinstance(item, (int, float, str)) or (shape is not None and tuple(shape) in ((), (1,)))


def pad(two_rounds_ago: "Lengths", one_round_ago: "Lengths", rounds: int) -> None:
    """Repeats what the last round added to each list, if the round before it added as much."""
    for key, (items, length) in one_round_ago.items():
        added = items[length:]
        grew_before = length - two_rounds_ago.get(key, (items, 0))[1]
        if added and len(added) == grew_before and _is_small(added[0]) and _is_small(added[-1]):
            longest = _LONGEST_OF_TENSORS if hasattr(added[0], "numpy") else _LONGEST
            if len(added) * rounds <= longest:
                items.extend(added * rounds)
