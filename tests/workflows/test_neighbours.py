"""Other processes on the card, the notebook that starts gemmgui, and scripts that hide what they did."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.commands import GEMMGUI, causes, gemmgui, outcome
from tests.support.simulator import LIKE_A_USER

# As a notebook runs "!command": as its child, on a terminal that nobody types in.
KERNEL = """
import json, pty, subprocess, sys
if sys.argv[1] == "busy":
    import tensorflow as tf
    session = tf.Session()
    session.run(tf.Variable([1.0, 2.0]).initializer)
_, terminal = pty.openpty()
sys.exit(subprocess.call(json.loads(sys.argv[2]), stdin=terminal))
"""
CAUGHT = """
import runpy, sys
try:
    runpy.run_path({!r}, run_name="__main__")
except Exception as error:
    print("skipping:", error)
"""
TOO_BIG = """
import tensorflow as tf
session = tf.Session()
session.run(tf.Variable(tf.random_normal([64, 256, 256, 100])).initializer)
"""


@pytest.fixture
def from_a_cell(tmp_path):
    def run(python, state, *arguments):
        (tmp_path / "ipykernel_launcher.py").write_text(KERNEL)
        command = json.dumps([*GEMMGUI, *arguments, "--json"])
        done = subprocess.run(
            [python, tmp_path / "ipykernel_launcher.py", state, command], capture_output=True
        )
        return json.loads(done.stdout)

    return run


@pytest.mark.posix
def test_a_notebooks_own_environment_is_tested_even_without_tensorflow(venv, from_a_cell, monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    assert from_a_cell(venv, "idle", "check")["environment"]["python"] == str(venv)


def test_a_notebook_is_neither_blamed_nor_asked_a_question(simulate, shared, from_a_cell):
    simulate("healthy", blas_mib=500)
    report = from_a_cell(shared("tf12"), "busy", "check")
    assert (report["verdict"], report["findings"], report["fixes"]) == ("unknown", [], [])
    assert "this notebook itself" in report["summary"]
    assert any("restart the kernel" in note for note in report["notes"])
    assert "--yes" in from_a_cell(shared("tf12"), "idle", "fix", "memory-growth")["error"]


@pytest.mark.parametrize("wddm", [0, 1])
def test_a_kernel_with_half_the_card_is_named_with_its_button(simulate, shared, wddm):
    simulate("half-a-cudnn", dnn_train_missing=0, wddm=wddm)
    kernel = simulate.hold(1650, name="ipykernel_launcher.py")
    report = gemmgui("check", "--python", shared("tf12"))
    assert (report["verdict"], [(fix["id"], fix["pid"]) for fix in report["fixes"]]) == (
        "ok",
        [("close-process", kernel.pid)],
    )
    assert any("a notebook's kernel" in note for note in report["notes"])


def test_a_script_that_runs_out_beside_that_kernel_is_told_to_close_it(simulate, shared, tmp_path):
    simulate("half-a-cudnn", dnn_train_missing=0)
    kernel = simulate.hold(1650, name="ipykernel_launcher.py")
    (tmp_path / "big.py").write_text(TOO_BIG)
    report = gemmgui("run", "--python", shared("tf12"), tmp_path / "big.py")
    assert (causes(report)[0], report["fixes"][0]["pid"]) == ("memory-held-by-other-process", kernel.pid)
    kernel.kill()
    kernel.wait()
    assert gemmgui("run", "--python", shared("tf12"), tmp_path / "big.py")["verdict"] == "ok"


@pytest.mark.parametrize(("unsupported", "device"), [("processes", "gpu"), ("processes,memory", None)])
def test_a_quiet_script_is_not_said_to_have_run_without_the_gpu(
    simulate, shared, monkeypatch, unsupported, device
):
    simulate("healthy", nvml_unsupported=unsupported)
    monkeypatch.setenv("TF_CPP_MIN_LOG_LEVEL", "3")
    assert outcome(gemmgui("run", "--python", shared("tf115"), LIKE_A_USER, "conv")) == ("passed", device)


def test_a_script_that_caught_the_failure_is_not_ok(simulate, shared, tmp_path):
    simulate("940m")
    (tmp_path / "catch.py").write_text(CAUGHT.format(os.fspath(LIKE_A_USER)))
    report = gemmgui("run", "--python", shared("tf12"), tmp_path / "catch.py")
    assert (report["test"]["status"], causes(report)[:1]) == ("passed", ["memory-preallocated"])


@pytest.mark.parametrize(
    ("ending", "expected"),
    [("raise RuntimeError('CUDA out of memory. Tried to allocate 2.00 GiB')", ["out-of-memory"]), ("", [])],
)
def test_a_pytorch_script_is_not_told_that_tensorflow_is_absent(simulate, venv, tmp_path, ending, expected):
    simulate("healthy")
    (tmp_path / "torch.py").touch()
    (tmp_path / "train.py").write_text(f"import torch\n{ending}")
    report = gemmgui("run", "--python", venv, tmp_path / "train.py")
    assert causes(report) == expected
    assert report["probe"] is None
    assert "TensorFlow" not in " ".join([report["summary"], *report["notes"]])
