"""Real Python environments with real TensorFlow, built on first use and cached."""

import asyncio
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

CACHE = Path(os.environ.get("GEMMGUI_TEST_CACHE") or Path.home() / ".cache" / "gemmgui-tests")
STARTING_VARIABLES = dict(os.environ)  # before a test changes HOME, where pip's mirror is set

TUTORIALS_USE = ["scipy", "pandas", "matplotlib", "scikit-learn", "pillow", "pyyaml", "tqdm"]
# Name: (Python, with anything else that conda installs, and what pip installs).
RECIPES = {
    "tf12": ("3.5", ["tensorflow-gpu==1.2.0", "protobuf<3.18", "Keras==2.0.6", "PyYAML<5.4"]),
    "tf012": ("3.5", ["tensorflow==0.12.1", "protobuf<3.18", "Keras==1.2.2", "PyYAML<5.4", "h5py<3"]),
    "tf115": ("3.7", ["tensorflow-gpu==1.15.5", "protobuf<3.21"]),
    "tf210": ("3.10", ["tensorflow==2.10.1", "numpy<2"]),
    "tf222-no-nvcc": ("3.11", ["tensorflow==2.22.0"]),
    "tf210-cpu": ("3.10", ["tensorflow-cpu==2.10.1", "numpy<2"]),
    "tf210-conda-numpy2": ("3.10 numpy=2", ["tensorflow==2.10.1"]),
    "torch": ("3.11", ["torch==2.14.1"]),  # with no NumPy, as pip leaves it
    "torch-cpu": ("3.11", ["torch==2.13.0+cpu"]),  # pip must be given an index that has it
    "python2": ("2.7", []),
}
# Name: (the environment that it starts from, what pip then installs).
VARIANTS = {
    "tf222": ("tf222-no-nvcc", ["nvidia-cuda-nvcc-cu12"]),
    "tf210-numpy2": ("tf210", ["numpy==2.2.6"]),
    "tf210-keras3": ("tf210", ["keras==3.3.3", "numpy<2"]),
    "tf210-jupyter": ("tf210", ["ipykernel", "nbclient", "numpy<2"]),
    "tf210-pictures": ("tf210", ["opencv-python-headless<4.12", "matplotlib", "tqdm", "numpy<2"]),
    "tf210-tutorials": ("tf210", [*TUTORIALS_USE, "opencv-python-headless<4.12", "numpy<2"]),
    "tf210-slim": ("tf210-tutorials", ["tf-slim"]),
    "tf222-tutorials": ("tf222", [*TUTORIALS_USE, "opencv-python-headless"]),
    "tf222-keras2": ("tf222-tutorials", ["tf-keras==2.22.*", "tf-slim"]),
    "tf115-tutorials": ("tf115-keras", ["scipy==1.1.0", "pillow<7", "PyYAML==5.3.1", "numpy<1.19"]),
    "tf115-keras": ("tf115", ["Keras==2.2.4", "h5py<3"]),
    "tf115-protobuf4": ("tf115", ["protobuf==4.24.4"]),
}


def python_of(prefix):
    return prefix / "bin" / "python"


def clone(source, target):
    """A private copy, made of hard links where it can be. pip and gemmgui replace files, never edit them."""

    def link(old, new):
        try:
            os.link(old, new)
        except OSError:
            shutil.copy2(old, new)

    shutil.copytree(source, target, symlinks=True, copy_function=link)
    return target


def _create_conda(prefix, python):
    import rattler

    async def create():
        specs = f"python={python} pip".split()
        records = await rattler.solve(
            ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(records, prefix, cache_dir=CACHE / "packages", show_progress=False)

    asyncio.run(create())


def environment(name):
    base, packages = (RECIPES | VARIANTS)[name]
    prefix = CACHE / f"{name}-{hashlib.sha256(repr((base, packages)).encode()).hexdigest()[:8]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not (prefix / "complete").exists():
            shutil.rmtree(prefix, ignore_errors=True)
            if name in VARIANTS:
                (clone(environment(base), prefix) / "complete").unlink()
            else:
                # In a process of its own: rattler's threads do not mix with the forks that tests make.
                command = [sys.executable, __file__, str(prefix), base]
                subprocess.run(command, check=True, capture_output=True, env=STARTING_VARIABLES)
            if packages:
                pip = [python_of(prefix), "-m", "pip", "install", "--quiet", *packages]
                subprocess.run(pip, check=True, capture_output=True, env=STARTING_VARIABLES)
            (prefix / "complete").touch()
    return prefix


def environment_or_skip(name):
    import pytest

    try:
        return environment(name)
    except subprocess.CalledProcessError as error:
        pytest.skip(f"could not download {name}: {error.stderr.decode(errors='replace')[-300:]}")


def lend_packages(lender, python):
    """Puts another environment's packages after this one's own, which spares a download."""
    (theirs,), (own,) = (
        list(each.parents[1].glob("lib/python3.11/site-packages")) for each in (lender, python)
    )
    (own / "lent.pth").write_text(f"{theirs}\n")


def make_venv(folder, *options):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", *options, folder], check=True)
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


if __name__ == "__main__":
    _create_conda(Path(sys.argv[1]), sys.argv[2])
    os._exit(0)  # rattler's threads can crash an orderly shutdown
