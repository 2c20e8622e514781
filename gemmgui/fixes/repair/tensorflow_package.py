"""Which package should bring TensorFlow: where there is none, or two, or one that cannot use the card."""

from dataclasses import replace

from gemmgui.fixes.repair.inventory import Inventory
from gemmgui.fixes.situation import Situation
from gemmgui.machine import recipes
from gemmgui.machine.compatibility import gpu_package, has_gpu_support, release, version, within
from gemmgui.machine.libraries import survey_installation
from gemmgui.machine.packages import Package, name_of
from gemmgui.model.ids import Distribution
from gemmgui.system.processes import user_variables

NVCC_WHEEL = "nvidia-cuda-nvcc-cu12"


def to_install(situation: Situation) -> list[str]:
    """The TensorFlow to install, if a release would use the card from this Python."""
    machine, python = situation.machine, situation.environment.python_version
    if not machine.has_card:
        return ["tensorflow"]
    recipe = recipes.choose(situation.gpu, machine.system, machine.driver, None)
    build = recipe and release(recipe.tensorflow, machine.system)
    if not recipe or not build or not within(python, *build.python):
        return []
    found = survey_installation(
        replace(situation.environment, tensorflow=recipe.tensorflow), user_variables()
    )
    has_cuda = all(library.found for library in found.libraries)
    if recipe.conda:
        return recipe.pip if has_cuda else []
    if has_cuda:
        return [f"tensorflow=={recipe.tensorflow}", *([] if found.libdevice else [NVCC_WHEEL])]
    return recipe.pip


def rivals(inventory: Inventory) -> list[Package]:
    """Those that write the same files. One that another only points to, as on Windows, is no rival."""
    every = inventory.tensorflows
    pointed_to = {name_of(each) for package in every for each in package.requirements(inventory.python)}
    return [package for package in every if package.name not in pointed_to]


def to_keep(packages: list[Package], situation: Situation) -> Package:
    """The TensorFlow to keep: one that can use a GPU, and the last installed, whose files are in place."""

    def merit(package: Package) -> tuple[bool, float]:
        uses_gpu = has_gpu_support(Distribution(package.name), package.version, situation.machine.system)
        return uses_gpu, package.metadata.stat().st_mtime

    return max(packages, key=merit)


def gpu_twin(package: Package, situation: Situation) -> str | None:
    """The same release with GPU support, if this one has none and that one would find its CUDA."""
    system, build = situation.machine.system, release(package.version, situation.machine.system)
    twin, capability = gpu_package(package.version), situation.gpu.capability
    has_cuda = all(each.found or each.elsewhere for each in situation.installation.libraries)
    is_better = has_gpu_support(twin, package.version, system) and twin != package.name
    suits_card = build and build.suits(capability)
    lacks_it = not has_gpu_support(Distribution(package.name), package.version, system)
    if lacks_it and is_better and suits_card and (has_cuda or version(package.version) >= (2, 15)):
        return f"{twin}=={package.version}"
    return None
