"""Against the real package indexes. Run with `-m downloads`."""

import json
import os
import subprocess
import sys
from itertools import product
from urllib.request import urlopen

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.add_cuda import AddCuda
from gemmgui.machine import recipes
from gemmgui.machine.compatibility import release, table, version
from gemmgui.machine.environments import inspect
from gemmgui.machine.known_packages import requirement_for
from gemmgui.model.ids import System
from gemmgui.model.machine import Gpu
from gemmgui.system.helper import helper_command
from tests.support import environments, simulator
from tests.support.commands import gemmgui, like_a_user, outcome, snapshot

pytestmark = [pytest.mark.downloads, pytest.mark.timeout(3600)]
PLATFORMS = {
    System.LINUX: ("linux-64", "x86_64-manylinux_2_28"),
    System.WINDOWS: ("win-64", "x86_64-pc-windows-msvc"),
}
NEED_A_COMPILER = "tensorflow,tensorflow-gpu,numpy,h5py,grpcio"
SOLVE = """
import asyncio, os, sys, rattler
windows = rattler.PackageName("__win"), rattler.Version("10"), rattler.BuildString("0")
on_linux = sys.argv[1] == "linux-64"
virtual = rattler.VirtualPackage.detect() if on_linux else [rattler.GenericVirtualPackage(*windows)]
platforms = [sys.argv[1], "noarch"]
solving = rattler.solve(["conda-forge"], sys.argv[2:], platforms=platforms, virtual_packages=virtual)
records = asyncio.run(solving)
print(sum(record.size for record in records), flush=True)
os._exit(0)
"""


def every_plan():
    plans = {}
    cards = ["3.5", "5.0", "6.1", "7.0", "7.5", "8.6", "8.9", "9.0", "12.0"]
    releases = [row["first"] for row in table("tensorflow")["releases"]]
    for system, card, driver, had in product(PLATFORMS, cards, ["418.96", "470.82", "580.95"], releases):
        if recipe := recipes.choose(Gpu(capability=card), system, driver, had):
            low, high = (version(each)[1] for each in release(recipe.tensorflow).python)
            # A venv has the Python of the old environment.
            for python in (
                [recipe.python] if recipe.conda else [f"3.{minor}" for minor in range(low, high + 1)]
            ):
                plans[f"{system}-{recipe.name}-{python}-{len(recipe.pip)}"] = (system, recipe, python)
    return plans


def solve(platform, *packages):
    return int(subprocess.check_output([sys.executable, "-c", SOLVE, platform, *packages]))


def index_has_cuda(platform):
    """A mirror may carry only a part of conda-forge."""
    done = subprocess.run([sys.executable, "-c", SOLVE, platform, "cudatoolkit"], capture_output=True)
    return b"No candidates were found for cudatoolkit" not in done.stderr


@pytest.mark.parametrize("name", every_plan())
def test_every_plan_resolves(name):
    system, recipe, python = every_plan()[name]
    conda, wheels = PLATFORMS[system]
    listed = not recipe.conda or index_has_cuda(conda)
    size = solve(conda, f"python={python}", "pip", *(recipe.conda if listed else []))
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--format", "pylock.toml"]
    command += ["--python-version", python, "--python-platform", wheels, "--only-binary", NEED_A_COMPILER]
    wanted = "\n".join([*recipe.pip, requirement_for("keras", recipe.tensorflow)])
    lock = subprocess.check_output(command, input=wanted, text=True)
    packages = pytest.importorskip("tomllib").loads(lock)["packages"]
    chosen = [each["version"] for each in packages if each["name"].startswith("tensorflow")]
    assert recipe.tensorflow in chosen
    size += sum(size_of((each.get("wheels") or [each["sdist"]])[0]) for each in packages)
    if not listed:
        pytest.skip(f"the rest resolves ({size >> 20} MiB), but this index has no cudatoolkit for {conda}")
    if python == recipe.python and not set(recipe.before_turing) & set(recipe.pip):
        assert size >> 20 == pytest.approx(recipe.download_mib[system], rel=0.15)


def size_of(file):
    if "size" in file:
        return file["size"]
    with urlopen(file["url"]) as response:
        return int(response.headers["Content-Length"])


def test_a_3080_gets_an_environment_that_passes_on_the_gpu(simulate, private, home, tmp_path, monkeypatch):
    simulate("3080")
    old, prefix = private("tf115"), tmp_path / "新 环境"
    untouched = snapshot(old.parents[1])
    stand_in_for("11.2", monkeypatch)
    words = ["--prefix", prefix, "--add", "tqdm", "--add", "no-such-package-gemmgui", "--kernel", "--yes"]
    report = gemmgui("fix", "new-environment", *words, "--python", old)
    assert (report["environment"]["tensorflow"], outcome(report)) == ("2.10.1", ("passed", "gpu"))
    assert (prefix / "lib/libcudnn.so.8").stat().st_size > 100_000
    assert "tqdm" in report["installation"]["packages"]
    assert all(
        word in " ".join(report["notes"]) for word in ("no-such-package", "PyCharm", "VS Code", "Jupyter")
    )
    assert like_a_user(prefix / "bin/python") == "gpu"
    (kernel,) = home.glob(".local/share/jupyter/kernels/*/kernel.json")
    assert json.loads(kernel.read_bytes())["argv"][0] == str(prefix / "bin/python")
    assert snapshot(old.parents[1]) == untouched
    gemmgui("undo", "--python", prefix)
    assert prefix.exists()
    gemmgui("remove-env", prefix, "--yes")
    assert (os.listdir(tmp_path), kernel.exists(), gemmgui("changes")["changes"]) == (
        ["深度 学习 & co"],
        False,
        [],
    )


def stand_in_for(toolkit, monkeypatch):
    """The simulator's libraries, ahead of the downloaded ones that Python's own search path would prefer."""
    monkeypatch.setenv("LD_PRELOAD", ":".join(map(str, sorted((simulator.libraries() / toolkit).iterdir()))))


def test_the_users_conda_builds_beside_the_old_environment(simulate, home, monkeypatch):
    root = home / "miniconda3"
    request = {
        "action": "create",
        "channel": "conda-forge",
        "packages": ["conda"],
        "prefix": str(root),
        "scratch": str(home / "x"),
    }
    subprocess.run(
        helper_command("fixes.installing.rattler_helper"),
        input=json.dumps(request),
        text=True,
        check=True,
    )
    old = environments.clone(environments.environment("tf12"), root / "envs/old")
    simulate("940m")
    stand_in_for("10.0", monkeypatch)
    report = gemmgui("fix", "new-environment", "--yes", "--python", old)
    assert (report["plan"]["tool"], outcome(report)) == ("conda", ("passed", "gpu"))
    assert report["applied"] == ["memory-growth"]  # which this card needs in any environment
    assert like_a_user(root / "envs/tf115-gpu/bin/python") == "gpu"


def test_a_venv_gets_a_venv_with_cuda_from_wheels(simulate, tmp_path, monkeypatch):
    old = environments.make_venv(tmp_path / "old")
    simulate("healthy")
    stand_in_for("12.5", monkeypatch)
    report = gemmgui("fix", "new-environment", "--yes", "--prefix", tmp_path / "new", "--python", old)
    assert (report["plan"]["tool"], outcome(report)) == ("venv", ("passed", "gpu"))
    assert "nvidia-cudnn-cu12" in report["installation"]["packages"]


@pytest.mark.parametrize("pip", ["9.0.1", "10.0.1", "18.1"])
def test_an_old_pip_repairs(simulate, private, pip):
    simulate("healthy")
    python = private("tf115")
    for words in (["uninstall", "-y", "wrapt"], ["install", f"pip=={pip}"]):
        subprocess.run([python, "-m", "pip", *words], check=True)
    assert gemmgui("fix", "repair-packages", "--yes", "--python", python)["test"]["status"] == "passed"


def test_onnx_still_works_after_a_repair(simulate, private):
    simulate("healthy")
    python = private("tf210")
    subprocess.run([python, "-m", "pip", "install", "onnx", "numpy<2"], check=True)
    assert gemmgui("fix", "repair-packages", "--yes", "--python", python)["test"]["status"] == "passed"
    subprocess.run([python, "-c", "import onnx, tensorflow"], check=True)


def test_conda_forge_has_every_file_that_add_cuda_promises(venv):
    fix = AddCuda(environment=inspect(str(venv)), build=release("2.10.1", System.LINUX)).fetched(Observer())
    assert all(map(os.path.isfile, fix.values["libraries"])) and fix.values["cuda_data"]
    code = "import json, sys; from gemmgui.probe.settings_hook import *; before_import(json.load(sys.stdin))"
    loaded = subprocess.run(
        [sys.executable, "-c", code],
        input=json.dumps({"add-cuda": fix.values}),
        text=True,
        capture_output=True,
    )
    assert (loaded.returncode, loaded.stderr) == (0, "")
