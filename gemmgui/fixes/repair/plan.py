"""A repair as it is agreed to, and then as it has been downloaded."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.installing import sources
from gemmgui.fixes.installing.stage import DownloadFolder
from gemmgui.fixes.repair import staging
from gemmgui.fixes.repair.inventory import Inventory
from gemmgui.fixes.repair.needs import Needs
from gemmgui.fixes.repair.trial import ahead_of
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.known_packages import download_mib
from gemmgui.machine.packages import Package, is_condas, name_of
from gemmgui.model.ids import SYSTEM, Distribution
from gemmgui.model.machine import Environment
from gemmgui.system.files import can_write_in
from gemmgui.system.processes import user_variables
from gemmgui.system.shell import command_line

_CUDA_WHEELS_MIB = 2600


@dataclass(frozen=True, kw_only=True)
class RepairPlan:
    environment: Environment
    needs: Needs
    installed: Inventory = field(compare=False)
    mirror: bool = False
    is_fetched: bool = False
    # Both are carried over from an earlier repair in the same cure, so that nothing is downloaded twice.
    trees: tuple[Path, ...] = ()
    stage: DownloadFolder | None = field(default=None, compare=False)

    @cached_property
    def staged(self) -> list[Package]:
        return staging.packages_of(self.trees)

    @property
    def inventory(self) -> Inventory:
        """The packages as they would be with what has been downloaded."""
        return self.installed.after(self.staged, self.needs.remove)

    @cached_property
    def _bounds(self) -> dict[str, SpecifierSet]:
        """The bounds of each package that is wanted by name."""
        bounds: dict[str, SpecifierSet] = {}
        for each in map(Requirement, self.needs.install):
            name = name_of(each)
            bounds[name] = bounds.get(name, self.inventory.firm_bounds(name)) & each.specifier
        return bounds

    @property
    def site(self) -> Path:
        """Where it installs: the user's own folder if that is where the trouble or TensorFlow lies."""
        environment, packages = self.environment, self.installed.packages
        concerned = [
            *self.installed.tensorflows,
            *(packages[name] for name in self._bounds if name in packages),
        ]
        if environment.user_site and any(str(each.site) == environment.user_site for each in concerned):
            return Path(environment.user_site)
        return Path(environment.site_packages or environment.prefix)

    @property
    def is_allowed(self) -> bool:
        """Whether packages may change: not in a read-only environment, nor in the system's own Python."""
        prefix = Path(self.environment.prefix)
        if not self.site.is_relative_to(prefix):
            return can_write_in(self.site)
        is_managed = any(prefix.glob("lib/python*/EXTERNALLY-MANAGED"))
        return can_write_in(self.site) and can_write_in(prefix) and not is_managed

    @property
    def download_mib(self) -> int:
        with_cuda = any("[and-cuda]" in each for each in self.needs.install) and not self.staged
        return sum(map(download_mib, self._to_fetch)) + _CUDA_WHEELS_MIB * with_cuda

    @property
    def _to_fetch(self) -> list[str]:
        have = {package.name: package.version for package in self.staged}
        return [name for name, bounds in self._bounds.items() if name not in have or have[name] not in bounds]

    @property
    def changes(self) -> list[Message]:
        """What it would change, with exact versions once it is downloaded and with bounds before."""
        new = {package.name: package.version for package in self.staged}
        new |= {name: str(self._bounds[name]).removeprefix("==") for name in self._to_fetch}
        old = {name: package.version for name, package in self.installed.packages.items()}
        changes = [msg("repair.remove", name=name, old=old.get(name)) for name in self.needs.remove]
        companions = [name for name in new if name not in old and name not in self._bounds]
        for name, wanted in new.items():
            if name in companions:
                continue
            kind = "add" if name not in old else "again" if old[name] == wanted else "change"
            kind = "fit" if kind == "change" and not wanted[:1].isdigit() else kind
            package = f"{name} {wanted}".strip()
            changes.append(msg(f"repair.{kind}", name=name, package=package, old=old.get(name), new=wanted))
        if companions:
            changes.append(msg("repair.add-needed", names=companions))
        return changes

    @property
    def neighbours(self) -> list[str]:
        """The other packages that ask for a version which it rules out, so that they must change too."""
        return sorted(
            {
                package.name
                for package in self.inventory.packages.values()
                for each in package.requirements(self.installed.python)
                if name_of(each) in self._to_fetch and self.installed.meets(each)
                if (self._bounds[name_of(each)] & each.specifier).is_unsatisfiable()
            }
        )

    @property
    def may_use_anacondas_channel(self) -> bool:
        """Whatever conda installed comes from the channel that it came from, and that of Python."""
        return not self.mirror and sources.came_from_anaconda(
            self.environment, [*self._bounds, *self.neighbours]
        )

    @property
    def commands(self) -> list[str]:
        """What would do the same in a terminal."""
        prefix, packages = Path(self.environment.prefix), self.installed.packages
        condas = [name for name in self._bounds if name in packages and is_condas(packages[name], prefix)]
        extras = {name_of(each): each.extras for each in map(Requirement, self.needs.install)}
        pips = [
            name + "".join(f"[{extra}]" for extra in extras[name]) + str(bounds)
            for name, bounds in self._bounds.items()
            if name not in condas
        ]
        again = [
            name
            for name, bounds in self._bounds.items()
            if name in packages and packages[name].version in bounds
        ]
        pip, commands = [self.environment.python, "-m", "pip"], []
        if self.needs.remove or again:
            commands.append([*pip, "uninstall", "-y", *self.needs.remove, *again])
        if condas:
            commands.append(
                ["conda", "install", "-p", str(prefix), *(f"{n}{self._bounds[n]}" for n in condas)]
            )
        if pips:
            commands.append(
                [*pip, "install", *sources.pip_options(self.environment, self.mirror, pips), *pips]
            )
        return [command_line(words, SYSTEM) for words in commands]

    def fetched(self, observer: Observer) -> RepairPlan:
        if self.is_fetched and all(tree.exists() for tree in self.trees):
            return self
        stage = self.stage or DownloadFolder()
        order = staging.Order(
            environment=self.environment,
            needs=self.needs,
            trees=self.trees,
            expected_mib=self.download_mib,
            mirror=self.mirror,
        )
        return replace(self, stage=stage, trees=staging.fetch(order, stage, observer), is_fetched=True)

    @property
    def environment_after(self) -> Environment:
        after = replace(self.environment, pytorch=self.inventory.pytorch)
        for package in self.inventory.tensorflows[:1]:
            return replace(after, tensorflow=package.version, distribution=Distribution(package.name))
        return after

    @property
    def trial_variables(self) -> dict[str, str | None]:
        return ahead_of(self.environment, self.trees, user_variables())
