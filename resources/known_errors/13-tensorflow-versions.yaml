# Code for one version of TensorFlow that runs on another.
# diagnosis/mismatches.py knows every name of 1.x.
title:
  en: Versions of TensorFlow
  zh_CN: TensorFlow 版本
topic: tf-version
errors:

  - id: tf1-layers-on-keras-3
    cause: not-a-gpu-problem
    patterns:
      - [isnotavailablewithkeras, 'attributeerror: `?[a-z_\d]{2,40}`? is not available with keras 3']
    sample: 'AttributeError: `BasicLSTMCell` is not available with Keras 3.'
    source: https://github.com/tensorflow/addons/issues/2876
    summary:
      en: The layers of TensorFlow 1.x need Keras 2, and this environment has Keras 3.
      zh_CN: TensorFlow 1.x 的层需要 Keras 2，而这个环境里是 Keras 3。
    steps:
      - step.legacy-keras
      - step.use-215
      - en: Or use the matching Keras layer, such as tf.keras.layers.Dense or LSTMCell.
        zh_CN: 或者改用对应的 Keras 层，例如 tf.keras.layers.Dense 或 LSTMCell。
    fixes: [update-code, tf1-mode]

  - id: tf1-mnist-tutorial-removed
    cause: not-a-gpu-problem
    patterns:
      - no module named 'tensorflow(?:_core)?\.examples
    sample: 'ModuleNotFoundError: No module named ''tensorflow.examples.tutorials'''
    source: https://github.com/KrishnaswamyLab/AAnet/issues/11
    summary:
      en: TensorFlow 2 does not include the old MNIST tutorial's input_data.
      zh_CN: TensorFlow 2 不再附带旧版 MNIST 教程里的 input_data。
    steps:
      - en: 'Load MNIST through Keras, and divide the images by 255: `(x_train, y_train), (x_test, y_test) = tf.keras.datasets.mnist.load_data()`'
        zh_CN: 改用 Keras 加载 MNIST，并把图像除以 255：`(x_train, y_train), (x_test, y_test) = tf.keras.datasets.mnist.load_data()`
      - en: To keep next_batch, copy input_data.py from the tutorials/mnist folder of TensorFlow 2.3's source into your program's folder, and import that.
        zh_CN: 想继续用 next_batch，就从 TensorFlow 2.3 源码的 tutorials/mnist 文件夹把 input_data.py 复制到你的程序文件夹，改为导入它。
      - step.use-115
    fixes: [update-code, other-environment, new-environment]

  - id: tf1-optimizer-names
    cause: not-a-gpu-problem
    patterns:
      - train' has no attribute '(?:adam|gradientdescent|rmsprop|momentum|adagrad|adadelta|ftrl)?optimizer'
    sample: 'AttributeError: module ''tensorflow._api.v2.train'' has no attribute ''AdamOptimizer'''
    source: https://github.com/nairouz/DynAE/issues/15
    summary:
      en: The optimizers in tf.train belong to TensorFlow 1.x.
      zh_CN: tf.train 里的优化器是 TensorFlow 1.x 的写法。
    steps:
      - en: 'For a Keras model, use tf.keras.optimizers. GradientDescentOptimizer is called SGD there: `tf.keras.optimizers.Adam(learning_rate=0.001)`'
        zh_CN: Keras 模型请改用 tf.keras.optimizers，其中 GradientDescentOptimizer 叫 SGD：`tf.keras.optimizers.Adam(learning_rate=0.001)`
      - step.maybe-compat-v1
      - step.use-115
    fixes: [update-code, tf1-mode]

  - id: tf1-names-with-direct-replacement
    cause: not-a-gpu-problem
    patterns:
      - module 'tensorflow' has no attribute '(?:gfile|log|random_normal|random_uniform|truncated_normal|set_random_seed|to_float|to_int32)'
      - \.v2\.image' has no attribute 'resize_images'
    sample: 'AttributeError: module ''tensorflow'' has no attribute ''gfile'''
    source: https://github.com/Summaw/Text-Captcha-Solver/issues/1
    summary:
      en: The program uses a name from TensorFlow 1.x, which has moved in TensorFlow 2.
      zh_CN: 程序用了 TensorFlow 1.x 的名字，它在 TensorFlow 2 里换了位置。
    steps:
      - en: 'Use the new name: tf.io.gfile, tf.math.log, tf.random.normal, tf.random.uniform, tf.random.truncated_normal, tf.random.set_seed, tf.image.resize, or tf.cast for to_float.'
        zh_CN: 改用新名字：tf.io.gfile、tf.math.log、tf.random.normal、tf.random.uniform、tf.random.truncated_normal、tf.random.set_seed、tf.image.resize；to_float 改用 tf.cast。
      - step.maybe-compat-v1
      - step.use-115
    fixes: [update-code, tf1-mode]

  - id: tf1-gradients-in-eager-mode
    cause: not-a-gpu-problem
    patterns:
      - [gradientsisnotsupportedwheneager, 'runtimeerror: tf\.gradients is not supported when eager execution is enabled']
    sample: 'RuntimeError: tf.gradients is not supported when eager execution is enabled. Use tf.GradientTape instead.'
    source: https://github.com/fchollet/deep-learning-with-python-notebooks/issues/143
    summary:
      en: K.gradients and tf.gradients work only in the graph mode of TensorFlow 1.x.
      zh_CN: K.gradients 和 tf.gradients 只能在 TensorFlow 1.x 的图模式下使用。
    steps:
      - step.eager-off
      - en: 'Or compute the loss inside a tf.GradientTape block, and get the gradients like this: `grads = tape.gradient(loss, inputs)`'
        zh_CN: 或者在 tf.GradientTape 代码块里计算损失，再用它求梯度：`grads = tape.gradient(loss, inputs)`
    fixes: [update-code, tf1-mode]

  - id: tf1-dimension-value
    cause: not-a-gpu-problem
    patterns:
      - [intobjecthasnoattributevalue, '(?:shape|dims?).{0,200}?''int'' object has no attribute ''value''']
    sample: |-
      filters = inputs.shape[-1].value
      AttributeError: 'int' object has no attribute 'value'
    source: https://github.com/QiaoranC/tf_ResNeSt_RegNet_model/issues/1
    summary:
      en: In TensorFlow 2, the sizes in a shape are plain numbers and have no .value.
      zh_CN: 在 TensorFlow 2 里，形状中的尺寸就是普通数字，没有 .value。
    steps:
      - en: 'Delete .value after the size: `channels = x.shape[-1]`'
        zh_CN: 把尺寸后面的 .value 删掉：`channels = x.shape[-1]`
      - step.maybe-compat-v1
    fixes: [update-code, tf1-mode]

  - id: tf0-names-renamed
    cause: not-a-gpu-problem
    patterns:
      - has no attribute '(?:(?:scalar|histogram|image|merge)_summary|merge_all_summaries)'
      - train' has no attribute 'summarywriter'
      - [hasnoattribute, '(?:tensorflow''|tf\.(?:mul|sub|neg|pack|unpack|select|batch_matmul)\(.{0,200}?object) has no attribute ''(?:mul|sub|neg|pack|unpack|select|batch_matmul)''']
    sample: 'AttributeError: module ''tensorflow'' has no attribute ''mul'''
    source: https://github.com/locuslab/icnn/issues/1
    summary:
      en: The program was written before TensorFlow 1.0, which renamed this function.
      zh_CN: 程序写于 TensorFlow 1.0 之前，这个函数后来改了名。
    steps:
      - en: Rename mul to multiply, sub to subtract, neg to negative, pack to stack, unpack to unstack, select to where, and batch_matmul to matmul.
        zh_CN: 把 mul 改成 multiply，sub 改成 subtract，neg 改成 negative，pack 改成 stack，unpack 改成 unstack，select 改成 where，batch_matmul 改成 matmul。
      - en: The summary functions are now tf.summary.scalar, histogram, image, merge_all and FileWriter. On TensorFlow 2, use tf.compat.v1.summary.
        zh_CN: summary 相关的函数现在是 tf.summary.scalar、histogram、image、merge_all 和 FileWriter。在 TensorFlow 2 上要用 tf.compat.v1.summary。
    fixes: [update-code]

  - id: tensor-has-no-numpy
    cause: not-a-gpu-problem
    patterns:
      - [tensorobjecthasnoattributenumpy, tensor' object has no attribute 'numpy']
      - numpy\(\) is only available when eager execution is enabled
    sample: 'AttributeError: ''Tensor'' object has no attribute ''numpy'''
    source: https://github.com/tensorflow/tensorflow/issues/27519
    summary:
      en: This tensor has no value yet, so .numpy() fails. That happens in TensorFlow 1.x, and inside fit, tf.function or Dataset.map.
      zh_CN: 这个张量还没有具体的值。在 TensorFlow 1.x 里，以及 fit、tf.function、Dataset.map 内部都是这样。
    steps:
      - en: 'In a loss, metric or layer, use tf functions in place of .numpy(). Or pass run_eagerly=True to compile, or put this after the imports: `tf.config.run_functions_eagerly(True)`'
        zh_CN: 在损失函数、指标或层里，用 tf 函数代替 .numpy()。也可以给 compile 传入 run_eagerly=True，或在导入之后加上：`tf.config.run_functions_eagerly(True)`
      - en: 'On TensorFlow 2.x, remove any disable_eager_execution line. On 1.x, put this just below the import of TensorFlow: `tf.compat.v1.enable_eager_execution()`'
        zh_CN: 如果是 TensorFlow 2.x，删掉 disable_eager_execution 那一行；如果是 1.x，在导入 TensorFlow 的下一行加上：`tf.compat.v1.enable_eager_execution()`
      - en: Inside Dataset.map, wrap your function in tf.py_function.
        zh_CN: 在 Dataset.map 里，用 tf.py_function 把你的函数包起来。

  - id: tf2-list-devices-on-older
    cause: not-a-gpu-problem
    patterns:
      - config' has no attribute '(?:list_physical_devices|list_logical_devices|set_visible_devices)'
    sample: 'AttributeError: module ''tensorflow_core._api.v2.config'' has no attribute ''list_physical_devices'''
    source: https://github.com/lyhue1991/eat_tensorflow2_in_30_days/issues/8
    summary:
      en: Before TensorFlow 2.1, this function has experimental in its name.
      zh_CN: 在 TensorFlow 2.1 之前，这个函数的名字里带有 experimental。
    steps:
      - en: 'Write it like this: `tf.config.experimental.list_physical_devices(''GPU'')`'
        zh_CN: 改成这样写：`tf.config.experimental.list_physical_devices('GPU')`
      - en: Or use TensorFlow 2.1 or later. On Windows, 2.10 is the last version that can use the GPU.
        zh_CN: 或者改用 TensorFlow 2.1 及以上版本。在 Windows 上要用显卡，最高只能到 2.10。

  - id: tensorflow-too-old-for-program
    cause: not-a-gpu-problem
    patterns:
      - no module named 'tensorflow\.compat\.v[12]'
      - compat' has no attribute 'v[12]'
      - module 'tensorflow' has no attribute '(?:optimizers|function|config)'
      - [hasnoattribute, '\._api\.v1\.(?!compat)[a-z_.]{2,40}'' has no attribute ''']
    sample: 'AttributeError: module ''tensorflow._api.v1.compat'' has no attribute ''v2'''
    source: https://github.com/tensorflow/tensorflow/issues/26546
    summary:
      en: The program seems to be written for a newer TensorFlow than the one that is installed.
      zh_CN: 已安装的 TensorFlow 可能太旧，程序需要更新的版本。
    steps:
      - en: Install the TensorFlow that the project lists. compat.v1 and compat.v2 need 1.14 or 1.15, and code for TensorFlow 2 needs 2.x (up to 2.10 for the GPU on Windows).
        zh_CN: 安装项目要求的 TensorFlow。compat.v1 和 compat.v2 至少需要 1.14 或 1.15；为 TensorFlow 2 写的代码需要 2.x（在 Windows 上用显卡最高到 2.10）。
      - en: To stay on 1.x, delete compat.v1 from the name or use the old name, such as tf.train.AdamOptimizer or tf.set_random_seed. Or download the project's older release.
        zh_CN: 想继续用 1.x，就删掉名字里的 compat.v1 或改用旧名字，例如 tf.train.AdamOptimizer、tf.set_random_seed；也可以下载项目的旧版本。
    fixes: [other-environment, new-environment]

  - id: tensorflow-name-missing
    cause: not-a-gpu-problem
    strength: fair
    patterns:
      - module 'tensorflow(?:_core)?(?:\.[a-z_\d.]{2,60})?' has no attribute '(?!contrib')
      - cannot import name '(?!contrib')[a-z_\d]{1,50}' from 'tensorflow(?:_core)?[.']
    sample: 'AttributeError: module ''tensorflow'' has no attribute ''layer'''
    source: https://github.com/keras-team/keras/issues/12783
    summary:
      en: The program asks for something that this version of TensorFlow does not have.
      zh_CN: 当前版本的 TensorFlow 里找不到程序要用的名称。
    steps:
      - step.check-spelling
      - step.update-library
      - step.maybe-compat-v1
