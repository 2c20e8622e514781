"""Chooses the language: the one chosen in the window, and otherwise the system's."""

import ctypes
import os
import sys

from gemmgui.i18n.messages import LANGUAGES
from gemmgui.system.preferences import saved_language

_CHINESE = 0x04  # the primary language in a Windows language id


def system_language() -> str:
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if locale := os.environ.get(name):
            preferred = os.environ.get("LANGUAGE") or locale
            return "zh_CN" if preferred.lower().startswith("zh") else "en"
    if sys.platform == "win32" and ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _CHINESE:
        return "zh_CN"
    return "zh_CN" if os.environ.get("LANGUAGE", "").startswith("zh") else "en"


def preferred_language() -> str:
    chosen = saved_language()
    return chosen if chosen and chosen in LANGUAGES else system_language()
