"""Ways to make known errors really happen, each with the part of its advice that then cures it."""

from typing import NamedTuple


class Reproduction(NamedTuple):
    environment: str
    program: str
    follows: str  # words of the printed advice. A command with them in it is run as it is printed
    edit: tuple[str, str] | None = None  # what that advice has the user replace in the program, and with what
    breaks_it: str = ""  # what pip installs first


def by_editing(environment, program, old, new, follows=None):
    """Unless `follows` is given, the new text must stand in the advice word for word."""
    return Reproduction(environment, program, follows or new, (old, new))


def by_command(environment, breaks_it, program, follows):
    return Reproduction(environment, program, follows, breaks_it=breaks_it)


TF = "import numpy as np, tensorflow as tf\n"
MODEL = TF + (
    "model = tf.keras.Sequential([tf.keras.Input((4,)), tf.keras.layers.Dense(3, activation='softmax')])\n"
    "model.compile('adam', loss='sparse_categorical_crossentropy', metrics=['accuracy'])\n"
    "x, y = np.ones((6, 4), 'float32'), np.arange(6) % 3\n"
)
SAVES_AND_LOADS = (
    TF + "model = tf.keras.Sequential([tf.keras.layers.Dense(3, input_shape=(4,))])\n"
    "model.save('model.h5')\ntf.keras.models.load_model('model.h5')"
)
LSTM = TF + "tf.keras.Sequential([tf.keras.layers.LSTM(2, input_shape=(3, 4))])"
PIP = "import subprocess, sys\nsys.exit(subprocess.call([sys.executable, '-m', 'pip', 'install', '{}']))"
COMPAT = "import tensorflow.compat.v1 as tf; tf.disable_v2_behavior()"
ADAM = "tf.keras.optimizers.Adam(learning_rate=0.001)"

REPRODUCTIONS = {
    # Installing.
    "pip-tensorflow-1-unavailable": by_command("tf210", "", PIP.format("tensorflow==1.15.5"), "python=3.7"),
    "pip-tensorflow-release-unavailable": by_command(
        "tf222", "", PIP.format("tensorflow==2.3.4"), "python=3.8"
    ),
    # Packages that clash.
    "protobuf-too-new": by_command("tf115", "protobuf==4.24.4", TF, "protobuf<3.21"),
    "protobuf-too-old": by_command("tf222", "protobuf==4.25.3", TF, "protobuf>=5.27"),
    "numpy-does-not-suit-tensorflow": by_command("tf210", "numpy==2.2.6", TF, "numpy<2"),
    "numpy-symbolic-tensor": by_command("tf115", "numpy==1.21.6", LSTM, "numpy<1."),
    "keras-3-over-tensorflow-2": by_command("tf210", "keras==3.3.3 numpy<2", MODEL, "keras"),
    "h5py-3": by_command("tf115", "h5py==3.8.0", SAVES_AND_LOADS, "h5py<3"),
    "keras-requires-tensorflow-2-2": by_command("tf115", "keras==2.4.3", "import keras", "keras==2.3.1"),
    "keras-newer-than-tensorflow": by_command("tf210", "keras==2.13.1", "import keras", "keras==2.10.*"),
    "old-keras-on-tensorflow-2": by_command(
        "tf210", "keras==2.2.4", "import keras\nkeras.layers.Input((3,))", "keras==2.10.*"
    ),
    "typing-extensions-too-old": by_command(
        "tf210", "typing_extensions==4.5.0", "from typing_extensions import TypeAliasType",
        "typing_extensions",
    ),
    "pillow-10-removed-names": by_command(
        "tf210", "pillow>=10", "from PIL import Image\nImage.ANTIALIAS", "pillow<10"
    ),
    "pillow-missing-for-keras": by_command(
        "tf210", "", TF + "tf.keras.utils.array_to_img(np.ones((2, 2, 3)))", "install pillow"
    ),
    "estimator-removed": by_command("tf222", "", TF + "tf.estimator.ModeKeys", "conda create"),
    "tf1-layers-on-keras-3": Reproduction(
        "tf222",
        TF + "tf.compat.v1.nn.rnn_cell.BasicLSTMCell(2)",
        "tf-keras==",
        ("import numpy", "import os; os.environ['TF_USE_LEGACY_KERAS'] = '1'\nimport numpy"),
    ),
    "scipy-image-functions-removed": Reproduction(
        "tf115", "import scipy.misc\nscipy.misc.imread", "scipy==1.1.0", breaks_it="scipy"
    ),
    # Saved models.
    "keras-3-weights-file-name": by_editing(
        "tf222", MODEL + "model.save_weights(filepath='model.h5')", "filepath='model.h5'",
        "filepath='model.weights.h5'",
    ),
    "keras-3-model-file-name": by_editing(
        "tf222", MODEL + "model.save('model')", "model.save('model')", "model.save('model.keras')"
    ),
    "keras-3-cannot-load-format": by_editing(
        "tf222", MODEL + "import keras\nmodel.export('saved_model')\nkeras.models.load_model('saved_model')",
        "keras.models.load_model('saved_model')",
        "model = keras.layers.TFSMLayer('saved_model', call_endpoint='serving_default')",
    ),
    "model-file-has-only-weights": by_editing(
        "tf210", MODEL + "model.save_weights('model.h5')\ntf.keras.models.load_model('model.h5')",
        "tf.keras.models.load_model('model.h5')", "model.load_weights('model.h5')",
    ),
    "model-custom-layer-not-found": by_editing(
        "tf210", MODEL + "class MyLayer(tf.keras.layers.Layer): pass\nmodel.add(MyLayer())\n"
        "model.save('model.h5')\ntf.keras.models.load_model('model.h5')",
        "load_model('model.h5')", "load_model('model.h5', custom_objects={'MyLayer': MyLayer})",
    ),
    # Versions of Keras.
    "optimizer-legacy-missing": by_editing(
        "tf222", TF + "tf.keras.optimizers.legacy.Adam()", "tf.keras.optimizers.legacy.Adam()", ADAM
    ),
    "optimizer-lr-renamed": by_editing(
        "tf222", TF + "tf.keras.optimizers.Adam(lr=0.001)", "Adam(lr=0.001)", "Adam(learning_rate=0.001)"
    ),
    "optimizer-import-moved": by_editing(
        "tf210", "from keras.optimizers import adam", "from keras.optimizers import adam",
        "from tensorflow.keras.optimizers import Adam, SGD, RMSprop",
    ),
    "keras-predict-classes-removed": by_editing(
        "tf210", MODEL + "model.predict_classes(x)", "model.predict_classes(x)",
        "classes = np.argmax(model.predict(x), axis=-1)",
    ),
    "keras-fit-generator-removed": by_editing(
        "tf222", MODEL + "model.fit_generator(tf.data.Dataset.from_tensors((x, y)))", "fit_generator", "fit",
        "without _generator",
    ),
    "keras-fit-workers-removed": by_editing(
        "tf222", MODEL + "model.fit(x, y, workers=2)", ", workers=2", "", "Delete workers"
    ),
    "keras-3-input-arguments": by_editing(
        "tf222", TF + "model, (batch_size, steps, features) = tf.keras.Sequential(), (1, 2, 3)\n"
        "model.add(tf.keras.layers.LSTM(2, batch_input_shape=(1, 2, 3)))",
        "model.add(tf.keras.layers.LSTM(2, batch_input_shape=(1, 2, 3)))",
        "model.add(tf.keras.Input(batch_shape=(batch_size, steps, features)))\n"
        "model.add(tf.keras.layers.LSTM(2))",
        "tf.keras.Input(batch_shape=",
    ),
    "keras-history-key": by_editing(
        "tf210", MODEL + "model.fit(x, y, verbose=0).history['acc']", "'acc'", "'accuracy'", "acc to accuracy"
    ),
    "keras-shape-attributes-removed": by_editing(
        "tf222", MODEL + "layer = model.layers[0]\nlayer.output_shape", "layer.output_shape",
        "layer.output.shape",
    ),
    "keras-tensor-in-tensorflow-function": by_editing(
        "tf222", TF + "x = tf.keras.Input((3, 4))\nx = tf.reduce_mean(x, axis=1)",
        "x = tf.reduce_mean(x, axis=1)", "x = tf.keras.layers.Lambda(lambda t: tf.reduce_mean(t, axis=1))(x)",
    ),
    "keras-dim-ordering-renamed": by_editing(
        "tf210", "from keras import backend as K\nK.set_image_dim_ordering('tf')",
        "K.set_image_dim_ordering('tf')", "K.set_image_data_format('channels_last')",
    ),
    # Versions of TensorFlow.
    "tf1-optimizer-names": by_editing(
        "tf210", "import tensorflow as tf\ntf.train.AdamOptimizer()", "import tensorflow as tf", COMPAT
    ),
    "tf1-names-with-direct-replacement": by_editing(
        "tf210", TF + "tf.random_normal([2])", "tf.random_normal", "tf.random.normal"
    ),
    "tf1-gradients-in-eager-mode": by_editing(
        "tf210", TF + "w = tf.Variable(1.0)\ntf.gradients(w * w, w)", "w = tf.V",
        "tf.compat.v1.disable_eager_execution()\nw = tf.V", "tf.compat.v1.disable_eager_execution()",
    ),
    "tf1-dimension-value": by_editing(
        "tf210", TF + "x = tf.ones((2, 3))\nchannels = x.shape[-1].value", "channels = x.shape[-1].value",
        "channels = x.shape[-1]",
    ),
    "tf0-names-renamed": by_editing("tf210", TF + "tf.mul(2, 3)", "mul", "multiply"),
    "tf2-list-devices-on-older": by_editing(
        "tf115", TF + "tf.config.list_physical_devices('GPU')", "tf.config.list_physical_devices('GPU')",
        "tf.config.experimental.list_physical_devices('GPU')",
    ),
    "tensor-has-no-numpy": by_editing(
        "tf115", TF + "tf.ones(2).numpy()", "tf.ones", "tf.compat.v1.enable_eager_execution()\ntf.ones",
        "tf.compat.v1.enable_eager_execution()",
    ),
    # Data.
    "keras-label-out-of-range": by_editing(
        "tf210", MODEL + "y = y * 2\nmodel.fit(x, y)", "model.fit",
        "y = np.searchsorted(np.unique(y), y)\nmodel.fit", "y = np.searchsorted(np.unique(y), y)",
    ),
    "keras-labels-do-not-fit-loss": by_editing(
        "tf210", MODEL + "model.compile('adam', loss='categorical_crossentropy')\nmodel.fit(x, y)",
        "loss='categorical_crossentropy'", "loss='sparse_categorical_crossentropy'",
    ),
    "numpy-allow-pickle": by_editing(
        "tf210", "import numpy as np\npath = 'a.npy'\nnp.save(path, {})\nnp.load(path)", "np.load(path)",
        "np.load(path, allow_pickle=True)",
    ),
}  # fmt: skip

# An import that a release has dropped, and the one that the advice gives for it.
_MOVED_IMPORTS = [
    ("keras-to-categorical-moved", "tf222", "from keras.utils import np_utils",
     "utils import to_categorical"),
    ("keras-pad-sequences-moved", "tf210", "from keras.preprocessing.sequence import pad_sequences",
     "preprocessing.sequence import pad_sequences"),
    ("keras-load-img-moved", "tf210", "from keras.preprocessing.image import load_img",
     "utils import load_img, img_to_array"),
    ("keras-preprocessing-removed", "tf222", "from keras.preprocessing.image import ImageDataGenerator",
     "preprocessing.image import ImageDataGenerator"),
    ("keras-utils-moved", "tf222", "from keras.utils.vis_utils import plot_model",
     "utils import plot_model, get_file, get_custom_objects, Sequence"),
    ("keras-engine-removed", "tf210", "from keras.engine.topology import Layer",
     "layers import Layer, InputSpec, Input"),
    ("keras-layers-experimental-removed", "tf222",
     "from tensorflow.keras.layers.experimental import preprocessing",
     "layers import Rescaling, RandomFlip, Normalization, TextVectorization"),
    ("keras-layer-submodules-removed", "tf222", "from keras.layers.normalization import BatchNormalization",
     "layers import Dense, Conv2D, LSTM, BatchNormalization, LeakyReLU"),
    ("keras-cudnn-layers-removed", "tf222", "from keras.layers import CuDNNLSTM", "layers import LSTM, GRU"),
]  # fmt: skip
REPRODUCTIONS |= {
    entry: by_editing(environment, old, old, f"from tensorflow.keras.{new}")
    for entry, environment, old, new in _MOVED_IMPORTS
}
