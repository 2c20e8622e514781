# All that is left of a crash: an exit code, or a dead kernel.
title:
  en: Exit codes and dead kernels
  zh_CN: 退出代码和内核崩溃
topic: crash
errors:

  - id: exit-0xc0000409
    cause: library-missing
    strength: weak
    patterns:
      - [xc, '0xc0000409']
      - exit (?:code|status) [:=]? (?:-1073740791|3221226505)
      - with code [:=]? (?:-1073740791|3221226505)
      - 退出代码-1073740791
      - 退出代码为-1073740791
    sample: Process finished with exit code -1073740791 (0xC0000409)
    source: https://github.com/vanvalenlab/deepcell-tf/issues/572
    summary:
      en: A library stopped the program with no error message. With TensorFlow, cuDNN usually lacks a file or is the wrong version.
      zh_CN: 某个库没留下任何提示就终止了程序。对 TensorFlow 来说，通常是 cuDNN 缺文件或版本不对。
    steps:
      - step.install-zlib
      - step.conda-cuda
      - en: Run it from Anaconda Prompt, which shows a last line of the error that editors often leave out. If that is about memory, halve the batch size.
        zh_CN: 改在 Anaconda Prompt 里运行，可以看到编辑器没显示的最后一行报错。如果那一行说的是显存不足，就把批量大小（batch size）减半。
    fixes: [new-environment]

  - id: exit-0xc00000fd
    cause: not-a-gpu-problem
    strength: weak
    patterns:
      - [xc, '0xc00000fd']
      - exit (?:code|status) [:=]? (?:-1073741571|3221225725)
      - with code [:=]? (?:-1073741571|3221225725)
      - 退出代码-1073741571
      - 退出代码为-1073741571
      - 'windows fatal exception: stack overflow'
    sample: Process finished with exit code -1073741571 (0xC00000FD)
    source: https://github.com/trendmicro/tlsh/issues/139
    summary:
      en: 'The program had a stack overflow: its function calls are nested too deeply, or a function keeps calling itself.'
      zh_CN: 程序栈溢出：函数调用嵌套太深，或某个函数在不停地调用自己。
    steps:
      - en: Look for a function or layer that calls itself without end. Remove any sys.setrecursionlimit line, so that Python shows where.
        zh_CN: 查找无休止地调用自己的函数或层。删掉 sys.setrecursionlimit 那一行，Python 就会指出位置。
      - en: 'If the calls really need to go that deep, put your code in a function named main, and run it in a thread with a larger stack: `import threading; threading.stack_size(200_000_000); threading.Thread(target=main).start()`'
        zh_CN: 如果确实需要很深的嵌套调用，把代码放进名为 main 的函数，再用栈更大的线程运行它：`import threading; threading.stack_size(200_000_000); threading.Thread(target=main).start()`

  - id: exit-0xc000001d
    cause: tensorflow-broken
    strength: weak
    patterns:
      - [xc, '0xc000001d']
      - exit (?:code|status) [:=]? (?:-1073741795|3221225501)
      - with code [:=]? (?:-1073741795|3221225501)
      - 退出代码-1073741795
      - 退出代码为-1073741795
      - error code (?:-1073741795|3221225501)
      - exit code 132
      - 'signal 4: sigill'
      - 非法指令
    sample: Process finished with exit code -1073741795 (0xC000001D)
    source: https://github.com/tensorflow/tensorflow/issues/17411
    summary:
      en: The installed version uses instructions that the processor lacks, usually AVX.
      zh_CN: 这个版本用到了处理器不支持的指令，通常是 AVX。
    steps:
      - en: 'Use a build that needs no AVX: conda''s tensorflow package, or pip''s TensorFlow 1.5.'
        zh_CN: 改用不需要 AVX 的版本：conda 的 tensorflow 包，或者 pip 的 TensorFlow 1.5。
        environment: {tensorflow: ['1.5']}
      - en: On a Mac with an Apple chip, install the arm64 build of Python or Miniforge. In a virtual machine, turn AVX on.
        zh_CN: 苹果芯片的 Mac 请安装 arm64 版的 Python 或 Miniforge。虚拟机里请开启 AVX。
      - en: Or use another computer, or an online notebook such as Colab.
        zh_CN: 也可以换一台电脑，或者使用 Colab 之类的在线 Notebook。

  - id: crash-in-native-code
    cause: tensorflow-broken
    strength: weak
    patterns:
      - [xc, '0xc0000005']
      - exit (?:code|status) [:=]? (?:-1073741819|3221225477)
      - with code [:=]? (?:-1073741819|3221225477)
      - 退出代码-1073741819
      - 退出代码为-1073741819
      - 'windows fatal exception: access violation'
      - segmentation fault
      - 'signal 11: sigsegv'
      - exit code:? 139
      - 段错误
    sample: Segmentation fault (core dumped)
    source: https://github.com/sergeytulyakov/mocogan/issues/11
    summary:
      en: A library crashed without saying why. Usually two packages clash, cuDNN is the wrong version, or memory ran out.
      zh_CN: 某个库没说明原因就崩溃了。通常是两个包冲突、cuDNN 版本不对，或者内存用完了。
    steps:
      - en: 'Change the order of the imports: put tensorflow (or torch) first, above cv2, pandas and the rest. If it is first already, put it last.'
        zh_CN: 调整 import 的顺序：把 tensorflow（或 torch）放在最前面，排在 cv2、pandas 等之前。如果已经在最前面，就改放到最后。
      - en: Build a new environment with the CUDA and cuDNN versions that your framework was built for. Do not mix conda's and pip's numpy or h5py.
        zh_CN: 新建一个环境，安装与框架配套的 CUDA 和 cuDNN 版本。numpy 和 h5py 不要混用 conda 和 pip 安装。
      - en: 'Halve the batch size, in case memory ran out. To see which line crashes, make this the first line: `import faulthandler; faulthandler.enable()`'
        zh_CN: 把批量大小（batch size）减半，排除内存不足的可能。想知道是哪一行崩溃，就在程序第一行加上：`import faulthandler; faulthandler.enable()`
    fixes: [new-environment]

  - id: notebook-kernel-died
    cause: library-missing
    strength: weak
    patterns:
      - kernel (?:for .{1,120}?)?appears to have died
      - kernel (?:has )?died
      - kernel crashed while executing
      - 'kernelrestarter: restarting kernel'
      - restarting kernel\.\.\.
      - session crashed for an unknown reason
      - 内核似乎挂掉了
      - 服务似乎挂掉了
      - 内核似乎已经死亡
      - 在当前单元格或上一个单元格中执行代码时
      - 您的会话崩溃了
    sample: The kernel appears to have died. It will restart automatically.
    source: https://github.com/microsoft/vscode-jupyter/issues/9157
    summary:
      en: Python crashed, and the notebook hides why. Usually cuDNN lacks a file or is the wrong version, or memory ran out.
      zh_CN: Python 崩溃了，而 Notebook 没有显示原因。通常是 cuDNN 缺文件或版本不对，或者内存用完了。
    steps:
      - en: 'If it crashes as training starts, check that cuDNN and CUDA match your TensorFlow. On Windows, cuDNN often lacks zlibwapi.dll, which this installs: `conda install -c conda-forge libzlib-wapi`'
        zh_CN: 如果一开始训练就崩溃，检查 cuDNN 和 CUDA 是否与 TensorFlow 配套。在 Windows 上，cuDNN 常常缺少 zlibwapi.dll，可以这样安装：`conda install -c conda-forge libzlib-wapi`
      - en: Shut down other notebooks, halve the batch size, and load less data at once, in case memory ran out.
        zh_CN: 关掉其他 Notebook，把批量大小（batch size）减半，每次少载入一些数据，排除内存不足的可能。
      - en: 'The real error is in the window that started Jupyter. If it says "OMP: Error #15", reinstall numpy with pip, or as a stopgap run this first: `import os; os.environ[''KMP_DUPLICATE_LIB_OK''] = ''TRUE''`'
        zh_CN: '真正的报错在启动 Jupyter 的那个窗口里。如果写着“OMP: Error #15”，用 pip 重装 numpy，或者先运行这一行应急：`import os; os.environ[''KMP_DUPLICATE_LIB_OK''] = ''TRUE''`'
