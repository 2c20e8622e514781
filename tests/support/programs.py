"""Beginners' programs, written for these tests."""

import json

from tests.support.simulator import TRAIN_LIKE_A_USER

TUTORIAL = TRAIN_LIKE_A_USER.read_text()
DATA_AND_MODEL = (
    "import numpy as np\nimport tensorflow as tf\n"
    + TUTORIAL[TUTORIAL.index("images = ") : TUTORIAL.index("model.fit")]
)
SMALL_MODEL = """import numpy as np, tensorflow as tf
x, y = np.ones((64, 8), "float32"), np.arange(64) % 2
model = tf.keras.Sequential([tf.keras.layers.Dense(2, activation="softmax", input_shape=(8,))])
model.compile("sgd", "sparse_categorical_crossentropy")
"""
GRAPH = """import numpy as np, tensorflow as tf
tf = tf.compat.v1 if hasattr(tf, "compat") and hasattr(tf.compat, "v1") else tf
getattr(tf, "disable_eager_execution", int)()
feed, weights = tf.placeholder("float32", (20, 400)), tf.Variable(np.ones((400, 800), "float32"))
loss = tf.reduce_sum(tf.matmul(feed, weights))
update, saver, session = tf.train.AdamOptimizer().minimize(loss), tf.train.Saver(), tf.Session()
session.run(tf.global_variables_initializer())
batch = {feed: np.ones((20, 400))}
"""


def notebook(*cells):
    output = {"output_type": "stream", "name": "stdout", "text": ["上次的输出"]}
    code = [
        {"cell_type": "code", "metadata": {}, "execution_count": 1, "outputs": [output], "source": lines}
        for lines in (cell.splitlines(keepends=True) for cell in cells)
    ]
    heading = {"cell_type": "markdown", "metadata": {}, "source": ["# batch_size = 999"]}
    return json.dumps({"cells": [heading, *code], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


SAVES = """import pathlib, time
try:
    print("training", flush=True)
    while True:
        time.sleep(0.1)
except KeyboardInterrupt:
    pathlib.Path(__file__).with_name("checkpoint").write_text("saved")
"""
SAVES_SLOWLY = SAVES + '    print("checkpoint begun", flush=True)\n    time.sleep(600)\n'


KERAS_TUTORIAL = """import numpy as np
import tensorflow as tf
from tensorflow import keras

images, labels = np.zeros((64, 12, 12, 1), "float32"), np.arange(64) % 10
data = tf.data.Dataset.from_tensor_slices((images, labels)).batch(16)
layers = [keras.layers.Conv2D(4, 3, activation="relu"), keras.layers.Flatten(), keras.layers.Dense(10)]
model = keras.Sequential([keras.Input((12, 12, 1)), *layers])
model.compile(keras.optimizers.Adam(), keras.losses.SparseCategoricalCrossentropy(from_logits=True))
model.fit(data, epochs=3, verbose=0)
model.save("model.keras")
print(keras.backend.backend(), tf.config.get_visible_devices("GPU"))
"""

NETWORK = """import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.convolution, self.last = nn.Conv2d(1, 64, 3, padding=1), nn.Linear(64, 10)

    def forward(self, images):
        return self.last(self.convolution(images).relu().mean((2, 3)))

def main(size, side, device, epochs=500, workers=0):
    images = torch.zeros(1, 1, side, side).expand(2 * size, -1, -1, -1)
    data = TensorDataset(images, torch.arange(2 * size) % 10)
    model = Net().to(device)
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    for epoch in range(epochs):
        for images, labels in DataLoader(data, BATCH_SIZE, num_workers=workers):
            optimizer.zero_grad()
            nn.functional.cross_entropy(model(images.to(device)), labels.to(device)).backward()
            optimizer.step()
    torch.save(model.state_dict(), "model.pt")
    print("trained on", next(model.parameters()).device.type)

BATCH_SIZE = {size}
if __name__ == "__main__":
    main({size}, {arguments})
"""
ANY_DEVICE = '"cuda" if torch.cuda.is_available() else "cpu"'
