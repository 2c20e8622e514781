class mnist_reader:
    """Stands for tensorflow.examples.tutorials.mnist.input_data, which TensorFlow 2 lacks."""

    def __init__(self, images, labels):
        self.images, self.labels, self.num_examples = images, labels, len(images)
        self.epochs_completed, self._waiting = 0, None

    def next_batch(self, batch_size, fake_data=False, shuffle=True):
        import numpy

        def a_new_epoch():
            return (numpy.random.permutation if shuffle else numpy.arange)(self.num_examples)

        if self._waiting is None:
            self._waiting = a_new_epoch()
        if len(self._waiting) < batch_size:
            self.epochs_completed += 1
            self._waiting = numpy.concatenate([self._waiting, a_new_epoch()])
        chosen, self._waiting = self._waiting[:batch_size], self._waiting[batch_size:]
        return self.images[chosen], self.labels[chosen]

    @classmethod
    def read_data_sets(cls, train_dir, fake_data=False, one_hot=False, dtype="float32", reshape=True,
                       validation_size=5000, seed=None, source_url=None):  # fmt: skip
        import collections
        import gzip
        import os

        import numpy

        def read(name, header):
            with gzip.open(os.path.join(train_dir, name + "-ubyte.gz")) as file:
                return numpy.frombuffer(file.read(), "uint8", offset=header)

        def data_set(images, labels):
            images = images.reshape((-1, 784) if reshape else (-1, 28, 28, 1))
            if getattr(dtype, "name", dtype) == "float32":
                images = images.astype("float32") * (1.0 / 255.0)
            return cls(images, numpy.eye(10)[labels] if one_hot else labels.copy())

        if os.path.exists(os.path.join(train_dir, "t10k-labels-idx1-ubyte.gz")):
            x, y = read("train-images-idx3", 16).reshape(-1, 784), read("train-labels-idx1", 8)
            test = read("t10k-images-idx3", 16), read("t10k-labels-idx1", 8)
        else:  # Keras downloads the same pictures
            from tensorflow import keras

            (x, y), test = keras.datasets.mnist.load_data()
        return collections.namedtuple("Datasets", "train validation test")(
            data_set(x[validation_size:], y[validation_size:]),
            data_set(x[:validation_size], y[:validation_size]),
            data_set(*test),
        )
