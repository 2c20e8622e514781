# Who printed the log, on what machine, and how far the program got.
# logs/patterns.py says how patterns match.

# Who printed the log, and where.
tensorflow:
  - tensorflow
  - keras
  - blas gemm
  - blas sgemm
  - blas xgem
  - '/device:gpu:'
  - physicaldevice

# Only the library's own files and names count, since a folder or an environment can be called anything.
pytorch:
  - packages[/\\]torch(?:vision)?[/\\]
  - torch[/\\](?:_[a-z]{2}|(?:nn[/\\]modules|cuda|autograd)[/\\][a-z_]{1,20}\.py|csrc[/\\])
  - torch\.(?:_c|cuda|nn\.|load\(|tensor|device\(|backends|distributed|[a-z]{1,20}error|__version__)
  - aten[/\\]src[/\\]
  - import torch
  - pytorch (?:install|no longer supports)
  - torch not compiled
  - when calling `?cublas
  - cuda out of memory

jax:
  - jaxlib
  - packages[/\\]jax[/\\_]
  - jax[/\\.]_src
  - jax\.(?:numpy|devices\(|errors)
  - import jax
  - no gpu/tpu found
  - xlaruntimeerror

windows:
  - dll\b
  - on win32
  - python\.exe
  - lib\\site-packages
  - wddm
  - win_amd64

windows-named:
  - windows (?:7|10|11)
  - c:\\users\\

linux:
  - /home/[a-z]
  - /usr/lib/
  - ubuntu
  - numa node read from sysfs
  - manylinux

linux-named:
  - wsl
  - ubuntu
  - linux
  - numa node

tensorflow-version:
  - tensorflow (?:[-_][gc]pu)? (?:==|-|:|=)? v?([012]\.\d{1,2}\.\d)
  - tensorflow version (?:\(use command below\)|is)? [:=]? v?([012]\.\d{1,2})
  - tensorflow (?:-gpu)? ==([012]\.\d{1,2})
  - tf version [:=]? v?([012]\.\d{1,2})
  - tf\.__version__\)? '?([012]\.\d{1,2}\.\d)
  # Printed by itself, before the list of devices.
  - [numgpus, '([12]\.\d{1,2}\.\d) num gpus']
  - [physicaldevice, '([12]\.\d{1,2}\.\d) \[physicaldevice']
  - ['', '\[\](?<=([12]\.\d\.\d)\[\])']
  - ['', '\[\](?<=([12]\.\d\d\.\d)\[\])']

cuda10-era:
  - tensorflow_core
  - '\(0\) internal: blas s?gemm launch failed'

before-2:
  - see above for traceback
  - creating tensorflow device
  - 'free memory: \d'
  - tf_jenkins
  - python[/\\]client[/\\]session\.py

old-blas-wording:
  - blas s?gemm launch failed

year:
  - [gemmlaunchfailed, '(20[1-9]\d)-[01]\d-[0-3]\d§?[012]\d:']

python-version:
  - python (?:version:?)? (3\.\d{1,2})\.\d
  - python (\d\.\d{1,2})/(?:site|dist)-packages
  - python (3\d{1,2})[/\\](?:lib|site-packages|python\.exe)
  - python\.(3\.\d{1,2})_  # the Microsoft Store's
  - [cpcp, '-cp(3\d{1,2})-cp3']

driver-version:
  - 'driver version: {DRIVER}'
  - 'kernel reported version is: {DRIVER}'

cudnn-version:
  - loaded cudnn version (\d{4,5})

opened:
  - successfully opened (?:dynamic|cuda) library {LIBRARY}

package-path:
  - site-packages[/\\](?:tensorflow|keras|torch|jax)

interpreter:
  - python\.exe
  - bin/python

# A line of the user's own code. Cython names a library's files without their site-packages.
frame:
  - file \"((?:(?!-packages[/\\]|[/\\]lib[/\\]|<frozen|<string|__autograph|\.p(?:yx|xd|xi)\"|stringsource|gemmgui[/\\]probe)[^\"]){1,260})\", line (\d{1,6})
  - [cellin, '(cell in \[\d{1,5}\]), line (\d{1,6})']
  - [ipythoninput, '<(ipython-input-\d{1,5})-[0-9a-f]{12} in .{0,400}?---(\d{1,5})']

startup-step:
  - [addingvisiblegpu, '{TIME}(?=(?:(?!\d\d:\d\d:\d\d).){0,120}?adding visible gpu.{0,90}?{TIME})']
  - [successfullyopened, '{TIME}(?=(?:(?!\d\d:\d\d:\d\d).){0,120}?library (?:lib)?cu(?:blas|dnn).{0,90}?{TIME})']

# Where one run ends and the next begins.
prompt:
  - \$ python  # the scanner gives Windows' prompt this ending too

run-start:
  - using tensorflow backend
  - onednn custom operations are on
  - [dynamiclibrary, 'dso_loader\.cc:\d\d\] [a-z]{5,12} (?:load)? dynamic library ''?(?:lib)?cudart']

run-end:
  - process finished with exit code
  - \[done\] exited with code
  - 进程已结束

traceback:
  - traceback \(most recent call last\)

same-run:
  - another exception occurred
  - cause of the following exception
  - exception in thread
  - original traceback
  - process [a-z]{0,20}(?:process|worker)-\d
  - terminated with the following
  - compiled using numpy 1

at-exit:
  - exception ignored in
  - error in atexit\._run

# How a parent reports that its child has failed. The child's own error comes before.
aftermath:
  - childfailederror
  - calledprocesserror
  - processexitedexception
  - 'brokenpipeerror:'
  - eoferror
  - exited unexpectedly
  - is killed by signal
  - subprocess-exited-with-error
  - systemexit

# The cards and their memory.
card:
  - 'name: {NAME} major: (\d{1,2}) minor: (\d)'
  - 'name: {NAME} computecapability: {CAPABILITY}'
  - 'streamexecutor device \(\d\): {NAME}, compute capability {CAPABILITY}'
  - 'name: {NAME}, pci bus id: [0-9a-f:.]{7,18}(?:, compute capability: {CAPABILITY})?'

card-name:
  - [rtx, '((?:quadro)?rtx (?:pro|a)? \d{4} (?:ti|ada)?)']
  - [gtx, '(gtx \d{3,4} (?:ti)?)']
  - [geforce, '(geforce (?:gt|mx)? \d{3,4} (?:mx?)?)']
  - [tesla, '(tesla [kmptv]\d{1,3})']
  - [nvidia, '(nvidia [ah]100)']

card-memory:
  - 'total memory: {SIZE} free memory: {SIZE}'
  - 'devicememorysize: {SIZE}'

smi-row:
  - [mib, '\| (\d{1,2}) ([a-z][^|]{2,40}?) (?:on|off|wddm|tcc) \|[^|]{5,40}\|[^|]{0,12}\|\|[^|]{5,40}\| (\d{1,6}) mib / (\d{1,6}) mib']

smi-process:
  - [mib, '\| \d{1,2} (?:n/a n/a|§) (\d{1,8}) (?:c\+g|c) ([^|]{2,80}?)§?(\d{1,6}) mib \|']

device-created:
  - created (?:tensorflow)? device \(?[/a-z:\d_]{0,50}gpu:\d{1,2} with (\d{1,6}) mb memory
  - creating tensorflow device \(/(?:device:)?gpu:\d

gpu-listed:
  - physical_device:gpu:\d
  - 'num gpus (?:available)?: [1-9]'
  - 'found gpu at: /device'
  - 'device_type: \"gpu\" memory_limit'

# XLA lists a card that the driver can reach, even when TensorFlow lacks the libraries to use it.
xla-gpu:
  - device:xla_gpu:\d
  - 'registered devices: \[cpu,(?:xla_cpu,)? xla_gpu'

no-gpu-listed:
  - \[physicaldevice\(name='/physical_device:cpu:0'(?:(?!:gpu:)[^\]]){0,400}\]
  - '\[name: \"/(?:device:)?cpu:0\"(?:(?!\"gpu\")[^\]]){0,900}\]'
  - 'num gpus (?:available)?: 0'
  # In the words of the program's own print, or an empty list after its version.
  - gpus? (?:is|are)? (?:not|un) (?:available|detected|found)
  - gpus? (?:available|devices?|list|detected|found|count)? [:=?]? (?:\[\]|false)
  - gpus? (?:available|detected|found|count) [:=?] (?:0(?![\d.:,])|no(?![a-z]))
  - no (?:physical)? gpus? (?:devices?)? (?:was|were|is|are)? (?:available|detected|found)
  - ['', '\[\](?:(?<=[12]\.\d\.\d\[\])|(?<=[12]\.\d\d\.\d\[\]))']
  - GPU不可用
  - 未检测到GPU
  - 没有检测到GPU
  - 没有可用的GPU
  - 未找到GPU
  - 没有找到GPU
  - GPU是否可用:False
  - GPU可用:False
  - 'device mapping: no known devices'
  - 'support op ''cudnn.{0,400}?registered devices: \[cpu(?:,xla_[cg]pu){0,2}\]'
  - only supports nhwc on device type cpu
  - gpu device not found
  - no gpu/tpu found
  - list_physical_devices\(['\"]gpu['\"]\)\)? \[\]
  - is_gpu_available\(\)\)? false
  - cuda\.is_available\(\) is false

growth-on:
  - setting because the tf_force_gpu_allow_growth environment variable is set

progress:
  - s/(?:step|sample) - (?:loss|acc)
  - finished with exit code 0
  - epoch \d{1,4}.{0,30}loss
