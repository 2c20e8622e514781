"""The kind of fix that is a setting saved in the environment. probe/settings_hook.py puts it into effect."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.change import Change
from gemmgui.fixes.fix import Applied, Fix
from gemmgui.fixes.situation import Situation
from gemmgui.fixes.store import SavedSettings, add_setting, destination
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import Framework
from gemmgui.model.machine import Environment
from gemmgui.model.settings import Overrides, Setting


@dataclass(frozen=True, kw_only=True)
class SettingFix(Fix):
    combines = True

    framework: Framework = Framework.TENSORFLOW  # whose import puts it into effect

    @staticmethod
    def leaves() -> tuple[type[Change], ...]:
        return (SavedSettings,)

    @property
    @abstractmethod
    def values(self) -> dict[str, Any]:
        """What the hook needs. They are stored, so a name must never change."""

    @property
    def setting(self) -> Setting:
        module = {} if self.framework is Framework.TENSORFLOW else {"module": self.framework.module}
        return Setting(id=self.id, values=self.values | module)

    @property
    def overrides(self) -> Overrides:
        return Overrides(settings=(self.setting,))

    def could_change_anything(self, situation: Situation) -> bool:
        return all(setting.id is not self.id for setting in situation.setup.settings)

    def files_touched(self, environment: Environment) -> tuple[Message, ...]:
        pth = destination(environment)
        is_shared = str(pth.parent) == environment.user_site
        return (msg("files.user-site" if is_shared else "files.site", name=pth.stem, folder=pth.parent),)

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        add_setting(environment, self.setting)
        return Applied(environment=environment)
