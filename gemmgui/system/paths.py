"""Where gemmgui keeps its own files."""

import os
import sys
from pathlib import Path

WINDOWS = sys.platform == "win32"


def state_folder() -> Path:
    """The folder for the list of changes, the language, the log and the locks. It may not exist yet.

    platformdirs would choose another folder on macOS, and users' records would be left behind.
    """
    if chosen := os.environ.get("GEMMGUI_HOME"):
        return Path(chosen)
    if WINDOWS:
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "gemmgui"
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "gemmgui"


def same_folder(first: str | Path, second: str | Path) -> bool:
    return os.path.normcase(os.path.realpath(first)) == os.path.normcase(os.path.realpath(second))


def is_store_stub(path: Path) -> bool:
    """Whether this may only lead to the Store. If it is a real Python, that is one folder deeper too."""
    return path.parent.name.lower() == "windowsapps"


def without_length_limit(path: Path) -> Path:
    """The path, spelled so that Windows takes more than 259 characters below it."""
    return Path(f"\\\\?\\{path}") if WINDOWS and path.drive[1:] == ":" and path.is_absolute() else path
