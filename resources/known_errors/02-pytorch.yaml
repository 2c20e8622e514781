# PyTorch's own errors.
title:
  en: PyTorch
  zh_CN: PyTorch
topic: torch
errors:

  - id: torch-label-out-of-range
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - [nclasses, '(?:t|target) =0 && (?:t|cur_target) < n_classes']
      - 'target -?\d{1,9} is out of bounds'
      - 'class values must be (?:smaller than num_classes|non-negative)'
    sample: |-
      Assertion `t >= 0 && t < n_classes` failed.
      RuntimeError: CUDA error: device-side assert triggered
    source: https://github.com/milesial/Pytorch-UNet/issues/375
    summary:
      en: A label in the data is outside the classes that the model has.
      zh_CN: 数据里有标签超出了模型的类别范围。
    steps:
      - en: Set the number of classes (num_classes, the last layer's size) to the largest label plus 1. Background counts as a class.
        zh_CN: 把类别数（num_classes，即最后一层的输出数）设为最大标签加 1。背景也算一类。
      - en: 'Labels must count from 0: subtract 1 if they start at 1, and turn 255 in a mask into 1. Look at them with: `print(labels.unique())`'
        zh_CN: 标签必须从 0 开始：从 1 开始的要减 1，掩码（mask）里的 255 要改成 1。用这句查看标签：`print(labels.unique())`
      - en: 'If 255 or -1 means unlabelled, tell the loss to skip that value: `nn.CrossEntropyLoss(ignore_index=255)`'
        zh_CN: 如果 255 或 -1 表示未标注，就让损失函数跳过这个值：`nn.CrossEntropyLoss(ignore_index=255)`

  - id: torch-embedding-index
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - srcindex < srcselectdimsize
      - index out of range in self
    sample: Assertion `srcIndex < srcSelectDimSize` failed.
    source: https://github.com/huggingface/transformers/issues/30211
    summary:
      en: A word or item number is outside the model's embedding table.
      zh_CN: 有词或条目的编号超出了模型嵌入表（Embedding）的范围。
    steps:
      - en: Make the size of nn.Embedding (the vocabulary size) larger than the largest number in the data. No number may be negative.
        zh_CN: 让 nn.Embedding 的大小（词表大小）大于数据中最大的编号。编号不能是负数。
      - en: 'Cut texts to the model''s maximum length, which is 512 for BERT: `tokenizer(text, truncation=True, max_length=512)`'
        zh_CN: 把文本截断到模型允许的最大长度，BERT 是 512：`tokenizer(text, truncation=True, max_length=512)`
      - en: 'Use the model''s own tokenizer. If you added tokens, such as a pad token, run: `model.resize_token_embeddings(len(tokenizer))`'
        zh_CN: 使用与模型配套的分词器。如果添加过 token（例如 pad），请运行：`model.resize_token_embeddings(len(tokenizer))`

  - id: torch-bce-range
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - assertion [`'\"]? \*? (?:input|target)(?:_val)? = (?:zero|0\.?) &&
      - all elements of (?:input|target) should be between 0 and 1
    sample: Assertion `input_val >= zero && input_val <= one` failed.
    source: https://github.com/pytorch/pytorch/issues/1010
    summary:
      en: The loss function needs numbers from 0 to 1, but got a number outside that range or NaN (not a number).
      zh_CN: 损失函数需要 0 到 1 之间的数，却收到了范围外的数或 NaN。
    steps:
      - en: 'End the model with a sigmoid, or leave the sigmoid out and replace BCELoss with: `nn.BCEWithLogitsLoss()`'
        zh_CN: 在模型最后加上 sigmoid；或者不加 sigmoid，把 BCELoss 换成：`nn.BCEWithLogitsLoss()`
      - en: If it fails partway through training, the output became NaN. Divide the learning rate by 10 and check the data for NaN.
        zh_CN: 如果是训练到一半才出错，说明输出变成了 NaN。把学习率降到十分之一，并检查数据里有没有 NaN。
      - en: Keep the labels between 0 and 1 too. Divide images and masks by 255.
        zh_CN: 标签也必须在 0 到 1 之间。图片和掩码（mask）要除以 255。

  - id: torch-device-side-assert
    cause: not-a-gpu-problem
    strength: fair
    framework: pytorch
    patterns:
      - device-side assert triggered
      - index out of bounds\"` failed
    sample: 'RuntimeError: CUDA error: device-side assert triggered'
    source: https://wpreset.com/how-to-fix-runtimeerror-cuda-error-device-side-assert-triggered/
    summary:
      en: The program gave the GPU a label or index that is out of range. This error points to the code or data, not the card.
      zh_CN: 程序传给显卡的标签或下标超出了范围，请从代码和数据入手排查。
    steps:
      - en: Check that labels count from 0, and that the number of classes (num_classes) is the largest label plus 1.
        zh_CN: 确认标签从 0 开始，并且类别数（num_classes）等于最大标签加 1。
      - en: For text, check that token numbers fit the embedding's vocabulary size, and cut texts to the maximum length. BCELoss needs a sigmoid before it.
        zh_CN: 处理文本时，确认 token 编号没有超出词表大小，并把文本截断到最大长度。用 BCELoss 时前面要有 sigmoid。
      - en: 'To find the line that really fails, restart Python and run once on the CPU, or put this at the very top of the script: `import os; os.environ[''CUDA_LAUNCH_BLOCKING''] = ''1''`'
        zh_CN: 想找到真正出错的那一行，可以重启 Python 后用 CPU 跑一次，或在脚本最开头加上：`import os; os.environ['CUDA_LAUNCH_BLOCKING'] = '1'`

  - id: torch-cuda-tensor-to-numpy
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - convert (?:cuda|mps)(?::\d{1,2})? (?:device type)? tensor to numpy
      - numpy\(\) on (?:tensor|variable) that requires grad
    sample: 'TypeError: can''t convert cuda:0 device type tensor to numpy. Use Tensor.cpu() to copy the tensor to host memory first.'
    source: https://github.com/StrangerZhang/SiamFC-PyTorch/issues/41
    summary:
      en: NumPy and plots cannot read a tensor that is on the GPU or still tracks gradients.
      zh_CN: 张量还在显卡上或还带着梯度，NumPy 和画图函数读不了。
    steps:
      - en: 'In the last line of your own code that the error lists, convert the tensor (here x) like this: `x.detach().cpu().numpy()`'
        zh_CN: 找到报错中你自己代码的最后一行，把那里的张量（这里叫 x）这样转换：`x.detach().cpu().numpy()`
      - en: 'If you collect losses or accuracies in a list, store plain numbers: `losses.append(loss.item())`'
        zh_CN: 如果是把损失或准确率存进列表，请存普通数字：`losses.append(loss.item())`

  - id: torch-generator-device
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - device type for generator but found
    sample: 'RuntimeError: Expected a ''cuda'' device type for generator but found ''cpu'''
    source: https://github.com/dbolya/yolact/issues/727
    summary:
      en: The data is shuffled on one device, while the program makes its tensors on another.
      zh_CN: 打乱数据用的设备和程序默认创建张量的设备不一致。
    steps:
      - en: 'If the program makes cuda the default, add this to DataLoader(...): `generator=torch.Generator(device=''cuda'')`'
        zh_CN: 如果程序把 cuda 设成了默认设备，在 DataLoader(...) 中加上：`generator=torch.Generator(device='cuda')`
      - en: 'Or remove the set_default_tensor_type or set_default_device line, and move the model and data yourself: `model = model.to(device); inputs = inputs.to(device)`'
        zh_CN: 或者删掉 set_default_tensor_type 或 set_default_device 那一行，改为手动移动模型和数据：`model = model.to(device); inputs = inputs.to(device)`

  - id: torch-different-devices
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - expected all tensors to be on the same device
      - input type \(torch\.cuda\.[a-z\d]{3,9}tensor\) and weight type \(torch\.(?!cuda)
      - input type \(torch\.[a-z\d]{3,9}tensor\) and weight type \(torch\.cuda
      - indices should be either on cpu or on the same device
      - expected object of (?:backend|device type) (?:cpu|cuda) but got
      - tensors are not at the same device
      - is on cpu, but expected (?:it|them) to be on gpu
    sample: 'RuntimeError: Input type (torch.cuda.FloatTensor) and weight type (torch.FloatTensor) should be the same'
    source: https://github.com/sksq96/pytorch-summary/issues/16
    summary:
      en: Part of the model or data is on the GPU, and part is still on the CPU.
      zh_CN: 模型或数据有一部分在显卡上，另一部分还在 CPU 上。
    steps:
      - en: 'Move every batch to the model''s device, and keep the result: `inputs, labels = inputs.to(device), labels.to(device)`'
        zh_CN: 把每一批数据都移到模型所在的设备上，注意要赋值回去：`inputs, labels = inputs.to(device), labels.to(device)`
      - en: 'If the model keeps layers in a list, make that an nn.ModuleList. After building or loading the model, move it too: `model = model.to(device)`'
        zh_CN: 放在列表里的层要改用 nn.ModuleList。建好或加载模型之后，把模型也移到该设备上：`model = model.to(device)`
      - en: 'Also move any tensor or index that the failing line makes itself, such as torch.zeros or a hidden state: `t = t.to(x.device)`'
        zh_CN: 出错那一行自己创建的张量或下标（例如 torch.zeros、隐藏状态）也要移过去：`t = t.to(x.device)`

  - id: torch-half-on-cpu
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - [notimplementedforhalf, '(?:cpu|layernormkernelimpl|_kernel_impl|channels_last)[a-z_\d]{0,24}\"? not implemented for ''?half']
    sample: 'RuntimeError: "addmm_impl_cpu_" not implemented for ''Half'''
    source: https://github.com/zai-org/VisualGLM-6B/issues/30
    summary:
      en: A half-precision model is running on the CPU, where this PyTorch cannot compute it.
      zh_CN: 半精度模型跑在了 CPU 上，而这个版本的 PyTorch 在 CPU 上不支持这种运算。
    steps:
      - en: 'On the CPU, use float32: remove half() and float16 (in Stable Diffusion WebUI, add --no-half), or add after loading: `model = model.float()`'
        zh_CN: 用 CPU 时请改用 float32：去掉 half() 和 float16（Stable Diffusion WebUI 加 --no-half），或在加载后加上：`model = model.float()`
      - en: 'With an NVIDIA card, move the model and its inputs there: `model = model.to(''cuda'')`'
        zh_CN: 有 NVIDIA 显卡的话，把模型和输入都移到显卡上：`model = model.to('cuda')`
      - step.reinstall-torch

  - id: torch-bfloat16-unsupported
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - 'current cuda device does not support bfloat16'
      - bfloat16 is only supported on gpus with
      - your setup doesn't support bf16
      - feature '\.bf16' requires
    sample: 'RuntimeError: Current CUDA Device does not support bfloat16. Please switch dtype to float16.'
    source: https://github.com/karpathy/nanoGPT/pull/277
    summary:
      en: The program asks for bfloat16 numbers, which need an RTX 30 card or newer.
      zh_CN: 程序要用 bfloat16 精度，这需要 RTX 30 系或更新的显卡。
    steps:
      - en: 'In the code and its settings, change bf16 to fp16 and replace torch.bfloat16 with: `torch.float16`'
        zh_CN: 在代码和配置里把 bf16 改成 fp16，并把 torch.bfloat16 换成：`torch.float16`
      - en: 'If the loss then becomes NaN, turn mixed precision off and use: `torch.float32`'
        zh_CN: 如果之后损失变成 NaN，就关掉混合精度，改用：`torch.float32`

  - id: torch-number-types-differ
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - expected (?:object of)? scalar type [a-z\d]{3,9} but (?:found|got)
      - mat1 and mat2 must have the same dtype
      - input type \(torch\.cuda\.[a-z\d]{3,9}tensor\) and weight type \(torch\.cuda
      - input type \(torch\.[a-z\d]{3,9}tensor\) and weight type \(torch\.(?!cuda)
      - and bias type \([a-z\d:]{3,24}\) should be the same
      - nll_loss[a-z_\d]{0,50}\" not implemented for '(?:int|float|double)'
      - found dtype (?:long|double|int) but expected float
    sample: 'RuntimeError: expected scalar type Long but found Float'
    source: https://github.com/Thunderbeee/ZSCL/issues/6
    summary:
      en: The data's number type (dtype) is not the one that the model or the loss function expects.
      zh_CN: 数据的数值类型和模型或损失函数要求的不一样。
    steps:
      - en: 'Labels for CrossEntropyLoss must be whole numbers: `labels = labels.long()`'
        zh_CN: CrossEntropyLoss 的标签必须是整数类型：`labels = labels.long()`
      - en: 'Inputs, and labels for MSELoss or BCELoss, must be float32: `inputs = inputs.float()`'
        zh_CN: 输入数据，以及 MSELoss 或 BCELoss 的标签，必须是 float32：`inputs = inputs.float()`
      - en: 'If the error names Half, turn half precision (half, fp16, amp) off, or add: `model = model.float()`'
        zh_CN: 如果报错里有 Half，请关掉半精度（half、fp16、amp），或加上：`model = model.float()`

  - id: torch-load-without-cuda
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - deserialize object on a cuda device but torch
    sample: 'RuntimeError: Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False.'
    source: https://github.com/kleinlee/DH_live/issues/22
    summary:
      en: The model was saved on a GPU, and PyTorch sees no GPU here.
      zh_CN: 这个模型是在显卡上保存的，而当前的 PyTorch 未检测到显卡。
    steps:
      - en: 'To run without a GPU, load the file like this: `torch.load(path, map_location=''cpu'')`'
        zh_CN: 不用显卡的话，这样加载文件：`torch.load(path, map_location='cpu')`
      - en: If you have an NVIDIA card, set CUDA_VISIBLE_DEVICES to 0 wherever the program sets it. If the program never sets it, PyTorch's CUDA build is probably missing.
        zh_CN: 如果有 NVIDIA 显卡，把程序里设置的 CUDA_VISIBLE_DEVICES 改成 0。程序没有设置它的话，多半是没装 CUDA 版的 PyTorch。
      - step.reinstall-torch

  - id: torch-no-such-gpu-number
    cause: wrong-device
    framework: pytorch
    patterns:
      - 'cuda error (?:\(\d{1,3}\))?: invalid device ordinal'
      - 'cuda runtime error \(\d{1,3}\): invalid device ordinal'
      - deserialize object on cuda device \d{1,2} but
      - 'assertionerror: invalid device id'
    sample: 'RuntimeError: CUDA error: invalid device ordinal'
    source: https://github.com/tatsu-lab/stanford_alpaca/issues/67
    summary:
      en: The program asks for a GPU number that this computer lacks. The first GPU is number 0.
      zh_CN: 程序指定的显卡编号在这台电脑上不存在。第一块显卡的编号是 0。
    steps:
      - en: 'Set the GPU number in the code or settings (gpu_id, device, device_ids) to 0. The cards that CUDA_VISIBLE_DEVICES selects are also numbered from 0. For example: `device = torch.device(''cuda:0'')`'
        zh_CN: 把代码或配置里的显卡编号（gpu_id、device、device_ids）改成 0。设置了 CUDA_VISIBLE_DEVICES 时，编号也从 0 重新算起。例如：`device = torch.device('cuda:0')`
      - en: 'If the program starts several processes, start only as many as you have GPUs. For one GPU, with your script''s name instead of train.py: `torchrun --nproc_per_node=1 train.py`'
        zh_CN: 如果程序会启动多个进程，进程数不要超过显卡数。只有一块显卡时这样启动，把 train.py 换成你的脚本名：`torchrun --nproc_per_node=1 train.py`
      - en: 'If it fails while loading a saved model, load it like this: `torch.load(path, map_location=''cuda:0'')`'
        zh_CN: 如果是加载模型时出错，请这样加载：`torch.load(path, map_location='cuda:0')`

  - id: torch-load-weights-only
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - weights only load failed
      - weightsunpickler error
      - cannot use `{0,2}weights_only=true`{0,2} with
    sample: '_pickle.UnpicklingError: Weights only load failed.'
    source: https://github.com/WongKinYiu/yolov7/pull/2115
    topic: saved
    summary:
      en: Since PyTorch 2.6, a saved file that holds more than weights is refused, because it could run code.
      zh_CN: 从 PyTorch 2.6 起，包含权重以外内容的模型文件会被拒绝加载，因为它可能执行代码。
    steps:
      - en: 'Only if you trust the file''s source, load it like this, which is what PyTorch 2.5.1 did: `torch.load(path, weights_only=False)`'
        zh_CN: 仅在文件来源可信时，这样加载（与 PyTorch 2.5.1 的做法相同）：`torch.load(path, weights_only=False)`
      - en: 'If a library does the loading, upgrade that library. Or, for trusted files only, put this at the top of the script: `import os; os.environ[''TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD''] = ''1''`'
        zh_CN: 如果是某个库在加载，请升级那个库。或者在文件可信的前提下，在脚本开头加上：`import os; os.environ['TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD'] = '1'`
      - en: If the error says Unsupported operand, the file may be damaged. Download it again.
        zh_CN: 如果报错里有 Unsupported operand，文件可能已损坏，请重新下载。

  - id: torch-checkpoint-damaged
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - pytorchstreamreader failed reading
      - unexpected eof, expected \d{1,12} more bytes
    sample: 'RuntimeError: PytorchStreamReader failed reading zip archive: failed finding central directory'
    source: https://github.com/CompVis/stable-diffusion/issues/93
    topic: saved
    summary:
      en: The saved model file is incomplete or damaged.
      zh_CN: 模型文件不完整或已损坏。
    steps:
      - en: Download the model file again, and compare its size with the original's.
        zh_CN: 重新下载模型文件，并核对大小是否和原文件一致。
      - en: If the program downloaded it, delete that one file from the .cache folder in your home folder, so that it is downloaded again.
        zh_CN: 如果是程序自动下载的，到用户目录的 .cache 文件夹里删掉这个文件，让程序重新下载。
      - en: If you saved it yourself, use an earlier checkpoint and check that the disk is not full.
        zh_CN: 如果是自己保存的，请改用更早保存的检查点（checkpoint），并检查磁盘是不是满了。

  - id: torch-weights-do-not-fit
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - in loading state_dict for [a-z_]
    sample: |-
      RuntimeError: Error(s) in loading state_dict for VGG:
      Missing key(s) in state_dict
    source: https://github.com/abeardear/pytorch-YOLO-v1/issues/4
    topic: saved
    summary:
      en: The saved weights do not fit the model that the program built.
      zh_CN: 保存的权重和程序建出来的模型对不上。
    steps:
      - en: Build the model with the same settings and number of classes as when it was saved. Check that the path in torch.load leads to this model's weights.
        zh_CN: 用和保存时相同的配置和类别数来建模型，并确认 torch.load 里的路径指向这个模型的权重文件。
      - en: 'If the names in the error differ only by "module." at the start, the model was saved with DataParallel. Remove the prefix before loading: `state = {k.replace(''module.'', '''', 1): v for k, v in state.items()}`'
        zh_CN: '如果报错里的名称只差“module.”前缀，说明保存时用了 DataParallel。加载前去掉前缀：`state = {k.replace(''module.'', '''', 1): v for k, v in state.items()}`'
      - en: 'If only a few names differ, skip them. Those layers stay untrained: `model.load_state_dict(state, strict=False)`'
        zh_CN: 如果只有少数名字对不上，可以跳过它们，但这些层不会载入训练好的权重：`model.load_state_dict(state, strict=False)`

  - id: torch-page-file-too-small
    cause: out-of-memory
    framework: pytorch
    patterns:
      - paging file is too small
      - winerror 1455
      - 页面文件太小
      - open shared file mapping.{0,90}?1455
    needs:
      - torch
    sample: 'OSError: [WinError 1455] The paging file is too small for this operation to complete. Error loading "torch\lib\shm.dll"'
    source: https://github.com/cszn/KAIR/issues/127
    topic: ram
    summary:
      en: Windows ran out of memory, because every data loading process loads its own copy of PyTorch.
      zh_CN: Windows 的内存不够了，因为每个数据加载进程都要各加载一份 PyTorch。
    steps:
      - step.no-workers
      - step.page-file
      - step.free-ram
    is_of_host_memory: true

  - id: torch-cpu-out-of-memory
    cause: out-of-memory
    framework: pytorch
    patterns:
      - 'defaultcpuallocator: (?:not enough memory|can''t allocate memory)'
    sample: 'DefaultCPUAllocator: not enough memory: you tried to allocate 26214400 bytes.'
    source: https://github.com/lllyasviel/Fooocus/issues/237
    topic: ram
    summary:
      en: The computer's RAM ran out, not the GPU's memory.
      zh_CN: 不够用的是电脑内存，不是显存。
    steps:
      - step.free-ram
      - step.page-file
      - step.no-workers
    is_of_host_memory: true

  - id: torch-workers-shared-memory
    cause: out-of-memory
    framework: pytorch
    patterns:
      - unexpected bus error encountered in worker
      - 'killed by signal: bus error'
      - unable to write to file </torch_
      - unable to allocate shared memory \(shm\)
    sample: 'RuntimeError: DataLoader worker (pid 13) is killed by signal: Bus error.'
    source: https://github.com/pytorch/pytorch/issues/5040
    topic: ram
    summary:
      en: The data loading processes ran out of shared memory. Docker gives them very little.
      zh_CN: 数据加载进程把共享内存用完了。Docker 默认给的共享内存很少。
    steps:
      - en: 'In Docker, start the container with --ipc=host. Or give it more shared memory, by adding this just after "docker run" in your command: `--shm-size=8g`'
        zh_CN: 如果用 Docker，启动容器时加上 --ipc=host，或者在命令里的 docker run 后面加上这个选项，调大共享内存：`--shm-size=8g`
      - step.no-workers
      - step.free-ram
    is_of_host_memory: true

  - id: torch-worker-killed
    cause: out-of-memory
    framework: pytorch
    patterns:
      - 'is killed by signal: killed'
    sample: 'RuntimeError: DataLoader worker (pid 19597) is killed by signal: Killed.'
    source: https://github.com/hezhangsprinter/DCPDN/issues/12
    topic: ram
    summary:
      en: The system stopped a data loading process, most likely because RAM ran out.
      zh_CN: 系统结束了一个数据加载进程，多半是因为内存不够。
    steps:
      - step.no-workers
      - step.free-ram
      - en: Stop caching the whole data set in RAM. On a server, in Docker or in WSL2, give the job more RAM.
        zh_CN: 不要把整个数据集缓存在内存里。在服务器、Docker 或 WSL2 上，给任务多分配一些内存。
    is_of_host_memory: true

  - id: torch-workers-need-main-guard
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - finished its bootstrapping phase
      - forkingpickler\(file, protocol\)\.dump\(obj\) brokenpipeerror
    needs:
      - packages[/\\]torch
      - torch[/\\.](?:nn|utils|cuda|autograd|load|serialization|multiprocessing)
      - import torch
      - dataloader
    sample: |-
      torch\utils\data\dataloader.py
      An attempt has been made to start a new process before the
      current process has finished its bootstrapping phase.
    source: https://github.com/pytorch/pytorch/issues/5858
    summary:
      en: On Windows, each data loading process runs the whole script again, so it fails to start.
      zh_CN: 在 Windows 上，每个数据加载进程都会把整个脚本重新运行一遍，所以启动失败了。
    steps:
      - step.main-guard
      - step.no-workers

  - id: torch-workers-cannot-pickle
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - can't pickle local object
      - can't get local object
      - can't pickle (?:<function|environment objects)
      - forkingpickler\(file, protocol\)\.dump\(obj\) typeerror
      - pickle\.load\(from_parent\) (?:eoferror|attributeerror)
    needs:
      - packages[/\\]torch
      - torch[/\\.](?:nn|utils|cuda|autograd|load|serialization|multiprocessing)
      - import torch
      - dataloader
    sample: |-
      torch\utils\data\dataloader.py
      AttributeError: Can't pickle local object 'get.<locals>.<lambda>'
    source: https://github.com/openai/CLIP/pull/151
    summary:
      en: Part of the data set, often a lambda, cannot be sent to the data loading processes.
      zh_CN: 数据集中的某些对象（通常是 lambda）无法传给数据加载进程。
    steps:
      - step.no-workers
      - en: Or replace each lambda or inner function in the transforms and collate_fn with a def at the top level of a .py file.
        zh_CN: 或者把 transforms 和 collate_fn 里的 lambda 和内部函数，改成写在 .py 文件最外层的 def 函数。

  - id: torch-workers-too-many-files
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - items of ancdata
      - too many open files
    needs:
      - packages[/\\]torch
      - torch[/\\.](?:nn|utils|cuda|autograd|load|serialization|multiprocessing)
      - import torch
      - dataloader
      - ancdata
      - communication with the workers
    sample: 'RuntimeError: received 0 items of ancdata'
    source: https://github.com/pytorch/pytorch/issues/11201
    summary:
      en: The data loading processes opened more files than the system allows.
      zh_CN: 数据加载进程打开的文件数超过了系统上限。
    steps:
      - en: 'Add this after importing torch: `torch.multiprocessing.set_sharing_strategy(''file_system'')`'
        zh_CN: 在导入 torch 之后加上：`torch.multiprocessing.set_sharing_strategy('file_system')`
      - en: 'Or raise the limit in the terminal before starting the program: `ulimit -n 65535`'
        zh_CN: 或者在启动程序前，在终端里调高上限：`ulimit -n 65535`
        only: {system: linux}
      - step.no-workers

  - id: torch-cuda-after-fork
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - re-initialize cuda in forked subprocess
      - 'in dataloader worker process.{0,1000}?cuda error: initialization error'
      - 'in _worker_loop.{0,1000}?cuda error: initialization error'
    sample: 'RuntimeError: Cannot re-initialize CUDA in forked subprocess.'
    source: https://github.com/pytorch/pytorch/issues/40403
    summary:
      en: A helper process tried to use the GPU after the main program had begun to use it.
      zh_CN: 主程序已在使用显卡，之后用 fork 方式创建的子进程无法再使用显卡。
    steps:
      - step.spawn
      - en: 'Keep the Dataset on the CPU: take cuda() and to(device) out of it, and move each batch in the training loop.'
        zh_CN: 让 Dataset 只用 CPU：去掉其中的 cuda() 和 to(device)，改到训练循环里再移动每批数据。
      - step.no-workers

  - id: torch-pin-memory
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - cannot pin '?torch\.cuda
      - 'pin memory thread exited unexpectedly'
    sample: 'RuntimeError: cannot pin ''torch.cuda.FloatTensor'' only dense CPU tensors can be pinned'
    source: https://github.com/DavidWBressler/GCNN/issues/2
    summary:
      en: The data loader's pin_memory option failed. It works only on data that is still on the CPU.
      zh_CN: DataLoader 的 pin_memory 选项出错了。它只能用于还在 CPU 上的数据。
    steps:
      - en: 'Give every DataLoader(...) this argument (a Hugging Face Trainer calls it dataloader_pin_memory): `pin_memory=False`'
        zh_CN: 在每个 DataLoader(...) 中设置这个参数（Hugging Face Trainer 里叫 dataloader_pin_memory）：`pin_memory=False`
      - en: Or keep the Dataset on the CPU, and move each batch to the GPU in the training loop.
        zh_CN: 或者让 Dataset 留在 CPU 上，到训练循环里再把每批数据移到显卡。
      - step.no-workers

  - id: torch-worker-exited
    cause: not-a-gpu-problem
    strength: fair
    framework: pytorch
    patterns:
      - dataloader worker \(pid(?:\(s\))? \d[\d,§]{0,200}\) (?:exited unexpectedly|is killed by signal)
    sample: 'RuntimeError: DataLoader worker (pid(s) 1448, 8988) exited unexpectedly'
    source: https://github.com/xuebinqin/BASNet/issues/32
    summary:
      en: A process that loads the data stopped. This is common on Windows and in notebooks.
      zh_CN: 一个数据加载进程退出了。这在 Windows 和 Notebook 里很常见。
    steps:
      - step.no-workers
      - step.main-guard
      - step.free-ram

  - id: torch-torchvision-mismatch
    cause: tensorflow-broken
    framework: pytorch
    patterns:
      - operator torchvision::nms does not exist
      - 'no such operator torchvision::'
      - could not run 'torchvision::[a-z_]{3,24}' with arguments from the 'cuda'
      - 'couldn''t load custom c\+\+ ops'
      - pytorch and torch(?:vision|audio) were compiled with different cuda
      - partially initialized module 'torchvision' .{0,200}?has no attribute 'extension'
      - 'torchaudio(?:\.abi3)?\.so: undefined symbol'
    sample: 'RuntimeError: operator torchvision::nms does not exist'
    source: https://github.com/ltdrdata/ComfyUI-Impact-Pack/issues/915
    summary:
      en: torchvision or torchaudio does not match torch. Their versions differ, or one of them is for the CPU only.
      zh_CN: torchvision 或 torchaudio 与 torch 不配套：版本不同，或其中一个是 CPU 版。
    steps:
      - step.reinstall-torch
      - en: To keep your torch, install the matching versions, with the same +cu ending. torch 2.6 needs torchaudio 2.6 and torchvision 0.21; torch 2.7 needs torchaudio 2.7 and torchvision 0.22.
        zh_CN: 想保留现在的 torch，就安装 +cu 后缀相同的配套版本：torch 2.6 配 torchaudio 2.6 和 torchvision 0.21，torch 2.7 配 torchaudio 2.7 和 torchvision 0.22。

  - id: torch-torchvision-functional-tensor
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - no module named 'torchvision\.transforms\.functional_tensor
    sample: 'ModuleNotFoundError: No module named ''torchvision.transforms.functional_tensor'''
    source: https://github.com/facebookresearch/pytorchvideo/issues/269
    summary:
      en: The program, or a library such as basicsr, uses a module that torchvision 0.17 removed.
      zh_CN: 程序或它用的库（例如 basicsr）用到了 torchvision 0.17 已移除的模块。
    steps:
      - en: 'Put this before the script''s other imports: `import sys, torchvision.transforms._functional_tensor as ft; sys.modules[''torchvision.transforms.functional_tensor''] = ft`'
        zh_CN: 在脚本的其他 import 之前加上：`import sys, torchvision.transforms._functional_tensor as ft; sys.modules['torchvision.transforms.functional_tensor'] = ft`
      - en: 'If the import is in your own code, change the module''s name in it to: `torchvision.transforms.functional`'
        zh_CN: 如果这句 import 在你自己的代码里，把其中的模块名改成：`torchvision.transforms.functional`
      - en: Or use torch 2.1.2 with torchvision 0.16.2, on Python 3.11 or older.
        zh_CN: 或者在 Python 3.11 及以下版本中，使用 torch 2.1.2 和 torchvision 0.16.2。

  - id: torch-xformers-mismatch
    cause: tensorflow-broken
    framework: pytorch
    patterns:
      - xformers wasn't buil[dt] with cuda support
      - 'no such operator xformers::'
      - no operator found for `?memory_efficient_attention
    sample: 'NotImplementedError: No operator found for `memory_efficient_attention_forward` with inputs:'
    source: https://github.com/kijai/ComfyUI-DepthAnythingV2/issues/27
    summary:
      en: The xformers package does not suit this PyTorch or this card.
      zh_CN: xformers 这个包和当前的 PyTorch 或显卡不配套。
    steps:
      - en: 'Most programs run without it. Remove any --xformers option, and uninstall it: `{pip} uninstall xformers`'
        zh_CN: 大多数程序不装它也能运行。去掉 --xformers 选项，并卸载它：`{pip} uninstall xformers`
      - en: 'Or reinstall it together with PyTorch. For an RTX 50 card, write cu128 in place of cu126: `{pip} install -U xformers torch torchvision --index-url https://download.pytorch.org/whl/cu126`'
        zh_CN: 或者把它和 PyTorch 一起重装。RTX 50 系显卡请把 cu126 改成 cu128：`{pip} install -U xformers torch torchvision --index-url https://download.pytorch.org/whl/cu126`

  - id: torch-numpy-not-available
    cause: tensorflow-broken
    framework: pytorch
    patterns:
      - 'numpy is not available'
    sample: 'RuntimeError: Numpy is not available'
    source: https://github.com/pytorch/pytorch/issues/132179
    summary:
      en: This PyTorch cannot work with the installed NumPy.
      zh_CN: 当前的 PyTorch 与已安装的 NumPy 不兼容。
    steps:
      - pip: [install, --upgrade, numpy<2]
        only: {python: ['3.5', '3.12']}
      - en: Restart Python or the notebook afterwards. To keep NumPy 2, use PyTorch 2.4.1 or later instead.
        zh_CN: 装好后重启 Python 或 Notebook。想保留 NumPy 2 的话，请改用 PyTorch 2.4.1 及以上版本。
        then: true

  - id: torch-cublaslt-clash
    cause: library-mismatch
    framework: pytorch
    patterns:
      - [libcublas, 'libcublas\.so\.11: (?:undefined)? symbol:? (?:cublaslt|free_gemm)']
    needs:
      - packages[/\\]torch
      - torch[/\\.](?:nn|utils|cuda|autograd|load|serialization|multiprocessing)
      - import torch
    sample: 'site-packages/torch/lib/../../nvidia/cublas/lib/libcublas.so.11: undefined symbol: cublasLtGetStatusString, version libcublasLt.so.11'
    source: https://github.com/pytorch/pytorch/issues/103832
    summary:
      en: The cuBLAS that came with PyTorch is mixed with another copy on this computer.
      zh_CN: PyTorch 自带的 cuBLAS 与电脑上的另一份 cuBLAS 冲突。
    steps:
      - step.unset-library-path
      - en: 'Or, if CUDA 11 is installed on the system, remove pip''s copy: `{pip} uninstall nvidia-cublas-cu11`'
        zh_CN: 或者，如果系统里已经装了 CUDA 11，就卸载 pip 装的那份：`{pip} uninstall nvidia-cublas-cu11`
        only: {system: linux}
      - en: Import torch before other GPU libraries, such as TensorFlow.
        zh_CN: 先导入 torch，再导入 TensorFlow 等其他用显卡的库。

  - id: torch-nccl-clash
    cause: library-mismatch
    framework: pytorch
    patterns:
      - 'libtorch_cuda\.so: undefined symbol: nccl'
    sample: 'ImportError: torch/lib/libtorch_cuda.so: undefined symbol: ncclCommRegister'
    source: https://github.com/pytorch/pytorch/issues/119932
    summary:
      en: PyTorch loaded an older NCCL library, from another package or from the system.
      zh_CN: PyTorch 加载到了旧版的 NCCL 库，它来自别的包或系统。
    steps:
      - en: Install PyTorch in a new environment, without TensorFlow and without mixing cu11 and cu12 packages.
        zh_CN: 新建一个环境来装 PyTorch，不要装 TensorFlow，也不要混装 cu11 和 cu12 的包。
      - step.reinstall-torch
      - step.unset-library-path

  - id: torch-system-cuda-in-the-way
    cause: library-mismatch
    framework: pytorch
    patterns:
      - 'undefined symbol: _{0,2}nvjitlink'
      - symbol __nvjitlink[a-z_\d]{1,40},? version libnvjitlink
      - 'cudnn version (?:incompatibility|mismatch): pytorch was compiled against [(\d]'
      - 'libcudnn[a-z_]{0,30}\.so\.\d: undefined symbol'
    needs:
      - torch
    sample: 'RuntimeError: cuDNN version incompatibility: PyTorch was compiled against (8, 7, 0) but found runtime version (8, 6, 0).'
    source: https://github.com/pytorch/pytorch/issues/80637
    summary:
      en: PyTorch brings its own CUDA and cuDNN, but it loaded a different copy from this computer.
      zh_CN: PyTorch 自带 CUDA 和 cuDNN，却加载到了电脑上的另一个版本。
    steps:
      - step.unset-library-path
      - en: If that helps, take the CUDA and cuDNN folders out of LD_LIBRARY_PATH in ~/.bashrc. On Windows, take them out of PATH.
        zh_CN: 如果有效，就在 ~/.bashrc 里把 CUDA 和 cuDNN 的目录从 LD_LIBRARY_PATH 中去掉。在 Windows 上则从 PATH 中去掉。
      - en: 'Or reinstall PyTorch in a new environment, choosing the build for the CUDA version that this shows: `nvcc --version`'
        zh_CN: 或者在新环境里重装 PyTorch，选择与这条命令显示的 CUDA 版本一致的安装包：`nvcc --version`

  - id: torch-extension-built-for-another
    cause: tensorflow-broken
    framework: pytorch
    patterns:
      - 'importerror: .{0,300}?\.so: undefined symbol: _znk?(?:3c10|2at|5torch|6caffe2)'
      - 'oserror: .{0,300}?\.so: undefined symbol: _znk?(?:3c10|2at|5torch|6caffe2)'
    sample: 'ImportError: flash_attn_2_cuda.cpython-311-x86_64-linux-gnu.so: undefined symbol: _ZN3c104cuda9SetDeviceEi'
    source: https://github.com/Dao-AILab/flash-attention/issues/940
    summary:
      en: An add-on package, such as flash-attn or mmcv, was built for another version of PyTorch.
      zh_CN: 某个扩展包（例如 flash-attn 或 mmcv）是为另一个版本的 PyTorch 编译的。
    steps:
      - en: 'Uninstall the package whose file the error names, and install the version made for exactly your torch and CUDA. This shows your torch version: `{pip} show torch`'
        zh_CN: 卸载报错路径里的那个包，再安装与你的 torch 和 CUDA 版本完全对应的版本。用这条命令查看版本：`{pip} show torch`
      - en: 'Or rebuild it: delete its build folder, and run its pip install command again with a space and this added to the end: `--no-build-isolation --no-cache-dir`'
        zh_CN: 或者重新编译：删掉它的 build 文件夹，在它的 pip 安装命令末尾加一个空格和以下内容，再运行一次：`--no-build-isolation --no-cache-dir`
      - en: Or go back to the torch version that the project's instructions name.
        zh_CN: 或者把 torch 换回项目说明里写的版本。

  - id: torch-rnn-backward-in-eval
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - backward(?:_input)? can only be called in training mode
    sample: 'RuntimeError: cudnn RNN backward can only be called in training mode'
    source: https://github.com/wiseodd/controlled-text-generation/issues/24
    summary:
      en: The program trains an LSTM or GRU while the model is still in evaluation mode.
      zh_CN: 模型还处于评估模式，程序就开始训练 LSTM 或 GRU 了。
    steps:
      - en: 'Put this at the start of every epoch, and after every evaluation: `model.train()`'
        zh_CN: 在每轮训练开头，以及每次评估之后加上：`model.train()`
      - en: 'If you need gradients in evaluation mode, as Grad-CAM does, add: `torch.backends.cudnn.enabled = False`'
        zh_CN: 如果确实要在评估模式下求梯度（例如 Grad-CAM），请加上：`torch.backends.cudnn.enabled = False`

  - id: torch-cudnn-non-contiguous
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - if you passed in a non-contiguous input
    sample: 'RuntimeError: cuDNN error: CUDNN_STATUS_NOT_SUPPORTED. This error may appear if you passed in a non-contiguous input.'
    source: https://github.com/loeweX/Greedy_InfoMax/issues/3
    summary:
      en: cuDNN refused a tensor that is too large, or that was rearranged with permute or transpose.
      zh_CN: cuDNN 处理不了这个张量：它太大，或者被 permute、transpose 重排过。
    steps:
      - en: Halve the batch size, or use smaller inputs.
        zh_CN: 把批量大小（batch size）减半，或缩小输入。
      - en: 'After permute or transpose, and before the failing layer, add: `x = x.contiguous()`'
        zh_CN: 在 permute 或 transpose 之后、出错的层之前加上：`x = x.contiguous()`
      - step.cudnn-off

  - id: torch-no-cudnn-algorithm
    cause: out-of-memory
    strength: fair
    framework: pytorch
    patterns:
      - unable to find a valid cudnn algorithm
      - no valid convolution algorithms available in cudnn
    sample: 'RuntimeError: Unable to find a valid cuDNN algorithm to run convolution'
    source: https://github.com/ultralytics/yolov5/issues/11250
    summary:
      en: cuDNN could not run a convolution. Usually the GPU's memory is full.
      zh_CN: cuDNN 没法完成卷积，通常是因为显存满了。
    steps:
      - en: Halve the batch size or the image size, and close other programs that use the GPU.
        zh_CN: 把批量大小（batch size）或图片尺寸减半，并关掉其他占用显卡的程序。
      - step.reinstall-torch
      - step.cudnn-off

  - id: torch-no-cudnn-engine
    cause: library-mismatch
    strength: fair
    framework: pytorch
    patterns:
      - unable to find an engine to execute
    sample: 'RuntimeError: GET was unable to find an engine to execute this computation'
    source: https://github.com/pytorch/pytorch/issues/102535
    summary:
      en: cuDNN could not run a layer. Often PyTorch loaded the wrong cuDNN, or the GPU's memory is full.
      zh_CN: cuDNN 没法运行某一层。常见原因是 PyTorch 加载错了 cuDNN，或者显存满了。
    steps:
      - step.unset-library-path
      - step.reinstall-torch
      - en: Halve the batch size. On a card older than RTX 30, also change bfloat16 to float16.
        zh_CN: 把批量大小（batch size）减半。RTX 30 系之前的显卡还要把 bfloat16 改成 float16。

  - id: torch-nccl-on-windows
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - distributed package doesn't have nccl
    sample: 'RuntimeError: Distributed package doesn''t have NCCL built in'
    source: https://github.com/fishaudio/fish-diffusion/issues/2
    summary:
      en: The program uses NCCL to train on several GPUs, and NCCL exists only on Linux.
      zh_CN: 程序用 NCCL 做多卡通信，而 NCCL 只有 Linux 上才有。
    steps:
      - en: 'Change nccl to gloo in the code or its settings: `torch.distributed.init_process_group(backend=''gloo'')`'
        zh_CN: 把代码或配置里的 nccl 改成 gloo：`torch.distributed.init_process_group(backend='gloo')`
      - en: 'In Lightning, give the Trainer this: `strategy=DDPStrategy(process_group_backend=''gloo'')`'
        zh_CN: 如果用 Lightning，给 Trainer 加上：`strategy=DDPStrategy(process_group_backend='gloo')`
      - en: With one GPU, turn distributed training off. Or run the program in WSL2.
        zh_CN: 只有一块显卡的话，关掉分布式训练。也可以改在 WSL2 里运行。

  - id: torch-libuv-on-windows
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - use_libuv was requested but
    sample: 'RuntimeError: use_libuv was requested but PyTorch was build without libuv support'
    source: https://github.com/tanshuai0219/EDTalk/issues/24
    summary:
      en: Since PyTorch 2.4, distributed training asks for a part that the Windows version lacks.
      zh_CN: 从 PyTorch 2.4 起，分布式训练默认要用一个 Windows 版没有的组件。
    steps:
      - en: 'Put this at the top of the script: `import os; os.environ[''USE_LIBUV''] = ''0''`'
        zh_CN: 在脚本开头加上：`import os; os.environ['USE_LIBUV'] = '0'`
      - en: With one GPU, start the script with python instead of torchrun, and turn multi-GPU training off.
        zh_CN: 只有一块显卡的话，用 python 而不是 torchrun 来启动脚本，并关掉多卡训练。
      - en: Or use torch 2.3.0 with torchvision 0.18.0. That does not suit RTX 50 cards.
        zh_CN: 或者改用 torch 2.3.0 和 torchvision 0.18.0，但 RTX 50 系显卡不适用。

  - id: torch-compile-fails
    cause: not-a-gpu-problem
    framework: pytorch
    patterns:
      - cannot find a working triton installation
      - 'windows not yet supported for torch\.compile'
      - too old to be supported by the triton
      - '(?:dynamo is not supported on python|failed to find c compiler|compiler: cl is not found)'
    sample: 'RuntimeError: Cannot find a working triton installation.'
    source: https://github.com/analogdevicesinc/ai8x-training/issues/329
    summary:
      en: torch.compile needs Triton and a compiler, which do not work here. It is only a speed-up.
      zh_CN: torch.compile 需要 Triton 和编译器，但它们在这里用不了。这个功能只是用来加速的。
    steps:
      - en: 'Remove the torch.compile call or turn the program''s compile option off. Or put this before importing torch: `import os; os.environ[''TORCHDYNAMO_DISABLE''] = ''1''`'
        zh_CN: 删掉 torch.compile 调用，或关掉程序的 compile 选项。也可以在导入 torch 之前加上：`import os; os.environ['TORCHDYNAMO_DISABLE'] = '1'`
      - en: 'Or add this at the top of the script, so that PyTorch carries on when compiling fails: `import torch._dynamo; torch._dynamo.config.suppress_errors = True`'
        zh_CN: 或者在脚本开头加上这句，让 PyTorch 在编译失败时照常运行：`import torch._dynamo; torch._dynamo.config.suppress_errors = True`
      - en: To use torch.compile on Windows, install the triton-windows version that matches your torch. On Linux, install gcc.
        zh_CN: 想在 Windows 上继续用 torch.compile，请安装与 torch 配套的 triton-windows。在 Linux 上请安装 gcc。

  - id: torch-extension-cuda-differs
    cause: library-mismatch
    framework: pytorch
    patterns:
      - detected cuda version \([\d.]{2,6}\) mismatches the version
    sample: |-
      The detected CUDA version (11.8) mismatches the version that was used to compile
      PyTorch (12.1).
    source: https://github.com/vllm-project/vllm/issues/1453
    summary:
      en: A package must be compiled, and this computer's CUDA Toolkit is not the version that PyTorch was built with.
      zh_CN: 有个包需要编译，但电脑上的 CUDA Toolkit 和 PyTorch 所用的版本不一样。
    steps:
      - en: 'Install the CUDA Toolkit version that the error gives for PyTorch, and point CUDA_HOME at it. For 12.1: `conda install -c nvidia/label/cuda-12.1.0 cuda-toolkit`'
        zh_CN: 安装报错中 PyTorch 对应的那个 CUDA Toolkit 版本，并让 CUDA_HOME 指向它。以 12.1 为例：`conda install -c nvidia/label/cuda-12.1.0 cuda-toolkit`
      - en: 'Or reinstall PyTorch for the CUDA version that the error calls "detected". For 11.8: `{pip} install --force-reinstall torch torchvision --index-url https://download.pytorch.org/whl/cu118`'
        zh_CN: 或者按报错中“detected CUDA version”后面的版本重装 PyTorch。以 11.8 为例：`{pip} install --force-reinstall torch torchvision --index-url https://download.pytorch.org/whl/cu118`
      - en: 'Then run the failed pip command again with a space and this added to its end: `--no-build-isolation`'
        zh_CN: 然后在出错的 pip 命令末尾加一个空格和以下内容，再运行一次：`--no-build-isolation`

  - id: torch-extension-needs-cuda-home
    cause: library-missing
    framework: pytorch
    patterns:
      - 'cuda_home environment variable is not set'
      - 'missingcudaexception: cuda_home does not exist'
    sample: 'OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.'
    source: https://github.com/conda/conda/issues/7757
    summary:
      en: A package must be compiled with the full CUDA Toolkit, which PyTorch does not include.
      zh_CN: 有个包需要用完整的 CUDA Toolkit 编译，而 PyTorch 并不自带它。
    steps:
      - en: 'Install the CUDA Toolkit, with nvcc, in the version that this prints. If it prints None, you first need PyTorch''s CUDA build: `python -c "import torch; print(torch.version.cuda)"`'
        zh_CN: 按这条命令显示的版本安装 CUDA Toolkit（含 nvcc）。如果显示 None，要先装 CUDA 版的 PyTorch：`python -c "import torch; print(torch.version.cuda)"`
      - en: 'Set CUDA_HOME to the toolkit''s folder. On Windows, that is the value of CUDA_PATH. On Linux: `export CUDA_HOME=/usr/local/cuda`'
        zh_CN: 把 CUDA_HOME 设为 Toolkit 所在的文件夹。Windows 上就是 CUDA_PATH 的值。Linux 上运行：`export CUDA_HOME=/usr/local/cuda`
        then: true

  - id: torch-fbgemm-lacks-libomp
    cause: tensorflow-broken
    framework: pytorch
    patterns:
      - [fbgemmdll, 'winerror 126\].{0,400}?fbgemm\.dll']
      - libomp140\.x86_64\.dll (?:was not found|is missing)
    sample: 'OSError: [WinError 126] The specified module could not be found. Error loading "torch\lib\fbgemm.dll" or one of its dependencies.'
    source: https://github.com/kohya-ss/sd-scripts/issues/1597
    summary:
      en: PyTorch 2.4.0 for Windows needs a file, libomp140, that does not come with it.
      zh_CN: Windows 版的 PyTorch 2.4.0 需要 libomp140 这个文件，却没有自带。
    steps:
      - en: 'Install PyTorch 2.4.1 or later, or 2.3.1, which do not need it: `{pip} install torch==2.4.1 torchvision==0.19.1 torchaudio==2.4.1 --index-url https://download.pytorch.org/whl/cu121`'
        zh_CN: 改装 PyTorch 2.4.1 及以上版本（或 2.3.1），它们不需要这个文件：`{pip} install torch==2.4.1 torchvision==0.19.1 torchaudio==2.4.1 --index-url https://download.pytorch.org/whl/cu121`
        only: {python: ['3.8', '3.12']}
      - en: To keep 2.4.0, install Visual Studio 2022's C++ Build Tools (MSVC v143), which bring libomp140.x86_64.dll. Do not take it from a DLL download site.
        zh_CN: 想保留 2.4.0，就安装 Visual Studio 2022 的 C++ 生成工具（MSVC v143），里面带有 libomp140.x86_64.dll。不要从 DLL 下载站下载。
      - step.visual-c

  - id: torch-dll-initialisation
    cause: tensorflow-broken
    framework: pytorch
    patterns:
      - winerror 1114\].{0,400}?torch[/\\]{1,2}lib[/\\]{1,2}(?:c10|torch_|shm)
    sample: 'OSError: [WinError 1114] A dynamic link library (DLL) initialization routine failed. Error loading "torch\lib\c10.dll"'
    source: https://github.com/JiaxinWang123/StoManager1/issues/50
    summary:
      en: PyTorch 2.9 and later cannot start when an old Visual C++ runtime, often PyQt's, was loaded first.
      zh_CN: 如果先加载了旧的 Visual C++ 运行库（常常是 PyQt 带的），PyTorch 2.9 及以上版本就无法启动。
    steps:
      - en: 'Import torch first, on the program''s first line, before PyQt, pandas and the rest: `import torch`'
        zh_CN: 先导入 torch，再导入 PyQt、pandas 等。在程序第一行加上：`import torch`
      - step.visual-c
      - en: 'Or downgrade to PyTorch 2.8 (with cu126 in place of cu128 for a GTX 10 or older card): `{pip} install torch==2.8.0 torchvision==0.23.0 torchaudio==2.8.0 --index-url https://download.pytorch.org/whl/cu128`'
        zh_CN: 或者降级到 PyTorch 2.8（GTX 10 系或更老的显卡把 cu128 换成 cu126）：`{pip} install torch==2.8.0 torchvision==0.23.0 torchaudio==2.8.0 --index-url https://download.pytorch.org/whl/cu128`
        only: {python: ['3.9', '3.13']}

  - id: torch-dll-clash
    cause: tensorflow-broken
    framework: pytorch
    patterns:
      - winerror (?:182|127)\].{0,400}?torch[/\\]{1,2}lib[/\\]{1,2}(?:fbgemm|shm|caffe2|torch_|nvfuser)
    sample: 'OSError: [WinError 182] The operating system cannot run %1. Error loading "torch\lib\fbgemm.dll" or one of its dependencies.'
    source: https://github.com/robotology/robotology-superbuild/pull/1702
    summary:
      en: PyTorch loaded another package's copy of a library that it needs, usually OpenMP.
      zh_CN: PyTorch 需要的某个库（通常是 OpenMP）与其他包自带的版本冲突。
    steps:
      - en: 'Import torch first, on the program''s first line, before paddle and the rest: `import torch`'
        zh_CN: 先导入 torch，再导入 paddle 等包。在程序第一行加上：`import torch`
      - en: 'In a conda environment, remove the package openmp if it is there, and reinstall Intel''s: `conda install --force-reinstall intel-openmp`'
        zh_CN: 在 conda 环境里，如果装了 openmp 这个包就先删掉，再重装 Intel 的版本：`conda install --force-reinstall intel-openmp`
      - step.fresh-environment

  - id: torch-mkl-too-new
    cause: tensorflow-broken
    framework: pytorch
    patterns:
      - 'undefined symbol: ijit_'
    sample: 'ImportError: libtorch_cpu.so: undefined symbol: iJIT_NotifyEvent'
    source: https://github.com/pytorch/pytorch/issues/123097
    summary:
      en: conda's PyTorch does not work with MKL 2024.1 or later.
      zh_CN: conda 装的 PyTorch 和 MKL 2024.1 及以上版本不兼容。
    steps:
      - en: 'Downgrade MKL: `conda install mkl=2024.0`'
        zh_CN: 把 MKL 降级：`conda install mkl=2024.0`
      - en: Or remove conda's PyTorch, and install it with the pip command from pytorch.org.
        zh_CN: 或者删掉 conda 装的 PyTorch，改用 pytorch.org 给出的 pip 命令安装。

  - id: torch-dll-general
    cause: tensorflow-broken
    strength: fair
    framework: pytorch
    patterns:
      - winerror (?:126|127|182|193|1114)\].{0,400}?torch[/\\]{1,2}lib[/\\]{1,2}(?!cu)
      - from torch\._c import \*.{0,120}?dll load failed
    sample: 'OSError: [WinError 126] The specified module could not be found. Error loading "torch\lib\shm.dll" or one of its dependencies.'
    source: https://github.com/ultralytics/ultralytics/issues/12993
    summary:
      en: Windows cannot load one of PyTorch's files, or a file that it needs.
      zh_CN: Windows 加载不了 PyTorch 的某个文件，或它依赖的文件。
    steps:
      - step.visual-c
      - en: 'Reinstall PyTorch''s packages together, with the install command from pytorch.org. First uninstall them with this: `{pip} uninstall -y torch torchvision torchaudio`'
        zh_CN: 用 pytorch.org 给出的安装命令把 PyTorch 的几个包一起重装。重装前先用这条命令卸载：`{pip} uninstall -y torch torchvision torchaudio`
      - en: Use a new conda environment with Python 3.10, started from Anaconda Prompt. If shm.dll fails in PyTorch 2.3.0, take 2.3.1 or 2.2.2 instead.
        zh_CN: 新建一个 Python 3.10 的 conda 环境，并从 Anaconda Prompt 启动。如果是 PyTorch 2.3.0 的 shm.dll 出错，就改装 2.3.1 或 2.2.2。
