"""The other packages of an environment, which a repair must leave working."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Event

from packaging.requirements import Requirement

from gemmgui.experiments.imports import failing_imports
from gemmgui.fixes.installing.installers import InstallFailed
from gemmgui.fixes.repair.inventory import Inventory, older_than
from gemmgui.machine.compatibility import version
from gemmgui.machine.packages import Package, name_of
from gemmgui.model.settings import Overrides

_NOT_FOR_IMPORT = ("test", "tests", "docs", "examples", "benchmarks")


class WouldBreak(InstallFailed):
    """No set of versions suits both the program and these packages."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__("repair.would-break", names=sorted(names))


def left_wanting(before: Inventory, after: Inventory) -> Iterator[tuple[Package, Requirement]]:
    """Each package that stays, with a requirement that it had met and would no longer have."""
    for package in (each for each in before.packages.values() if after.packages.get(each.name) == each):
        for asked in package.requirements(before.python):
            if name_of(asked) in after.packages and before.meets(asked) and not after.meets(asked):
                yield package, asked


def moved_along(package: Package, before: Inventory, after: Inventory) -> Requirement:
    """The versions of it to try next: older ones, unless what it needs has only become newer."""
    names = {name_of(each) for each in package.requirements(after.python)} & before.packages.keys()
    pairs = [
        (before.packages[each].version, after.packages[each].version)
        for each in names & after.packages.keys()
    ]
    changes = [version(new) > version(old) for old, new in pairs if old != new]
    is_as_installed = before.packages.get(package.name) == package
    if changes and all(changes) and is_as_installed:
        return Requirement(f"{package.name}>{package.version}")
    return older_than(package)


def _modules_of(package: Package) -> list[str]:
    """Its topmost packages and modules. `google` is only a namespace, so it gives `google.protobuf`."""
    code = [each.relative_to(package.site) for each in package.files if each.is_relative_to(package.site)]
    packages = {each.parent for each in code if each.name == "__init__.py"}
    tops = [each for each in packages if not packages.intersection(each.parents)]
    tops += [
        Path(each.name.split(".")[0])
        for each in code
        if len(each.parts) == 1 and each.suffix in (".py", ".so", ".pyd")
    ]
    names = (".".join(each.parts) for each in tops)
    return sorted(name for name in names if name[:1].isalpha() and name not in _NOT_FOR_IMPORT)


def no_longer_importing(
    python: str,
    before: Inventory,
    after: Inventory,
    variables: dict[str, str],
    trial: Overrides,
    cancel: Event,
) -> list[Package]:
    """The packages that the change stops from importing. Requirements seldom say all that one needs."""
    changed = {name for name, package in before.packages.items() if after.packages.get(name) != package}
    concerned = [
        package
        for name, package in after.packages.items()
        if name in before.packages
        and package not in after.tensorflows  # which the trial itself tests
        and changed & {name, *map(name_of, package.requirements(after.python))}
    ]
    owners = {module: package for package in concerned for module in _modules_of(package)}
    suspects = failing_imports(python, owners, trial.applied_to(variables), cancel)
    # Again without the others, as below, since one import can spoil the next in the same process.
    failing = failing_imports(python, suspects, trial.applied_to(variables), cancel)
    failed_before = failing_imports(python, failing, variables, cancel)
    return list(dict.fromkeys(owners[module] for module in failing if module not in failed_before))
