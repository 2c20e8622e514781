"""Chooses the language: the command line's, then the one chosen in the window, then the system's."""

import os
import sys
from contextlib import suppress

from gemmgui.messages import LANGUAGES, UserError
from gemmgui.storage import load_state, save_state

_CHINESE = 0x04  # the primary language in a Windows language id


def system_language() -> str:
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if locale := os.environ.get(name):
            preferred = os.environ.get("LANGUAGE") or locale
            return "zh_CN" if preferred.lower().startswith("zh") else "en"
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _CHINESE:
            return "zh_CN"
    return "zh_CN" if os.environ.get("LANGUAGE", "").startswith("zh") else "en"


def preferred_language() -> str:
    with suppress(UserError):
        chosen = str(load_state("preferences").get("language"))
        if chosen in LANGUAGES:
            return chosen
    return system_language()


def remember_language(code: str) -> None:
    with suppress(UserError):  # the switch still works until the window closes
        save_state("preferences", {**load_state("preferences"), "language": code})
