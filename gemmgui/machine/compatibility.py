"""Questions put to the tables in resources/compatibility. What they do not cover is None, never wrong."""

import json
import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from gemmgui import RESOURCES
from gemmgui.model.ids import Cause, Distribution, System

Version = tuple[int, ...]
LAST_WINDOWS_GPU_RELEASE, FIRST_WITH_KERAS_3 = (2, 10), (2, 16)
_FIRST_WITH_ONE_PACKAGE = (2, 1)  # for the CPU and the GPU
# The lowest compute capability of each generation of cards.
VOLTA, TURING, AMPERE, BLACKWELL = (7, 0), (7, 5), (8, 0), (10, 0)


class Release(NamedTuple):
    """What a run of TensorFlow releases was built with."""

    first: str
    last: str
    python: list[str]
    cuda: str
    cudnn: str
    native: list[str]
    ptx: str
    system: str | None = None

    def has_native_code(self, capability: str) -> bool:
        card = version(capability)
        return any(version(code)[0] == card[0] and version(code) <= card for code in self.native)

    def has_code(self, capability: str) -> bool:
        return self.has_native_code(capability) or version(self.ptx) <= version(capability)

    def suits(self, capability: str | None) -> bool:
        """Whether it has code for the card, and was built once the card's generation existed."""
        newest = max(version(code, 1) for code in self.native)
        return capability is not None and self.has_code(capability) and version(capability, 1) <= newest


@lru_cache
def version(text: str | None, parts: int = 4) -> Version:
    """The leading numbers of a version, to compare: "2.10.1rc0" is (2, 10, 1), and None is ()."""
    found = re.match(r"\d{1,9}(\.\d{1,9})*", text or "")
    return tuple(map(int, found[0].split(".")))[:parts] if found else ()


def within(text: str | None, first: str, last: str) -> bool:
    return version(first) <= version(text, 2) <= version(last)


@cache
def table(name: str) -> dict[str, Any]:
    return dict(json.loads((RESOURCES / "compatibility" / f"{name}.json").read_bytes()))


def release(tensorflow: str | None, system: System | None = None) -> Release | None:
    for row in table("tensorflow")["releases"]:
        if within(tensorflow, row["first"], row["last"]) and row.get("system") in (None, system):
            return Release(**row)
    return None


def releases_for(python: str | None) -> list[Release]:
    """Those that have downloads for this Python, oldest first."""
    return [Release(**row) for row in table("tensorflow")["releases"] if within(python, *row["python"])]


def gpu_package(tensorflow: str | None) -> Distribution:
    return Distribution.PLAIN if version(tensorflow) >= _FIRST_WITH_ONE_PACKAGE else Distribution.GPU


def has_gpu_support(package: Distribution | None, tensorflow: str | None, system: System) -> bool:
    """Whether PyPI's build of this package and release can use a GPU on this system."""
    is_too_recent = system is System.WINDOWS and version(tensorflow, 2) > LAST_WINDOWS_GPU_RELEASE
    has_cuda = package in (Distribution.GPU, gpu_package(tensorflow))
    return has_cuda and not is_too_recent and system is not System.MACOS


def _toolkit(cuda: str | None) -> dict[str, Any]:
    return next((row for row in table("cuda")["toolkits"] if version(row["version"]) == version(cuda, 2)), {})


def minimum_driver(cuda: str | None, system: System | None) -> str | None:
    """From CUDA 11 on, one driver runs a whole series."""
    series = (row for row in table("cuda")["series"] if version(row["version"]) == version(cuda, 1))
    row = _toolkit(cuda) or next(series, {})
    return row.get("windows" if system is System.WINDOWS else "linux")


def library_files(build: Release, system: System | None) -> list[str]:
    """The CUDA files that a release loads."""
    suffixes = {**_toolkit(build.cuda)["libraries"], "cudnn": build.cudnn.split(".")[0]}
    if system is System.WINDOWS:
        return [f"{name}64_{suffix.replace('.', '')}.dll" for name, suffix in suffixes.items()]
    return [f"lib{name}.so.{suffix}" for name, suffix in suffixes.items()]


def last_driver_branch(capability: str | None) -> int | None:
    """The last driver branch for a card that NVIDIA has retired."""
    rows = [row for row in table("cuda")["architectures"] if version(row["first"]) <= version(capability)]
    return rows[-1]["last_driver"] if rows else None


def _card_row(name: str | None, rows: str) -> dict[str, Any]:
    squeezed = "".join((name or "").lower().split())
    return next((row for row in table("cards")[rows] if re.search(row["pattern"], squeezed)), {})


def capability_of(name: str | None) -> str | None:
    return _card_row(name, "capabilities").get("capability")


def smallest_memory_mib(name: str | None) -> int | None:
    return _card_row(name, "sizes").get("mib")


def known_bad(cause: Cause, **versions: str | None) -> str | None:
    """The id of a known-bad combination of `tensorflow`, `cuda`, `cudnn` and `capability`."""
    for row in table("known_bad")["combinations"]:
        ranges = {name: limits for name, limits in row.items() if isinstance(limits, list)}
        if row["cause"] == cause and all(within(versions.get(name), *ranges[name]) for name in ranges):
            return str(row["id"])
    return None
