# Data, labels and files that do not suit the model.
title:
  en: Data and labels
  zh_CN: 数据和标签
topic: data
errors:

  - id: graph-over-2gb
    cause: not-a-gpu-problem
    patterns:
      - tensor proto whose content is larger than 2gb
      - graphdef cannot be larger than 2gb
      - maximum protobuf size of 2gb
    sample: 'ValueError: Cannot create a tensor proto whose content is larger than 2GB.'
    source: https://github.com/kaggarwal/ClinicalNotesICU/issues/4
    summary:
      en: Too much was stored inside the model's graph, which can hold 2 GB at most.
      zh_CN: 模型的计算图里存入了太多数据，超过了 2 GB 的上限。
    steps:
      - en: Do not pass a big array to tf.constant, an initializer or from_tensor_slices. Feed it through a placeholder, or read it with Dataset.from_generator.
        zh_CN: 不要把大数组传给 tf.constant、初始化器或 from_tensor_slices。改用 placeholder 送入，或者用 Dataset.from_generator 读取。
      - en: 'If it fails only after many steps, the loop keeps adding operations. Create them once, before the loop. To find the line that adds them, put this just before the loop: `sess.graph.finalize()`'
        zh_CN: 如果跑了很多步才报错，说明循环里在不断新建运算。把它们移到循环之前只建一次；在循环前加这一行可以找出是哪一句：`sess.graph.finalize()`

  - id: keras-label-out-of-range
    cause: not-a-gpu-problem
    patterns:
      - received a label value of -?\d
    sample: Received a label value of 3 which is outside the valid range of [0, 3).
    source: https://github.com/llSourcell/tensorflow_chatbot/issues/32
    summary:
      en: A label is outside the range of classes that the model's last layer has.
      zh_CN: 有个标签超出了模型最后一层的类别范围。
    steps:
      - en: 'Give the last Dense layer one unit for each class, which is the largest label plus 1: `tf.keras.layers.Dense(int(y.max()) + 1, activation=''softmax'')`'
        zh_CN: 最后一个 Dense 层的单元数要等于类别数，也就是最大的标签加 1：`tf.keras.layers.Dense(int(y.max()) + 1, activation='softmax')`
      - en: 'Labels must count from 0 without gaps (in masks, 255 often needs to be 1). Renumber them once, before splitting the data: `y = np.searchsorted(np.unique(y), y)`'
        zh_CN: 标签必须从 0 开始连续编号（分割掩码里的 255 往往要改成 1）。在划分数据集之前，用这句统一重新编号：`y = np.searchsorted(np.unique(y), y)`
      - en: With one output unit, use the loss binary_crossentropy for two classes, or mse to predict a number.
        zh_CN: 如果只有一个输出单元，二分类请用 binary_crossentropy 损失，预测数值请用 mse。

  - id: keras-labels-do-not-fit-loss
    cause: not-a-gpu-problem
    patterns:
      - [areincompatible, 'shapes \(none,(?:\d{1,6}|none)?\) and \(none,(?:(?:\d{1,6}|none),?){1,3}\) are incompatible']
      - [areincompatible, 'shapes \(\d{1,4},1\) and \(\d{1,4},\d{1,6}\) are incompatible']
      - [labels, 'logits`? and `?labels`? must (?:have the same|be broadcastable)']
      - [musthavethesame, 'target`? and `?output`? must have the same (?:shape|rank)']
      - [musthaverank, '`output` must have rank \(ndim\) `target\.ndim']
      - 'error when checking (?:model )?target: expected'
      - you are passing a target array of shape
    sample: 'ValueError: Shapes (None, 1) and (None, 10) are incompatible'
    source: https://e-com-net.com/article/1188291707914002432.htm
    summary:
      en: The labels, the model's last layer and the loss do not agree in shape.
      zh_CN: 标签、模型的最后一层和损失函数，三者的形状对不上。
    steps:
      - en: 'One-hot labels (from to_categorical) need the loss categorical_crossentropy. Labels that are whole numbers need this one: `loss=''sparse_categorical_crossentropy''`'
        zh_CN: one-hot 标签（来自 to_categorical）要用 categorical_crossentropy 损失。整数标签要用这个：`loss='sparse_categorical_crossentropy'`
      - en: 'With binary_crossentropy and labels 0 and 1, the last Dense layer needs 1 unit and sigmoid. Otherwise give it one unit for each class: `tf.keras.layers.Dense(num_classes, activation=''softmax'')`'
        zh_CN: 如果用 binary_crossentropy 且标签是 0 和 1，最后一个 Dense 层要用 1 个单元加 sigmoid。其他情况下，单元数要等于类别数：`tf.keras.layers.Dense(num_classes, activation='softmax')`
      - en: If model.summary() shows extra dimensions in the output, add Flatten before the Dense layers, or set return_sequences=False on the last LSTM.
        zh_CN: 如果 model.summary() 显示输出多了维度，就在 Dense 层之前加 Flatten，或给最后一个 LSTM 设 return_sequences=False。

  - id: keras-input-shape-wrong
    cause: not-a-gpu-problem
    patterns:
      - [incompatiblewith, 'input \d (?:with name .{1,60}?)?(?:of layer .{1,80}?)?is incompatible with (?:the )?layer']
      - 'error when checking (?:model )?(?:input)?: expected'
      - invalid input shape for input
      - fused conv implementation does not support grouped convolutions
      - input depth must be evenly divisible by filter depth
    sample: 'Input 0 of layer "sequential" is incompatible with the layer: expected shape=(None, 48, 48, 1), found shape=(None, 48, 3)'
    source: https://github.com/keras-team/keras/issues/16347
    summary:
      en: The data's shape is not the one that the model, or one of its layers, expects.
      zh_CN: 数据的形状和模型（或其中某一层）要求的不一样。
    steps:
      - en: Resize or reshape the data to the shape that the error gives after "expected", or set input_shape to the shape of one sample. Grayscale images have 1 channel, and RGB has 3.
        zh_CN: 把数据缩放或 reshape 成报错中“expected”后面的形状，或者把 input_shape 设为单个样本的形状。灰度图是 1 个通道，RGB 图是 3 个。
      - en: 'A tf.data set needs batch(32). A single sample needs a batch dimension in front, which this line adds. For Conv and LSTM layers, you may also need it with axis=-1: `x = np.expand_dims(x, axis=0)`'
        zh_CN: tf.data 数据集要调用 batch(32)。单个样本要用这句在最前面加上批量维度；Conv 和 LSTM 层可能还要用 axis=-1 在最后加一维：`x = np.expand_dims(x, axis=0)`
      - en: 'An LSTM or GRU that feeds another one needs this argument: `return_sequences=True`'
        zh_CN: 后面还接着 LSTM 或 GRU 的循环层，需要加上这个参数：`return_sequences=True`

  - id: keras-data-not-numbers
    cause: not-a-gpu-problem
    patterns:
      - failed to convert a numpy array to a tensor
      - 'invalid dtype: (?:object|str\d)'
      - cast string to (?:float|int\d\d) is not supported
    sample: 'ValueError: Failed to convert a NumPy array to a Tensor (Unsupported object type float).'
    source: https://github.com/charlesmalafosse/sports-betting-customloss/issues/1
    summary:
      en: The data is not a plain table of numbers. It holds text, mixed types or rows of different lengths.
      zh_CN: 数据不是纯数值的表格，里面有文字、混合类型或长短不一的行。
    steps:
      - en: 'Turn the data and the labels into arrays of numbers before fit or predict: `x = np.asarray(x).astype(''float32''); y = np.asarray(y).astype(''float32'')`'
        zh_CN: 在 fit 或 predict 之前，把数据和标签都转成数值数组：`x = np.asarray(x).astype('float32'); y = np.asarray(y).astype('float32')`
      - en: Encode text columns and labels as numbers (LabelEncoder or pd.get_dummies), and fill or drop missing values.
        zh_CN: 把文字列和文字标签编码成数字（用 LabelEncoder 或 pd.get_dummies），并填补或删除缺失值。
      - en: 'Give every sample the same size: resize images or use pad_sequences, then join them with np.stack.'
        zh_CN: 让每个样本大小一致：缩放图片或使用 pad_sequences，再用 np.stack 合并。

  - id: keras-lists-or-unequal-counts
    cause: not-a-gpu-problem
    patterns:
      - data cardinality is ambiguous
      - failed to find data adapter that can handle
      - 'unrecognized data type: x='
      - input arrays should have the same number of samples
    sample: |-
      ValueError: Data cardinality is ambiguous:
        x sizes: 30000
        y sizes: 50000
    source: https://github.com/keras-team/keras/issues/14368
    summary:
      en: The data and labels are not NumPy arrays with the same number of samples.
      zh_CN: 数据和标签不是样本数相同的 NumPy 数组。
    steps:
      - en: 'Turn lists into arrays before fit or predict: `x = np.array(x); y = np.array(y)`'
        zh_CN: 在 fit 或 predict 之前把列表转成数组：`x = np.array(x); y = np.array(y)`
      - en: 'The data and the labels must have the same number of samples. If they do not, look for a reshape that changes it, and check that the split is received in the order x_train, x_test, y_train, y_test. The first number in each shape is that count: `print(x.shape, y.shape)`'
        zh_CN: 数据和标签的样本数必须相等。如果不等，看看是否有 reshape 改变了样本数，以及划分结果是否按 x_train、x_test、y_train、y_test 的顺序接收。这句输出的两个形状中，第一个数就是样本数：`print(x.shape, y.shape)`
      - en: If you pass a generator, import it and the model from the same place. Do not mix keras with tensorflow.keras.
        zh_CN: 如果传的是生成器，它和模型要从同一处导入，不要混用 keras 和 tensorflow.keras。

  - id: embedding-index-out-of-range
    cause: not-a-gpu-problem
    patterns:
      - indices\[[\d,]{1,30}\] = -?\d{1,12} is not in \[0
    sample: 'InvalidArgumentError: indices[4,0] = 10000 is not in [0, 10000)'
    source: https://github.com/TannerGilbert/Tutorials/issues/1
    summary:
      en: A word number or other index is outside the table that it is looked up in, usually an Embedding layer.
      zh_CN: 某个词编号或下标超出了要查的表（通常是 Embedding 层）的范围。
    steps:
      - en: 'Set the Embedding layer''s input_dim to the largest index plus 1 (the vocabulary size plus 1): `input_dim=int(x.max()) + 1`'
        zh_CN: 把 Embedding 层的 input_dim 设为最大编号加 1（即词表大小加 1）：`input_dim=int(x.max()) + 1`
      - en: Indices must be whole numbers from 0 up. Remove negative ones, do not scale them, and use the same tokenizer as in training.
        zh_CN: 编号必须是从 0 开始的整数。去掉负数，不要对它们做缩放，并使用和训练时相同的分词器。

  - id: bad-image-file
    cause: not-a-gpu-problem
    patterns:
      - unknown image file format
      - expected image \(jpeg, png, or gif\), got
      - invalid jpeg data
      - invalid png (?:data|header)
      - jpeg::uncompress failed
      - number of channels inherent in the image must be
      - cannot identify image file
      - 'image file is truncated'
      - input is empty\. \[\[.{0,40}?decode
    sample: 'InvalidArgumentError: Unknown image file format. One of JPEG, PNG, GIF, BMP required.'
    source: https://github.com/keras-team/keras/issues/19026
    summary:
      en: A file among the images is damaged, empty, or not really a JPEG or PNG, whatever its name says.
      zh_CN: 图片里有文件损坏了、是空的，或者虽然扩展名对，其实并不是 JPEG 或 PNG。
    steps:
      - en: 'List the files that are not real images, then remove them or convert them to JPEG. Put your folder''s name in place of images: `import pathlib; print([p for p in pathlib.Path(''images'').rglob(''*'') if p.is_file() and not p.read_bytes().startswith((b''\xff\xd8'', b''\x89PNG''))])`'
        zh_CN: 列出不是真正图片的文件，把它们移走或转换成 JPEG。把 images 换成你的文件夹名：`import pathlib; print([p for p in pathlib.Path('images').rglob('*') if p.is_file() and not p.read_bytes().startswith((b'\xff\xd8', b'\x89PNG'))])`
      - en: 'If none is listed, a file is corrupt inside. Download the images again, or let a tf.data set skip what it cannot read: `dataset = dataset.apply(tf.data.experimental.ignore_errors())`'
        zh_CN: 如果没有列出任何文件，说明有图片内部损坏了。重新下载图片，或者让 tf.data 数据集跳过读不了的部分：`dataset = dataset.apply(tf.data.experimental.ignore_errors())`

  - id: keras-ran-out-of-data
    cause: not-a-gpu-problem
    strength: weak
    patterns:
      - your input ran out of data
      - your dataset iterator ran out of data
    sample: WARNING:tensorflow:Your input ran out of data; interrupting training.
    source: https://github.com/fizyr/keras-retinanet/issues/1449
    summary:
      en: Training asked for more batches than the data has.
      zh_CN: 训练要求的批数比数据实际能提供的多。
    steps:
      - en: 'Remove steps_per_epoch and validation_steps from fit, or set each to its number of samples divided by the batch size: `steps_per_epoch=len(x_train) // batch_size`'
        zh_CN: 去掉 fit 里的 steps_per_epoch 和 validation_steps，或者把它们各自设为样本数除以批量大小（batch size）：`steps_per_epoch=len(x_train) // batch_size`
      - en: 'Or keep steps_per_epoch, and make a tf.data set repeat: `dataset = dataset.repeat()`'
        zh_CN: 也可以保留 steps_per_epoch，让 tf.data 数据集重复：`dataset = dataset.repeat()`

  - id: windows-crash-on-missing-file
    cause: not-a-gpu-problem
    patterns:
      - 'windows fatal exception: access violation.{0,320}?file_io\.py'
    sample: |-
      Windows fatal exception: access violation
      File "tensorflow\python\lib\io\file_io.py", line 84 in _preread_check
    source: https://github.com/ARM-software/ML-KWS-for-MCU/issues/141
    summary:
      en: TensorFlow crashed while opening a file. On Windows, a wrong path does this.
      zh_CN: TensorFlow 在打开文件时崩溃了。在 Windows 上，路径写错就会这样。
    steps:
      - en: 'Check every path in the command and the config file: label map, records and checkpoint. Write them in full, with forward slashes.'
        zh_CN: 检查命令和配置文件里的每个路径：label map、record 文件和 checkpoint。请写完整路径，并使用正斜杠。
      - en: When making TFRecords, check that every image named in the CSV or XML files exists, with that same extension.
        zh_CN: 如果是在生成 TFRecord，确认 CSV 或 XML 里写的每张图片都存在，扩展名也一致。
