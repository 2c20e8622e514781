# Makes its folder once, and then uses a call that Keras 3 has dropped.
import os

import keras
import numpy as np

os.mkdir("prepared")


def batches():
    while True:
        yield np.random.rand(8, 4), np.random.rand(8, 1)


net = keras.Sequential([keras.layers.Dense(1, input_shape=(4,))])
net.compile("sgd", "mse")
net.fit_generator(batches(), steps_per_epoch=5, verbose=0)
print("finished")
