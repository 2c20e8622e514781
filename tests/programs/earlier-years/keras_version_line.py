# Its first line must work after any fix.
import keras

print(keras.__version__)
import numpy as np  # noqa: E402

net = keras.Sequential([keras.layers.Dense(1, input_shape=(4,))])
net.compile(keras.optimizers.RMSprop(lr=0.001), "mse")
net.fit(np.random.rand(256, 4), np.random.rand(256), verbose=0)
print("finished")
