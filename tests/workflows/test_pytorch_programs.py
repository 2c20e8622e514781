"""Programs of PyTorch, cured on the simulator. With `-m hardware`, some run on this machine's own GPU.

Those need only an NVIDIA card and PyTorch: in GEMMGUI_TEST_PYTORCH, or else in the Python of the tests.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.commands import causes, gemmgui, outcome, snapshot
from tests.support.cure import cure, proven, run_as_told
from tests.support.programs import ANY_DEVICE, NETWORK
from tests.support.simulator import TORCH_LIKE_A_USER

HOLDER = """import sys, torch
free = torch.cuda.mem_get_info()[0]
held = torch.empty(free - (64 << 20), dtype=torch.uint8, device="cuda")
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture(
    params=[
        pytest.param("simulated", marks=pytest.mark.simulated),
        pytest.param("real", marks=pytest.mark.hardware),
    ]
)
def python(request):
    if request.param == "real":
        return os.environ.get("GEMMGUI_TEST_PYTORCH", sys.executable)
    request.getfixturevalue("simulate")("small-card")
    return request.getfixturevalue("shared")("torch")


def test_the_test_passes(python):
    assert outcome(gemmgui("check", "--framework", "pytorch", "--python", python)) == ("passed", "gpu")


def test_a_batch_that_is_too_big_is_lowered(python, program):
    """Each picture takes 64 MiB in the first layer, and the batch is larger than the card."""
    size = 1 << (gemmgui("gpus")["gpus"][0]["total_mib"] // 64).bit_length()
    path = program(NETWORK.format(size=size, arguments='512, "cuda", epochs=2'))
    report = cure(python, path)
    assert proven(report) == ["smaller-batch"]
    lowered = re.search(r"BATCH_SIZE = (\d+)", path.with_stem("train_fixed").read_text())
    assert size // 32 <= int(lowered[1]) < size // 2
    assert run_as_told(report).stdout == "trained on cuda\n"


def test_a_held_card_is_freed(python, program):
    path = program(HOLDER, "forgotten.py")
    with subprocess.Popen([python, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        asked = ["--framework", "pytorch", "--python", python]
        report = gemmgui("check", *asked)
        assert causes(report)[0] == "memory-held-by-other-process"
        if holder.pid in [fix["pid"] for fix in report["fixes"]]:  # a container's ids are not the driver's
            assert gemmgui("fix", "close-process", "--pid", holder.pid, "--yes", *asked)["verdict"] == "ok"
    assert gemmgui("check", *asked)["verdict"] == "ok"


def test_a_hidden_card_is_shown(python, program):
    hides = 'import os\nos.environ["CUDA_VISIBLE_DEVICES"] = "-1"\n'
    report = cure(python, program(hides + NETWORK.format(size=4, arguments=f"8, {ANY_DEVICE}, epochs=2")))
    assert proven(report) == ["unhide-gpu"]
    assert run_as_told(report).stdout == "trained on cuda\n"


def test_the_tutorial_is_cured_on_a_small_card(simulate, shared, tmp_path):
    simulate("small-card")
    report = cure(shared("torch"), shutil.copy(TORCH_LIKE_A_USER, tmp_path))
    assert proven(report) == ["smaller-batch"]
    assert run_as_told(report).stdout.endswith("trained on cuda\n")


def test_a_rehearsal_with_workers_is_whole_and_saves_nothing(simulate, shared, program):
    simulate("healthy")
    path = program(NETWORK.format(size=4, arguments='8, "cuda", epochs=10**6, workers=2'))
    path.with_name("model.pt").write_text("a week of training")
    before, result = snapshot(path.parent), cure(shared("torch"), path)["program"]
    assert (result["status"], result["reached_end"], result["device"]) == ("trains", True, "gpu")
    assert snapshot(path.parent) == before


def test_a_model_that_is_never_moved_is_named_by_its_line(simulate, shared, program):
    simulate("healthy")
    report = cure(shared("torch"), program(NETWORK.format(size=4, arguments='8, "cpu"')), status=1)
    assert causes(report) == ["wrong-device"]
    assert "line 16 of train.py" in report["summary"]
    assert not report["fixes"]


@pytest.mark.downloads
def test_a_build_for_the_cpu_is_replaced_and_comes_back(simulate, private, program):
    python = private("torch-cpu")
    simulate("healthy")
    path = program(NETWORK.format(size=4, arguments='8, "cuda", epochs=2'))
    path.with_name("requirements.txt").write_text("torch==2.14.1\n")  # the one that the simulator serves
    before = snapshot(python.parents[1], "lib/python3.11/site-packages/*")
    assert causes(gemmgui("check", "--python", python)) == ["cpu-only-build"]
    report = cure(python, path)
    assert proven(report) == ["repair-packages"]
    assert run_as_told(report).stdout == "trained on cuda\n"
    gemmgui("undo", "--python", python)
    assert snapshot(python.parents[1], "lib/python3.11/site-packages/*") == before
    assert "not compiled with CUDA" in run_as_told(report).stderr
