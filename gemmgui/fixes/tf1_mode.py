"""tf1-mode: for the programs in one folder, TensorFlow 2 shows its 1.x interface."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass

from gemmgui.diagnosis.mismatches import final_traceback, is_code_for_1x
from gemmgui.fixes.fix import Fix, Tried
from gemmgui.fixes.setting import SettingFix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.compatibility import version
from gemmgui.model.choices import Choices
from gemmgui.model.ids import FixId, System
from gemmgui.model.log import LogFacts
from gemmgui.model.report import Offer, Report

_CODE = "import tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()"
_LAST_CARD_FOR_1X = (7, 5)


@dataclass(frozen=True, kw_only=True)
class Tf1Mode(SettingFix):
    id = FixId.TF1_MODE
    cures = ()  # only the clue that sees 1.x code calls for it
    tried = Tried.ON_THE_PROGRAM

    folder: str
    saved: tuple[str, ...]  # the folders that have it already

    @classmethod
    def propose(cls, situation: Situation) -> list[Tf1Mode]:
        script = situation.script
        if not script or version(situation.tensorflow) < (2,) or situation.needs.gone_in_2:
            return []
        settings = [each for each in situation.setup.settings if each.id is cls.id]
        saved = tuple(folder for setting in settings for folder in setting.values["folders"])
        return [cls(folder=os.path.realpath(script.absolute().parent), saved=saved)]

    @classmethod
    def why_not(cls, situation: Situation) -> Message | None:
        return options_without_contrib(situation) if version(situation.tensorflow) >= (2,) else None

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> Fix:
        if why := cls.why_not(situation):
            raise UserError(why.id, **why.values)
        return super().choose(situation, choices, test)

    @classmethod
    def suits_log(cls, log: LogFacts) -> bool:
        return is_code_for_1x(final_traceback(log.excerpt))

    @classmethod
    def code_for(cls, log: LogFacts) -> str:
        return _CODE

    def could_change_anything(self, situation: Situation) -> bool:
        return self.folder not in self.saved

    @property
    def values(self) -> dict[str, object]:
        return {"folders": list(dict.fromkeys([*self.saved, self.folder]))}

    @property
    def offer(self) -> Offer:
        return self._offer(change=msg("change.tf1-mode", folder=self.folder), code=_CODE)


def options_without_contrib(situation: Situation) -> Message | None:
    """The routes for a program that needs what no TensorFlow 2 has. None for any other."""
    if not (names := situation.needs.gone_in_2):
        return None
    if version(situation.gpu.capability) <= _LAST_CARD_FOR_1X:
        return msg("contrib.needs-1x", names=names)
    system = "windows" if situation.machine.system is System.WINDOWS else "linux"
    return msg(
        "contrib.card-too-new", names=names, gpu=situation.gpu.label, build=msg(f"contrib.on-{system}")
    )
