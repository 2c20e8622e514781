"""Which PyTorch is installed, and which suits a card, a driver and a Python."""

import subprocess
import sys

import pytest
from packaging.specifiers import SpecifierSet

from gemmgui.machine import pytorch_builds
from gemmgui.machine.compatibility import table
from gemmgui.model.ids import System
from gemmgui.model.machine import Gpu
from tests.support.environments import STARTING_VARIABLES

WINDOWS, LINUX = System.WINDOWS, System.LINUX


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("__version__ = '2.14.1+cu130'\ncuda: Optional[str] = '13.0'\n", "2.14.1+cu130"),
        ("__version__ = '1.13.1'\ndebug = False\ncuda = '11.7'\n", "1.13.1+cu117"),
        ("__version__ = '2.5.1'\ncuda: Optional[str] = None\n", "2.5.1+cpu"),
        ("__version__ = '2.5.1+rocm6.2'\ncuda: Optional[str] = None\n", "2.5.1+rocm6.2"),
    ],
)
def test_the_build_is_read_from_its_files(tmp_path, text, found):
    (tmp_path / "torch").mkdir()
    (tmp_path / "torch" / "version.py").write_text(text)
    assert pytorch_builds.installed_in([tmp_path / "absent", tmp_path]) == found


@pytest.mark.parametrize(
    ("capability", "system", "driver", "python", "present", "wanted"),
    [
        ("5.0", WINDOWS, "581.57", "3.12", "2.16.0+cpu", "torch==2.14.1+cu126"),
        ("5.0", WINDOWS, "472.12", "3.12", "2.14.1+cpu", "torch==2.7.1+cu118"),
        ("5.0", WINDOWS, "472.12", "3.7", None, "torch==1.13.1+cu117"),
        ("8.6", WINDOWS, "560.94", "3.10", "2.5.1+cpu", "torch==2.5.1+cu124"),
        ("12.0", WINDOWS, "581.57", "3.10", "2.5.1+cu124", "torch==2.7.1+cu128"),
        ("12.0", LINUX, "580.95", "3.11", None, "torch==2.14.1"),
        ("6.1", LINUX, "580.95", "3.11", "2.14.1+cu130", "torch==2.14.1+cu126"),
        ("12.0", WINDOWS, "581.57", "3.8", None, None),
        ("3.0", WINDOWS, "425.31", "3.7", None, None),
    ],
)
def test_the_nearest_build_that_runs_is_chosen(capability, system, driver, python, present, wanted):
    build = pytorch_builds.choose(Gpu(capability=capability), system, driver, python, present)
    assert (build and build.requirements[0]) == wanted


def test_a_declared_release_comes_first():
    build = pytorch_builds.choose(
        Gpu(capability="8.6"), WINDOWS, "581", "3.10", None, SpecifierSet("==2.1.0")
    )
    assert build.requirements == ("torch==2.1.2+cu121", "torchvision==0.16.2+cu121")


def test_the_reason_for_none_names_the_driver_or_the_card():
    assert "452.39" in str(pytorch_builds.why_none(Gpu(capability="5.0"), WINDOWS, "382.05"))
    assert "GT 750M" in str(pytorch_builds.why_none(Gpu(name="GT 750M", capability="3.0"), WINDOWS, "425.31"))


@pytest.mark.downloads
@pytest.mark.parametrize("row", table("pytorch")["releases"], ids=lambda row: row["torch"])
def test_each_release_and_its_torchvision_resolve_on_pypi(row):
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--python-platform", "windows"]
    wanted = f"torch=={row['torch']}\ntorchvision=={row['torchvision']}\n"
    options = ["--only-binary", "torch,torchvision", "--python-version", row["python"][1]]
    done = subprocess.run(
        [*command, *options], input=wanted, capture_output=True, text=True, env=STARTING_VARIABLES
    )
    assert done.returncode == 0, done.stderr
