"""The packages that the user chose in the old environment, which they may want in the new one."""

import re
from contextlib import suppress

from gemmgui.machine.model import Environment

# Installed by the recipe or by Python itself, or tied to one release of TensorFlow or CUDA.
_NOT_CARRIED = re.compile(
    r"(tensorflow|tensorboard|tf|nvidia|conda|anaconda|keras|jupyter)-.*|tensorflow|tensorboard|conda|gemmgui"
    r"|pip|setuptools|wheel|numpy|protobuf|certifi|wincertstore|mkl-.*|ipykernel"
)
# Wanted by name even where another package brought them in.
_POPULAR = (
    "pandas",
    "matplotlib",
    "scipy",
    "scikit-learn",
    "scikit-image",
    "pillow",
    "opencv-python",
    "tqdm",
)


def _normal(requirement: str) -> str:
    return re.sub(r"[_.]+", "-", re.split(r"[^\w.-]", requirement, maxsplit=1)[0]).lower()


def chosen_packages(environment: Environment) -> list[str]:
    """Those that nothing else there requires."""
    from importlib.metadata import distributions

    installed, required = set(), set()
    for distribution in distributions(path=[environment.site_packages or environment.prefix]):
        with suppress(OSError, ValueError, TypeError, KeyError):
            installed.add(_normal(distribution.metadata["Name"]))
            required |= {_normal(each) for each in distribution.requires or [] if "extra ==" not in each}
    chosen = (installed - required) | (installed & set(_POPULAR))
    return sorted(name for name in chosen if not _NOT_CARRIED.fullmatch(name))
