import os
import shutil

import numpy as np
import tensorflow as tf

model = tf.keras.Sequential(
    [tf.keras.layers.Dense(32, input_shape=(16,)), tf.keras.layers.Dense(3, activation="softmax")]
)
model.compile("sgd", "sparse_categorical_crossentropy")
x, y = np.zeros((640, 16), "float32"), np.arange(640) % 3
os.makedirs("val", exist_ok=True)
names = sorted(os.listdir("data"))
for n in names[: len(names) // 5]:
    shutil.move("data/" + n, "val/" + n)
model.fit(x, y, epochs=5, verbose=0)
