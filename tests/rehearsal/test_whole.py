"""A rehearsal stops once the program trains, however it trains, and before it saves."""

import os

import pytest

from gemmgui.experiments.bench import open_bench
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.rehearsal import Rehearsal
from gemmgui.experiments.source import Source
from gemmgui.i18n.messages import msg
from gemmgui.machine.environments import inspect
from gemmgui.model.request import Request
from gemmgui.model.settings import Overrides
from tests.support.programs import GRAPH, SMALL_MODEL, notebook

TAPE = """
def step():
    with tf.GradientTape() as tape:
        loss = tf.reduce_sum(model(x))
    weights = model.trainable_weights
    model.optimizer.apply_gradients(zip(tape.gradient(loss, weights), weights))
"""
# Way: (the program, how many steps it gets).
WAYS = {
    "fit": (
        SMALL_MODEL
        + "saver = tf.keras.callbacks.ModelCheckpoint('a.weights.h5', save_weights_only=True, save_freq=1)\n"
        "model.fit(x, y, 2, 10**6, 0, [saver])",
        3,
    ),
    "a short epoch": (SMALL_MODEL + "model.fit(x, y, batch_size=64, epochs=10**6)", 1),
    "train_on_batch": (SMALL_MODEL + "while True: model.train_on_batch(x, y)", 3),
    "saves at once": (
        SMALL_MODEL + "while True: model.train_on_batch(x, y); model.save_weights('a.weights.h5')",
        1,
    ),
    "tape": (SMALL_MODEL + TAPE + "while True: step()", 3),
    "compiled tape": (SMALL_MODEL + TAPE + "step = tf.function(step)\nwhile True: step()", 3),
    "manager": (
        SMALL_MODEL
        + TAPE
        + "manager = tf.train.CheckpointManager(tf.train.Checkpoint(model=model), '.', 1)\n"
        "while True: step(); manager.save()",
        1,
    ),
    "session": (GRAPH + "while True: session.run(loss, batch); session.run({'a': [loss, update]}, batch)", 3),
    "saver": (GRAPH + "while True: update.run(batch, session); saver.save(session, './a')", 1),
    "standalone Keras": (
        "import numpy as np, keras\nmodel = keras.models.Sequential([keras.layers.Dense(2, input_dim=8)])\n"
        "model.compile('sgd', 'mse')\nmodel.fit(np.ones((64, 8)), np.ones((64, 2)), 2, 10**6)",
        3,
    ),
}
ON_EACH = {
    "tf12": ["session", "saver", "standalone Keras"],
    "tf115": ["fit", "saves at once", "saver"],
    "tf210": ["fit", "a short epoch", "train_on_batch", "tape", "compiled tape", "manager", "session"],
    "tf222": ["fit", "saves at once", "compiled tape", "manager"],
}


@pytest.fixture
def rehearse(tmp_path):
    def run(python, text, name="train.py", timeout=200):
        folder = tmp_path / "作业 1"
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
        request = Request(environment=inspect(str(python)), timeout=timeout)
        with open_bench(Observer()) as bench:
            ran = bench.run(
                Rehearsal(request, Source.read(folder / name), ["a b"]), Overrides(), msg("run.test")
            )
        return ran, sorted(set(os.listdir(folder)) - {name})

    return run


@pytest.mark.parametrize(("name", "way"), [(name, way) for name, ways in ON_EACH.items() for way in ways])
def test_it_stops_after_a_few_steps_and_saves_nothing(simulate, shared, rehearse, name, way):
    simulate("healthy")
    run, written = rehearse(shared(name), WAYS[way][0])
    assert (run.status, run.device, run.steps, written) == ("passed", "gpu", WAYS[way][1], []), (
        run.log.excerpt[-2000:]
    )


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
