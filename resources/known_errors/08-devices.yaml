# An operation, a layer or an array that the device cannot take.
title:
  en: What a device cannot run
  zh_CN: 设备无法执行的运算
topic: device
errors:

  - id: data-set-copied-whole-to-gpu
    cause: out-of-memory
    patterns:
      - 'in order to run (?:_eagerconst|gatherv2|identity|cast): dst tensor is not initialized'
    sample: 'Failed copying input tensor from CPU:0 to GPU:0 in order to run _EagerConst: Dst tensor is not initialized.'
    source: https://github.com/EscVM/RAMS/issues/13
    headline:
      en: The whole data set does not fit on the GPU
      zh_CN: 数据集太大，显存放不下
    summary:
      en: TensorFlow tried to copy a whole array to the GPU, and it did not fit. A smaller batch rarely helps.
      zh_CN: TensorFlow 把整个数组一次性复制到显存，显存不足。调小批量大小通常没有用。
    steps:
      - en: 'Keep the data on the CPU, with a generator or tf.data. Add this line, and give fit "data" in place of x and y; do the same for validation data: `with tf.device(''CPU''): data = tf.data.Dataset.from_tensor_slices((x, y)).batch(32)`'
        zh_CN: '用生成器或 tf.data 把数据留在内存里。加上这一行，再把 data 传给 fit，代替 x 和 y；验证数据也这样处理：`with tf.device(''CPU''): data = tf.data.Dataset.from_tensor_slices((x, y)).batch(32)`'
      - en: 'Restart the kernel, and close other programs that use the GPU. If you call fit or predict in a loop, free memory each time round: `import gc; tf.keras.backend.clear_session(); gc.collect()`'
        zh_CN: 重启内核，并关掉其他占用显卡的程序。如果在循环里反复调用 fit 或 predict，每一轮都释放一次显存：`import gc; tf.keras.backend.clear_session(); gc.collect()`
      - en: Use fewer or smaller samples, in float32, and halve the batch size. TensorFlow 2.5 did not make this copy.
        zh_CN: 减少样本或缩小尺寸，改用 float32，并把批量大小（batch size）减半。TensorFlow 2.5 不会一次性复制整个数组。

  - id: cudnn-rnn-without-a-gpu
    cause: cpu-only-build
    patterns:
      - no opkernel was registered to support op .{0,3}cudnnrnn
    needs:
      - 'registered devices: \[cpu(?:,xla_[cg]pu){0,2}\]'
    sample: |-
      No OpKernel was registered to support Op 'CudnnRNN' used by node cu_dnnlstm/CudnnRNN
      Registered devices: [CPU, XLA_CPU]
    source: https://github.com/tensorflow/tensorflow/issues/26600
    summary:
      en: The model has a cuDNN recurrent layer, which runs only on an NVIDIA GPU, and TensorFlow sees none.
      zh_CN: 模型用了只能在 NVIDIA 显卡上运行的 cuDNN 循环层，但 TensorFlow 未检测到显卡。
    steps:
      - en: Replace CuDNNLSTM with LSTM, and CuDNNGRU with GRU. Those run on the CPU too.
        zh_CN: 把 CuDNNLSTM 换成 LSTM，CuDNNGRU 换成 GRU，它们在 CPU 上也能运行。
      - en: With an NVIDIA card, install a GPU build (tensorflow-gpu for 1.x) with its matching CUDA and cuDNN. In Colab, choose a GPU runtime.
        zh_CN: 如果有 NVIDIA 显卡，安装显卡版 TensorFlow（1.x 是 tensorflow-gpu）以及配套的 CUDA 和 cuDNN。在 Colab 里请选择 GPU 运行时。
    fixes: [new-environment]

  - id: directml-has-no-cudnn-rnn
    cause: cpu-only-build
    patterns:
      - no opkernel was registered to support op .{0,3}cudnnrnn
      - all kernels registered for op cudnnrnn
    sample: |-
      No OpKernel was registered to support Op 'CudnnRNN' used by node CudnnRNN
      Registered devices: [CPU, GPU]
    source: https://github.com/microsoft/tensorflow-directml-plugin/issues/220
    summary:
      en: The LSTM or GRU layer asked for cuDNN, which this TensorFlow lacks. The DirectML plugin is the usual reason.
      zh_CN: LSTM 或 GRU 层要用 cuDNN，但这个 TensorFlow 不带它。通常是因为用了 DirectML 插件。
    steps:
      - step.plain-rnn
      - en: 'Or use the CPU, or TensorFlow 2.10 with CUDA 11.2 for an NVIDIA card. For either, first uninstall the DirectML plugin: `{pip} uninstall tensorflow-directml-plugin`'
        zh_CN: 也可以改用 CPU；有 NVIDIA 显卡则用 TensorFlow 2.10 加 CUDA 11.2。两种做法都要先卸载 DirectML 插件：`{pip} uninstall tensorflow-directml-plugin`

  - id: cudnn-rnn-mask
    cause: not-a-gpu-problem
    patterns:
      - rnn mask that does not correspond to right-padded
      - masking is not supported for cudnn
      - cudnn_status_bad_param.{0,160}?cudnnsetrnndatadescriptor
    sample: |-
      CUDNN_STATUS_BAD_PARAM
      in tensorflow/stream_executor/cuda/cuda_dnn.cc(1521): 'cudnnSetRNNDataDescriptor(
    source: https://github.com/tensorflow/tensorflow/issues/43103
    summary:
      en: cuDNN's LSTM and GRU accept padding only at the end of a sequence, and no sequence that is all padding.
      zh_CN: cuDNN 的 LSTM 和 GRU 只接受补在序列末尾的填充，也不接受整条都是填充的序列。
    steps:
      - en: 'Remove the empty sequences from your data, and pad at the end: `pad_sequences(x, padding=''post'')`'
        zh_CN: 删掉数据里的空序列，并把填充补在末尾：`pad_sequences(x, padding='post')`
      - en: 'Or do without cuDNN: replace CuDNNLSTM with LSTM, or wrap an LSTMCell in an RNN layer. In Keras 3, give each LSTM or GRU this argument: `use_cudnn=False`'
        zh_CN: 也可以不用 cuDNN：把 CuDNNLSTM 换成 LSTM，或者用 RNN 层包住 LSTMCell。Keras 3 里给每个 LSTM 或 GRU 加上这个参数：`use_cudnn=False`
      - en: 'Or drop the mask: remove the Masking layer, or mask_zero=True from the Embedding layer.'
        zh_CN: 或者不用掩码：去掉 Masking 层，或去掉 Embedding 层的 mask_zero=True。

  - id: channels-first-on-cpu
    cause: cpu-only-build
    strength: fair
    patterns:
      - [supportsnhwc, only supports nhwc]
      - only supports the nhwc tensor format
    sample: 'InvalidArgumentError: Default MaxPoolingOp only supports NHWC on device type CPU'
    source: https://github.com/tensorflow/benchmarks/issues/82
    summary:
      en: The model puts image channels first (NCHW), which needs a GPU, but it is running on the CPU.
      zh_CN: 模型用的是通道在前（NCHW）的图像格式，这需要显卡，但它现在跑在 CPU 上。
    steps:
      - en: 'Change channels_first to channels_last (NCHW to NHWC) in the code or its options, and shape each image as height, width, channels: `data_format=''channels_last''`'
        zh_CN: 把代码或选项里的 channels_first 改成 channels_last（NCHW 改成 NHWC），图片的形状也改成高、宽、通道：`data_format='channels_last'`
      - en: 'Or run it on the GPU: install a GPU build of TensorFlow with its matching CUDA and cuDNN. This line should then list your card: `print(tf.config.experimental.list_physical_devices(''GPU''))`'
        zh_CN: 或者改用显卡运行：安装显卡版 TensorFlow 以及配套的 CUDA 和 cuDNN。这一行应当能列出你的显卡：`print(tf.config.experimental.list_physical_devices('GPU'))`

  - id: operation-not-deterministic
    cause: not-a-gpu-problem
    patterns:
      - deterministic gpu implementation of
      - determinism is not yet supported
      - not have a deterministic xla implementation
      - require a seed to be set when determinism is enabled
    sample: 'UnimplementedError: A deterministic GPU implementation of DepthwiseConvBackpropFilter is not currently available.'
    source: https://github.com/tensorflow/tensorflow/issues/51466
    summary:
      en: The program asks for exactly repeatable results, and one of its operations cannot give them.
      zh_CN: 程序要求结果完全可复现，但其中有个运算做不到。
    steps:
      - en: Remove the call to enable_op_determinism, and any line that sets TF_DETERMINISTIC_OPS. Then restart the kernel.
        zh_CN: 删掉 enable_op_determinism 的调用，以及设置 TF_DETERMINISTIC_OPS 的那一行，然后重启内核。
      - en: 'If the error asks for a seed, set one just after the imports: `tf.random.set_seed(1)`'
        zh_CN: 如果报错说需要随机种子，就在 import 之后马上设置：`tf.random.set_seed(1)`
      - en: To keep results repeatable, run that operation on the CPU. From TensorFlow 2.8 on, fewer operations have this limit.
        zh_CN: 如果必须可复现，就让那个运算在 CPU 上运行。从 TensorFlow 2.8 起，有这种限制的运算少了很多。

  - id: nccl-not-on-windows
    cause: not-a-gpu-problem
    patterns:
      - no opkernel was registered to support op .{0,3}nccl
    sample: No OpKernel was registered to support Op 'NcclAllReduce' used by node NcclAllReduce
    source: https://github.com/tensorflow/tensorflow/issues/44281
    summary:
      en: Training on several GPUs uses NCCL unless told otherwise, and TensorFlow for Windows does not have it.
      zh_CN: 多显卡训练默认使用 NCCL，而 Windows 版 TensorFlow 没有它。
    steps:
      - en: 'Create the strategy like this (ReductionToOneDevice also works): `strategy = tf.distribute.MirroredStrategy(cross_device_ops=tf.distribute.HierarchicalCopyAllReduce())`'
        zh_CN: 改成这样创建 strategy（用 ReductionToOneDevice 也行）：`strategy = tf.distribute.MirroredStrategy(cross_device_ops=tf.distribute.HierarchicalCopyAllReduce())`
      - step.one-card

  - id: operation-has-no-gpu-kernel
    cause: wrong-device
    patterns:
      - no supported kernel for gpu devices is available
      - colocated with a group of nodes that required incompatible device
    sample: Could not satisfy explicit device specification '/device:GPU:0' because no supported kernel for GPU devices is available.
    source: https://github.com/tensorflow/tensorflow/issues/2292
    summary:
      en: The code forces an operation onto the GPU, but that operation exists only for the CPU.
      zh_CN: 代码强制让某个运算在显卡上运行，但它只有 CPU 版本。
    steps:
      - en: 'Let it fall back to the CPU. In TensorFlow 2 call tf.config.set_soft_device_placement(True); in 1.x create the session like this: `sess = tf.Session(config=tf.ConfigProto(allow_soft_placement=True))`'
        zh_CN: 允许它退回 CPU。TensorFlow 2 里调用 tf.config.set_soft_device_placement(True)；1.x 里这样创建 session：`sess = tf.Session(config=tf.ConfigProto(allow_soft_placement=True))`
      - en: Or move that operation out of the tf.device block, or remove the tf.device line.
        zh_CN: 也可以把那个运算移出 tf.device 代码块，或者删掉 tf.device 那一行。

  - id: directml-device-removed
    cause: gpu-timeout
    patterns:
      - dxgi_error_device_(?:removed|hung)
      - getdeviceremovedreason
    sample: The DirectML device has encountered an unrecoverable error (DXGI_ERROR_DEVICE_REMOVED).
    source: https://github.com/microsoft/tensorflow-directml-plugin/issues/341
    summary:
      en: Windows reset the GPU under DirectML, usually because one step took too long or needed too much memory.
      zh_CN: Windows 重置了 DirectML 正在用的显卡，通常是某一步耗时太久或占用显存太多。
    steps:
      - step.smaller-batch
      - en: Update the graphics driver. If it goes on, lengthen Windows' GPU timeout (TdrDelay), as aka.ms/tfdmltimeout describes.
        zh_CN: 更新显卡驱动。如果还不行，按 aka.ms/tfdmltimeout 的说明延长 Windows 的显卡超时时间（TdrDelay）。
      - en: 'With two GPUs, make this the program''s first line, with the number of the stronger one (0 or 1): `import os; os.environ[''DML_VISIBLE_DEVICES''] = ''1''`'
        zh_CN: 如果有两块显卡，在程序第一行按编号选用性能更强的那块：`import os; os.environ['DML_VISIBLE_DEVICES'] = '1'`
    fixes: [smaller-batch]

  - id: cudnn-needs-zlibwapi
    cause: library-missing
    patterns:
      - could not (?:locate|load library) zlibwapi\.dll
      - cudnn_cnn_infer64_8\.dll\. error code 126
    sample: Could not locate zlibwapi.dll. Please make sure it is in your library path!
    source: https://github.com/Softcatala/whisper-ctranslate2/issues/41
    headline:
      en: cuDNN lacks a file that it needs
      zh_CN: cuDNN 缺少所需文件
    summary:
      en: This cuDNN needs the 64-bit file zlibwapi.dll, which does not come with it.
      zh_CN: 这个 cuDNN 需要 64 位的 zlibwapi.dll，但它没有自带这个文件。
    steps:
      - step.install-zlib
      - en: 'Without conda, follow the zlib section of NVIDIA''s cuDNN guide: the 64-bit zlibwapi.dll goes in CUDA''s bin folder, with all of cuDNN''s files.'
        zh_CN: 不用 conda 的话，按 NVIDIA 的 cuDNN 安装指南中 zlib 一节操作：把 64 位的 zlibwapi.dll 和 cuDNN 的全部文件一起放进 CUDA 的 bin 文件夹。
      - en: 'Or, with TensorFlow 2.5 to 2.10, use cuDNN 8.1, which does not need it: `conda install -c conda-forge cudatoolkit=11.2 cudnn=8.1.0`'
        zh_CN: TensorFlow 2.5 到 2.10 也可以改用不需要它的 cuDNN 8.1：`conda install -c conda-forge cudatoolkit=11.2 cudnn=8.1.0`
        only: {tensorflow: ['2.5', '2.10']}
    fixes: [new-environment]

  - id: wsl-cudnn-cannot-find-libcuda
    cause: library-missing
    patterns:
      - 'libcudnn_[a-z_]{3,20}\.so\.\d\. error: libcuda\.so: cannot open'
    sample: 'Could not load library libcudnn_cnn_infer.so.8. Error: libcuda.so: cannot open shared object file'
    source: https://github.com/microsoft/WSL/issues/8587
    headline:
      en: cuDNN lacks a file that it needs
      zh_CN: cuDNN 缺少所需文件
    summary:
      en: cuDNN cannot find the driver's file libcuda.so. In WSL it is in a folder that is not searched.
      zh_CN: cuDNN 找不到驱动的 libcuda.so。在 WSL 里，它所在的文件夹不在查找范围内。
    steps:
      - en: 'Run this before your program, and add it to the end of ~/.bashrc: `export LD_LIBRARY_PATH=/usr/lib/wsl/lib:$LD_LIBRARY_PATH`'
        zh_CN: 运行程序之前先执行这条命令，并把它加到 ~/.bashrc 的末尾：`export LD_LIBRARY_PATH=/usr/lib/wsl/lib:$LD_LIBRARY_PATH`
      - en: 'Or link the file into your conda environment: `ln -s /usr/lib/wsl/lib/libcuda.so $CONDA_PREFIX/lib/libcuda.so`'
        zh_CN: 也可以把这个文件链接到你的 conda 环境里：`ln -s /usr/lib/wsl/lib/libcuda.so $CONDA_PREFIX/lib/libcuda.so`

  - id: cupti-profiler-unavailable
    cause: library-missing
    strength: weak
    patterns:
      - cupti_error_insufficient_privileges
      - cupti could not be loaded
      - could not (?:load dynamic|dlopen) library '(?:lib)?cupti
      - couldn't open cuda library (?:lib)?cupti
    sample: 'CUPTI error: CUPTI could not be loaded or symbol could not be found.'
    source: https://github.com/tensorflow/tensorflow/issues/35860
    headline:
      en: The profiler cannot start
      zh_CN: 性能分析工具无法启动
    summary:
      en: TensorBoard's profiler cannot use CUDA's CUPTI library. Training itself does not need it.
      zh_CN: TensorBoard 的性能分析器用不了 CUDA 的 CUPTI 库。训练本身并不需要它。
    steps:
      - en: 'Turn profiling off, with this argument to the TensorBoard callback: `profile_batch=0`'
        zh_CN: 给 TensorBoard 回调加上这个参数，关闭性能分析：`profile_batch=0`
      - en: To profile, add CUDA's folder extras/CUPTI/lib64 to PATH (on Linux, LD_LIBRARY_PATH). It must be from the CUDA version that TensorFlow wants.
        zh_CN: 如果需要性能分析，把 CUDA 的 extras/CUPTI/lib64 文件夹加入 PATH（Linux 上是 LD_LIBRARY_PATH）。CUDA 版本要和 TensorFlow 要求的一致。
      - en: If it mentions privileges, allow GPU performance counters in NVIDIA Control Panel > Developer. In Docker, add --cap-add SYS_ADMIN.
        zh_CN: 如果提示权限不足，在 NVIDIA 控制面板的“开发者”里允许访问 GPU 性能计数器。Docker 里加上 --cap-add SYS_ADMIN。

  - id: cudnn-rnn-call-failed
    cause: library-mismatch
    strength: fair
    patterns:
      - failed to call (?:then|do)rnn(?:forward|backward)
    sample: 'InternalError: Failed to call ThenRnnBackward with model config: [rnn_mode, rnn_input_mode, rnn_direction_mode]: 2, 0, 0'
    source: https://github.com/tensorflow/tensorflow/issues/37942
    summary:
      en: cuDNN failed inside an LSTM or GRU layer. It is short of GPU memory, or has hit a known bug.
      zh_CN: cuDNN 在 LSTM 或 GRU 层里出错了：要么显存不够，要么碰上了一个已知的缺陷。
    steps:
      - en: 'Halve the batch size, and keep it fixed: batch_input_shape on the first layer, and drop_remainder=True in batch. Shorter sequences help too.'
        zh_CN: 把批量大小（batch size）减半并固定下来：第一层用 batch_input_shape，batch 里设 drop_remainder=True。缩短序列也有帮助。
      - en: 'Turn on memory growth and cuDNN''s workaround, with this as the program''s first line: `import os; os.environ.update(TF_FORCE_GPU_ALLOW_GROWTH=''true'', TF_CUDNN_RESET_RND_GEN_STATE=''1'')`'
        zh_CN: 开启显存按需分配，并绕过 cuDNN 的这个缺陷，在程序第一行加上：`import os; os.environ.update(TF_FORCE_GPU_ALLOW_GROWTH='true', TF_CUDNN_RESET_RND_GEN_STATE='1')`
      - step.plain-rnn
    fixes: [smaller-batch, memory-growth]

  - id: cudnn-rnn-did-not-start
    cause: memory-preallocated
    strength: fair
    patterns:
      - fail to find the dnn implementation
    sample: 'UnknownError: Fail to find the dnn implementation.'
    source: https://github.com/keras-team/keras/issues/10634
    summary:
      en: cuDNN could not start for an LSTM or GRU layer. Usually no GPU memory was left for it.
      zh_CN: LSTM 或 GRU 层所需的 cuDNN 无法初始化，通常是因为剩余显存不足。
    steps:
      - step.growth-variable
      - en: Close other notebooks and programs that use the GPU, then restart the kernel.
        zh_CN: 关掉其他占用显卡的 Notebook 和程序，然后重启内核。
      - step.conda-cuda
    fixes: [memory-growth]

  - id: no-such-device
    cause: wrong-device
    patterns:
      - invalid device ordinal
      - visible_device_list' listed an invalid
      - 'unknown device: /job'
      - device:gpu:\d{1,2} unknown device
    sample: 'InternalError: cudaSetDevice() on GPU:1 failed. Status: invalid device ordinal'
    source: https://github.com/yandex-research/tab-ddpm/issues/20
    summary: wrong-device.plain
    fixes: [select-gpu]
