"""Where an old name may be found today, from the tables in resources/rewrites."""

import re
from functools import cache
from typing import NamedTuple

import msgspec

from gemmgui import RESOURCES

V1, HELPERS = "tensorflow.compat.v1", "helpers"
_OTHER_SPELLINGS_OF_KERAS = re.compile(
    r"(?:tensorflow\.(?:compat\.v[12]\.|python\.|contrib\.(?:keras\.(?:api|python)\.)?)?keras|tf_keras)(?=\.|$)"
)
_NOT_IN_V1 = re.compile(r"tensorflow\.(?:compat|contrib|core|examples|keras|python)\b")


class Route(NamedTuple):
    """The interfaces that a program is brought to."""

    graphs: bool = False  # TensorFlow's 1.x interface, with eager execution off
    keras_2: bool = False  # the package tf_keras, in place of Keras 3


@cache
def _moves() -> dict[str, list[str]]:
    return msgspec.yaml.decode(
        (RESOURCES / "rewrites" / "moves.yaml").read_bytes(), type=dict[str, list[str]]
    )


def libraries() -> set[str]:
    """The top-level modules whose names may have to change."""
    return {name.partition(".")[0] for name in _moves()} | {"tf_keras", "yaml"}


def plain(name: str) -> str:
    """A name as the tables spell it, with one name for Keras and with no `compat.v1`."""
    if found := _OTHER_SPELLINGS_OF_KERAS.match(name):
        return "keras" + name[found.end() :]
    return re.sub(r"^tensorflow\.compat\.v1\b", "tensorflow", name)


def _later_names(name: str) -> list[str]:
    """The name, and all that the rows lead to from it. The row of the longest prefix comes first."""
    found = [name]
    for each in found:  # which grows as it is read
        parts = each.split(".")
        for count in range(len(parts), 0, -1):
            targets = _moves().get(".".join(parts[:count]), ())
            found += [new for target in targets if (new := ".".join([target, *parts[count:]])) not in found]
    return found


def _spellings(name: str, route: Route) -> list[str]:
    root, dot, rest = name.partition(".")
    if root == "keras":
        own = f"tf_keras{dot}{rest}" if route.keras_2 else name
        return [own, f"tensorflow.{name}", f"{V1}.{name}"]
    if root == "tensorflow" and not _NOT_IN_V1.match(name):
        return [f"{V1}{dot}{rest}"] if route.graphs else [name, f"{V1}{dot}{rest}"]
    return [name]


def places_for(name: str, route: Route) -> list[str]:
    """Each place that may have what this name meant, best first. The name itself leads, where it may stay."""
    later = [each for moved in _later_names(plain(name)) for each in _spellings(moved, route)]
    is_replaced = name.startswith("tensorflow.python.keras")  # a stale copy, which fails later and obscurely
    is_replaced |= name not in later and not name.startswith(("tensorflow.compat", "tf_keras"))
    if name.startswith(("tensorflow.keras", "tensorflow.python.keras")):
        later.sort(key=lambda each: not each.startswith("tensorflow"))  # so that the program has one Keras
    return list(dict.fromkeys(later if is_replaced else [name, *later]))
