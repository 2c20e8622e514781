import numpy as np
import tensorflow as tf

SIDE = 192
x, y = np.zeros((600, SIDE, SIDE, 1), "float32"), np.arange(600) % 5
L = tf.keras.layers
model = tf.keras.Sequential(
    [
        L.Conv2D(48, 3, padding="same", activation="relu", input_shape=(SIDE, SIDE, 1)),
        L.Conv2D(48, 3, padding="same", activation="relu"),
        L.MaxPooling2D(16),
        L.Flatten(),
        L.Dense(5, activation="softmax"),
    ]
)
model.compile("sgd", "sparse_categorical_crossentropy")
model.fit(x, y, batch_size=SIDE, epochs=1, verbose=0)
print("trained on", x.shape)
