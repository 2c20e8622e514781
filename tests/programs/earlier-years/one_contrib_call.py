# 1.x code with one tf.contrib call that has a one-line equivalent.
import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, (None, 4))
w = tf.get_variable("w", (4, 1))
loss = tf.reduce_mean((tf.matmul(x, w) - 1) ** 2) + tf.contrib.layers.l2_regularizer(0.01)(w)
step = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(10):
        session.run(step, {x: np.random.rand(8, 4)})
print("finished")
