# XLA's compiler and its autotuner.
title:
  en: XLA's compiler
  zh_CN: XLA 编译器
topic: xla
errors:

  - id: xla-libdevice-not-found
    cause: library-missing
    patterns:
      - libdevice not found at
      - libdevice is required by this hlo module
      - [libdevicedirectory, 'error: can''t find libdevice directory']
    sample: 'InternalError: libdevice not found at ./libdevice.10.bc'
    source: https://github.com/tensorflow/tensorflow/issues/58681
    summary:
      en: The XLA compiler cannot find CUDA's file libdevice.10.bc. conda puts it where XLA does not look.
      zh_CN: XLA 编译器找不到 CUDA 的 libdevice.10.bc 文件。conda 存放它的位置不在 XLA 的查找范围内。
    steps:
      - step.copy-libdevice
      - step.name-cuda-folder
      - en: 'Or do without XLA. With Keras 3, pass jit_compile=False to compile; with TensorFlow 2.11 to 2.15, use this optimizer: `tf.keras.optimizers.legacy.Adam()`'
        zh_CN: 也可以不用 XLA。Keras 3 给 compile 传 jit_compile=False；TensorFlow 2.11 到 2.15 改用这个优化器：`tf.keras.optimizers.legacy.Adam()`
        only: {tensorflow: ['2.11', '99']}
    fixes: [library-path]

  - id: xla-ptxas-wrong-version
    cause: library-mismatch
    patterns:
      - has a bug that we think can affect xla
      - xla requires ptxas version
      - unsupported \.version \d\.\d; current version is
    sample: 'INTERNAL: ptxas 12.3.103 has a bug that we think can affect XLA. Please use a different version.'
    source: https://github.com/tensorflow/tensorflow/issues/68966
    summary:
      en: The CUDA compiler that was found, ptxas, is too old or is a faulty release.
      zh_CN: 找到的 CUDA 编译器 ptxas 版本太旧，或者正好是有缺陷的版本。
    steps:
      - en: 'With CUDA 12, install a newer ptxas in this environment (with conda, the package is cuda-nvcc): `{pip} install "nvidia-cuda-nvcc-cu12>=12.3.107"`'
        zh_CN: 如果用的是 CUDA 12，在这个环境里安装较新的 ptxas（用 conda 的话，包名是 cuda-nvcc）：`{pip} install "nvidia-cuda-nvcc-cu12>=12.3.107"`
        only: {tensorflow: ['2.15', '99']}
      - en: 'Put its folder, site-packages/nvidia/cuda_nvcc/bin, first in PATH, ahead of any other CUDA. This shows which version is in use: `ptxas --version`'
        zh_CN: 把它所在的 site-packages/nvidia/cuda_nvcc/bin 放到 PATH 的最前面，排在其他 CUDA 之前。查看实际用的是哪个版本：`ptxas --version`
        then: true
      - step.xla-off

  - id: xla-ptxas-missing
    cause: library-missing
    patterns:
      - no ptx compilation provider is available
      - couldn't find a suitable version of ptxas(?!.{0,3000}relying on driver)
      - failed to launch ptxas(?!.{0,200}relying on driver)
      - 'xla_ops\.cc:\d{1,4} : not_?found: \./bin/ptxas not found'
    sample: 'NOT_FOUND: No PTX compilation provider is available.'
    source: https://github.com/tensorflow/tensorflow/issues/60737
    summary:
      en: The XLA compiler needs CUDA's program ptxas, and cannot find it.
      zh_CN: XLA 编译器需要 CUDA 的 ptxas 程序，但没有找到。
    steps:
      - en: 'Install ptxas in this environment. For CUDA 11, install conda''s cuda-nvcc. In Docker, use an image with devel in its name. For CUDA 12, run: `{pip} install nvidia-cuda-nvcc-cu12`'
        zh_CN: 在这个环境里安装 ptxas。CUDA 11 用 conda 的 cuda-nvcc，Docker 用 devel 镜像，CUDA 12 用这条命令：`{pip} install nvidia-cuda-nvcc-cu12`
      - en: If it is installed already, add the folder that holds ptxas to PATH. With pip, that is site-packages/nvidia/cuda_nvcc/bin.
        zh_CN: 如果已经装了，把 ptxas 所在的文件夹加入 PATH。用 pip 安装的在 site-packages/nvidia/cuda_nvcc/bin。
      - step.xla-off

  - id: xla-unsupported-operation
    cause: not-a-gpu-problem
    patterns:
      - detected unsupported operations when trying to compile graph
      - tf2xla conversion failed
      - opkernel for xla_[gc]pu_jit devices
      - must be a compile-time constant
      - xla compilation requires
    sample: 'Detected unsupported operations when trying to compile graph __inference_one_step_on_data_993[] on XLA_GPU_JIT: CudnnRNN'
    source: https://github.com/horovod/horovod/issues/2590
    summary:
      en: The model uses an operation that the XLA compiler cannot handle. Keras 3 turns XLA on by itself.
      zh_CN: 模型里有 XLA 编译器处理不了的运算。Keras 3 会自动开启 XLA。
    steps:
      - step.xla-off
      - en: Or move text and image augmentation layers out of the model, into dataset.map. For an LSTM or GRU in Keras 3, pass use_cudnn=False.
        zh_CN: 也可以把文本处理层和图像增强层移出模型，放到 dataset.map 里。Keras 3 的 LSTM 或 GRU 可以传 use_cudnn=False。

  - id: xla-jit-compilation-failed
    cause: library-missing
    strength: fair
    patterns:
      - jit compilation failed
    sample: 'UnknownError: JIT compilation failed. [Op:FloorMod]'
    source: https://github.com/tensorflow/tensorflow/issues/57162
    summary:
      en: TensorFlow could not compile an operation for the GPU. Usually it cannot find CUDA's file libdevice.10.bc.
      zh_CN: TensorFlow 没能为显卡编译某个运算，通常是因为找不到 CUDA 的 libdevice.10.bc 文件。
    steps:
      - step.copy-libdevice
      - step.name-cuda-folder
      - en: 'With TensorFlow 2.9 or 2.10, you can also go back to TensorFlow 2.8: `{pip} install tensorflow==2.8.4`'
        zh_CN: 如果用的是 TensorFlow 2.9 或 2.10，也可以降级到 TensorFlow 2.8：`{pip} install tensorflow==2.8.4`
        only: {tensorflow: ['2.9', '2.10']}
    fixes: [library-path]

  - id: xla-convolution-tuning-failed
    cause: memory-preallocated
    strength: fair
    patterns:
      - failed to determine best cudnn convolution algorithm
    sample: 'UNKNOWN: Failed to determine best cudnn convolution algorithm for: %cudnn-conv'
    source: https://github.com/jax-ml/jax/issues/8746
    summary:
      en: XLA found no way to run a convolution. GPU memory is short, or cuDNN is the wrong version.
      zh_CN: XLA 找不到能运行这个卷积的方法：显存不够，或者 cuDNN 版本不对。
    steps:
      - en: 'Halve the batch size. To leave cuDNN some GPU memory, make this the program''s first line (for both JAX and TensorFlow): `import os; os.environ.update(XLA_PYTHON_CLIENT_PREALLOCATE=''false'', XLA_PYTHON_CLIENT_MEM_FRACTION=''0.7'', TF_FORCE_GPU_ALLOW_GROWTH=''true'')`'
        zh_CN: 把批量大小（batch size）减半，并给 cuDNN 留出显存。在程序第一行加上（JAX 和 TensorFlow 通用）：`import os; os.environ.update(XLA_PYTHON_CLIENT_PREALLOCATE='false', XLA_PYTHON_CLIENT_MEM_FRACTION='0.7', TF_FORCE_GPU_ALLOW_GROWTH='true')`
      - en: Install the cuDNN that your release was built for, preferably in a new environment with tensorflow[and-cuda] or jax[cuda12].
        zh_CN: 安装与你的版本配套的 cuDNN，最好新建环境并安装 tensorflow[and-cuda] 或 jax[cuda12]。
      - en: 'In Keras, pass jit_compile=False to compile. Or let XLA use a slower method, in the program''s first line: `import os; os.environ[''XLA_FLAGS''] = ''--xla_gpu_strict_conv_algorithm_picker=false''`'
        zh_CN: Keras 里给 compile 传 jit_compile=False。也可以在程序第一行允许 XLA 改用较慢的方法：`import os; os.environ['XLA_FLAGS'] = '--xla_gpu_strict_conv_algorithm_picker=false'`
    fixes: [memory-growth, smaller-batch]

  - id: xla-autotuner-failed
    cause: library-mismatch
    strength: fair
    patterns:
      - autotuner could not (?:find any supported|compile any) configs
      - autotuning failed for hlo
      - no valid config found
      - no candidates could be compiled
      - triton support is only enabled for
      - gemm_fusion_autotuner\.cc:\d{1,5}\] non-ok-status
    sample: 'INTERNAL: Autotuner could not find any supported configs for HLO: %cudnn-conv-bias-activation.6'
    source: https://github.com/calad0i/HGQ2/issues/14
    summary:
      en: The XLA compiler found no way to run one of the model's operations on the GPU.
      zh_CN: XLA 编译器无法让模型里的某个运算在显卡上运行。
    steps:
      - step.xla-off
      - en: Install the cuDNN and ptxas that this release was built for, preferably in a new environment with tensorflow[and-cuda] or jax[cuda12].
        zh_CN: 安装与这个版本配套的 cuDNN 和 ptxas，最好新建环境并安装 tensorflow[and-cuda] 或 jax[cuda12]。
      - en: 'If the error mentions gemm or Triton, turn that off in the program''s first line (in JAX too): `import os; os.environ[''XLA_FLAGS''] = ''--xla_gpu_enable_triton_gemm=false''`'
        zh_CN: 如果报错里提到 gemm 或 Triton，在程序第一行把它关掉（JAX 也一样）：`import os; os.environ['XLA_FLAGS'] = '--xla_gpu_enable_triton_gemm=false'`

  - id: xla-check-failed
    cause: library-mismatch
    strength: fair
    patterns:
      - xla/service/gpu/[a-z_/\d]{1,80}\.cc:\d{1,5}\] check failed
    sample: 'F xla/service/gpu/nvptx_compiler.cc:614] Check failed: options.is_autotuning_compilation'
    source: https://github.com/jax-ml/jax/issues/20024
    summary:
      en: The XLA compiler stopped on an error of its own, most often because the driver or CUDA is older than it expects.
      zh_CN: XLA 编译器自身出错而停止了，最常见的原因是驱动或 CUDA 版本太旧。
    steps:
      - en: Update the NVIDIA driver, and restart the computer.
        zh_CN: 更新 NVIDIA 驱动，然后重启电脑。
      - en: Install the cuDNN and ptxas that this release was built for, preferably in a new environment with tensorflow[and-cuda] or jax[cuda12].
        zh_CN: 安装与这个版本配套的 cuDNN 和 ptxas，最好新建环境并安装 tensorflow[and-cuda] 或 jax[cuda12]。
      - step.xla-off

  - id: xla-variable-on-another-device
    cause: not-a-gpu-problem
    patterns:
      - trying to access resource.{1,400}?located in device
      - tfvariable_on_a_different_device
    sample: Trying to access resource dense/kernel/5 located in device /device:GPU:0 from /device:CPU:0
    source: https://github.com/keras-team/keras/issues/20308
    summary:
      en: The model's weights are on one device, and XLA was asked to run it on another.
      zh_CN: 模型的权重在一个设备上，程序却让 XLA 在另一个设备上运行它。
    steps:
      - step.xla-off
      - en: Or build or load the model inside the same tf.device block, or the same strategy's scope, in which you use it.
        zh_CN: 或者，在哪个 tf.device 代码块（或 strategy 的 scope）里使用模型，就在哪里创建或加载它。

  - id: metal-cannot-run-xla
    cause: not-a-gpu-problem
    patterns:
      - could not find registered platform with id
    sample: 'OP_REQUIRES failed at xla_ops.cc:418 : NOT_FOUND: could not find registered platform with id: 0x1051fc880'
    source: https://github.com/tensorflow/tensorflow/issues/58988
    summary:
      en: The optimizer or model uses XLA, which Apple's Metal plugin and DirectML cannot run.
      zh_CN: 优化器或模型用到了 XLA，而苹果的 Metal 插件和 DirectML 都不支持它。
    steps:
      - en: 'With TensorFlow 2.11 to 2.15, give model.compile a legacy optimizer: `optimizer=tf.keras.optimizers.legacy.Adam()`'
        zh_CN: TensorFlow 2.11 到 2.15 请在 model.compile 里改用旧版优化器：`optimizer=tf.keras.optimizers.legacy.Adam()`
        only: {tensorflow: ['2.11', '2.15']}
      - step.xla-off
      - en: 'Or, on a Mac with Python 3.10 or earlier, go back to these matching versions: `{pip} install tensorflow-macos==2.9.0 tensorflow-metal==0.5.0`'
        zh_CN: 如果是 Mac 且使用 Python 3.10 及以下版本，也可以退回这组能配套的版本：`{pip} install tensorflow-macos==2.9.0 tensorflow-metal==0.5.0`
        only: {python: ['3.8', '3.10']}
