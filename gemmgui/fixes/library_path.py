"""library-path: an environment finds the CUDA files that are on the machine already."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gemmgui.fixes import snippets
from gemmgui.fixes.fix import Fix
from gemmgui.fixes.setting import SettingFix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import msg, tr
from gemmgui.machine.activation import activation_folders
from gemmgui.model.choices import Choices
from gemmgui.model.ids import Cause, FixId, Framework, System, Variation
from gemmgui.model.machine import Installation
from gemmgui.model.report import Offer, Report
from gemmgui.system.paths import same_folder


@dataclass(frozen=True, kw_only=True)
class LibraryPath(SettingFix):
    id = FixId.LIBRARY_PATH
    frameworks = (Framework.TENSORFLOW,)
    cures = (Cause.LIBRARY_MISSING, Cause.LIBRARY_MISMATCH)
    options = ("folder",)
    removes_the_cause = True

    system: System
    files: tuple[str, ...]
    folders: tuple[str, ...]
    libdevice: Path | None

    @classmethod
    def propose(cls, situation: Situation) -> list[LibraryPath]:
        files = _files(situation.installation)
        folders = _folders(files, situation)
        libdevice = _libdevice(folders, situation)
        # The test does not use libdevice, so that alone is no cure for a test that failed.
        test_failed = situation.tested and not situation.tested.worked_on_gpu
        if not folders and (test_failed or not libdevice):
            return []
        return [cls(system=situation.machine.system, files=files, folders=folders, libdevice=libdevice)]

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> Fix:
        """The folders to use, after a test, which may name files that the tables do not."""
        for fix in cls.propose(situation) or (each for offer in test().offers for each in offer.proposals):
            if isinstance(fix, cls):
                return fix
        raise UserError("unavailable.library-path")

    def could_change_anything(self, situation: Situation) -> bool:
        """True even where one is saved already, since that may name other files."""
        return True

    @property
    def values(self) -> dict[str, object]:
        values: dict[str, object] = {
            "libraries": list(self.files),
            "folders": list(self.folders),
            "notice": tr("notice.libraries-gone"),
        }
        if self.libdevice and self.libdevice.parent.parent.name == "nvvm":
            values["cuda_data"] = str(self.libdevice.parents[2])  # the folder that XLA is pointed at
        elif self.libdevice:
            values["libdevice"] = str(self.libdevice)  # conda's, which the store copies to such a folder
        return values

    @property
    def offer(self) -> Offer:
        return self._offer(
            change=msg("change.library-path", folders=self.folders or [self.libdevice]),
            code=snippets.library_path(self.folders, self.system) if self.folders else "",
        )


def _files(installation: Installation) -> tuple[str, ...]:
    """Copies of what is not found; failing that, other copies of what is, which may be the wrong version."""
    libraries = installation.libraries
    unfound = [each.elsewhere for each in libraries if each.needs_activation or not each.found]
    others = [each.elsewhere for each in libraries if each.found and each.elsewhere]
    found = [each.found for each in libraries if each.found]
    different = [file for file in others if not any(same_folder(file, each) for each in found)]
    return tuple(filter(None, unfound)) or tuple(different)


def _folders(files: tuple[str, ...], situation: Situation) -> tuple[str, ...]:
    """The folders to add. On Windows that is all of an environment's, since its libraries need each other."""
    folders = [os.path.dirname(file) for file in files]
    own = [str(folder) for folder in activation_folders(situation.environment) if folder.is_dir()]
    activated = situation.tested and situation.tested.trial_of(Variation.ACTIVATE)
    needs_own = set(folders) & set(own) or (activated and activated.run.tensorflow)
    return tuple(
        dict.fromkeys(own + folders if needs_own and situation.machine.system is System.WINDOWS else folders)
    )


def _libdevice(folders: tuple[str, ...], situation: Situation) -> Path | None:
    """None if it belongs to an unrelated toolkit, whose copy may be too new for this TensorFlow to read."""
    installation = situation.installation
    if not installation.libdevice:
        return None
    file = Path(installation.libdevice)
    in_use = [Path(each.found).parent for each in installation.libraries if each.found]
    toolkit = file.parents[2] if file.parent.parent.name == "nvvm" else file.parent
    belongs = any(folder.is_relative_to(toolkit) for folder in [*map(Path, folders), *in_use])
    return file if belongs or file.is_relative_to(situation.environment.prefix) else None
