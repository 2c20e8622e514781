"""Keyword arguments that have been renamed or dropped."""

from functools import cache

import msgspec

from gemmgui import RESOURCES
from gemmgui.i18n.messages import msg
from gemmgui.rewrites.calls.call import Call
from gemmgui.rewrites.moves import V1

Table = dict[str, dict[str, str | None]]


@cache
def table() -> Table:
    return msgspec.yaml.decode((RESOURCES / "rewrites" / "arguments.yaml").read_bytes(), type=Table)


def by_the_table(call: Call) -> None:
    if not call.parameters:
        return
    for rows in (rows for pattern, rows in table().items() if call.is_of(pattern)):
        for old, new in rows.items():
            if old in call.parameters:
                continue
            if new is None:
                call.drop(old)
            elif new in call.parameters or "kwargs" in call.parameters:
                call.rename(old, new)


def of_tensorflow_1(call: Call) -> None:
    """Sends a call to compat.v1 if only that has its keywords, as with `reduce_sum(keep_dims=True)`."""
    place = call.place or ""
    if not place.startswith("tensorflow.") or call.is_of("keras.*") or place.startswith(V1):
        return
    old_place = V1 + place.removeprefix("tensorflow")
    refused = {each.keyword.value for each in call.node.args if each.keyword} - set(call.parameters)
    if (
        refused
        and call.parameters
        and "kwargs" not in call.parameters
        and refused <= set(call.target.parameters(old_place))
    ):
        call.call_instead(old_place)
        call.note(msg("edit.only-in-1x", names=sorted(refused)))
