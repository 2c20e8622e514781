import numpy as np
import tensorflow as tf

SIDE = 128
名字 = "花朵"
BATCH_SIZE = 200  # 批大小
seen = [0]


def gen():
    while True:
        seen[0] += BATCH_SIZE
        yield np.zeros((BATCH_SIZE, SIDE, SIDE, 1), "float32"), np.arange(BATCH_SIZE) % 5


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
model.fit_generator(gen(), steps_per_epoch=6, epochs=1, verbose=0, workers=0)  # 1200 / 200
print("trained on", seen[0], "images")
