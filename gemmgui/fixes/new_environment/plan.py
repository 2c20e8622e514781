"""What will be built, where, and by which tool."""

import os
import re
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from gemmgui.compatibility import capability_of, release, version, within
from gemmgui.diagnosis.model import Facts
from gemmgui.fixes.new_environment import recipes, sources
from gemmgui.fixes.new_environment.recipes import Recipe
from gemmgui.fixes.store import can_write_in
from gemmgui.machine.model import Environment, Gpu
from gemmgui.messages import Message, UserError, msg
from gemmgui.paths import WINDOWS
from gemmgui.report import Offer
from gemmgui.shell import command_line

_DISK_PER_DOWNLOAD = 3


@dataclass
class Plan:
    recipe: Recipe
    system: str
    old: Environment
    prefix: Path
    tool: str  # conda, venv or rattler
    caveats: list[Message]
    conda: str | None = None
    extras: list[str] = field(default_factory=list)
    kernel: bool = False

    @property
    def python(self) -> str:
        own = ".".join(map(str, version(self.old.python_version, 2)))
        return own if self.tool == "venv" else self.recipe.python

    @property
    def interpreter(self) -> Path:
        return self.prefix / ("python.exe" if WINDOWS else "bin/python")

    @property
    def download_mib(self) -> int:
        return self.recipe.download_mib[self.system]

    @property
    def disk_mib(self) -> int:
        """At its fullest, with the downloads still there."""
        return self.download_mib * (_DISK_PER_DOWNLOAD + 1)

    @property
    def conda_packages(self) -> list[str]:
        return [f"python={self.python}", "pip", *self.recipe.conda]

    @property
    def added(self) -> list[str]:
        names = [*self.extras, *(["ipykernel"] if self.kernel else [])]
        return list(dict.fromkeys(self.recipe.companions.get(name.lower(), name) for name in names))

    @property
    def summary(self) -> Message:
        versions = {name: getattr(self.recipe, name) for name in ("tensorflow", "cuda", "cudnn")}
        return msg("change.new-environment", python=self.python, prefix=self.prefix, **versions)

    @property
    def cost(self) -> Message:
        return msg("plan.cost", download=self.download_mib, disk=self.disk_mib)

    def create_command(self) -> list[str]:
        if self.tool == "venv":
            return [self.old.python, "-B", "-m", "venv", str(self.prefix)]
        channel = ["--override-channels", "-c", sources.conda_channel(self.conda, self.old)]
        return [self.conda or "conda", "create", "-y", "-p", str(self.prefix), *channel, *self.conda_packages]

    def pip_command(self, *added: str) -> list[str]:
        """The recipe's pins come with every install, so that no added package can move them."""
        return [str(self.interpreter), "-m", "pip", "install", *self.recipe.pip, *added]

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
        own = ("python", "tool", "download_mib", "disk_mib", "commands", "extras", "kernel")
        return {
            **{name: getattr(self.recipe, name) for name in ("tensorflow", "cuda", "cudnn", "pip")},
            **{name: getattr(self, name) for name in own},
            "conda": [] if self.tool == "venv" else self.conda_packages,
            "prefix": str(self.prefix),
            "caveats": list(map(str, self.caveats)),
        }


def card_to_serve(facts: Facts) -> Gpu:
    """The one that the test used, or else the newest, which CUDA puts first."""
    assert facts.machine
    listed = [Gpu(name=card.name, capability=capability_of(card.name)) for card in facts.machine.cards]
    cards = [facts.run.gpu] if facts.run and facts.run.gpu else facts.machine.gpus or listed
    return max(cards, key=lambda gpu: version(gpu.capability), default=Gpu())


def _default_prefix(old: Environment, name: str) -> Path:
    parent = Path(old.prefix).parent
    if parent.name != "envs" or not can_write_in(parent):
        parent = Path.home() / (".conda/envs" if old.kind == "conda" else "gemmgui-envs")
    names = (f"{name}-gpu" + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(parent / each for each in names if not os.path.lexists(parent / each))


def _can_make_venv(old: Environment, recipe: Recipe) -> bool:
    """A venv leans on the Python that made it, so a conda environment, which may be deleted, makes none."""
    build = release(recipe.tensorflow)
    if recipe.conda or old.kind == "conda" or not build or not within(old.python_version, *build.python):
        return False
    home = Path(os.path.realpath(old.python)).parent.parent
    minor = ".".join(map(str, version(old.python_version, 2)))
    return any(home.glob(f"lib*/python{minor}/ensurepip"))  # Debian leaves it out


def make_plan(facts: Facts, prefix: str | None = None) -> Plan | Message:
    """A plan, or why there can be none."""
    assert facts.machine and facts.environment
    old, system, gpu = facts.environment, facts.machine.system, card_to_serve(facts)
    recipe = recipes.choose(gpu, system, facts.driver, facts.tensorflow)
    if recipe is None:
        return recipes.why_no_route(gpu, system)
    conda = sources.modern_conda(old)
    tool = "venv" if _can_make_venv(old, recipe) else "conda" if conda else "rattler"
    folder = (
        Path(os.path.abspath(os.path.expanduser(prefix))) if prefix else _default_prefix(old, recipe.name)
    )
    caveats = recipes.caveats(recipe, gpu, system, facts.driver, facts.tensorflow)
    return Plan(recipe, system, old, folder, tool, caveats, conda)


def validate(plan: Plan) -> None:
    prefix, old = Path(os.path.realpath(plan.prefix)), Path(os.path.realpath(plan.old.prefix))
    if os.path.lexists(prefix) and (not prefix.is_dir() or any(prefix.iterdir())):
        raise UserError("error.prefix-taken", path=plan.prefix)
    if plan.old.kind != "system" and prefix.is_relative_to(old) and prefix.parent != old / "envs":
        raise UserError("error.prefix-inside", path=plan.prefix)
    for name in plan.extras:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]*", name):
            raise UserError("error.package-name", name=name)


def offer_for(plan: Plan) -> Offer:
    cost = plan.cost
    for caveat in plan.caveats:
        cost = msg("both.sentences", first=cost, second=caveat)
    title = msg("title.new-environment", tensorflow=plan.recipe.tensorflow)
    return Offer("new-environment", title, plan.summary, cost, "\n".join(plan.commands))


def propose(facts: Facts) -> list[Offer]:
    plan = make_plan(facts)
    return [] if isinstance(plan, Message) else [offer_for(plan)]
