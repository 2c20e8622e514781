"""The lines of Python that do what a setting does, for the user's version of TensorFlow."""

import shlex
from collections.abc import Sequence

from gemmgui.i18n.messages import tr
from gemmgui.machine.compatibility import version
from gemmgui.model.ids import System

_SESSION = """import tensorflow as tf
config = tf.ConfigProto()
config.gpu_options.{option}
session = tf.Session(config=config)
# Keras: keras.backend.set_session(session)"""
_EACH_GPU = """import tensorflow as tf
for gpu in tf.config.experimental.list_physical_devices("GPU"):
    tf.config.experimental.{call}"""


def _has_sessions(tensorflow: str | None) -> bool:
    return version(tensorflow or "2") < (2,)


def _at_the_top(code: str) -> str:
    """Marks code as the program's first. Any lower, an import may already have started the GPU."""
    return f"# {tr('snippet.at-the-top')}\n{code}"


def memory_growth(tensorflow: str | None) -> str:
    if _has_sessions(tensorflow):
        return _at_the_top(_SESSION.format(option="allow_growth = True"))
    return _at_the_top(_EACH_GPU.format(call="set_memory_growth(gpu, True)"))


def memory_limit(tensorflow: str | None, limit_mib: int, fraction: float) -> str:
    if _has_sessions(tensorflow):
        return _at_the_top(_SESSION.format(option=f"per_process_gpu_memory_fraction = {fraction}"))
    device = f"tf.config.experimental.VirtualDeviceConfiguration(memory_limit={limit_mib})"
    return _at_the_top(_EACH_GPU.format(call=f"set_virtual_device_configuration(\n        gpu, [{device}])"))


def visible_devices(value: str) -> str:
    return _at_the_top(f'import os\nos.environ["CUDA_VISIBLE_DEVICES"] = "{value}"\nimport tensorflow as tf')


def library_path(folders: Sequence[str], system: System) -> str:
    if system is System.WINDOWS:
        prefix = ";".join([*folders, ""])
        return _at_the_top(
            f'import os\nos.environ["PATH"] = {prefix!r} + os.environ["PATH"]\nimport tensorflow as tf'
        )
    command = f"export LD_LIBRARY_PATH={shlex.quote(':'.join(folders))}:$LD_LIBRARY_PATH"
    return f"# {tr('snippet.in-terminal')}\n{command}"


def together(first: str, second: str) -> str:
    """Joins two snippets around one import, since variables count only if they are set before it."""
    before, after = [], []
    for code in filter(None, (first, second)):
        head, _, tail = code.partition("import tensorflow as tf")
        before += [f"# $ {line}" if line.startswith("export ") else line for line in head.splitlines()]
        after += tail.splitlines()[1:]
    return "\n".join([*dict.fromkeys(before), "import tensorflow as tf", *after])
