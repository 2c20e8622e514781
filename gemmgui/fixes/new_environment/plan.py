"""What will be built, where, and by which tool."""

import os
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from packaging.utils import InvalidName, canonicalize_name

from gemmgui.fixes.installing import sources
from gemmgui.fixes.new_environment.packages import chosen_packages
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine import named_release, pytorch_builds, recipes
from gemmgui.machine.compatibility import capability_of, release, version, within
from gemmgui.machine.known_packages import download_mib, name_providing, requirement_for
from gemmgui.machine.recipes import Recipe
from gemmgui.model.choices import Choices
from gemmgui.model.ids import EnvironmentKind, Framework, Id, System
from gemmgui.model.machine import Environment, Gpu
from gemmgui.project.needs import LAST_WITH_EXAMPLES_ON_WINDOWS, ScriptNeeds
from gemmgui.project.written_for import WrittenFor
from gemmgui.system.files import can_write_in
from gemmgui.system.paths import WINDOWS
from gemmgui.system.shell import command_line

TENSORBOARD = "tensorboard.default"
_DISK_PER_DOWNLOAD = 3
_COME_WITH_TENSORFLOW = ("numpy", "h5py")  # and whose declared versions count even if nothing imports them
_FIRST_WITH_KERAS = (2, 6)  # as a package of its own


class Tool(Id):
    CONDA = "conda"
    VENV = "venv"
    RATTLER = "rattler"


@dataclass(frozen=True, kw_only=True)
class Plan:
    recipe: Recipe
    system: System
    old: Environment
    prefix: Path
    tool: Tool
    caveats: tuple[Message, ...]
    needs_newer_driver: bool
    conda: str | None = None
    extras: tuple[str, ...] = ()
    kernel: bool = False
    mirror: bool = False
    imported: tuple[str, ...] = ()  # the packages that the script needs, beyond TensorFlow's own
    modules: tuple[str, ...] = ()  # that must import once it is built
    written_for: WrittenFor = field(default_factory=WrittenFor)

    def with_choices(self, choices: Choices) -> "Plan":
        prefix = Path(os.path.abspath(os.path.expanduser(choices.prefix))) if choices.prefix else self.prefix
        return replace(self, prefix=prefix, extras=choices.add, kernel=choices.kernel, mirror=choices.mirror)

    @cached_property
    def other_packages(self) -> list[str]:
        return chosen_packages(self.old)

    @property
    def python(self) -> str:
        own = ".".join(map(str, version(self.old.python_version, 2)))
        return own if self.tool is Tool.VENV else self.recipe.python

    @property
    def interpreter(self) -> Path:
        return self.prefix / ("python.exe" if WINDOWS else "bin/python")

    @property
    def download_mib(self) -> int:
        return self.recipe.download_mib[self.system] + sum(map(download_mib, self.extras))

    @property
    def disk_mib(self) -> int:
        """The room that it takes at its fullest, with the downloads still there."""
        return self.download_mib * (_DISK_PER_DOWNLOAD + 1)

    @property
    def conda_packages(self) -> list[str]:
        return [f"python={self.python}", "pip", *self.recipe.conda]

    @property
    def added(self) -> list[str]:
        names = [*self.extras, *(["ipykernel"] if self.kernel else [])]
        names += [name for name in _COME_WITH_TENSORFLOW if name in self.written_for.declared]
        tensorflow = self.recipe.tensorflow
        bounded = (
            self.written_for.requirement(name, tensorflow) or requirement_for(name, tensorflow)
            for name in names
        )
        return list(
            dict.fromkeys(
                each for each in bounded if each not in _COME_WITH_TENSORFLOW or each in self.extras
            )
        )

    @property
    def summary(self) -> Message:
        versions = {name: getattr(self.recipe, name) for name in ("tensorflow", "cuda", "cudnn")}
        kind = "change.new-environment" if self.recipe.cuda else "change.new-environment-cpu"
        if self.recipe.pytorch:
            kind, versions = "change.new-pytorch-environment", versions | {"pytorch": self.recipe.pytorch}
        return msg(kind, python=self.python, prefix=self.prefix, **versions)

    @property
    def cost(self) -> Message:
        return msg("plan.cost", download=self.download_mib, disk=self.disk_mib)

    @property
    def channel(self) -> str:
        return sources.conda_channel(self.conda, self.old, self.mirror)

    def create_command(self) -> list[str]:
        if self.tool is Tool.VENV:
            return [self.old.python, "-B", "-m", "venv", str(self.prefix)]
        channel = ["--override-channels", "-c", self.channel]
        return [self.conda or "conda", "create", "-y", "-p", str(self.prefix), *channel, *self.conda_packages]

    def pip_command(self, *added: str) -> list[str]:
        """The recipe's pins come with every install, so that no added package can move them."""
        index = sources.pip_options(self.old, self.mirror, self.recipe.pip)
        return [str(self.interpreter), "-m", "pip", "install", *index, *self.recipe.pip, *added]

    @property
    def commands(self) -> list[str]:
        commands = [self.create_command(), self.pip_command(*self.added)]
        if self.kernel:
            commands.append(
                [str(self.interpreter), "-m", "ipykernel", "install", "--user", "--name", self.kernel_name]
            )
        return [sources.without_passwords(command_line(words, self.system)) for words in commands]

    @property
    def kernel_name(self) -> str:
        return "gemmgui-" + re.sub(
            r"[^a-z0-9.-]", lambda found: f"_{ord(found[0]):x}", self.prefix.name.lower()
        )

    def to_json(self) -> dict[str, Any]:
        own = ("python", "tool", "download_mib", "disk_mib", "commands", "extras", "kernel", "other_packages")
        return {
            **{name: getattr(self.recipe, name) for name in ("cuda", "cudnn", "pip")},
            **{name: getattr(self.recipe, name) or None for name in ("tensorflow", "pytorch")},
            **{name: getattr(self, name) for name in own},
            "conda": [] if self.tool is Tool.VENV else self.conda_packages,
            "prefix": str(self.prefix),
            "caveats": list(map(str, self.caveats)),
        }


def _card_to_serve(situation: Situation) -> Gpu:
    """The one that the test used, or else the newest, which CUDA puts first."""
    listed = [Gpu(name=card.name, capability=capability_of(card.name)) for card in situation.machine.cards]
    cards = [situation.card] if situation.card else situation.machine.gpus or listed
    return max(cards, key=lambda gpu: version(gpu.capability), default=Gpu())


def _default_prefix(old: Environment, name: str) -> Path:
    parent = Path(old.prefix).parent
    if parent.name != "envs" or not can_write_in(parent):
        parent = Path.home() / (".conda/envs" if old.kind is EnvironmentKind.CONDA else "gemmgui-envs")
    names = (name + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(parent / each for each in names if not os.path.lexists(parent / each))


def _can_make_venv(old: Environment, recipe: Recipe) -> bool:
    """A venv leans on the Python that made it, so a conda environment, which may be deleted, makes none."""
    build = release(recipe.tensorflow)
    first, last = build.python if build else (recipe.python, recipe.python)
    if (
        recipe.conda
        or old.kind is EnvironmentKind.CONDA
        or WINDOWS
        or not within(old.python_version, first, last)
    ):
        return False
    home = Path(os.path.realpath(old.python)).parent.parent
    minor = ".".join(map(str, version(old.python_version, 2)))
    return any(home.glob(f"lib*/python{minor}/ensurepip"))  # Debian leaves it out


def _recipe_and_caveats(situation: Situation, named: str | None) -> tuple[Recipe, list[Message]] | Message:
    gpu, system, driver = _card_to_serve(situation), situation.machine.system, situation.machine.driver
    if named:
        recipe = named_release.recipe_for(named, gpu, system, driver)
        return recipe, named_release.caveats(recipe, gpu, system, driver)
    wanted, has_card = situation.written_for, situation.machine.has_card
    own = wanted.pinned_tensorflow if has_card else wanted.tensorflow
    if own and (exact := named_release.usable_recipe(own, gpu, system, needs_the_card=has_card)):
        return exact, named_release.caveats(exact, gpu, system, driver) if has_card else []
    written_for = wanted.tensorflow or situation.tensorflow
    if not (nearest := recipes.choose(gpu, system, driver, written_for)):
        return recipes.why_no_route(gpu, system)
    if version(nearest.tensorflow) < (2,) and not situation.needs.is_met_by(nearest.tensorflow, system):
        nearest = named_release.recipe_for(LAST_WITH_EXAMPLES_ON_WINDOWS, gpu, system, driver)
    return nearest, recipes.caveats(nearest, gpu, system, driver, written_for)


def _pytorch_recipe(situation: Situation) -> tuple[Recipe, list[Message]] | Message:
    machine, old, gpu = situation.machine, situation.environment, _card_to_serve(situation)
    if not machine.has_card:
        return msg("no-route.no-card", framework=Framework.PYTORCH.label)
    declared = situation.written_for.declared.get("torch")
    build = pytorch_builds.choose(gpu, machine.system, machine.driver, None, old.pytorch, declared)
    if not build:
        return pytorch_builds.why_none(gpu, machine.system, machine.driver)
    return recipes.of_pytorch(build, old.python_version, machine.system), []


def _imported_packages(situation: Situation, recipe: Recipe) -> tuple[str, ...]:
    comes_with_it = [
        "numpy",
        "protobuf",
        *(["keras"] if version(recipe.tensorflow) >= _FIRST_WITH_KERAS else []),
    ]
    names = filter(None, map(name_providing, situation.needs.modules))
    return tuple(name for name in dict.fromkeys(names) if name not in comes_with_it)


def _modules_to_try(needs: ScriptNeeds, recipe: Recipe) -> tuple[str, ...]:
    """The modules to import after the build. For TensorBoard, that is the one that its command starts."""
    known = (module for module in needs.modules if name_providing(module))
    parts = (
        re.sub(r"^tf\.(contrib)\b.*|^tf\.", r"tensorflow.\1", name)
        for name in needs.gone_in_2
        if version(recipe.tensorflow) < (2,)
    )
    return tuple(dict.fromkeys([*needs.certain_modules, *known, *parts, TENSORBOARD]))


def make_plan(situation: Situation, named: str | None = None) -> Plan | Message:
    """A plan, or why there can be none. `named` is the release that the user asks for."""
    is_for_pytorch = situation.framework is Framework.PYTORCH and not named
    found = _pytorch_recipe(situation) if is_for_pytorch else _recipe_and_caveats(situation, named)
    if isinstance(found, Message):
        return found
    (recipe, caveats), old, machine = found, situation.environment, situation.machine
    imported = _imported_packages(situation, recipe)
    conda = sources.modern_conda(old)
    return Plan(
        recipe=recipe,
        system=machine.system,
        old=old,
        prefix=_default_prefix(old, f"{recipe.name}-{'gpu' if recipe.cuda else 'cpu'}"),
        tool=Tool.VENV if _can_make_venv(old, recipe) else Tool.CONDA if conda else Tool.RATTLER,
        caveats=tuple(caveats),
        needs_newer_driver=not recipes.driver_runs(recipe, machine.driver, machine.system),
        conda=conda,
        imported=imported,
        extras=imported,
        modules=_modules_to_try(situation.needs, recipe),
        written_for=situation.written_for,
    )


def validate(plan: Plan) -> None:
    """Refuses a folder that is taken or lies in the old environment, and a package's name that is none."""
    prefix, old = Path(os.path.realpath(plan.prefix)), Path(os.path.realpath(plan.old.prefix))
    if os.path.lexists(prefix) and (not prefix.is_dir() or any(prefix.iterdir())):
        raise UserError("error.prefix-taken", path=plan.prefix)
    if (
        plan.old.kind is not EnvironmentKind.SYSTEM
        and prefix.is_relative_to(old)
        and prefix.parent != old / "envs"
    ):
        raise UserError("error.prefix-inside", path=plan.prefix)
    for name in plan.extras:
        try:
            canonicalize_name(name, validate=True)
        except InvalidName as error:
            raise UserError("error.package-name", name=name) from error
