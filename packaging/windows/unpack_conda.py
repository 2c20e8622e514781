"""Unpack conda-forge's Windows packages on Linux: unpack_conda.py CACHE PREFIX SPEC [SPEC...]"""

import asyncio
import os
import sys

import rattler


async def unpack(cache: str, prefix: str, specs: list[str]) -> None:
    windows = rattler.GenericVirtualPackage(
        rattler.PackageName("__win"), rattler.Version("10"), rattler.BuildString("0")
    )
    records = await rattler.solve(
        ["conda-forge"], specs, platforms=["win-64", "noarch"], virtual_packages=[windows]
    )
    await rattler.install(
        records,
        prefix,
        cache_dir=cache,
        platform=rattler.Subdir("win-64"),
        execute_link_scripts=False,
        show_progress=False,
    )


if __name__ == "__main__":
    asyncio.run(unpack(sys.argv[1], sys.argv[2], sys.argv[3:]))
    os._exit(0)  # rattler's threads can crash an orderly shutdown
