# Eager 2.x code whose only fault is lr=. It needs Keras 2 or a rename, never 1.x mode.
import numpy as np
import tensorflow as tf

rows = tf.data.Dataset.from_tensor_slices((np.random.rand(256, 4), np.random.rand(256, 1))).batch(32)
for features, _ in rows.take(1):
    print(features.numpy().shape)
net = tf.keras.Sequential([tf.keras.Input((4,)), tf.keras.layers.Dense(1)])
net.compile(tf.keras.optimizers.Adam(lr=0.01), "mse")
net.fit(rows, verbose=0)
print("finished")
