# Code for one version of Keras that runs on another.
title:
  en: Versions of Keras
  zh_CN: Keras 版本
topic: keras-version
errors:

  - id: old-keras-on-tensorflow-2
    cause: not-a-gpu-problem
    patterns:
      - has no attribute '(?:_tensorlike|experimental_list_devices)'
      - _thread\._local' object has no attribute 'value'
      - tensorflow_backend\.py.{0,500}?module 'tensorflow' has no attribute '(?:get_default_graph|placeholder|random_uniform|get_default_session|reset_default_graph)'
      - you are trying to use a version of multi-backend keras
      - tensorflow\.python\.keras\.backend' has no attribute 'get_graph'
      - [iterablefromcollections, 'packages[/\\]keras[/\\][^"]{0,80}"[^"]{0,200}?cannot import name ''iterable'' from ''collections''']
    sample: |-
      File "keras/backend/tensorflow_backend.py", line 74, in get_uid
      AttributeError: module 'tensorflow' has no attribute 'get_default_graph'
    source: https://github.com/keras-team/keras/issues/12379
    summary:
      en: The separately installed Keras is too old for this TensorFlow.
      zh_CN: 单独安装的 Keras 版本太旧，与当前的 TensorFlow 不兼容。
    steps:
      - step.one-keras
      - en: 'Or install the matching Keras. TensorFlow 2.0 needs Keras 2.3.1, TensorFlow 2.2 to 2.5 need Keras 2.4.3, and TensorFlow 2.6 to 2.15 need the Keras with the same version number: `{pip} install --upgrade {keras}`'
        zh_CN: 或者安装配套的 Keras：TensorFlow 2.0 用 2.3.1，2.2 到 2.5 用 2.4.3，2.6 到 2.15 用相同的版本号：`{pip} install --upgrade {keras}`
        only: {tensorflow: ['2.0', '2.15']}
      - step.use-115

  - id: private-tensorflow-python-keras
    cause: not-a-gpu-problem
    patterns:
      - has no attribute 'distributeddatasetinterface'
      - no module named 'tensorflow\.python\.keras[.']
      - cannot import name '[a-z_\d]{1,40}' from 'tensorflow\.python\.keras
    sample: 'AttributeError: module ''tensorflow.python.distribute.input_lib'' has no attribute ''DistributedDatasetInterface'''
    source: https://github.com/tensorflow/tensorflow/issues/61900
    summary:
      en: The program imports from tensorflow.python.keras, an internal copy of Keras that is no longer maintained.
      zh_CN: 程序从 tensorflow.python.keras 导入，这是一份不再维护的内部 Keras。
    steps:
      - en: 'Change tensorflow.python.keras to tensorflow.keras in every import, even if the editor underlines it: `from tensorflow.keras.layers import Dense`'
        zh_CN: 把所有导入里的 tensorflow.python.keras 改成 tensorflow.keras，编辑器标红也不用管：`from tensorflow.keras.layers import Dense`
      - en: If a library does the importing, update it, or use TensorFlow 2.12 or the earlier release that it asks for.
        zh_CN: 如果是某个库在这样导入，就更新它，或改用 TensorFlow 2.12 或它要求的更早版本。
    fixes: [update-code]

  - id: tensorflow-private-module-moved
    cause: not-a-gpu-problem
    patterns:
      - no module named 'tensorflow\.python\.(?:trackable|training\.tracking|checkpoint)
    sample: 'ModuleNotFoundError: No module named ''tensorflow.python.training.tracking'''
    source: https://github.com/tensorflow/tfjs/issues/8004
    summary:
      en: A library looks for a part of TensorFlow that is somewhere else in your version.
      zh_CN: 某个库要找的 TensorFlow 内部模块，在你的版本里位置不同。
    steps:
      - en: Update the library named in the error's "File" lines, such as tensorflow-hub or tensorflowjs. Keep keras and tensorflow-estimator at the same version as TensorFlow.
        zh_CN: 更新报错“File”行里出现的那个库，例如 tensorflow-hub 或 tensorflowjs。keras 和 tensorflow-estimator 要与 TensorFlow 的版本一致。
      - en: Or use TensorFlow 2.10, where both the old and the new module name work.
        zh_CN: 或者改用 TensorFlow 2.10，它同时支持新旧两种模块名。
      - en: In your own code, change tensorflow.python.training.tracking to tensorflow.python.trackable.
        zh_CN: 自己的代码里，把 tensorflow.python.training.tracking 改成 tensorflow.python.trackable。

  - id: optimizer-legacy-missing
    cause: not-a-gpu-problem
    patterns:
      - keras\.optimizers\.legacy`? is not supported in keras 3
      - optimizers' has no attribute 'legacy'
      - no module named '(?:tensorflow\.)?keras\.optimizers\.legacy'
    sample: 'ImportError: `keras.optimizers.legacy` is not supported in Keras 3.'
    source: https://github.com/deepchem/deepchem/issues/3980
    summary:
      en: The program asks for the legacy optimizers, which only TensorFlow 2.9 to 2.15 have.
      zh_CN: 程序要用 legacy 优化器，而只有 TensorFlow 2.9 到 2.15 才有。
    steps:
      - en: 'Remove legacy from the optimizer''s name: `tf.keras.optimizers.Adam(learning_rate=0.001)`'
        zh_CN: 把优化器名字里的 legacy 去掉：`tf.keras.optimizers.Adam(learning_rate=0.001)`
      - step.legacy-keras
      - step.use-215
    fixes: [update-code]

  - id: optimizer-decay-removed
    cause: not-a-gpu-problem
    patterns:
      - 'valueerror: `?decay`? is deprecated in the new keras optimizer'
      - 'argument\(s\) not recognized: \{''decay'''
    sample: 'ValueError: decay is deprecated in the new Keras optimizer, please check the docstring for valid arguments'
    source: https://github.com/NeuralNine/neuralintents/issues/28
    summary:
      en: Since TensorFlow 2.11, optimizers no longer take the argument decay.
      zh_CN: 从 TensorFlow 2.11 起，优化器不再接受 decay 参数。
    steps:
      - en: 'On TensorFlow 2.11 to 2.15, use the legacy optimizer: `from tensorflow.keras.optimizers.legacy import Adam, SGD, RMSprop`'
        zh_CN: 如果是 TensorFlow 2.11 到 2.15，改用 legacy 优化器：`from tensorflow.keras.optimizers.legacy import Adam, SGD, RMSprop`
        only: {tensorflow: ['2.11', '2.15']}
      - en: 'Or delete decay, and change lr to learning_rate. To keep the decay, pass a schedule: `learning_rate=tf.keras.optimizers.schedules.InverseTimeDecay(0.01, 1, 1e-6)`'
        zh_CN: 或者删掉 decay，并把 lr 写成 learning_rate。想保留衰减，就传入学习率计划：`learning_rate=tf.keras.optimizers.schedules.InverseTimeDecay(0.01, 1, 1e-6)`
      - step.use-210
    fixes: [update-code]

  - id: optimizer-lr-renamed
    cause: not-a-gpu-problem
    patterns:
      - 'argument\(s\) not recognized: \{''lr'''
      - [objecthasnoattributelr, '''(?:adamw?|sgd|rmsprop|nadam|adadelta|adagrad|adamax|lossscaleoptimizer)'' object has no attribute ''lr''']
      - 'unexpected keyword argument passed to optimizer: (?:lr|learning_rate)'
    sample: 'ValueError: Argument(s) not recognized: {''lr'': 0.001}'
    source: https://github.com/KarchinLab/mhcnuggets/pull/40
    summary:
      en: The optimizer's learning rate has another name in this version of Keras.
      zh_CN: 在这个版本的 Keras 里，优化器的学习率换了名字。
    steps:
      - en: 'Write learning_rate in place of lr, also in optimizer.lr, and delete any decay argument: `Adam(learning_rate=0.001)`'
        zh_CN: 把 lr 改成 learning_rate（optimizer.lr 也一样），如果有 decay 参数就删掉：`Adam(learning_rate=0.001)`
      - en: If the error names learning_rate instead, your Keras is older than 2.3. Change it to lr, or install Keras 2.3.1.
        zh_CN: 如果报错提到的是 learning_rate，说明 Keras 低于 2.3。改写成 lr，或安装 Keras 2.3.1。
        only: {tensorflow: ['1.0', '2.2']}
    fixes: [update-code]

  - id: optimizer-needs-legacy
    cause: not-a-gpu-problem
    patterns:
      - object has no attribute '(?:get_updates|_set_hyper|_create_all_weights|_decayed_lr)'
      - the optimizer cannot recognize variable
      - you are trying to restore a checkpoint from a legacy keras optimizer
      - tf\.compat\.v1\.keras`? optimizer.{0,60}?eager execution is enabled
    sample: 'AttributeError: ''Adam'' object has no attribute ''get_updates'''
    source: https://github.com/amaiya/ktrain/issues/469
    summary:
      en: The program needs the old optimizers, from before TensorFlow 2.11.
      zh_CN: 程序需要 TensorFlow 2.11 之前的旧版优化器。
    steps:
      - en: 'On TensorFlow 2.10 or earlier, import the optimizer from tensorflow.keras.optimizers. On 2.11 to 2.15, use the legacy optimizer: `optimizer = tf.keras.optimizers.legacy.Adam(learning_rate=0.001)`'
        zh_CN: TensorFlow 2.10 及以下版本请从 tensorflow.keras.optimizers 导入优化器；TensorFlow 2.11 到 2.15 请改用 legacy 优化器：`optimizer = tf.keras.optimizers.legacy.Adam(learning_rate=0.001)`
        only: {tensorflow: ['2.9', '2.15']}
      - step.use-210
      - step.legacy-keras
    fixes: [update-code]

  - id: optimizer-import-moved
    cause: not-a-gpu-problem
    patterns:
      - cannot import name '(?:adamw?|sgd|rmsprop|nadam|adadelta|adagrad|adamax|adam_v2|gradient_descent_v2|rmsprop_v2)'(?! from '(?!(?:tensorflow\.)?keras))
      - keras\.optimizers' has no attribute '(?:adamw?|sgd|rmsprop|nadam|adadelta|adagrad|adamax|adam_v2)'
      - no module named 'keras\.optimizer_v[12]
    needs:
      - keras
    sample: 'ImportError: cannot import name ''Adam'' from ''keras.optimizers'''
    source: https://github.com/Fdevmsy/3D_shape_inpainting/issues/2
    summary:
      en: In this version of Keras, the optimizer is imported from another module, or is spelled differently.
      zh_CN: 这个版本的 Keras 里，优化器的导入路径或名称写法变了。
    steps:
      - en: 'Import it from tensorflow.keras, with exactly these capitals: `from tensorflow.keras.optimizers import Adam, SGD, RMSprop`'
        zh_CN: 改从 tensorflow.keras 导入，大小写要完全一致：`from tensorflow.keras.optimizers import Adam, SGD, RMSprop`
      - en: Import the model and its layers from tensorflow.keras too. Importing AdamW this way needs TensorFlow 2.12 or later.
        zh_CN: 模型和各层也都从 tensorflow.keras 导入。这样导入 AdamW 需要 TensorFlow 2.12 及以上版本。
    fixes: [update-code]

  - id: optimizer-from-another-keras
    cause: not-a-gpu-problem
    patterns:
      - [couldnotinterpretoptimizeridentifier, 'valueerror: \(?''?could not interpret optimizer identifier']
    sample: 'ValueError: Could not interpret optimizer identifier: <keras.src.optimizers.adam.Adam object at 0x7f419cfc5010>'
    source: https://github.com/qubvel/segmentation_models/issues/413
    summary:
      en: The model does not recognise its optimizer. Usually the two come from different copies of Keras.
      zh_CN: 模型认不出这个优化器，通常是因为两者来自不同的 Keras。
    steps:
      - step.one-keras
      - en: 'For a Transformers or Hub model on TensorFlow 2.16 or later, install tf-keras. Then set TF_USE_LEGACY_KERAS=1, or import the optimizer like this: `from tf_keras.optimizers import Adam`'
        zh_CN: 如果是在 TensorFlow 2.16 及以上版本上用 Transformers 或 Hub 模型，先安装 tf-keras，再设置 TF_USE_LEGACY_KERAS=1，或者这样导入优化器：`from tf_keras.optimizers import Adam`
        only: {tensorflow: ['2.16', '99']}
      - en: 'In model.compile, write Adam() with its brackets, or give just the optimizer''s name: `optimizer=''adam''`'
        zh_CN: 在 model.compile 里要写成带括号的 Adam()，或者只写名字：`optimizer='adam'`

  - id: keras-to-categorical-moved
    cause: not-a-gpu-problem
    patterns:
      - cannot import name '?(?:to_categorical|np_utils)
      - has no attribute '(?:to_categorical|np_utils)'
      - no module named '(?:tensorflow\.)?keras\.utils\.np_utils'
    sample: 'ImportError: cannot import name ''np_utils'' from ''keras.utils'''
    source: https://github.com/lukas/ml-class/issues/76
    summary:
      en: to_categorical has moved, and recent Keras has no np_utils.
      zh_CN: to_categorical 换了位置，新版 Keras 也没有 np_utils 了。
    steps:
      - en: 'Replace the import with this: `from tensorflow.keras.utils import to_categorical`'
        zh_CN: 把那行导入换成：`from tensorflow.keras.utils import to_categorical`
      - en: Then write to_categorical wherever the program has np_utils.to_categorical.
        zh_CN: 再把程序里的 np_utils.to_categorical 都改成 to_categorical。
        then: true
    fixes: [update-code]

  - id: keras-pad-sequences-moved
    cause: not-a-gpu-problem
    patterns:
      - cannot import name 'pad_sequences'
      - has no attribute 'pad_sequences'
    sample: 'ImportError: cannot import name ''pad_sequences'' from ''keras.preprocessing.sequence'''
    source: https://github.com/aimacode/aima-python/issues/1262
    summary:
      en: pad_sequences has moved to another module in this version of Keras.
      zh_CN: 在这个版本的 Keras 里，pad_sequences 换了位置。
    steps:
      - en: 'Import it like this, and call it simply as pad_sequences(...): `from tensorflow.keras.preprocessing.sequence import pad_sequences`'
        zh_CN: 改成这样导入，调用时直接写 pad_sequences(...)：`from tensorflow.keras.preprocessing.sequence import pad_sequences`
      - en: 'From Keras 2.9, this works too: `from keras.utils import pad_sequences`'
        zh_CN: 从 Keras 2.9 起，也可以这样写：`from keras.utils import pad_sequences`
        only: {tensorflow: ['2.9', '99']}
    fixes: [update-code]

  - id: keras-load-img-moved
    cause: not-a-gpu-problem
    patterns:
      - cannot import name '(?:load_img|img_to_array|array_to_img|save_img)'
      - has no attribute '(?:load_img|img_to_array|array_to_img|save_img)'
    sample: 'AttributeError: module ''keras.preprocessing.image'' has no attribute ''load_img'''
    source: https://github.com/tensorflow/tensorflow/issues/60746
    summary:
      en: load_img and img_to_array have moved to another module in this version of Keras.
      zh_CN: 在这个版本的 Keras 里，load_img 和 img_to_array 换了位置。
    steps:
      - en: 'Import them like this, and call them simply as load_img(...) and img_to_array(...): `from tensorflow.keras.utils import load_img, img_to_array`'
        zh_CN: 改成这样导入，调用时直接写 load_img(...) 和 img_to_array(...)：`from tensorflow.keras.utils import load_img, img_to_array`
      - en: 'If the program writes image.load_img, or your TensorFlow is older than 2.6, use this: `from tensorflow.keras.preprocessing import image`'
        zh_CN: 如果程序里写的是 image.load_img，或者 TensorFlow 低于 2.6，就用这一行：`from tensorflow.keras.preprocessing import image`
    fixes: [update-code]

  - id: keras-preprocessing-removed
    cause: not-a-gpu-problem
    patterns:
      - cannot import name '(?:imagedatagenerator|timeseriesgenerator)'
      - has no attribute 'imagedatagenerator'
      - no module named 'keras\.preprocessing\.text'
      - cannot import name '(?:text|tokenizer)' from 'keras
      - [preprocessinghasnoattributetext, 'keras(?:\.api)?\.preprocessing'' has no attribute ''text''']
    sample: 'ImportError: cannot import name ''ImageDataGenerator'' from ''keras.preprocessing.image'''
    source: https://github.com/dlab-berkeley/Python-Deep-Learning-Legacy/issues/28
    summary:
      en: Keras 3 offers ImageDataGenerator and Tokenizer only through tensorflow.keras.
      zh_CN: 在 Keras 3 中，ImageDataGenerator 和 Tokenizer 要通过 tensorflow.keras 才能导入。
    steps:
      - en: 'Put tensorflow in front of keras in that import: `from tensorflow.keras.preprocessing.image import ImageDataGenerator`'
        zh_CN: 在那行导入的 keras 前面加上 tensorflow：`from tensorflow.keras.preprocessing.image import ImageDataGenerator`
      - en: 'For text, use this: `from tensorflow.keras.preprocessing.text import Tokenizer`'
        zh_CN: 处理文本则用这一行：`from tensorflow.keras.preprocessing.text import Tokenizer`
      - step.use-215
    fixes: [update-code]

  - id: keras-multi-gpu-model-removed
    cause: not-a-gpu-problem
    patterns:
      - cannot import name 'multi_gpu_model'
      - has no attribute 'multi_gpu_model'
      - no module named 'keras\.utils\.(?:multi_gpu|training)_utils'
    sample: 'ImportError: cannot import name ''multi_gpu_model'' from ''keras.utils'''
    source: https://github.com/david8862/keras-YOLOv3-model-set/issues/178
    summary:
      en: multi_gpu_model was removed in TensorFlow 2.4. With one GPU you do not need it.
      zh_CN: multi_gpu_model 在 TensorFlow 2.4 中被移除了。只有一块显卡时用不到它。
    steps:
      - en: 'Delete that import and the line that calls it. For several GPUs, build the model inside this: `with tf.distribute.MirroredStrategy().scope():`'
        zh_CN: 删掉那行导入和调用它的那一行。要用多块显卡，就把搭建模型的代码放在这下面：`with tf.distribute.MirroredStrategy().scope():`
      - en: Or use the older versions that the project lists, such as TensorFlow 2.3, or 1.15 with Keras 2.2.4.
        zh_CN: 或者改用项目要求的旧版本，例如 TensorFlow 2.3，或 1.15 加 Keras 2.2.4。

  - id: keras-utils-moved
    cause: not-a-gpu-problem
    patterns:
      - no module named '(?:tensorflow\.)?keras\.utils\.[a-z_]{3,30}'
      - cannot import name '[a-z_]{3,40}' from '(?:tensorflow\.)?keras\.utils
      - keras\.utils(?:\.[a-z_]{3,20})?' has no attribute '
      - cannot import name 'plot_model'
    sample: 'ImportError: cannot import name ''plot_model'' from ''keras.utils'''
    source: https://github.com/tensorflow/tensorflow/issues/49734
    summary:
      en: This helper function has moved to another module in your version of Keras.
      zh_CN: 在你的 Keras 版本里，这个工具函数换了位置。
    steps:
      - en: 'Change the import to tensorflow.keras.utils, and delete any .vis_utils, .generic_utils, .data_utils or .layer_utils after it. For example: `from tensorflow.keras.utils import plot_model, get_file, get_custom_objects, Sequence`'
        zh_CN: 改从 tensorflow.keras.utils 导入，并删掉后面的 .vis_utils、.generic_utils、.data_utils 或 .layer_utils。例如：`from tensorflow.keras.utils import plot_model, get_file, get_custom_objects, Sequence`
      - en: Before TensorFlow 2.6, image_dataset_from_directory is in tf.keras.preprocessing. It needs TensorFlow 2.3 or later.
        zh_CN: 在 TensorFlow 2.6 之前，image_dataset_from_directory 位于 tf.keras.preprocessing，且需要 TensorFlow 2.3 及以上版本。
        only: {tensorflow: ['1.0', '2.5']}
      - step.update-library
    fixes: [update-code]

  - id: keras-engine-removed
    cause: not-a-gpu-problem
    patterns:
      - no module named '(?:tensorflow\.)?keras\.(?:src\.)?(?:engine|topology)
      - keras\.engine(?:\.topology)?' has no attribute '
      - cannot import name '[a-z_]{3,30}' from 'keras\.engine
    sample: 'ModuleNotFoundError: No module named ''keras.engine.topology'''
    source: https://github.com/ialhashim/DenseDepth/issues/196
    summary:
      en: keras.engine was an internal module of old Keras. Its classes and functions are now in other modules.
      zh_CN: keras.engine 是旧版 Keras 的内部模块，里面的内容已经换了位置。
    steps:
      - en: 'Import Model from tensorflow.keras.models, get_source_inputs from tensorflow.keras.utils, and the layer classes like this: `from tensorflow.keras.layers import Layer, InputSpec, Input`'
        zh_CN: Model 改从 tensorflow.keras.models 导入，get_source_inputs 改从 tensorflow.keras.utils 导入，层相关的类这样导入：`from tensorflow.keras.layers import Layer, InputSpec, Input`
      - en: If a library does the importing, update it, or use TensorFlow and Keras 2.12 or earlier. keras.engine.topology needs Keras 2.4 or earlier.
        zh_CN: 如果是某个库在这样导入，就更新它，或改用 TensorFlow 和 Keras 2.12 及以下版本。keras.engine.topology 需要 Keras 2.4 及以下版本。
    fixes: [update-code, other-environment, new-environment]

  - id: keras-layers-experimental-removed
    cause: not-a-gpu-problem
    patterns:
      - keras\.layers' has no attribute 'experimental'
      - no module named '(?:tensorflow\.)?keras\.layers\.experimental
      - cannot import name 'experimental' from '[a-z_.]{0,30}keras\.layers
    sample: 'ModuleNotFoundError: No module named ''tensorflow.keras.layers.experimental'''
    source: https://github.com/keras-team/autokeras/issues/1904
    summary:
      en: The layers under experimental.preprocessing are now ordinary Keras layers.
      zh_CN: experimental.preprocessing 下的层现在已经是普通的 Keras 层了。
    steps:
      - en: 'Delete experimental.preprocessing from the name, as in tf.keras.layers.Rescaling: `from tensorflow.keras.layers import Rescaling, RandomFlip, Normalization, TextVectorization`'
        zh_CN: 把名字里的 experimental.preprocessing 删掉，例如写成 tf.keras.layers.Rescaling：`from tensorflow.keras.layers import Rescaling, RandomFlip, Normalization, TextVectorization`
      - step.use-215
      - step.legacy-keras
    fixes: [update-code]

  - id: keras-merge-removed
    cause: not-a-gpu-problem
    patterns:
      - cannot import name '?merge(?:'(?! from '(?!(?:tensorflow\.)?keras))|(?![a-z_'\d]))
      - [moduleobjectisnotcallable, '(?:merge\(\[|concat_axis=).{0,400}?''module'' object is not callable']
    needs:
      - keras
      - mode=['\"](?:concat|sum|mul)
    sample: |-
      x = merge([a, b], mode='concat', concat_axis=3)
      TypeError: 'module' object is not callable
    source: https://github.com/asmith26/wide_resnets_keras/issues/8
    summary:
      en: The program uses merge from Keras 1. Each way of merging now has its own function.
      zh_CN: 程序用了 Keras 1 的 merge。现在每种合并方式都有各自的函数。
    steps:
      - en: 'Replace merge with a function from keras.layers: add for mode=''sum'', multiply for mode=''mul'', and concatenate for mode=''concat''. For example: `x = concatenate([a, b], axis=-1)`'
        zh_CN: 把 merge 换成 keras.layers 里的函数：mode='sum' 用 add，mode='mul' 用 multiply，mode='concat' 用 concatenate。例如：`x = concatenate([a, b], axis=-1)`
      - en: If the program never calls merge, delete it from the import. To leave the code as it is, use Keras 2.1.5 with TensorFlow 1.x.
        zh_CN: 如果程序根本没调用 merge，把它从导入里删掉即可。不想改代码的话，改用 Keras 2.1.5 加 TensorFlow 1.x。
    fixes: [update-code]

  - id: keras-layer-submodules-removed
    cause: not-a-gpu-problem
    patterns:
      - no module named '(?:tensorflow\.)?keras\.layers\.[a-z_]{3,30}'
      - cannot import name '[a-z_\d]{3,40}' from '(?:tensorflow\.)?keras\.layers\.[a-z_]{3,30}'
    sample: 'ImportError: cannot import name ''BatchNormalization'' from ''keras.layers.normalization'''
    source: https://github.com/the-deep-learners/deep-learning-illustrated/pull/10
    summary:
      en: Keras no longer has modules such as layers.core or layers.normalization. Every layer is now imported from keras.layers.
      zh_CN: Keras 不再有 layers.core、layers.normalization 等子模块，所有层都从 keras.layers 导入。
    steps:
      - en: 'In the import line, delete the name that follows keras.layers, such as .core, .convolutional, .recurrent, .normalization, .merge or .advanced_activations. For example: `from tensorflow.keras.layers import Dense, Conv2D, LSTM, BatchNormalization, LeakyReLU`'
        zh_CN: 在导入语句里删掉 keras.layers 后面的子模块名（.core、.convolutional、.recurrent、.normalization、.merge、.advanced_activations 等）。例如：`from tensorflow.keras.layers import Dense, Conv2D, LSTM, BatchNormalization, LeakyReLU`
      - step.update-library
    fixes: [update-code, tf1-mode]

  - id: keras-cudnn-layers-removed
    cause: not-a-gpu-problem
    patterns:
      - cannot import name 'cudnn(?:lstm|gru)'
      - has no attribute 'cudnn(?:lstm|gru)'
    sample: 'ImportError: cannot import name ''CuDNNLSTM'' from ''keras.layers'''
    source: https://github.com/FlorentF9/DeepTemporalClustering/issues/15
    summary:
      en: TensorFlow 2 has no CuDNNLSTM or CuDNNGRU. The ordinary layers use the GPU by themselves.
      zh_CN: TensorFlow 2 没有 CuDNNLSTM 和 CuDNNGRU，普通的层会自动使用显卡。
    steps:
      - en: 'Replace CuDNNLSTM with LSTM, and CuDNNGRU with GRU: `from tensorflow.keras.layers import LSTM, GRU`'
        zh_CN: 把 CuDNNLSTM 换成 LSTM，把 CuDNNGRU 换成 GRU：`from tensorflow.keras.layers import LSTM, GRU`
      - en: 'Up to TensorFlow 2.15, you can still use the old layers under this name: `tf.compat.v1.keras.layers.CuDNNLSTM`'
        zh_CN: 在 TensorFlow 2.15 及以下版本里，旧的层还可以这样用：`tf.compat.v1.keras.layers.CuDNNLSTM`
        only: {tensorflow: ['2.0', '2.15']}
    fixes: [update-code]

  - id: keras-scikit-learn-wrappers-removed
    cause: not-a-gpu-problem
    patterns:
      - no module named '(?:tensorflow\.)?keras\.wrappers
      - keras' has no attribute 'wrappers'
      - wrappers' has no attribute 'scikit_learn'
    sample: 'ModuleNotFoundError: No module named ''keras.wrappers'''
    source: https://github.com/microsoft/ml-wrappers/pull/134
    summary:
      en: KerasClassifier and KerasRegressor have moved to the package SciKeras.
      zh_CN: KerasClassifier 和 KerasRegressor 已经移到 SciKeras 这个包里了。
    steps:
      - en: 'Install SciKeras. TensorFlow 2.15 and earlier need scikeras==0.12.0, since later versions install a Keras that is too new: `{pip} install {scikeras}`'
        zh_CN: 安装 SciKeras。TensorFlow 2.15 及以下版本要写 scikeras==0.12.0，否则会装上过新的 Keras：`{pip} install {scikeras}`
        only: {python: ['3.8', '99']}
      - en: 'Replace the import with this, and write model in place of build_fn: `from scikeras.wrappers import KerasClassifier, KerasRegressor`'
        zh_CN: 把那行导入换成下面这样，并把 build_fn 参数改成 model：`from scikeras.wrappers import KerasClassifier, KerasRegressor`
        then: true
      - en: Or use TensorFlow 2.12 or earlier, which still has them.
        zh_CN: 或者改用 TensorFlow 2.12 及以下版本，它们仍自带这两个类。

  - id: keras-obtain-input-shape-moved
    cause: not-a-gpu-problem
    patterns:
      - cannot import name '?_obtain_input_shape
    sample: 'ImportError: cannot import name ''_obtain_input_shape'''
    source: https://github.com/titu1994/Keras-DualPathNetworks/issues/7
    summary:
      en: This function has moved to the package keras_applications.
      zh_CN: 这个函数已经移到 keras_applications 这个包里了。
    steps:
      - pip: [install, keras-applications]
      - en: 'Replace the import with this. If an error then names include_top, rename that argument to require_flatten: `from keras_applications.imagenet_utils import _obtain_input_shape`'
        zh_CN: 把那行导入换成下面这样。如果之后 include_top 参数报错，把它改成 require_flatten：`from keras_applications.imagenet_utils import _obtain_input_shape`
        then: true

  - id: keras-dim-ordering-renamed
    cause: not-a-gpu-problem
    patterns:
      - has no attribute '(?:set_)?image_dim_ordering'
    sample: 'AttributeError: module ''keras.backend'' has no attribute ''set_image_dim_ordering'''
    source: https://github.com/diovisgood/agender/issues/2
    summary:
      en: Keras has renamed image_dim_ordering to image_data_format.
      zh_CN: Keras 把 image_dim_ordering 改名为 image_data_format 了。
    steps:
      - en: 'Use image_data_format and set_image_data_format. The value ''tf'' becomes ''channels_last'', and ''th'' becomes ''channels_first'': `K.set_image_data_format(''channels_last'')`'
        zh_CN: 改用 image_data_format 和 set_image_data_format。取值 'tf' 改成 'channels_last'，'th' 改成 'channels_first'：`K.set_image_data_format('channels_last')`
      - step.use-115
    fixes: [update-code]

  - id: keras-session-removed
    cause: not-a-gpu-problem
    patterns:
      - keras\.backend' has no attribute '(?:[gs]et_session|tensorflow_backend)'
      - no module named '(?:tensorflow\.)?keras\.backend\.tensorflow_backend'
      - cannot import name '(?:[gs]et_session|tensorflow_backend)' from '(?:tensorflow\.)?keras
      - [sessionisnotavailable, '`[gs]et_session` is not available']
    sample: 'AttributeError: module ''keras.backend'' has no attribute ''get_session'''
    source: https://github.com/shaoanlu/faceswap-GAN/issues/172
    summary:
      en: The program uses Keras sessions, which belong to TensorFlow 1.x.
      zh_CN: 程序用到了 Keras 的会话（session），这是 TensorFlow 1.x 的用法。
    steps:
      - en: 'Up to TensorFlow 2.15, take get_session and set_session from compat.v1: `import tensorflow as tf; K = tf.compat.v1.keras.backend`'
        zh_CN: 在 TensorFlow 2.15 及以下版本里，从 compat.v1 获取 get_session 和 set_session：`import tensorflow as tf; K = tf.compat.v1.keras.backend`
        only: {tensorflow: ['2.0', '2.15']}
      - en: 'If those lines only set up GPU memory, delete them. For other uses of tensorflow_backend, import this: `from tensorflow.keras import backend as K`'
        zh_CN: 如果那几行只是设置显存，直接删掉即可。tensorflow_backend 的其他用法改用：`from tensorflow.keras import backend as K`
      - step.use-115
    fixes: [update-code, tf1-mode]

  - id: keras-predict-classes-removed
    cause: not-a-gpu-problem
    patterns:
      - [objecthasnoattributepredict, '''(?:sequential|functional|model)'' object has no attribute ''predict_(?:classes|proba)''']
    sample: 'AttributeError: ''Sequential'' object has no attribute ''predict_classes'''
    source: https://github.com/keras-team/keras/issues/17156
    summary:
      en: Keras models no longer have predict_classes or predict_proba.
      zh_CN: Keras 模型不再有 predict_classes 和 predict_proba 了。
    steps:
      - en: 'Replace predict_proba with predict. For a model with several classes, replace predict_classes with this: `classes = np.argmax(model.predict(x), axis=-1)`'
        zh_CN: 把 predict_proba 换成 predict。多分类模型的 predict_classes 改成：`classes = np.argmax(model.predict(x), axis=-1)`
      - en: 'For two classes with one sigmoid output, use this: `classes = (model.predict(x) > 0.5).astype(''int32'')`'
        zh_CN: 只有一个 sigmoid 输出的二分类改成：`classes = (model.predict(x) > 0.5).astype('int32')`
    fixes: [update-code]

  - id: keras-fit-generator-removed
    cause: not-a-gpu-problem
    patterns:
      - object has no attribute '(?:fit|predict|evaluate)_generator'
    sample: 'AttributeError: ''Functional'' object has no attribute ''fit_generator'''
    source: https://github.com/kairess/fingerprint_recognition/issues/2
    summary:
      en: Keras 3 has no fit_generator. The ordinary fit takes generators too.
      zh_CN: Keras 3 没有 fit_generator 了，普通的 fit 就能接收生成器。
    steps:
      - en: 'Call fit, predict and evaluate without _generator at the end of their names. Pass the generator as the first argument, without "generator=": `model.fit(train_generator, epochs=10, validation_data=val_generator)`'
        zh_CN: 把 fit_generator、predict_generator、evaluate_generator 里的 _generator 删掉。生成器作为第一个参数，不要写“generator=”：`model.fit(train_generator, epochs=10, validation_data=val_generator)`
      - step.legacy-keras
    fixes: [update-code]

  - id: keras-fit-workers-removed
    cause: not-a-gpu-problem
    patterns:
      - [gotanunexpectedkeywordargument, '(?:fit|predict|evaluate)\(\) got an unexpected keyword argument ''(?:workers|use_multiprocessing|max_queue_size)''']
    sample: 'TypeError: TensorFlowTrainer.fit() got an unexpected keyword argument ''workers'''
    source: https://github.com/pythonlessons/mltu/issues/60
    summary:
      en: In Keras 3, fit and predict no longer take the settings for loading data in parallel.
      zh_CN: 在 Keras 3 中，fit 和 predict 不再接受并行加载数据的参数。
    steps:
      - en: Delete workers, use_multiprocessing and max_queue_size from that call. If you need them, pass them when you create a keras.utils.PyDataset.
        zh_CN: 把那次调用里的 workers、use_multiprocessing 和 max_queue_size 删掉。需要的话，可以在创建 keras.utils.PyDataset 时传入。
      - step.legacy-keras
    fixes: [update-code]

  - id: keras-1-generator-arguments
    cause: not-a-gpu-problem
    patterns:
      - unexpected keyword argument '(?:samples_per_epoch|nb_val_samples|nb_worker|val_samples|max_q_size|pickle_safe)'
    sample: 'TypeError: fit_generator() got an unexpected keyword argument ''samples_per_epoch'''
    source: https://github.com/priya-dwivedi/Deep-Learning/issues/115
    summary:
      en: The training call uses argument names from Keras 1.
      zh_CN: 训练调用里用的是 Keras 1 的参数名。
    steps:
      - en: 'Change samples_per_epoch to steps_per_epoch, and nb_val_samples to validation_steps. Both now count batches: `steps_per_epoch=number_of_samples // batch_size`'
        zh_CN: 把 samples_per_epoch 改成 steps_per_epoch，nb_val_samples 改成 validation_steps。它们现在按批次计数：`steps_per_epoch=number_of_samples // batch_size`
      - en: Change nb_epoch to epochs, and val_samples to steps. Delete nb_worker, max_q_size and pickle_safe.
        zh_CN: 把 nb_epoch 改成 epochs，val_samples 改成 steps，并删掉 nb_worker、max_q_size 和 pickle_safe。
        then: true
    fixes: [update-code]

  - id: keras-3-input-arguments
    cause: not-a-gpu-problem
    patterns:
      - 'unrecognized keyword arguments passed to [a-z\d]{3,30}: \{''(?:batch_input_shape|input_length|batch_size)'''
    sample: 'ValueError: Unrecognized keyword arguments passed to LSTM: {''batch_input_shape'': (1, 1, 7)}'
    source: https://github.com/keras-team/keras/issues/20106
    summary:
      en: In Keras 3, layers no longer take batch_input_shape or input_length.
      zh_CN: 在 Keras 3 中，层不再接受 batch_input_shape 和 input_length。
    steps:
      - en: 'Delete that argument, and put an Input with your own sizes before the first layer: `model.add(tf.keras.Input(batch_shape=(batch_size, steps, features)))`'
        zh_CN: 删掉那个参数，在第一层之前加一个 Input，填上你自己的尺寸：`model.add(tf.keras.Input(batch_shape=(batch_size, steps, features)))`
      - step.legacy-keras
      - step.use-215
    fixes: [update-code]

  - id: keras-add-weight-order
    cause: not-a-gpu-problem
    patterns:
      - add_weight\(\) got multiple values for (?:keyword )?argument
    sample: 'TypeError: add_weight() got multiple values for argument ''name'''
    source: https://github.com/XifengGuo/DEC-keras/issues/16
    summary:
      en: The order of add_weight's arguments differs between versions of Keras.
      zh_CN: add_weight 的参数顺序在不同版本的 Keras 里不一样。
    steps:
      - en: 'In the custom layer, write both name and shape with their argument names: `self.add_weight(name=''kernel'', shape=(rows, columns))`'
        zh_CN: 在自定义层里，name 和 shape 都写明参数名：`self.add_weight(name='kernel', shape=(rows, columns))`
      - step.update-library
    fixes: [update-code]

  - id: keras-shape-attributes-removed
    cause: not-a-gpu-problem
    patterns:
      - object has no attribute '(?:output_shape|input_shape|_keras_shape)'
      - kerastensor' object has no attribute 'get_shape'
    needs:
      - keras
      - layer
    is_known_alone: true
    sample: 'AttributeError: ''InputLayer'' object has no attribute ''output_shape'''
    source: https://github.com/keras-team/keras/issues/19052
    summary:
      en: This version of Keras reads the shape of a layer or tensor in another way.
      zh_CN: 这个版本的 Keras 获取层或张量形状的写法变了。
    steps:
      - en: Change layer.output_shape to layer.output.shape, and layer.input_shape to layer.input.shape.
        zh_CN: 把 layer.output_shape 改成 layer.output.shape，layer.input_shape 改成 layer.input.shape。
      - en: Change x._keras_shape or x.get_shape() to x.shape, and do not mix keras with tensorflow.keras.
        zh_CN: 把 x._keras_shape 或 x.get_shape() 改成 x.shape，并且不要混用 keras 和 tensorflow.keras。
      - step.update-library
    fixes: [update-code]

  - id: keras-history-key
    cause: not-a-gpu-problem
    patterns:
      - 'keyerror: ''(?:val_)?acc(?:uracy)?'''
      - 'keyerror: ''failed to format this callback filepath.{0,200}?''(?:val_)?acc'
      - 'keyerror: ''(?:val_)?(?:mean_absolute_error|mean_squared_error|mae)'''
    needs:
      - history
      - keras
      - filepath
    is_known_alone: true
    sample: |-
      plt.plot(history.history['acc'])
      KeyError: 'acc'
    source: https://github.com/mrtkp9993/DeepLearningExamples/issues/1
    summary:
      en: Training recorded this result under another name. Since Keras 2.3, acc is called accuracy.
      zh_CN: 训练记录里这项指标用的是另一个名字。从 Keras 2.3 起，acc 改叫 accuracy。
    steps:
      - en: 'Change acc to accuracy and val_acc to val_accuracy, or the reverse, also in ModelCheckpoint. This shows the names in use: `print(history.history.keys())`'
        zh_CN: 把 acc 改成 accuracy、val_acc 改成 val_accuracy（或者反过来），ModelCheckpoint 里也要改。这一行可以查看实际的名字：`print(history.history.keys())`
      - en: If the name is missing altogether, pass metrics=['accuracy'] to compile. Names that begin with val need validation_data in fit.
        zh_CN: 如果根本没有这项指标，给 compile 传入 metrics=['accuracy']。以 val 开头的指标还需要给 fit 传入 validation_data。
    fixes: [update-code]

  - id: keras-tensor-in-tensorflow-function
    cause: not-a-gpu-problem
    patterns:
      - valueerror:.{0,200}?a kerastensor cannot be used as input to a tensorflow function
    sample: 'ValueError: A KerasTensor cannot be used as input to a TensorFlow function.'
    source: https://github.com/czwchenzhun/tfinterpy/pull/4
    summary:
      en: Keras 3 does not let a tf function work directly on a layer's output while the model is built.
      zh_CN: Keras 3 不允许在搭建模型时把层的输出直接交给 tf 函数。
    steps:
      - en: 'Use the same function from keras.ops, or wrap the call in a Lambda or a layer of your own: `x = tf.keras.layers.Lambda(lambda t: tf.reduce_mean(t, axis=1))(x)`'
        zh_CN: '改用 keras.ops 里对应的函数，或者把这次调用包进 Lambda 层或自定义层。例如：`x = tf.keras.layers.Lambda(lambda t: tf.reduce_mean(t, axis=1))(x)`'
      - step.legacy-keras
      - step.use-215
    fixes: [update-code]

  - id: keras-symbolic-tensor-in-loss
    cause: not-a-gpu-problem
    patterns:
      - an intermediate keras symbolic input/output, to a tf api
      - cannot convert a symbolic keras input/output to a numpy array
      - inputs to eager execution function cannot be keras symbolic tensors
    sample: 'TypeError: Cannot convert a symbolic Keras input/output to a numpy array.'
    source: https://github.com/HenningBuhl/VQ-VAE_Keras_Implementation/issues/2
    summary:
      en: A loss or function uses a layer's output from outside the model, as TensorFlow 1.x allowed.
      zh_CN: 损失函数或其他函数直接用了模型里某一层的输出，这是 TensorFlow 1.x 才允许的写法。
    steps:
      - step.eager-off
      - en: Or compute that loss inside a layer, and add it with add_loss. Use tf functions there, not NumPy's.
        zh_CN: 或者在层的内部计算这项损失，再用 add_loss 加进去。里面要用 tf 函数，不要用 NumPy 函数。
      - step.one-keras
    fixes: [update-code]

  - id: keras-layers-from-two-copies
    cause: not-a-gpu-problem
    patterns:
      - the added layer must be an instance of class layer
      - only instances of `?keras\.layer`? can be added to a sequential model
    sample: 'ValueError: Only instances of `keras.Layer` can be added to a Sequential model.'
    source: https://github.com/tensorflow/tensorflow/issues/65419
    summary:
      en: Something added to the model is not a layer, or comes from another copy of Keras.
      zh_CN: 添加到模型里的对象不是层，或者来自另一份 Keras。
    steps:
      - step.one-keras
      - en: 'Add the layer itself, with its brackets, and not a class or a tensor: `model.add(layers.Flatten())`'
        zh_CN: 要添加的是带括号的层本身，不能是类或张量：`model.add(layers.Flatten())`
      - step.legacy-keras

  - id: keras-sequential-never-called
    cause: not-a-gpu-problem
    patterns:
      - has never been called and thus has no defined (?:input|output)
    sample: 'ValueError: The layer sequential has never been called and thus has no defined output.'
    source: https://github.com/keras-team/keras-io/issues/1903
    summary:
      en: Keras does not know this model's input or output yet. In Keras 3 this is common with Sequential models.
      zh_CN: Keras 还不知道这个模型的输入或输出。在 Keras 3 里，Sequential 模型常遇到这种情况。
    steps:
      - en: 'Change model.input to model.inputs, and take the output from the last layer: `model.layers[-1].output`'
        zh_CN: 把 model.input 改成 model.inputs，输出则从最后一层获取：`model.layers[-1].output`
      - en: Begin the model with an Input layer, or build it with the functional API.
        zh_CN: 给模型开头加上 Input 层，或改用函数式 API 搭建。
      - step.legacy-keras
    fixes: [update-code]

  - id: keras-argument-refused
    cause: not-a-gpu-problem
    strength: fair
    patterns:
      - 'unrecognized keyword arguments(?: passed to [a-z\d_]{2,40}: \{''|: \[''|: \{''|:'', dict_keys)'
      - keyword argument not understood:', '
      - 'argument\(s\) not recognized: \{'''
      - invalid keyword argument\(s\) in `compile
      - [gotanunexpectedkeywordargument, '(?:modelcheckpoint|tensorboard|earlystopping|tensorflowtrainer|trainer(?=\.compile)|sequential|functional|inputlayer)\.[a-z_]{3,12}\(\) got an unexpected keyword argument']
    sample: 'TypeError: (''Keyword argument not understood:'', ''padding_mode'')'
    source: https://github.com/keras-team/keras/issues/19282
    summary:
      en: This version of Keras does not accept an argument that the program passes.
      zh_CN: 当前版本的 Keras 不支持程序传入的某个参数。
    steps:
      - en: Check the spelling of the argument that the error names, then rename or delete it. For example, lr is now learning_rate, nb_epoch is epochs, border_mode is padding, and period is save_freq.
        zh_CN: 核对报错中那个参数的拼写，然后改名或删掉。例如 lr 现在叫 learning_rate，nb_epoch 叫 epochs，border_mode 叫 padding，period 改用 save_freq。
      - step.legacy-keras
      - step.update-library
    fixes: [update-code]

  - id: keras-name-missing
    cause: not-a-gpu-problem
    strength: fair
    patterns:
      - no module named '(?:tensorflow\.)?keras\.[a-z_\d.]{2,60}'
      - [hasnoattribute, 'module ''(?:tensorflow(?:_core)?\.(?:[a-z_\d]{2,12}\.){0,5})?keras(?:\.[a-z_\d.]{2,60})?'' has no attribute ''']
      - cannot import name '[a-z_\d]{1,50}' from '(?:tensorflow\.)?keras[.']
    sample: 'ModuleNotFoundError: No module named ''keras.legacy'''
    source: https://github.com/keras-team/keras/issues/14665
    summary:
      en: The program uses a name that this version of Keras does not have, or has in another module.
      zh_CN: 当前版本的 Keras 里找不到程序要用的名称，可能已被移除或移到了其他模块。
    steps:
      - en: 'Check the spelling and capitals of the name in the error''s last line. In Keras 3, look for keras.backend''s maths functions in keras.ops. Import from tensorflow.keras instead of keras, like this: `from tensorflow.keras import layers, models, optimizers, backend as K`'
        zh_CN: 核对报错最后一行中名称的拼写和大小写。在 Keras 3 里，backend 的数学函数可以到 keras.ops 里找。导入时把 keras 改成 tensorflow.keras，例如：`from tensorflow.keras import layers, models, optimizers, backend as K`
      - step.legacy-keras
      - step.update-library
    fixes: [update-code]
