"""gemmgui's tf1-mode: gives this process TensorFlow's 1.x interface, and Keras as it was then.

The module beside this one loads it, for the programs that are named. Libraries that are written for both
generations ask for tf.compat.v1 or tf.compat.v2, and those stay as they are.
"""

import importlib
import importlib.util
import os
import sys
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LAYER_MODULES = (
    "advanced_activations convolutional convolutional_recurrent core cudnn_recurrent embeddings local merge "
    "noise normalization pooling recurrent wrappers"
)
# Modules of Keras 2.2, and where tf.compat.v1.keras has what they held.
_KERAS_MODULES = {
    "backend": "backend",
    "backend.tensorflow_backend": "backend",
    "engine": "layers",
    "engine.topology": "layers",
    "layers": "layers",
    "optimizers": "optimizers",
    "preprocessing.image": "preprocessing.image",
    "preprocessing.sequence": "preprocessing.sequence",
    "utils": "utils",
    "utils.np_utils": "utils",
    "utils.vis_utils": "utils",
}
_KERAS_MODULES.update({"layers." + name: "layers" for name in _LAYER_MODULES.split()})


def _public(module: "Any") -> "dict[str, Any]":
    return {name: getattr(module, name) for name in dir(module) if not name.startswith("_")}


def _module_at(name: str) -> "Any":
    """An empty one, if Keras has none of this name any more."""
    try:
        return importlib.import_module(name)
    except ImportError:
        parent, _, child = name.rpartition(".")
        module = sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[parent]).setdefault(child, module)
        return module


def _restore_keras(old_keras: "Any") -> None:
    for name, place in sorted(_KERAS_MODULES.items()):
        source = old_keras
        for part in place.split("."):
            source = getattr(source, part)
        module = _module_at("keras." + name)
        for member, value in _public(source).items():
            # From 2.11 the optimisers of these names cannot train a graph.
            if not hasattr(module, member) or (name == "optimizers" and isinstance(value, type)):
                setattr(module, member, value)
    vars(sys.modules["keras.utils"]).setdefault("np_utils", sys.modules["keras.utils.np_utils"])


class _Alias:
    """Has the import of one name give another module, which is not loaded until then."""

    def __init__(self, name: str, load: "Any") -> None:
        self.name, self.load = name, load

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        return importlib.util.spec_from_loader(name, self) if name == self.name else None  # type: ignore[arg-type]

    def create_module(self, spec: "Any") -> None:
        return None

    def exec_module(self, placeholder: "Any") -> None:
        self.load()


def _keras_2_as(name: str) -> "Any":
    """From 2.16 `keras` is Keras 3, which has no graphs, and Keras 2 is the package tf_keras."""
    keras = sys.modules[name] = importlib.import_module("tf_keras.api._v1.keras")
    vars(keras).setdefault("__version__", sys.modules["tf_keras"].__version__)
    return keras


def _has_keras_3() -> bool:
    spec = importlib.util.find_spec("keras")
    return bool(spec and spec.origin and os.path.isdir(os.path.dirname(spec.origin) + "/src/backend"))


def import_keras_after_tensorflow(placeholder: "Any") -> None:
    """For a program that imports Keras first, which would be only half loaded at the switch."""
    del sys.modules["keras"]
    importlib.import_module("tensorflow")
    importlib.import_module("keras")


def prepare() -> None:
    if _has_keras_3():
        os.environ["TF_USE_LEGACY_KERAS"] = "1"


def switch(tensorflow: "Any") -> None:
    release = tuple(int(part) for part in tensorflow.__version__.split(".")[:2])
    if release < (2,):  # the environment has been downgraded since
        return
    old = tensorflow.compat.v1
    old.disable_v2_behavior()
    for name, value in vars(old).items():
        if not name.startswith("_") and name != "compat":
            setattr(tensorflow, name, value)
            if getattr(type(value), "__name__", "") in ("module", "TFModuleWrapper") and name != "keras":
                sys.modules["tensorflow." + name] = value
    if release >= (2, 16):
        sys.meta_path.insert(0, _Alias("tensorflow.keras", lambda: _keras_2_as("tensorflow.keras")))
        sys.meta_path.insert(0, _Alias("keras", lambda: _restore_keras(_keras_2_as("keras"))))
    else:
        sys.modules["tensorflow.keras"] = old.keras
        if importlib.util.find_spec("keras"):
            importlib.import_module("keras")
            _restore_keras(old.keras)
