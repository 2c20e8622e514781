import pickle

import numpy as np
import tensorflow as tf

model = tf.keras.Sequential(
    [tf.keras.layers.Dense(32, input_shape=(16,)), tf.keras.layers.Dense(3, activation="softmax")]
)
model.compile("sgd", "sparse_categorical_crossentropy")
x, y = np.zeros((640, 16), "float32"), np.arange(640) % 3
for step in range(1000):
    loss = model.train_on_batch(x[:32], y[:32])
    if step % 100 == 0:
        np.save("losses.npy", [loss])
        pickle.dump(model.get_weights(), open("weights.pkl", "wb"))
        tf.keras.models.save_model(model, "model.h5")
