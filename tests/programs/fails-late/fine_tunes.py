import numpy as np
import tensorflow as tf

L = tf.keras.layers
BATCH_SIZE = 32
base = tf.keras.Sequential(
    [L.Conv2D(48, 3, padding="same", activation="relu", input_shape=(128, 128, 1))]
    + [L.Conv2D(48, 3, padding="same", activation="relu") for _ in range(24)]
    + [L.MaxPooling2D(16), L.Flatten()]
)
base.trainable = False
model = tf.keras.Sequential([base, L.Dense(5, activation="softmax")])
x, y = np.zeros((128, 128, 128, 1), "float32"), np.arange(128) % 5
model.compile("sgd", "sparse_categorical_crossentropy")
model.fit(x, y, batch_size=BATCH_SIZE, verbose=2)
base.trainable = True  # fine-tuning, as in Keras' transfer-learning guide
model.compile("sgd", "sparse_categorical_crossentropy")
model.fit(x, y, batch_size=BATCH_SIZE, verbose=2)
print("trained")
