# A library that needs another TensorFlow or Keras, or that has itself changed.
title:
  en: Other libraries
  zh_CN: 其他库
topic: companion
errors:

  - id: mask-rcnn-needs-tensorflow-1
    cause: not-a-gpu-problem
    patterns:
      - '''keras\.engine(?:\.topology)?'' has no attribute ''(?:layer|load_weights_from_hdf5_group_by_name)'''
      - has no attribute '(?:log|random_shuffle|set_intersection|sparse_tensor_to_dense|to_float|metrics_tensors)'
      - no module named '(?:tensorflow\.)?keras\.engine
      - cannot import name '(?:saving|topology)'
      - tried to convert 'shape' to a tensor and failed
      - could not build a typespec for <?kerastensor
      - the following variables were created within a lambda layer
    needs:
      - mrcnn
      - mask_rcnn
      - mask-rcnn
    sample: |-
      File "mrcnn/model.py", line 255, in <module>
      AttributeError: module 'keras.engine' has no attribute 'Layer'
    source: https://github.com/matterport/Mask_RCNN/issues/2644
    summary:
      en: This Mask R-CNN is written for TensorFlow 1.x and the Keras of that time.
      zh_CN: 这份 Mask R-CNN 代码是按 TensorFlow 1.x 和当时的 Keras 写的。
    steps:
      - en: 'Run it with the versions that it was written for: TensorFlow 1.15 and Keras 2.2.4.'
        zh_CN: 用配套的旧版本运行：TensorFlow 1.15 和 Keras 2.2.4。
        environment: {tensorflow: ['1.15'], packages: [keras==2.2.4, scikit-image==0.16.2]}
      - en: To stay on TensorFlow 2, use a version of the project rewritten for it, such as leekunhee/Mask_RCNN on GitHub, with the versions it lists.
        zh_CN: 想继续用 TensorFlow 2，就换用移植版，例如 GitHub 上的 leekunhee/Mask_RCNN，并按它列出的版本安装。
      - en: 'Or edit the project''s model.py: KE.Layer becomes KL.Layer, tf.log becomes tf.math.log, and other old names begin with tf.compat.v1 instead of tf.'
        zh_CN: 或者修改项目里的 model.py：KE.Layer 改成 KL.Layer，tf.log 改成 tf.math.log，其他旧函数把开头的 tf 改成 tf.compat.v1。
    fixes: [other-environment, new-environment]

  - id: segmentation-models-framework
    cause: not-a-gpu-problem
    patterns:
      - keras\.utils' has no attribute '(?:generic_utils|get_file)'
      - generic_utils' has no attribute 'get_custom_objects'
    needs:
      - segmentation_models
      - efficientnet
    is_known_alone: true
    sample: |-
      import segmentation_models as sm
      AttributeError: module 'keras.utils' has no attribute 'generic_utils'
    source: https://github.com/qubvel/segmentation_models/issues/570
    summary:
      en: segmentation_models or efficientnet is using the old, separate Keras.
      zh_CN: segmentation_models 或 efficientnet 用的是旧的独立版 Keras。
    steps:
      - en: 'Put this above the import of segmentation_models. In a notebook, restart the kernel: `import os; os.environ[''SM_FRAMEWORK''] = ''tf.keras''`'
        zh_CN: 把这一行放在导入 segmentation_models 之前。如果用的是 Notebook，还要重启内核：`import os; os.environ['SM_FRAMEWORK'] = 'tf.keras'`
      - en: 'If you import efficientnet yourself, use this form: `import efficientnet.tfkeras as efn`'
        zh_CN: 如果是你自己导入 efficientnet，改成这种写法：`import efficientnet.tfkeras as efn`
      - step.use-210

  - id: transformers-needs-keras-2
    cause: not-a-gpu-problem
    patterns:
      - keras 3, but this is not yet supported in transformers
      - requires tf-keras package
    sample: 'ValueError: Your currently installed version of Keras is Keras 3, but this is not yet supported in Transformers.'
    source: https://github.com/huggingface/transformers/issues/27377
    summary:
      en: This library needs Keras 2, and the environment has only Keras 3.
      zh_CN: 这个库需要 Keras 2，而环境里只有 Keras 3。
    steps:
      - en: 'Install tf-keras, which is Keras 2, in the same version as your TensorFlow: `{pip} install --no-deps {tf_keras}`'
        zh_CN: 安装与 TensorFlow 版本相同的 tf-keras，它就是 Keras 2：`{pip} install --no-deps {tf_keras}`
        only: {tensorflow: ['2.16', '99']}
      - en: 'If you use Transformers only with PyTorch, make this the program''s first line: `import os; os.environ[''USE_TF''] = ''0''`'
        zh_CN: 如果你只用 PyTorch 版的 Transformers，把这一行放在程序最开头：`import os; os.environ['USE_TF'] = '0'`
      - step.use-215
    fixes: [repair-packages]

  - id: transformers-lacks-tensorflow-models
    cause: not-a-gpu-problem
    patterns:
      - cannot import name 'tf(?:auto|bert|distil|roberta|gpt2|t5|xl|albert|electra|vit|bart|trainer)[a-z\d]{0,50}'
      - requires the tensorflow library but it was not found
    sample: 'ImportError: cannot import name ''TFBertModel'' from ''transformers'''
    source: https://github.com/huggingface/transformers/issues/3442
    summary:
      en: Transformers cannot load its TensorFlow models. They need TensorFlow 2, and were removed in Transformers 5.
      zh_CN: Transformers 无法加载 TensorFlow 版模型。这类模型需要 TensorFlow 2，且已在 Transformers 5 中移除。
    steps:
      - install: transformers<5
      - en: Install TensorFlow 2 in the same environment, then restart Python or the notebook's kernel.
        zh_CN: 在同一个环境里安装 TensorFlow 2，然后重启 Python 或 Notebook 内核。
        then: true
      - en: Or use the PyTorch class, whose name has no TF in front, such as BertModel or Trainer.
        zh_CN: 或者改用 PyTorch 版的类，名字前面不带 TF，例如 BertModel、Trainer。
    fixes: [repair-packages]

  - id: hub-layer-on-keras-3
    cause: not-a-gpu-problem
    patterns:
      - [sequentialmodelreceivedtensorflowhub, 'can be added to a sequential model\. received: <?tensorflow_hub']
      - 'a kerastensor is symbolic: it''s a placeholder.{0,400}?keraslayer'
    sample: 'ValueError: Only instances of `keras.Layer` can be added to a Sequential model. Received: <tensorflow_hub.keras_layer.KerasLayer object'
    source: https://github.com/mrdbourke/zero-to-mastery-ml/issues/125
    summary:
      en: TensorFlow Hub's layers belong to Keras 2, and the model is built with Keras 3.
      zh_CN: TensorFlow Hub 的层属于 Keras 2，而模型是用 Keras 3 搭建的。
    steps:
      - en: 'Install tf-keras in the same version as TensorFlow, and take Sequential and all layers from it in place of tf.keras: `import tf_keras as keras`'
        zh_CN: 安装与 TensorFlow 同版本的 tf-keras，Sequential 和所有层都改从它获取，不再用 tf.keras：`import tf_keras as keras`
      - en: 'Or wrap the Hub layer in a Lambda layer, if it need not be trained: `tf.keras.layers.Lambda(lambda x: hub_layer(x))`'
        zh_CN: '如果 Hub 层不需要训练，也可以用 Lambda 层把它包起来：`tf.keras.layers.Lambda(lambda x: hub_layer(x))`'
      - step.use-215
    fixes: [update-code]

  - id: addons-does-not-fit-tensorflow
    cause: not-a-gpu-problem
    patterns:
      - tensorflow_addons.{0,700}?no module named '(?:keras\.(?:src|engine)|tensorflow\.python\.)
    sample: |-
      File "tensorflow_addons/utils/types.py", line 29, in <module>
      ModuleNotFoundError: No module named 'keras.src.engine'
    source: https://github.com/faustomorales/vit-keras/issues/44
    summary:
      en: This TensorFlow Addons does not fit your TensorFlow. Addons has been retired, and does not work with Keras 3.
      zh_CN: 这个 TensorFlow Addons 与你的 TensorFlow 不配套。Addons 已停止维护，不支持 Keras 3。
    steps:
      - en: Use matching versions of TensorFlow and TensorFlow Addons.
        zh_CN: 改用互相配套的 TensorFlow 和 Addons。
        environment: {tensorflow: ['2.10'], packages: [tensorflow-addons==0.19.0]}
      - en: Or remove the import of tensorflow_addons. Recent Keras has its own AdamW, GroupNormalization and F1Score.
        zh_CN: 或者删掉对 tensorflow_addons 的导入。新版 Keras 自带 AdamW、GroupNormalization 和 F1Score。
    fixes: [other-environment, new-environment]

  - id: probability-does-not-fit-tensorflow
    cause: not-a-gpu-problem
    patterns:
      - this version of tensorflow probability requires tensorflow version
    sample: 'ImportError: This version of TensorFlow Probability requires TensorFlow version >= 2.4; Detected an installation of version 2.3.0.'
    source: https://github.com/GPflow/GPflow/pull/1803
    summary:
      en: TensorFlow Probability is too new for your TensorFlow.
      zh_CN: TensorFlow Probability 版本太新，与当前的 TensorFlow 不兼容。
    steps:
      - en: 'Install the matching release: 0.7 for TensorFlow 1.14, 0.12 for 2.4, 0.14 for 2.6, 0.18 for 2.10, 0.23 for 2.15, 0.24 for 2.16. For example: `{pip} install tensorflow-probability==0.18.0`'
        zh_CN: 安装配套的版本：TensorFlow 1.14 配 0.7，2.4 配 0.12，2.6 配 0.14，2.10 配 0.18，2.15 配 0.23，2.16 配 0.24。例如：`{pip} install tensorflow-probability==0.18.0`
        only: {tensorflow: ['1.0', '2.16']}
      - en: Or install the TensorFlow that the error asks for. On Windows, releases after 2.10 cannot use the GPU.
        zh_CN: 或者安装报错里要求的 TensorFlow 版本。注意在 Windows 上，2.10 之后的版本用不了显卡。

  - id: estimator-removed
    cause: not-a-gpu-problem
    patterns:
      - has no attribute 'estimator'
      - cannot import name 'estimator' from 'tensorflow
      - no module named 'tensorflow\.(?:python\.|compat\.v[12]\.)?estimator'
    needs:
      - tensorflow
    is_known_alone: true
    sample: 'AttributeError: module ''tensorflow'' has no attribute ''estimator'''
    source: https://github.com/tensorflow/gan/issues/55
    summary:
      en: The program needs tf.estimator, which was removed in TensorFlow 2.16.
      zh_CN: 程序需要 tf.estimator，而它在 TensorFlow 2.16 中被移除了。
    steps:
      - step.use-215
      - en: If your TensorFlow is already older than 2.16, uninstall tensorflow-estimator and tf-estimator-nightly, then install tensorflow-estimator in the same version as TensorFlow.
        zh_CN: 如果已经是 TensorFlow 2.15 及以下版本，先卸载 tensorflow-estimator 和 tf-estimator-nightly，再安装与 TensorFlow 同版本的 tensorflow-estimator。
        only: {tensorflow: ['1.0', '2.15']}
      - en: Or rewrite the Estimator as a Keras model. If the error is inside tensorflow_hub, update that package.
        zh_CN: 或者把 Estimator 改写成 Keras 模型。如果错误出在 tensorflow_hub 里，就更新这个包。
    fixes: [other-environment, new-environment]

  - id: object-detection-on-keras-3
    cause: not-a-gpu-problem
    patterns:
      - keras\.layers' has no attribute 'experimental'
    needs:
      - object_detection
    sample: |-
      File "object_detection/core/freezable_sync_batch_norm.py", line 20
      AttributeError: module 'keras._tf_keras.keras.layers' has no attribute 'experimental'
    source: https://github.com/nicknochnack/TFODCourse/issues/174
    summary:
      en: The Object Detection API needs Keras 2, and this environment has Keras 3.
      zh_CN: Object Detection API 需要 Keras 2，而这个环境里是 Keras 3。
    steps:
      - step.use-215
      - en: Keep tf-models-official at the same version as TensorFlow, or it will upgrade TensorFlow again.
        zh_CN: tf-models-official 的版本要和 TensorFlow 保持一致，否则它会再次升级 TensorFlow。
        then: true
      - step.legacy-keras
    fixes: [other-environment, new-environment]

  - id: object-detection-protos-not-compiled
    cause: not-a-gpu-problem
    patterns:
      - cannot import name '?[a-z_\d]{2,50}_pb2
    needs:
      - object_detection
    sample: 'ImportError: cannot import name ''string_int_label_map_pb2'' from ''object_detection.protos'''
    source: https://github.com/tensorflow/models/issues/1562
    summary:
      en: The Object Detection API's .proto files have not been turned into Python files.
      zh_CN: Object Detection API 的 .proto 文件还没有编译成 Python 文件。
    steps:
      - en: 'Install protoc, and run this in the folder models/research. If Windows does not accept the *, use protoc 3.4 or name each file: `protoc object_detection/protos/*.proto --python_out=.`'
        zh_CN: 安装 protoc，在 models/research 文件夹里运行下面的命令。如果 Windows 不认星号，就改用 protoc 3.4 或逐个写出文件名：`protoc object_detection/protos/*.proto --python_out=.`
      - en: 'Copy object_detection/packages/tf2/setup.py into that folder, and install the API again from there: `{pip} install .`'
        zh_CN: 把 object_detection/packages/tf2/setup.py 复制到该文件夹，再在那里重新安装 API：`{pip} install .`
        then: true

  - id: object-detection-not-on-path
    cause: not-a-gpu-problem
    patterns:
      - no module named '?object_detection
      - object_detection.{0,400}?no module named '?(?:nets|deployment|official|tf_slim)
    sample: 'ModuleNotFoundError: No module named ''object_detection'''
    source: https://github.com/tensorflow/models/issues/6973
    summary:
      en: Python cannot find the Object Detection API, or a folder that it needs.
      zh_CN: Python 找不到 Object Detection API，或它需要的某个文件夹。
    steps:
      - en: 'Add three folders to PYTHONPATH, in the window where you run the program. In Anaconda Prompt or Command Prompt, with your own folders: `set "PYTHONPATH=C:\models;C:\models\research;C:\models\research\slim"`'
        zh_CN: 在运行程序的窗口里，把三个文件夹加入 PYTHONPATH。在 Anaconda Prompt 或命令提示符里，换成你自己的文件夹：`set "PYTHONPATH=C:\models;C:\models\research;C:\models\research\slim"`
        only: {system: windows}
      - en: 'Or install the API with tf-slim and tf-models-official. Copy object_detection/packages/tf2/setup.py into models/research, and run this there: `{pip} install .`'
        zh_CN: 或者安装 API（会一并装上 tf-slim 和 tf-models-official）：把 object_detection/packages/tf2/setup.py 复制到 models/research，再在那里运行：`{pip} install .`
      - en: 'On Linux, run this in the folder models/research, and start the program from that terminal: `export PYTHONPATH=$PWD/..:$PWD:$PWD/slim`'
        zh_CN: 在 Linux 上，在 models/research 文件夹里运行这一行，再从同一个终端启动程序：`export PYTHONPATH=$PWD/..:$PWD:$PWD/slim`
        only: {system: linux}

  - id: keras-rl-needs-older-keras
    cause: not-a-gpu-problem
    patterns:
      - cannot import name '(?:__version__|model_from_config)' from '(?:tensorflow\.)?keras
      - '''adam'' object has no attribute ''_name'''
      - len is not well defined for (?:a )?symbolic tensor
      - keras symbolic inputs/outputs do not implement `?__len__
    needs:
      - [rlagents, 'rl[./\\]{1,2}agents']
      - [rlcore, 'rl[./\\]{1,2}core']
      - [rlutil, 'rl[./\\]{1,2}util']
      - [rlcallbacks, 'rl[./\\]{1,2}callbacks']
      - dqnagent
      - dqn\.compile
    sample: |-
      from rl.agents import DQNAgent
      ImportError: cannot import name '__version__' from 'tensorflow.keras'
    source: https://github.com/keras-rl/keras-rl/issues/380
    summary:
      en: keras-rl works only with older releases of TensorFlow and Keras.
      zh_CN: keras-rl 只能配合较旧的 TensorFlow 和 Keras 使用。
    steps:
      - en: Use keras-rl2 in place of keras-rl, with an older TensorFlow that it supports.
        zh_CN: 用 keras-rl2 代替 keras-rl，并安装配套的旧版 TensorFlow。
        environment: {tensorflow: ['2.10'], packages: [keras-rl2]}
      - en: 'On TensorFlow 2.11 to 2.15, import Adam from tensorflow.keras.optimizers.legacy, and put this above the imports from rl: `import keras, tensorflow as tf; tf.keras.__version__ = keras.__version__`'
        zh_CN: 如果是 TensorFlow 2.11 到 2.15，从 tensorflow.keras.optimizers.legacy 导入 Adam，并在导入 rl 之前加上：`import keras, tensorflow as tf; tf.keras.__version__ = keras.__version__`
        only: {tensorflow: ['2.11', '2.15']}
    fixes: [other-environment, new-environment]

  - id: tflearn-needs-older-tensorflow
    cause: not-a-gpu-problem
    patterns:
      - cannot import name 'is_sequence'
      - util\.nest' has no attribute 'is_sequence'
    sample: 'ImportError: cannot import name ''is_sequence'' from ''tensorflow.python.util.nest'''
    source: https://github.com/tflearn/tflearn/issues/1172
    summary:
      en: The program or TFLearn uses is_sequence, which recent TensorFlow has removed.
      zh_CN: 程序或 TFLearn 用到了 is_sequence，而新版 TensorFlow 已经移除了它。
    steps:
      - en: 'In your own code, replace is_sequence with is_nested or is_sequence_or_composite. For TFLearn, put this above its import: `from tensorflow.python.util import nest; nest.is_sequence = nest.is_nested`'
        zh_CN: 自己的代码里，把 is_sequence 换成 is_nested 或 is_sequence_or_composite。如果是 TFLearn，在导入它之前加上：`from tensorflow.python.util import nest; nest.is_sequence = nest.is_nested`
      - step.use-210
    fixes: [other-environment, new-environment]

  - id: datasets-needs-resource-module
    cause: not-a-gpu-problem
    patterns:
      - no module named 'resource'
    needs:
      - tensorflow_datasets
    sample: |-
      import tensorflow_datasets as tfds
      ModuleNotFoundError: No module named 'resource'
    source: https://github.com/tensorflow/datasets/issues/5088
    summary:
      en: tensorflow-datasets 4.9.3 uses a part of Python that Windows does not have.
      zh_CN: tensorflow-datasets 4.9.3 用到了 Windows 版 Python 没有的模块。
    steps:
      - pip: [install, tensorflow-datasets==4.9.2]
        only: {python: ['3.8', '99']}

  - id: scipy-image-functions-removed
    cause: not-a-gpu-problem
    patterns:
      - [hasnoattribute, 'scipy\.(?:misc|ndimage)'' has no attribute ''(?:imread|imresize|imsave|imrotate|imshow|toimage|bytescale)''']
      - cannot import name '?(?:imread|imresize|imsave|imrotate|toimage|bytescale)(?!' from '(?!scipy))
      - scipy\.misc\.[a-z]{6,8}\(.{0,160}?'module' object has no attribute '(?:im|toim)
      - '''scipy'' has no attribute ''misc'''
    needs:
      - scipy
    is_known_alone: true
    sample: 'AttributeError: module ''scipy.misc'' has no attribute ''imread'''
    source: https://github.com/eriklindernoren/Keras-GAN/issues/201
    summary:
      en: The program uses SciPy's image functions, which were removed in SciPy 1.3.
      zh_CN: 程序用到了 SciPy 的图像函数，它们在 SciPy 1.3 中被移除了。
    steps:
      - en: Install imageio, and replace imread with imageio.imread, and imsave with imageio.imwrite.
        zh_CN: 安装 imageio，用 imageio.imread 代替 imread，用 imageio.imwrite 代替 imsave。
      - en: 'Replace imresize and toimage with skimage.transform.resize, or with Pillow''s Image: `np.array(Image.fromarray(img).resize((width, height)))`'
        zh_CN: imresize 和 toimage 改用 skimage.transform.resize，或者 Pillow 的 Image：`np.array(Image.fromarray(img).resize((width, height)))`
      - en: 'With Python 3.7 or earlier, you can install the old SciPy and Pillow: `{pip} install scipy==1.1.0 pillow`'
        zh_CN: 如果是 Python 3.7 及以下版本，也可以安装旧版 SciPy 和 Pillow：`{pip} install scipy==1.1.0 pillow`
        only: {python: ['3.5', '3.7']}
    fixes: [update-code]

  - id: pillow-10-removed-names
    cause: not-a-gpu-problem
    patterns:
      - pil\.image' has no attribute '(?:antialias|linear|cubic)'
      - [objecthasnoattribute, '''(?:freetypefont|imagefont|imagedraw)'' object has no attribute ''(?:getsize|textsize|getoffset)']
    sample: 'AttributeError: ''FreeTypeFont'' object has no attribute ''getsize'''
    source: https://github.com/tensorflow/models/issues/11040
    summary:
      en: The program uses something that the image library Pillow removed in version 10.
      zh_CN: 程序用到的功能在图像库 Pillow 10 中被移除了。
    steps:
      - install: pillow<10
        only: {python: ['3.5', '3.11']}
      - en: 'Or change the code: Image.ANTIALIAS becomes Image.LANCZOS. Replace getsize with getbbox and textsize with textbbox, which give left, top, right and bottom.'
        zh_CN: 或者修改代码：Image.ANTIALIAS 改成 Image.LANCZOS；getsize 改成 getbbox，textsize 改成 textbbox，它们返回左、上、右、下四个值。
    fixes: [update-code, repair-packages]

  - id: pillow-missing-for-keras
    cause: not-a-gpu-problem
    patterns:
      - could not import pil\.image\. the use of
    sample: 'ImportError: Could not import PIL.Image. The use of `load_img` requires PIL.'
    source: https://github.com/puigalex/AMP-Tech/issues/2
    summary:
      en: Keras needs the package Pillow to read images.
      zh_CN: Keras 读取图片需要 Pillow 这个包。
    steps:
      - pip: [install, pillow]
      - en: Then restart Python or the notebook's kernel.
        zh_CN: 然后重启 Python 或 Notebook 内核。
        then: true
    fixes: [repair-packages]

  - id: h5py-missing-for-keras
    cause: not-a-gpu-problem
    patterns:
      - [requireshpy, 'importerror:.{0,60}?requires h5py']
    sample: 'ImportError: `load_weights` requires h5py.'
    source: https://github.com/ImagingInformatics/machine-learning/issues/3
    summary:
      en: Keras needs the package h5py for .h5 files, and cannot import it.
      zh_CN: Keras 读写 .h5 文件需要 h5py，但现在导入不了它。
    steps:
      - pip: [install, h5py]
      - en: If it is already there, uninstall it and install it again; TensorFlow 2.4 and earlier need h5py 2.10.0. Then restart Python or the notebook's kernel.
        zh_CN: 如果已经装过，就卸载后重装；TensorFlow 2.4 及以下版本要用 h5py 2.10.0。然后重启 Python 或 Notebook 内核。
    fixes: [repair-packages]

  - id: numpy-allow-pickle
    cause: not-a-gpu-problem
    patterns:
      - object arrays cannot be loaded when allow_pickle=false
    sample: 'ValueError: Object arrays cannot be loaded when allow_pickle=False'
    source: https://github.com/keras-team/keras/issues/12729
    summary:
      en: Since version 1.16.3, NumPy loads this kind of file only when you allow it.
      zh_CN: NumPy 1.16.3 及以上版本默认不加载这类文件，需要手动允许。
    steps:
      - en: 'If you trust the file, add this argument to np.load: `np.load(path, allow_pickle=True)`'
        zh_CN: 如果文件来源可信，给 np.load 加上这个参数：`np.load(path, allow_pickle=True)`
      - en: If the error comes from imdb.load_data or reuters.load_data, use Keras 2.2.5 or TensorFlow 1.14 or later, or install NumPy 1.16.2.
        zh_CN: 如果错误来自 imdb.load_data 或 reuters.load_data，改用 Keras 2.2.5、TensorFlow 1.14 及以上版本，或者安装 NumPy 1.16.2。
