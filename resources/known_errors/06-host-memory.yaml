# The computer's own memory runs out.
title:
  en: The computer's memory
  zh_CN: 内存不足
topic: ram
errors:

  - id: windows-page-file-too-small
    cause: out-of-memory
    patterns:
      - paging file is too small
      - winerror 1455
      - 页面文件太小
      - error code 1455
    sample: 'ImportError: DLL load failed: The paging file is too small for this operation to complete.'
    source: https://github.com/iperov/DeepFaceLab/issues/5249
    summary:
      en: Windows ran out of RAM and of virtual memory (the page file).
      zh_CN: Windows 的内存和虚拟内存都用完了。
    steps:
      - en: 'Enlarge the page file: search Start for "advanced system settings", then Performance Settings > Advanced > Virtual memory. Set 32768 MB or more on a drive with room, and restart.'
        zh_CN: 调大虚拟内存（页面文件）：在开始菜单搜索“高级系统设置”，依次点“性能”的“设置”>“高级”>“虚拟内存”。在空间充足的盘上设为 32768 MB 或更大，然后重启电脑。
      - en: 'Use fewer data-loading workers, since each loads the whole framework again. In Keras set workers=1, and in PyTorch''s DataLoader: `num_workers=0`'
        zh_CN: 减少加载数据的进程数，因为每个进程都会把整个框架再加载一遍。Keras 里设 workers=1，PyTorch 的 DataLoader 里设：`num_workers=0`
      - en: Close other programs and notebooks, free some disk space, and halve the batch size.
        zh_CN: 关掉其他程序和 Notebook，腾出一些磁盘空间，并把批量大小（batch size）减半。
    is_of_host_memory: true

  - id: numpy-array-too-big
    cause: out-of-memory
    patterns:
      - unable to allocate (?:[\d.]{1,9} (?:[kmgtpe]ib|bytes) for an )?array with shape
    sample: 'MemoryError: Unable to allocate 6.41 GiB for an array with shape (35019, 16384, 3) and data type float64'
    source: https://github.com/czq142857/IM-NET/issues/4
    summary:
      en: An array does not fit in the computer's ordinary memory (RAM). This is not the GPU's memory.
      zh_CN: 有个数组太大，电脑的内存（不是显存）放不下。
    steps:
      - step.read-in-batches
      - en: 'Use a smaller number type: uint8 for images, or float32, which takes half the room of float64: `x = np.asarray(x, dtype=''float32'')`'
        zh_CN: 改用更省空间的数据类型：图片用 uint8，其他用 float32，它只占 float64 的一半：`x = np.asarray(x, dtype='float32')`
      - en: Close other programs, enlarge the page file (virtual memory) or swap, and check that your Python is 64-bit.
        zh_CN: 关掉其他程序，调大虚拟内存（页面文件）或 swap，并确认你的 Python 是 64 位的。
    is_of_host_memory: true

  - id: shuffle-buffer-fills-memory
    cause: out-of-memory
    patterns:
      - filling up shuffle buffer .{0,400}?(?:killed|exit code 137|bad_alloc|session crashed)
    sample: |-
      Filling up shuffle buffer (this may take a while): 1858 of 2048
      Killed
    source: https://github.com/jkjung-avt/hand-detection-tutorial/issues/28
    summary:
      en: The computer's memory ran out while samples were being gathered for shuffling.
      zh_CN: 为了打乱顺序而缓存样本时，电脑的内存用完了。
    steps:
      - en: 'Shuffle before batching, and make the shuffle buffer smaller (in an object detection config, shuffle_buffer_size in train_input_reader). For example: `dataset = dataset.shuffle(256)`'
        zh_CN: 先 shuffle 再 batch，并调小 shuffle 缓冲区（目标检测的配置文件里是 train_input_reader 中的 shuffle_buffer_size）。例如：`dataset = dataset.shuffle(256)`
      - en: Remove cache() from the data set, since it keeps every sample in memory, and halve the batch size.
        zh_CN: 去掉数据集的 cache()，它会把所有样本都留在内存里；再把批量大小（batch size）减半。
      - step.more-ram
    is_of_host_memory: true

  - id: pinned-host-memory
    cause: out-of-memory
    strength: weak
    patterns:
      - could not allocate pinned host memory
      - 'failed to alloc \d{1,14} bytes on host: cuda_error_out_of_memory'
    sample: 'could not allocate pinned host memory of size: 415990272'
    source: https://github.com/rishizek/tensorflow-deeplab-v3-plus/issues/8
    summary:
      en: The system would not set aside more ordinary memory for copying data to the GPU. Windows and WSL allow only a small amount of such memory.
      zh_CN: 系统无法再划出更多内存来向显卡传数据。Windows 和 WSL 允许的这类内存比较少。
    steps:
      - en: Halve the batch size, and feed the data batch by batch with a generator or tf.data instead of as one big array.
        zh_CN: 把批量大小（batch size）减半，并用生成器或 tf.data 分批送入数据，不要一次传入整个大数组。
      - step.growth-variable
      - step.more-ram
    fixes: [smaller-batch, memory-growth]
    is_of_host_memory: true

  - id: too-many-threads
    cause: out-of-memory
    patterns:
      - creation via pthread_create\(\) failed
      - 'blas_thread_init: pthread_create'
      - 'libgomp: thread creation failed'
      - 'can''t start new thread'
    sample: 'Check failed: ret == 0 (11 vs. 0)Thread creation via pthread_create() failed.'
    source: https://github.com/tensorflow/tensorflow/issues/41532
    summary:
      en: The system would not start another thread. Memory is short, or your account has a limit.
      zh_CN: 系统无法再创建新线程：内存不够，或者你的账号有线程数限制。
    steps:
      - en: 'Use fewer threads, with this as the program''s first line: `import os; os.environ.update(OMP_NUM_THREADS=''1'', OPENBLAS_NUM_THREADS=''1'', TF_NUM_INTRAOP_THREADS=''2'', TF_NUM_INTEROP_THREADS=''2'')`'
        zh_CN: 减少线程数，在程序第一行加上：`import os; os.environ.update(OMP_NUM_THREADS='1', OPENBLAS_NUM_THREADS='1', TF_NUM_INTRAOP_THREADS='2', TF_NUM_INTEROP_THREADS='2')`
      - step.more-ram
      - en: 'Run fewer workers at once. On a shared server, ask for a higher process limit, which this command shows: `ulimit -u`'
        zh_CN: 减少同时运行的进程。在共用服务器上，请管理员调高进程数上限，当前上限可以这样查看：`ulimit -u`
        only: {system: linux}
    is_of_host_memory: true

  - id: online-notebook-out-of-ram
    cause: out-of-memory
    strength: fair
    patterns:
      - crashed after using all available ram
      - notebook tried to allocate more memory than is available
    sample: Your session crashed after using all available RAM.
    source: https://github.com/googlecolab/colabtools/issues/1272
    summary:
      en: The online notebook used up its ordinary memory (RAM), and was restarted.
      zh_CN: 在线 Notebook 的内存用完了，所以被重启了。
    steps:
      - step.read-in-batches
      - en: Halve the batch size, remove cache(), shrink the shuffle buffer, and keep arrays in float32 or uint8. Use del to free arrays that you no longer need.
        zh_CN: 把批量大小（batch size）减半，去掉 cache()，调小 shuffle 缓冲区，数组用 float32 或 uint8。不再用的数组用 del 释放。
      - en: Or choose a high-RAM runtime, or a computer with more memory.
        zh_CN: 也可以改用高内存的运行时，或者内存更大的电脑。
    is_of_host_memory: true

  - id: computer-out-of-memory
    cause: out-of-memory
    strength: fair
    patterns:
      - std::bad_alloc
      - [memoryerror, '(?<!outof)(?<!out_of_)(?<!except)memoryerror']
      - by allocator (?:cpu|mklcpu)
      - exit code:? 137
      - 'signal 9: sigkill'
      - [oomkill, 'oom[-_]?kill']
      - system memory\..{0,300}?killed
      - [killed, '(?:zsh:|\d) killed (?:python|:9)']
      - killed(?![^?])
      - errno 12\] cannot allocate memory
      - 已杀死
    sample: 'Process finished with exit code 137 (interrupted by signal 9: SIGKILL)'
    source: https://github.com/tensorflow/tensorflow/issues/18736
    summary:
      en: The program most likely used up the computer's ordinary memory (RAM), not the GPU's.
      zh_CN: 程序很可能用光了电脑的内存，而不是显存。
    steps:
      - step.smaller-batch
      - step.read-in-batches
      - step.more-ram
    fixes: [smaller-batch]
    is_of_host_memory: true
