# TensorFlow is installed and cannot be imported: Windows' DLLs, Linux's libraries, and damage.
title:
  en: TensorFlow cannot be imported
  zh_CN: 无法导入 TensorFlow
topic: load
errors:

  - id: visual-c-runtime-missing
    cause: tensorflow-broken
    patterns:
      - could not find (?:the dll\(s\))? '(?:msvcp|vcruntime)140
      - microsoft visual c\+\+ redistributable is not installed
    sample: 'ImportError: Could not find the DLL(s) ''msvcp140.dll or msvcp140_1.dll''.'
    source: https://github.com/tensorflow/tensorflow/issues/36407
    summary:
      en: Microsoft's Visual C++ runtime, which the framework needs, is missing or too old.
      zh_CN: 缺少框架需要的 Microsoft Visual C++ 运行库，或者它的版本太旧。
    steps:
      - step.visual-c
      - en: If it is installed already, choose Repair in that installer. The Microsoft Store's Python may not find it, so use conda's or python.org's.
        zh_CN: 如果已经装过，就在安装程序里选“修复”。微软商店版的 Python 可能找不到它，请改用 conda 或 python.org 的 Python。

  - id: dll-32-bit
    cause: tensorflow-broken
    patterns:
      - [winerror, 'numpy[/\\]_distributor_init\.py.{0,900}?winerror 193\]']
      - 'dll load failed(?:while importing [a-z_\d]{1,40})?: %1'
      - winerror 193\].{0,400}?torch[/\\]{1,2}lib[/\\]{1,2}(?!cu)
    sample: 'ImportError: DLL load failed: %1 is not a valid Win32 application.'
    source: https://github.com/pytorch/pytorch/issues/27693
    summary:
      en: 32-bit and 64-bit files are mixed up, or one is damaged. Often a second Python left its packages behind.
      zh_CN: 32 位和 64 位的文件混在了一起，或者有文件损坏了。常见原因是另一个 Python 的包有残留。
    steps:
      - en: 'Reinstall the package named in the error''s last lines, often numpy. First run this again and again, until pip says that it is not installed: `{pip} uninstall -y numpy`'
        zh_CN: 重装报错最后几行提到的包（常常是 numpy）。重装前反复运行这条命令，直到 pip 提示“not installed”：`{pip} uninstall -y numpy`
      - en: Remove any 32-bit Python from the computer and from PATH. Paths under AppData\Roaming\Python in the error may be its leftovers.
        zh_CN: 卸载电脑上 32 位的 Python，并把它从 PATH 里去掉。报错里 AppData\Roaming\Python 下的路径可能就是它留下的。
      - step.fresh-environment

  - id: protobuf-dll
    cause: tensorflow-broken
    patterns:
      - protobuf\.pyext import _message.{0,200}?dll load failed
    sample: |-
      from google.protobuf.pyext import _message
      ImportError: DLL load failed: The specified procedure could not be found.
    source: https://github.com/protocolbuffers/protobuf/issues/5046
    summary:
      en: The installed protobuf cannot be loaded by this Python, most often Python 3.6.0.
      zh_CN: 当前的 Python 加载不了已安装的 protobuf，最常见于 Python 3.6.0。
    steps:
      - en: 'Upgrade Python to 3.6.8 or a later 3.6.x: `conda install python=3.6.13`'
        zh_CN: 把 Python 升级到 3.6.8 及以上版本（仍用 3.6 系列）：`conda install python=3.6.13`
        only: {python: ['3.6', '3.6']}
      - pip: [install, protobuf==3.6.0]
        only: {python: ['3.5', '3.6']}

  - id: h5py-cannot-load
    cause: tensorflow-broken
    patterns:
      - [dllloadfailed, 'h5py[/\\](?:__init__\.py|version\.py|[a-z_\d]{1,12}\.pyx).{0,350}?dll load failed']
      - 'dll load failed while importing (?:defs|_errors):'
      - hdf5 library version mismatched error
    sample: 'ImportError: DLL load failed while importing defs: The specified procedure could not be found.'
    source: https://github.com/keras-team/keras/issues/3426
    summary:
      en: h5py, which Keras saves models with, does not match its HDF5 files. Mixing conda's and pip's copies causes this.
      zh_CN: Keras 保存模型要用的 h5py 和它的 HDF5 文件不匹配，通常是混用 conda 和 pip 安装造成的。
    steps:
      - pip: [uninstall, -y, h5py]
      - en: 'Then reinstall h5py with pip, and restart Python. With TensorFlow 2.4 or older, end this command with h5py==2.10.0 (or 2.9.0), and with TensorFlow 2.5 or 2.6, with h5py==3.1.0: `{pip} install --no-cache-dir h5py`'
        zh_CN: 然后用 pip 重装 h5py，并重启 Python。TensorFlow 2.4 及以下版本要把命令里的 h5py 写成 h5py==2.10.0（或 2.9.0），TensorFlow 2.5 和 2.6 写成 h5py==3.1.0：`{pip} install --no-cache-dir h5py`
        then: true
      - step.fresh-environment

  - id: tensorflow-dll-initialisation
    cause: tensorflow-broken
    patterns:
      - 'dll load failed while importing _pywrap_[a-z_]{2,40}: .{0,90}?(?:\(dll\)|dll-init)'
    sample: 'ImportError: DLL load failed while importing _pywrap_tensorflow_internal: A dynamic link library (DLL) initialization routine failed.'
    source: https://github.com/tensorflow/tensorflow/issues/91656
    summary:
      en: TensorFlow fails as it starts. Usually the Visual C++ runtime is too old; sometimes the processor lacks AVX.
      zh_CN: TensorFlow 一启动就失败了。通常是 Visual C++ 运行库太旧，有时是处理器不支持 AVX。
    steps:
      - step.visual-c
      - en: Import tensorflow first, before pandas, PyQt and the rest. If that fails, use an earlier release.
        zh_CN: 先导入 tensorflow，再导入 pandas、PyQt 等。如果不行，就换较早的版本。
        environment: {tensorflow: ['2.10']}
        only: {tensorflow: ['2.11', '99']}
      - en: 'On a Celeron, Pentium or other processor without AVX, use Google Colab, or install conda''s TensorFlow: `conda create -n tfcpu tensorflow`'
        zh_CN: 如果是赛扬、奔腾等不支持 AVX 的处理器，请改用 Google Colab，或安装 conda 版的 TensorFlow：`conda create -n tfcpu tensorflow`
    fixes: [new-environment]

  - id: openmp-loaded-twice
    cause: tensorflow-broken
    patterns:
      - initializing libi?omp[a-z\d.]{1,14}, but found [a-z\d._]{4,26} already initialized
      - multiple copies of the openmp runtime
    sample: 'OMP: Error #15: Initializing libiomp5md.dll, but found libiomp5md.dll already initialized.'
    source: https://github.com/kuaikuaikim/dface/issues/36
    summary:
      en: Two packages each loaded their own OpenMP, usually conda's NumPy and pip's PyTorch, so the program was stopped.
      zh_CN: 两个包各自加载了一份 OpenMP（通常是 conda 装的 NumPy 和 pip 装的 PyTorch），程序因此被终止。
    steps:
      - en: 'To go on for now, put this on the program''s first line. Intel warns that it can give wrong results: `import os; os.environ["KMP_DUPLICATE_LIB_OK"] = "TRUE"`'
        zh_CN: 想先跑起来，可以把这一行放到程序最开头。Intel 提醒这样做可能算出错误的结果：`import os; os.environ["KMP_DUPLICATE_LIB_OK"] = "TRUE"`
      - en: 'To remove the duplicate, install nomkl with conda, or reinstall NumPy with this command. Replace 1.26.4 with the version that you have now: `{pip} install --force-reinstall numpy==1.26.4`'
        zh_CN: 要彻底去掉重复的那份，可以用 conda 安装 nomkl，或用这条命令重装 NumPy（把 1.26.4 换成你现在的版本）：`{pip} install --force-reinstall numpy==1.26.4`
        only: {python: ['3.9', '3.12']}
      - en: Or make a new environment, and install everything in it with pip alone.
        zh_CN: 或者新建一个环境，所有的包都只用 pip 安装。

  - id: libstdcxx-too-old
    cause: tensorflow-broken
    patterns:
      - version [`']?(?:glibcxx|cxxabi)_[\d.]{1,8}'? not found
    sample: 'ImportError: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.29'' not found'
    source: https://github.com/conda-forge/tensorflow-feedstock/pull/60
    summary:
      en: The C++ library that was loaded, libstdc++, is older than this package needs.
      zh_CN: C++ 运行库 libstdc++ 版本太旧，这个包无法使用。
    steps:
      - en: 'Install a newer libstdc++ in the conda environment: `conda install -c conda-forge libstdcxx-ng`'
        zh_CN: 在 conda 环境里安装新版的 libstdc++：`conda install -c conda-forge libstdcxx-ng`
      - en: 'If the error names a file under /usr or /lib64, put the environment''s libraries first, in the terminal that starts the program: `export LD_LIBRARY_PATH=$CONDA_PREFIX/lib:$LD_LIBRARY_PATH`'
        zh_CN: 如果报错的文件在 /usr 或 /lib64 下，就在启动程序的终端里让环境自带的库优先：`export LD_LIBRARY_PATH=$CONDA_PREFIX/lib:$LD_LIBRARY_PATH`
      - en: Without conda, upgrade the system's libstdc++6 or GCC; on a cluster, load a newer gcc module.
        zh_CN: 不用 conda 的话，升级系统的 libstdc++6 或 GCC；在集群上就加载新一点的 gcc 模块。

  - id: glibc-too-old
    cause: tensorflow-broken
    patterns:
      - version [`']?glibc_[\d.]{1,8}'? not found
    sample: 'ImportError: /lib64/libc.so.6: version `GLIBC_2.16'' not found'
    source: https://github.com/conda-forge/tensorflow-feedstock/issues/67
    summary:
      en: This Linux is older than the one that the package was built for.
      zh_CN: Linux 系统版本太旧，这个包不支持。
    steps:
      - en: 'Install an older release of the package, or conda''s version, which suits older systems: `conda create -n tf -c defaults tensorflow`'
        zh_CN: 改装这个包的旧版本，或安装支持旧系统的 conda 版：`conda create -n tf -c defaults tensorflow`
      - en: 'Or use a newer Linux or a Docker or Apptainer container, or build the package from source. Do not replace glibc by hand: that can break the system.'
        zh_CN: 或者换用新的 Linux、Docker 或 Apptainer 容器，或从源码编译这个包。不要手动替换 glibc，那样可能弄坏系统。

  - id: own-file-shadows-framework
    cause: not-a-gpu-problem
    patterns:
      - partially initialized module '(?:tensorflow|keras|torch|jax)' (?:from '[^']{1,200}')? has no attribute
      - from partially initialized module '(?:tensorflow|keras|torch|jax)'
      - [isnotapackage, '; ''(?:tensorflow|keras|torch|jax)'' is not a package']
      - cannot import name '[a-z_\d]{1,40}' from '(?:tensorflow|keras|torch)' \([^)]{1,200}[/\\](?:tensorflow|keras|torch)\.py\)
    sample: 'ImportError: cannot import name ''keras'' from partially initialized module ''tensorflow'' (most likely due to a circular import)'
    source: https://github.com/tensorflow/tensorflow/issues/49518
    headline:
      en: One of your files has a library's name
      zh_CN: 你的文件和库重名了
    summary:
      en: One of your files probably has the name of a library, so Python imports your file in its place.
      zh_CN: 你的某个文件很可能和库重名了，Python 把它当成那个库导入了。
    steps:
      - en: Rename any file or folder of yours named tensorflow, keras, torch or jax, or named after one of Python's own modules, such as code.py, numbers.py or random.py. Delete the __pycache__ folder beside it.
        zh_CN: 如果你有文件或文件夹叫 tensorflow、keras、torch、jax，或者和 Python 自带模块重名（code.py、numbers.py、random.py），请改名，并删掉旁边的 __pycache__ 文件夹。
      - en: 'In a notebook, restart the kernel: an import that failed earlier leaves the library half loaded.'
        zh_CN: 在 Notebook 里请重启内核：之前失败的导入会让库只加载了一半。
      - en: If there is no such file, uninstall the library and reinstall it, preferably in a new environment.
        zh_CN: 如果没有这样的文件，就卸载这个库再重装，最好装在新环境里。

  - id: tensorflow-half-removed
    cause: tensorflow-broken
    patterns:
      - [tensorflowhasnoattribute, 'module ''tensorflow'' has no attribute ''(?:__version__|constant|float32)''']
      - no module named 'tensorflow\.python'
      - cannot import name '[a-z_]{1,30}' from 'tensorflow' \(unknown location\)
    sample: 'AttributeError: module ''tensorflow'' has no attribute ''__version__'''
    source: https://github.com/matterport/Mask_RCNN/issues/795
    summary:
      en: Only part of TensorFlow is there. An install stopped halfway, or uninstalling one TensorFlow package deleted another's files.
      zh_CN: TensorFlow 文件不完整：可能是安装中断，或卸载其他 TensorFlow 包时删掉了共用的文件。
    steps:
      - en: 'Reinstall just one TensorFlow package (version 2.10.1 for the GPU on Windows). First uninstall them all with this: `{pip} uninstall -y tensorflow tensorflow-gpu tensorflow-cpu tensorflow-intel tf-nightly`'
        zh_CN: 只重装一个 TensorFlow 包（Windows 上要用显卡就装 2.10.1）。重装前先用这条命令全部卸载：`{pip} uninstall -y tensorflow tensorflow-gpu tensorflow-cpu tensorflow-intel tf-nightly`
      - en: Rename any file or folder of your own that is named tensorflow. If the install complained of long paths, enable them in Windows first.
        zh_CN: 如果你自己有文件或文件夹叫 tensorflow，请改名。如果安装时提示路径太长，先在 Windows 里开启长路径支持。
      - step.fresh-environment
    fixes: [new-environment]

  - id: keras-newer-than-tensorflow
    cause: tensorflow-broken
    patterns:
      - cannot import name 'dtensor
      - another metric with the same name already exists
      - no module named 'tensorflow\.tsl'
      - tensorflow\.compat\.v2\.__internal__' has no attribute '
      - cannot import name 'get_config' from 'tensorflow\.python\.eager
      - has no attribute 'populate_dict_with_module_objects'
      - '''tensorflow\.compat\.v2'' has no attribute ''__internal__'''
      - [fromtensorflowpython, 'packages[/\\]keras[/\\][^"]{0,80}"[^"]{0,200}?cannot import name .{1,50}? from ''tensorflow\.python']
    sample: 'ImportError: cannot import name ''dtensor'' from ''tensorflow.compat.v2.experimental'''
    source: https://github.com/spotify/basic-pitch/issues/82
    summary:
      en: The installed Keras was made for another version of TensorFlow.
      zh_CN: 装好的 Keras 与 TensorFlow 的版本不配套。
    steps:
      - en: 'From TensorFlow 2.6 to 2.15, install the Keras with the same version number: `{pip} install {keras}`'
        zh_CN: TensorFlow 2.6 到 2.15 请安装版本号相同的 Keras：`{pip} install {keras}`
        only: {tensorflow: ['2.6', '2.15']}
      - en: With TensorFlow 2.5 or earlier, import from tensorflow.keras in place of keras. Or install Keras 2.4.3 for TensorFlow 2.2 to 2.4, or Keras 2.3.1 for TensorFlow 1.15 to 2.1.
        zh_CN: 如果是 TensorFlow 2.5 及以下版本，把从 keras 导入改成从 tensorflow.keras 导入。或者安装配套的 Keras：TensorFlow 2.2 到 2.4 配 Keras 2.4.3，TensorFlow 1.15 到 2.1 配 Keras 2.3.1。
        only: {tensorflow: ['1.0', '2.5']}
      - en: If that fails, make a new environment, and install only TensorFlow there. It brings the right Keras.
        zh_CN: 还不行就新建一个环境，只安装 TensorFlow，它会带上配套的 Keras。
    fixes: [repair-packages, new-environment]

  - id: numpy-does-not-suit-tensorflow
    cause: tensorflow-broken
    patterns:
      - the signature was \(\) - handle
      - _pywrap_checkpoint_reader raised unreported exception
    sample: |-
      Traceback (most recent call last):
      TypeError: Unable to convert function return value to a Python type! The signature was
      () -> handle
    source: https://github.com/githubharald/SimpleHTR/issues/148
    summary:
      en: The installed NumPy is too new or too old for this TensorFlow.
      zh_CN: NumPy 版本太新或太旧，与当前的 TensorFlow 不兼容。
    steps:
      - install: numpy<2
        only: {python: ['3.5', '3.12']}
      - step.restart-kernel
      - step.fresh-environment
    fixes: [repair-packages]

  - id: typing-extensions-too-old
    cause: tensorflow-broken
    patterns:
      - [typingextensions, 'cannot import name ''[a-z_]{2,30}'' from ''typing_extensions''']
      - [typingextensions, module 'typing_extensions' has no attribute]
    sample: 'ImportError: cannot import name ''TypeAliasType'' from ''typing_extensions'''
    source: https://github.com/tensorflow/tensorflow/issues/61770
    summary:
      en: typing_extensions is too old for another package. Installing TensorFlow 2.13 downgrades it.
      zh_CN: typing_extensions 版本太旧，不满足其他包的要求。安装 TensorFlow 2.13 时会把它换成旧版。
    steps:
      - pip: [install, --upgrade, typing_extensions]
      - step.restart-kernel
      - en: If pip keeps bringing the old one back, use TensorFlow 2.12 or 2.14 in place of 2.13.
        zh_CN: 如果 pip 总是装回旧版，就把 TensorFlow 2.13 换成 2.12 或 2.14。

  - id: jax-does-not-suit-its-packages
    cause: tensorflow-broken
    patterns:
      - [mldtypes, module 'ml_dtypes' has no attribute]
      - jax requires ml_dtypes version
      - [hasnoattributedtypes, 'jax[/\\]_src[/\\].{0,900}?module ''numpy'' has no attribute ''dtypes''']
    sample: 'AttributeError: module ''ml_dtypes'' has no attribute ''float8_e4m3b11'''
    source: https://github.com/jax-ml/jax/issues/17693
    summary:
      en: ml_dtypes or NumPy is the wrong version for another package, usually JAX. TensorFlow imports JAX whenever it is installed.
      zh_CN: ml_dtypes 或 NumPy 和用到它的包版本不配套，通常是 JAX；只要装了 JAX，TensorFlow 就会导入它。
    steps:
      - en: 'Upgrade the package that the error names: ml_dtypes to 0.5 or later, or NumPy to 1.26.4. But if the error names float8_e4m3b11, downgrade ml_dtypes with this instead: `{pip} install ml_dtypes==0.2.0`'
        zh_CN: 升级报错提到的包：ml_dtypes 升到 0.5 及以上版本，NumPy 升到 1.26.4。但如果报错里有 float8_e4m3b11，则改用这条命令降级 ml_dtypes：`{pip} install ml_dtypes==0.2.0`
        only: {python: ['3.9', '3.11'], tensorflow: ['1.0', '2.15']}
      - en: 'If your program does not use JAX, uninstall it: `{pip} uninstall -y jax jaxlib`'
        zh_CN: 如果你的程序不用 JAX，就卸载它：`{pip} uninstall -y jax jaxlib`
      - en: If your program uses JAX, install the same version of jax and jaxlib, one released at about the same time as your TensorFlow. Then restart Python.
        zh_CN: 如果程序要用 JAX，就安装同一版本的 jax 和 jaxlib，发布时间要与你的 TensorFlow 相近，装好后重启 Python。

  - id: python-3-9-0-typing
    cause: tensorflow-broken
    patterns:
      - [unhashabletypelist, '[/\\]typing\.py.{0,900}?unhashable type: ''list''']
    needs:
      - python 3\.?9
      - _remove_dups_flatten
      - _deduplicate
    sample: |-
      File "Python39\lib\typing.py", line 215, in _remove_dups_flatten
      TypeError: unhashable type: 'list'
    source: https://github.com/google-parfait/tensorflow-federated/issues/3970
    summary:
      en: Python 3.9.0 and 3.9.1 have a bug that stops newer TensorFlow and other packages from being imported.
      zh_CN: Python 3.9.0 和 3.9.1 有个缺陷，会让较新的 TensorFlow 等包无法导入。
    steps:
      - en: 'Use Python 3.10, or upgrade to a later 3.9.x with this: `conda install "python>=3.9.2,<3.10"`'
        zh_CN: 改用 Python 3.10，或用这条命令升级到较新的 3.9.x：`conda install "python>=3.9.2,<3.10"`
    fixes: [new-environment]

  - id: protobuf-lacks-serialized-options
    cause: tensorflow-broken
    patterns:
      - unexpected keyword argument 'serialized_options'
      - [internalcreatekey, has no attribute '_internal_create_key']
    sample: 'TypeError: __init__() got an unexpected keyword argument ''serialized_options'''
    source: https://github.com/tensorflow/models/issues/3995
    summary:
      en: The installed protobuf is too old, or an old copy hides the new one.
      zh_CN: protobuf 版本太旧，或者残留的旧版本被优先加载了。
    steps:
      - en: 'Before upgrading protobuf, run this again and again, until pip says that it is not installed: `{pip} uninstall -y protobuf`'
        zh_CN: 升级 protobuf 之前，反复运行这条命令，直到 pip 提示“not installed”：`{pip} uninstall -y protobuf`
      - pip: [install, --upgrade, protobuf<3.21]
        then: true

  - id: tensorflow-1-dll-initialisation
    cause: tensorflow-broken
    strength: fair
    patterns:
      - 'dll load failed: .{0,90}?(?:\(dll\)|dll-init)'
      - dll load failed with error code (?:-1073741795|3221225501)
    needs:
      - pywrap_tensorflow
      - native tensorflow runtime
    sample: |-
      from tensorflow.python.pywrap_tensorflow_internal import *
      ImportError: DLL load failed: A dynamic link library (DLL) initialization routine failed.
    source: https://github.com/tensorflow/tensorflow/issues/23683
    summary:
      en: TensorFlow fails as it starts. The processor probably lacks AVX, which pip's TensorFlow needs from 1.6 on.
      zh_CN: TensorFlow 一启动就失败了。很可能是处理器不支持 AVX，而 pip 装的 TensorFlow 从 1.6 起需要它。
    steps:
      - en: 'Use Google Colab, or install conda''s TensorFlow, which needs no AVX: `conda create -n tfcpu tensorflow`'
        zh_CN: 改用 Google Colab，或安装不需要 AVX 的 conda 版 TensorFlow：`conda create -n tfcpu tensorflow`
      - en: Or use TensorFlow 1.5, the last that needs no AVX.
        zh_CN: 或者改用 TensorFlow 1.5，它是最后一个不需要 AVX 的版本。
        environment: {tensorflow: ['1.5']}
      - step.visual-c

  - id: tensorflow-dll-general
    cause: tensorflow-broken
    strength: fair
    patterns:
      - dll load failed
      - no module named '?_pywrap_tensorflow
    needs:
      - pywrap_tensorflow
      - native tensorflow runtime
      - importing _pywrap_
    sample: |-
      ImportError: DLL load failed: The specified module could not be found.
      Failed to load the native TensorFlow runtime.
    source: https://github.com/tensorflow/tensorflow/issues/22794
    summary:
      en: 'Windows cannot find a file that TensorFlow needs: the Visual C++ runtime or, for an old GPU build, its CUDA.'
      zh_CN: Windows 找不到 TensorFlow 需要的文件：可能是 Visual C++ 运行库，老的显卡版也可能是缺少配套的 CUDA。
    steps:
      - step.visual-c
      - en: 'Without an NVIDIA card, install tensorflow instead of tensorflow-gpu. With one, the matching CUDA and cuDNN must be on PATH. TensorFlow 1.4 and earlier need CUDA 8.0, and 1.5 to 1.12 need CUDA 9.0. For 1.13 to 2.0, install CUDA 10.0: `conda install -c conda-forge cudatoolkit=10.0 cudnn=7.6.5`'
        zh_CN: 没有 NVIDIA 显卡，就把 tensorflow-gpu 换成 tensorflow。有显卡则 PATH 里必须有配套的 CUDA 和 cuDNN：TensorFlow 1.4 及以下版本用 CUDA 8.0，1.5 到 1.12 用 CUDA 9.0，1.13 到 2.0 用这条命令安装 CUDA 10.0：`conda install -c conda-forge cudatoolkit=10.0 cudnn=7.6.5`
        only: {tensorflow: ['1.0', '2.0']}
      - step.fresh-environment
    fixes: [new-environment]

  - id: keras-requires-tensorflow-2-2
    cause: tensorflow-broken
    patterns:
      - 'keras requires tensorflow 2\.2 or higher'
    sample: 'ImportError: Keras requires TensorFlow 2.2 or higher. Install TensorFlow via `pip install tensorflow`'
    source: https://github.com/rolux/stylegan2encoder/issues/26
    summary:
      en: Keras 2.4 needs TensorFlow 2.2 or later. Yours is older, missing, or fails to load.
      zh_CN: Keras 2.4 需要 TensorFlow 2.2 及以上版本，而你的版本更旧、没装或加载失败。
    steps:
      - en: 'Install an older Keras. This command is for TensorFlow 1.15 to 2.1; with TensorFlow 1.14 or earlier, change 2.3.1 to 2.2.4: `{pip} install keras==2.3.1`'
        zh_CN: 安装旧版 Keras。这条命令适用于 TensorFlow 1.15 到 2.1；TensorFlow 1.14 及以下版本请把 2.3.1 改成 2.2.4：`{pip} install keras==2.3.1`
        only: {tensorflow: ['1.0', '2.1']}
      - en: Or import from tensorflow.keras in place of keras, or install TensorFlow 2.2 or later in this environment.
        zh_CN: 或者改从 tensorflow.keras 导入，或在这个环境里安装 TensorFlow 2.2 及以上版本。
      - en: 'If you already have TensorFlow 2.2 or later, this shows why it does not load: `python -c "import tensorflow"`'
        zh_CN: 如果已经装了，用这条命令看看它为什么加载失败：`python -c "import tensorflow"`
    fixes: [repair-packages]

  - id: protobuf-6-get-prototype
    cause: tensorflow-broken
    strength: weak
    patterns:
      - '''messagefactory'' object has no attribute ''getprototype'''
      - '''symboldatabase'' object has no attribute ''getprototype'''
    sample: 'AttributeError: ''MessageFactory'' object has no attribute ''GetPrototype'''
    source: https://github.com/tensorflow/tensorflow/issues/109469
    summary:
      en: protobuf 6 is too new for this TensorFlow. The program often runs in spite of the message.
      zh_CN: protobuf 6 太新，当前的 TensorFlow 不支持。出现这条提示时，程序往往仍能运行。
    steps:
      - install: protobuf<6
        only: {tensorflow: ['1.0', '2.20']}
    fixes: [repair-packages]

  - id: directml-plugin-wrong-tensorflow
    cause: tensorflow-broken
    patterns:
      - multiple opkernel registrations match nodedef
      - tfdml_plugin\.dll not found
      - 'libtfdml_plugin\.so: undefined symbol'
    sample: 'NotFoundError: tensorflow-plugins\tfdml_plugin.dll not found'
    source: https://github.com/microsoft/tensorflow-directml-plugin/issues/331
    summary:
      en: The DirectML plugin works only with tensorflow-cpu 2.10, and another TensorFlow is installed.
      zh_CN: DirectML 插件只能配合 tensorflow-cpu 2.10 使用，而现在装的是别的 TensorFlow。
    steps:
      - en: 'To use an NVIDIA card through CUDA, or just the CPU, remove the plugin: `{pip} uninstall tensorflow-directml-plugin`'
        zh_CN: 如果要通过 CUDA 使用 NVIDIA 显卡，或者只用 CPU，就卸载这个插件：`{pip} uninstall tensorflow-directml-plugin`
      - en: To keep DirectML, install it with tensorflow-cpu 2.10 and no other TensorFlow.
        zh_CN: 要继续用 DirectML，环境里的 TensorFlow 只能装 tensorflow-cpu 2.10。
        environment: {python: '3.10', packages: [tensorflow-cpu==2.10.0, tensorflow-directml-plugin, numpy<2]}

  - id: metal-plugin-wrong-tensorflow
    cause: tensorflow-broken
    patterns:
      - libmetal_plugin\.dylib.{0,30}?(?:symbol not found|library not loaded)
    sample: 'dlopen(site-packages/tensorflow-plugins/libmetal_plugin.dylib, 0x0006): Symbol not found'
    source: https://github.com/tensorflow/tensorflow/issues/84167
    summary:
      en: Apple's GPU plugin, tensorflow-metal, does not suit this version of TensorFlow.
      zh_CN: 苹果的显卡插件 tensorflow-metal 和这个 TensorFlow 版本不配套。
    steps:
      - en: 'In Python 3.9 to 3.12, install matching versions: TensorFlow 2.17 with tensorflow-metal 1.1.0, or these: `{pip} install tensorflow==2.18.1 tensorflow-metal==1.2.0`'
        zh_CN: 在 Python 3.9 到 3.12 里安装配套的版本：TensorFlow 2.17 加 tensorflow-metal 1.1.0，或者下面这一组：`{pip} install tensorflow==2.18.1 tensorflow-metal==1.2.0`
        only: {python: ['3.9', '3.12']}
      - en: 'Or remove the plugin, and train on the CPU: `{pip} uninstall tensorflow-metal`'
        zh_CN: 也可以卸载插件，用 CPU 训练：`{pip} uninstall tensorflow-metal`
