"""Chooses the nearest set of Python, TensorFlow and CUDA that works on a card."""

import re
from dataclasses import dataclass, field, replace

from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.compatibility import BLACKWELL, TURING, minimum_driver, table, version, within
from gemmgui.machine.known_packages import download_mib
from gemmgui.machine.pytorch_builds import Build
from gemmgui.model.ids import Framework, System
from gemmgui.model.machine import Gpu

_USUAL_PYTHON = "3.12"
_LAST_KEPLER_LAPTOP_DRIVER = "425.31"


@dataclass(frozen=True, kw_only=True)
class Recipe:
    name: str
    serves: list[str]
    capability: list[str]
    python: str
    tensorflow: str
    cuda: str | None  # None for a set that uses only the CPU
    cudnn: str | None
    conda: list[str]
    pip: list[str]
    download_mib: dict[str, int]  # for each system that it runs on
    before_turing: list[str] = field(default_factory=list)
    pytorch: str = ""  # for a set that has it in place of TensorFlow

    @property
    def framework(self) -> Framework:
        return Framework.PYTORCH if self.pytorch else Framework.TENSORFLOW

    @property
    def version(self) -> str:
        return self.pytorch or self.tensorflow


def every_recipe() -> list[Recipe]:
    return [Recipe(**row) for row in table("recipes")["recipes"]]


def of_pytorch(build: Build, own_python: str | None, system: System) -> Recipe:
    """With the user's Python if the build has one for it. NumPy 2 needs PyTorch 2.4.1 on Windows."""
    is_kept = within(own_python, *build.pythons)
    return Recipe(
        name="pytorch",
        serves=[],
        capability=[],
        python=".".join(map(str, version(own_python, 2)))
        if is_kept
        else min(build.pythons[1], _USUAL_PYTHON, key=version),
        tensorflow="",
        pytorch=build.release,
        cuda=build.cuda,
        cudnn=None,
        conda=[],
        pip=[*build.requirements, "numpy" if version(build.release) >= (2, 4, 1) else "numpy<2"],
        download_mib={system: download_mib("torch")},
    )


def for_card(recipe: Recipe, gpu: Gpu) -> Recipe:
    is_before_turing = version(gpu.capability) < TURING
    return replace(recipe, pip=recipe.pip + recipe.before_turing) if is_before_turing else recipe


def is_too_new_for_1x(gpu: Gpu) -> bool:
    return version(gpu.capability) > TURING


def driver_runs(recipe: Recipe, driver: str | None, system: System) -> bool:
    return driver is None or version(driver) >= version(minimum_driver(recipe.cuda, system))


def choose(gpu: Gpu, system: System, driver: str | None, tensorflow: str | None) -> Recipe | None:
    """Keeps to the user's generation of TensorFlow if it can, and then to the driver that they have."""
    every = every_recipe()
    wanted = next((at for at, each in enumerate(every) if within(tensorflow, *each.serves)), len(every) - 1)
    usable = [
        each for each in every if system in each.download_mib and within(gpu.capability, *each.capability)
    ]
    if system is System.WINDOWS and version(gpu.capability) < (5, 0) and re.search(r"\dM\b", gpu.name or ""):
        usable = [each for each in usable if driver_runs(each, _LAST_KEPLER_LAPTOP_DRIVER, system)]

    def distance(recipe: Recipe) -> tuple[bool, bool, int]:
        at = every.index(recipe)
        return (at == 0) != (wanted == 0), not driver_runs(recipe, driver, system), abs(at - wanted)

    recipe = min(usable, key=distance, default=None)
    return recipe and for_card(recipe, gpu)


def caveats(
    recipe: Recipe, gpu: Gpu, system: System, driver: str | None, tensorflow: str | None
) -> list[Message]:
    """What the user must do, or change in their code."""
    old, new, found = version(tensorflow, 2), version(recipe.tensorflow, 2), []
    if not driver_runs(recipe, driver, system):
        found.append(msg("plan.driver-first", driver=driver, needed=minimum_driver(recipe.cuda, system)))
    if old and old < (2,) <= new:
        found.append(msg("plan.code-tf1-mode"))
    elif new < (2,) <= old:
        found.append(msg("plan.code-v2"))
    elif old and (old >= (2, 16)) != (new >= (2, 16)):
        found.append(msg("plan.code-keras3" if new > old else "plan.code-keras2"))
    elif old > new:
        found.append(msg("plan.code-older", old=tensorflow, new=recipe.tensorflow))
    if version(gpu.capability) >= BLACKWELL:
        found.append(msg("plan.blackwell"))
    return found


def why_no_route(gpu: Gpu, system: System) -> Message:
    if system is System.MACOS or not gpu.name:
        return msg("no-route.no-card")
    if not gpu.capability:
        return msg("no-route.unknown-card", gpu=gpu.label)
    if version(gpu.capability) < TURING:
        return msg("no-route.too-old", gpu=gpu.label, capability=gpu.capability)
    return msg(f"no-route.too-new-{system}", gpu=gpu.label)
