"""Which CUDA files an environment's TensorFlow needs, which copies it would load, and where others lie."""

import glob
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from gemmgui.machine.activation import activation_folders
from gemmgui.machine.compatibility import library_files, release
from gemmgui.machine.environments import packages_in, tensorflows_requirements
from gemmgui.model.ids import SYSTEM
from gemmgui.model.machine import Environment, Installation, Library
from gemmgui.system.paths import WINDOWS

# Only these are recorded, since any other variable may hold a secret.
RECORDED_VARIABLES = (
    "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "CUDA_PATH", "CUDA_HOME", "CUDA_CACHE_DISABLE",
    "CUDA_CACHE_MAXSIZE", "TF_FORCE_GPU_ALLOW_GROWTH", "TF_GPU_ALLOCATOR", "TF_CPP_MIN_LOG_LEVEL",
    "TF_MIN_GPU_MULTIPROCESSOR_COUNT", "XLA_FLAGS", "LD_LIBRARY_PATH",
)  # fmt: skip
_TOOLKITS = (
    "/usr/local/cuda*", "/opt/cuda*", "/opt/nvidia/cuda*", "/usr/lib/cuda", "~/cuda*", "~/cudnn*",
    "~/.local/cuda*", "~/Downloads/cud*", "$PROGRAMFILES/NVIDIA GPU Computing Toolkit/CUDA/v*",
    "$PROGRAMFILES/NVIDIA/CUDNN/v*", "$SYSTEMDRIVE/tools/cuda",
)  # fmt: skip
_CUDNN_NEEDS = re.compile(rb"cudnn_[a-z_]{3,40}64_\d\.dll|zlibwapi\.dll")
_LARGEST_CUDNN_FRONT = 2 << 20  # from version 8 it is small, and before that it loads nothing
_INSIDE = ("", "bin", "Library/bin", "cuda/bin") if WINDOWS else ("", "lib64", "lib", "cuda/lib64")


def _listed(value: str | None) -> list[Path]:
    return [Path(folder.strip('"')) for folder in (value or "").split(os.pathsep) if folder]


def search_path(variables: Mapping[str, str]) -> list[Path]:
    if WINDOWS:
        return [Path(variables.get("SYSTEMROOT", "C:/Windows"), "System32"), *_listed(variables.get("PATH"))]
    folders = _listed(variables.get("LD_LIBRARY_PATH"))
    with suppress(OSError):
        cached = re.findall(rb"\0(/[^\0]*)/libcu[^\0/]*(?=\0)", Path("/etc/ld.so.cache").read_bytes())
        folders += [Path(os.fsdecode(folder)) for folder in dict.fromkeys(cached)]
    return [*folders, Path("/usr/lib/x86_64-linux-gnu"), Path("/usr/lib64"), Path("/usr/lib")]


def _wheel_folders(environment: Environment) -> list[Path]:
    site_packages = Path(environment.site_packages or environment.prefix)
    return sorted(site_packages.glob("nvidia/*/bin" if WINDOWS else "nvidia/*/lib"))


def _added_folders(environment: Environment) -> list[Path]:
    """Where add-cuda keeps its files."""
    sites = filter(None, (environment.site_packages, environment.user_site))
    return [folder for site in sites for folder in Path(site).glob("_gemmgui_*_libraries")]


def toolkit_folders(variables: Mapping[str, str], given: Sequence[Path] = ()) -> list[Path]:
    """Folders off the search path where CUDA's files are usually put."""
    roots = list(given)
    for name, value in sorted(variables.items()):
        if re.fullmatch(r"CUDA_(HOME|ROOT|DIR|PATH(_V\w+)?)|CUDNN_(HOME|PATH|ROOT|DIR)", name) and value:
            roots.append(Path(value))
    roots += [folder.parent for folder in _listed(variables.get("PATH")) if os.path.isfile(folder / "nvcc")]
    for pattern in _TOOLKITS:
        roots += map(Path, sorted(glob.glob(os.path.expanduser(os.path.expandvars(pattern))), reverse=True))
    return [root / inside for root in roots for inside in _INSIDE]


def _first(name: str, folders: Iterable[Path]) -> str | None:
    return next((str(folder / name) for folder in folders if os.path.isfile(folder / name)), None)


def compute_cache(variables: Mapping[str, str]) -> Path:
    """Where the driver keeps what it has compiled. It may not exist yet."""
    default = Path(variables.get("APPDATA", ""), "NVIDIA") if WINDOWS else Path.home() / ".nv"
    return Path(variables.get("CUDA_CACHE_PATH") or default / "ComputeCache")


def _loaded_by(library: Library) -> list[str]:
    """The DLLs that cuDNN for Windows loads, without which it ends the process silently. It names each."""
    file = library.found or library.elsewhere
    if file and re.fullmatch(r"cudnn64_\d+\.dll", library.name):
        with suppress(OSError), open(file, "rb") as content:
            return [name.decode() for name in _CUDNN_NEEDS.findall(content.read(_LARGEST_CUDNN_FRONT))]
    return []


def survey_installation(
    environment: Environment,
    variables: Mapping[str, str],
    also: Sequence[str] = (),
    given: Sequence[Path] = (),
) -> Installation:
    """Looks for each CUDA file that the release needs, and for those in `also`, which a log reported missing.

    `given` are more folders to look in.
    """
    prefix = Path(environment.prefix)
    build = release(environment.tensorflow, SYSTEM)
    names = dict.fromkeys([*(library_files(build, SYSTEM) if build else []), *also])
    own = activation_folders(environment)
    wheels = _wheel_folders(environment)
    searched = search_path(variables)
    # On Windows the program's own folder comes first. On Linux, TensorFlow's files point at the wheels.
    loaded_from = [Path(environment.python).parent, *searched] if WINDOWS else [*searched, *wheels]
    siblings = sorted(prefix.parent.glob("*/conda-meta")) if prefix.parent.name == "envs" else []
    others = [*_added_folders(environment), *own, *wheels, *toolkit_folders(variables, given)]
    others += [meta.parent / ("Library/bin" if WINDOWS else "lib") for meta in siblings]
    bare = [folder for folder in loaded_from if folder not in own[1:]]

    def look_for(name: str) -> Library:
        return Library(
            name=name,
            found=_first(name, loaded_from),
            elsewhere=_first(name, others),
            needs_activation=WINDOWS and bool(_first(name, own)) and not _first(name, bare),
        )

    libraries = [look_for(name) for name in names]
    further = dict.fromkeys(name for library in libraries for name in _loaded_by(library))
    libraries += [look_for(name) for name in further if name not in names]
    places = [place for folder in others for place in (folder, folder.parent / "nvvm" / "libdevice")]
    places += Path(environment.site_packages or prefix).glob("nvidia/*/nvvm/libdevice")
    return Installation(
        libraries=tuple(libraries),
        libdevice=_first("libdevice.10.bc", places),
        packages=packages_in(filter(None, [environment.user_site, environment.site_packages])),
        requirements=tensorflows_requirements(environment),
        variables={name: variables[name] for name in RECORDED_VARIABLES if name in variables},
        compute_cache=str(cache) if os.path.isdir(cache := compute_cache(variables)) else None,
    )
