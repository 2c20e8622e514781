# A model that cannot be saved, or that was saved by another version.
title:
  en: Saving and loading models
  zh_CN: 保存和加载模型
topic: saved
errors:

  - id: keras-3-weights-file-name
    cause: not-a-gpu-problem
    patterns:
      - [mustendinweightsh, 'must end in `?\.weights\.h5`?(?:\. received| \(keras weights format\)\. received: filepath=(?!\{))']
    sample: 'ValueError: The filename must end in `.weights.h5`. Received: filepath=model.h5'
    source: https://github.com/keras-team/keras-io/issues/1568
    summary:
      en: Keras 3 saves weights only to a file whose name ends in .weights.h5.
      zh_CN: Keras 3 保存权重时，文件名必须以 .weights.h5 结尾。
    steps:
      - en: 'Change the file name in ModelCheckpoint or save_weights, and also where it is loaded: `filepath=''model.weights.h5''`'
        zh_CN: 修改 ModelCheckpoint 或 save_weights 里的文件名，加载的地方也要一起改：`filepath='model.weights.h5'`
      - step.legacy-keras
      - step.use-215
    fixes: [update-code]

  - id: keras-3-model-file-name
    cause: not-a-gpu-problem
    patterns:
      - the filepath provided must end in `?\.keras
      - invalid filepath extension for saving
      - 'the `?save_format`? argument is deprecated in keras 3'
    sample: 'ValueError: The filepath provided must end in `.keras` (Keras model format). Received: filepath=Model_ckpt.h5'
    source: https://github.com/tensorflow/tflite-micro/issues/3623
    summary:
      en: Keras 3 wants the name of a saved model to end in .keras.
      zh_CN: Keras 3 要求保存的模型文件名以 .keras 结尾。
    steps:
      - en: 'End the name in .keras, in ModelCheckpoint too, and delete any save_format argument: `model.save(''model.keras'')`'
        zh_CN: 让文件名以 .keras 结尾（ModelCheckpoint 里也一样），如果有 save_format 参数就删掉：`model.save('model.keras')`
      - en: 'For a SavedModel folder, as TensorFlow Lite and Serving need, use export: `model.export(''saved_model'')`'
        zh_CN: 如果需要 SavedModel 文件夹（用于 TensorFlow Lite 或 Serving），改用 export：`model.export('saved_model')`
      - step.legacy-keras
    fixes: [update-code]

  - id: keras-3-cannot-load-format
    cause: not-a-gpu-problem
    patterns:
      - keras 3 only supports v3 `?\.keras`? (?:files|and)
    sample: 'ValueError: File format not supported: filepath=model. Keras 3 only supports V3 `.keras` files and legacy H5 format files'
    source: https://github.com/unicode-org/lstm_word_segmentation/issues/28
    summary:
      en: Keras 3 loads only .keras and .h5 files, and not SavedModel folders or old checkpoints.
      zh_CN: Keras 3 只能加载 .keras 和 .h5 文件，不能加载 SavedModel 文件夹或旧的检查点。
    steps:
      - step.legacy-keras
      - step.use-215
      - en: 'If it is your own model, save it again as a .keras file. If you only need predictions, load the SavedModel folder like this: `model = keras.layers.TFSMLayer(''saved_model'', call_endpoint=''serving_default'')`'
        zh_CN: 如果是自己的模型，就重新保存成 .keras 文件。如果只做预测，可以这样加载 SavedModel 文件夹：`model = keras.layers.TFSMLayer('saved_model', call_endpoint='serving_default')`
    fixes: [update-code]

  - id: model-from-keras-3-on-keras-2
    cause: not-a-gpu-problem
    patterns:
      - 'unrecognized keyword arguments: \[(?:''[a-z_]{3,20}'',){0,3}''batch_shape'''
      - 'unknown dtype policy: ''?dtypepolicy'
      - no module named 'keras\.src(?:\.models\.[a-z]{3,20})?'
      - parent module keras\.src\.models\.functional cannot be imported
    sample: 'ValueError: Unrecognized keyword arguments: [''batch_shape'']'
    source: https://github.com/tensorflow/tensorflow/issues/64685
    summary:
      en: The model seems to have been saved by a newer Keras, usually Keras 3, than the one that is loading it.
      zh_CN: 这个模型可能是用更新的 Keras（通常是 Keras 3）保存的，当前的 Keras 读不了。
    steps:
      - en: Load it with the version that saved it. Keras 3 comes with TensorFlow 2.16 or later, which has no GPU support on Windows outside WSL2.
        zh_CN: 用保存它的那个版本来加载。Keras 3 随 TensorFlow 2.16 及以上版本提供，这些版本在 Windows 上要通过 WSL2 才能用显卡。
      - en: If you already have Keras 3, load the model with keras and not tf_keras, and remove TF_USE_LEGACY_KERAS.
        zh_CN: 如果已经装了 Keras 3，就用 keras 而不是 tf_keras 来加载，并去掉 TF_USE_LEGACY_KERAS 设置。
      - en: Or train and save the model again with the version that will load it.
        zh_CN: 或者用将来加载它的那个版本重新训练并保存模型。
    fixes: [other-environment]

  - id: model-from-keras-2-on-keras-3
    cause: not-a-gpu-problem
    patterns:
      - 'unrecognized keyword arguments passed to [a-z\d]{3,30}: \{''(?:groups|time_major|kernel_initializer)'''
      - could not locate class '(?:sequential|functional|model|tfoplambda|slicingoplambda)'
      - 'unknown layer: ''tfoplambda'''
      - invalid value for argument `reduction`.{0,160}?reduction=auto
      - parent module (?:tf_)?keras\.(?:src\.)?engine\.[a-z]{3,20} cannot be imported
    sample: 'ValueError: Unrecognized keyword arguments passed to DepthwiseConv2D: {''groups'': 1}'
    source: https://github.com/keras-team/keras/issues/19151
    summary:
      en: The model was saved by Keras 2, and Keras 3 cannot read it.
      zh_CN: 这个模型是用 Keras 2 保存的，Keras 3 读不了。
    steps:
      - en: 'Install tf-keras, which is Keras 2, in the same version as TensorFlow with `{pip} install --no-deps {tf_keras}`, and load the model with that: `import tf_keras; model = tf_keras.models.load_model(''model.h5'', compile=False)`'
        zh_CN: 用 `{pip} install --no-deps {tf_keras}` 安装与 TensorFlow 版本相同的 tf-keras（即 Keras 2），再用它加载模型：`import tf_keras; model = tf_keras.models.load_model('model.h5', compile=False)`
        only: {tensorflow: ['2.16', '99']}
      - step.use-215
      - step.load-weights
    fixes: [update-code]

  - id: model-from-newer-tensorflow
    cause: not-a-gpu-problem
    patterns:
      - 'unknown layer: ''?functional'
      - 'unknown initializer: ''?glorotuniform'
      - unexpected keyword argument 'ragged'
      - dict_keys\(\['ragged'\]\)
      - keyword argument not understood:', '(?:groups|time_major|keepdims)'
      - 'unknown regularizer: ''?l2'
    sample: 'ValueError: Unknown layer: Functional'
    source: https://github.com/googlecreativelab/teachablemachine-community/issues/163
    summary:
      en: The model was saved by a newer TensorFlow, or it was saved with tensorflow.keras and is being loaded with the separate keras package.
      zh_CN: 这个模型是用更新的 TensorFlow 保存的，或者用 tensorflow.keras 保存却用独立版 Keras 加载。
    steps:
      - en: 'Load it through tensorflow.keras: `from tensorflow.keras.models import load_model`'
        zh_CN: 改用 tensorflow.keras 来加载：`from tensorflow.keras.models import load_model`
      - en: Use a TensorFlow at least as new as the one that saved it. For most such models that is 2.3 or later.
        zh_CN: TensorFlow 的版本不能低于保存模型时的版本。这类模型大多需要 TensorFlow 2.3 及以上版本。
      - step.load-weights

  - id: model-loss-not-found
    cause: not-a-gpu-problem
    patterns:
      - could not locate function '
      - could not deserialize 'keras\.(?:metrics|losses)\.
      - unknown (?:loss|metric) function(?::|', ':)(?!['\"]\+)
      - 'unknown optimizer: ''?(?:custom|adamw|addons)'
    needs:
      - load_model
      - from_config
      - hdf5
    is_known_alone: true
    sample: |-
      model = load_model('model.h5')
      TypeError: Could not locate function 'mse'.
    source: https://github.com/keras-team/keras/issues/5916
    summary:
      en: The saved model names a loss, metric or other function that Keras cannot find.
      zh_CN: 保存的模型里用到了某个损失函数、指标或其他函数，Keras 找不到它。
    steps:
      - en: 'Load the model without its training settings, and call compile afterwards if you want to train it further: `model = tf.keras.models.load_model(''model.h5'', compile=False)`'
        zh_CN: 加载模型时跳过训练设置；如果还要继续训练，之后再调用 compile：`model = tf.keras.models.load_model('model.h5', compile=False)`
      - en: 'Or pass that function under the name in the error: `model = tf.keras.models.load_model(''model.h5'', custom_objects={''mse'': tf.keras.losses.MeanSquaredError()})`'
        zh_CN: '或者按报错里的名字把那个函数传进去：`model = tf.keras.models.load_model(''model.h5'', custom_objects={''mse'': tf.keras.losses.MeanSquaredError()})`'
      - en: 'Load the model with the TensorFlow and Keras versions that saved it. On the computer that saved it, this shows them: `{pip} show tensorflow keras`'
        zh_CN: 用保存模型时的 TensorFlow 和 Keras 版本来加载。在保存模型的那台电脑上，用这条命令查看版本：`{pip} show tensorflow keras`
    fixes: [update-code]

  - id: model-custom-layer-not-found
    cause: not-a-gpu-problem
    patterns:
      - [unknownlayer, 'valueerror: \(?''?unknown layer']
      - could not locate class '
    sample: 'ValueError: Unknown layer: MBBLOCK. Please ensure this object is passed to the `custom_objects` argument.'
    source: https://github.com/amir-abdi/keras_to_tensorflow/issues/55
    summary:
      en: The saved model has a layer that this Keras does not know.
      zh_CN: 保存的模型里有一个当前 Keras 不认识的层。
    steps:
      - en: 'Define or import the layer or function that the error names, and pass it when loading. Put its name in place of MyLayer: `model = tf.keras.models.load_model(''model.h5'', custom_objects={''MyLayer'': MyLayer})`'
        zh_CN: '先定义或导入报错里提到的层或函数，加载时把它传进去。把 MyLayer 换成它的名字：`model = tf.keras.models.load_model(''model.h5'', custom_objects={''MyLayer'': MyLayer})`'
      - en: For KerasLayer, pass hub.KerasLayer. For one of Keras's own layers, load with the TensorFlow version that saved the model.
        zh_CN: 如果是 KerasLayer，就传入 hub.KerasLayer。如果是 Keras 自带的层，就用保存模型时的 TensorFlow 版本来加载。
      - step.load-weights

  - id: model-lambda-from-other-python
    cause: not-a-gpu-problem
    patterns:
      - bad marshal data
      - 'systemerror: unknown opcode'
    needs:
      - load_model
      - from_config
      - deserializ
      - model_from_json
      - func_load
    is_known_alone: true
    sample: |-
      model = load_model('model.h5')
      ValueError: bad marshal data (unknown type code)
    source: https://github.com/keras-team/keras/issues/14875
    summary:
      en: The model has a Lambda layer, which loads only in the Python version that saved it.
      zh_CN: 模型里有 Lambda 层，只能用保存它时的 Python 版本来加载。
    steps:
      - en: Load it in an environment with the Python version that saved it. For older models that is often 3.6 or 3.7.
        zh_CN: 用保存模型时的 Python 版本来加载。较老的模型多半是 Python 3.6 或 3.7。
      - step.load-weights

  - id: model-lambda-safe-mode
    cause: not-a-gpu-problem
    patterns:
      - requested the deserialization of a `?lambda`? (?:layer|object)
    sample: 'ValueError: Requested the deserialization of a Lambda layer with a Python `lambda` inside it.'
    source: https://github.com/keras-team/keras/issues/18284
    summary:
      en: The model contains Python code, and Keras will not run that without your permission.
      zh_CN: 模型里带有 Python 代码，Keras 默认禁止运行，需要手动允许。
    steps:
      - en: 'Only if you trust where the file came from, allow it: `model = tf.keras.models.load_model(''model.keras'', safe_mode=False)`'
        zh_CN: 只有在文件来源可信时，才这样允许加载：`model = tf.keras.models.load_model('model.keras', safe_mode=False)`
      - step.load-weights

  - id: model-file-has-only-weights
    cause: not-a-gpu-problem
    patterns:
      - 'no model (?:config )?found in (?:config|the file)'
      - cannot create group in read.?only mode
    sample: 'ValueError: No model found in config file.'
    source: https://github.com/udacity/CarND-Behavioral-Cloning-P3/issues/6
    summary:
      en: This file holds only weights, and load_model needs a whole model.
      zh_CN: 这个文件里只有权重，而 load_model 需要完整的模型。
    steps:
      - en: 'Build the model with its original code or its .json file, then load the weights: `model.load_weights(''model.h5'')`'
        zh_CN: 先用原来的代码或 .json 文件搭好模型，再加载权重：`model.load_weights('model.h5')`
      - en: 'Or save the whole model, and set save_weights_only=False in ModelCheckpoint: `model.save(''model.h5'')`'
        zh_CN: 或者保存完整的模型，并在 ModelCheckpoint 里设置 save_weights_only=False：`model.save('model.h5')`

  - id: model-weights-do-not-match
    cause: not-a-gpu-problem
    patterns:
      - you are trying to load a weight file containing \d
      - layer count mismatch when loading weights from file\. model expected \d
    sample: 'ValueError: You are trying to load a weight file containing 293 layers into a model with 321 layers.'
    source: https://github.com/rezazad68/AttentionDeeplabv3p/issues/2
    summary:
      en: The weights file was made for a model with different layers.
      zh_CN: 权重文件与当前模型的层结构不一致。
    steps:
      - en: Build exactly the model that the weights came from, with the same include_top and Keras version. Give the first layer an input_shape, or call build, before loading.
        zh_CN: 搭建与权重完全对应的模型，include_top 和 Keras 版本也要一致。加载之前，先给第一层指定 input_shape 或调用 build。
      - en: 'If you changed the model on purpose, load only the layers whose names match: `model.load_weights(''weights.h5'', by_name=True, skip_mismatch=True)`'
        zh_CN: 如果是有意改了模型，就只加载名字对得上的层：`model.load_weights('weights.h5', by_name=True, skip_mismatch=True)`
      - en: If the weights were saved from a multi-GPU model, save them again from the single model inside it.
        zh_CN: 如果权重是从多显卡模型保存的，就改从它内部的单个模型重新保存。

  - id: model-file-damaged
    cause: not-a-gpu-problem
    patterns:
      - open file \((?:file signature not found|truncated file|unable to find a valid file signature)
    sample: 'OSError: Unable to open file (file signature not found)'
    source: https://github.com/asingh33/CNNGestureRecognizer/issues/40
    summary:
      en: The file is incomplete, or is not really an .h5 file.
      zh_CN: 这个文件不完整，或者其实不是 .h5 文件。
    steps:
      - en: Delete it and download it again, then check its size. A file of about 1 KB from GitHub is only a placeholder (a Git LFS pointer); use the project's download link.
        zh_CN: 删掉后重新下载，并核对文件大小。从 GitHub 得到的 1 KB 左右的文件只是占位文件（Git LFS 指针），请用项目给出的下载链接。
      - en: If Keras downloaded it, delete it from .keras/models in your user folder, so that it is fetched again.
        zh_CN: 如果是 Keras 自动下载的，到用户文件夹下的 .keras/models 里删掉它，Keras 会重新下载。
      - en: If it is a .keras file, load it with the TensorFlow version that saved it.
        zh_CN: 如果它是 .keras 文件，就用保存它时的 TensorFlow 版本来加载。

  - id: model-layer-needs-get-config
    cause: not-a-gpu-problem
    patterns:
      - and therefore must override `?get_config
      - layers with arguments in `?__init__`? must override
    sample: 'NotImplementedError: Layer AddCoords2D has arguments in `__init__` and therefore must override `get_config`.'
    source: https://github.com/google-research/maxvit/issues/6
    summary:
      en: Keras cannot save a custom layer that has no get_config method.
      zh_CN: 自定义层缺少 get_config 方法，Keras 无法保存它。
    steps:
      - en: 'Add a get_config method to that layer, which returns every argument of its __init__: `def get_config(self): return {**super().get_config(), ''units'': self.units}`'
        zh_CN: '给那个层添加 get_config 方法，返回 __init__ 的每个参数。例如：`def get_config(self): return {**super().get_config(), ''units'': self.units}`'
      - en: 'Or save only the weights: use save_weights, or save_weights_only=True in ModelCheckpoint.'
        zh_CN: 或者只保存权重：使用 save_weights，或在 ModelCheckpoint 里设置 save_weights_only=True。

  - id: graph-from-newer-tensorflow
    cause: not-a-gpu-problem
    patterns:
      - [nodedefmentionsattr, '(?:error|invalid argument): nodedef mentions attr ''']
    sample: 'ValueError: NodeDef mentions attr ''incompatible_shape_error'' not in Op<name=Equal'
    source: https://github.com/tensorflow/models/issues/9373
    summary:
      en: The model was exported by a newer TensorFlow than the one that is loading it.
      zh_CN: 这个模型是用更新的 TensorFlow 导出的，当前版本读不了。
    steps:
      - en: Load it with the TensorFlow version that exported it, or a later one.
        zh_CN: 加载时，TensorFlow 的版本不能低于导出模型时的版本。
      - en: Or export the model again from its checkpoint, with the version that will load it.
        zh_CN: 或者用将来加载它的那个版本，从检查点重新导出模型。

  - id: model-does-not-load
    cause: not-a-gpu-problem
    strength: fair
    patterns:
      - error when deserializing class '
      - could not deserialize class '
      - could not be deserialized properly
      - objects could not be loaded
      - 'load_model\(.{0,900}?keras.{0,1000}?(?:typeerror|valueerror|keyerror|attributeerror):'
    sample: 'TypeError: Error when deserializing class ''Conv2D'' using config'
    source: https://github.com/keras-team/keras/issues/19577
    summary:
      en: Keras could not rebuild the saved model. Usually it was saved by another version, or has custom parts.
      zh_CN: Keras 没能还原保存的模型，通常是因为保存时的版本不同，或模型里有自定义的部分。
    steps:
      - en: Load it with the TensorFlow and Keras versions that saved it. On TensorFlow 2.16 or later, a model from Keras 2 needs the package tf-keras and TF_USE_LEGACY_KERAS=1.
        zh_CN: 用保存它时的 TensorFlow 和 Keras 版本来加载。在 TensorFlow 2.16 及以上版本上，Keras 2 的模型需要安装 tf-keras 并设置 TF_USE_LEGACY_KERAS=1。
      - en: 'Load it without its training settings, and pass your own layers and functions in custom_objects: `model = tf.keras.models.load_model(''model.h5'', compile=False)`'
        zh_CN: 加载时跳过训练设置，自定义的层和函数通过 custom_objects 传入：`model = tf.keras.models.load_model('model.h5', compile=False)`
      - step.load-weights
