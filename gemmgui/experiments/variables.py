"""The variables that an experiment starts with."""

from gemmgui.experiments.request import Request
from gemmgui.model.hint import with_assignments
from gemmgui.model.settings import Overrides
from gemmgui.system.processes import user_variables

# What the driver compiles is kept only if it fits, and for a whole TensorFlow its default size is too small.
_LARGEST_COMPUTE_CACHE = {"CUDA_CACHE_MAXSIZE": str(4 << 30)}


def at_import(request: Request) -> dict[str, str]:
    """The variables as the user's script has them when it imports TensorFlow."""
    return with_assignments(user_variables(), request.assignments(after_import=False))


def overridden(variables: dict[str, str], overrides: Overrides) -> dict[str, str]:
    """Those of one run. A trial's settings take the place of the saved ones, which it switches off."""
    switch = {} if overrides.settings is None else {"GEMMGUI_SETTINGS": "off"}
    return _LARGEST_COMPUTE_CACHE | overrides.applied_to(variables) | switch
