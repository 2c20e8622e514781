# A Keras 2 method that Keras 3 renamed (reset_state).
import tensorflow as tf

w = tf.Variable(0.0)
optimizer = tf.keras.optimizers.SGD(0.1)
average = tf.keras.metrics.Mean()
for _ in range(2):
    average.reset_states()
    for _ in range(5):
        with tf.GradientTape() as tape:
            loss = (w - 3) ** 2
        optimizer.apply_gradients([(tape.gradient(loss, w), w)])
        average(loss)
print("finished")
