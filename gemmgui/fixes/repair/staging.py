"""Downloads a repair's packages to a scratch folder, where they can be tried. The environment is only read.

pip is asked for one package at a time. Left to itself it would fetch again all that is installed, and the
old ones that these environments have cannot step back from a version that TensorFlow refuses.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.installing import sources
from gemmgui.fixes.installing.installers import InstallerRefused, Installers, InstallFailed
from gemmgui.fixes.installing.stage import DownloadFolder, sites_in
from gemmgui.fixes.repair import neighbours
from gemmgui.fixes.repair.inventory import Inventory, Unmet, older_than
from gemmgui.fixes.repair.needs import Needs
from gemmgui.fixes.repair.trial import ahead_of
from gemmgui.i18n.messages import msg
from gemmgui.machine.activation import activated_variables, activation_matters
from gemmgui.machine.packages import Package, conda_name, conda_records, every_package_in, is_condas, name_of
from gemmgui.model.machine import Environment
from gemmgui.model.settings import Overrides
from gemmgui.system.processes import user_variables

_MOST_DOWNLOADS = 150
_MOST_STEPS_BACK = 12  # release series of a neighbour
# uv, and `venv --without-pip`, leave pip out. Python itself has a copy.
_RUN_PIP = """import glob, importlib.util, os, runpy, sys
sys.path[:] = [folder for folder in sys.path if folder]
if not importlib.util.find_spec("pip"):
    import ensurepip
    sys.path[:0] = glob.glob(glob.escape(os.path.dirname(ensurepip.__file__)) + "/_bundled/*.whl")
runpy.run_module("pip", run_name="__main__", alter_sys=True)"""


def packages_of(trees: Sequence[Path]) -> list[Package]:
    return [package for tree in trees for site in sites_in(tree) for package in every_package_in(site)]


@dataclass(frozen=True, kw_only=True)
class Order:
    """What to download, and for where."""

    environment: Environment
    needs: Needs
    trees: Sequence[Path]  # that were fetched before
    expected_mib: int
    mirror: bool


def fetch(order: Order, stage: DownloadFolder, observer: Observer) -> tuple[Path, ...]:
    """Returns the trees that meet the needs, with all that they require and all that must move along."""
    with stage.installers(order.environment, order.expected_mib, observer) as installers:
        return _Fetcher(order, stage, installers).run()


class _Fetcher:
    def __init__(self, order: Order, stage: DownloadFolder, installers: Installers) -> None:
        self._environment, self._mirror = order.environment, order.mirror
        self._stage, self._installers = stage, installers
        self._trees = [tree for tree in order.trees if tree.exists()]
        self._wanted = list(map(Requirement, order.needs.install))
        self._installed = Inventory.of(order.environment).after([], order.needs.remove)
        self._moved: set[str] = set()  # the neighbours that have had to move along

    @property
    def _inventory(self) -> Inventory:
        return self._installed.after(packages_of(self._trees))

    def run(self) -> tuple[Path, ...]:
        for _ in range(_MOST_DOWNLOADS):
            inventory = self._inventory
            fetched = Inventory(packages={}, python=None).after(packages_of(self._trees))
            if wanted := next((each for each in self._wanted if not fetched.meets(each)), None):
                self._fetch_wanted(name_of(wanted))
            elif unmet := sorted(self._unmet(inventory), key=lambda each: not self._conflicts(each)):
                self._settle(unmet[0])
            elif harmed := self._harmed(inventory):
                self._moved.update(package.name for package in harmed)
                self._wanted += [neighbours.moved_along(each, self._installed, inventory) for each in harmed]
            else:
                return tuple(self._trees)
        raise InstallFailed("repair.no-set", names=[each.name for each in self._wanted])

    def _fetch_wanted(self, name: str) -> None:
        """Downloads what is wanted. A package that has had to move along is a neighbour, and cannot be given
        up."""
        steps = sum(name_of(each) == name for each in self._wanted)
        if name in self._moved and (steps > _MOST_STEPS_BACK or self._bounds(name).is_unsatisfiable()):
            raise neighbours.WouldBreak([name])
        try:
            self._fetch(name, SpecifierSet())
        except InstallerRefused as refusal:
            if name in self._moved:
                raise neighbours.WouldBreak([name]) from refusal
            raise

    def _harmed(self, after: Inventory) -> list[Package]:
        """The other packages that would break: by what they ask for, or else by their imports."""
        wanting = [package for package, _ in neighbours.left_wanting(self._installed, after)]
        if wanting := [each for each in dict.fromkeys(wanting) if each not in after.tensorflows]:
            return wanting
        observer, environment = self._installers.observer, self._environment
        observer.notice(msg("repair.trying-others"))
        variables = user_variables()
        if activation_matters(environment):
            variables = activated_variables(environment, variables, observer.cancel)
        trial = Overrides(variables=ahead_of(environment, self._trees, variables))
        return neighbours.no_longer_importing(
            environment.python, self._installed, after, variables, trial, observer.cancel
        )

    def _conflicts(self, unmet: Unmet) -> bool:
        requirement = unmet.requirement
        return (self._bounds(name_of(requirement)) & requirement.specifier).is_unsatisfiable()

    def _unmet(self, inventory: Inventory) -> Iterator[Unmet]:
        """What the fetched packages need and lack. A new TensorFlow brings its pins with it."""
        fetched = packages_of(self._trees)
        wanted = [
            *self._wanted,
            *(each for package in fetched for each in package.requirements(inventory.python)),
        ]
        for package in fetched:
            extras = [extra for each in wanted if name_of(each) == package.name for extra in each.extras]
            asked = package.requirements(inventory.python, extras)
            asked += inventory.pins_in_force if package in inventory.tensorflows else []
            yield from (Unmet(requirement=each, asker=package) for each in asked if not inventory.meets(each))

    def _settle(self, unmet: Unmet) -> None:
        """Fetches what is asked for. If that cannot be had, an older asker may ask for less."""
        if not self._conflicts(unmet):
            try:
                return self._fetch(name_of(unmet.requirement), unmet.requirement.specifier)
            except InstallerRefused:
                if unmet.asker in self._inventory.tensorflows:
                    raise
        self._wanted.append(older_than(unmet.asker))
        return None

    def _bounds(self, name: str) -> SpecifierSet:
        bounds = self._inventory.firm_bounds(name)
        for wanted in (each for each in self._wanted if name_of(each) == name):
            bounds &= wanted.specifier
        return bounds

    def _fetch(self, name: str, asked: SpecifierSet) -> None:
        needed = self._bounds(name) & asked
        preferred = self._inventory.bounds_that_suit_most(name, needed)
        self._installers.observer.notice(msg("repair.fetching", name=name))
        try:
            self._download(name, preferred)
        except InstallerRefused:
            if preferred == needed:
                raise
            self._download(name, needed)

    def _download(self, name: str, bounds: SpecifierSet) -> None:
        tree, installed = self._stage.new_tree(), self._installed.packages.get(name)
        if installed and is_condas(installed, Path(self._environment.prefix)):
            self._with_conda(name, bounds, tree)
        else:
            self._with_pip(name, bounds, tree)
        if name not in _names_in(tree):
            raise InstallFailed("repair.no-set", names=[name])
        self._trees = [*(each for each in self._trees if not _names_in(each) & _names_in(tree)), tree]

    def _with_pip(self, name: str, bounds: SpecifierSet, tree: Path) -> None:
        pip = [self._environment.python, "-B", "-c", _RUN_PIP, "install", "--no-deps", "--ignore-installed"]
        index = sources.pip_options(self._environment, self._mirror, [str(bounds)])
        self._installers.run([*pip, *index, "--prefix", str(tree), f"{name}{bounds}"])

    def _with_conda(self, name: str, bounds: SpecifierSet, tree: Path) -> None:
        """Fetches a package from its own channel. conda's packages are solved together, earlier ones
        included."""
        records = conda_records(Path(self._environment.prefix))
        staged = {each for earlier in self._trees for each in conda_records(earlier)}
        wanted = {
            each: self._bounds(each) for each in staged & set(map(name_of, self._wanted)) & set(records)
        }
        urls = [json.loads(records[each].read_bytes())["url"] for each in (name, "python")]
        channels = [sources.conda_channel_of(url, self._environment, self._mirror) for url in urls]
        self._installers.rattler(
            "stage",
            channels=list(dict.fromkeys(channels)),
            wanted={
                conda_name(records[each]): str(bound) for each, bound in (wanted | {name: bounds}).items()
            },
            prefix=self._environment.prefix,
            folder=str(tree),
        )


def _names_in(tree: Path) -> set[str]:
    return {package.name for package in packages_of([tree])}
