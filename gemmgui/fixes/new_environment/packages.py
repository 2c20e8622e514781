"""The packages that the user chose in the old environment, which they may want in the new one."""

import re
from contextlib import suppress
from importlib.metadata import distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gemmgui.model.machine import Environment

# Installed by the recipe or by Python itself, or tied to one release of TensorFlow or CUDA.
_NOT_CARRIED = re.compile(
    r"(tensorflow|tensorboard|tf|nvidia|conda|anaconda|keras|jupyter)-.*|tensorflow|tensorboard|conda|gemmgui"
    r"|pip|setuptools|wheel|numpy|protobuf|certifi|wincertstore|mkl-.*|ipykernel|torch|torchvision"
)
# Wanted by name even where another package brought them in.
_POPULAR = {
    "pandas",
    "matplotlib",
    "scipy",
    "scikit-learn",
    "scikit-image",
    "pillow",
    "opencv-python",
    "tqdm",
}


def chosen_packages(environment: Environment) -> list[str]:
    """Those that nothing else there requires."""
    installed, required = set[str](), set[str]()
    for distribution in distributions(path=[environment.site_packages or environment.prefix]):
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):  # its metadata is damaged
            installed.add(canonicalize_name(distribution.metadata["Name"]))
            requirements = map(Requirement, distribution.requires or [])
            required |= {
                canonicalize_name(each.name) for each in requirements if "extra" not in str(each.marker)
            }
    chosen = (installed - required) | (installed & _POPULAR)
    return sorted(name for name in chosen if not _NOT_CARRIED.fullmatch(name))
