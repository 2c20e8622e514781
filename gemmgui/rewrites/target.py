"""What a program is rewritten for, and what has stood in the way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gemmgui.machine.compatibility import version
from gemmgui.model.installed import InstalledNames
from gemmgui.model.program import Failure
from gemmgui.rewrites.moves import HELPERS, Route, places_for, plain

_FIRST_WITH_NEW_OPTIMIZERS = (2, 11)
_KERAS_MODELS = ("keras.layers", "keras.models", "keras.Model", "keras.Sequential")
_LAYERS_OF_1X = ("tensorflow.layers", "tensorflow.nn.rnn_cell", "tensorflow.python.ops.rnn_cell")


@dataclass(kw_only=True)
class Target:
    installed: InstalledNames
    route: Route
    tensorflow: str | None
    packages: Mapping[str, str]  # the installed versions
    failures: Sequence[Failure]
    needs_keras_2: bool = False  # since no rewrite for Keras 3 would keep the meaning
    misreads: bool = False  # a line that the packages accept, and give another meaning
    lacks: set[str] = field(default_factory=set)  # modules that must be installed first

    @property
    def is_keras_3(self) -> bool:
        return self.installed.has("keras.ops") and not self.route.keras_2

    @property
    def has_new_optimizers(self) -> bool:
        return version(self.tensorflow, 2) >= _FIRST_WITH_NEW_OPTIMIZERS

    def has(self, name: str) -> bool:
        return name.startswith(f"{HELPERS}.") or self.installed.has(name)

    def knows(self, name: str) -> bool:
        """Whether its library imports at all. One that does not is a matter for a repair."""
        root = name.partition(".")[0]
        return self.installed.has("tensorflow" if root == "keras" else root)

    def place_of(self, name: str) -> str | None:
        return next(filter(self.has, places_for(name, self.route)), None)

    def parameters(self, place: str) -> list[str]:
        member = self.installed.names.get(place)
        return member.parameters if member else []

    def note_use(self, name: str, place: str | None) -> None:
        """Notes what else a name that the program uses calls for."""
        wants_slim = any(each.startswith("tf_slim") for each in places_for(name, self.route))
        if not place and wants_slim and "tf-slim" not in self.packages:
            self.lacks.add("tf_slim")
        is_helper = (place or "").startswith(HELPERS)
        is_an_old_layer = wants_slim or plain(place or name).startswith(_LAYERS_OF_1X)
        is_lost_by_keras = not place and plain(name).startswith("keras.")
        is_keras_in_a_graph = self.route.graphs and plain(name).startswith(_KERAS_MODELS)
        needs_it = is_lost_by_keras or is_keras_in_a_graph or (is_an_old_layer and not is_helper)
        self.needs_keras_2 |= self.is_keras_3 and needs_it
