# A setting that is made, or a process that is forked, after TensorFlow has started.
title:
  en: Settings made too late
  zh_CN: 设置得太晚
topic: late
errors:

  - id: fork-after-cuda-started
    cause: not-a-gpu-problem
    patterns:
      - 'could not retrieve cuda device count: cuda_error_not_initialized'
      - 'failed setting context: cuda_error_not_initialized'
    sample: 'Failed setting context: CUDA_ERROR_NOT_INITIALIZED: initialization error'
    source: https://github.com/mit-acl/rl_collision_avoidance/issues/21
    summary:
      en: The program started a worker process (with fork) after it began to use the GPU. Such a worker cannot use the GPU.
      zh_CN: 主程序已在使用显卡，之后用 fork 方式创建的子进程无法再使用显卡。
    steps:
      - en: 'Start the workers with spawn. Make this the first line under "if __name__ == ''__main__'':" in your script: `import multiprocessing; multiprocessing.set_start_method(''spawn'', force=True)`'
        zh_CN: 改用 spawn 方式启动子进程。在脚本里“if __name__ == '__main__':”的下一行加上：`import multiprocessing; multiprocessing.set_start_method('spawn', force=True)`
      - en: Or import TensorFlow and load the model only inside the worker's function, never in the parent process.
        zh_CN: 也可以只在子进程的函数里导入 TensorFlow 并加载模型，不要在主进程里做。
      - en: 'If Keras starts the workers, keep TensorFlow calls out of the data generator, or give fit this argument: `use_multiprocessing=False`'
        zh_CN: 如果子进程是 Keras 启动的，就不要在数据生成器里调用 TensorFlow，或者给 fit 传这个参数：`use_multiprocessing=False`

  - id: devices-set-too-late
    cause: not-a-gpu-problem
    patterns:
      - devices cannot be modified after being initialized
    sample: 'RuntimeError: Physical devices cannot be modified after being initialized'
    source: https://github.com/hunglc007/tensorflow-yolov4-tflite/issues/171
    summary:
      en: A GPU setting was made after TensorFlow had already started the GPU.
      zh_CN: TensorFlow 已初始化显卡，之后不能再修改显卡设置。
    steps:
      - en: Move the lines that set memory growth, a memory limit or visible devices to just after "import tensorflow", before every other import, model or tensor.
        zh_CN: 把设置显存按需分配、显存上限或可见显卡的代码移到 import tensorflow 的正下方，放在其他所有 import、模型和张量之前。
      - step.run-setting-first
      - en: 'Or delete the set_memory_growth line, and make this the program''s first line: `import os; os.environ[''TF_FORCE_GPU_ALLOW_GROWTH''] = ''true''`'
        zh_CN: 也可以删掉 set_memory_growth 那一行，改在程序第一行加上：`import os; os.environ['TF_FORCE_GPU_ALLOW_GROWTH'] = 'true'`

  - id: threads-or-eager-set-too-late
    cause: not-a-gpu-problem
    patterns:
      - parallelism cannot be modified after initialization
      - enable_eager_execution must be called at program startup
    sample: 'ValueError: tf.enable_eager_execution must be called at program startup.'
    source: https://github.com/tensorflow/tensorflow/issues/21893
    summary:
      en: The number of threads, or eager execution, was set after TensorFlow had already started.
      zh_CN: TensorFlow 已完成初始化，之后不能再设置线程数或 eager 模式。
    steps:
      - en: Move that line to just after "import tensorflow", before every other import, data set, model or tensor.
        zh_CN: 把那一行移到 import tensorflow 的正下方，放在其他所有 import、数据集、模型和张量之前。
      - step.run-setting-first
      - en: Or delete the line. TensorFlow 2 uses eager execution by default, and chooses the number of threads by itself.
        zh_CN: 也可以删掉那一行。TensorFlow 2 默认就是 eager 模式，也会自己选择线程数。

  - id: memory-growth-differs-between-gpus
    cause: not-a-gpu-problem
    patterns:
      - memory growth cannot differ between gpu devices
    sample: 'ValueError: Memory growth cannot differ between GPU devices'
    source: https://github.com/zzh8829/yolov3-tf2/pull/225
    summary:
      en: Memory growth was turned on for one GPU only. It has to be the same for all of them.
      zh_CN: 只给一张显卡开启了显存按需分配，但所有显卡的这项设置必须一致。
    steps:
      - en: 'Replace the set_memory_growth line with a loop over all the GPUs: `for gpu in tf.config.experimental.list_physical_devices(''GPU''): tf.config.experimental.set_memory_growth(gpu, True)`'
        zh_CN: '把 set_memory_growth 那一行换成对所有显卡的循环：`for gpu in tf.config.experimental.list_physical_devices(''GPU''): tf.config.experimental.set_memory_growth(gpu, True)`'
      - step.one-card

  - id: gpu-chosen-twice
    cause: not-a-gpu-problem
    patterns:
      - is being mapped to multiple (?:cuda )?devices
    sample: TensorFlow device (GPU:0) is being mapped to multiple CUDA devices (1 now, and 0 previously), which is not supported.
    source: https://github.com/horovod/horovod/issues/676
    summary:
      en: The program chose a GPU after TensorFlow had already started on another one.
      zh_CN: TensorFlow 已在一张显卡上初始化，之后不能再改选另一张。
    steps:
      - en: 'Remove visible_device_list, and choose the card in the program''s first line, before TensorFlow is imported: `import os; os.environ[''CUDA_VISIBLE_DEVICES''] = ''1''`'
        zh_CN: 去掉 visible_device_list，改在程序第一行、导入 TensorFlow 之前选定显卡：`import os; os.environ['CUDA_VISIBLE_DEVICES'] = '1'`
      - en: Or give every session the same config, and remove earlier calls to list_local_devices or is_gpu_available.
        zh_CN: 也可以让所有 session 使用同一个 config，并删掉之前对 list_local_devices 或 is_gpu_available 的调用。
