"""The variables that put a repair's downloads ahead of the environment, for one process."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from gemmgui.fixes.installing.stage import sites_in
from gemmgui.model.machine import Environment
from gemmgui.probe.settings_hook import cuda_data_flag
from gemmgui.system.paths import WINDOWS


def ahead_of(
    environment: Environment, trees: Sequence[Path], given: Mapping[str, str]
) -> dict[str, str | None]:
    sites = [site for tree in trees for site in sites_in(tree)]
    if not sites:
        return {}
    variables: dict[str, str | None] = {"PYTHONPATH": _search_path(*sites, given.get("PYTHONPATH"))}
    condas = [tree for tree in trees if (tree / "conda-meta").exists()]
    if WINDOWS:
        return variables | {
            "PATH": _search_path(*(tree / "Library/bin" for tree in condas), given.get("PATH"))
        }
    # TensorFlow finds CUDA's wheels by itself only when they lie beside it.
    own = map(Path, filter(None, (environment.user_site, environment.site_packages)))
    wheels = [folder for site in (*sites, *own) for folder in sorted(site.glob("nvidia/*"))]
    if libraries := [folder / "lib" for folder in (*condas, *wheels)]:
        variables["LD_LIBRARY_PATH"] = _search_path(given.get("LD_LIBRARY_PATH"), *libraries)
    if nvcc := next((folder for folder in wheels if folder.name == "cuda_nvcc"), None):
        variables["XLA_FLAGS"] = f"{given.get('XLA_FLAGS', '')} {cuda_data_flag(str(nvcc))}".strip()
    return variables


def _search_path(*folders: Path | str | None) -> str:
    return os.pathsep.join(map(str, filter(None, folders)))
