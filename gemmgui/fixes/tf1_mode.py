"""tf1-mode: gives one script the interface of TensorFlow 1.x, and leaves its files as they are."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gemmgui.diagnosis.mismatches import final_traceback, is_code_for_1x
from gemmgui.fixes.fix import Fix, Tried
from gemmgui.fixes.setting import SettingFix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import version
from gemmgui.model.choices import Choices
from gemmgui.model.ids import FixId, Framework
from gemmgui.model.log import LogFacts
from gemmgui.model.report import Offer, Report
from gemmgui.project.project import Project

_CODE = "import tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()"


@dataclass(frozen=True, kw_only=True)
class Tf1Mode(SettingFix):
    id = FixId.TF1_MODE
    frameworks = (Framework.TENSORFLOW,)
    cures = ()  # only a clue that sees 1.x code, or a folder-wide setting, calls for it
    tried = Tried.ON_THE_PROGRAM

    programs: tuple[str, ...]  # all that are to have it, earlier ones included
    folders: tuple[str, ...]  # all of whose programs have it, as an earlier release saved them
    added: tuple[str, ...]  # to `programs`
    narrows: str | None = None  # the folder that it takes out of `folders`

    @classmethod
    def propose(cls, situation: Situation) -> list[Tf1Mode]:
        """For a script of 1.x, the mode. For one of 2.x that a folder's setting reaches, the end of that."""
        project = situation.being_cured or situation.setup.project
        if not project or version(situation.tensorflow) < (2,):
            return []
        if not project.habits.is_for_1x:
            return cls.narrowing(situation)
        is_hopeless = project.entry.is_notebook or situation.needs.gone_in_2
        return [] if is_hopeless else [cls._with(situation, [project.path])]

    @classmethod
    def narrowing(cls, situation: Situation) -> list[Tf1Mode]:
        """Leaves the mode to those scripts of the program's folder that need it, if it is not one of them."""
        project = situation.being_cured or situation.setup.project
        folder = project and project.is_caught_by_tf1_mode(situation.setup.settings) and project.path.parent
        return (
            [cls._with(situation, list(_scripts_for_1x(folder)), os.path.realpath(folder))] if folder else []
        )

    @classmethod
    def _with(cls, situation: Situation, scripts: list[Path], narrows: str | None = None) -> Tf1Mode:
        saved = next((each.values for each in situation.setup.settings if each.id is cls.id), {})
        programs = tuple(saved.get("programs", ()))
        added = tuple(path for path in map(os.path.realpath, scripts) if path not in programs)
        folders = tuple(each for each in saved.get("folders", ()) if each != narrows)
        return cls(programs=programs + added, folders=folders, added=added, narrows=narrows)

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> Fix:
        """The user's word that a script is for 1.x is enough."""
        project = situation.setup.project
        if not project or version(situation.tensorflow) < (2,):
            raise UserError("unavailable.tf1-mode")
        for fix in cls.narrowing(situation):
            return fix
        if project.entry.is_notebook or situation.needs.gone_in_2:
            raise UserError("error.tf1-mode-needs-cure", name=project.path.name)
        return cls._with(situation, [project.path])

    @classmethod
    def suits_log(cls, log: LogFacts) -> bool:
        return is_code_for_1x(final_traceback(log.excerpt))

    @classmethod
    def code_for(cls, log: LogFacts) -> str:
        return _CODE

    def could_change_anything(self, situation: Situation) -> bool:
        """Not beside a rewrite, which has done all that this would."""
        is_rewritten = any(isinstance(fix, Fix) and fix.id is FixId.UPDATE_CODE for fix in situation.so_far)
        is_in_a_folder = any(os.path.dirname(path) in self.folders for path in self.added)
        return bool(self.narrows or (self.added and not is_in_a_folder and not is_rewritten))

    @property
    def values(self) -> dict[str, object]:
        return {"programs": list(self.programs), "folders": list(self.folders)}

    @property
    def offer(self) -> Offer:
        names = [os.path.basename(path) for path in self.added or self.programs[-1:]]
        if not self.narrows:
            return self._offer(change=msg("change.tf1-program", names=names), code=_CODE)
        change = "change.tf1-narrowed" if self.added else "change.tf1-lifted"
        return self._offer(
            title=msg("title.tf1-narrowed"),
            change=msg(change, folder=self.narrows, names=names),
            cost=msg("cost.tf1-narrowed"),
        )


def _scripts_for_1x(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("*.py")):
        with suppress(UserError):
            yield from [path] if Project.read(path).habits.is_for_1x else []
