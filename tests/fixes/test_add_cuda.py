"""CUDA is added to the environment that lacks it, from a mirror that serves the simulator's toolkit."""

import os

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.add_cuda import AddCuda
from gemmgui.fixes.installing.installers import InstallFailed
from gemmgui.fixes.installing.stage import DownloadFolder
from gemmgui.machine.compatibility import release
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import SYSTEM
from tests.fixes.test_repair import repaired
from tests.support import simulator
from tests.support.commands import gemmgui, like_a_user, outcome, snapshot
from tests.support.cure import cure, proven
from tests.support.mirror import make_channel, serving
from tests.support.programs import SMALL_MODEL


@pytest.fixture
def python(simulate, private, home, tmp_path, monkeypatch):
    """TensorFlow 2.10 with no CUDA, whose user has named the mirror in .condarc."""
    simulate("no-toolkit")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(simulator.libraries()), prepend=":")  # for libgpusim.so
    python, toolkit = private("tf210"), simulator.libraries() / "11.2"
    files = {f"lib/{each.name}": each.read_bytes() for each in toolkit.glob("lib*")}
    cudnn = {name: files.pop(name) for name in list(files) if "cudnn" in name}
    files |= {"lib/libdevice.10.bc": b"bitcode", "lib/libstdc++.so.6": b"not the environment's"}
    make_channel(
        tmp_path / "mirror/conda-forge", {("cudatoolkit", "11.2.2"): files, ("cudnn", "8.1.0.77"): cudnn}
    )
    with serving(tmp_path / "mirror") as address:
        (home / ".condarc").write_text(f"channel_alias: {address}")
        yield python


def test_it_is_offered_first_and_undo_leaves_no_trace(python):
    site = inspect(str(python)).site_packages
    before = snapshot(site, "*")
    assert gemmgui("check", "--python", python)["fixes"][0]["id"] == "add-cuda"
    assert outcome(gemmgui("fix", "add-cuda", "--yes", "--python", python)) == ("passed", "gpu")
    assert like_a_user(python) == "gpu"
    added = " ".join(snapshot(site, "_gemmgui*/**/*"))
    assert ("nvvm/libdevice/libdevice.10.bc" in added, "stdc++" in added) == (True, False)
    assert gemmgui("undo", "--python", python)["undone"] == ["add-cuda"]
    assert (like_a_user(python), snapshot(site, "*")) == ("cpu", before)


def test_applying_it_fetches_it_if_no_trial_has(python):
    environment = inspect(str(python))
    AddCuda(environment=environment, build=release("2.10.1", SYSTEM)).apply(environment, Observer())
    assert like_a_user(python) == "gpu"


def test_it_cures_a_program_that_was_only_slow(python, program):
    report = cure(python, program(SMALL_MODEL + "model.fit(x, y)"))
    assert (proven(report), report["program"]["device"]) == (["add-cuda"], "gpu")


def test_a_conda_mirror_that_refuses_is_network_trouble(venv, tmp_path):
    make_channel(tmp_path / "channel", {("cudnn", "8.1.0"): {"lib/a": b"a"}})

    def fetch(address):
        with DownloadFolder().installers(inspect(str(venv)), 1, Observer()) as installers:
            installers.rattler(
                "create", channel=f"{address}/channel", packages=["cudnn"], prefix=str(tmp_path / "env")
            )

    with (
        serving(tmp_path, refuses=".tar.bz2") as address,
        pytest.raises(InstallFailed, match="Check your network"),
    ):
        fetch(address)
    with serving(tmp_path) as address:
        fetch(address)
    assert (tmp_path / "env/lib/a").read_bytes() == b"a"


def test_so_is_a_pip_mirror_that_refuses(broken, tmp_path, monkeypatch):
    for name in ("PIP_NO_INDEX", "PIP_FIND_LINKS"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", "")
    with serving(tmp_path, refuses="simple") as address:
        monkeypatch.setenv("PIP_INDEX_URL", f"{address}/simple")
        with pytest.raises(InstallFailed, match=r"Check your network.*403"):
            repaired(broken)
