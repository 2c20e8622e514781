"""The helper process that makes a conda environment where there is no conda. Cancel simply ends it."""

import asyncio
import json
import os
import sys
from pathlib import Path

import rattler


async def _create(channel: str, packages: list[str], prefix: str, scratch: str) -> None:
    gateway = rattler.Gateway(cache_dir=Path(scratch, "index"))
    system = rattler.VirtualPackage.detect()
    records = await rattler.solve([channel], packages, gateway, virtual_packages=system)
    for record in records:
        print(f"{record.file_name} ({(record.size or 0) >> 20} MB)", flush=True)
    await rattler.install(records, prefix, cache_dir=Path(scratch, "packages"), show_progress=False)


def serve() -> None:
    request = json.loads(sys.stdin.readline())
    try:
        asyncio.run(_create(**request))
    except Exception as error:
        print(f"ERROR: {type(error).__name__}: {error}", flush=True)
        os._exit(1)
