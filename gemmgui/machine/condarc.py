"""The user's conda settings, which hold their folders, mirrors and proxies."""

import os
from pathlib import Path
from typing import Any

import yaml

from gemmgui.system import field_log
from gemmgui.system.text import read_text

_SHAPES = {
    "envs_dirs": list,
    "channels": list,
    "custom_channels": dict,
    "proxy_servers": dict,
    "channel_alias": str,
}


def conda_settings(root: Path | None = None) -> dict[str, Any]:
    """Merges the settings files, the later over the earlier as in conda. What is malformed is left out."""
    home = Path.home()
    files = [root / ".condarc"] if root else []
    files += [home / ".config/conda/.condarc", home / ".conda/.condarc", home / ".condarc", home / ".mambarc"]
    files += map(Path, filter(None, [os.environ.get("CONDARC")]))
    settings: dict[str, Any] = {}
    for file in filter(os.path.isfile, files):
        try:
            content = yaml.safe_load(read_text(file))
            settings.update({k: v for k, v in content.items() if isinstance(v, _SHAPES.get(k, ()))})
        except (OSError, yaml.YAMLError, AttributeError) as error:
            # Without the error's text, which quotes the file, and that may hold a password.
            field_log.note(f"Gave up reading {file.name}: {type(error).__name__}")
    if alias := os.environ.get("CONDA_CHANNEL_ALIAS"):
        settings["channel_alias"] = alias
    return settings
