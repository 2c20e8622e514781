"""When a Keras program is moved to PyTorch, and that it then trains there."""

from dataclasses import replace

import pytest

from gemmgui.experiments.request import Setup
from gemmgui.fixes.corrections.keras_on_pytorch import KerasOnPytorch
from gemmgui.fixes.situation import Situation
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import Framework, System
from gemmgui.model.machine import Gpu, Installation, Machine
from gemmgui.project.keras_backends import lines_that_need_tensorflow
from gemmgui.project.project import Project
from tests.support.commands import gemmgui, python_says, snapshot
from tests.support.cure import cure, proven, run_as_told
from tests.support.environments import lend_packages
from tests.support.programs import KERAS_TUTORIAL

IMPORTS = "import tensorflow as tf\nfrom tensorflow import keras\nfrom keras import backend as K\n"


@pytest.mark.parametrize(
    ("code", "needs_it"),
    [
        ("data = tf.data.Dataset.range(9).map(lambda x: tf.cast(x, tf.float32))", False),
        ("def prepare(x):\n    return tf.image.resize(x, (8, 8))\ndata.map(prepare)", False),
        ("tf.random.set_seed(1); K.clear_session(); print(tf.nn.softmax(model.predict(x)))", False),
        ("with tf.GradientTape() as tape: pass", True),
        ("keras.layers.Dense(3, activation=tf.nn.relu)", True),
        ("keras.layers.Lambda(lambda x: tf.square(x))", True),
        ("def loss(a, b):\n    return K.mean(a - b)\nmodel.compile(loss=loss)", True),
        ("class Own(keras.layers.Layer):\n    def call(self, x):\n        return tf.matmul(x, x)", True),
    ],
)
def test_only_operations_on_the_model_need_tensorflow(program, code, needs_it):
    assert bool(list(lines_that_need_tensorflow(Project.read(program(IMPORTS + code))))) == needs_it


@pytest.fixture
def on_windows(venv, index, program):
    index.publish("keras", "3.11.0")
    index.install(venv, "keras")

    def situation(capability, code, chosen=Framework.TENSORFLOW):
        machine = Machine(
            system=System.WINDOWS, driver="581.57", gpus=(Gpu(name="RTX", capability=capability),)
        )
        environment = replace(inspect(str(venv)), tensorflow="2.22.0", python_version="3.12.4")
        setup = Setup(machine=machine, environment=environment, installation=Installation(), framework=chosen)
        return Situation(setup=setup, being_cured=Project.read(program(code)))

    return situation


def test_an_rtx_50_on_windows_gets_one_line_and_a_download(on_windows):
    situation = on_windows("12.0", '"""Homework."""\nimport sys\n' + IMPORTS)
    (fix,) = KerasOnPytorch.propose(situation)
    lines = situation.being_cured.entry.edited(fix.edits).text.splitlines()
    assert ("KERAS_BACKEND" in lines[2], lines[3:], fix.lacks) == (True, IMPORTS.splitlines(), ("torch",))


def test_tensorflow_2_10_comes_first_where_it_would_serve(on_windows):
    assert not KerasOnPytorch.propose(on_windows("8.6", IMPORTS))
    assert "comes first" in str(KerasOnPytorch.why_not(on_windows("8.6", IMPORTS)))
    assert KerasOnPytorch.propose(on_windows("8.6", IMPORTS + "keras.ops.ones(3)"))
    assert KerasOnPytorch.propose(on_windows("8.6", IMPORTS, Framework.PYTORCH))


def test_the_line_that_needs_tensorflow_is_named(on_windows):
    situation = on_windows("12.0", IMPORTS + "tape = tf.GradientTape()")
    assert not KerasOnPytorch.propose(situation)
    assert "line 4" in str(KerasOnPytorch.why_not(situation))


def test_old_code_is_brought_to_keras_3_and_then_to_pytorch(simulate, private, shared, program):
    python = private("tf222")
    lend_packages(shared("torch"), python)
    simulate("5070")
    report = cure(python, program(KERAS_TUTORIAL.replace("Adam(", "Adam(lr=0.01")))
    assert (set(proven(report)), report["program"]["device"]) == ({"update-code", "keras-on-pytorch"}, "gpu")
    assert run_as_told(report).stdout.endswith("torch []\n")
    assert python_says(python, "import keras; print(keras.backend.backend())").stdout == "tensorflow\n"


@pytest.mark.downloads
def test_pytorch_is_downloaded_for_it_and_undo_takes_all_back(simulate, private, program):
    python, path = private("tf222"), program(KERAS_TUTORIAL)
    simulate("5070")
    before = snapshot(python.parents[1], "lib/python3.11/site-packages/*")
    report = cure(python, path)
    assert (proven(report), report["program"]["device"]) == (["repair-packages", "keras-on-pytorch"], "gpu")
    gemmgui("undo", "--python", python)
    assert (snapshot(python.parents[1], "lib/python3.11/site-packages/*"), list(path.parent.iterdir())) == (
        before,
        [path],
    )
