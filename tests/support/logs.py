"""Logs written for these tests, in TensorFlow's, PyTorch's and JAX's wording."""

BLAS_940M = r"""2026-03-02 10:15:01.104211: I tensorflow/core/common_runtime/gpu/gpu_device.cc:940] Found device 0 with properties:
name: GeForce 940M
major: 5 minor: 0 memoryClockRate (GHz) 1.176
Total memory: 2.00GiB
Free memory: 1.66GiB
2026-03-02 10:15:01.104388: I tensorflow/core/common_runtime/gpu/gpu_device.cc:1030] Creating TensorFlow device (/gpu:0)
2026-03-02 10:15:02.551920: E tensorflow/stream_executor/cuda/cuda_blas.cc:365] failed to create cublas handle: CUBLAS_STATUS_ALLOC_FAILED
Traceback (most recent call last):
  File "D:\homework\mnist.py", line 41, in <module>
    model.fit(x, y, batch_size=20)
  File "C:\Users\student\Anaconda3\envs\tf\lib\site-packages\tensorflow\python\client\session.py", line 1152, in _do_call
    raise type(e)(node_def, op, message)
InternalError: Blas GEMM launch failed : a.shape=(20, 400), b.shape=(400, 800), m=20, n=800, k=400
"""  # noqa: E501

_CREATED = "I gpu_device.cc:1616] Created device /job:localhost/replica:0/task:0/device:GPU:0 with {} MB memory:  -> device: 0, name: {}, pci bus id: 0000:01:00.0, compute capability: {}\n"  # noqa: E501
HEALTHY = _CREATED.format(5400, "NVIDIA GeForce RTX 2070", "7.5")
# Each kind of failure that a log can decide, with its cause.
DECIDABLE = {
    "no room for cuBLAS": ("memory-preallocated", BLAS_940M),
    "a small grant": (
        "memory-held-by-other-process",
        _CREATED.format(112, "NVIDIA GeForce RTX 3080", "8.6")
        + "E cuda_blas.cc:226] failed to create cublas handle: CUBLAS_STATUS_NOT_INITIALIZED\n",
    ),
    "a full card in nvidia-smi": (
        "memory-held-by-other-process",
        "E cuda_dnn.cc:329] Could not create cudnn handle: CUDNN_STATUS_INTERNAL_ERROR\n"
        "|   0  GeForce GTX 1080    Off  | 00000000:01:00.0  On |                  N/A |\n"
        "| 27%   41C    P8    10W / 180W |   7900MiB /  8116MiB |      0%      Default |\n",
    ),
    "a large batch": (
        "out-of-memory",
        HEALTHY
        + "ResourceExhaustedError: OOM when allocating tensor with shape[256,64,224,224] and type float\n",
    ),
    "PyTorch out of memory": (
        "out-of-memory",
        "torch.cuda.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB (GPU 0; 8.00 GiB total "
        "capacity; 6.50 GiB already allocated; 0 bytes free)\n",
    ),
    "CUDA 10 on Ampere": (
        "gpu-too-new",
        "I dso_loader.cc:44] Successfully opened dynamic library cublas64_100.dll\n"
        + _CREATED.format(9000, "GeForce RTX 3060", "8.6")
        + "E cuda_blas.cc:428] failed to run cuBLAS routine: CUBLAS_STATUS_EXECUTION_FAILED\n",
    ),
    "PyTorch on a newer card": (
        "gpu-too-new",
        "NVIDIA GeForce RTX 5070 with CUDA capability sm_120 is not compatible with the current PyTorch "
        "installation.\nThe current PyTorch install supports CUDA capabilities sm_50 sm_60 sm_90.\n",
    ),
    "Kepler": (
        "gpu-too-old",
        "I gpu_device.cc:1717] Ignoring visible gpu device (device: 0, name: GeForce GT 750M, pci bus id: "
        "0000:01:00.0, compute capability: 3.0). The minimum required Cuda capability is 3.5.\n",
    ),
    "an old driver": (
        "driver-too-old",
        "InternalError: cudaGetDevice() failed. Status: CUDA driver version is "
        "insufficient for CUDA runtime version\n",
    ),
    "an updated driver": ("driver-broken", "Failed to initialize NVML: Driver/library version mismatch\n"),
    "no cuDNN": (
        "library-missing",
        "W dso_loader.cc:64] Could not load dynamic library 'cudnn64_8.dll'; "
        "dlerror: cudnn64_8.dll not found\n"
        "W gpu_device.cc:1850] Cannot dlopen some GPU libraries.\nSkipping registering GPU devices...\n",
    ),
    "no libdevice": (
        "library-missing",
        HEALTHY
        + "error: Can't find libdevice directory ${CUDA_DIR}/nvvm/libdevice\nJIT compilation failed.\n",
    ),
    "the wrong cuDNN": (
        "library-mismatch",
        "E0000 00:00:1766000000.000001 41 cuda_dnn.cc:522] Loaded runtime CuDNN "
        "library: 9.1.0 but source was "
        "compiled with: 9.3.0.\n",
    ),
    "JAX with an old cuDNN": (
        "library-mismatch",
        "jaxlib: CUDA backend failed to initialize: Found cuDNN version 8500, but "
        "JAX was built against version 8906\n",
    ),
    "a device name in the variable": (
        "gpu-hidden",
        "os.environ['CUDA_VISIBLE_DEVICES'] = '/gpu:0'\nE cuda_driver.cc:406] failed call to cuInit: "
        "CUDA_ERROR_NO_DEVICE\n",
    ),
    "a second card": (
        "wrong-device",
        "InvalidArgumentError: Cannot assign a device for operation a: was "
        "explicitly assigned to /device:GPU:1 but "
        "available devices are [ /job:localhost/replica:0/task:0/device:CPU:0, "
        "/job:localhost/replica:0/task:0/device:GPU:0 ].\n",
    ),
    "Windows after 2.10": (
        "cpu-only-build",
        "Python 3.12.4 (main) [MSC v.1929 64 bit (AMD64)] on "
        "win32\ntensorflow==2.17.0\nNum GPUs Available:  0\n",
    ),
    "the watchdog": (
        "gpu-timeout",
        HEALTHY + "failed to synchronize the stop event: CUDA_ERROR_LAUNCH_TIMEOUT\n",
    ),
    "a lost card": (
        "gpu-fault",
        "Unable to determine the device handle for GPU 0000:01:00.0: GPU is lost.\n",
    ),
    "protobuf 4": (
        "tensorflow-broken",
        "tensorflow\nTypeError: Descriptors cannot not be created directly.\n",
    ),
    "no driver and no card": (
        "no-gpu",
        "W dso_loader.cc:64] Could not load dynamic library 'nvcuda.dll'; dlerror: nvcuda.dll not found\n"
        "W cuda_driver.cc:269] failed call to cuInit: UNKNOWN ERROR (303)\n",
    ),
    "a bug after warnings": (
        "not-a-gpu-problem",
        "W tensorflow] Could not load dynamic library 'libnvinfer.so.7'\n"
        + HEALTHY
        + "Traceback (most recent "
        'call last):\n  File "train.py", line 12, in <module>\nValueError: Shapes '
        "(32, 1) and (32, 10) differ\n",
    ),
}
