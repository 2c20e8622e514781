"""What the user has installed since a repair, which neither undo nor recovery from a kill may disturb."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from gemmgui.fixes.repair.inventory import Inventory
from gemmgui.machine.packages import Package, every_package_in, name_of


def installed_since(moment: Path, site: Path) -> list[Package]:
    """What the user has installed since this file was written. A repair's packages keep their older date."""
    return [
        each for each in every_package_in(site) if each.metadata.lstat().st_mtime > moment.stat().st_mtime
    ]


def paths_of(names: Collection[str], site: Path, set_aside: Iterable[Path]) -> set[Path]:
    """Every file and folder in `site` of any version of these, also of those that lie in the other sites."""
    files = {
        Path(os.path.normpath(site / os.path.relpath(file, each)))
        for each in (site, *set_aside)
        for package in every_package_in(each)
        if package.name in names
        for file in package.files
    }
    return files | {folder for file in files for folder in file.parents}


def to_leave(names: Collection[str], now: Inventory, old: Inventory, later: Collection[Package]) -> set[str]:
    """Those of a repair's packages that the user has replaced, or that their later packages need."""
    left = {package.name for package in later if package.name in names}
    while True:
        going = set(names) - left
        after = now.after((each for each in old.packages.values() if each.name in going), going)
        theirs = [*later, *(now.packages[name] for name in left & now.packages.keys())]
        asked = (each for package in theirs for each in package.requirements(now.python))
        more = {name_of(each) for each in asked if now.meets(each) and not after.meets(each)}
        for package in (each for each in old.packages.values() if each.name in going):
            lost = (
                each for each in package.requirements(now.python) if old.meets(each) and not after.meets(each)
            )
            more |= {package.name for _ in lost}  # it would come back without what it needs
        if not more & going:
            return left
        left |= more & going
