"""The kinds of thing that a log can show. resources/signs has the wordings of each."""

from gemmgui.model.ids import Id


class Sign(Id):
    # Who printed the log, and where.
    TENSORFLOW = "tensorflow"
    PYTORCH = "pytorch"
    JAX = "jax"
    WINDOWS = "windows"
    WINDOWS_NAMED = "windows-named"
    LINUX = "linux"
    LINUX_NAMED = "linux-named"
    TENSORFLOW_VERSION = "tensorflow-version"
    CUDA10_ERA = "cuda10-era"
    BEFORE_2 = "before-2"
    OLD_BLAS_WORDING = "old-blas-wording"
    YEAR = "year"
    PYTHON_VERSION = "python-version"
    DRIVER_VERSION = "driver-version"
    CUDNN_VERSION = "cudnn-version"
    OPENED = "opened"
    PACKAGE_PATH = "package-path"
    INTERPRETER = "interpreter"
    FRAME = "frame"
    STARTUP_STEP = "startup-step"
    # Where one run ends and the next begins.
    PROMPT = "prompt"
    RUN_START = "run-start"
    RUN_END = "run-end"
    TRACEBACK = "traceback"
    SAME_RUN = "same-run"
    AT_EXIT = "at-exit"
    AFTERMATH = "aftermath"
    # The cards and their memory.
    CARD = "card"
    CARD_NAME = "card-name"
    CARD_MEMORY = "card-memory"
    SMI_ROW = "smi-row"
    SMI_PROCESS = "smi-process"
    DEVICE_CREATED = "device-created"
    GPU_LISTED = "gpu-listed"
    XLA_GPU = "xla-gpu"
    NO_GPU_LISTED = "no-gpu-listed"
    GROWTH_ON = "growth-on"
    PROGRESS = "progress"
    # cuBLAS and cuDNN.
    BLAS_FAILED = "blas-failed"
    SHAPE = "shape"
    BLAS_HANDLE = "blas-handle"
    BLAS_ROUTINE = "blas-routine"
    DNN_HANDLE = "dnn-handle"
    FREE_AT_HANDLE = "free-at-handle"
    DNN_ROUTINE = "dnn-routine"
    DNN_FAILED = "dnn-failed"
    RNN_FAILED = "rnn-failed"
    RNN_NODE = "rnn-node"
    SOLVER_HANDLE = "solver-handle"
    CUDNN_MISMATCH = "cudnn-mismatch"
    # Memory.
    TENSOR_OOM = "tensor-oom"
    DATA_NOT_COPIED = "data-not-copied"
    HOST_OOM = "host-oom"
    TORCH_MEMORY = "torch-memory"
    ALLOCATOR_LIMIT = "allocator-limit"
    ALLOCATION_REFUSED = "allocation-refused"
    CONTEXT_OOM = "context-oom"
    # The card against the build.
    BELOW_MINIMUM = "below-minimum"
    NO_KERNEL = "no-kernel"
    TORCH_ARCHITECTURE = "torch-architecture"
    UNKNOWN_ARCHITECTURE = "unknown-architecture"
    COMPILING = "compiling"
    LAUNCH_TIMEOUT = "launch-timeout"
    LAUNCH_FAULT = "launch-fault"
    CARD_LOST = "card-lost"
    # The driver.
    DRIVER_INSUFFICIENT = "driver-insufficient"
    DRIVER_SUSPECTED = "driver-suspected"
    DRIVER_MISMATCH = "driver-mismatch"
    DRIVER_UNRESPONSIVE = "driver-unresponsive"
    DRIVER_ABSENT = "driver-absent"
    NO_DEVICE = "no-device"
    DRIVER_AGREES = "driver-agrees"
    VISIBLE_DEVICES = "visible-devices"
    DEVICE_REFUSED = "device-refused"
    # Libraries and the installation.
    MISSING = "missing"
    FOUND_BUT_FAILED = "found-but-failed"
    IMPORT_LACKS_FILE = "import-lacks-file"
    GPU_SKIPPED = "gpu-skipped"
    RUNTIME_ABSENT = "runtime-absent"
    LIBDEVICE = "libdevice"
    COMPILER_FAILED = "compiler-failed"
    CPU_BUILD = "cpu-build"
    NO_AVX = "no-avx"
    DLL_LOAD = "dll-load"
    DLL_INIT = "dll-init"
    IMPORT_FAILED = "import-failed"
    # The user's own code.
    CODE_ERROR = "code-error"
    PLAIN_ERROR = "plain-error"
    DATA_ERROR = "data-error"
    NATIVE_ABORT = "native-abort"
    OTHER_ERROR = "other-error"
    # Alarming, and harmless. Each has the message `harmless.<the rest of its value>`.
    HARMLESS_ABORT = "harmless-abort"
    HARMLESS_GRAPH = "harmless-graph"
    HARMLESS_NUMA = "harmless-numa"
    HARMLESS_TENSORRT = "harmless-tensorrt"
    HARMLESS_FACTORY = "harmless-factory"
    HARMLESS_CPU = "harmless-cpu"
    HARMLESS_ALLOCATOR = "harmless-allocator"
    HARMLESS_PTXAS = "harmless-ptxas"
    HARMLESS_ABSL = "harmless-absl"


# cuBLAS or cuDNN did not start; one of them failed later; either of those; any work on the GPU failed.
START_FAILURES = (Sign.BLAS_HANDLE, Sign.DNN_HANDLE, Sign.SOLVER_HANDLE)
ROUTINE_FAILURES = (Sign.BLAS_ROUTINE, Sign.DNN_ROUTINE, Sign.RNN_FAILED)
MATHS_FAILURES = (*START_FAILURES, *ROUTINE_FAILURES, Sign.BLAS_FAILED, Sign.DNN_FAILED)
GPU_FAILURES = (
    *MATHS_FAILURES,
    Sign.TENSOR_OOM,
    Sign.CONTEXT_OOM,
    Sign.NO_KERNEL,
    Sign.LAUNCH_TIMEOUT,
    Sign.LAUNCH_FAULT,
)
RUN_MARKS = (Sign.PROMPT, Sign.RUN_START, Sign.RUN_END, Sign.TRACEBACK, Sign.SAME_RUN, Sign.AT_EXIT)
HARMLESS = tuple(sign for sign in Sign if sign.name.startswith("HARMLESS_"))
