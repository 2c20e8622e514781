import numpy as np
import tensorflow as tf

model = tf.keras.Sequential([tf.keras.layers.Dense(3, input_shape=(16,), activation="softmax")])
model.compile("sgd", "sparse_categorical_crossentropy")
model.get_weights()
for i in range(10):
    try:
        model.train_on_batch(np.zeros((8, 17), "float32"), np.arange(8) % 3)
    except Exception:
        print("skipping bad batch", i)
