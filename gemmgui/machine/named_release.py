"""The set of Python, TensorFlow and CUDA for a release that the user names, as a course does."""

import re
from dataclasses import replace

from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine import recipes
from gemmgui.machine.compatibility import (
    Release,
    gpu_package,
    has_gpu_support,
    release,
    table,
    version,
)
from gemmgui.machine.known_packages import pins_for
from gemmgui.machine.recipes import Recipe
from gemmgui.model.choices import ANY_RELEASE
from gemmgui.model.ids import System
from gemmgui.model.machine import Gpu

_OLDEST = (1, 13)  # the first with a Python that conda-forge still serves whole
_LAST_WITH_CONDA_CUDA = (2, 10)  # the next need a CUDA compiler too, which comes as a wheel from 2.15
FIRST_WITH_CUDA_WHEELS = (2, 15)
_LAST_WITH_PKG_RESOURCES = (2, 20)  # its TensorBoard imports that, which later setuptools have dropped
_NEWEST_PYTHON = "3.12"  # which a course's other packages are sure to have wheels for
_ALWAYS_INSTALLED = ("numpy", "protobuf", "h5py", "gast")
_CPU_MIB, _CONDA_CUDA_MIB, _CUDA_WHEELS_MIB = 700, 1900, 3500


def releases() -> list[str]:
    """Those that can be named, newest first."""
    rows = [(version(row["first"]), version(row["last"])) for row in table("tensorflow")["releases"]]
    every = {(1, minor) for minor in range(16)}
    every |= {(2, minor) for minor in range(max(last for _, last in rows)[1] + 1)}
    return [".".join(map(str, each)) for each in sorted(every, reverse=True) if each >= _OLDEST]


def recipe_for(named: str, gpu: Gpu, system: System, driver: str | None) -> Recipe:
    """The set for a named release. It uses the card if that release can, and otherwise the CPU."""
    if named == ANY_RELEASE:
        best = recipes.choose(gpu, system, driver, None)
        return best or recipe_for(releases()[0], gpu, system, driver)
    series, build = ".".join(named.split(".")[:2]), release(named, system)
    if not re.fullmatch(r"\d\.\d{1,2}(\.\d{1,2})?", named) or series not in releases() or not build:
        raise UserError("error.no-such-release", name=named, oldest=releases()[-1], newest=releases()[0])
    return recipe_of(named, build, gpu, system)


def usable_recipe(named: str, gpu: Gpu, system: System, needs_the_card: bool) -> Recipe | None:
    """The set for a release that a project names, or for the last 1.x if that is too old to be built."""
    named = "1.15" if version(named, 2) < _OLDEST else named
    build = release(named, system)
    recipe = recipe_of(named, build, gpu, system) if build else None
    return recipe if recipe and (recipe.cuda or not needs_the_card) else None


def recipe_of(named: str, build: Release, gpu: Gpu, system: System) -> Recipe:
    """The set for any release that the tables have, however old."""
    series = ".".join(named.split(".")[:2])
    exactly = f"=={named}.*" if named == series else f"=={named}"
    pins = [pin for pin in pins_for(named) if pin.startswith(_ALWAYS_INSTALLED)]
    pins += ["setuptools<81"] if version(named, 2) <= _LAST_WITH_PKG_RESOURCES else []
    on_cpu = Recipe(
        name="tf" + series.replace(".", ""),
        serves=[series, series],
        capability=[],
        python=min(build.python[1], _NEWEST_PYTHON, key=version),
        tensorflow=named,
        cuda=None,
        cudnn=None,
        conda=[],
        pip=[f"tensorflow{exactly}", *pins],
        download_mib={system: _CPU_MIB},
    )
    if not _can_use(gpu, build, named, system):
        return on_cpu
    on_gpu = replace(on_cpu, cuda=build.cuda, cudnn=build.cudnn)
    if version(named, 2) <= _LAST_WITH_CONDA_CUDA:
        conda, pip = table("recipes")["conda_cuda"][build.cuda], [f"{gpu_package(named)}{exactly}", *pins]
        return replace(on_gpu, conda=conda, pip=pip, download_mib={system: _CONDA_CUDA_MIB})
    pip, for_old_cards = [f"tensorflow[and-cuda]{exactly}", *pins], recipes.every_recipe()[-1].before_turing
    on_gpu = replace(on_gpu, pip=pip, before_turing=for_old_cards, download_mib={system: _CUDA_WHEELS_MIB})
    return recipes.for_card(on_gpu, gpu)


def _can_use(gpu: Gpu, build: Release, named: str, system: System) -> bool:
    has_cuda = _OLDEST <= version(named, 2) <= _LAST_WITH_CONDA_CUDA
    has_cuda |= version(named, 2) >= FIRST_WITH_CUDA_WHEELS
    return has_cuda and build.suits(gpu.capability) and has_gpu_support(gpu_package(named), named, system)


def caveats(recipe: Recipe, gpu: Gpu, system: System, driver: str | None) -> list[Message]:
    if recipe.cuda:
        return recipes.caveats(recipe, gpu, system, driver, None)
    if other := recipes.choose(gpu, system, driver, recipe.tensorflow):
        return [msg("plan.cpu-only", tensorflow=recipe.tensorflow, gpu=gpu.label, other=other.tensorflow)]
    return [recipes.why_no_route(gpu, system)]
