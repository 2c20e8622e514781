"""What a pasted log is told agrees with the log, and with itself."""

import re

import pytest

from gemmgui.cli.reports import report_text
from gemmgui.logs.known_errors import KNOWN_ERRORS
from gemmgui.logs.reader import read_text
from gemmgui.output.steps import are_in_order
from gemmgui.output.ways_to_fix import Kind, ways_to_fix
from gemmgui.workflows.explain import explain
from tests.support.logs import BLAS_940M, DECIDABLE

SAMPLES = {error.id: error.sample for error in KNOWN_ERRORS}
ON_WINDOWS = "C:\\Users\\me\\AppData\\Local\\Programs\\Python\\Python{}\\python.exe train.py\n"
ON_LINUX = "Ubuntu\n/home/me/venv/lib/python{}/site-packages/tool.py\n"
GEMM_IN_1X = (
    'File "/env/site-packages/tensorflow/python/client/session.py", line 1365, in _do_call\n'
    "InternalError: Blas GEMM launch failed : m=20, n=800, k=400\n"
)


def report(text):
    return explain(read_text(text))


def shown(text):
    return report_text(report(text))


def first_steps(text):
    return " ".join(str(step.text) for step in report(text).findings[0].steps)


@pytest.mark.parametrize(
    ("paste", "cause", "command"),
    [
        ("2.15.0\n[]", "cpu-only-build", "tensorflow==2.10.*"),
        ("Tensor Flow Version: 2.12.0\nGPU is NOT AVAILABLE", "cpu-only-build", "tensorflow==2.10.*"),
        ("TensorFlow version: 1.14.0\nGPU available: False", "cpu-only-build", "tensorflow-gpu==1.14.*"),
        ("2.10.0\nNum GPUs Available:  0", "library-missing", "cudatoolkit=11.2 cudnn=8.1.0"),
        ("tensorflow==2.3.0\n未检测到GPU", "library-missing", "cudatoolkit=10.1 cudnn=7.6.5"),
        ("Ubuntu\nTF version: 2.18.0\nGPUs: []", "library-missing", "tensorflow[and-cuda]==2.18.*"),
        ("Ubuntu\nTF version: 2.16.1\nNo GPU found", "library-missing", "tensorflow[and-cuda]==2.17.*"),
    ],
)
def test_a_version_and_no_gpu_gets_the_likeliest_cause_and_the_test(paste, cause, command):
    first = report(paste).findings[0]
    assert (first.cause, first.confidence) == (cause, "possible")
    assert command in first_steps(paste) and "gemmgui check" in shown(paste)


@pytest.mark.parametrize("paste", ["GPU available: True, used: False", "GPUs available: 1", "layers: []"])
def test_a_line_that_does_not_deny_a_gpu_is_not_read_so(paste):
    assert report("2.15.0\n" + paste).findings == ()


@pytest.mark.parametrize(("release", "python"), [("1.12.0", "3.6"), ("2.1.0", "3.7"), ("2.6.0", "3.9")])
def test_an_environment_has_the_python_of_the_release_that_pip_was_asked_for(release, python):
    said = first_steps(f"ERROR: No matching distribution found for tensorflow=={release}")
    assert set(re.findall(r"(?i)python[ =](3\.\d+)", said)) == {python}
    assert re.search(rf"conda activate tf\d+\npython -m pip install tensorflow(-gpu)?=={release}", said)


def test_nobody_is_sent_to_the_python_that_they_have():
    assert "conda create" not in first_steps(
        ON_WINDOWS.format(310) + SAMPLES["pip-tensorflow-release-unavailable"]
    )


@pytest.mark.parametrize(
    ("entry", "requirement", "last_python", "next_python"),
    [("numpy-removed-alias", "numpy<1.24", "3.11", "3.12"), ("numpy-2", "numpy<2", "3.12", "3.13")],
)
def test_no_version_is_advised_that_their_python_lacks(entry, requirement, last_python, next_python):
    assert requirement in shown(ON_LINUX.format(last_python) + SAMPLES[entry])
    assert requirement not in shown(ON_LINUX.format(next_python) + SAMPLES[entry])


@pytest.mark.parametrize(
    ("has", "error", "advice"),
    [
        ("Successfully installed numpy-1.26.4", SAMPLES["numpy-2"], '"numpy<2"'),
        ("tensorflow==2.10.1", SAMPLES["keras-name-missing"], "TF_USE_LEGACY_KERAS"),
        ("tensorflow==1.15.5", SAMPLES["keras-dim-ordering-renamed"], "conda create"),
        (
            "Overriding allow_growth setting because the TF_FORCE_GPU_ALLOW_GROWTH environment variable "
            "is set.",
            "CUBLAS_STATUS_ALLOC_FAILED",
            "emory growth",
        ),
        (
            "Successfully opened dynamic library cublas64_11.dll",
            "tensorflow==2.10.1\nCould not load dynamic library 'cudnn64_8.dll'",
            "Install CUDA",
        ),
    ],
)
def test_what_the_log_shows_that_they_have_is_not_advised(has, error, advice):
    assert (advice in shown(error), advice in shown(f"{has}\n{error}")) == (True, False)


@pytest.mark.parametrize("error", KNOWN_ERRORS, ids=lambda error: error.id)
def test_no_command_is_for_the_other_systems_shell(error):
    if not re.search(r"\.so\b|/lib|wsl|CUDA_HOME", error.sample):
        assert not re.search(r"`(export|unset|ulimit) ", first_steps(ON_WINDOWS.format(310) + error.sample))
    if not re.search(r"(?i)dll|\\|windows|win_", error.sample):
        assert "`set " not in first_steps(ON_LINUX.format("3.10") + error.sample)


def test_no_value_is_left_out_of_a_sentence():
    texts = [*SAMPLES.values(), *(text for _, text in DECIDABLE.values())]
    gaps = [
        re.findall(r"(?:About|CUDA|cuDNN|Python|TensorFlow|install) unknown", shown(each)) for each in texts
    ]
    assert not any(gaps)


def offered(text):
    return [offer.fixes[0] for offer in report(text).offers]


def test_a_fix_is_named_only_where_the_log_gives_reason():
    assert "tf1-mode" not in offered(SAMPLES["keras-3-weights-file-name"])
    assert "tf1-mode" in offered(SAMPLES["tf1-optimizer-names"])
    assert "select-gpu" not in offered(GEMM_IN_1X + "RTX 3080")
    assert "select-gpu" in offered(SAMPLES["no-such-device"] + "\nCUDA_VISIBLE_DEVICES=1")


def test_only_steps_that_are_all_taken_are_numbered():
    in_order = [
        are_in_order(report(SAMPLES[each]).findings[0].steps) for each in ("h5py-3", "keras-history-key")
    ]
    assert in_order == [True, False]


def test_a_log_that_cannot_decide_gets_each_causes_steps_in_both_faces():
    assert all(cure in shown(GEMM_IN_1X) for cure in ("nvidia-tensorflow", "ALLOW_GROWTH", "Shut Down All"))
    by_hand = [str(way.title) for way in ways_to_fix(report(GEMM_IN_1X)) if way.kind is Kind.BY_HAND]
    assert len(set(by_hand)) == 3


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("", "gpu-too-new"),
        ("2023-05-01 10:00:00.000000: I loaded\n", "gpu-too-new"),
        ("2018-05-01 10:00:00.000000: I loaded\n", "memory-preallocated"),
        ("2023-05-01 10:00:00.000000: I loaded\nGeForce GTX 1060\n", "memory-preallocated"),
        ("2018-05-01 10:00:00.000000: I loaded\nGeForce RTX 3060\n", "gpu-too-new"),
    ],
)
def test_the_card_or_else_the_date_decides_a_failed_gemm_in_1x(more, cause):
    assert report(more + GEMM_IN_1X).findings[0].cause == cause


def test_a_failed_gemm_with_no_card_and_no_date_says_how_to_tell():
    assert "The card's name decides" in shown(GEMM_IN_1X)
    assert "The card's name decides" not in shown(BLAS_940M)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("No module named 'cv2'", "install opencv-python"),
        ("module 'tensorflow' has no attribute 'placeholder'", "compat.v1"),
        ("'str' object has no attribute 'decode'", "h5py<3"),
        ("KeyError: 'val_acc'", "val_accuracy"),
        ("TypeError: 'NoneType' object is not subscriptable", "Copy the whole error"),
    ],
)
def test_a_bare_last_line_is_read_and_blames_nobody(line, said):
    assert said in first_steps(line) and report(line).findings[0].blamed_error is None


def test_the_same_line_under_the_users_own_frame_is_theirs():
    traceback = 'Traceback (most recent call last):\n  File "train.py", line 3, in <module>\n'
    assert (
        report(traceback + "AttributeError: 'str' object has no attribute 'decode'").findings[0].blamed_error
    )


def test_the_headline_names_the_library_that_failed():
    headline = str(report("Could not create cudnn handle: CUDNN_STATUS_ALLOC_FAILED").headline)
    assert "cuDNN" in headline and "cuBLAS" not in headline
