"""Detection, the GEMM without TensorFlow, and the CUDA_VISIBLE_DEVICES rules, against a driver.

Each test runs on the simulator, and with `-m hardware` on this machine's own GPU.
Neither needs Qt or TensorFlow.
"""

import os

import pytest

from gemmgui.experiments.cuda_check import check_cuda
from gemmgui.machine.visibility import VISIBLE, visible
from tests.support.commands import gemmgui

VALUES = [
    "0",
    "1",
    "1,0",
    "0,",
    ",0",
    "0,,1",
    "-1",
    "0,-1,1",
    "99",
    "/gpu:0",
    '"0"',
    "all",
    "0 ",
    "+0",
    "0gpu",
    "0,0",
]


@pytest.fixture(
    params=[
        pytest.param("simulated", marks=pytest.mark.simulated),
        pytest.param("real", marks=pytest.mark.hardware),
    ]
)
def gpus(request):
    if request.param == "simulated":
        request.getfixturevalue("simulate")("1070-and-3080")
    found = gemmgui("gpus")["gpus"]
    assert found, "no NVIDIA GPU was detected"
    return found


def seen_by_cuda(value=None):
    variables = {name: each for name, each in os.environ.items() if name != VISIBLE}
    return check_cuda(variables | ({} if value is None else {VISIBLE: value}), []).devices


def test_nvml_and_cuda_agree_on_the_cards(gpus):
    assert {(gpu["uuid"], gpu["capability"]) for gpu in gpus} == {
        (each.uuid, each.capability) for each in seen_by_cuda()
    }
    assert all(0 <= gpu["free_mib"] <= gpu["total_mib"] for gpu in gpus)


def test_one_gemm_is_verified(gpus):
    result = gemmgui("cuda")
    assert (result["verdict"], result["status"]) == ("ok", "passed")


def test_the_driver_reads_the_variable_as_we_do(gpus):
    order = [device.uuid for device in seen_by_cuda()]
    values = [*VALUES, order[-1], order[-1][:12], "GPU-00000000", f"{order[0]},0"]
    seen = {value: [device.uuid for device in seen_by_cuda(value)] for value in values}
    assert seen == {value: visible(value, order) for value in values}


@pytest.mark.parametrize(
    ("scenario", "fault", "status"),
    [
        ("wrong-result", None, "wrong-result"),
        ("healthy", "execution-failed", "failed"),
        ("healthy", "crash", "crashed"),
        ("healthy", "hang", "timed-out"),
        ("needs-restart", None, "failed"),
        ("no-toolkit", None, "no-cublas"),
    ],
)
def test_each_way_that_cuda_can_be_broken(simulate, scenario, fault, status):
    simulate(scenario, fault)
    assert gemmgui("cuda", "--timeout", "8", status=1)["status"] == status
