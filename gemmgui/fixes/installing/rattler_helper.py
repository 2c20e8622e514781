"""The helper process that installs conda packages, with or without a conda. Cancel simply ends it."""

import asyncio
import json
import os
import shutil
import sys
from pathlib import Path
from typing import Any

import rattler

from gemmgui import __version__
from gemmgui.fixes.installing.meter import COUNT_FILE


class _Counter(rattler.InstallerReporter):
    def __init__(self, scratch: str) -> None:
        self._file, self._bytes = Path(scratch, COUNT_FILE), dict[int, int]()

    def on_download_start(self, cache_entry: int) -> int:
        self._bytes[index := len(self._bytes)] = 0
        return index

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        before, self._bytes[download_idx] = self._bytes[download_idx], progress
        if progress >> 20 != before >> 20:
            self._file.write_text(str(sum(self._bytes.values())))


def _client() -> rattler.Client:
    """A client with a User-Agent, since Tsinghua's mirror refuses requests that have none."""
    return rattler.Client(user_agent=f"gemmgui/{__version__}")


async def _solve(channels: list[str], specs: list[str], scratch: str, **options: Any) -> list[Any]:
    gateway, system = (
        rattler.Gateway(cache_dir=Path(scratch, "index"), client=_client()),
        rattler.VirtualPackage.detect(),
    )
    return await rattler.solve(channels, specs, gateway, virtual_packages=system, **options)


async def _install(records: list[Any], prefix: str, scratch: str, **options: Any) -> None:
    for record in records:
        print(f"{record.file_name} ({(record.size or 0) >> 20} MB)", flush=True)
    cache = Path(scratch, "packages")
    counter = _Counter(scratch)  # type: ignore[abstract]  # rattler's other methods do nothing
    await rattler.install(
        records, prefix, cache_dir=cache, show_progress=False, reporter=counter, client=_client(), **options
    )


async def create(channel: str, packages: list[str], prefix: str, scratch: str) -> None:
    await _install(await _solve([channel], packages, scratch), prefix, scratch)


async def stage(channels: list[str], wanted: dict[str, str], prefix: str, folder: str, scratch: str) -> None:
    """Puts in `folder` what would change in `prefix` for these names to be within these bounds."""
    installed = [rattler.PrefixRecord.from_path(file) for file in Path(prefix).glob("conda-meta/*.json")]
    python = [each for each in installed if each.name.normalized == "python"]
    fixed = python + [each for each in installed if each.name.normalized in ("tensorflow", "tensorflow-base")]
    specs = [f"{each.name.normalized} {wanted.get(each.name.normalized, '')}".strip() for each in installed]
    solution = await _solve(
        channels,
        specs,
        scratch,
        locked_packages=installed,
        pinned_packages=fixed,
        channel_priority=rattler.ChannelPriority.Disabled,
    )
    unchanged = {each.file_name for each in installed if each.name.normalized not in wanted}
    changed = [each for each in solution if each.file_name not in unchanged]
    # With Python's record there, rattler knows where site-packages is, and does not fetch Python again.
    records = Path(folder, "conda-meta")
    records.mkdir()
    borrowed = [
        Path(shutil.copy(file, records)) for file in Path(prefix).glob("conda-meta/python-[0-9]*.json")
    ]
    await _install(changed + python, folder, scratch, alternative_target_prefix=prefix)
    for file in (*borrowed, records / "history", Path(folder, "CACHEDIR.TAG")):  # the environment has its own
        file.unlink(missing_ok=True)


def serve() -> None:
    request = json.loads(sys.stdin.readline())
    action = create if request.pop("action") == "create" else stage
    try:
        asyncio.run(action(**request))
    except Exception as error:
        print(f"ERROR: {type(error).__name__}: {error}", flush=True)
        os._exit(1)
