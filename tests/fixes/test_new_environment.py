"""Plans for new environments, and builds that go wrong. test_downloads.py has the builds that succeed."""

import http.server
import signal
import subprocess
import threading
from collections import namedtuple
from dataclasses import replace
from types import SimpleNamespace

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Setup
from gemmgui.fixes.installing.sources import build_variables
from gemmgui.fixes.new_environment import build
from gemmgui.fixes.new_environment.plan import TENSORBOARD, make_plan
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.machine import recipes
from gemmgui.machine.compatibility import release
from gemmgui.machine.environments import inspect
from gemmgui.model.choices import Choices
from gemmgui.model.ids import System
from gemmgui.model.machine import Gpu, Installation, Machine
from gemmgui.project.project import Project
from tests.support.commands import GEMMGUI, gemmgui, journal_rows, processes_of_this_test, wait_for


def plan_for(python, prefix=None):
    machine = Machine(system=System.LINUX, driver="580.95", gpus=(Gpu(name="RTX 3080", capability="8.6"),))
    environment = replace(inspect(str(python)), tensorflow="1.15.5")
    setup = Setup(machine=machine, environment=environment, installation=Installation())
    return make_plan(Situation(setup=setup)).with_choices(Choices(prefix=prefix and str(prefix)))


@pytest.mark.parametrize(("system", "tensorflow"), [(System.WINDOWS, "1.14.0"), (System.LINUX, "1.15.5")])
def test_the_tutorials_helper_gets_a_release_that_has_it(venv, program, system, tensorflow):
    project = Project.read(program("from tensorflow.examples.tutorials.mnist import input_data"))
    machine = Machine(system=system, driver="472.12", gpus=(Gpu(name="GeForce 940M", capability="5.0"),))
    setup = Setup(
        machine=machine, environment=inspect(str(venv)), installation=Installation(), project=project
    )
    plan = make_plan(Situation(setup=setup))
    assert f"tensorflow-gpu=={tensorflow}" in plan.recipe.pip
    assert "tensorflow.examples.tutorials.mnist" in plan.modules


def test_what_the_program_needs_is_tried_in_a_built_environment(venv, index):
    index.publish("tensorboard", "2.10.1", code="import no_pkg_resources")
    index.install(venv, "tensorboard")
    built = SimpleNamespace(interpreter=venv, modules=("json", "sklearn", TENSORBOARD))
    assert [str(each).partition("import ")[2] for each in build.what_does_not_import(built, Observer())] == [
        "sklearn: ModuleNotFoundError: No module named 'sklearn'",
        "tensorboard.default: ModuleNotFoundError: No module named 'no_pkg_resources'",
    ]


@pytest.fixture
def mirror(home):
    """A conda mirror that takes requests and never answers them."""
    asked, release_requests = [], threading.Event()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            release_requests.wait()

        do_HEAD = do_GET

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    (home / ".condarc").write_text(
        f"custom_channels:\n  conda-forge: http://127.0.0.1:{server.server_port}/cloud"
    )
    server.asked = asked
    yield server
    release_requests.set()
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    ("system", "name", "capability", "driver", "had", "gets"),
    [
        *[("windows", "GeForce 940M", "5.0", "472.12", had, "1.15.5") for had in ("1.2.0", "1.15.5")],
        *[
            ("windows", "GeForce 940M", "5.0", driver, had, "2.10.1")
            for driver in ("382.05", "472.12")
            for had in ("2.3.0", "2.11.0", "2.22.0", None)
        ],
        ("windows", "GeForce 920M", "3.5", "425.31", "2.10.1", "2.3.4"),
        ("windows", "GeForce 920M", "3.5", "425.31", "1.12.0", "1.15.5"),
        ("windows", "RTX 4060", "8.9", "580.88", "1.15.5", "2.10.1"),
        ("windows", "RTX 5070", "12.0", "580.88", "2.10.1", None),
        ("linux", "RTX 3080", "8.6", "465.27", "1.15.5", "2.10.1"),
        ("linux", "RTX 3080", "8.6", "465.27", "2.22.0", "2.10.1"),
        ("linux", "GeForce 940M", "5.0", "580.95", "2.22.0", "2.15.1"),
        ("linux", "RTX 5070", "12.0", "580.95", "2.18.0", "2.22.0"),
        ("linux", "GT 750M", "3.0", "470.82", "1.15.5", None),
    ],
)
def test_the_nearest_set_is_chosen(system, name, capability, driver, had, gets):
    system = System(system)
    recipe = recipes.choose(Gpu(name=name, capability=capability), system, driver, had)
    assert (recipe and recipe.tensorflow) == gets
    if recipe:
        assert release(recipe.tensorflow, system).has_code(capability)
        assert release(recipe.tensorflow, system).cuda == recipe.cuda


def test_pascal_keeps_a_cudnn_that_runs_on_it():
    assert (
        "nvidia-cudnn-cu12<9.11"
        in recipes.choose(Gpu(capability="6.1"), System.LINUX, "580.95", "2.22.0").pip
    )


def test_a_dry_run_prints_the_plan_and_builds_nothing(simulate, shared, tmp_path):
    simulate("3080")
    words = ["new-environment", "--dry-run", "--prefix", tmp_path / "新 env", "--add", "keras,pandas"]
    plan = gemmgui("fix", *words, "--python", shared("tf12"))["plan"]
    assert [plan[name] for name in ("python", "tensorflow", "cuda", "cudnn")] == [
        "3.10",
        "2.10.1",
        "11.2",
        "8.1.0",
    ]
    assert (
        plan["commands"][1]
        == f'"{tmp_path}/新 env/bin/python" -m pip install tensorflow==2.10.1 "numpy<2" "setuptools<81" '
        "keras pandas"
    )
    assert "brings your 1.x code up to date" in plan["caveats"][0]
    assert {"keras", "scipy"} <= set(plan["other_packages"])
    assert not [name for name in plan["other_packages"] if name.startswith(("tensorflow", "protobuf"))]
    assert list(tmp_path.iterdir()) == []


def test_no_route_gives_the_true_options(simulate, shared):
    simulate("750m")
    result = gemmgui("fix", "new-environment", "--yes", "--python", shared("tf210"), status=1)
    assert (result["plan"], "the CPU" in result["summary"]) == (None, True)


def test_a_place_that_is_not_free_is_refused(venv, home):
    for prefix, said in {
        venv.parents[1] / "inside": "must stay untouched",
        venv.parents[1]: "already exists",
    }.items():
        with pytest.raises(UserError, match=said):
            build.build_environment(plan_for(venv, prefix), Observer())
    assert journal_rows() == []


def test_mirrors_and_proxies_are_honoured_and_passwords_not_shown(venv, home, tmp_path):
    settings = "channels: [defaults, 'https://me:secret@mirror.example/conda-forge/']\nproxy_servers: {https: 'http://proxy.example:1'}"
    (home / ".condarc").write_text(settings)
    plan = plan_for(venv)
    assert "https://me:secret@mirror.example/conda-forge" in plan.create_command()
    assert "-c https://mirror.example/conda-forge" in plan.commands[0]
    assert build_variables(plan.old, tmp_path)["HTTPS_PROXY"] == "http://proxy.example:1"


def test_too_little_disk_is_refused_before_any_download(venv, tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: namedtuple("Usage", "free")(300 << 20))
    with pytest.raises(UserError, match="has 300 MB free"):
        build.build_environment(plan_for(venv, tmp_path / "a" / "new"), Observer())
    assert not (tmp_path / "a").exists()


@pytest.mark.posix
def test_a_disk_that_fills_up_leaves_nothing(venv, home, tmp_path):
    conda = home / "miniconda3/bin/conda"
    conda.parent.mkdir(parents=True)
    conda.write_text('#!/bin/bash\nmkdir -p "$4/lib"; touch "$CONDA_PKGS_DIRS/half"; echo part >/dev/full')
    conda.chmod(0o755)
    (home / "miniconda3/conda-meta").mkdir()
    (home / "miniconda3/conda-meta/conda-25.1.0-0.json").touch()
    with pytest.raises(UserError, match="The disk filled up"):
        build.build_environment(plan_for(venv, tmp_path / "a" / "new"), Observer())
    assert (list(tmp_path.iterdir()), journal_rows()) == ([venv.parents[1]], [])


def test_no_network_leaves_nothing(venv, mirror, tmp_path):
    mirror.shutdown()
    mirror.server_close()
    with pytest.raises(UserError, match="could not be downloaded"):
        build.build_environment(plan_for(venv, tmp_path / "a" / "new"), Observer())
    assert (list(tmp_path.iterdir()), journal_rows()) == ([venv.parents[1]], [])


@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_a_cancelled_or_killed_build_leaves_nothing(simulate, venv, mirror, tmp_path, how):
    simulate("3080")
    command = [*GEMMGUI, "fix", "new-environment", "--yes", "--python", venv, "--prefix", tmp_path / "new"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as app:
        assert wait_for(lambda: mirror.asked)[0].startswith("/cloud/conda-forge/")
        assert gemmgui("changes")["changes"] == []
        assert len(journal_rows()) == 1  # another copy leaves a live build alone
        app.send_signal(getattr(signal, how))
        app.communicate()
    wait_for(lambda: not processes_of_this_test())
    if how == "SIGKILL":
        gemmgui("changes")
    assert (list(tmp_path.iterdir()), journal_rows()) == ([venv.parents[1]], [])
