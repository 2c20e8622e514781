"""Which build should bring PyTorch, where there is none, or one that cannot use the card."""

from pathlib import Path

from gemmgui.fixes.repair.inventory import Inventory
from gemmgui.fixes.situation import Situation
from gemmgui.machine import pytorch_builds
from gemmgui.machine.packages import conda_records
from gemmgui.model.ids import Framework
from gemmgui.model.signs import Sign


def is_usable(situation: Situation, inventory: Inventory) -> bool:
    """Whether it is there, and suits the card if there is one."""
    machine, cuda = situation.machine, pytorch_builds.cuda_of(inventory.pytorch)
    suits_the_card = pytorch_builds.runs_on(cuda, situation.gpu, machine.driver, machine.system)
    case = situation.tested  # which knows better than the tables
    has_failed = case and case.version == inventory.pytorch and case.log.has(Sign.NO_KERNEL)
    return bool(inventory.pytorch) and ((suits_the_card and not has_failed) or not machine.has_card)


def to_install(situation: Situation, inventory: Inventory) -> list[str]:
    """Nothing if it is usable, or if only a new environment could have a build that is."""
    machine, environment = situation.machine, situation.environment
    if is_usable(situation, inventory) or _would_mix_files(situation, inventory):
        return []
    wants_vision = "torchvision" in (*inventory.packages, *situation.needs.modules)
    if not machine.has_card:
        return ["torch", "torchvision"][: 1 + wants_vision]
    build = pytorch_builds.choose(
        situation.gpu,
        machine.system,
        machine.driver,
        environment.python_version,
        inventory.pytorch,
        situation.written_for.declared.get("torch"),
    )
    return list(build.requirements[: 1 + wants_vision]) if build and build.name != inventory.pytorch else []


def _would_mix_files(situation: Situation, inventory: Inventory) -> bool:
    """conda's PyTorch lists its files under another name, and two cuDNN wheels write the same files."""
    is_condas = "pytorch" in conda_records(Path(situation.environment.prefix))
    has_cudnn = any(name.startswith("nvidia-cudnn") for name in inventory.packages)
    is_given_up = situation.framework is Framework.TENSORFLOW  # since it cannot use the card
    return is_condas or (has_cudnn and bool(inventory.tensorflows) and not is_given_up)
