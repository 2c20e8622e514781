"""Real PyTorch on the simulator: the test, its causes, and the saved settings."""

import subprocess

import pytest

from tests.support.commands import causes, gemmgui, outcome, python_says, refused, run, snapshot, trials
from tests.support.simulator import TORCH_LIKE_A_USER

ON_THE_GPU = "import torch; print(torch.cuda.is_available())"
# Scenario, MiB left free, CUDA_VISIBLE_DEVICES, and the cause.
MACHINES = [
    ("healthy", None, None, None),
    ("no-toolkit", None, None, None),
    ("5070", None, None, None),
    ("small-card", None, None, None),
    ("healthy", 180, None, "memory-held-by-other-process"),
    ("healthy", 90, None, "memory-held-by-other-process"),
    ("1070-and-3060", 90, None, "memory-held-by-other-process"),
    ("940m-new-driver", None, None, "gpu-too-old"),
    ("1070-and-3060", None, None, None),
    ("1070-and-3060", None, "1", "gpu-too-old"),
    ("1070-and-3060", None, "0", None),
    ("healthy", None, "", "gpu-hidden"),
    ("940m", None, None, "driver-too-old"),
    ("needs-restart", None, None, "driver-broken"),
    ("wrong-result", None, None, "gpu-fault"),
]


def device_of_a_users_program(python):
    """Read at its first loss, since on the CPU the rest takes minutes. None if it fails."""
    code = TORCH_LIKE_A_USER.read_text().replace("512", "32")
    done = subprocess.run([python, "-c", code, "16"], capture_output=True, text=True)
    lines = done.stdout.splitlines()
    if done.returncode or float(next(line for line in lines if "matmul" in line).split()[-1]) > 0.01:
        return None
    return lines[-1].split()[-1].replace("cuda", "gpu")


@pytest.mark.parametrize(("scenario", "left_free", "visible", "cause"), MACHINES)
def test_check_agrees_with_a_users_program(
    simulate, shared, monkeypatch, scenario, left_free, visible, cause
):
    python = shared("torch")
    simulate(scenario)
    if left_free:
        simulate.hold(left_free)
    if visible is not None:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    device, report = device_of_a_users_program(python), gemmgui("check", "--python", python)
    assert (report["verdict"] == "ok") == (device == "gpu")
    assert causes(report)[:1] == ([cause] if cause else [])
    assert device != "cpu" or outcome(report) == ("failed", "cpu")
    said = [report["summary"], *report["notes"], *report["ruled_out"]]
    said += [text for each in report["findings"] for text in (each["why"], *each["steps"], *each["evidence"])]
    said += [text for each in report["fixes"] for text in (each["title"], each["change"], each["cost"])]
    assert not [text for text in said if "TensorFlow" in text]


def test_the_other_card_is_chosen_saved_and_undone(simulate, private, monkeypatch):
    python = private("torch")
    simulate("1070-and-3060")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "1")
    before = snapshot(python.parents[1], "lib/python3.11/site-packages/_gemmgui*")
    assert ("select-gpu", "passed") in trials(gemmgui("check", "--python", python))
    assert outcome(gemmgui("fix", "select-gpu", "--gpu", "1", "--yes", "--python", python)) == (
        "passed",
        "gpu",
    )
    assert "RTX 3060" in python_says(python, "import torch; print(torch.cuda.get_device_name())").stdout
    gemmgui("undo", "--python", python)
    assert snapshot(python.parents[1], "lib/python3.11/site-packages/_gemmgui*") == before


def test_the_cpu_is_saved_and_says_so(simulate, private):
    python = private("torch")
    simulate("940m-new-driver")
    assert outcome(gemmgui("fix", "use-cpu", "--yes", "--python", python)) == ("passed", "cpu")
    done = python_says(python, ON_THE_GPU)
    assert (done.stdout, "PyTorch is set to use the CPU" in done.stderr) == ("False\n", True)


def test_a_fix_for_tensorflow_alone_is_refused(shared):
    assert "PyTorch" in refused("fix", "memory-growth", "--yes", "--python", shared("torch"))


def test_a_log_chooses_the_framework(simulate, shared, tmp_path):
    simulate("healthy")
    (log := tmp_path / "error.txt").write_text("AssertionError: Torch not compiled with CUDA enabled\n")
    assert "PyTorch is not installed" in run("check", "--log", log, "--python", shared("tf210")).stdout
