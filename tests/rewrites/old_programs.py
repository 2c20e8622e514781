"""A program for each kind of rewrite, with the environment of its year."""

# Each leaves `facts`: what must be the same after the rewrite. The weights are set from a seed.
OF_KERAS = """
import numpy
def facts_of(model, *inputs):
    random = numpy.random.RandomState(0)
    model.set_weights([random.uniform(-0.5 * (w.ndim > 1), 0.5, w.shape) for w in model.get_weights()])
    data = [random.rand(2, *each).astype("float32") for each in inputs]
    scores = model.predict(data if len(data) > 1 else data[0], verbose=0)
    settings = model.optimizer.get_config()
    rate = settings.get("learning_rate", settings.get("lr"))
    return [int(model.count_params()), float(rate), float(settings.get("decay", 0)), scores.tolist()]
"""
KERAS_1 = """from keras.models import Model
from keras.layers import Input, merge
from keras.layers.convolutional import Convolution2D, MaxPooling2D
from keras.layers.core import Dense, Dropout, Flatten
from keras.regularizers import l2
from keras import backend as K
picture = Input((9, 9, 1) if K.image_dim_ordering() == "tf" else (1, 9, 9))
x = Convolution2D(4, 3, 3, border_mode="same", init="he_normal", W_regularizer=l2(l=0.1))(picture)
x = MaxPooling2D((2, 2), dim_ordering="tf")(Convolution2D(4, 2, 3, subsample=(2, 2))(x))
x = Dropout(p=0.5)(Flatten()(x))
x = merge([Dense(output_dim=3)(x), Dense(2, bias=False)(x)], mode="concat", concat_axis=1)
model = Model(input=picture, output=x)
model.compile("adadelta", "mse")
history = model.fit(numpy.ones((4, 9, 9, 1)), numpy.ones((4, 5)), nb_epoch=2, verbose=0).history
facts = [facts_of(model, (9, 9, 1)), len(history["loss"])]
"""
KERAS_1_GENERATOR = """from keras.models import Sequential
from keras.layers import Dense, Flatten
from keras.preprocessing.image import ImageDataGenerator
from keras.callbacks import LambdaCallback
model = Sequential([Flatten(input_shape=(4, 4, 1)), Dense(1)])
model.compile("sgd", "mse")
flow, batches = ImageDataGenerator().flow(numpy.ones((10, 4, 4, 1)), numpy.ones(10), batch_size=4), []
count = LambdaCallback(on_batch_end=lambda batch, logs: batches.append(batch))
model.fit_generator(flow, samples_per_epoch=10, nb_epoch=2, verbose=0, callbacks=[count])
facts = batches
"""
KERAS_1_INITIALIZER = """from keras.models import Sequential
from keras.layers import Dense
from keras import initializations
def small(shape, name=None):
    return initializations.normal(shape, scale=0.01, name=name)
def even(shape, name=None):
    return initializations.uniform(shape, 0.3, name=name)
model = Sequential([Dense(300, input_dim=300, init=small), Dense(300, init=even)])
weights = model.get_weights()
facts = [round(float(weights[0].std()), 3), round(float(weights[2].max()), 2)]
"""
KERAS_2_RECURRENT = """import keras
from keras.layers.recurrent import GRU, LSTM
from keras.optimizers import rmsprop
model = keras.Sequential([LSTM(3, return_sequences=True, input_shape=(5, 2)), GRU(2)])
model.compile(rmsprop(lr=0.02, decay=0.01), "mse")
facts = facts_of(model, (5, 2))
"""
KERAS_2_CLASSES = """from keras.models import Sequential
from keras.layers.normalization import BatchNormalization
from keras.optimizers import Adam
from keras.utils import np_utils
import keras
L = keras.layers
model = Sequential([L.Dense(4, input_shape=(3,)), BatchNormalization(), L.Dense(3, activation="softmax")])
model.compile(Adam(lr=0.01), "categorical_crossentropy", metrics=["accuracy"])
x, y = numpy.eye(3), np_utils.to_categorical(numpy.arange(3))
accuracies = model.fit(x, y, epochs=2, verbose=0).history["acc"]
model.save_weights("best.h5")
model.load_weights("best.h5")
facts = [facts_of(model, (3,)), len(accuracies), model.predict_classes(x).tolist()]
"""
KERAS_2_MASKS = """from keras.models import Sequential
from keras.layers import Dense
from keras.optimizers import SGD
from keras.regularizers import l2
model = Sequential([Dense(2, activation="softmax", input_shape=(4,), kernel_regularizer=l2(0.1))])
model.compile(SGD(lr=0.5), "categorical_crossentropy")
facts_of(model, (4,))
x, y, mask = numpy.eye(4), numpy.eye(2)[[0, 1, 0, 1]], numpy.array([True, False, False, False])
history = model.fit(x, y, sample_weight=mask, validation_data=(x, y, ~mask), epochs=3, verbose=0).history
# Not the training loss, for which TensorFlow 1 may read the weights before or after their update.
facts = [history["val_loss"], float(model.evaluate(x, y, sample_weight=mask, verbose=0))]
"""
TENSORFLOW_0 = """import tensorflow as tf
x = tf.placeholder(tf.float32, [None, 4])
left, right = tf.split(1, 2, x)
logits = tf.concat(1, [tf.mul(left, 2.0), tf.neg(tf.sub(right, left))])
loss = tf.nn.softmax_cross_entropy_with_logits(logits, tf.constant([[0.0, 1, 0, 0]]))
tf.scalar_summary("loss", tf.reduce_mean(loss))
with tf.Session() as session:
    facts = [each.tolist() for each in session.run([tf.pack([logits]), loss], {x: [[1.0, 2, 3, 5]]})]
"""
CONTRIB = """import tensorflow as tf
from tensorflow.contrib import rnn
slim = tf.contrib.slim
x = tf.placeholder(tf.float32, [2, 3, 4])
cell = rnn.MultiRNNCell([rnn.BasicLSTMCell(5), tf.contrib.rnn.LSTMBlockCell(5)])
outputs = tf.stack(rnn.static_rnn(cell, tf.unstack(x, axis=1), dtype=tf.float32)[0], 1)
logits = slim.fully_connected(tf.contrib.layers.fully_connected(outputs, 6), 7, activation_fn=None)
w = tf.get_variable("w", (300, 100), initializer=tf.contrib.layers.xavier_initializer())
targets, weights = tf.constant([[1, 2, 3], [4, 5, 6]]), tf.constant([[1.0, 1, 0], [1, 0.5, 1]])
losses = [
    tf.contrib.layers.l2_regularizer(0.01)(w),
    tf.contrib.layers.l1_regularizer(0.01)(w) / 100,
    tf.contrib.seq2seq.sequence_loss(logits, targets, weights),
    tf.contrib.seq2seq.sequence_loss(logits, targets, weights, average_across_timesteps=False),
    tf.contrib.legacy_seq2seq.sequence_loss_by_example([logits[0]], [targets[0]], [weights[1]]),
    tf.contrib.legacy_seq2seq.sequence_loss([logits[0]], [targets[0]], [weights[1]]),
    tf.contrib.legacy_seq2seq.rnn_decoder(
        tf.unstack(x, axis=1), tf.zeros((2, 4)), rnn.GRUCell(4), lambda output, _: 2 * output
    )[1],
]
random = numpy.random.RandomState(0)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    bound = round(float(session.run(w).max()), 3)
    for variable in tf.trainable_variables():
        session.run(variable.assign(random.uniform(-0.5, 0.5, variable.shape.as_list())))
    facts = [bound, [each.tolist() for each in session.run([logits, *losses], {x: random.rand(2, 3, 4)})]]
"""
READERS = """import gzip, struct
import tensorflow as tf
from tensorflow.contrib import learn
from tensorflow.examples.tutorials.mnist import input_data
for name, count in ("train", 30), ("t10k", 10):
    with gzip.open(name + "-images-idx3-ubyte.gz", "wb") as file:
        file.write(struct.pack(">4i", 2051, count, 28, 28) + bytes(n % 251 for n in range(count * 784)))
    with gzip.open(name + "-labels-idx1-ubyte.gz", "wb") as file:
        file.write(struct.pack(">2i", 2049, count) + bytes(n % 10 for n in range(count)))
mnist = input_data.read_data_sets(".", one_hot=True, validation_size=5)
facts = [mnist.train.num_examples, mnist.validation.images[:, :9].tolist(), mnist.test.labels.tolist()]
facts += [mnist.train.next_batch(10, shuffle=False)[1].tolist() for _ in range(4)]
for least in 0, 1:
    words = learn.preprocessing.VocabularyProcessor(4, least)
    facts += [[each.tolist() for each in words.fit_transform(["b a, it's a", "CamelCase b b c d"])]]
    facts += [len(words.vocabulary_)]
"""
BESIDE = """import numpy as np, scipy.misc, yaml
from PIL import Image
picture = np.arange(120).reshape(5, 8, 3).astype(np.float) / 7
scipy.misc.imsave("picture.png", picture)
small = Image.open("picture.png").resize((3, 2), Image.ANTIALIAS)
facts = [
    scipy.misc.imread("picture.png").astype(np.int).tolist(),
    scipy.misc.imread("picture.png", mode="L").shape,
    scipy.misc.imresize(picture, (3, 4)).tolist(),
    scipy.misc.imresize(picture[:, :, 0], 0.5, "nearest").tolist(),
    np.array(small).tolist(),
    yaml.load("sizes: [1, 2]")["sizes"],
]
"""
EAGER = """import tensorflow as tf
model = tf.keras.Sequential([tf.keras.Input(shape=(3)), tf.keras.layers.Dense(2)])
model.compile(tf.keras.optimizers.SGD(lr=0.05), "mse")
average = tf.keras.metrics.Mean()
average(3.0)
average.reset_states()
average(5.0)
model.fit(numpy.ones((4, 3)), numpy.ones((4, 2)), workers=1, verbose=0)
facts = [facts_of(model, (3,)), float(average.result().numpy()), float(model.optimizer.lr.numpy())]
"""
PROGRAMS = {
    "Keras 1": ("tf012", KERAS_1),
    "Keras 1's generators": ("tf012", KERAS_1_GENERATOR),
    "Keras 1's initialisers": ("tf012", KERAS_1_INITIALIZER),
    "Keras 2.2's recurrent layers": ("tf115-tutorials", KERAS_2_RECURRENT),
    "Keras 2.2's classes and files": ("tf115-tutorials", KERAS_2_CLASSES),
    "Keras 2.2's masked loss": ("tf115-tutorials", KERAS_2_MASKS),
    "TensorFlow 0.12": ("tf012", TENSORFLOW_0),
    "contrib": ("tf115-tutorials", CONTRIB),
    "readers": ("tf115-tutorials", READERS),
    "beside them": ("tf115-tutorials", BESIDE),
    "eager Keras 2": ("tf210", EAGER),
}
