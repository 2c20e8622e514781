"""Real TensorFlow on each simulated machine: the cause that is found, and the fix that is seen to work."""

import os

import pytest

from tests.support import host
from tests.support.commands import causes, gemmgui, outcome, snapshot, trials

ALL = ["tf12", "tf115", "tf210", "tf222"]


def check(python, *more):
    return gemmgui("check", "--python", python, *more)


def first(report):
    return report["findings"][0]["cause"], report["findings"][0]["confidence"]


@pytest.mark.parametrize("name", ALL)
def test_a_healthy_machine_passes(simulate, shared, name):
    simulate("healthy")
    report = check(shared(name))
    assert (report["verdict"], report["findings"], report["fixes"]) == ("ok", [], [])
    assert outcome(report) == ("passed", "gpu")
    assert [86528, 32, 64] in report["test"]["shapes"]
    assert "The test passes; your script is untested." in report["notes"]


def test_the_warning_about_ptxas_that_every_conda_user_sees_is_harmless(simulate, shared):
    if host.has_toolkit():
        pytest.skip("this machine's CUDA toolkit could not be hidden")
    simulate("healthy")
    report = check(shared("tf210"))
    assert any("Relying on driver" in line for line in report["harmless"])
    assert (report["verdict"], report["findings"]) == ("ok", [])


@pytest.mark.parametrize("name", ["tf12", "tf115", "tf210"])
def test_the_940m_is_cured_by_memory_growth(simulate, shared, name):
    simulate("940m")
    report = check(shared(name))
    assert first(report) == ("memory-preallocated", "confirmed")
    assert "1.7 GB free on your GeForce 940M" in report["summary"]
    assert outcome(report) == ("failed", "gpu")
    assert trials(report)[0] == ("memory-growth", "passed")
    assert [trial["fixes"] for trial in report["trials"]] == [["memory-growth"]]


def test_a_check_changes_nothing(simulate, private):
    simulate("940m")
    python = private("tf12")
    before = snapshot(python.parents[1])
    assert trials(check(python))[0] == ("memory-growth", "passed")
    assert snapshot(python.parents[1]) == before


def test_the_older_of_two_cards_is_chosen(simulate, shared):
    simulate("1070-and-3080")
    report = check(shared("tf115"))
    (older,) = [gpu["uuid"] for gpu in report["machine"]["gpus"] if "1070" in gpu["name"]]
    assert first(report) == ("gpu-too-new", "confirmed")
    assert (*trials(report)[0], report["fixes"][0]["gpu"]) == ("select-gpu", "passed", older)


def test_the_second_of_two_like_cards_is_chosen(simulate, shared):
    simulate.twins("healthy", first_fault="execution-failed")
    report = check(shared("tf210"))
    assert (causes(report), trials(report)[0]) == (["gpu-fault"], ("select-gpu", "passed"))
    assert report["fixes"][0]["gpu"] == report["machine"]["gpus"][1]["uuid"]


def test_only_the_cpu_passes_beside_a_card_that_is_too_new(simulate, shared):
    simulate("3080")
    report = check(shared("tf115"))
    assert causes(report) == ["gpu-too-new"]
    assert trials(report) == [("new-environment", None), ("use-cpu", "passed"), ("memory-growth", "failed")]


@pytest.mark.parametrize("name", ALL)
def test_a_hidden_card_is_no_pass(simulate, shared, monkeypatch, name):
    simulate("healthy")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "/gpu:0")
    report = check(shared(name))
    assert (causes(report), outcome(report)) == (["gpu-hidden"], ("failed", "cpu"))
    assert trials(report)[0] == ("select-gpu", "passed")


@pytest.mark.parametrize(
    ("scenario", "underneath", "fixes"),
    [
        ("940m", "memory-preallocated", ["select-gpu", "memory-growth"]),
        ("1070-and-3080", "gpu-too-new", ["select-gpu"]),
    ],
)
def test_the_cause_underneath_a_hidden_card_is_found(
    simulate, shared, monkeypatch, scenario, underneath, fixes
):
    simulate(scenario)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "-1")
    report = check(shared("tf12"))
    assert causes(report)[:2] == ["gpu-hidden", underneath]
    assert [fix for fix, trial in trials(report) if trial == "passed"] == fixes


@pytest.mark.parametrize("left", [90, 300])
@pytest.mark.parametrize("name", ALL)
def test_a_holder_is_named(simulate, shared, name, left):
    simulate("healthy")
    holder = simulate.hold(left)
    report = check(shared(name))
    assert first(report) == ("memory-held-by-other-process", "confirmed")
    assert f"forgotten.py, process {holder.pid}" in report["summary"]
    assert (report["fixes"][0]["id"], report["fixes"][0]["pid"]) == ("close-process", holder.pid)


@pytest.mark.parametrize("name", ALL)
def test_wrong_numbers_are_a_fault(simulate, shared, name):
    simulate("wrong-result")
    report = check(shared(name))
    assert (causes(report), outcome(report)) == (["gpu-fault"], ("wrong-result", "gpu"))
    assert trials(report)[0] == ("use-cpu", "passed")
    assert report["cuda_check"]["status"] == "wrong-result"


def test_with_no_gpu_the_test_passes_on_the_cpu(shared):
    if gemmgui("gpus")["gpus"]:
        pytest.skip("this machine has a real GPU")
    report = check(shared("tf222"))
    assert (causes(report), outcome(report), report["fixes"]) == (["no-gpu"], ("passed", "cpu"), [])


@pytest.mark.parametrize(
    ("scenario", "name", "cause", "detail"),
    [
        ("no-toolkit", "tf12", "library-missing", "libcublas.so.8.0"),
        ("no-toolkit", "tf115", "library-missing", "libcublas.so.10.0"),
        ("no-toolkit", "tf210", "library-missing", "libcudnn.so.8"),
        ("no-toolkit", "tf222", "library-missing", "libcudnn.so.9"),
        ("old-driver", "tf115", "driver-too-old", "410.48"),
        ("old-driver", "tf210", "driver-too-old", "450.80.02"),
        ("old-driver", "tf222", "driver-too-old", "525.60.13"),
        ("940m", "tf222", "gpu-too-old", "5.0"),
        *[("needs-restart", name, "driver-broken", "restart") for name in ALL],
        *[("750m", name, "gpu-too-old", "3.0") for name in ALL[1:]],
        ("old-cudnn", "tf210", "library-mismatch", "8.1.0"),
        ("healthy", "tf210-cpu", "cpu-only-build", "tensorflow-cpu"),
    ],
)
def test_each_cause(simulate, shared, scenario, name, cause, detail):
    simulate(scenario)
    report = check(shared(name))
    assert first(report) == (cause, "confirmed")
    assert detail in report["summary"]
    assert report["test"]["status"] != "passed"


def test_no_environment_is_offered_that_the_driver_cannot_run_either(simulate, shared):
    simulate("old-driver")
    assert "new-environment" not in [fix["id"] for fix in check(shared("tf210"))["fixes"]]


@pytest.mark.parametrize("scenario", ["old-driver", "750m"])
def test_an_old_machine_is_fine_for_an_old_tensorflow(simulate, shared, scenario):
    simulate(scenario)
    assert check(shared("tf12"))["verdict"] == "ok"


@pytest.mark.parametrize(
    ("name", "pin"), [("tf210-numpy2", '"numpy<2,>=1.20"'), ("tf115-protobuf4", '"protobuf<3.21,>=3.6.1"')]
)
def test_a_broken_install_gets_its_command(simulate, shared, name, pin):
    simulate("healthy")
    report = check(shared(name))
    assert causes(report) == ["tensorflow-broken"]
    command, afterwards, *_ = report["findings"][0]["steps"]
    assert command == f"Run: {shared(name)} -m pip install {pin}"
    assert "restart the kernel" in afterwards
    assert report["cuda_check"]["status"] == "passed"


def test_an_environment_without_tensorflow_says_so(venv):
    report = check(venv)
    assert first(report) == ("tensorflow-broken", "confirmed")
    assert report["summary"] == "TensorFlow is not installed in this environment."


def test_in_a_job_only_the_granted_card_is_tried(simulate, shared, monkeypatch):
    simulate("1070-and-3080")
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0")
    report = check(shared("tf12"))
    assert causes(report)[0] == "gpu-too-new"
    assert "select-gpu" not in dict(trials(report))
    (older,) = [gpu["uuid"] for gpu in report["machine"]["gpus"] if "1070" in gpu["name"]]
    refusal = gemmgui("fix", "select-gpu", "--gpu", older, "--yes", "--python", shared("tf12"), status=2)
    assert "not given to this job" in refusal["error"]


def test_an_environment_that_needs_activation_is_told_so(simulate, private, monkeypatch):
    simulate("healthy")
    toolkits = os.environ["LD_LIBRARY_PATH"]
    simulate("no-toolkit")
    python = private("tf115")
    scripts = python.parents[1] / "etc/conda/activate.d"
    scripts.mkdir(parents=True)
    (scripts / "cuda.sh").write_text(f"export LD_LIBRARY_PATH={toolkits}")
    report = check(python)
    assert "only when it is activated" in report["summary"]
    assert trials(report)[0] == ("library-path", "passed")
