"""The test's steps in TensorFlow. with_pytorch.py has a class with the same methods."""

import training

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class GraphMode:
    def __init__(self, tf: "Any") -> None:
        self.tf = tf

    def reserve(self, weights: "Any") -> "Any":
        self.session = self.tf.Session()
        variable = self.tf.Variable(weights)
        self.session.run(variable.initializer)
        return variable

    def multiply(self, left: "Any", right: "Any") -> "tuple[Any, str]":
        tf, feeds = self.tf, {}

        def fed(matrix: "Any") -> "Any":  # a product of constants would be folded away on the CPU
            if isinstance(matrix, tf.Variable):
                return matrix
            placeholder = tf.placeholder(tf.float32, matrix.shape)
            feeds[placeholder] = matrix
            return placeholder

        product, trace = tf.matmul(fed(left), fed(right)), tf.RunMetadata()
        result = self.session.run(product, feeds, tf.RunOptions(output_partition_graphs=True), trace)
        nodes = [node for graph in trace.partition_graphs for node in graph.node]
        return result, next(node.device for node in nodes if "MatMul" in node.op)


class EagerMode:
    def __init__(self, tf: "Any") -> None:
        self.tf = tf
        tf.config.experimental.list_physical_devices("GPU")

    def reserve(self, weights: "Any") -> "Any":
        return self.tf.Variable(weights)

    def multiply(self, left: "Any", right: "Any") -> "tuple[Any, str]":
        product = self.tf.matmul(self.tf.constant(left), right)
        return product.numpy(), product.device


class Framework:
    def __init__(self) -> None:
        import tensorflow as tf

        import numpy  # isort: skip  (after TensorFlow, as a program would meet an error)

        self.tf, self.numpy, self.random = tf, numpy, numpy.random.RandomState(0)
        self.facts = {"tensorflow": tf.__version__, "built_with_cuda": bool(tf.test.is_built_with_cuda())}

    def load_the_rest(self) -> None:
        self.keras = training.load_keras(self.tf)

    def find_gpu(self) -> None:
        mode = GraphMode(self.tf) if self.tf.__version__[0] in "01" else EagerMode(self.tf)
        self.reserve, self.multiply = mode.reserve, mode.multiply

    def matrix(self, rows: int, columns: int) -> "Any":
        values = self.numpy.frombuffer(self.random.bytes(rows * columns), "int8") >> 5
        return values.astype("float32").reshape(rows, columns)

    def vector(self, length: int) -> "Any":
        return self.random.uniform(1, 2, length).astype("float32")

    def times(self, matrix: "Any", vector: "Any") -> "Any":
        """On the host. einsum stays clear of its BLAS, which may be broken too."""
        return self.numpy.einsum("ij,j", matrix, vector)

    def train(self) -> None:
        training.convolutional(self.tf, self.keras).step(*training.batch(training.IMAGE))

    def train_recurrent(self, on_gpu: bool) -> None:
        training.recurrent(self.keras, on_gpu).step(*training.batch(training.SEQUENCE))
