import os
import shutil

import numpy as np
import tensorflow as tf

shutil.rmtree("logs", ignore_errors=True)
os.makedirs("logs")
if tf.io.gfile.exists("checkpoints"):
    tf.io.gfile.rmtree("checkpoints")
os.makedirs("checkpoints")
out = open("results.csv", "w")
open("runs.log", "a").write("run\n")
model = tf.keras.Sequential(
    [tf.keras.layers.Dense(32, input_shape=(16,)), tf.keras.layers.Dense(3, activation="softmax")]
)
model.compile("sgd", "sparse_categorical_crossentropy")
model.save("best.h5")
h = model.fit(np.zeros((640, 16), "float32"), np.arange(640) % 3, verbose=2)
out.write(str(h.history))
model.save("best.h5")
model.save_weights("checkpoints/w")
