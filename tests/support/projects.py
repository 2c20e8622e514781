"""Whole projects as a course hands them out, written for these tests. Each prints "finished" last."""

import zipfile

from tests.support.programs import ANY_DEVICE, DATA_AND_MODEL, NETWORK, notebook

_CELLS_OF_2019 = (
    """import numpy as np
from keras.layers import Dense, Flatten
from keras.layers.convolutional import Conv2D
from keras.models import Sequential
from keras.optimizers import SGD
from keras.utils import np_utils""",
    """images = np.zeros((64, 12, 12, 1), np.float)
labels = np_utils.to_categorical(np.arange(64) % 10)""",
    """model = Sequential([Conv2D(4, (3, 3), input_shape=(12, 12, 1)), Flatten()])
model.add(Dense(10, activation="softmax"))
model.compile(SGD(lr=0.01), "categorical_crossentropy", metrics=["accuracy"])
history = model.fit(images, labels, batch_size=16, epochs=2, verbose=0)""",
    """print(history.history["acc"])
print("finished")""",
)
_READS_ITS_SETTINGS = f"""import yaml
{DATA_AND_MODEL}
with open("configs/small.yaml") as file:
    settings = yaml.safe_load(file)
model.fit(images, labels, batch_size=settings["batch_size"], epochs=settings["epochs"], verbose=2)
print("finished")
"""
_USES_CONTRIB = """import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, (None, 400))
hidden = tf.contrib.layers.fully_connected(x, 800)
loss = tf.reduce_mean((hidden - 1) ** 2)
step = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(10):
        session.run(step, {x: np.ones((20, 400))})
print("finished")
"""
HAS_A_SLIP = """import math

learning_rate = 0.01
epochs = 5
for epoch in range(epochs):
    rate = lerning_rate * math.exp(-epoch)
    print(epoch, rate)
print("finished")
"""


def _written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def as_a_code_hosts_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{path.stem}/{name}", text)
    return path


def notebook_of_2019(folder):
    return _written(folder / "lesson-3" / "digits.ipynb", notebook(*_CELLS_OF_2019))


def pinned_with_settings(folder, has_old_lines=False):
    old = _READS_ITS_SETTINGS.replace("safe_load", "load").replace("% 10", "% np.int(10)")
    files = {
        "train.py": old if has_old_lines else _READS_ITS_SETTINGS,
        "configs/small.yaml": "epochs: 1\nbatch_size: 256  # for a large card\n",
        "requirements.txt": "tensorflow==2.10.1\nPyYAML\n",
        "README.md": "Run train.py.\n",
    }
    return as_a_code_hosts_zip(folder / "course-project-main.zip", files)


def uses_contrib(folder):
    return _written(folder / "old-model" / "train.py", _USES_CONTRIB).parent


def pytorch_script(folder):
    text = NETWORK.format(size=64, arguments=f"512, {ANY_DEVICE}, epochs=1")
    return _written(folder / "homework" / "classify.py", text + '    print("finished")\n')
