# A picture of the model, which training does not need, stops the program.
import numpy as np
from tensorflow import keras

net = keras.Sequential([keras.Input((4,)), keras.layers.Dense(1)])
keras.utils.plot_model(net, "net.png")
net.compile("sgd", "mse")
net.fit(np.random.rand(256, 4), np.random.rand(256), verbose=0)
print("finished")
