"""A program that works does so in a rehearsal too, and its errors are shown as Python shows them."""

import json
import os

import pytest

from tests.support import rehearsing
from tests.support.programs import notebook


@pytest.fixture
def rehearse(tmp_path):
    def run(python, text, name="train.py"):
        folder = tmp_path / "作业 1"
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
        ran, _ = rehearsing.rehearse(python, folder / name, "a b")
        return ran, sorted(set(os.listdir(folder)) - {name})

    return run


LANGUAGE = """
import asyncio, os
class Base:
    def __init_subclass__(cls, name): cls.name = name
class Named(Base, name="n"):
    squares = [int(i) ** 2 for i in range(3)]
    while len(squares) < 4: squares.append(9)
assert (Named.name, Named.squares) == ("n", [0, 1, 4, 9])
os.mkdir("once")
def counted(limit):
    n = 0
    while n < limit:
        n += abs(1)
        if n % 2 == 0: continue
        if n == 5: break
    else:
        return "ran out", n
    return "broke", n
assert [counted(0), counted(4), counted(9)] == [("ran out", 0), ("ran out", 4), ("broke", 5)]
for outer in range(2):
    while print(): pass
    else: break
assert outer == 0
rest = iter(range(5))
for first in rest:
    if abs(first) == 1: break
assert list(rest) == [2, 3, 4]
async def numbers():
    for n in range(2): yield abs(n)
async def gather(): return [abs(n) async for n in numbers()]
assert asyncio.run(gather()) == [0, 1]
assert not [name for name in globals() if "gemmgui" in name]
"""
BRANCHES = "x = 599\nfor _ in [1]:\n if x == 0: y = 0\n"
BRANCHES += "".join(f" elif x == {n}: y = abs({n})\n" for n in range(1, 600)) + "assert y == 599"


@pytest.mark.parametrize("code", [LANGUAGE, BRANCHES], ids=["language", "600 branches"])
def test_python_means_what_it_did_and_every_rehearsal_starts_afresh(venv, rehearse, code):
    for _ in range(2):
        run, written = rehearse(venv, code)
        assert (run.status, run.unchecked, written) == ("passed", None, []), run.log.excerpt


def test_a_notebook_of_format_3_runs(venv, rehearse):
    cells = [
        {"cell_type": "code", "input": ["a = 1\n", "b = 2"]},
        {"cell_type": "code", "input": "a / (b - 2)"},
    ]
    run, _ = rehearse(venv, json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}), "old.ipynb")
    assert (run.log.user_file, "ZeroDivisionError" in run.log.excerpt) == ("Cell In[2]", True)


def test_nothing_waits_for_a_window_or_a_key(shared, rehearse):
    code = (
        "import cv2, matplotlib, numpy as np\nmatplotlib.use('TkAgg')\nimport matplotlib.pyplot as plt\n"
        "plt.plot([1, 2]); plt.show(); plt.pause(9999); input('Press Enter')\n"
        "while cv2.waitKey(0) != 27: cv2.imshow('a', np.zeros((2, 2)))\ncv2.destroyAllWindows()"
    )
    run, _ = rehearse(shared("tf210-pictures"), code)
    assert (run.status, run.unchecked) == ("passed", None), run.log.excerpt


@pytest.mark.parametrize("code", ["x = 1\nint(input())", "x = 1\nwhile input() != 'quit': pass"])
def test_an_answer_that_only_a_person_has_is_no_bug(venv, rehearse, code):
    run, _ = rehearse(venv, code)
    assert (run.unchecked.why.id, run.unchecked.start.values["line"]) == ("unchecked.person", 2)
    assert "Error" not in run.log.excerpt


def test_a_program_that_never_trains_runs_to_its_end_as_itself(venv, rehearse):
    code = (
        "import pickle, sys\nclass A: pass\npickle.dumps(A())\nopen(__name__ + sys.argv[1], 'w')\nsys.exit()"
    )
    run, written = rehearse(venv, code)
    assert (run.status, run.steps, written) == ("passed", 0, [])


def test_an_error_is_shown_at_the_programs_own_line(venv, rehearse):
    run, _ = rehearse(venv, "x = 1\nprint(x / 0)")
    assert (run.status, run.log.user_line, "gemmgui" in run.log.excerpt) == ("failed", 2, False)


CELLS = [
    "%matplotlib inline\nimport os\n!echo one> made.txt\n%env COURSE=deep",
    "%%writefile helper.py\nN = 5",
    "%%time\nimport helper\nrest = (helper.N\n% 3)\ndisplay(rest)",
    "assert (os.environ['COURSE'], rest) == ('deep', 2)\nundefined",
]


def assert_ran_every_cell(run, written):
    assert (run.status, run.log.user_file, run.log.user_line) == ("failed", "Cell In[4]", 2), run.log.excerpt
    assert "NameError" in run.log.excerpt
    assert not written


def test_a_notebook_runs_without_ipython(venv, rehearse):
    assert_ran_every_cell(*rehearse(venv, notebook(*CELLS), "a.ipynb"))


def test_a_notebook_runs_with_ipython(shared, rehearse):
    run, written = rehearse(shared("tf210-jupyter"), notebook(*CELLS), "a.ipynb")
    assert_ran_every_cell(run, written)
    assert "Wall time" in run.log.excerpt
