"""PyTorch's own errors."""

from gemmgui.model.finding import Strength
from gemmgui.model.ids import Cause, Framework
from gemmgui.model.known_error import KnownError, Pip

_IN_PYTORCH = (
    r"packages[/\\]torch",
    r"torch[/\\.](?:nn|utils|cuda|autograd|load|serialization|multiprocessing)",
    "import torch",
    "dataloader",
)
ERRORS = (
    KnownError(
        id="torch-label-out-of-range",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            ("nclasses", "(?:t|target) =0 && (?:t|cur_target) < n_classes"),
            r"indexerror: target -?\d{1,9} is out of bounds",
            "runtimeerror: class values must be (?:smaller than num_classes|non-negative)",
        ),
        sample=(
            "Assertion `t >= 0 && t < n_classes` failed.\n"
            "RuntimeError: CUDA error: device-side assert triggered"
        ),
        summary="torch.torch-label-out-of-range",
        steps=(
            "step.torch-label-out-of-range-1",
            "step.torch-label-out-of-range-2",
            "step.torch-label-out-of-range-3",
        ),
        source="https://github.com/milesial/Pytorch-UNet/issues/375",
    ),
    KnownError(
        id="torch-embedding-index",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("srcindex < srcselectdimsize", "index out of range in self"),
        sample="Assertion `srcIndex < srcSelectDimSize` failed.",
        summary="torch.torch-embedding-index",
        steps=(
            "step.torch-embedding-index-1",
            "step.torch-embedding-index-2",
            "step.torch-embedding-index-3",
        ),
        source="https://github.com/huggingface/transformers/issues/30211",
    ),
    KnownError(
        id="torch-bce-range",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            r"assertion [`'\"]? \*? (?:input|target)(?:_val)? = (?:zero|0\.?) &&",
            "all elements of (?:input|target) should be between 0 and 1",
        ),
        sample="Assertion `input_val >= zero && input_val <= one` failed.",
        summary="torch.torch-bce-range",
        steps=("step.torch-bce-range-1", "step.torch-bce-range-2", "step.torch-bce-range-3"),
        source="https://github.com/pytorch/pytorch/issues/1010",
    ),
    KnownError(
        id="torch-device-side-assert",
        cause=Cause.NOT_A_GPU_PROBLEM,
        strength=Strength.FAIR,
        framework=Framework.PYTORCH,
        patterns=("device-side assert triggered", r"index out of bounds\"` failed"),
        sample="RuntimeError: CUDA error: device-side assert triggered",
        summary="torch.torch-device-side-assert",
        steps=(
            "step.torch-device-side-assert-1",
            "step.torch-device-side-assert-2",
            "step.torch-device-side-assert-3",
        ),
        source="https://wpreset.com/how-to-fix-runtimeerror-cuda-error-device-side-assert-triggered/",
    ),
    KnownError(
        id="torch-cuda-tensor-to-numpy",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            r"convert (?:cuda|mps)(?::\d{1,2})? (?:device type)? tensor to numpy",
            r"numpy\(\) on (?:tensor|variable) that requires grad",
        ),
        sample=(
            "TypeError: can't convert cuda:0 device type tensor to numpy. Use Tensor.cpu() to copy "
            "the tensor to host memory first."
        ),
        summary="torch.torch-cuda-tensor-to-numpy",
        steps=("step.torch-cuda-tensor-to-numpy-1", "step.torch-cuda-tensor-to-numpy-2"),
        source="https://github.com/StrangerZhang/SiamFC-PyTorch/issues/41",
    ),
    KnownError(
        id="torch-generator-device",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("device type for generator but found",),
        sample="RuntimeError: Expected a 'cuda' device type for generator but found 'cpu'",
        summary="torch.torch-generator-device",
        steps=("step.torch-generator-device-1", "step.torch-generator-device-2"),
        source="https://github.com/dbolya/yolact/issues/727",
    ),
    KnownError(
        id="torch-different-devices",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            "expected all tensors to be on the same device",
            r"input type \(torch\.cuda\.[a-z\d]{3,9}tensor\) and weight type \(torch\.(?!cuda)",
            r"input type \(torch\.[a-z\d]{3,9}tensor\) and weight type \(torch\.cuda",
            "indices should be either on cpu or on the same device",
            "expected object of (?:backend|device type) (?:cpu|cuda) but got",
            "tensors are not at the same device",
            "is on cpu, but expected (?:it|them) to be on gpu",
        ),
        sample=(
            "RuntimeError: Input type (torch.cuda.FloatTensor) and weight type (torch.FloatTensor) "
            "should be the same"
        ),
        summary="torch.torch-different-devices",
        steps=(
            "step.torch-different-devices-1",
            "step.torch-different-devices-2",
            "step.torch-different-devices-3",
        ),
        source="https://github.com/sksq96/pytorch-summary/issues/16",
    ),
    KnownError(
        id="torch-half-on-cpu",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            (
                "notimplementedforhalf",
                (
                    r"(?:cpu|layernormkernelimpl|_kernel_impl|channels_last)[a-z_\d]{0,24}\"? not "
                    "implemented for '?half"
                ),
            ),
        ),
        sample="RuntimeError: \"addmm_impl_cpu_\" not implemented for 'Half'",
        summary="torch.torch-half-on-cpu",
        steps=("step.torch-half-on-cpu-1", "step.torch-half-on-cpu-2", "step.reinstall-torch"),
        source="https://github.com/zai-org/VisualGLM-6B/issues/30",
    ),
    KnownError(
        id="torch-bfloat16-unsupported",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            "runtimeerror: current cuda device does not support bfloat16",
            "bfloat16 is only supported on gpus with",
            "your setup doesn't support bf16",
            r"feature '\.bf16' requires",
        ),
        sample="RuntimeError: Current CUDA Device does not support bfloat16. Please switch dtype to float16.",
        summary="torch.torch-bfloat16-unsupported",
        steps=("step.torch-bfloat16-unsupported-1", "step.torch-bfloat16-unsupported-2"),
        source="https://github.com/karpathy/nanoGPT/pull/277",
    ),
    KnownError(
        id="torch-number-types-differ",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            r"expected (?:object of)? scalar type [a-z\d]{3,9} but (?:found|got)",
            "mat1 and mat2 must have the same dtype",
            r"input type \(torch\.cuda\.[a-z\d]{3,9}tensor\) and weight type \(torch\.cuda",
            r"input type \(torch\.[a-z\d]{3,9}tensor\) and weight type \(torch\.(?!cuda)",
            r"and bias type \([a-z\d:]{3,24}\) should be the same",
            r"nll_loss[a-z_\d]{0,50}\" not implemented for '(?:int|float|double)'",
            "found dtype (?:long|double|int) but expected float",
        ),
        sample="RuntimeError: expected scalar type Long but found Float",
        summary="torch.torch-number-types-differ",
        steps=(
            "step.torch-number-types-differ-1",
            "step.torch-number-types-differ-2",
            "step.torch-number-types-differ-3",
        ),
        source="https://github.com/Thunderbeee/ZSCL/issues/6",
    ),
    KnownError(
        id="torch-load-without-cuda",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("deserialize object on a cuda device but torch",),
        sample=(
            "RuntimeError: Attempting to deserialize object on a CUDA device but "
            "torch.cuda.is_available() is False."
        ),
        summary="torch.torch-load-without-cuda",
        steps=("step.torch-load-without-cuda-1", "step.torch-load-without-cuda-2", "step.reinstall-torch"),
        source="https://github.com/kleinlee/DH_live/issues/22",
    ),
    KnownError(
        id="torch-no-such-gpu-number",
        cause=Cause.WRONG_DEVICE,
        framework=Framework.PYTORCH,
        patterns=(
            r"cuda error (?:\(\d{1,3}\))?: invalid device ordinal",
            r"cuda runtime error \(\d{1,3}\): invalid device ordinal",
            r"deserialize object on cuda device \d{1,2} but",
            "assertionerror: invalid device id",
        ),
        sample="RuntimeError: CUDA error: invalid device ordinal",
        summary="torch.torch-no-such-gpu-number",
        steps=(
            "step.torch-no-such-gpu-number-1",
            "step.torch-no-such-gpu-number-2",
            "step.torch-no-such-gpu-number-3",
        ),
        source="https://github.com/tatsu-lab/stanford_alpaca/issues/67",
    ),
    KnownError(
        id="torch-load-weights-only",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            "weights only load failed",
            "weightsunpickler error",
            "cannot use `{0,2}weights_only=true`{0,2} with",
        ),
        sample="_pickle.UnpicklingError: Weights only load failed.",
        summary="saved.torch-load-weights-only",
        steps=(
            "step.torch-load-weights-only-1",
            "step.torch-load-weights-only-2",
            "step.torch-load-weights-only-3",
        ),
        source="https://github.com/WongKinYiu/yolov7/pull/2115",
    ),
    KnownError(
        id="torch-checkpoint-damaged",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("pytorchstreamreader failed reading", r"unexpected eof, expected \d{1,12} more bytes"),
        sample=(
            "RuntimeError: PytorchStreamReader failed reading zip archive: failed finding central directory"
        ),
        summary="saved.torch-checkpoint-damaged",
        steps=(
            "step.torch-checkpoint-damaged-1",
            "step.torch-checkpoint-damaged-2",
            "step.torch-checkpoint-damaged-3",
        ),
        source="https://github.com/CompVis/stable-diffusion/issues/93",
    ),
    KnownError(
        id="torch-weights-do-not-fit",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("in loading state_dict for [a-z_]",),
        sample="RuntimeError: Error(s) in loading state_dict for VGG:\nMissing key(s) in state_dict",
        summary="saved.torch-weights-do-not-fit",
        steps=(
            "step.torch-weights-do-not-fit-1",
            "step.torch-weights-do-not-fit-2",
            "step.torch-weights-do-not-fit-3",
        ),
        source="https://github.com/abeardear/pytorch-YOLO-v1/issues/4",
    ),
    KnownError(
        id="torch-page-file-too-small",
        cause=Cause.OUT_OF_MEMORY,
        framework=Framework.PYTORCH,
        patterns=(
            "paging file is too small",
            "winerror 1455",
            "页面文件太小",
            "open shared file mapping.{0,90}?1455",
        ),
        needs=("torch",),
        sample=(
            "OSError: [WinError 1455] The paging file is too small for this operation to complete. "
            'Error loading "torch\\lib\\shm.dll"'
        ),
        summary="ram.torch-page-file-too-small",
        is_of_host_memory=True,
        steps=("step.no-workers", "step.page-file", "step.free-ram"),
        source="https://github.com/cszn/KAIR/issues/127",
    ),
    KnownError(
        id="torch-cpu-out-of-memory",
        cause=Cause.OUT_OF_MEMORY,
        framework=Framework.PYTORCH,
        patterns=("defaultcpuallocator: (?:not enough memory|can't allocate memory)",),
        sample="DefaultCPUAllocator: not enough memory: you tried to allocate 26214400 bytes.",
        summary="ram.torch-cpu-out-of-memory",
        is_of_host_memory=True,
        steps=("step.free-ram", "step.page-file", "step.no-workers"),
        source="https://github.com/lllyasviel/Fooocus/issues/237",
    ),
    KnownError(
        id="torch-workers-shared-memory",
        cause=Cause.OUT_OF_MEMORY,
        framework=Framework.PYTORCH,
        patterns=(
            "unexpected bus error encountered in worker",
            "killed by signal: bus error",
            "unable to write to file </torch_",
            r"unable to allocate shared memory \(shm\)",
        ),
        sample="RuntimeError: DataLoader worker (pid 13) is killed by signal: Bus error.",
        summary="ram.torch-workers-shared-memory",
        is_of_host_memory=True,
        steps=("step.torch-workers-shared-memory-1", "step.no-workers", "step.free-ram"),
        source="https://github.com/pytorch/pytorch/issues/5040",
    ),
    KnownError(
        id="torch-worker-killed",
        cause=Cause.OUT_OF_MEMORY,
        framework=Framework.PYTORCH,
        patterns=("is killed by signal: killed",),
        sample="RuntimeError: DataLoader worker (pid 19597) is killed by signal: Killed.",
        summary="ram.torch-worker-killed",
        is_of_host_memory=True,
        steps=("step.no-workers", "step.free-ram", "step.torch-worker-killed-3"),
        source="https://github.com/hezhangsprinter/DCPDN/issues/12",
    ),
    KnownError(
        id="torch-workers-need-main-guard",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            "finished its bootstrapping phase",
            r"forkingpickler\(file, protocol\)\.dump\(obj\) brokenpipeerror",
        ),
        needs=_IN_PYTORCH,
        sample=(
            "torch\\utils\\data\\dataloader.py\n"
            "An attempt has been made to start a new process before the\n"
            "current process has finished its bootstrapping phase."
        ),
        summary="torch.torch-workers-need-main-guard",
        steps=("step.main-guard", "step.no-workers"),
        source="https://github.com/pytorch/pytorch/issues/5858",
    ),
    KnownError(
        id="torch-workers-cannot-pickle",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            "can't pickle local object",
            "can't get local object",
            "can't pickle (?:<function|environment objects)",
            r"forkingpickler\(file, protocol\)\.dump\(obj\) typeerror",
            r"pickle\.load\(from_parent\) (?:eoferror|attributeerror)",
        ),
        needs=_IN_PYTORCH,
        sample=(
            "torch\\utils\\data\\dataloader.py\n"
            "AttributeError: Can't pickle local object 'get.<locals>.<lambda>'"
        ),
        summary="torch.torch-workers-cannot-pickle",
        steps=("step.no-workers", "step.torch-workers-cannot-pickle-2"),
        source="https://github.com/openai/CLIP/pull/151",
    ),
    KnownError(
        id="torch-workers-too-many-files",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("items of ancdata", "too many open files"),
        needs=(
            r"packages[/\\]torch",
            r"torch[/\\.](?:nn|utils|cuda|autograd|load|serialization|multiprocessing)",
            "import torch",
            "dataloader",
            "ancdata",
            "communication with the workers",
        ),
        sample="RuntimeError: received 0 items of ancdata",
        summary="torch.torch-workers-too-many-files",
        steps=(
            "step.torch-workers-too-many-files-1",
            "step.torch-workers-too-many-files-2",
            "step.no-workers",
        ),
        source="https://github.com/pytorch/pytorch/issues/11201",
    ),
    KnownError(
        id="torch-cuda-after-fork",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            "re-initialize cuda in forked subprocess",
            "in dataloader worker process.{0,1000}?cuda error: initialization error",
            "in _worker_loop.{0,1000}?cuda error: initialization error",
        ),
        sample="RuntimeError: Cannot re-initialize CUDA in forked subprocess.",
        summary="torch.torch-cuda-after-fork",
        steps=("step.spawn", "step.torch-cuda-after-fork-2", "step.no-workers"),
        source="https://github.com/pytorch/pytorch/issues/40403",
    ),
    KnownError(
        id="torch-pin-memory",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(r"cannot pin '?torch\.cuda", "runtimeerror: pin memory thread exited unexpectedly"),
        sample="RuntimeError: cannot pin 'torch.cuda.FloatTensor' only dense CPU tensors can be pinned",
        summary="torch.torch-pin-memory",
        steps=("step.torch-pin-memory-1", "step.torch-pin-memory-2", "step.no-workers"),
        source="https://github.com/DavidWBressler/GCNN/issues/2",
    ),
    KnownError(
        id="torch-worker-exited",
        cause=Cause.NOT_A_GPU_PROBLEM,
        strength=Strength.FAIR,
        framework=Framework.PYTORCH,
        patterns=(
            (
                r"dataloader worker \(pid(?:\(s\))? \d[\d,§]{0,200}\) (?:exited unexpectedly|is killed by "
                "signal)"
            ),
        ),
        sample="RuntimeError: DataLoader worker (pid(s) 1448, 8988) exited unexpectedly",
        summary="torch.torch-worker-exited",
        steps=("step.no-workers", "step.main-guard", "step.free-ram"),
        source="https://github.com/xuebinqin/BASNet/issues/32",
    ),
    KnownError(
        id="torch-torchvision-mismatch",
        cause=Cause.TENSORFLOW_BROKEN,
        framework=Framework.PYTORCH,
        patterns=(
            "operator torchvision::nms does not exist",
            "no such operator torchvision::",
            "could not run 'torchvision::[a-z_]{3,24}' with arguments from the 'cuda'",
            r"runtimeerror: couldn't load custom c\+\+ ops",
            "pytorch and torch(?:vision|audio) were compiled with different cuda",
            "partially initialized module 'torchvision' .{0,200}?has no attribute 'extension'",
            r"torchaudio(?:\.abi3)?\.so: undefined symbol",
        ),
        sample="RuntimeError: operator torchvision::nms does not exist",
        summary="torch.torch-torchvision-mismatch",
        steps=("step.reinstall-torch", "step.torch-torchvision-mismatch-2"),
        source="https://github.com/ltdrdata/ComfyUI-Impact-Pack/issues/915",
    ),
    KnownError(
        id="torch-torchvision-functional-tensor",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(r"no module named 'torchvision\.transforms\.functional_tensor",),
        sample="ModuleNotFoundError: No module named 'torchvision.transforms.functional_tensor'",
        summary="torch.torch-torchvision-functional-tensor",
        steps=(
            "step.torch-torchvision-functional-tensor-1",
            "step.torch-torchvision-functional-tensor-2",
            "step.torch-torchvision-functional-tensor-3",
        ),
        source="https://github.com/facebookresearch/pytorchvideo/issues/269",
    ),
    KnownError(
        id="torch-xformers-mismatch",
        cause=Cause.TENSORFLOW_BROKEN,
        framework=Framework.PYTORCH,
        patterns=(
            "xformers wasn't buil[dt] with cuda support",
            "no such operator xformers::",
            "no operator found for `?memory_efficient_attention",
        ),
        sample="NotImplementedError: No operator found for `memory_efficient_attention_forward` with inputs:",
        summary="torch.torch-xformers-mismatch",
        steps=("step.torch-xformers-mismatch-1", "step.torch-xformers-mismatch-2"),
        source="https://github.com/kijai/ComfyUI-DepthAnythingV2/issues/27",
    ),
    KnownError(
        id="torch-numpy-not-available",
        cause=Cause.TENSORFLOW_BROKEN,
        framework=Framework.PYTORCH,
        patterns=("runtimeerror: numpy is not available",),
        sample="RuntimeError: Numpy is not available",
        summary="torch.torch-numpy-not-available",
        steps=(Pip("install", "--upgrade", "numpy<2"), "step.torch-numpy-not-available-2"),
        source="https://github.com/pytorch/pytorch/issues/132179",
    ),
    KnownError(
        id="torch-cublaslt-clash",
        cause=Cause.LIBRARY_MISMATCH,
        framework=Framework.PYTORCH,
        patterns=(("libcublas", r"libcublas\.so\.11: (?:undefined)? symbol:? (?:cublaslt|free_gemm)"),),
        needs=(
            r"packages[/\\]torch",
            r"torch[/\\.](?:nn|utils|cuda|autograd|load|serialization|multiprocessing)",
            "import torch",
        ),
        sample=(
            "site-packages/torch/lib/../../nvidia/cublas/lib/libcublas.so.11: undefined symbol: "
            "cublasLtGetStatusString, version libcublasLt.so.11"
        ),
        summary="torch.torch-cublaslt-clash",
        steps=("step.unset-library-path", "step.torch-cublaslt-clash-2", "step.torch-cublaslt-clash-3"),
        source="https://github.com/pytorch/pytorch/issues/103832",
    ),
    KnownError(
        id="torch-nccl-clash",
        cause=Cause.LIBRARY_MISMATCH,
        framework=Framework.PYTORCH,
        patterns=(r"libtorch_cuda\.so: undefined symbol: nccl",),
        sample="ImportError: torch/lib/libtorch_cuda.so: undefined symbol: ncclCommRegister",
        summary="torch.torch-nccl-clash",
        steps=("step.torch-nccl-clash-1", "step.reinstall-torch", "step.unset-library-path"),
        source="https://github.com/pytorch/pytorch/issues/119932",
    ),
    KnownError(
        id="torch-system-cuda-in-the-way",
        cause=Cause.LIBRARY_MISMATCH,
        framework=Framework.PYTORCH,
        patterns=(
            "undefined symbol: _{0,2}nvjitlink",
            r"symbol __nvjitlink[a-z_\d]{1,40},? version libnvjitlink",
            r"cudnn version (?:incompatibility|mismatch): pytorch was compiled against [(\d]",
            r"libcudnn[a-z_]{0,30}\.so\.\d: undefined symbol",
        ),
        needs=("torch",),
        sample=(
            "RuntimeError: cuDNN version incompatibility: PyTorch was compiled against (8, 7, 0) "
            "but found runtime version (8, 6, 0)."
        ),
        summary="torch.torch-system-cuda-in-the-way",
        steps=(
            "step.unset-library-path",
            "step.torch-system-cuda-in-the-way-2",
            "step.torch-system-cuda-in-the-way-3",
        ),
        source="https://github.com/pytorch/pytorch/issues/80637",
    ),
    KnownError(
        id="torch-extension-built-for-another",
        cause=Cause.TENSORFLOW_BROKEN,
        framework=Framework.PYTORCH,
        patterns=(
            r"importerror: .{0,300}?\.so: undefined symbol: _znk?(?:3c10|2at|5torch|6caffe2)",
            r"oserror: .{0,300}?\.so: undefined symbol: _znk?(?:3c10|2at|5torch|6caffe2)",
        ),
        sample=(
            "ImportError: flash_attn_2_cuda.cpython-311-x86_64-linux-gnu.so: undefined symbol: "
            "_ZN3c104cuda9SetDeviceEi"
        ),
        summary="torch.torch-extension-built-for-another",
        steps=(
            "step.torch-extension-built-for-another-1",
            "step.torch-extension-built-for-another-2",
            "step.torch-extension-built-for-another-3",
        ),
        source="https://github.com/Dao-AILab/flash-attention/issues/940",
    ),
    KnownError(
        id="torch-rnn-backward-in-eval",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("backward(?:_input)? can only be called in training mode",),
        sample="RuntimeError: cudnn RNN backward can only be called in training mode",
        summary="torch.torch-rnn-backward-in-eval",
        steps=("step.torch-rnn-backward-in-eval-1", "step.torch-rnn-backward-in-eval-2"),
        source="https://github.com/wiseodd/controlled-text-generation/issues/24",
    ),
    KnownError(
        id="torch-cudnn-non-contiguous",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("if you passed in a non-contiguous input",),
        sample=(
            "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_SUPPORTED. This error may appear if you "
            "passed in a non-contiguous input."
        ),
        summary="torch.torch-cudnn-non-contiguous",
        steps=("step.torch-cudnn-non-contiguous-1", "step.torch-cudnn-non-contiguous-2", "step.cudnn-off"),
        source="https://github.com/loeweX/Greedy_InfoMax/issues/3",
    ),
    KnownError(
        id="torch-no-cudnn-algorithm",
        cause=Cause.OUT_OF_MEMORY,
        strength=Strength.FAIR,
        framework=Framework.PYTORCH,
        patterns=(
            "unable to find a valid cudnn algorithm",
            "no valid convolution algorithms available in cudnn",
        ),
        sample="RuntimeError: Unable to find a valid cuDNN algorithm to run convolution",
        summary="torch.torch-no-cudnn-algorithm",
        steps=("step.torch-no-cudnn-algorithm-1", "step.reinstall-torch", "step.cudnn-off"),
        source="https://github.com/ultralytics/yolov5/issues/11250",
    ),
    KnownError(
        id="torch-no-cudnn-engine",
        cause=Cause.LIBRARY_MISMATCH,
        strength=Strength.FAIR,
        framework=Framework.PYTORCH,
        patterns=("unable to find an engine to execute",),
        sample="RuntimeError: GET was unable to find an engine to execute this computation",
        summary="torch.torch-no-cudnn-engine",
        steps=("step.unset-library-path", "step.reinstall-torch", "step.torch-no-cudnn-engine-3"),
        source="https://github.com/pytorch/pytorch/issues/102535",
    ),
    KnownError(
        id="torch-nccl-on-windows",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("distributed package doesn't have nccl",),
        sample="RuntimeError: Distributed package doesn't have NCCL built in",
        summary="torch.torch-nccl-on-windows",
        steps=(
            "step.torch-nccl-on-windows-1",
            "step.torch-nccl-on-windows-2",
            "step.torch-nccl-on-windows-3",
        ),
        source="https://github.com/fishaudio/fish-diffusion/issues/2",
    ),
    KnownError(
        id="torch-libuv-on-windows",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=("use_libuv was requested but",),
        sample="RuntimeError: use_libuv was requested but PyTorch was build without libuv support",
        summary="torch.torch-libuv-on-windows",
        steps=(
            "step.torch-libuv-on-windows-1",
            "step.torch-libuv-on-windows-2",
            "step.torch-libuv-on-windows-3",
        ),
        source="https://github.com/tanshuai0219/EDTalk/issues/24",
    ),
    KnownError(
        id="torch-compile-fails",
        cause=Cause.NOT_A_GPU_PROBLEM,
        framework=Framework.PYTORCH,
        patterns=(
            "cannot find a working triton installation",
            r"runtimeerror: windows not yet supported for torch\.compile",
            "too old to be supported by the triton",
            (
                "runtimeerror: (?:dynamo is not supported on python|failed to find c compiler|compiler: "
                "cl is not found)"
            ),
        ),
        sample="RuntimeError: Cannot find a working triton installation.",
        summary="torch.torch-compile-fails",
        steps=("step.torch-compile-fails-1", "step.torch-compile-fails-2", "step.torch-compile-fails-3"),
        source="https://github.com/analogdevicesinc/ai8x-training/issues/329",
    ),
    KnownError(
        id="torch-extension-cuda-differs",
        cause=Cause.LIBRARY_MISMATCH,
        framework=Framework.PYTORCH,
        patterns=(r"detected cuda version \([\d.]{2,6}\) mismatches the version",),
        sample=(
            "The detected CUDA version (11.8) mismatches the version that was used to compile\n"
            "PyTorch (12.1)."
        ),
        summary="torch.torch-extension-cuda-differs",
        steps=(
            "step.torch-extension-cuda-differs-1",
            "step.torch-extension-cuda-differs-2",
            "step.torch-extension-cuda-differs-3",
        ),
        source="https://github.com/vllm-project/vllm/issues/1453",
    ),
    KnownError(
        id="torch-extension-needs-cuda-home",
        cause=Cause.LIBRARY_MISSING,
        framework=Framework.PYTORCH,
        patterns=(
            "oserror: cuda_home environment variable is not set",
            "missingcudaexception: cuda_home does not exist",
        ),
        sample="OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.",
        summary="torch.torch-extension-needs-cuda-home",
        steps=("step.torch-extension-needs-cuda-home-1", "step.torch-extension-needs-cuda-home-2"),
        source="https://github.com/conda/conda/issues/7757",
    ),
    KnownError(
        id="torch-fbgemm-lacks-libomp",
        cause=Cause.TENSORFLOW_BROKEN,
        framework=Framework.PYTORCH,
        patterns=(
            ("fbgemmdll", r"winerror 126\].{0,400}?fbgemm\.dll"),
            r"libomp140\.x86_64\.dll (?:was not found|is missing)",
        ),
        sample=(
            "OSError: [WinError 126] The specified module could not be found. Error loading "
            '"torch\\lib\\fbgemm.dll" or one of its dependencies.'
        ),
        summary="torch.torch-fbgemm-lacks-libomp",
        steps=("step.torch-fbgemm-lacks-libomp-1", "step.torch-fbgemm-lacks-libomp-2", "step.visual-c"),
        source="https://github.com/kohya-ss/sd-scripts/issues/1597",
    ),
    KnownError(
        id="torch-dll-initialisation",
        cause=Cause.TENSORFLOW_BROKEN,
        framework=Framework.PYTORCH,
        patterns=(r"winerror 1114\].{0,400}?torch[/\\]{1,2}lib[/\\]{1,2}(?:c10|torch_|shm)",),
        sample=(
            "OSError: [WinError 1114] A dynamic link library (DLL) initialization routine failed. "
            'Error loading "torch\\lib\\c10.dll"'
        ),
        summary="torch.torch-dll-initialisation",
        steps=("step.torch-dll-initialisation-1", "step.visual-c", "step.torch-dll-initialisation-3"),
        source="https://github.com/JiaxinWang123/StoManager1/issues/50",
    ),
    KnownError(
        id="torch-dll-clash",
        cause=Cause.TENSORFLOW_BROKEN,
        framework=Framework.PYTORCH,
        patterns=(
            (
                r"winerror (?:182|127)\].{0,400}?torch[/\\]{1,2}lib[/\\]{1,2}(?:fbgemm|shm|caffe2|torch_|"
                "nvfuser)"
            ),
        ),
        sample=(
            "OSError: [WinError 182] The operating system cannot run %1. Error loading "
            '"torch\\lib\\fbgemm.dll" or one of its dependencies.'
        ),
        summary="torch.torch-dll-clash",
        steps=("step.torch-dll-clash-1", "step.torch-dll-clash-2", "step.fresh-environment"),
        source="https://github.com/robotology/robotology-superbuild/pull/1702",
    ),
    KnownError(
        id="torch-mkl-too-new",
        cause=Cause.TENSORFLOW_BROKEN,
        framework=Framework.PYTORCH,
        patterns=("undefined symbol: ijit_",),
        sample="ImportError: libtorch_cpu.so: undefined symbol: iJIT_NotifyEvent",
        summary="torch.torch-mkl-too-new",
        steps=("step.torch-mkl-too-new-1", "step.torch-mkl-too-new-2"),
        source="https://github.com/pytorch/pytorch/issues/123097",
    ),
    KnownError(
        id="torch-dll-general",
        cause=Cause.TENSORFLOW_BROKEN,
        strength=Strength.FAIR,
        framework=Framework.PYTORCH,
        patterns=(
            r"winerror (?:126|127|182|193|1114)\].{0,400}?torch[/\\]{1,2}lib[/\\]{1,2}(?!cu)",
            r"from torch\._c import \*.{0,120}?dll load failed",
        ),
        sample=(
            "OSError: [WinError 126] The specified module could not be found. Error loading "
            '"torch\\lib\\shm.dll" or one of its dependencies.'
        ),
        summary="torch.torch-dll-general",
        steps=("step.visual-c", "step.torch-dll-general-2", "step.torch-dll-general-3"),
        source="https://github.com/ultralytics/ultralytics/issues/12993",
    ),
)
