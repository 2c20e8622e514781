"""Questions put to the table of packages in resources/compatibility."""

import re

from packaging.utils import canonicalize_name

from gemmgui.machine.compatibility import table, version, within

_SMALL_MIB = 2


def pins_for(tensorflow: str | None) -> list[str]:
    """The bounds that this release needs of other packages, and does not declare."""
    release = ".".join(map(str, version(tensorflow, 2)))
    rows = [row for row in table("packages")["pins"] if within(tensorflow, row["first"], row["last"])]
    return [pin.format(release=release) for row in rows for pin in row["pins"]]


def package_providing(module: str) -> str | None:
    """The package that has this module. Never a guess, since anyone can publish under an import's name."""
    providers: dict[str, str] = table("packages")["imports"]
    return providers.get(module)


def module_named(word: str) -> str | None:
    """The module that people mean by "SciPy", "Pillow" or "scikit-learn"."""
    providers: dict[str, str] = table("packages")["imports"]
    return next(
        (module for module, each in providers.items() if word.lower() in (module.lower(), _name_in(each))),
        None,
    )


def name_providing(module: str) -> str | None:
    """The same without any bound on its version."""
    requirement = package_providing(module)
    return requirement and _name_in(requirement)


def requirement_for(name: str, tensorflow: str) -> str:
    """The package, with any bound that it needs beside this release."""
    bounded = [*pins_for(tensorflow), *table("packages")["imports"].values()]
    return next((each for each in bounded if _name_in(each) == canonicalize_name(name)), name)


def companion(module: str, tensorflow: str | None) -> str:
    """The release of a package that goes with this TensorFlow. The plain name if that is unknown."""
    release = ".".join(map(str, version(tensorflow, 2)))
    rows = table("packages")["companions"][module]
    suitable = (row["requirement"] for row in rows if within(tensorflow, row["first"], row["last"]))
    return str(next(suitable, table("packages")["imports"].get(module, module))).format(release=release)


def _name_in(requirement: str) -> str:
    return re.split("[<>=]", requirement)[0]


def download_mib(package: str) -> int:
    return int(table("packages")["download_mib"].get(package, _SMALL_MIB))
