"""Programs written for TensorFlow 1.x, on TensorFlow 2."""

import subprocess

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request
from gemmgui.fixes.store import add_setting
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import FixId
from gemmgui.model.settings import Setting
from gemmgui.project.project import Project
from gemmgui.workflows.cure import apply_cure, find_cure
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
EAGER = "import tensorflow as tf\nprint(tf.add(1, 2).numpy())"


def test_on_a_3080_contrib_code_goes_from_1_15_to_training_on_2_10(simulate, private, program, home):
    simulate("3080")
    old, new, path = private("tf115"), private("tf210"), program(CONTRIB)
    listing = home / ".conda" / "environments.txt"
    listing.parent.mkdir()
    listing.write_text(f"{new.parents[1]}\n", "utf-8")
    report = cure(old, path, status=1)
    assert (causes(report)[0], report["changed"]) == ("gpu-too-new", False)
    assert [fix["id"] for fix in report["fixes"]][:3] == ["other-environment", "new-environment", "use-cpu"]
    assert str(new) in report["fixes"][0]["code"]
    before = snapshot(path.parent)
    report = cure(new, path)
    assert (proven(report), report["program"]["device"]) == (["update-code"], "gpu")
    done = run_as_told(report)
    assert (done.returncode, "Created device" in done.stderr) == (0, True)
    gemmgui("undo", "--python", new)
    assert snapshot(path.parent) == before


@pytest.mark.parametrize(
    ("name", "text", "fixes"),
    [
        ("tf210", STANDALONE_KERAS, {"update-code"}),
        pytest.param("tf222", GRAPH, {"update-code"}, marks=pytest.mark.downloads),
        pytest.param(
            "tf222", STANDALONE_KERAS, {"update-code", "repair-packages"}, marks=pytest.mark.downloads
        ),
    ],
    ids=["Keras on 2.10", "a graph on 2.22", "Keras on 2.22"],
)
def test_its_copy_trains(simulate, private, program, name, text, fixes):
    simulate("healthy")
    report = cure(private(name), program(text))
    assert (set(proven(report)), report["program"]["status"]) == (fixes, "trains")
    done = run_as_told(report)
    assert done.returncode == 0, done.stderr[-2000:]


def prints(python, script):
    return subprocess.run([python, script.name], cwd=script.parent, capture_output=True, text=True).stdout


def test_without_leave_to_change_its_modules_only_that_program_gets_the_mode(private, program):
    python, neighbour = private("tf210"), program(EAGER, "other.py")
    program(GRAPH, "network.py")
    path = program("import network\nprint('finished')")
    before = snapshot(path.parent, "*.py")
    assert proven(cure(python, path)) == ["tf1-mode"]
    assert (prints(python, path), prints(python, neighbour)) == ("finished\n", "3\n")
    assert snapshot(path.parent, "*.py") == before


def test_a_folders_setting_is_named_when_it_breaks_a_neighbour_and_is_narrowed(private, program):
    python, neighbour, old = (
        private("tf210"),
        program(EAGER, "other.py"),
        program(GRAPH + "print('finished')"),
    )
    add_setting(
        inspect(str(python)), Setting(id=FixId.TF1_MODE, values={"folders": [str(old.parent.resolve())]})
    )
    report = cure(python, neighbour)
    assert proven(report) == ["tf1-mode"] and "1.x mode was saved for all of" in " ".join(report["notes"])
    assert (prints(python, old), prints(python, neighbour)) == ("finished\n", "3\n")


def test_what_no_rewrite_reaches_gets_an_environment_of_its_year_and_no_blame(simulate, shared, program):
    simulate("940m")
    report = cure(shared("tf210"), program("import tensorflow as tf\ntf.contrib.crf.crf_decode"), status=1)
    assert "tf.contrib" in report["summary"] and "bug" not in report["summary"]
    assert report["fixes"][0]["title"] == "Build a new environment with TensorFlow 1.15.5"


def test_an_error_after_a_rewrite_is_at_the_users_own_line_and_is_not_called_a_bug(shared, program):
    text = "import tensorflow as tf\ntf.contrib.layers.xavier_initializer()\n1 + ''"
    report = cure(shared("tf210"), program(text), status=1)
    finding = report["findings"][0]
    assert (finding["confidence"], "other versions" in finding["summary"]) == ("possible", True)
    assert (report["failing_line"]["line"], report["failing_line"]["code"]) == (3, "1 + ''")


def test_nor_is_it_called_one_once_the_rewrite_is_applied(shared, program):
    path = program("import numpy as np\nnp.int(1)\n1 + ''")
    request, project = Request(environment=inspect(str(shared("tf210")))), Project.read(path)
    found = find_cure(request, project, Observer()).report
    after = apply_cure(found, found.offers[0], request, project, Observer()).report
    assert [each.findings[0].confidence for each in (found, after)] == ["possible", "possible"]


def test_a_name_that_a_library_has_lost_is_not_called_a_bug(shared, program):
    report = cure(shared("tf210"), program("from numpy import mafromtxt\nmafromtxt"), status=1)
    assert "other versions" in report["summary"]
