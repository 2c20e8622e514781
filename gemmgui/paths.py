"""Where gemmgui keeps its own files."""

import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel and the Windows build carry the resources inside the package; a checkout has them beside it.
RESOURCES = PACKAGE / "resources" if (PACKAGE / "resources").is_dir() else PACKAGE.parent / "resources"
WINDOWS = sys.platform == "win32"


def state_folder() -> Path:
    """Holds the list of changes, the language and the locks. It may not exist yet."""
    if chosen := os.environ.get("GEMMGUI_HOME"):
        return Path(chosen)
    if WINDOWS:
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "gemmgui"
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "gemmgui"
