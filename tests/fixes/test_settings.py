"""Saved settings, as the user's own bare Python meets them."""

import os

import pytest

from gemmgui.probe.settings_hook import cuda_data_flag
from tests.support import simulator
from tests.support.commands import gemmgui, like_a_user, outcome, python_says, snapshot, trials

VISIBLE = "import os, tensorflow; print(os.environ.get('CUDA_VISIBLE_DEVICES'))"
MULTIPLY = """
weights, feed = tf.Variable(np.ones((400, 800), 'float32')), tf.placeholder('float32', (20, 400))
session.run(weights.initializer)
print(session.run(tf.matmul(feed, weights), {feed: np.ones((20, 400))})[0, 0])
"""
OLD_HABITS = {
    "own ConfigProto": "session = tf.Session(config=tf.ConfigProto(allow_soft_placement=True))" + MULTIPLY,
    "devices listed first": "from tensorflow.python.client import device_lib\n"
    "device_lib.list_local_devices()\nsession = tf.Session()" + MULTIPLY,
    "a server": "server = tf.train.Server.create_local_server()\nsession = tf.Session(server.target)"
    + MULTIPLY,
    "standalone Keras": "import keras\n"
    "model = keras.models.Sequential([keras.layers.Dense(800, input_dim=400, use_bias=False)])\n"
    "model.set_weights([np.ones((400, 800))])\nprint(model.predict(np.ones((20, 400)))[0, 0])",
}


def fix(python, *words, **options):
    return gemmgui("fix", *words, "--yes", "--python", python, **options)


def top_of_site_packages(python):
    (folder,) = {each.resolve() for each in python.parents[1].glob("lib/python*/site-packages")}
    return snapshot(folder, "*") | snapshot(folder, "__pycache__/*")


@pytest.mark.parametrize(
    ("scenario", "name", "fix_id", "before", "after"),
    [
        *[("940m", name, "memory-growth", "failed", "gpu") for name in ("tf12", "tf115", "tf210")],
        *[("940m", name, "memory-limit", "failed", "gpu") for name in ("tf12", "tf115", "tf210")],
        ("1070-and-3080", "tf115", "select-gpu", "failed", "gpu"),
        ("3080", "tf115", "use-cpu", "failed", "cpu"),
        ("wrong-result", "tf222", "use-cpu", "wrong", "cpu"),
    ],
)
def test_a_fix_holds_until_it_is_undone(simulate, private, scenario, name, fix_id, before, after):
    simulate(scenario)
    python = private(name)
    assert like_a_user(python) == before
    untouched = top_of_site_packages(python)
    report = fix(python, fix_id)
    assert (report["verdict"], outcome(report), report["applied"]) == ("ok", ("passed", after), [fix_id])
    assert like_a_user(python) == after
    assert gemmgui("undo", "--python", python)["undone"] == [fix_id]
    assert top_of_site_packages(python) == untouched
    assert like_a_user(python) == before


@pytest.mark.parametrize("habit", OLD_HABITS)
def test_growth_reaches_every_way_to_start_tensorflow_1_2(simulate, private, habit):
    simulate("940m")
    python, code = private("tf12"), "import numpy as np, tensorflow as tf\n" + OLD_HABITS[habit]
    assert "Blas GEMM launch failed" in python_says(python, code).stderr
    fix(python, "memory-growth")
    assert python_says(python, code).stdout == "400.0\n"


@pytest.mark.parametrize("name", ["tf115", "tf210", "tf222"])
def test_a_scripts_own_set_memory_growth_does_not_raise(simulate, private, name):
    simulate("healthy")
    python = private(name)
    fix(python, "memory-growth", "memory-limit", "select-gpu")
    code = """import tensorflow as tf
tf.config.experimental.set_memory_growth(tf.config.experimental.list_physical_devices('GPU')[0], True)
print(len(tf.config.experimental.list_logical_devices('GPU')))"""
    assert python_says(python, code).stdout == "1\n"


def test_the_limit_caps_the_newest_tensorflow(simulate, private):
    simulate("healthy")
    assert 1000 <= fix(private("tf222"), "memory-limit", "--limit", 1024)["test"]["taken_mib"] < 1400


def test_nothing_happens_without_tensorflow(simulate, private):
    simulate("940m")
    python = private("tf12")
    fix(python, "memory-growth", "select-gpu")
    show = "import os; print(sorted(n for n in os.environ if n.startswith(('CUDA', 'TF_'))))"
    assert python_says(python, show).stdout == "[]\n"


def test_a_choice_replaces_only_what_it_was_made_to_correct(simulate, private, monkeypatch):
    simulate("healthy")
    python = private("tf12")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "/gpu:0")
    fix(python, "select-gpu", "--gpu", "0")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
    fix(python, "select-gpu")
    assert python_says(python, VISIBLE).stdout.strip() == "None"  # the only card needs no choosing
    for value, seen in {"/gpu:0": "0", "-1": "-1", "1": "1"}.items():
        assert python_says(python, VISIBLE, CUDA_VISIBLE_DEVICES=value).stdout.strip() == seen
    assert python_says(python, VISIBLE, CUDA_VISIBLE_DEVICES="/gpu:0", SLURM_JOB_ID="1").stdout == "/gpu:0\n"


def test_the_index_is_nvidia_smis_and_an_absent_card_is_ignored(simulate, private):
    simulate("1070-and-3080")
    python = private("tf12")
    (older,) = [gpu for gpu in gemmgui("gpus")["gpus"] if "1070" in gpu["name"]]
    assert fix(python, "select-gpu", "--gpu", older["index"])["test"]["gpu"] == older["uuid"]
    simulate("healthy")
    done = python_says(python, VISIBLE)
    assert done.stdout == "None\n"
    assert len([line for line in done.stderr.splitlines() if "is not on this machine" in line]) == 1


def test_use_cpu_says_so_and_check_tries_the_gpu_again(simulate, private):
    simulate("940m")
    python = private("tf12")
    fix(python, "use-cpu")
    (line,) = [line for line in python_says(python, VISIBLE).stderr.splitlines() if "gemmgui:" in line]
    assert "gemmgui undo use-cpu" in line
    report = gemmgui("check", "--python", python)
    assert (report["verdict"], outcome(report)) == ("ok", ("passed", "cpu"))
    assert trials(report)[0] == ("memory-growth", "passed")
    simulate("healthy")
    assert any("now works" in note for note in gemmgui("check", "--python", python)["notes"])
    assert outcome(fix(python, "memory-growth")) == ("passed", "gpu")


def test_use_cpu_saves_nothing_where_there_is_no_gpu(private):
    if gemmgui("gpus")["gpus"]:
        pytest.skip("this machine has a real GPU")
    python = private("tf115")
    report = fix(python, "use-cpu")
    assert (report["changed"], report["applied"], gemmgui("changes")["changes"]) == (False, [], [])


def test_nothing_changes_without_consent(simulate, private):
    simulate("940m")
    python = private("tf12")
    before = top_of_site_packages(python)
    assert "--yes" in gemmgui("fix", "memory-growth", "--python", python, status=2)["error"]
    preview = gemmgui("fix", "memory-growth", "--dry-run", "--python", python)
    assert "allow_growth = True" in preview["fixes"][0]["code"]
    assert top_of_site_packages(python) == before


def test_a_fix_that_does_not_help_says_so(simulate, private):
    simulate("3080")
    report = fix(private("tf12"), "memory-growth", status=1)
    assert (report["findings"][0]["cause"], report["applied"]) == ("gpu-too-new", ["memory-growth"])


@pytest.mark.parametrize(
    ("name", "toolkit", "before"),
    [("tf12", "8.0", "failed"), ("tf115", "10.0", "cpu"), ("tf210", "11.2", "cpu"), ("tf222", "12.5", "cpu")],
)
def test_library_path_finds_a_toolkit_off_the_search_path(simulate, private, home, name, toolkit, before):
    simulate("no-toolkit")
    python = private(name)
    simulator.copy_toolkit(toolkit, home / f"cuda-{toolkit} 库" / "lib64")
    assert trials(gemmgui("check", "--python", python))[0] == ("library-path", "passed")
    assert outcome(fix(python, "library-path")) == ("passed", "gpu")
    assert like_a_user(python) == "gpu"
    gemmgui("undo", "library-path", "--python", python)
    assert like_a_user(python) == before


def test_library_path_takes_a_folder_and_puts_libdevice_where_xla_looks(simulate, private, tmp_path):
    simulate("no-toolkit")
    python = private("tf115")
    untouched = top_of_site_packages(python)
    folder = simulator.copy_toolkit("10.0", tmp_path / "elsewhere")
    (folder / "libdevice.10.bc").write_text("bitcode")
    assert "--folder" in fix(python, "library-path", status=2)["error"]
    fix(python, "library-path", "--folder", folder)
    flags = python_says(python, "import os, tensorflow; print(os.environ['XLA_FLAGS'])").stdout
    assert os.path.isfile(flags.split('"')[1] + "/nvvm/libdevice/libdevice.10.bc")
    gemmgui("undo", "--python", python)
    assert not [name for name in top_of_site_packages(python).keys() - untouched.keys() if "gemmgui" in name]


def test_xla_reads_a_folder_with_backslashes_as_it_is(shared):
    """As every folder on Windows has. XLA's own parser quotes a value that is no number."""
    folder = r"C:\Users\li ming\new"
    flag = cuda_data_flag(folder).replace("xla_gpu_cuda_data_dir", "xla_force_host_platform_device_count")
    code = "import tensorflow as tf; tf.function(lambda: tf.ones(2) + 1, jit_compile=True)()"
    assert folder in python_says(shared("tf210"), code, XLA_FLAGS=flag).stderr


def test_a_read_only_environment_is_fixed_from_the_users_own_folder(simulate, private, home):
    simulate("940m")
    python, neighbour = private("tf12"), private("tf12", "another")
    (python.parents[1] / "lib/python3.5/site-packages").chmod(0o555)
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    before = top_of_site_packages(python)
    fix(python, "memory-growth", before=unprivileged)
    assert top_of_site_packages(python) == before
    assert (like_a_user(python), like_a_user(neighbour)) == ("gpu", "failed")
    gemmgui("undo", "--python", python, before=unprivileged)
    assert not (home / ".local").exists()
