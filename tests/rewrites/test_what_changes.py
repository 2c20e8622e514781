"""What is rewritten and what must not be, against the names of a real TensorFlow 2.22.

All the cases are modules of one project, since each look at an environment imports TensorFlow.
"""

import json

from tests.support.rewriting import rewrite

CHANGES = {
    "an alias of an alias": (
        "import keras as k\nO = k.optimizers\nO.Adam(lr=0.1)  # fast\n",
        "import keras as k\nO = k.optimizers\nO.Adam(learning_rate=0.1)  # fast\n",
    ),
    "a star": (
        "from keras.optimizers import *\nSGD(lr = 1)\n",
        "from keras.optimizers import *\nSGD(learning_rate = 1)\n",
    ),
    "line ends": (
        "import numpy as np\r\n# 注释\r\nx = np.zeros(1, np.int)\r\n",
        "import numpy as np\r\n# 注释\r\nx = np.zeros(1, int)\r\n",
    ),
    "an import that nothing uses": (
        "# Layers\nfrom keras.layers import Dense, Merge\nfrom keras.utils import multi_gpu_model  # spare\n",
        "# Layers\nfrom keras.layers import Dense\n# spare\n",
    ),
    "one old name in eager code": (
        "import tensorflow as tf\ntf.log(tf.reduce_sum(x, keep_dims=True)).numpy()\n",
        "import tensorflow as tf\ntf.compat.v1.log(tf.compat.v1.reduce_sum(x, keep_dims=True)).numpy()\n",
    ),
    "a key that is passed on": (
        "import keras\nmodel.compile(metrics=['accuracy'])\nplot(history, 'acc', 'val_acc')\n",
        "import keras\nmodel.compile(metrics=['acc'])\nplot(history, 'acc', 'val_acc')\n",
    ),
    "a name that is taken": (
        "from keras import backend as K\ntf = 1\nK.control_flow_ops.while_loop\n",
        "from keras import backend as K\nimport tensorflow\ntf = 1\ntensorflow.while_loop\n",
    ),
}
LOOK_ALIKES = {
    "the user's own lr": "def Adam(lr): pass\nAdam(lr=0.1)\nimport torch\ntorch.optim.Adam(p, lr=0.1)\n",
    "a shadowed module": "import numpy as np\ndef size(np): return np.int\n",
    "text": "import numpy as np\n'np.int'  # np.float\n",
    "a guarded import": "try:\n    from keras.layers.core import Dense\nexcept ImportError:\n    pass\n",
    "a stride": "from tensorflow.keras.layers import Conv2D\nConv2D(8, 3, 2)\nConv2D(8, 3, 3)\n",
    "an embedding's output_dim": "import keras\nkeras.layers.Embedding(input_dim=9, output_dim=2)\n",
    "today's order": "import tensorflow as tf\ntf.concat([a, b], 1)\ntf.split(x, 2, 1)\n",
    "labels first": "import tensorflow as tf\ntf.nn.softmax_cross_entropy_with_logits(labels, logits)\n",
    "another's predict_proba": "import sklearn\nforest = sklearn.Forest()\nforest.predict_proba(x)\n",
    "a layer's reset_states": "import keras\nlstm = keras.layers.LSTM(2)\nlstm.reset_states()\n",
    "the user's own method": "class Net:\n    def fit_generator(self, nb_epoch): pass\n"
    "Net().fit_generator(nb_epoch=1)\n",
    "a loader": "import yaml\nyaml.load(text, yaml.SafeLoader)\n",
    "a file of before": "import keras\nmodel.load_weights('pretrained.h5')\n",
    "Python 2": "import numpy as np\nprint np.int\n",
}


def test_only_what_is_refused_changes_and_nothing_around_it(shared, tmp_path):
    cases = CHANGES | {name: (text, text) for name, text in LOOK_ALIKES.items()}
    files = {name: tmp_path / f"case_{number}.py" for number, name in enumerate(cases)}
    for name, file in files.items():
        file.write_bytes(cases[name][0].encode())
    (tmp_path / "train.py").write_text("".join(f"import {file.stem}\n" for file in files.values()))
    rewrite(shared("tf222"), tmp_path / "train.py")
    assert {name: file.read_bytes().decode() for name, file in files.items()} == {
        name: after for name, (_, after) in cases.items()
    }


def test_a_notebook_keeps_its_cells_magics_and_outputs(shared, tmp_path):
    def notebook(*cells):
        output = [{"output_type": "stream", "name": "stdout", "text": ["kept"]}]
        code = [{"cell_type": "code", "source": each.splitlines(True), "outputs": output} for each in cells]
        return {"cells": [{"cell_type": "markdown", "source": ["np.int"]}, *code], "nbformat": 4}

    untouched = ["%%bash\necho np.int (", "this is ) no Python np.int", ""]
    path = tmp_path / "train.ipynb"
    cells = [
        "%matplotlib inline\nimport numpy as np\nimport tensorflow as tf",
        "!ls\ntf.placeholder(t)\n%time x = np.float(1)",
    ]
    path.write_text(json.dumps(notebook(*untouched, *cells)))
    rewrite(shared("tf210"), path)
    assert json.loads(path.read_bytes()) == notebook(
        *untouched,
        "%matplotlib inline\nimport numpy as np\nimport tensorflow.compat.v1 as tf; tf.disable_v2_behavior()",
        "!ls\ntf.placeholder(t)\n%time x = float(1)",
    )
