"""Mirrors, the measure of a download, and the set for a release that the user names."""

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.installing import sources
from gemmgui.fixes.installing.meter import Meter
from gemmgui.machine.environments import inspect
from gemmgui.machine.named_release import caveats, recipe_for
from gemmgui.model.choices import Choices
from gemmgui.model.ids import FixId, System
from gemmgui.model.machine import Gpu
from gemmgui.workflows.fix import prepare, without_python
from tests.support.commands import gemmgui, refused


def test_our_mirror_is_used_by_choice_and_never_over_the_users_own(venv, home, monkeypatch):
    old = inspect(str(venv))
    assert (sources.pip_options(old, False), sources.conda_channel(None, old)) == ([], "conda-forge")
    assert "tsinghua" in sources.conda_channel(None, old, mirror=True)
    assert not sources.has_own_mirror(old)
    (home / ".condarc").write_text("channel_alias: https://mirror.example")
    monkeypatch.setenv("PIP_INDEX_URL", "https://mirror.example/simple")
    assert sources.conda_channel(None, old, mirror=True) == "https://mirror.example/conda-forge"
    assert (sources.pip_options(old, True), sources.has_own_mirror(old)) == ([], True)


def test_a_download_counts_files_that_pip_has_since_deleted(tmp_path):
    meter, wheel = Meter(tmp_path, expected_mib=10), tmp_path / "pip-unpack-1" / "a.whl"
    wheel.parent.mkdir()
    wheel.write_bytes(bytes(4 << 20))
    assert str(meter.look().description) == "Downloaded 4 MB of about 10 MB (40%)."
    wheel.unlink()
    assert meter.look() is None
    wheel.with_name("b.whl").write_bytes(bytes(8 << 20))
    assert (meter.look().done_mib, meter.look()) == (12, None)


@pytest.mark.parametrize(
    ("named", "system", "capability", "python", "cuda", "package"),
    [
        ("1.14", "windows", "5.0", "3.7", "10.0", "tensorflow-gpu==1.14.*"),
        ("1.15", "windows", "8.6", "3.7", None, "tensorflow==1.15.*"),
        ("2.6.2", "windows", "8.6", "3.9", "11.2", "tensorflow==2.6.2"),
        ("2.16", "windows", "8.6", "3.12", None, "tensorflow==2.16.*"),
        ("2.16", "linux", "8.6", "3.12", "12.3", "tensorflow[and-cuda]==2.16.*"),
        ("any", "windows", "5.0", "3.10", "11.2", "tensorflow==2.10.1"),
        ("any", "windows", None, "3.12", None, "tensorflow==2.22.*"),
    ],
)
def test_a_named_release_uses_the_card_or_says_why_not(named, system, capability, python, cuda, package):
    machine = Gpu(name=capability and "GeForce", capability=capability), System(system), "580.88"
    recipe = recipe_for(named, *machine)
    assert (recipe.python, recipe.cuda, recipe.pip[0]) == (python, cuda, package)
    assert any("CPU" in str(each) for each in caveats(recipe, *machine)) == (cuda is None)


def test_a_named_release_is_planned_with_no_card_and_a_wrong_one_is_refused(venv):
    words = ["fix", "new-environment", "--dry-run", "--python", venv, "--tensorflow"]
    plan = gemmgui(*words, "2.10")["plan"]
    assert (plan["tensorflow"], plan["python"], plan["cuda"]) == ("2.10", "3.10", None)
    for wrong in ("1.2", "2.99", "2.10; rm", "latest"):
        assert "Name a version from 1.13" in refused(*words, wrong)


def test_a_plan_needs_no_python_to_start_from(home):
    offer = prepare([FixId.NEW_ENVIRONMENT], without_python(), Choices(tensorflow="2.10"), Observer())
    assert offer.proposals[0].plan.prefix == home / "gemmgui-envs" / "tf210-cpu"
