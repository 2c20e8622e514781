"""An error in the user's own code gets its line, and advice about that very error."""

import sys

import pytest

from gemmgui.logs.reader import read_text
from gemmgui.output.blocks import as_text, diagnosis_blocks
from gemmgui.workflows.explain import explain
from tests.support.commands import gemmgui, python_says
from tests.support.cure import cure


def explained(program, code):
    path = program(f"import os\n{code}\n")
    return explain(
        read_text(python_says(sys.executable, f"import runpy; runpy.run_path({str(path)!r})").stderr)
    )


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("print(modle)", "Nothing is called modle"),
        ("{'loss': 1}['val']", "no key or column 'val'"),
        ("[][3]", "The list is shorter"),
        ("None.shape", "A value in this line is None"),
        ("xrange(3)", "write range for xrange"),
        ("from pytest import gone", "The installed pytest has nothing called gone"),
        ("from os import gone", "imports from has nothing called gone"),
        ("1 / 0", "divides by zero"),
        ("range(10 / 2)", "write // in place of /"),
        ("'epoch ' + 1", "Put str() around"),
        ("1 - 'a'", "- cannot combine a value of type int with one of type str"),
        ("float('label')", "'label' is not a number"),
        ("a, b = 1, 2, 3", "has 2 names"),
        ("raise ValueError('could not be broadcast together with shapes (3,) (4,)')", "(3,) and (4,)"),
        ("raise ValueError('unheard of')", "line 2 of train.py"),
    ],
)
def test_the_advice_is_about_the_error(program, code, advice):
    report = explained(program, code)
    assert (report.failing_line.number, report.failing_line.code) == (2, code)
    assert advice in " ".join(str(step.text) for step in report.findings[0].steps)


def test_the_terminal_shows_the_line_too(program):
    text = as_text(diagnosis_blocks(explained(program, "print(modle)")))
    assert "Your program stopped at line 2 of train.py\n      print(modle)" in text


def test_a_notebooks_line_is_quoted_from_its_traceback():
    log = """NameError                                 Traceback (most recent call last)
Cell In[4], line 2
      1 epochs = 5
----> 2 modle.fit(x, y)

NameError: name 'modle' is not defined"""
    line = explain(read_text(log)).failing_line
    assert (str(line.place), line.code) == ("code cell 4, line 2", "modle.fit(x, y)")


def test_advice_on_a_cell_names_no_file():
    log = """Exception                                 Traceback (most recent call last)
Cell In[4], line 2
----> 2 check(x)

ValueError: unheard of"""
    assert "line 2 of that cell" in str(explain(read_text(log)).findings[0].steps[0].text)


def test_the_programs_own_np_object_is_not_blamed_on_tensorflow(shared, program):
    path = program("import numpy as np\nimport tensorflow\nprint(np.object)")
    (finding,) = cure(shared("tf210"), path, mode="--dry-run", status=1)["findings"]
    assert (finding["cause"], finding["confidence"]) == ("not-a-gpu-problem", "confirmed")
    assert "np.object" in finding["summary"]


@pytest.mark.parametrize("line", ["print 'yo'", 'print "Time: ", len([])'])
def test_python_2_is_named_and_no_other_packages_are_offered_for_it(shared, program, line):
    program(f"import os\n{line}", "lstm.py")
    path = program("import lstm\nimport tensorflow as tf\nlambda: tf.placeholder")
    report = cure(shared("tf210"), path, mode="--dry-run", status=1)
    assert ("Python 2" in report["findings"][0]["steps"][0], report["fixes"]) == (True, [])


QUOTED = "Layer Attention has arguments ['units'] in `__init__` and therefore must override `get_config()`."
TRAINS_ON = "Epoch 1/2\n1/1 [==============================] - 3s 3s/step - loss: 0.1022"


def test_an_error_that_tensorboard_ignores_is_not_the_cause():
    log = f"WARNING:tensorflow:Model failed to serialize as JSON. Ignoring... \n{QUOTED}\n{TRAINS_ON}"
    report = explain(read_text(log))
    assert [each.entry for each in report.findings if each.entry] == []
    assert "TensorBoard cannot draw" in str(report.harmless[0])


@pytest.mark.parametrize(("printed", "is_named"), [((QUOTED, TRAINS_ON), False), ((TRAINS_ON, QUOTED), True)])
def test_nor_is_one_that_a_program_trains_on_after(venv, program, printed, is_named):
    path = program(f"print(*{printed!r}, sep='\\n')")
    entries = [each["entry"] for each in gemmgui("run", "--python", venv, path)["findings"]]
    assert ("model-layer-needs-get-config" in entries) == is_named
