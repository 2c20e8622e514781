"""Where packages come from: the user's own conda, mirrors and proxies."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.request import getproxies

from gemmgui.machine import pytorch_builds
from gemmgui.machine.compatibility import version
from gemmgui.machine.condarc import conda_settings
from gemmgui.machine.discovery import conda_roots
from gemmgui.machine.packages import conda_records
from gemmgui.model.machine import Environment
from gemmgui.system.paths import WINDOWS
from gemmgui.system.processes import user_variables

_FIRST_FAST_CONDA = (23, 10)  # the solver before it can take hours over conda-forge
_MIRROR = "https://mirrors.tuna.tsinghua.edu.cn"  # Tsinghua University's
_PIP_MIRROR = "https://pypi.tuna.tsinghua.edu.cn/simple"
_CONDA_FORGE = "https://conda.anaconda.org/conda-forge"
_CONDA_MIRRORS = {
    _CONDA_FORGE: f"{_MIRROR}/anaconda/cloud/conda-forge",
    "https://repo.anaconda.com/pkgs/main": f"{_MIRROR}/anaconda/pkgs/main",
}
# Each would send pip's files somewhere other than the new environment.
_REDIRECTS = ("PYTHONPATH", "PIP_TARGET", "PIP_PREFIX", "PIP_ROOT")


def modern_conda(old: Environment) -> str | None:
    for root in [Path(old.prefix), Path(old.prefix).parent.parent, *conda_roots()]:
        conda = root / ("Scripts/conda.exe" if WINDOWS else "bin/conda")
        releases = [record.name.split("-")[1] for record in root.glob("conda-meta/conda-[0-9]*.json")]
        if releases and version(releases[0]) >= _FIRST_FAST_CONDA and conda.is_file():
            return str(conda)
    return None


def conda_channel(conda: str | None, old: Environment, mirror: bool = False) -> str:
    """conda-forge, at the user's own mirror if they have one."""
    settings = conda_settings(_root(conda, old))
    if own := settings.get("custom_channels", {}).get("conda-forge"):
        return f"{str(own).rstrip('/')}/conda-forge"
    for channel in map(str, settings.get("channels", [])):
        if "://" in channel and channel.rstrip("/").endswith("/conda-forge"):
            return channel.rstrip("/")
    if alias := settings.get("channel_alias"):
        return f"{alias.rstrip('/')}/conda-forge"
    return _CONDA_MIRRORS[_CONDA_FORGE] if mirror else "conda-forge"


def conda_channel_of(url: str, old: Environment, mirror: bool) -> str:
    """The channel that this package file came from, or its mirror."""
    channel = url.rsplit("/", 2)[0]
    if channel == _CONDA_FORGE:
        return conda_channel(None, old, mirror)
    return _CONDA_MIRRORS.get(channel, channel) if mirror else channel


def is_anacondas(url: str) -> bool:
    """Its own channels have terms of service, which some users must pay under."""
    return bool(re.search(r"//repo\.(?:anaconda\.com|continuum\.io)/", url))


def came_from_anaconda(environment: Environment, names: Iterable[str] = ()) -> bool:
    """Whether conda took its Python, or one of these packages, from Anaconda's own channels."""
    records = conda_records(Path(environment.prefix))
    files = [records[name] for name in ("python", *names) if name in records]
    return any(is_anacondas(json.loads(each.read_bytes()).get("url", "")) for each in files)


def has_own_mirror(old: Environment) -> bool:
    """Whether both pip and conda have been told of one, so that there is no need to offer ours."""
    return _pip_has_mirror(old) and conda_channel(None, old) != "conda-forge"


def pip_options(old: Environment, mirror: bool, requirements: Iterable[str] = ()) -> list[str]:
    own = ["--index-url", _PIP_MIRROR] if mirror and not _pip_has_mirror(old) else []
    return [*own, *pytorch_builds.index_options(requirements)]


def _pip_has_mirror(old: Environment) -> bool:
    home, name = Path.home(), "pip.ini" if WINDOWS else "pip.conf"
    folders = [
        Path(old.prefix),
        home / "pip",
        home / ".pip",
        home / ".config/pip",
        Path("/etc"),
        Path("/etc/xdg/pip"),
    ]
    folders += [Path(os.environ[each], "pip") for each in ("APPDATA", "PROGRAMDATA") if each in os.environ]
    files = [*(folder / name for folder in folders), Path(os.environ.get("PIP_CONFIG_FILE", ""))]
    texts = (file.read_bytes() for file in files if os.path.isfile(file) and os.access(file, os.R_OK))
    return "PIP_INDEX_URL" in os.environ or any(re.search(rb"(?m)^index[-_]url", text) for text in texts)


def _root(conda: str | None, old: Environment) -> Path:
    if conda:
        return Path(conda).parent.parent
    prefix = Path(old.prefix)
    return prefix.parent.parent if prefix.parent.name == "envs" else prefix


def without_passwords(text: str) -> str:
    return re.sub(r"://[^/\s@]+@", "://", text)


def build_variables(old: Environment, scratch: Path) -> dict[str, str]:
    """The variables for an installer. All caches go to `scratch`, so that a failure leaves nothing."""
    variables = {name: value for name, value in user_variables().items() if name not in _REDIRECTS}
    proxies = getproxies() | conda_settings(_root(None, old)).get("proxy_servers", {})
    for scheme in ("http", "https"):
        if proxies.get(scheme) and f"{scheme}_proxy" not in map(str.lower, variables):
            variables[f"{scheme.upper()}_PROXY"] = str(proxies[scheme])
    own_pip_settings = Path(old.prefix, "pip.ini" if WINDOWS else "pip.conf")
    if os.path.isfile(own_pip_settings):
        variables.setdefault("PIP_CONFIG_FILE", str(own_pip_settings))
    return {
        **variables,
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP", "CONDA_PKGS_DIRS", "RATTLER_CACHE_DIR"), str(scratch)),
        **dict.fromkeys(("PYTHONNOUSERSITE", "PYTHONUNBUFFERED", "PIP_DISABLE_PIP_VERSION_CHECK"), "1"),
        **dict.fromkeys(("PIP_NO_INPUT", "PIP_PREFER_BINARY"), "1"),
        **dict.fromkeys(("PIP_USER", "PIP_REQUIRE_VIRTUALENV", "CONDA_REGISTER_ENVS"), "false"),
        "PIP_NO_CACHE_DIR": "off",  # which every pip takes for no cache. Before 19, "1" crashes it
        "PIP_LOG": str(scratch / "pip.log"),
        "PYTHONIOENCODING": "utf-8",
    }
