# Argument names that Keras 2.2 still accepted with a warning.
import numpy as np
from keras.layers import Dense, Input
from keras.models import Model

source = Input((4,))
net = Model(input=source, output=Dense(output_dim=1)(source))
net.compile("sgd", "mse")
net.fit(np.random.rand(256, 4), np.random.rand(256), verbose=0)
print("finished")
