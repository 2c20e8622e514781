"""Builds of PyTorch from a loopback index, laid out as the real one. Its wheels are tiny stand-ins."""

import os
import shutil
from dataclasses import replace
from urllib.parse import quote

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Setup
from gemmgui.fixes import undo
from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.repair import RepairPackages
from gemmgui.fixes.situation import Situation
from gemmgui.machine.environments import inspect
from gemmgui.machine.pytorch_builds import INDEX_VARIABLE
from gemmgui.model.ids import Framework, System
from gemmgui.model.machine import Gpu, Installation, Machine
from tests.support.commands import python_says, snapshot
from tests.support.mirror import serving
from tests.support.wheels import package_list

GEFORCE_940M, RTX_5070 = Gpu(name="GeForce 940M", capability="5.0"), Gpu(name="RTX 5070", capability="12.0")


def publish_pytorch(index, build, cuda, *requirements):
    release = build.partition("+")[0]
    facts = f"__version__ = '{build if cuda else f'{release}+cpu'}'\ncuda = {cuda!r}\n"
    index.publish("torch", build, *requirements, more_files={"torch/version.py": facts})


@pytest.fixture
def own_index(index, tmp_path_factory, monkeypatch):
    """PyPI has the builds for the CPU, and /whl/cu118 and /whl/cu128 have the others."""
    root = tmp_path_factory.mktemp("pytorch")
    publish_pytorch(index, "2.7.1", None)
    index.publish("torchvision", "0.22.1", "torch==2.7.1")
    index.publish("toolkit", "1.0", 'maths; extra == "maths"')
    index.publish("maths", "1.0")
    for tag, cuda in (("cu118", "11.8"), ("cu128", "12.8")):
        publish_pytorch(index, f"2.7.1+{tag}", cuda, "toolkit[maths]")
        index.publish("torchvision", f"0.22.1+{tag}", f"torch==2.7.1+{tag}")
        for wheel in index.folder.glob(f"*+{tag}-*"):
            page = root / "whl" / tag / wheel.name.split("-")[0] / "index.html"
            page.parent.mkdir(parents=True)
            page.write_text(f'<a href="/whl/{tag}/{quote(wheel.name)}">{wheel.name}</a>')
            shutil.move(wheel, page.parents[1])
    with serving(root) as address:
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", f"{address}/simple")
        monkeypatch.setenv(INDEX_VARIABLE, f"{address}/whl")
        yield index


def on_windows(python, gpu, driver):
    machine = Machine(system=System.WINDOWS, driver=driver, gpus=(gpu,))
    environment = replace(inspect(str(python)), python_version="3.11.9")
    return Situation(
        setup=Setup(
            machine=machine, environment=environment, installation=Installation(), framework=Framework.PYTORCH
        )
    )


@pytest.mark.parametrize(
    ("gpu", "driver", "tag"), [(GEFORCE_940M, "472.12", "cu118"), (RTX_5070, "576.02", "cu128")]
)
def test_the_cpu_build_gives_way_to_the_cards_and_comes_back(venv, own_index, gpu, driver, tag):
    own_index.install(venv, "torch", "torchvision")
    before, situation = snapshot(venv.parents[1]), on_windows(venv, gpu, driver)
    (repair,) = RepairPackages.propose(situation)
    assert f"/whl/{tag} " in repair.offer.code
    assert repair.apply(situation.environment, Observer()).environment.pytorch == f"2.7.1+{tag}"
    assert {f"torchvision-0.22.1+{tag}.dist-info", "maths-1.0.dist-info"} <= set(package_list(venv))
    assert not RepairPackages.propose(on_windows(venv, gpu, driver))
    undo.undo(situation.environment.prefix)
    assert snapshot(venv.parents[1]) == before
    assert python_says(venv, "import torch.version as v; print(v.cuda)").stdout == "None\n"


def test_a_new_environment_names_the_index_and_torchvision(venv, own_index):
    own_index.install(venv, "torch")
    (build,) = NewEnvironment.propose(on_windows(venv, GEFORCE_940M, "472.12"))
    assert build.plan.recipe.pip == ["torch==2.7.1+cu118", "torchvision==0.22.1+cu118", "numpy"]
    assert "/whl/cu118 " in build.offer.code
    assert "TensorFlow" not in f"{build.offer.title} {build.offer.change} {build.offer.cost}"


def test_a_card_that_no_build_suits_is_told_so_before_any_download(venv, index):
    situation = on_windows(venv, Gpu(name="GT 750M", capability="3.0"), "425.31")
    assert not RepairPackages.propose(situation)
    assert "has code for GT 750M" in str(NewEnvironment.why_not(situation))
