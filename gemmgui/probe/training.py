"""One step of training, as a tutorial for the installed release would write it.

It reaches what a matmul does not: element-wise kernels, cuDNN's backward pass, Keras itself, and XLA where
Keras uses it. Each network has `weights()`, and `step(inputs, labels)`, which returns the loss.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BATCH, CLASSES = 4, 10
IMAGE, SEQUENCE = (12, 12, 1), (6, 8)
_FIRST_WITH_KERAS = (1, 4)


def load_keras(tf: "Any") -> "Any":
    """Imports TensorFlow's own Keras, or returns None for a release that has none."""
    if tuple(int(part) for part in tf.__version__.split(".")[:2]) < _FIRST_WITH_KERAS:
        return None
    # The user's keras.json may ask for another framework, type or layout.
    os.environ["KERAS_BACKEND"] = "tensorflow"
    tf.keras.backend.set_floatx("float32")
    tf.keras.backend.set_image_data_format("channels_last")
    return tf.keras


def batch(shape: "tuple[int, ...]") -> "tuple[Any, Any]":
    import numpy

    return numpy.random.RandomState(0).rand(BATCH, *shape).astype("float32"), numpy.arange(BATCH)


class KerasNetwork:
    def __init__(self, keras: "Any", shape: "tuple[int, ...]", layers: "list[Any]") -> None:
        inputs = outputs = keras.layers.Input(shape=shape)
        for layer in [*layers, keras.layers.Dense(CLASSES, activation="softmax")]:
            outputs = layer(outputs)
        self.model = keras.models.Model(inputs, outputs)
        self.model.compile(optimizer="adam", loss="sparse_categorical_crossentropy")

    def weights(self) -> "Any":
        return self.model.get_weights()

    def step(self, inputs: "Any", labels: "Any") -> float:
        history = self.model.fit(inputs, labels, batch_size=BATCH, epochs=1, verbose=0).history
        return float(history["loss"][0])


class SessionNetwork:
    """The convolutional network, for the releases before Keras."""

    def __init__(self, tf: "Any") -> None:
        with tf.Graph().as_default():
            self.inputs, self.labels = (
                tf.placeholder(tf.float32, (BATCH, *IMAGE)),
                tf.placeholder(tf.int64, [BATCH]),
            )
            hidden = tf.layers.conv2d(self.inputs, 4, 3, activation=tf.nn.relu)
            hidden = tf.layers.conv2d(tf.layers.max_pooling2d(hidden, 2, 2), 4, 3, activation=tf.nn.relu)
            logits = tf.layers.dense(tf.reshape(hidden, [BATCH, -1]), CLASSES)
            losses = tf.nn.sparse_softmax_cross_entropy_with_logits(labels=self.labels, logits=logits)
            self.loss, self.variables = tf.reduce_mean(losses), tf.trainable_variables()
            self.update = tf.train.AdamOptimizer().minimize(self.loss)
            self.session = tf.Session()
            self.session.run(tf.global_variables_initializer())

    def weights(self) -> "Any":
        return self.session.run(self.variables)

    def step(self, inputs: "Any", labels: "Any") -> float:
        loss, _ = self.session.run([self.loss, self.update], {self.inputs: inputs, self.labels: labels})
        return float(loss)


def convolutional(tf: "Any", keras: "Any") -> "KerasNetwork | SessionNetwork":
    """A small network. It has two convolutions, since a first layer's input gets no gradient."""
    if keras is None:
        return SessionNetwork(tf)
    first, second = [keras.layers.Conv2D(4, 3, activation="relu") for _ in range(2)]
    return KerasNetwork(keras, IMAGE, [first, keras.layers.MaxPooling2D(2), second, keras.layers.Flatten()])


def recurrent(keras: "Any", on_gpu: bool) -> KerasNetwork:
    """A small LSTM. TensorFlow 2 chooses cuDNN's by itself; in 1.x that is a layer of its own."""
    lstm = getattr(keras.layers, "CuDNNLSTM", keras.layers.LSTM) if on_gpu else keras.layers.LSTM
    return KerasNetwork(keras, SEQUENCE, [lstm(8)])
