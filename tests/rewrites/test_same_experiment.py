"""The original with the packages of its year, and the rewrite with today's, on the CPU."""

import json
import subprocess

import pytest

from tests.rewrites.old_programs import OF_KERAS, PROGRAMS
from tests.support.rewriting import rewrite, update_for

pytestmark = pytest.mark.downloads
PRINTS = "import json\nprint()\nprint(json.dumps(facts))\n"


def facts(python, path):
    done = subprocess.run([python, path], cwd=path.parent, capture_output=True, text=True)
    assert done.returncode == 0, path.read_text("utf-8") + done.stderr[-3000:]
    for made in (each for each in path.parent.iterdir() if each != path and each.is_file()):
        made.unlink()
    return json.loads(done.stdout.splitlines()[-1])


def flat(value):
    """Its numbers, with the length of each list, so that shapes count too."""
    return [len(value), *(n for each in value for n in flat(each))] if isinstance(value, list) else [value]


@pytest.mark.parametrize("today", ["tf210-slim", "tf222-keras2"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_it_is_the_same_experiment_and_a_second_pass_changes_nothing(name, today, shared, tmp_path):
    year, text = PROGRAMS[name]
    path = tmp_path / "train.py"
    path.write_text(OF_KERAS + text + PRINTS)
    before = facts(shared(year), path)
    assert bool(rewrite(shared(today), path)) != today.startswith(year)
    assert flat(facts(shared(today), path)) == pytest.approx(flat(before), rel=1e-3, abs=1e-5)
    assert update_for(shared(today), path) is None, path.read_text()


BY_NAME = """from keras.models import Sequential
from keras.layers.core import Dense
from keras.optimizers import sgd
import numpy
model = Sequential([Dense(2, input_shape=(2,)), Dense(2), Dense(2, name="last")])
{}
facts = model.predict(numpy.ones((1, 2)), verbose=0).tolist()
"""


@pytest.mark.parametrize("today", ["tf210-slim", "tf222-keras2"])
def test_an_old_file_of_weights_loads_into_the_same_layers(today, shared, program, tmp_path):
    weights = str(tmp_path / "old.h5")
    path = program(BY_NAME.format(f"model.save_weights({weights!r})") + PRINTS)
    before = facts(shared("tf115-tutorials"), path)
    program(BY_NAME.format(f"model.load_weights({weights!r}, by_name=True)") + PRINTS)
    rewrite(shared(today), path)
    assert flat(facts(shared(today), path)) == pytest.approx(flat(before), rel=1e-4)
    assert update_for(shared(today), path) is None
