"""What a rehearsal keeps, where it stops, and which errors it blames on its own shortening."""

import os
from pathlib import Path

import pytest

from gemmgui.experiments.scratch import with_real_paths
from gemmgui.fixes.corrections.batch_sites import failing_call
from gemmgui.machine.environments import inspect
from tests.support.commands import snapshot
from tests.support.programs import GRAPH, SMALL_MODEL
from tests.support.rehearsing import rehearse

# It stands for a framework, since only the calls of one count as steps.
TORCH = """import types
class Module: pass
nn, cuda = types.SimpleNamespace(Module=Module), types.SimpleNamespace(is_available=bool, is_initialized=bool)
"""
LONG = "import torch.autograd\nlosses, best = [], {}\nfor step in range(10**9): torch.autograd.backward()\n"


@pytest.mark.posix
def test_a_command_that_cannot_be_contained_is_not_run(venv, program):
    path = program("import os\nprint('begun')\nos.system('perl -e \"unlink q(train.py)\"')\nprint('went on')")
    run, printed = rehearse(venv, path)
    assert (printed, path.exists()) == ("begun\n", True)
    assert "From line 3 of train.py on" in str(run.unchecked.note)
    assert "perl" in str(run.unchecked.note)


def test_a_twins_path_is_shown_as_the_real_one_also_where_its_start_is_cut_off(tmp_path):
    scratch, real = tmp_path / "gemmgui-0a1b2c", tmp_path / "作业 1" / "train.py"
    twin = scratch / "t" / real.drive.strip(":") / real.relative_to(real.anchor)
    for shown in (twin, twin.relative_to(tmp_path.parent), twin.relative_to(tmp_path)):
        assert with_real_paths(f"(defined at {shown}:37)", scratch) == f"(defined at {real}:37)"


def test_only_a_librarys_download_is_kept(shared, program, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".keras").mkdir()
    (tmp_path / "digits.txt").write_text("0123")
    fetch = f"data = tf.keras.utils.get_file('digits.txt', {(tmp_path / 'digits.txt').as_uri()!r})\n"
    path = program(SMALL_MODEL + fetch + "open(data, 'w').write('spoilt'); open(data + '.mine', 'w')")
    before = snapshot(path.parent)
    assert rehearse(shared("tf210-cpu"), path)[0].passed
    assert os.listdir(tmp_path / ".keras" / "datasets") == ["digits.txt"]
    assert ((tmp_path / ".keras/datasets/digits.txt").read_text(), snapshot(path.parent)) == ("0123", before)


@pytest.mark.parametrize(
    ("ending", "is_excused"),
    [
        ("losses[5000]", True),
        ("1 / len(losses)", True),
        ("min(losses)", True),
        ("open('epoch-50.ckpt')", True),
        ("best[50]", True),
        ("if losses:\n    top = 1\nprint(top)", True),
        ("if not losses:\n    raise RuntimeError('too soon')", True),
        ("open('labels.csv')", False),
        ("best['acc']", False),
        ("print(modle)", False),
        ("import no_such_package", False),
        ("'a' + 1", False),
    ],
)
def test_an_error_after_a_cut_is_excused_only_if_the_cut_could_explain_it(venv, program, ending, is_excused):
    library = Path(inspect(str(venv)).site_packages, "torch")
    library.mkdir()
    (library / "__init__.py").write_text(TORCH)
    (library / "autograd.py").write_text("def backward(): pass")
    run, _ = rehearse(venv, program(LONG + ending))
    assert (run.steps > 0, run.passed, bool(run.unchecked)) == (True, is_excused, is_excused)


@pytest.mark.parametrize("rows", ["np.ones((20, 400))", "[[1] * 400] * 20"])
def test_the_batch_of_a_call_is_known_also_if_the_program_then_crashes(shared, program, rows):
    keep = "keep = tf.placeholder('float32')\n"
    path = program(GRAPH + keep + f"session.run(update, {{feed: {rows}, keep: 0.5}})\nimport os; os.abort()")
    run, _ = rehearse(shared("tf115"), path)
    assert (failing_call(run).size, failing_call(run).weights) == (20, ((400, 800),))
