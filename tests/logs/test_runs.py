"""A text of several runs, and text that has been through a web page or a notebook."""

import io
import json

import pytest

from gemmgui.logs.reader import read_stream, read_text
from gemmgui.workflows.explain import explain
from tests.support.logs import BLAS_940M, HEALTHY
from tests.support.saved_forms import FORMS

TRACEBACK = 'Traceback (most recent call last):\n  File "train.py", line 1, in <module>\n'
MENDED = TRACEBACK + "TypeError: Descriptors cannot not be created directly.\n"
TRAINED = HEALTHY + "10/10 [====] - 4s 2ms/step - loss: 0.1\n"
BETWEEN = [
    "",
    "(tf) D:\\work>python train.py\n",
    "me@pc:~$ python train.py\n",
    "Process finished with exit code 1\n",
]


def causes(text):
    return [finding.cause for finding in explain(read_text(text)).findings]


@pytest.mark.parametrize("between", BETWEEN)
@pytest.mark.parametrize("form", FORMS)
def test_only_the_last_run_is_diagnosed_and_the_others_are_mentioned(between, form):
    report = explain(read_stream(io.BytesIO(FORMS[form](MENDED + between + BLAS_940M)), form))
    found = [finding.cause for finding in report.findings]
    assert (found[0], "tensorflow-broken" in found) == ("memory-preallocated", False)
    assert "holds 2 runs" in str(report.notes[0])


@pytest.mark.parametrize("between", BETWEEN[1:])
def test_a_last_run_that_trains_is_well(between):
    assert explain(read_text(BLAS_940M + between + TRAINED)).verdict == "ok"


def test_the_card_that_an_earlier_run_named_is_still_known():
    log = read_text(BLAS_940M + TRACEBACK + "NameError: name 'x' is not defined")
    assert (log.earlier_runs, log.gpus[0].name, log.shapes) == (1, "GeForce 940M", ())


@pytest.mark.parametrize(
    "after",
    [
        "\nDuring handling of the above exception, another exception occurred:\n\n"
        + TRACEBACK
        + "OSError: x",
        "Exception ignored in: <bound method BaseSession.__del__>\n"
        + TRACEBACK
        + "TypeError: 'NoneType' object is not callable",
        TRACEBACK + "subprocess.CalledProcessError: Command returned non-zero exit status 1.",
        "D:\\work>python --version\nPython 3.5.2",
    ],
    ids=["chained", "at exit", "a launcher", "a look at the machine"],
)
def test_what_follows_a_failure_in_the_same_run_does_not_replace_it(after):
    assert (causes(BLAS_940M + after)[0], read_text(BLAS_940M + after).earlier_runs) == (
        "memory-preallocated",
        0,
    )


def cell(count, text):
    return {
        "cell_type": "code",
        "execution_count": count,
        "outputs": [{"output_type": "stream", "text": text}],
    }


def test_a_notebooks_last_run_is_the_cell_that_ran_last():
    assert causes(json.dumps({"cells": [cell(9, BLAS_940M), cell(2, MENDED)]}))[0] == "memory-preallocated"


@pytest.mark.parametrize("is_whole", [True, False])
def test_the_prose_of_a_large_notebook_is_not_read(is_whole):
    prose = {"cell_type": "markdown", "source": ["Yesterday:\n", "CUDA_ERROR_LAUNCH_TIMEOUT"]}
    picture = {"outputs": [{"data": {"image/png": "A" * (17 << 20 if is_whole else 9)}}]}
    text = json.dumps({"cells": [prose, picture, cell(1, BLAS_940M)]}, indent=1)
    assert causes(text if is_whole else text[:-20]) == causes(BLAS_940M)


def test_a_folders_name_keeps_its_full_width_brackets():
    assert read_text(BLAS_940M.replace("homework", "作业（2）")).user_file == "D:\\作业（2）\\mnist.py"


NO_CUDA = "Could not load dynamic library 'cudnn64_8.dll'\nSkipping registering GPU devices...\n"


@pytest.mark.parametrize("between", [*BETWEEN[1:], "oneDNN custom operations are on.\n"])
def test_a_run_that_found_no_gpu_gives_way_to_one_that_did(between):
    assert explain(read_text(NO_CUDA + between + HEALTHY)).verdict == "ok"


@pytest.mark.parametrize("earlier", [NO_CUDA, "Segmentation fault (core dumped)\n"])
def test_a_run_that_ended_with_no_traceback_gives_way_to_a_later_failure(earlier):
    found = causes(earlier + BETWEEN[1] + BLAS_940M)
    assert (found[0], "library-missing" in found) == ("memory-preallocated", False)


def test_a_worker_that_starts_is_no_new_run():
    log = read_text(NO_CUDA + "oneDNN custom operations are on.\n10/10 - 4s 2ms/step - loss: 0.1")
    assert (log.earlier_runs, log.missing) == (0, ("cudnn64_8.dll",))
