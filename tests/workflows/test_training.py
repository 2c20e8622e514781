"""`check` agrees with what an ordinary Keras program really does on each machine."""

import subprocess

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request
from gemmgui.logs.reader import read_text
from gemmgui.machine.compatibility import release, version
from gemmgui.machine.environments import inspect
from gemmgui.workflows.check import retest
from tests.support import host
from tests.support.commands import causes, gemmgui, outcome, trains, trials
from tests.support.environments import STARTING_VARIABLES

RNN_LOG = b"InternalError: Failed to call ThenRnnBackward with model config: [rnn_mode]: 2"


def check(python, *more, **options):
    return gemmgui("check", "--python", python, *more, **options)


@pytest.mark.parametrize(
    ("scenario", "name"),
    [("healthy", "tf115"), ("healthy", "tf210"), ("healthy", "tf222"), ("940m", "tf115"), ("940m", "tf210")],
)
def test_where_keras_trains_the_test_passes(simulate, private, scenario, name):
    simulate(scenario)
    python = private(name)
    if scenario == "940m":
        gemmgui("fix", "memory-growth", "--yes", "--python", python)
    report = check(python)
    assert (trains(python), report["verdict"], report["findings"]) == (True, "ok", [])
    assert (report["test"]["step"], "trained a small network" in report["summary"]) == ("train", True)


@pytest.mark.parametrize(
    ("scenario", "name", "cause", "said", "advised"),
    [
        ("healthy", "tf222-no-nvcc", "library-missing", "nvcc-cu12", "pip install nvidia-cuda-nvcc-cu12"),
        ("half-a-cudnn", "tf210", "library-missing", "libcudnn_cnn_train.so.8", "Copy all of them"),
        ("5070", "tf222", "gpu-too-new", "RTX 5070", "KERAS_BACKEND"),
        ("healthy", "tf210-keras3", "tensorflow-broken", "keras 3.3.3", "keras<2.11"),
    ],
)
def test_where_keras_cannot_train_the_test_says_why(simulate, shared, scenario, name, cause, said, advised):
    if host.has_toolkit():
        pytest.skip("this machine's CUDA toolkit could not be hidden")
    simulate(scenario)
    report = check(shared(name))
    assert (trains(shared(name)), causes(report)) == (False, [cause])
    assert said in report["summary"]
    assert advised in " ".join(report["findings"][0]["steps"])


def test_a_card_that_spins_is_not_taken_for_a_driver_that_compiles(simulate, shared):
    """tests/experiments/test_patience.py has the limits that apply without --timeout."""
    simulate("healthy", fault="spin")
    report = check(shared("tf115"), "--timeout", "12")
    assert (causes(report), outcome(report)[0], trials(report)[0]) == (
        ["gpu-fault"],
        "timed-out",
        ("use-cpu", "passed"),
    )


@pytest.mark.parametrize("name", ["tf115", "tf210", "tf222"])
def test_an_lstm_is_replayed_when_the_log_failed_in_one(simulate, shared, name):
    simulate("healthy", rnn_mib=2000)
    report = check(shared(name), "--log", "-", given=RNN_LOG)
    assert (report["test"]["status"], report["test"]["step"]) == ("failed", "recur")
    assert (causes(report)[0], trials(report)[0]) == ("memory-preallocated", ("memory-growth", "passed"))


def test_the_test_after_a_fix_replays_the_lstm_too(simulate, private):
    simulate("healthy")
    request = Request(environment=inspect(str(private("tf115"))), log=read_text(RNN_LOG.decode()))
    report = retest(request, Observer())
    assert (report.verdict, report.test.stage) == ("ok", "recur")


@pytest.mark.parametrize(("name", "tensorflow"), [("tf115", "1.15"), ("tf210", "2.10")])
def test_the_tables_cudnn_is_one_that_the_release_accepts(simulate, shared, name, tensorflow):
    major, minor = version(release(tensorflow).cudnn)
    simulate("healthy", cudnn_version=major * 1000 + minor * 100)
    assert check(shared(name))["verdict"] == "ok"


def test_a_refused_allocation_that_tensorflow_got_over_is_no_fault(simulate, shared):
    simulate("healthy", withheld_mib=1500)
    report = check(shared("tf115"))
    assert (report["verdict"], report["trials"]) == ("ok", [])
    assert any("did no harm" in note for note in report["notes"])


def test_what_the_driver_compiled_is_kept_for_the_trials(simulate, shared, monkeypatch):
    simulate("940m", jit_seconds=1, jit_mib=900)
    check(shared("tf12"))
    monkeypatch.setenv("GPUSIM_JIT_SECONDS", "3600")
    assert trials(check(shared("tf12"), "--timeout", "60"))[0] == ("memory-growth", "passed")


def test_the_users_keras_settings_do_not_fail_the_test(simulate, shared, home):
    simulate("healthy")
    (home / ".keras").mkdir()
    (home / ".keras" / "keras.json").write_text('{"backend": "torch", "image_data_format": "channels_first"}')
    assert check(shared("tf222"))["verdict"] == "ok"


def test_the_command_for_a_clash_mends_it(simulate, private):
    simulate("healthy")
    python = private("tf210-keras3", "plain")
    step, afterwards = check(python)["findings"][0]["steps"]
    assert "restart the kernel" in afterwards
    subprocess.run(step.removeprefix("Run: "), shell=True, check=True, env=STARTING_VARIABLES)
    assert check(python)["verdict"] == "ok"
