# Trains, then reads a history key that was renamed (acc -> accuracy).
import numpy as np
from tensorflow import keras

x = np.random.rand(256, 4)
y = (x[:, 0] > 0.5).astype("float32")
net = keras.Sequential([keras.Input((4,)), keras.layers.Dense(1, activation="sigmoid")])
net.compile("sgd", "binary_crossentropy", metrics=["accuracy"])
record = net.fit(x, y, epochs=1, verbose=0)
print(record.history["acc"])
print("finished")
