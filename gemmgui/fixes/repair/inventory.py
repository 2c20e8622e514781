"""What an environment has, what its packages ask of each other, and the version that would settle it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from gemmgui.machine.compatibility import version
from gemmgui.machine.known_packages import pins_for
from gemmgui.machine.packages import Package, name_of, packages_by_name
from gemmgui.machine.pytorch_builds import installed_in
from gemmgui.model.ids import Distribution
from gemmgui.model.machine import Environment


@dataclass(frozen=True, kw_only=True)
class Unmet:
    requirement: Requirement
    asker: Package


@dataclass(frozen=True, kw_only=True)
class Inventory:
    packages: dict[str, Package]
    python: str | None

    @classmethod
    def of(cls, environment: Environment) -> "Inventory":
        """Reads the packages, with those that a venv sees in its base. A shadowed TensorFlow does not
        count."""
        own = filter(None, (environment.user_site, environment.site_packages))
        sites = [Path(site) for site in environment.search_path or own]
        every = cls(packages=packages_by_name(sites), python=environment.python_version)
        first = min((sites.index(each.site) for each in every.tensorflows), default=0)
        return every.after([], [each.name for each in every.tensorflows if each.site != sites[first]])

    def after(self, added: Iterable[Package], removed: Iterable[str] = ()) -> "Inventory":
        kept = {name: package for name, package in self.packages.items() if name not in removed}
        return replace(self, packages=kept | {package.name: package for package in added})

    @property
    def tensorflows(self) -> list[Package]:
        return [self.packages[name.value] for name in Distribution if name.value in self.packages]

    @property
    def tensorflow(self) -> str | None:
        return next((package.version for package in self.tensorflows), None)

    @cached_property
    def pytorch(self) -> str | None:
        package = self.packages.get("torch")
        return installed_in([package.site]) if package else None

    @cached_property
    def _pins(self) -> list[Requirement]:
        return list(map(Requirement, pins_for(self.tensorflow)))

    @property
    def pins_in_force(self) -> list[Requirement]:
        """The pins of packages that are there. A pin never asks for one that is not."""
        return [pin for pin in self._pins if name_of(pin) in self.packages]

    def meets(self, requirement: Requirement) -> bool:
        package = self.packages.get(name_of(requirement))
        return bool(package and package.satisfies(requirement))

    def firm_bounds(self, name: str) -> SpecifierSet:
        """What TensorFlow needs of a package, which no repair may break. It stays at its own version."""
        asked = [each for package in self.tensorflows for each in package.requirements(self.python)]
        bounds = SpecifierSet(
            f"=={self.tensorflow}" if self.tensorflow and name in list(Distribution) else ""
        )
        for requirement in (*asked, *self._pins):
            bounds = _narrowed(bounds, requirement.specifier) if name_of(requirement) == name else bounds
        return bounds

    def bounds_that_suit_most(self, name: str, bounds: SpecifierSet) -> SpecifierSet:
        """The bounds, narrowed by each other package's wishes as far as they can all be had."""
        for package in self.packages.values():
            for requirement in package.requirements(self.python):
                bounds = _narrowed(bounds, requirement.specifier) if name_of(requirement) == name else bounds
        return bounds

    def conflicts_with_tensorflow(self, requirement: Requirement) -> bool:
        return (self.firm_bounds(name_of(requirement)) & requirement.specifier).is_unsatisfiable()

    def remedy(self, unmet: Unmet) -> Requirement:
        """What to install: what is asked for, or an older asker if TensorFlow cannot live with that."""
        if self.conflicts_with_tensorflow(unmet.requirement) and unmet.asker not in self.tensorflows:
            return older_than(unmet.asker)
        return Requirement(f"{name_of(unmet.requirement)}{unmet.requirement.specifier}")

    def needed_by(self, roots: Iterable[Package]) -> list[Package]:
        """These, and all that they need and have. What a wrong version needs is beside the point."""
        found = list(roots)
        for package in found:  # which grows
            met = filter(self.meets, package.requirements(self.python))
            found += {self.packages[name_of(each)] for each in met}.difference(found)
        return found

    def unmet(self, roots: Iterable[Package]) -> Iterator[Unmet]:
        """The unmet requirements of these and what they need, and the pins that any package breaks."""
        for package in self.needed_by(roots):
            asked = package.requirements(self.python)
            asked += self.pins_in_force if package in self.tensorflows else []
            yield from (Unmet(requirement=each, asker=package) for each in asked if not self.meets(each))


def older_than(package: Package) -> Requirement:
    """The release series before its own, since requirements seldom change within one."""
    return Requirement(f"{package.name}<{'.'.join(map(str, version(package.version, 2)))}")


def _narrowed(bounds: SpecifierSet, more: SpecifierSet) -> SpecifierSet:
    return bounds if (bounds & more).is_unsatisfiable() else bounds & more
