import numpy as np
import tensorflow as tf

N_TEST = 1000
BATCH_SIZE = 200


def next_batch(n):
    return np.zeros((n, 128, 128, 1), "float32"), np.arange(n) % 5


x, y = next_batch(400)
L = tf.keras.layers
model = tf.keras.Sequential(
    [
        L.Conv2D(48, 3, padding="same", activation="relu", input_shape=(128, 128, 1)),
        L.Conv2D(48, 3, padding="same", activation="relu"),
        L.MaxPooling2D(16),
        L.Flatten(),
        L.Dense(5, activation="softmax"),
    ]
)
model.compile("sgd", "sparse_categorical_crossentropy")
model.fit(x, y, batch_size=BATCH_SIZE, epochs=1, verbose=0)
xt, yt = next_batch(N_TEST)
model.evaluate(xt, yt, verbose=0)
print("trained on", len(x), "tested on", len(xt))
