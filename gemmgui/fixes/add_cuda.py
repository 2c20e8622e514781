"""add-cuda: fetches the CUDA and cuDNN that TensorFlow needs, and loads them from beside it."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.fix import Applied
from gemmgui.fixes.installing import sources
from gemmgui.fixes.installing.stage import DownloadFolder
from gemmgui.fixes.setting import SettingFix
from gemmgui.fixes.situation import Situation
from gemmgui.fixes.store import destination
from gemmgui.i18n.messages import Message, msg, tr
from gemmgui.machine.compatibility import (
    Release,
    has_gpu_support,
    known_bad,
    library_files,
    minimum_driver,
    release,
    table,
    version,
)
from gemmgui.model.choices import Choices
from gemmgui.model.ids import SYSTEM, Cause, FixId, Framework
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer

# The packages also bring C++ runtimes, which must not take the place of the environment's.
_OF_CUDA = re.compile(r"(?:lib)?(?:cu(?!rl)|nvrtc|nvvm|nvToolsExt)[\w-]*\.(?:dll|so[\d.]*)")
_LIBDEVICE = "libdevice.10.bc"


@dataclass(frozen=True, kw_only=True)
class AddCuda(SettingFix, Downloadable):
    id = FixId.ADD_CUDA
    frameworks = (Framework.TENSORFLOW,)
    cures = (Cause.LIBRARY_MISSING,)
    options = ("mirror",)
    combines = False
    removes_the_cause = True

    environment: Environment
    build: Release
    mirror: bool = False
    folder: Path | None = None  # that it has been downloaded to
    stage: DownloadFolder | None = field(default=None, compare=False)  # which keeps that folder alive

    @classmethod
    def propose(cls, situation: Situation) -> list[AddCuda]:
        """Where some file is nowhere on the machine, and this release could use the card if it were."""
        environment, machine, capability = situation.environment, situation.machine, situation.gpu.capability
        build = release(environment.tensorflow, machine.system)
        if not build or build.cuda not in table("recipes")["conda_cuda"]:
            return []
        versions = {"tensorflow": environment.tensorflow, "cuda": build.cuda, "capability": capability}
        would_help = (
            any(not (each.found or each.elsewhere) for each in situation.installation.libraries)
            and has_gpu_support(environment.distribution, environment.tensorflow, machine.system)
            and build.suits(capability)
            and not known_bad(Cause.GPU_TOO_NEW, **versions)
            and version(machine.driver) >= version(minimum_driver(build.cuda, machine.system))
        )
        return [cls(environment=environment, build=build)] if would_help else []

    def with_choices(self, choices: Choices) -> AddCuda:
        return replace(self, mirror=choices.mirror)

    @property
    def download_mib(self) -> int:
        return int(table("recipes")["conda_cuda_mib"][self.build.cuda])

    @property
    def offer(self) -> Offer:
        return self._offer(
            change=msg("change.add-cuda", cuda=self.build.cuda, cudnn=self.build.cudnn),
            cost=msg("cost.add-cuda-fetched")
            if self.folder
            else msg("cost.add-cuda-sized", size=self.download_mib),
            is_downloaded=bool(self.folder),
        )

    @property
    def values(self) -> dict[str, object]:
        """The store moves the folder that "fetched" names to its place, and spells the other paths anew."""
        if not (folder := self.folder):
            return {}
        return {
            "fetched": str(folder),
            "libraries": [str(folder / name) for name in library_files(self.build, SYSTEM)],
            "folders": [str(folder)],
            "cuda_data": str(folder) if (folder / "nvvm").exists() else None,
            "notice": tr("notice.libraries-gone"),
        }

    def files_touched(self, environment: Environment) -> tuple[Message, ...]:
        return (
            msg("files.cuda", folder=destination(environment).parent),
            *super().files_touched(environment),
        )

    def fetched(self, observer: Observer) -> AddCuda:
        if self.folder and self.folder.exists():
            return self
        stage = DownloadFolder()
        observer.notice(msg("build.cuda", cuda=self.build.cuda))
        with stage.installers(self.environment, self.download_mib, observer) as installers:
            prefix, folder = installers.scratch / "cuda", stage.new_tree()
            installers.rattler(
                "create",
                channel=sources.conda_channel(None, self.environment, self.mirror),
                packages=table("recipes")["conda_cuda"][self.build.cuda],
                prefix=str(prefix),
            )
            _gather(prefix, folder)
        return replace(self, folder=folder, stage=stage)

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        return SettingFix.apply(self.fetched(observer), environment, observer)

    def as_it_would_leave(self, environment: Environment) -> Environment:
        return environment

    @property
    def why_it_failed(self) -> Message:
        return msg("add-cuda.did-not-help", cuda=self.build.cuda)


def _gather(prefix: Path, folder: Path) -> None:
    """Moves CUDA's own files into one folder, with libdevice where XLA looks for it."""
    for file in (*prefix.glob("lib/*"), *prefix.glob("Library/bin/*")):
        if _OF_CUDA.fullmatch(file.name):
            os.replace(file, folder / file.name)
    for file in list(prefix.rglob(_LIBDEVICE))[:1]:
        (folder / "nvvm" / "libdevice").mkdir(parents=True)
        os.replace(file, folder / "nvvm" / "libdevice" / _LIBDEVICE)
