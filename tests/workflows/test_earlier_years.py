"""Small programs of earlier years, each cured by a rewrite and run to its end."""

import shutil

import pytest

from tests.support.commands import PROJECT
from tests.support.cure import cure, proven, run_as_told

ENVIRONMENTS = {
    "keras1_arguments": "tf210",
    "one_contrib_call": "tf210",
    "plot_model": "tf210",
    "keras_version_line": "tf222",
    "numpy_alias": "tf222",
    "reset_states": "tf222",
    "tf2_code_with_lr": "tf222",
}


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_it_needs_only_a_rewrite(name, private, tmp_path, monkeypatch):
    python = private(ENVIRONMENTS[name])
    path = shutil.copy(PROJECT / "tests" / "programs" / "earlier-years" / f"{name}.py", tmp_path)
    monkeypatch.setenv("PATH", str(python.parent))  # which has no Graphviz
    report = cure(python, path)
    assert proven(report) == ["update-code"]
    assert run_as_told(report).stdout.endswith("finished\n")
    assert "disable_v2_behavior" not in (tmp_path / f"{name}_fixed.py").read_text() or "contrib" in name


MISREAD = """import numpy as np
from keras.layers.convolutional import Convolution2D
from keras.models import Sequential

model = Sequential([Convolution2D(4, 3, 3, input_shape=(12, 12, 1))])
model.compile("sgd", "mse")
model.fit(np.ones((4, 12, 12, 1)), np.ones((4, *model.output_shape[1:])), verbose=0)
print(model.output_shape)
"""


def test_a_program_that_runs_with_another_meaning_is_rewritten_too(private, tmp_path):
    (path := tmp_path / "train.py").write_text(MISREAD)
    report = cure(private("tf210"), path)
    assert proven(report) == ["update-code"]
    assert run_as_told(report).stdout == "(None, 10, 10, 4)\n"


def test_a_stride_in_code_of_today_is_left_alone(private, tmp_path):
    (path := tmp_path / "train.py").write_text(MISREAD.replace(".convolutional", ""))
    assert proven(cure(private("tf210"), path)) == []


SAVES_ITS_BEST = """import os
import numpy as np
import keras

model = keras.Sequential([keras.layers.Dense(2, input_shape=(2,))])
model.compile("sgd", "mse", {metrics})
best = keras.callbacks.ModelCheckpoint("best.weights.h5", monitor="{name}", save_best_only=True,
                                       save_weights_only=True)
data = np.ones((4, 2)), np.ones((4, 2))
model.fit(*data, validation_data=data, callbacks=[best], verbose=0)
print(os.path.exists("best.weights.h5"))
"""


@pytest.mark.parametrize(
    ("metrics", "name"),
    [
        ("weighted_metrics=['accuracy']", "val_weighted_acc"),
        ("metrics=['accuracy'], weighted_metrics=['accuracy']", "val_weighted_acc"),
        ("metrics=['mae', 'mse']", "val_mean_absolute_error"),
    ],
)
def test_a_checkpoint_that_watches_a_name_of_keras_2_2_is_saved(shared, program, metrics, name):
    report = cure(shared("tf210"), program(SAVES_ITS_BEST.format(metrics=metrics, name=name)))
    assert (proven(report), run_as_told(report).stdout) == (["update-code"], "True\n")


def test_names_that_moved_within_scipy_and_scikit_learn(shared, program):
    text = """from scipy import interp
from scipy.integrate import cumtrapz, trapz
from scipy.sparse.linalg.eigen.arpack import eigsh, ArpackNoConvergence
from sklearn.linear_model.logistic import LogisticRegression
from sklearn.manifold.t_sne import TSNE
from sklearn.metrics.classification import f1_score
from sklearn.metrics.ranking import auc
from sklearn.metrics.regression import r2_score
from sklearn.preprocessing.data import scale
from sklearn.preprocessing.label import LabelEncoder
eigsh, ArpackNoConvergence, LogisticRegression, TSNE, f1_score, auc, r2_score, scale, LabelEncoder
print(interp(1, [0, 2], [0, 4]), trapz([1, 3]), cumtrapz([1, 3]))
"""
    assert run_as_told(cure(shared("tf222-tutorials"), program(text))).stdout == "2.0 2.0 [2.]\n"


METRIC_IS_A_METHOD = """import numpy as np
import tensorflow as tf
tf.compat.v1.disable_eager_execution()
class Own:
    def distance(self, wanted, got):
        return tf.reduce_mean(wanted - got)
model = tf.keras.Sequential([tf.keras.layers.Dense(1, input_shape=(2,))])
model.compile("sgd", "mse", metrics=[Own().distance])
print(list(model.fit(np.ones((4, 2)), np.ones(4), verbose=0).history))
"""


def test_an_error_in_keras_own_code_is_no_bug_of_the_programs(shared, program):
    report = cure(shared("tf210"), program(METRIC_IS_A_METHOD))
    assert "bug" not in " ".join(report["notes"])
    assert run_as_told(report).stdout == "['loss', 'distance']\n"


@pytest.mark.downloads
def test_a_project_gets_an_environment_of_its_pins_and_is_cured_there(shared, program):
    only_in_its_time = "tf.keras.mixed_precision.experimental.LossScaleOptimizer"
    path = program(
        f"import tensorflow as tf, yaml\n{only_in_its_time}\nprint(tf.__version__, yaml.__version__)"
    )
    path.with_name("requirements.txt").write_text("tensorflow==2.3.4\nPyYAML==5.3.1\n")
    report = cure(shared("tf210-tutorials"), path, mode="--build")
    assert run_as_told(report).stdout == "2.3.4 5.3.1\n"
