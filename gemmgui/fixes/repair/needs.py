"""Works out which packages must change, from their metadata and from how the run failed. It is offline."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from packaging.requirements import Requirement

from gemmgui.diagnosis import mismatches
from gemmgui.diagnosis.entries import known_errors_in
from gemmgui.diagnosis.readings import missing_files
from gemmgui.fixes.repair import pytorch_package, tensorflow_package
from gemmgui.fixes.repair.inventory import Inventory, Unmet
from gemmgui.fixes.situation import Situation
from gemmgui.logs.known_errors import TENSORFLOW_ABSENT
from gemmgui.machine import pytorch_builds
from gemmgui.machine.compatibility import TURING, version
from gemmgui.machine.known_packages import package_providing
from gemmgui.machine.packages import Package, name_of
from gemmgui.model.ids import Device, Framework, System
from gemmgui.model.known_error import Remedy
from gemmgui.model.signs import Sign

_BEFORE_A_NAME = r"(?:packages[/\\]|google[./\\]|['`]|import |from )"
_FAILED_IMPORT = re.compile("ImportError|ModuleNotFoundError|AttributeError: module")
_FIRST_WITH_TF_KERAS, _FIRST_WITH_CUDA_WHEELS = (2, 14), (2, 15)
_LAST_FOR_PASCAL = "nvidia-cudnn-cu12<9.11"


@dataclass(frozen=True, kw_only=True)
class Needs:
    install: tuple[str, ...] = ()  # requirements; one that is already met is installed again
    remove: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.install)

    def plus(self, more: "Needs") -> "Needs":
        install, remove = dict.fromkeys(self.install + more.install), dict.fromkeys(self.remove + more.remove)
        return Needs(install=tuple(install), remove=tuple(remove))


def smallest(situation: Situation, inventory: Inventory) -> Needs:
    """What the failure itself points to. Environments that work often break some requirement or other."""
    if needs := _of_the_framework(situation, inventory):
        return needs
    case = situation.tested
    if not case:
        return Needs()
    ending = mismatches.final_traceback(case.log.excerpt) + (case.run.error or "")
    failing = [each for each in inventory.packages.values() if _is_named(each.name, ending)]
    unmet = [
        each
        for each in inventory.unmet([*inventory.tensorflows, *failing])
        if _is_named(name_of(each.requirement), ending) or _is_third_party_clash(each, failing, inventory)
    ]
    wanted = [
        # An old package that fails on a new NumPy is blamed on NumPy, so broken requirements come first.
        *(map(inventory.remedy, unmet) if unmet else _for_known_errors(situation, inventory, ending)),
        *_absent([mismatches.missing_module(ending) or mismatches.module_asked_for(ending) or ""], inventory),
        *_cuda_wheels(situation, inventory),
        *_torchvision_if_missed(ending, inventory),
    ]
    if _FAILED_IMPORT.search(ending):
        wanted += map(_again, (each for each in failing if each.lacks_code))
    return _needs([*wanted, *_absent(situation.needs.certain_modules, inventory)] if wanted else [])


def whole(situation: Situation, inventory: Inventory) -> Needs:
    """The smallest repair, with all else that TensorFlow or the program surely needs and has not got."""
    if needs := _of_the_framework(situation, inventory):
        return needs
    wanted = [
        *map(inventory.remedy, inventory.unmet(inventory.tensorflows)),
        *map(_again, (each for each in inventory.needed_by(inventory.tensorflows) if each.lacks_code)),
        *_absent(situation.needs.certain_modules, inventory),
    ]
    return smallest(situation, inventory).plus(_needs(wanted))


def providing(modules: Sequence[str], situation: Situation, inventory: Inventory) -> Needs:
    pytorch = _of_pytorch_itself(situation, inventory) if Framework.PYTORCH.module in modules else Needs()
    return pytorch.plus(_needs(_absent(modules, inventory)))


def as_declared(needs: Needs, situation: Situation, inventory: Inventory) -> Needs:
    """The same, within the bounds that the project declares, wherever TensorFlow accepts those."""
    wanted = list(map(Requirement, needs.install))
    for each in wanted:
        bounds = each.specifier & situation.written_for.declared.get(name_of(each), "")
        narrowed = Requirement(f"{each.name}{bounds}")
        if not bounds.is_unsatisfiable() and not inventory.conflicts_with_tensorflow(narrowed):
            each.specifier = bounds
    is_the_same = wanted == list(map(Requirement, needs.install))
    return needs if is_the_same else Needs(install=tuple(map(str, wanted)), remove=needs.remove)


def past_the_pins(so_far: Needs, situation: Situation, inventory: Inventory) -> Iterator[Needs]:
    """The repair so far with a later release of a pinned package that it added, and that fails at import.

    An old pin often installs on a new Python and cannot load there. Its own major version comes first,
    since the program was written for that.
    """
    ending = mismatches.final_traceback(situation.tested.log.excerpt) if situation.tested else ""
    wanted = {each: name_of(Requirement(each)) for each in so_far.install}
    pinned = (name for name in wanted.values() if name in situation.written_for.declared)
    name = next((each for each in pinned if _is_named(each, ending) and each in inventory.packages), None)
    if not name or not _FAILED_IMPORT.search(ending):
        return
    others, old = [each for each in wanted if wanted[each] != name], inventory.packages[name].version
    for bounds in (f">{old},<{version(old)[0] + 1}", f">{old}"):
        if not inventory.conflicts_with_tensorflow(Requirement(name + bounds)):
            yield Needs(install=(*others, name + bounds), remove=so_far.remove)


def _needs(wanted: Iterable[Requirement]) -> Needs:
    return Needs(install=tuple(dict.fromkeys(map(str, wanted))))


def _again(package: Package) -> Requirement:
    return Requirement(f"{package.name}=={package.version}")


def _is_named(package: str, ending: str) -> bool:
    """Whether a traceback passes through it or speaks of it, by any of its usual spellings."""
    module = re.sub(r"^python-|-py(thon)?(-headless)?$", "", package).replace("-", ".")
    names = [module, *(name for name in re.findall(r"\w+", ending) if package_providing(name) == package)]
    return bool(re.search(rf"{_BEFORE_A_NAME}(?:{'|'.join(names)})\b", ending, re.IGNORECASE))


def _is_third_party_clash(unmet: Unmet, failing: list[Package], inventory: Inventory) -> bool:
    """Whether the error passes through another package. Nearly every one passes through TensorFlow."""
    return unmet.asker in failing and unmet.asker not in inventory.tensorflows


def _of_the_framework(situation: Situation, inventory: Inventory) -> Needs:
    ways = {Framework.TENSORFLOW: _of_tensorflow_itself, Framework.PYTORCH: _of_pytorch_itself}
    return ways[situation.framework](situation, inventory) if situation.framework in ways else Needs()


def _of_pytorch_itself(situation: Situation, inventory: Inventory) -> Needs:
    return Needs(install=tuple(pytorch_package.to_install(situation, inventory)))


def _of_tensorflow_itself(situation: Situation, inventory: Inventory) -> Needs:
    rivals, case = tensorflow_package.rivals(inventory), situation.tested
    if not rivals:  # unless it lies somewhere else on the search path, as in a venv's base
        is_wanted = not case or case.log.has(TENSORFLOW_ABSENT) or "tensorflow" in situation.needs.modules
        absent = is_wanted and not situation.environment.tensorflow
        return Needs(install=tuple(tensorflow_package.to_install(situation) if absent else ()))
    if (
        case
        and not case.log.has(Sign.IMPORT_FAILED)
        and not case.import_failed
        and case.run.device is not Device.CPU
    ):
        return Needs()
    keep = tensorflow_package.to_keep(rivals, situation)
    if twin := situation.machine.has_card and tensorflow_package.gpu_twin(keep, situation):
        return Needs(install=(twin,), remove=tuple(each.name for each in rivals))
    if len(rivals) > 1 or keep.lacks_code:
        return Needs(install=(str(_again(keep)),), remove=tuple(each.name for each in rivals if each != keep))
    return Needs()


def _for_known_errors(situation: Situation, inventory: Inventory, ending: str) -> Iterator[Requirement]:
    errors = known_errors_in(situation.tested) if situation.tested else []
    asked = [step for each in errors for step in each.steps if step.install or step.upgrade]
    asked += [Remedy(install="numpy<1.24")] if mismatches.alias_removed_from_numpy(ending) else []
    for step in asked:
        wanted = Requirement(step.install or step.upgrade or "")
        installed = inventory.packages.get(name_of(wanted))
        if step.upgrade and installed and installed.satisfies(wanted):
            wanted.specifier &= f">{installed.version}"
        if not inventory.meets(wanted) and not inventory.conflicts_with_tensorflow(wanted):
            yield wanted


def _absent(modules: Iterable[str], inventory: Inventory) -> Iterator[Requirement]:
    for wanted in map(Requirement, filter(None, map(package_providing, modules))):
        # opencv-python-headless, pillow-simd and their like provide the same module.
        family = name_of(wanted).removesuffix("-python")
        has_twin = family in ("opencv", "pillow") and any(
            name.startswith(family) for name in inventory.packages
        )
        exists = family != "tf-keras" or version(inventory.tensorflow) >= _FIRST_WITH_TF_KERAS
        if exists and not inventory.meets(wanted) and not has_twin:
            yield wanted


def _torchvision_if_missed(ending: str, inventory: Inventory) -> Iterator[Requirement]:
    """Each release of it goes with one build of PyTorch."""
    if mismatches.missing_module(ending) == "torchvision" and "torchvision" not in inventory.packages:
        yield from map(Requirement, pytorch_builds.torchvision_for(inventory.pytorch))


def _cuda_wheels(situation: Situation, inventory: Inventory) -> Iterator[Requirement]:
    """The wheels, of those that TensorFlow's own extra names, whose files were not found."""
    case, machine = situation.tested, situation.machine
    has_wheels = machine.system is System.LINUX and version(inventory.tensorflow) >= _FIRST_WITH_CUDA_WHEELS
    if not case or not has_wheels or not machine.has_card:
        return
    lacking = missing_files(case.log) + (case.files_not_found if case.log.has(Sign.GPU_SKIPPED) else [])
    words = [re.sub(r"^lib|\.so.*", "", name).lower().replace("cudart", "runtime") for name in lacking]
    if words or case.log.has(Sign.LIBDEVICE, Sign.COMPILER_FAILED):
        words += [] if situation.installation.libdevice and not case.log.has(Sign.LIBDEVICE) else ["nvcc"]
    for package in inventory.tensorflows:
        for wheel in package.requirements(inventory.python, ["and-cuda"]):
            if (
                wheel.name.startswith("nvidia-")
                and wheel.name.split("-")[-2] in words
                and not inventory.meets(wheel)
            ):
                yield Requirement(f"{wheel.name}{wheel.specifier}")
                if "cudnn" in wheel.name and version(situation.gpu.capability) < TURING:
                    yield Requirement(_LAST_FOR_PASCAL)
