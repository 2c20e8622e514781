# It uses np.int, and the NumPy of TensorFlow 2.22 cannot go back far enough to have that.
import numpy as np
from tensorflow import keras

x = np.random.rand(256, 4)
y = (x[:, 0] > 0.5).astype(np.int)
net = keras.Sequential([keras.Input((4,)), keras.layers.Dense(2, activation="softmax")])
net.compile("sgd", "sparse_categorical_crossentropy")
net.fit(x, y, verbose=0)
print("finished")
