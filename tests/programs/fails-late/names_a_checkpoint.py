import numpy as np
import tensorflow as tf

model = tf.keras.Sequential(
    [tf.keras.layers.Dense(32, input_shape=(16,)), tf.keras.layers.Dense(3, activation="softmax")]
)
model.compile("sgd", "sparse_categorical_crossentropy")
x, y = np.zeros((640, 16), "float32"), np.arange(640) % 3
model.fit(
    x,
    y,
    epochs=2,
    verbose=0,
    validation_split=0.2,
    callbacks=[tf.keras.callbacks.ModelCheckpoint("w-{val_acc:.2f}.h5")],
)
print("trained")
