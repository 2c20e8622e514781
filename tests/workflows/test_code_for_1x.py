"""Programs written for TensorFlow 1.x, on TensorFlow 2."""

import subprocess

import pytest

from tests.support.commands import causes, gemmgui, snapshot
from tests.support.cure import cure, proven, run_as_told

GRAPH = """import numpy as np
import tensorflow as tf
x = tf.placeholder(tf.float32, [None, 400])
loss = tf.reduce_mean(tf.matmul(x, tf.Variable(tf.truncated_normal([400, 800]))))
step = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(6):
        session.run(step, {x: np.ones((20, 400))})
"""
STANDALONE_KERAS = """import numpy as np
from keras.models import Sequential
from keras.layers.core import Dense
from keras.optimizers import SGD
from keras.utils import np_utils
from keras.backend.tensorflow_backend import set_session
import tensorflow as tf
set_session(tf.Session(config=tf.ConfigProto()))
model = Sequential([Dense(2, activation="softmax", input_shape=(8,))])
model.compile(SGD(lr=0.01), "categorical_crossentropy")
model.fit(np.ones((64, 8)), np_utils.to_categorical(np.arange(64) % 2), batch_size=8)
"""
CONTRIB = GRAPH + "tf.contrib.layers.xavier_initializer()"
IS_EAGER = "import tensorflow as tf; print(tf.executing_eagerly(), hasattr(tf, 'placeholder'))"


def test_on_a_3080_graph_code_goes_from_1_15_to_training_on_2_10(
    simulate, private, program, monkeypatch, home
):
    simulate("3080")
    old, new, path = private("tf115"), private("tf210"), program(GRAPH)
    listing = home / ".conda" / "environments.txt"
    listing.parent.mkdir()
    listing.write_text(f"{new.parents[1]}\n", "utf-8")
    report = cure(old, path, status=1)
    assert (causes(report)[0], report["changed"]) == ("gpu-too-new", False)
    assert [fix["id"] for fix in report["fixes"]][:3] == ["other-environment", "new-environment", "use-cpu"]
    assert str(new) in report["fixes"][0]["code"]
    before = snapshot(new.parents[1], "lib/*/site-packages/_gemmgui*"), snapshot(path.parent)
    report = cure(new, path)
    assert (proven(report), report["program"]["device"]) == (["tf1-mode"], "gpu")
    done = run_as_told(report)
    assert (done.returncode, "Created device" in done.stderr) == (0, True)
    elsewhere = home / "other.py"
    elsewhere.write_text(IS_EAGER)
    assert subprocess.check_output([new, elsewhere], cwd=path.parent, text=True) == "True False\n"
    gemmgui("undo", "--python", new)
    assert (snapshot(new.parents[1], "lib/*/site-packages/_gemmgui*"), snapshot(path.parent)) == before


@pytest.mark.parametrize(
    ("name", "text", "fixes"),
    [
        ("tf210", STANDALONE_KERAS, {"tf1-mode"}),
        pytest.param("tf222", GRAPH, {"tf1-mode"}, marks=pytest.mark.downloads),
        pytest.param("tf222", STANDALONE_KERAS, {"tf1-mode", "repair-packages"}, marks=pytest.mark.downloads),
    ],
    ids=["Keras on 2.10", "a graph on 2.22", "Keras on 2.22"],
)
def test_it_trains_unchanged(simulate, private, program, monkeypatch, name, text, fixes):
    simulate("healthy")
    path = program(text)
    report = cure(private(name), path)
    assert (set(proven(report)), report["program"]["status"]) == (fixes, "trains")
    done = run_as_told(report)
    assert done.returncode == 0, done.stderr[-2000:]


@pytest.mark.parametrize(
    ("machine", "said", "titles"),
    [
        ("3080", "no official 1.x runs on", []),
        ("940m", "an environment with TensorFlow 1.x", ["Build a new environment with TensorFlow 1.15.5"]),
    ],
)
def test_contrib_is_named_before_any_download(simulate, shared, program, machine, said, titles):
    simulate(machine)
    report = cure(shared("tf210"), program(CONTRIB), status=1)
    notes = " ".join(report["notes"])
    assert (said in notes, "tf.contrib.layers.xavier_initializer" in notes) == (True, True)
    assert [fix["title"] for fix in report["fixes"]] == titles
