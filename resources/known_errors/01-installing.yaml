# pip or conda cannot install.
# A failed download comes first, since pip then also says that nothing matches.
title:
  en: pip or conda cannot install
  zh_CN: pip 或 conda 安装失败
topic: install
errors:

  - id: pip-ssl-module-unavailable
    cause: tensorflow-broken
    patterns:
      - ssl module (?:in python)? is not available
    sample: 'WARNING: pip is configured with locations that require TLS/SSL, however the ssl module in Python is not available.'
    source: https://github.com/pypa/virtualenv/issues/1139
    summary:
      en: This Python cannot open secure connections, usually because its conda environment was not activated.
      zh_CN: 这个 Python 无法建立加密连接，通常是因为没有激活 conda 环境。
    steps:
      - en: 'Open Anaconda Prompt from the Start menu, and activate your environment before installing. Replace base with your environment''s name: `conda activate base`'
        zh_CN: 从开始菜单打开 Anaconda Prompt，先激活你的环境（把 base 换成环境名）再安装：`conda activate base`
      - en: To use another terminal, add Anaconda's folder and its Scripts and Library\bin folders to PATH, then open a new window.
        zh_CN: 想用别的终端，就把 Anaconda 文件夹及其中的 Scripts 和 Library\bin 加入 PATH 环境变量，再新开一个窗口。
        only: {system: windows}
      - en: If you compiled Python yourself on Linux, install libssl-dev (OpenSSL), and compile Python again.
        zh_CN: 如果是在 Linux 上自己编译的 Python，先安装 libssl-dev（OpenSSL），再重新编译 Python。
        only: {system: linux}

  - id: pip-proxy
    cause: tensorflow-broken
    patterns:
      - check_hostname requires server_hostname
      - after connection broken by '(?:proxyerror|sslerror\(ssleoferror)
      - proxyerror\('(?:cannot connect to proxy|your proxy appears).{0,400}?/(?:simple|whl)/
    needs:
      - pip[/\\]_(?:vendor|internal)
      - could not install packages
      - pip install
      - collecting[a-z]
      - no matching distribution
      - after connection broken by
    sample: 'WARNING: Retrying after connection broken by ''ProxyError(''Cannot connect to proxy.'')'': /simple/tensorflow/'
    source: https://github.com/pypa/pip/issues/10170
    summary:
      en: A proxy or VPN keeps pip from reaching the download site.
      zh_CN: 代理或 VPN 导致 pip 无法连接下载源。
    steps:
      - step.turn-off-proxy
      - en: 'If you need the proxy, add a space and this to the end of the failed pip command. Keep http (not https), and replace 7890 with your proxy''s port: `--proxy http://127.0.0.1:7890`'
        zh_CN: 如果必须用代理，就在出错的 pip 命令末尾加一个空格和以下内容。注意是 http 而不是 https，7890 换成你的代理端口：`--proxy http://127.0.0.1:7890`
      - step.nearer-mirror
    can_be_survived: true

  - id: pip-certificate
    cause: tensorflow-broken
    patterns:
      - problem confirming the ssl certificate
      - after connection broken by 'sslerror
    sample: 'Could not fetch URL https://pypi.org/simple/tensorflow/: There was a problem confirming the ssl certificate'
    source: https://github.com/tensorflow/tensorflow/issues/2365
    summary:
      en: pip cannot make a trusted connection to the download site. A proxy or a school or company network often causes this.
      zh_CN: pip 无法和下载网站建立可信的连接，常见原因是代理、校园网或公司网络。
    steps:
      - step.turn-off-proxy
      - en: 'Check that the computer''s date is right, and try another network, such as a phone''s hotspot. Or use a mirror, by adding a space and this to the end of the failed pip command: `-i https://pypi.tuna.tsinghua.edu.cn/simple`'
        zh_CN: 检查电脑的日期是否正确，再换个网络（比如手机热点）。也可以改用镜像源，在出错的 pip 命令末尾加一个空格和以下内容：`-i https://pypi.tuna.tsinghua.edu.cn/simple`
      - en: Or download the .whl file from pypi.org in your browser, and install that file with pip. On a company network, ask for its certificate and pass it with --cert.
        zh_CN: 也可以用浏览器从 pypi.org 下载 .whl 文件，再用 pip 安装这个文件。在公司网络里，可向管理员要证书，用 --cert 传给 pip。
    can_be_survived: true

  - id: pip-download-timeout
    cause: tensorflow-broken
    patterns:
      - pip\._vendor\.urllib3\.exceptions\.(?:readtimeout|protocol|maxretry)error
      - after connection broken by '(?:readtimeout|connecttimeout|newconnection|protocol|nameresolution)error
      - 'httpsconnectionpool\(host=''(?:files\.pythonhosted|pypi\.|download\.pytorch)[a-z.]{1,30}'', port=443\): (?:read timed out|max retries)'
    sample: 'pip._vendor.urllib3.exceptions.ReadTimeoutError: HTTPSConnectionPool(host=''files.pythonhosted.org'', port=443): Read timed out.'
    source: https://github.com/tensorflow/tensorflow/issues/48886
    summary:
      en: The download was too slow or was cut off, and pip gave up.
      zh_CN: 下载超时或连接中断，pip 安装失败。
    steps:
      - en: 'To let pip wait longer, run the failed pip command again with a space and this added to its end: `--default-timeout=1000`'
        zh_CN: 延长 pip 的等待时间。在出错的 pip 命令末尾加一个空格和以下内容，再运行一次：`--default-timeout=1000`
      - step.nearer-mirror
      - en: Use a steadier network, with any VPN or proxy off. Or download the .whl file in your browser, and install that file with pip.
        zh_CN: 换一个稳定的网络，并关掉 VPN 或代理。也可以用浏览器下载 .whl 文件，再用 pip 安装这个文件。
    can_be_survived: true

  - id: pip-hash-mismatch
    cause: tensorflow-broken
    patterns:
      - packages do not match the hashes
    sample: 'ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE.'
    source: https://github.com/MycroftAI/mycroft-precise/issues/164
    summary:
      en: The downloaded file failed pip's check. Usually the download was cut short, or pip kept a damaged copy.
      zh_CN: 下载的文件校验失败，通常是没下载完整，或者 pip 缓存了损坏的文件。
    steps:
      - step.no-pip-cache
      - step.nearer-mirror
      - en: Use a steadier network. Or download the .whl file from the official site in your browser, and install that file with pip.
        zh_CN: 换一个稳定的网络。也可以用浏览器从官网下载 .whl 文件，再用 pip 安装这个文件。

  - id: conda-cannot-download
    cause: tensorflow-broken
    patterns:
      - 'condahttperror: http'
      - 'unavailableinvalidchannel:'
      - 'condasslerror:'
      - conda cannot proceed due to an error in your proxy
    sample: 'CondaHTTPError: HTTP 000 CONNECTION FAILED for url <https://repo.anaconda.com/pkgs/main/win-64/repodata.json>'
    source: https://github.com/tuna/issues/issues/1263
    summary:
      en: conda cannot reach the site that it downloads from, or that mirror has closed.
      zh_CN: conda 连不上下载源，或者这个镜像源已经停用了。
    steps:
      - en: 'Turn off any VPN or proxy. Then, in Anaconda Prompt, remove the old mirrors and channels from conda''s .condarc settings: `conda config --remove-key channels`'
        zh_CN: 关掉 VPN 或代理，再在 Anaconda Prompt 里清除 .condarc 设置中旧的镜像源：`conda config --remove-key channels`
      - en: 'Try another network, such as a phone''s hotspot. Or, in China, add this mirror: `conda config --add channels https://mirrors.tuna.tsinghua.edu.cn/anaconda/cloud/conda-forge`'
        zh_CN: 换个网络（比如手机热点），或者添加这个国内镜像源：`conda config --add channels https://mirrors.tuna.tsinghua.edu.cn/anaconda/cloud/conda-forge`
      - en: If the message mentions SSL or OpenSSL, use Anaconda Prompt or add Anaconda's Library\bin folder to PATH. Failing that, reinstall the newest Miniconda.
        zh_CN: 如果提示里有 SSL 或 OpenSSL，请改用 Anaconda Prompt，或把 Anaconda 的 Library\bin 文件夹加入 PATH；还不行就重装最新的 Miniconda。

  - id: pip-windows-long-paths
    cause: tensorflow-broken
    patterns:
      - windows long path support
      - 'could not install packages due to an (?:os|environment)error: \[(?:errno 2\] no such file or directory: ''(?:[a-z]:[^'']{170}|[^'']{1,200}tensorflow[\\/]{1,2}include)|winerror 206)'
    sample: 'HINT: This error might have occurred since this system does not have Windows Long Path support enabled.'
    source: https://github.com/tensorflow/tensorflow/issues/25692
    summary:
      en: A file's path would be longer than the 260 characters that Windows allows, so the install stopped halfway.
      zh_CN: 有个文件的路径超过了 Windows 允许的 260 个字符，安装到一半就停了。
    steps:
      - en: 'Enable long paths: right-click Command Prompt, choose Run as administrator, run this, and restart the computer: `reg add HKLM\SYSTEM\CurrentControlSet\Control\FileSystem /v LongPathsEnabled /t REG_DWORD /d 1 /f`'
        zh_CN: 开启长路径支持：右键点“命令提示符”，选“以管理员身份运行”，执行这条命令后重启电脑：`reg add HKLM\SYSTEM\CurrentControlSet\Control\FileSystem /v LongPathsEnabled /t REG_DWORD /d 1 /f`
      - en: Then uninstall the half-installed package with pip, and reinstall it.
        zh_CN: 然后用 pip 卸载装了一半的包，再重新安装。
        then: true
      - en: 'Or install into an environment with a short path (the Microsoft Store''s Python has a very long one). This creates one: `python -m venv C:\tf`'
        zh_CN: 也可以装到路径较短的环境里（微软商店版 Python 的路径特别长）。用这条命令新建环境：`python -m venv C:\tf`

  - id: pip-disk-full
    cause: tensorflow-broken
    patterns:
      - 'could not install packages due to an (?:os|environment)error: \[(?:errno (?:28|122)|winerror 112)\]'
      - [nospaceleftondevice, 'pip[/\\]_(?:vendor|internal)[/\\].{0,600}?\[errno 28\] no space left on device']
      - nospaceleft error
    sample: 'ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device'
    source: https://github.com/pypa/pip/issues/5816
    summary:
      en: The disk filled up during the install. pip unpacks in the temporary folder, which may be on another disk.
      zh_CN: 安装时磁盘满了。pip 会先在临时文件夹里解压，它可能在另一个盘（通常是 C 盘）。
    steps:
      - en: 'Free about 10 GB of disk space, also on C: or in /tmp. Emptying pip''s cache helps: `{pip} cache purge`'
        zh_CN: 腾出大约 10 GB 磁盘空间，C 盘或 /tmp 也要有空间。可以先清空 pip 的缓存：`{pip} cache purge`
      - en: 'Or create a folder such as D:\tmp on a disk with more space. Run this in Anaconda Prompt or Command Prompt, then install from the same window: `set "TMPDIR=D:\tmp"`'
        zh_CN: 或者在空间更大的盘上新建一个文件夹（例如 D:\tmp）。先在 Anaconda Prompt 或命令提示符里运行这条命令，再在同一个窗口里安装：`set "TMPDIR=D:\tmp"`
        only: {system: windows}
      - step.no-pip-cache
      - en: 'On Linux, unpack in your home folder, by running this before you install: `mkdir -p ~/tmp; export TMPDIR=~/tmp`'
        zh_CN: 在 Linux 上，安装前先运行这一行，改在主目录里解压：`mkdir -p ~/tmp; export TMPDIR=~/tmp`
        only: {system: linux}

  - id: pip-out-of-ram
    cause: out-of-memory
    patterns:
      - [memoryerror, 'pip[/\\]_vendor[/\\](?:cachecontrol|msgpack)[/\\].{0,400}?memoryerror']
      - [killed, '[mg]b/s(?:eta [\d:]{7,8})? killed']
    sample: |-
      File "pip/_vendor/cachecontrol/serialize.py", line 70, in dumps
      MemoryError
    source: https://github.com/gitmylo/audio-webui/issues/221
    summary:
      en: The computer ran out of RAM while pip was keeping a copy of a very large download.
      zh_CN: pip 缓存一个很大的安装包时，电脑的内存不够用了。
    steps:
      - step.no-pip-cache
      - en: 'Or delete pip''s cache: `{pip} cache purge`'
        zh_CN: 或者清空 pip 的缓存：`{pip} cache purge`
      - en: Close other programs, or give the computer more virtual memory (swap).
        zh_CN: 关掉其他程序，或者调大虚拟内存（swap）。

  - id: install-access-denied
    cause: tensorflow-broken
    patterns:
      - 'could not install packages due to an (?:os|environment)error: \[(?:winerror (?:5|32)|errno 13)\]'
      - consider using the `?--user`? option
      - 'environmentnotwritableerror:'
      - current user does not have write permissions to
    sample: 'ERROR: Could not install packages due to an OSError: [WinError 5] Access is denied'
    source: https://github.com/pypa/pip/issues/6068
    summary:
      en: 'The installer cannot change a file: a running Python is using it, or the folder needs an administrator.'
      zh_CN: 安装程序无法修改某个文件：它正被运行中的 Python 占用，或者这个文件夹需要管理员权限。
    steps:
      - en: Close Jupyter, Spyder, PyCharm, VS Code and every running Python, then install from Anaconda Prompt.
        zh_CN: 关掉 Jupyter、Spyder、PyCharm、VS Code 和所有正在运行的 Python，再在 Anaconda Prompt 里安装。
      - en: 'Right-click Anaconda Prompt and choose Run as administrator. Or install for yourself only, by adding a space and this to the end of the failed pip command: `--user`'
        zh_CN: 右键点 Anaconda Prompt，选“以管理员身份运行”。或者只为当前用户安装，在出错的 pip 命令末尾加一个空格和以下内容：`--user`
        only: {system: windows}
      - step.fresh-environment

  - id: pip-cannot-uninstall
    cause: tensorflow-broken
    patterns:
      - it is a distutils installed project
      - uninstall-(?:distutils-installed-package|no-record-file)
      - cannot uninstall [a-z\d_.\-]{2,50}, record file not found
    sample: 'ERROR: Cannot uninstall ''wrapt''. It is a distutils installed project and thus we cannot accurately determine which files belong to it'
    source: https://github.com/tensorflow/tensorflow/issues/30191
    summary:
      en: pip must replace a package that something else installed, and cannot remove it.
      zh_CN: 要替换的包不是用 pip 安装的，pip 无法卸载它。
    steps:
      - en: 'First install the new version over the old one. Replace wrapt with the package that the error names: `{pip} install --upgrade --ignore-installed wrapt`'
        zh_CN: 先直接覆盖安装这个包，把 wrapt 换成提示里的包名：`{pip} install --upgrade --ignore-installed wrapt`
      - en: 'In Anaconda, you can let conda update that package instead: `conda update wrapt`'
        zh_CN: 用 Anaconda 的话，也可以让 conda 来更新这个包：`conda update wrapt`
      - step.fresh-environment

  - id: pip-externally-managed
    cause: tensorflow-broken
    patterns:
      - externally-managed-environment
      - this environment is externally managed
    sample: 'error: externally-managed-environment'
    source: https://github.com/tensorflow/tensorflow/issues/79370
    summary:
      en: This Python belongs to the operating system, which does not let pip install into it.
      zh_CN: 这个 Python 是操作系统自带的，不允许 pip 往里面装包。
    steps:
      - en: 'Make a virtual environment (on Ubuntu, install python3-venv with apt first): `python3 -m venv ~/tf`'
        zh_CN: 新建一个虚拟环境（Ubuntu 上先用 apt 安装 python3-venv）：`python3 -m venv ~/tf`
      - en: 'Activate it in each new terminal, and install with pip there, without sudo: `source ~/tf/bin/activate`'
        zh_CN: 每次打开终端先激活它，再用 pip 安装，不要加 sudo：`source ~/tf/bin/activate`
        then: true
    fixes: [new-environment]

  - id: pip-tensorflow-gpu-stub
    cause: tensorflow-broken
    patterns:
      - tensorflow-gpu\"? package has been removed
      - [tensorflowgpu, tensorflow-gpu-2\.12\.0\.tar\.gz]
    sample: |-
      Downloading tensorflow-gpu-2.12.0.tar.gz (2.6 kB)
      error: subprocess-exited-with-error
    source: https://github.com/tensorflow/tensorflow/issues/60243
    summary:
      en: The package tensorflow-gpu was retired, and its last release is an empty one that refuses to install.
      zh_CN: tensorflow-gpu 这个包已经停用，它的最后一版是个装不上的空壳。
    steps:
      - en: Write tensorflow in place of tensorflow-gpu, in requirements.txt too.
        zh_CN: 把 tensorflow-gpu 改成 tensorflow，requirements.txt 里也要改。
      - step.conda-210
      - en: 'On Linux, or in WSL2 on Windows, install the current TensorFlow with its CUDA: `{pip} install "tensorflow[and-cuda]"`'
        zh_CN: 在 Linux 或 Windows 的 WSL2 里，可以安装自带 CUDA 的新版：`{pip} install "tensorflow[and-cuda]"`
        only: {python: ['3.9', '99']}
    fixes: [new-environment]

  - id: pip-and-cuda-unavailable
    cause: tensorflow-broken
    patterns:
      - no matching distribution found for (?:nvidia-[a-z\d\-]{3,30}|tensorrt[a-z\-]{0,10})[=<~.\d,]{0,30}; extra == .and-cuda
      - that satisfies the requirement (?:nvidia-[a-z\d\-]{3,30}|tensorrt[a-z\-]{0,10})[=<~.\d,]{0,30}; extra == .and-cuda
      - tensorflow\[and-cuda\] [\d.]{3,9} depends on nvidia-nccl
      - does not provide the extra 'and-cuda'
    sample: 'ERROR: No matching distribution found for nvidia-nccl-cu12==2.19.3; extra == "and-cuda"'
    source: https://github.com/tensorflow/tensorflow/issues/64525
    summary:
      en: tensorflow[and-cuda] works only on Linux, with TensorFlow 2.14 or later. Some of its parts have no Windows version.
      zh_CN: tensorflow[and-cuda] 只能在 Linux 上用，而且要 TensorFlow 2.14 及以上版本；它的部分组件没有 Windows 版。
    steps:
      - en: 'Install tensorflow[and-cuda] in WSL2''s Ubuntu window with Python 3.10 to 3.12, not in PowerShell or Anaconda Prompt. To get WSL2 (Linux inside Windows), run this first: `wsl --install`'
        zh_CN: tensorflow[and-cuda] 要在 WSL2 的 Ubuntu 窗口里用 Python 3.10 到 3.12 安装，不能装在 PowerShell 或 Anaconda Prompt 里。先用这条命令安装 WSL2（Windows 里的 Linux）：`wsl --install`
        only: {system: windows}
      - step.conda-210
      - en: 'If you are on Linux already and the missing part is tensorrt, install TensorFlow 2.15.1 or later: `{pip} install "tensorflow[and-cuda]==2.15.1"`'
        zh_CN: 如果已经在 Linux 上，而缺的是 tensorrt，就改装 TensorFlow 2.15.1 及以上版本：`{pip} install "tensorflow[and-cuda]==2.15.1"`
        only: {system: linux, python: ['3.9', '3.11']}
    fixes: [new-environment]

  - id: pip-jaxlib-unavailable
    cause: tensorflow-broken
    framework: jax
    patterns:
      - no matching distribution found for (?:jaxlib|jax[-_]cuda1\d)
      - that satisfies the requirement (?:jaxlib|jax[-_]cuda1\d)
    sample: 'ERROR: No matching distribution found for jaxlib==0.4.9+cuda12.cudnn88'
    source: https://github.com/jax-ml/jax/issues/22522
    summary:
      en: This jaxlib has no download for your system. JAX uses the GPU only on Linux, and old releases were removed from pip's download site.
      zh_CN: 这个 jaxlib 没有适合你系统的安装包。JAX 只有在 Linux 上才能用显卡，旧版本也已从 PyPI 下架。
    steps:
      - en: 'On a Mac, or on Windows without WSL2, install plain jax, which uses the CPU. For the GPU, run this on Linux or in WSL2: `{pip} install --upgrade "jax[cuda12]"`'
        zh_CN: Windows 和 Mac 上只能安装普通的 jax，用 CPU 运行。要用显卡，请在 Linux 或 WSL2 里运行：`{pip} install --upgrade "jax[cuda12]"`
        only: {python: ['3.9', '99']}
      - en: 'If the project needs that old release, add a space and JAX''s own download address to the end of the failed pip command. For the CPU, end it in jax_releases.html instead: `-f https://storage.googleapis.com/jax-releases/jax_cuda_releases.html`'
        zh_CN: 如果项目必须用那个旧版本，就在出错的 pip 命令末尾加一个空格和 JAX 的官方下载地址（CPU 版把结尾改成 jax_releases.html）：`-f https://storage.googleapis.com/jax-releases/jax_cuda_releases.html`
      - en: Upgrade pip, and use a 64-bit Python that this jaxlib supports. Python 3.10 suits most jaxlib 0.3 and 0.4 releases.
        zh_CN: 升级 pip，并改用该版本支持的 64 位 Python。jaxlib 0.3 和 0.4 的大多数版本可以用 Python 3.10。

  - id: pip-tensorflow-text-unavailable
    cause: tensorflow-broken
    patterns:
      - no matching distribution found for tensorflow[-_](?:text|decision[-_]forests)
      - that satisfies the requirement tensorflow[-_](?:text|decision[-_]forests)
    sample: 'ERROR: No matching distribution found for tensorflow-text==2.13.0'
    source: https://github.com/tensorflow/tensorflow/issues/72259
    summary:
      en: This add-on has no download for your system. On Windows, the last tensorflow-text is 2.10, and there is no decision-forests.
      zh_CN: 这个扩展包没有适合你系统的安装包。tensorflow-text 在 Windows 上只到 2.10，decision-forests 则没有 Windows 版。
    steps:
      - en: On Windows, use version 2.10 of both TensorFlow and tensorflow-text.
        zh_CN: 在 Windows 上，TensorFlow 和 tensorflow-text 都要用 2.10 版。
        environment: {tensorflow: ['2.10'], packages: [tensorflow-text==2.10.0]}
      - en: 'Otherwise use Linux, Google Colab or WSL2, with Python 3.11 and an up-to-date pip. This installs WSL2: `wsl --install`'
        zh_CN: 否则请改用 Linux、Google Colab 或 WSL2，搭配 Python 3.11 和最新的 pip。安装 WSL2 的命令：`wsl --install`

  - id: pip-tensorflow-addons-unavailable
    cause: tensorflow-broken
    patterns:
      - no matching distribution found for (?:tensorflow[-_]addons|tfa[-_]nightly)
      - that satisfies the requirement (?:tensorflow[-_]addons|tfa[-_]nightly)
    sample: 'ERROR: No matching distribution found for tensorflow-addons'
    source: https://github.com/tensorflow/addons/issues/2874
    summary:
      en: TensorFlow Addons is no longer maintained, and has no download for Python 3.12 or later.
      zh_CN: TensorFlow Addons 已停止维护，没有适用于 Python 3.12 及以上版本的安装包。
    steps:
      - en: Install it with an older TensorFlow that it supports.
        zh_CN: 把它和配套的旧版 TensorFlow 装在同一个环境里。
        environment: {tensorflow: ['2.10'], packages: [tensorflow-addons==0.19.0]}
      - en: Or remove it from the program, and replace it with Keras' own parts, such as AdamW, F1Score and GroupNormalization.
        zh_CN: 或者在程序里去掉它，改用 Keras 自带的 AdamW、F1Score、GroupNormalization 等。
      - step.upgrade-pip

  - id: pip-tensorflow-io-unavailable
    cause: tensorflow-broken
    patterns:
      - no matching distribution found for tensorflow[-_]io
      - that satisfies the requirement tensorflow[-_]io
      - unable to find installation candidates for tensorflow-io
      - distribution `tensorflow-io-gcs-filesystem==.{0,90}?can't be installed
    sample: 'ERROR: No matching distribution found for tensorflow-io-gcs-filesystem==0.32.0'
    source: https://github.com/tensorflow/tensorflow/issues/60202
    summary:
      en: On Windows, the last version of tensorflow-io and its file system package is 0.31.0, for Python 3.11 or older.
      zh_CN: 在 Windows 上，tensorflow-io 及其文件系统包只到 0.31.0，而且只支持 Python 3.11 及以下版本。
    steps:
      - en: 'In requirements.txt (or the settings of Poetry or uv), remove the package''s line, or set its version to 0.31.0: `tensorflow-io-gcs-filesystem==0.31.0`'
        zh_CN: 在 requirements.txt（或 Poetry、uv 的配置）里删掉这个包所在的行，或把版本改成 0.31.0：`tensorflow-io-gcs-filesystem==0.31.0`
      - step.fresh-environment

  - id: pip-tensorflow-1-unavailable
    cause: tensorflow-broken
    patterns:
      - no matching distribution found for tensorflow(?:[-_](?:gpu|cpu))?(?:[=~]{1,3}[01]\.|<=?[12](?!\.[1-9]))
      - that satisfies the requirement tensorflow(?:[-_](?:gpu|cpu))?(?:[=~]{1,3}[01]\.|<=?[12](?!\.[1-9]))
    sample: 'ERROR: No matching distribution found for tensorflow==1.15'
    source: https://github.com/CorentinJ/Real-Time-Voice-Cloning/issues/523
    summary:
      en: TensorFlow 1 has downloads only for 64-bit Python 3.7 and older.
      zh_CN: TensorFlow 1 只支持 Python 3.7 及以下版本（64 位）。
    steps:
      - en: Install it in an environment with a Python version that it supports.
        zh_CN: 把它装在 Python 版本合适的环境里。
        environment: {tensorflow: [same, '1.15']}
        only: {python_is_unsuitable: true}
      - step.upgrade-pip
      - en: 'Or change the version in requirements.txt to one that pip lists, and run the old code on TensorFlow 2 with this import: `import tensorflow.compat.v1 as tf; tf.disable_v2_behavior()`'
        zh_CN: 或者把 requirements.txt 里的版本改成 pip 列出的某个版本，再把导入 tensorflow 的那一行换成这句，让旧代码在 TensorFlow 2 上运行：`import tensorflow.compat.v1 as tf; tf.disable_v2_behavior()`
    fixes: [new-environment]

  - id: pip-tensorflow-release-unavailable
    cause: tensorflow-broken
    patterns:
      - no matching distribution found for tensorflow(?:[-_](?:gpu|cpu))?(?:\[and-cuda\])?(?:[=~]{2,3}|<=?)2\.
      - that satisfies the requirement tensorflow(?:[-_](?:gpu|cpu))?(?:\[and-cuda\])?(?:[=~]{2,3}|<=?)2\.
    sample: 'ERROR: No matching distribution found for tensorflow==2.10.0'
    source: https://github.com/tensorflow/tensorflow/issues/85298
    summary:
      en: That release of TensorFlow has no download for this Python. Each release suits only a few Python versions.
      zh_CN: 这个版本的 TensorFlow 没有适合当前 Python 的安装包，每个版本只支持少数几个 Python 版本。
    steps:
      - en: Install it in an environment with a Python version that it supports.
        zh_CN: 把它装在 Python 版本合适的环境里。
        environment: {tensorflow: [same, '2.10']}
        only: {python_is_unsuitable: true}
      - en: Or change the version, in the command or requirements.txt, to one that pip lists after "from versions". On Windows, those after 2.10 use only the CPU.
        zh_CN: 或者把命令或 requirements.txt 里的版本号改成 pip 在“from versions”后面列出的某一个。在 Windows 上，2.10 之后的版本只能用 CPU。
      - step.upgrade-pip
    fixes: [new-environment]

  - id: pip-tensorflow-no-download
    cause: tensorflow-broken
    patterns:
      - no matching distribution found for tensorflow(?![-_.]?(?:text|addons|io|hub|datasets|probability|estimator|federated|quantum|macos|metal|directml|model|graphics|serving|transform|data|compression|examples|docs|keras|contrib|python|decision|lite|js))
      - that satisfies the requirement tensorflow(?![-_.]?(?:text|addons|io|hub|datasets|probability|estimator|federated|quantum|macos|metal|directml|model|graphics|serving|transform|data|compression|examples|docs|keras|contrib|python|decision|lite|js))
    sample: 'ERROR: Could not find a version that satisfies the requirement tensorflow (from versions: none)'
    source: https://github.com/tensorflow/tensorflow/issues/79349
    summary:
      en: TensorFlow has no download for this Python, which is too new, too old, or 32-bit.
      zh_CN: TensorFlow 不支持当前的 Python：版本太新、太旧，或者是 32 位的。
    steps:
      - en: Install TensorFlow in an environment with a Python version that it supports.
        zh_CN: 把 TensorFlow 装在 Python 版本合适的环境里。
        environment: {tensorflow: ['2.22', '2.10']}
      - en: 'If this prints 32, install 64-bit Python (x86-64) instead: `python -c "import struct; print(struct.calcsize(''P'') * 8)"`'
        zh_CN: 如果这条命令显示 32，请改装 64 位的 Python（x86-64）：`python -c "import struct; print(struct.calcsize('P') * 8)"`
      - step.upgrade-pip
    fixes: [new-environment]

  - id: pip-directml-unavailable
    cause: tensorflow-broken
    patterns:
      - no matching distribution found for tensorflow[-_]directml
      - that satisfies the requirement tensorflow[-_]directml
    sample: 'ERROR: No matching distribution found for tensorflow-directml-plugin'
    source: https://github.com/MicrosoftDocs/windows-ai-docs/issues/119
    summary:
      en: DirectML for TensorFlow is no longer developed, and has no download for this Python.
      zh_CN: TensorFlow 的 DirectML 支持已经停止开发，没有适用于这个 Python 的安装包。
    steps:
      - en: For tensorflow-directml, which is TensorFlow 1.15, use an older Python that it supports.
        zh_CN: tensorflow-directml 就是 TensorFlow 1.15，请改用它支持的旧版 Python。
        environment: {python: '3.7', packages: [tensorflow-directml, protobuf<3.21]}
      - en: For tensorflow-directml-plugin, use tensorflow-cpu 2.10. It works with no other version.
        zh_CN: tensorflow-directml-plugin 只能搭配 tensorflow-cpu 2.10 使用。
        environment: {python: '3.10', packages: [tensorflow-cpu==2.10.0, tensorflow-directml-plugin, numpy<2]}

  - id: pip-torch-unavailable
    cause: tensorflow-broken
    framework: pytorch
    patterns:
      - no matching distribution found for torch(?![-_]|text|data|metrics|summary|info)
      - that satisfies the requirement torch(?![-_]|text|data|metrics|summary|info)
      - you tried to install \"pytorch\"
      - no module named '?tools\.nnwrap
    sample: 'ERROR: No matching distribution found for torch==1.11.0+cu113'
    source: https://github.com/pytorch/pytorch/issues/112478
    summary:
      en: pip cannot find that version of PyTorch. Your Python is too new or 32-bit, or that version is only on PyTorch's own site.
      zh_CN: pip 找不到这个版本的 PyTorch：可能是 Python 太新或是 32 位的，也可能该版本只能从 PyTorch 官网下载。
    steps:
      - en: Install it with an older, 64-bit Python. This one suits torch 1.11 and later.
        zh_CN: 换一个较早的 64 位 Python 来安装。下面这个适合 torch 1.11 及以上版本。
        environment: {python: '3.10'}
        only: {python: ['3.11', '99']}
      - en: 'The package is named torch, not pytorch. Copy its install command from pytorch.org/get-started/previous-versions. For a version that ends in +cu118, the command must end with this: `--extra-index-url https://download.pytorch.org/whl/cu118`'
        zh_CN: 包名是 torch，不是 pytorch。请从 pytorch.org/get-started/previous-versions 复制安装命令。版本号以 +cu118 结尾时，命令末尾要带上：`--extra-index-url https://download.pytorch.org/whl/cu118`
      - en: Or remove the version number from requirements.txt, or change it to one that pip lists after "from versions".
        zh_CN: 或者删掉 requirements.txt 里的版本号，或改成 pip 在“from versions”后面列出的某一个。

  - id: wheel-for-another-python
    cause: tensorflow-broken
    patterns:
      - is not a supported wheel on this platform
      - tfe_contextoptionssetasync\(arg1, async\)
    sample: tensorflow-1.1.0-cp35-cp35m-win_amd64.whl is not a supported wheel on this platform.
    source: https://github.com/tensorflow/tensorflow/issues/9722
    summary:
      en: That package file was made for another Python version or another system.
      zh_CN: 这个安装包是给别的 Python 版本或别的系统用的。
    steps:
      - en: 'Pick the file that matches your Python version and system: cp310 in its name means Python 3.10, and win_amd64 means 64-bit Python on Windows.'
        zh_CN: 选择和你的 Python 版本、系统一致的文件：文件名里的 cp310 表示 Python 3.10，win_amd64 表示 Windows 上的 64 位 Python。
      - en: Or let pip download the right TensorFlow file, in an environment with the Python that it needs.
        zh_CN: 或者在 Python 版本合适的环境里，让 pip 自动下载并安装 TensorFlow。
        environment: {tensorflow: [same, '2.10']}
      - step.upgrade-pip

  - id: pip-needs-build-tools
    cause: tensorflow-broken
    patterns:
      - microsoft visual c\+\+ \d{1,2}\.\d (?:or greater)? is required
      - unable to find vcvarsall\.bat
    sample: 'error: Microsoft Visual C++ 14.0 or greater is required. Get it with "Microsoft C++ Build Tools"'
    source: https://github.com/cocodataset/cocoapi/issues/169
    summary:
      en: A package has no ready-made download for this Python, and building it needs Microsoft's C++ compiler.
      zh_CN: 有个包没有适合当前 Python 的现成安装包，而自己编译需要微软的 C++ 编译器。
    steps:
      - en: Install Microsoft C++ Build Tools from visualstudio.microsoft.com/visual-cpp-build-tools, with "Desktop development with C++" ticked, and restart.
        zh_CN: 从 visualstudio.microsoft.com/visual-cpp-build-tools 安装 Microsoft C++ 生成工具，勾选“使用 C++ 的桌面开发”，装完重启。
      - en: 'Or install a ready-made version from conda-forge. Replace pycocotools with the package that failed: `conda install -c conda-forge pycocotools`'
        zh_CN: 或者从 conda-forge 安装编译好的版本，把 pycocotools 换成出错的包名：`conda install -c conda-forge pycocotools`
      - step.fresh-environment

  - id: pip-conflicting-versions
    cause: tensorflow-broken
    patterns:
      - package versions have conflicting dependencies
      - 'resolutionimpossible: for help'
    sample: 'ERROR: Cannot install numpy==1.13.3 and tensorflow==1.15.2 because these package versions have conflicting dependencies.'
    source: https://github.com/NVIDIA/tacotron2/issues/453
    summary:
      en: Two of the packages ask for different versions of a third, so pip cannot install them together.
      zh_CN: 有两个包对另一个包的版本要求互相矛盾，pip 没法同时装上它们。
    steps:
      - en: Under "The conflict is caused by", find the package that they disagree on, often numpy. In requirements.txt, remove its version number or change it to one that all accept.
        zh_CN: 在“The conflict is caused by”下面找到冲突的包（常常是 numpy），在 requirements.txt 里删掉它的版本号，或改成各方都接受的版本。
      - en: Give a version number only for TensorFlow or PyTorch, and let pip choose keras, tensorboard, protobuf and the rest.
        zh_CN: 只固定 TensorFlow 或 PyTorch 的版本，keras、tensorboard、protobuf 等交给 pip 去选。
      - en: Or begin with TensorFlow alone, and then add the other packages one by one.
        zh_CN: 或者先只装 TensorFlow，再逐个添加其他软件包。
        environment: {tensorflow: [same, '2.10']}

  - id: conda-package-not-found
    cause: tensorflow-broken
    patterns:
      - not available from current channels
      - 'resolvepackagenotfound:'
      - packages missing in current (?:win|linux|osx|channels)
    sample: |-
      PackagesNotFoundError: The following packages are not available from current channels:
        - cudatoolkit=11.1
    source: https://github.com/SizheAn/PanoHead/issues/9
    summary:
      en: conda's channels do not have that package, or that version, for your system.
      zh_CN: conda 当前的下载源里没有适合你系统的这个包或这个版本。
    steps:
      - en: 'Add conda-forge under channels in environment.yml. Or run the failed conda command again with a space and this added to its end: `-c conda-forge`'
        zh_CN: 把 conda-forge 加到 environment.yml 的 channels 里，或者在出错的 conda 命令末尾加一个空格和以下内容，再运行一次：`-c conda-forge`
      - en: Install it with pip instead; in environment.yml, move it under pip. With conda, torch is named pytorch, and CUDA 12 is no longer named cudatoolkit.
        zh_CN: 改用 pip 安装；在 environment.yml 里就把它挪到 pip 下面。在 conda 里 torch 叫 pytorch，CUDA 12 也不再叫 cudatoolkit。
      - en: If environment.yml came from another system, delete the second equals sign on each line and all that follows it. Also remove packages that are only for Linux. A Mac has no CUDA packages.
        zh_CN: 如果 environment.yml 来自别的系统，删掉每行第二个等号及后面的内容，再删掉 Linux 专用的包。Mac 没有 CUDA 的包。

  - id: conda-cannot-solve
    cause: tensorflow-broken
    patterns:
      - 'unsatisfiableerror:'
      - could not solve for environment specs
      - found conflicts! looking for incompatible packages
    sample: 'UnsatisfiableError: The following specifications were found to be incompatible with the existing python installation'
    source: https://github.com/conda/conda/issues/5355
    summary:
      en: conda finds no versions that fit together. Usually this environment's Python is too new for the package.
      zh_CN: conda 找不到互相兼容的版本，通常是这个环境的 Python 对这个包来说太新了。
    steps:
      - en: Make a new environment instead of using base, and install there with pip.
        zh_CN: 不要用 base，新建一个环境，在里面用 pip 安装。
        environment: {tensorflow: [same, '2.10']}
      - step.upgrade-conda
      - en: 'Or remove exact version numbers, add the conda-forge channel, and let conda mix channels: `conda config --set channel_priority flexible`'
        zh_CN: 或者去掉写死的版本号，加上 conda-forge 源，并允许 conda 混用不同的源：`conda config --set channel_priority flexible`
    fixes: [new-environment]

  - id: command-not-recognised
    cause: tensorflow-broken
    patterns:
      - [isnotrecognized, '''(?:pip3?|conda|python3?|activate)'' is not recognized as']
      - [commandnotfound, '(?:pip3?|conda): command not found']
      - 'command not found: (?:pip|conda)'
      - python was not found; run without arguments
      - shell has not been properly configured to use 'conda
      - 'condaerror: run ''conda init'''
      - [cmdlet, '[''\"?](?:pip3?|conda|python3?)[''\"?]\?{4} cmdlet']
      - '''pip''不是内部或外部命令'
      - '''conda''不是内部或外部命令'
      - '''python''不是内部或外部命令'
    sample: '''conda'' is not recognized as an internal or external command,'
    source: https://github.com/conda/conda-docs/issues/507
    summary:
      en: This window does not know where Python, pip or conda is.
      zh_CN: 这个命令窗口找不到 Python、pip 或 conda。
    steps:
      - en: 'Type the command in Anaconda Prompt, from the Start menu. To make conda work in other terminals, run this there once, and reopen them: `conda init`'
        zh_CN: 从开始菜单打开 Anaconda Prompt，在那里输入命令。想在别的终端里用 conda，就在那里运行一次这条命令，再重新打开终端：`conda init`
      - en: 'Without Anaconda, start pip through Python. This command shows whether that works (on Linux, write python3 instead of py): `py -m pip --version`'
        zh_CN: 没装 Anaconda 的话，可以通过 Python 启动 pip。先用这条命令试一下（Linux 上把 py 换成 python3）：`py -m pip --version`
      - en: Or reinstall Python or Anaconda with "Add to PATH" ticked, then open a new window.
        zh_CN: 或者重装 Python 或 Anaconda，勾选“Add to PATH”，再新开一个窗口。

  - id: pip-build-failed-general
    cause: tensorflow-broken
    strength: fair
    patterns:
      - failed building wheel for
      - could not build wheels for
      - metadata-generation-failed
      - subprocess-exited-with-error
      - setup\.py egg_info\"? failed with error code
      - module 'pkgutil' has no attribute 'impimporter'
    sample: 'ERROR: Failed building wheel for h5py'
    source: https://github.com/numpy/numpy/issues/29345
    summary:
      en: pip tried to build a package from source and failed. Usually the package's version is too old for this Python.
      zh_CN: pip 试着从源码编译一个包，但失败了。通常是这个包的版本对当前的 Python 来说太旧。
    steps:
      - en: Use an older Python that the project supports.
        zh_CN: 改用项目支持的旧版 Python。
        environment: {python: '3.10'}
        only: {python: ['3.11', '99']}
      - step.upgrade-pip
      - en: Or remove the failing package's version number from requirements.txt, or install that package with conda.
        zh_CN: 或者在 requirements.txt 里删掉出错的包的版本号，或改用 conda 安装这个包。
      - en: A project for TensorFlow 1 needs a still older Python.
        zh_CN: TensorFlow 1 的项目需要更早的 Python。
        environment: {python: '3.7'}
        only: {python: ['3.8', '99'], tensorflow: ['1.0', '1.15']}
