# Steps that several entries or causes give. model/known_error.py explains the fields.

step.check-spelling:
  en: Check the spelling and capitals of the name in the error's last line, and rename any file of yours called tensorflow.py. If even basic names such as tf.constant are missing, install TensorFlow in a new environment.
  zh_CN: 核对报错最后一行中名称的拼写和大小写；如果你有文件叫 tensorflow.py，请改名。如果连 tf.constant 这样的基本函数都找不到，就新建一个环境重新安装 TensorFlow。

step.conda-210:
  en: On Windows without WSL2, TensorFlow 2.10 is the last version that can use the GPU.
  zh_CN: 在 Windows 上，TensorFlow 2.10 是最后一个支持显卡的版本。
  environment: {tensorflow: ['2.10']}
  only: {system: windows}

step.conda-cuda:
  en: Or use an environment that has TensorFlow together with the matching CUDA and cuDNN.
  zh_CN: 或者改用自带配套 CUDA 和 cuDNN 的环境。
  environment: {tensorflow: [same, '2.10']}

step.copy-libdevice:
  en: Search your environment's folder, or CUDA's, for libdevice.10.bc. Copy it into a new folder nvvm/libdevice inside the folder that you run the program from.
  zh_CN: 在环境或 CUDA 的文件夹里搜索 libdevice.10.bc。在运行程序的文件夹里新建 nvvm/libdevice 文件夹，把它复制进去。

step.cuda-wheels:
  en: 'On Linux and WSL2, pip can install the CUDA and cuDNN that TensorFlow needs. Do this in a new environment: `python -m pip install "tensorflow[and-cuda]"`'
  zh_CN: 在 Linux 和 WSL2 上，pip 可以一并装好 TensorFlow 所需的 CUDA 和 cuDNN。请在新环境里执行：`python -m pip install "tensorflow[and-cuda]"`
  only: {system: linux, tensorflow: ['2.15', '99']}

step.cudnn-off:
  en: 'If it still fails, turn cuDNN off after importing torch. Training will be slower: `torch.backends.cudnn.enabled = False`'
  zh_CN: 如果还不行，在导入 torch 之后关掉 cuDNN，训练会慢一些：`torch.backends.cudnn.enabled = False`

step.directml-1x:
  en: On Windows, use Microsoft's tensorflow-directml. It is a version of TensorFlow 1.15 that runs on these cards, though more slowly.
  zh_CN: 在 Windows 上可以改用微软的 tensorflow-directml。它基于 TensorFlow 1.15，支持这类显卡，但速度较慢。
  environment: {python: '3.7', packages: [tensorflow-directml, protobuf<3.21]}
  only: {system: windows}

step.eager-off:
  en: 'With TensorFlow 2.15 or earlier, turn eager execution off by adding this just below the import of TensorFlow: `tf.compat.v1.disable_eager_execution()`'
  zh_CN: 如果用的是 TensorFlow 2.15 及以下版本，在导入 TensorFlow 的下一行加上这句，关闭即时执行（eager）模式：`tf.compat.v1.disable_eager_execution()`
  only: {tensorflow: ['2.0', '2.15']}

step.free-ram:
  en: Halve the batch size, use smaller inputs, and close other programs to free RAM.
  zh_CN: 把批量大小（batch size）减半，缩小输入，并关掉其他程序来腾出内存。

step.fresh-environment:
  en: If that fails, install everything in a fresh environment.
  zh_CN: 如果还是不行，就新建一个环境，重新安装所需的包。
  environment: {tensorflow: [same, '2.10']}

step.gpu-build:
  en: Install a version with GPU support.
  zh_CN: 安装支持显卡的版本。
  environment: {tensorflow: [same, '2.22', '2.10']}

step.growth-variable:
  en: 'Turn on memory growth, with this as the program''s first line: `import os; os.environ[''TF_FORCE_GPU_ALLOW_GROWTH''] = ''true''`'
  zh_CN: 开启显存按需分配，在程序第一行加上：`import os; os.environ['TF_FORCE_GPU_ALLOW_GROWTH'] = 'true'`
  only: {without: memory-growth}

step.install-jax:
  en: 'In a new environment without PyTorch, on Linux or WSL2, install JAX with its own CUDA and cuDNN: `python -m pip install -U "jax[cuda12]"`'
  zh_CN: 在 Linux 或 WSL2 上新建一个不含 PyTorch 的环境，安装自带 CUDA 和 cuDNN 的 JAX：`python -m pip install -U "jax[cuda12]"`

step.install-zlib:
  en: 'On Windows, cuDNN 8.3 to 8.9 need zlibwapi.dll. Install it in your environment, from Anaconda Prompt: `conda install -c conda-forge libzlib-wapi`'
  zh_CN: 在 Windows 上，cuDNN 8.3 到 8.9 需要 zlibwapi.dll。打开 Anaconda Prompt，把它装进你的环境：`conda install -c conda-forge libzlib-wapi`
  only: {system: windows}

step.legacy-keras:
  en: 'With TensorFlow 2.16 or later, you can still use Keras 2 through the package tf-keras. Install the version that matches TensorFlow with `{pip} install --no-deps {tf_keras}`, import from tensorflow.keras, and make this the program''s first line: `import os; os.environ[''TF_USE_LEGACY_KERAS''] = ''1''`'
  zh_CN: 在 TensorFlow 2.16 及以上版本中，装上 tf-keras 就能用回 Keras 2。用 `{pip} install --no-deps {tf_keras}` 安装与 TensorFlow 相同的版本，代码里统一从 tensorflow.keras 导入，并在程序第一行加上：`import os; os.environ['TF_USE_LEGACY_KERAS'] = '1'`
  only: {tensorflow: ['2.16', '99']}

step.load-weights:
  en: 'Or build the model with its original code, and load only the weights: `model.load_weights(''model.h5'')`'
  zh_CN: 或者用原来的代码搭好模型，只加载权重：`model.load_weights('model.h5')`

step.main-guard:
  en: 'Add this line at the end of the script, then move the code that starts the training below it and indent that code: `if __name__ == ''__main__'':`'
  zh_CN: 在脚本末尾加上这一行，把启动训练的代码缩进后放到它下面：`if __name__ == '__main__':`

step.maybe-compat-v1:
  en: 'If the program is written for TensorFlow 1.x, replace its import of tensorflow with this: `import tensorflow.compat.v1 as tf; tf.disable_v2_behavior()`'
  zh_CN: 如果程序是按 TensorFlow 1.x 写的，把导入 tensorflow 的那一行换成：`import tensorflow.compat.v1 as tf; tf.disable_v2_behavior()`
  only: {tensorflow: ['2.0', '99']}

step.more-ram:
  en: 'Close other programs, or give your program more memory: a larger page file or swap, or a higher memory limit in Docker, WSL (.wslconfig) or the cluster job.'
  zh_CN: 关掉其他程序，或者增加可用内存：调大虚拟内存或 swap，或调高 Docker、WSL（.wslconfig）、集群作业的内存上限。

step.name-cuda-folder:
  en: 'If you cannot find libdevice.10.bc, install conda''s cuda-nvcc or pip''s nvidia-cuda-nvcc-cu12. Then make this the program''s first line, replacing /path/to/cuda with the folder that holds nvvm (forward slashes, no spaces): `import os; os.environ[''XLA_FLAGS''] = ''--xla_gpu_cuda_data_dir=/path/to/cuda''`'
  zh_CN: 如果搜不到 libdevice.10.bc，先用 conda 安装 cuda-nvcc（或用 pip 安装 nvidia-cuda-nvcc-cu12）。然后在程序第一行加上这句，把 /path/to/cuda 换成 nvvm 所在的文件夹（路径用正斜杠，不能有空格）：`import os; os.environ['XLA_FLAGS'] = '--xla_gpu_cuda_data_dir=/path/to/cuda'`

step.nearer-mirror:
  en: 'Download from a nearer mirror. In China, run the failed pip command again with a space and this added to its end: `-i https://pypi.tuna.tsinghua.edu.cn/simple`'
  zh_CN: 改用国内镜像源。在出错的 pip 命令末尾加一个空格和以下内容，再运行一次：`-i https://pypi.tuna.tsinghua.edu.cn/simple`

step.newer-build:
  en: Use a TensorFlow built for this card. An RTX 30 or 40 needs TensorFlow 2.4 or later, which can run code for 1.x through tensorflow.compat.v1.
  zh_CN: 改用支持这块显卡的 TensorFlow。RTX 30 或 40 系列需要 TensorFlow 2.4 及以上版本，1.x 的代码可以通过 tensorflow.compat.v1 运行。
  environment: {tensorflow: ['2.10', '2.22']}

step.newer-numpy:
  en: 'If your NumPy is already older than 2, it may be too old. Upgrade or reinstall it: NumPy 1.26.4 suits TensorFlow 2.10 and later.'
  zh_CN: 如果 NumPy 已经低于 2，可能是版本太旧，请升级或重装。TensorFlow 2.10 及以上版本可以用 NumPy 1.26.4。
  only: {python: ['3.9', '3.12']}

step.newer-tensorflow-for-numpy:
  en: Or keep a recent NumPy, and use a later TensorFlow.
  zh_CN: 或者保留较新的 NumPy，改用更新的 TensorFlow。
  environment: {tensorflow: ['2.10']}
  only: {tensorflow: ['1.0', '2.4']}

step.no-pip-cache:
  en: 'To skip pip''s cache, run the failed pip command again with a space and this added to its end: `--no-cache-dir`'
  zh_CN: 跳过 pip 缓存。在出错的 pip 命令末尾加一个空格和以下内容，再运行一次：`--no-cache-dir`

step.no-workers:
  en: 'Set the program''s workers option to 0, or give every DataLoader(...) this argument: `num_workers=0`'
  zh_CN: 把程序的 workers 选项改成 0，或在每个 DataLoader(...) 中设置这个参数：`num_workers=0`

step.numpy-2-packages:
  en: Or keep NumPy 2, and upgrade the package that failed. Its folder is in the error's last "File" line. TensorFlow works with NumPy 2 from 2.18 on.
  zh_CN: 或者保留 NumPy 2，升级出错的那个软件包，它的文件夹在报错最后一个“File”行里。TensorFlow 从 2.18 起支持 NumPy 2。
  only: {python: ['3.9', '99']}

step.numpy-builtin:
  en: If the line is in your own code, write object or bool in place of np.object or np.bool.
  zh_CN: 如果出错的是你自己的代码，把 np.object、np.bool 改成 object、bool。

step.numpy-with-aliases:
  install: numpy<1.24
  only: {python: ['3.5', '3.11'], tensorflow: ['1.0', '2.17']}

step.older-build:
  en: Use an earlier release that still supports this card, or run on the CPU.
  zh_CN: 改用仍支持这块显卡的较早版本，或者使用 CPU。
  environment: {tensorflow: ['2.15', '2.10', '2.3']}

step.one-card:
  en: 'To use one card only, choose it in the program''s first line, before TensorFlow is imported: `import os; os.environ[''CUDA_VISIBLE_DEVICES''] = ''0''`'
  zh_CN: 如果只用一张显卡，在程序第一行、导入 TensorFlow 之前选定它：`import os; os.environ['CUDA_VISIBLE_DEVICES'] = '0'`

step.one-keras:
  en: 'Import every part of Keras from tensorflow.keras, and none from keras or tensorflow.python.keras. For example: `from tensorflow.keras import layers, models, optimizers, backend as K`'
  zh_CN: Keras 的所有内容都从 tensorflow.keras 导入，不要混用 keras 或 tensorflow.python.keras。例如：`from tensorflow.keras import layers, models, optimizers, backend as K`

step.page-file:
  en: 'On Windows, enlarge the page file: search Start for "advanced system settings", then Performance Settings > Advanced > Virtual memory. Give it 32 GB or more on a drive with room, then restart.'
  zh_CN: 在 Windows 上调大虚拟内存（页面文件）：在开始菜单搜索“高级系统设置”，依次点“性能”的“设置”>“高级”>“虚拟内存”。在空间充足的盘上设为 32 GB 以上，然后重启。
  only: {system: windows}

step.plain-rnn:
  en: 'Replace LSTM or CuDNNLSTM with this layer, which does not need cuDNN. Change 64 to your layer''s number of units, and for a GRU write GRUCell: `tf.keras.layers.RNN(tf.keras.layers.LSTMCell(64))`'
  zh_CN: 把 LSTM 或 CuDNNLSTM 换成这个不依赖 cuDNN 的层，64 改成你原来的单元数（GRU 则用 GRUCell）：`tf.keras.layers.RNN(tf.keras.layers.LSTMCell(64))`

step.read-in-batches:
  en: 'Read the data batch by batch with a generator or tf.data, not all at once, or use fewer or smaller samples. For folders of images: `data = tf.keras.utils.image_dataset_from_directory(''images'', batch_size=16)`'
  zh_CN: 用生成器或 tf.data 分批读取数据，不要一次全部载入；也可以减少样本或缩小尺寸。图片文件夹可以这样读：`data = tf.keras.utils.image_dataset_from_directory('images', batch_size=16)`

step.reinstall-torch:
  en: 'Reinstall torch, torchvision and torchaudio together so that they match. For an RTX 50 card, write cu128 in place of cu126: `{pip} install --force-reinstall torch torchvision torchaudio --index-url https://download.pytorch.org/whl/cu126`'
  zh_CN: 把 torch、torchvision 和 torchaudio 一起重装，让版本配套。RTX 50 系显卡请把 cu126 改成 cu128：`{pip} install --force-reinstall torch torchvision torchaudio --index-url https://download.pytorch.org/whl/cu126`

step.restart-kernel:
  en: In Jupyter, Spyder or Colab, restart the kernel afterwards, or the old version stays loaded.
  zh_CN: 如果用的是 Jupyter、Spyder 或 Colab，装完要重启内核，否则用的还是旧版本。
  only: {with_a_kernel: true}
  then: true

step.rtx50-pytorch:
  en: 'A Keras 3 program can run on PyTorch, which supports this card. Install both with `{pip} install keras "torch>=2.8" --extra-index-url https://download.pytorch.org/whl/cu128`, import keras in place of tensorflow.keras, and make this the first line: `import os; os.environ[''KERAS_BACKEND''] = ''torch''`'
  zh_CN: Keras 3 程序可以改在 PyTorch 上运行，PyTorch 支持这块显卡。用 `{pip} install keras "torch>=2.8" --extra-index-url https://download.pytorch.org/whl/cu128` 安装两者，把代码里的 tensorflow.keras 改为 keras，并在程序第一行加上：`import os; os.environ['KERAS_BACKEND'] = 'torch'`
  only: {python: ['3.10', '99']}

step.run-setting-first:
  en: In a notebook or Spyder, restart the kernel and run that line first. Running its cell a second time causes this error too.
  zh_CN: 在 Notebook 或 Spyder 里，先重启内核，再最先运行那一行。重复运行那个单元格也会报这个错。

step.smaller-batch:
  en: Halve the batch size, and halve it again until it fits.
  zh_CN: 把批量大小（batch size）减半；还不够就继续减半。

step.spawn:
  en: 'Start helper processes with spawn. Make this the first line under "if __name__ == ''__main__'':" in your script: `import multiprocessing; multiprocessing.set_start_method(''spawn'', force=True)`'
  zh_CN: 改用 spawn 方式启动子进程。在脚本里“if __name__ == '__main__':”的下一行加上：`import multiprocessing; multiprocessing.set_start_method('spawn', force=True)`

step.tensorflow-for-cpu:
  en: 'If you do not need the GPU, install TensorFlow in this environment: `{pip} install tensorflow`'
  zh_CN: 如果只用 CPU，直接在当前环境安装 TensorFlow：`{pip} install tensorflow`

step.tensorflow-with-cuda:
  en: For the GPU, install a TensorFlow that suits your system, together with its CUDA.
  zh_CN: 要用显卡，请安装适合当前系统的 TensorFlow 和配套的 CUDA。
  environment: {tensorflow: ['2.22', '2.10']}

step.turn-off-proxy:
  en: Turn off your VPN or proxy program (Clash, v2rayN), and the proxy in Settings > Network > Proxy. Then open a new command window and install again.
  zh_CN: 关掉 VPN 或代理软件（Clash、v2rayN），并在“设置 > 网络 > 代理”里关闭代理，然后新开一个命令窗口重新安装。

step.unset-library-path:
  en: 'On Linux, run this so that the system''s CUDA is not loaded, then start the program from the same terminal: `unset LD_LIBRARY_PATH`'
  zh_CN: 在 Linux 上，先运行这条命令，避免加载系统里的 CUDA，再在同一个终端里启动程序：`unset LD_LIBRARY_PATH`
  only: {system: linux}

step.update-library:
  en: If the error is inside a library or a downloaded project, update that, or install the TensorFlow and Keras versions in its README or requirements.txt.
  zh_CN: 如果错误出在某个库或下载来的项目里，就更新它，或按它的 README、requirements.txt 安装对应版本的 TensorFlow 和 Keras。

step.upgrade-conda:
  en: 'Or update conda, since newer versions are better at finding packages that fit together: `conda update -n base conda`'
  zh_CN: 或者更新 conda，新版更善于找到合适的版本组合：`conda update -n base conda`

step.upgrade-pip:
  en: 'An old pip cannot see or use newer downloads, so upgrade pip first: `{pip} install --upgrade pip setuptools wheel`'
  zh_CN: pip 太旧会找不到或用不了新的安装包，先升级 pip：`{pip} install --upgrade pip setuptools wheel`

step.use-115:
  en: To leave the code as it is, run it with the older TensorFlow and Keras that it was written for.
  zh_CN: 如果不想改代码，就用与代码配套的旧版 TensorFlow 和 Keras 运行。
  environment: {tensorflow: ['1.15'], packages: [keras==2.2.4]}
  only: {tensorflow: ['2.0', '99']}

step.use-210:
  en: Or use TensorFlow 2.10, which still has the old behaviour.
  zh_CN: 或者改用 TensorFlow 2.10，它仍支持旧的写法。
  environment: {tensorflow: ['2.10']}
  only: {tensorflow: ['2.11', '99']}

step.use-215:
  en: Or use a TensorFlow that comes with Keras 2.
  zh_CN: 或者改用自带 Keras 2 的 TensorFlow。
  environment: {tensorflow: ['2.15', '2.10']}
  only: {tensorflow: ['2.16', '99']}

step.visual-c:
  en: Install the newest Microsoft Visual C++ Redistributable (x64) from aka.ms/vs/17/release/vc_redist.x64.exe, even if you have an older one. Then restart the computer.
  zh_CN: 从 aka.ms/vs/17/release/vc_redist.x64.exe 下载并安装最新的 Microsoft Visual C++ 运行库（x64），装过旧版的也要装，然后重启电脑。

step.windows-210:
  en: On Windows, use TensorFlow 2.10, the last version with GPU support there.
  zh_CN: 在 Windows 上请用 TensorFlow 2.10，它是最后一个支持显卡的版本。
  environment: {tensorflow: ['2.10']}

step.xla-off:
  en: 'Turn XLA off: remove jit_compile=True from any tf.function, and add this argument to model.compile: `jit_compile=False`'
  zh_CN: 关闭 XLA：去掉 tf.function 里的 jit_compile=True，并给 model.compile 加上这个参数：`jit_compile=False`
