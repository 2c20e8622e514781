"""The user's conda settings, which hold their folders, mirrors and proxies."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

_SHAPES = {
    "envs_dirs": list,
    "channels": list,
    "custom_channels": dict,
    "proxy_servers": dict,
    "channel_alias": str,
}


def conda_settings(root: Path | None = None) -> dict[str, Any]:
    """A later file overrides an earlier one, as in conda. What is malformed is left out."""
    home = Path.home()
    files = [root / ".condarc"] if root else []
    files += [home / ".config/conda/.condarc", home / ".conda/.condarc", home / ".condarc", home / ".mambarc"]
    files += map(Path, filter(None, [os.environ.get("CONDARC")]))
    settings: dict[str, Any] = {}
    for file in filter(os.path.isfile, files):
        import yaml

        from gemmgui.logs.reader import Decoder

        with suppress(OSError, yaml.YAMLError, AttributeError):
            content = yaml.safe_load(Decoder().decode(file.read_bytes(), final=True))
            settings.update({k: v for k, v in content.items() if isinstance(v, _SHAPES.get(k, ()))})
    if alias := os.environ.get("CONDA_CHANNEL_ALIAS"):
        settings["channel_alias"] = alias
    return settings
