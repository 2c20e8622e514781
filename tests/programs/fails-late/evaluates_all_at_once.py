import numpy as np
import tensorflow as tf

batch_size = 16
x = tf.placeholder(tf.float32, [None, 64, 64, 1])
h = tf.layers.conv2d(x, 48, 3, padding="same")
loss = tf.reduce_sum(h)
step = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
test = np.zeros((5000, 64, 64, 1), "float32")
with tf.Session() as s:
    s.run(tf.global_variables_initializer())
    for _ in range(20):
        s.run(step, {x: test[:batch_size]})
    print("test", s.run(loss, {x: test}))  # the MNIST tutorial's whole-test-set evaluation
