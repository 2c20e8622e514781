"""PyTorch's builds: which one an environment has, and which suits a card, a driver and a Python."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from packaging.specifiers import SpecifierSet

from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.compatibility import minimum_driver, table, version, within
from gemmgui.model.ids import SYSTEM, System
from gemmgui.model.machine import Gpu

_INDEX = "https://download.pytorch.org/whl"
INDEX_VARIABLE = "GEMMGUI_PYTORCH_INDEX"  # names a mirror of it
_RELEASE = re.compile(r"""(?m)^__version__ = ['"]([^'"+]+)(?:\+([\w.]+))?""")
_CUDA = re.compile(r"""(?m)^cuda\b.*= ['"](\d+)\.(\d)""")
_CUDA_TAG = re.compile(r"\+(cu(\d+)(\d))\b")


def installed_in(sites: Iterable[Path]) -> str | None:
    """The release and its build. Only its own version.py says which that is, for PyPI's and conda's."""
    for site in sites:
        with suppress(OSError):
            text = (site / "torch" / "version.py").read_text("utf-8", "replace")
            if release := _RELEASE.search(text):
                cuda = _CUDA.search(text)
                return f"{release[1]}+{f'cu{cuda[1]}{cuda[2]}' if cuda else release[2] or 'cpu'}"
    return None


def cuda_of(build: str | None) -> str | None:
    found = _CUDA_TAG.search(build or "")
    return found and f"{found[2]}.{found[3]}"


def has_code(cuda: str | None, capability: str | None) -> bool:
    """Whether the builds for this CUDA serve the card. Of a card that is unknown, they may."""
    rows = [row for row in table("pytorch")["cards"] if version(row["cuda"]) <= version(cuda)]
    first, last = rows[-1]["capability"] if rows else ("3.7", "7.5")
    return bool(cuda) and (not capability or within(capability, first, last))


def runs_on(cuda: str | None, gpu: Gpu, driver: str | None, system: System) -> bool:
    driver_runs_it = not driver or version(driver) >= version(minimum_driver(cuda, system))
    return has_code(cuda, gpu.capability) and driver_runs_it


def index_options(requirements: Iterable[str]) -> list[str]:
    """What pip needs to find those of them that name a build, which only PyTorch's own index has."""
    index = os.environ.get(INDEX_VARIABLE, _INDEX).rstrip("/")
    tags = dict.fromkeys(found[1] for found in map(_CUDA_TAG.search, requirements) if found)
    return [word for tag in tags for word in ("--extra-index-url", f"{index}/{tag}")]


@dataclass(frozen=True, kw_only=True)
class Build:
    release: str
    torchvision: str
    pythons: tuple[str, str]  # the first and the last
    cuda: str
    is_on_pypi: bool

    @property
    def name(self) -> str:
        """As `installed_in` gives it."""
        return f"{self.release}+cu{self.cuda.replace('.', '')}"

    @property
    def requirements(self) -> tuple[str, str]:
        """Of torch, and of torchvision."""
        tag = "" if self.is_on_pypi else self.name.removeprefix(self.release)
        return f"torch=={self.release}{tag}", f"torchvision=={self.torchvision}{tag}"


def every_build(system: System) -> Iterator[Build]:
    for row in table("pytorch")["releases"] if system is not System.MACOS else ():
        for cuda in row["cuda"]:
            yield Build(
                release=row["torch"],
                torchvision=row["torchvision"],
                pythons=tuple(row["python"]),
                cuda=cuda,
                is_on_pypi=system is System.LINUX and cuda == row["on_pypi"],
            )


def torchvision_for(present: str | None) -> list[str]:
    """The requirement that goes with this build, if the table has its release."""
    tag = (present or "").partition("+")[2]
    rows = [row for row in table("pytorch")["releases"] if version(row["torch"], 2) == version(present, 2)]
    for row in rows:
        major, minor, patch = version(row["torchvision"])
        own_patch = max(0, patch + version(present)[-1] - version(row["torch"])[-1])
        is_on_pypi = not cuda_of(present) or (SYSTEM is System.LINUX and cuda_of(present) == row["on_pypi"])
        return [f"torchvision=={major}.{minor}.{own_patch}{'' if is_on_pypi else f'+{tag}'}"]
    return []


def choose(
    gpu: Gpu,
    system: System,
    driver: str | None,
    python: str | None = None,
    present: str | None = None,
    declared: SpecifierSet | None = None,
) -> Build | None:
    """One that runs here: of the release that is declared, else nearest to the present one, else newest."""
    usable = [
        each
        for each in every_build(system)
        if runs_on(each.cuda, gpu, driver, system) and (not python or within(python, *each.pythons))
    ]
    wanted = version(present, 2) or (99,)

    def merit(build: Build) -> tuple[object, ...]:
        release = version(build.release, 2)
        is_declared = not declared or any(f"{release[0]}.{release[1]}.{n}" in declared for n in range(3))
        nearness = tuple(-part for part in release) if release >= wanted else release
        cuda = float(build.cuda) if driver else -float(build.cuda)  # an older one runs with more drivers
        return is_declared, release >= wanted, nearness, bool(driver) and build.is_on_pypi, cuda

    return max(usable, key=merit, default=None)


def why_none(gpu: Gpu, system: System, driver: str | None) -> Message:
    """Why no build runs here, with any Python."""
    needed = [
        minimum_driver(each.cuda, system)
        for each in every_build(system)
        if has_code(each.cuda, gpu.capability)
    ]
    if needed:
        return msg("no-route.pytorch-driver", driver=driver, needed=min(needed, key=version))
    return msg("no-route.pytorch", gpu=gpu.label, capability=gpu.capability)
