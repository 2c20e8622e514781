"""What the reader looks for.

A console folds lines anywhere, and a paste may lose them all, so patterns run over text that is in lower
case and has no blanks, line ends or ">". The blanks in a pattern are only for the eye. "§" stands for a gap
between two digits, the one gap that is kept.

A pattern is tried only where the letters of its opening literal occur. One that does not open with a literal
is written as (letters, pattern). Every repeat is bounded, which keeps the reader's time linear.
"""

LIBRARY = r"(lib[a-z_+\-]{1,30}\.so(?:\.\d{1,2}){0,3}|[a-z][a-z_\d]{2,36}\.dll)"
FOLDER = r"(?:[^'\"]{0,200}?[/\\])??"
SIZE = r"(\d{1,6}(?:\.\d{1,3})? [kmg]i?b)"
DRIVER = r"(\d{3}\.\d{1,3}(?:\.\d{1,2})?)"
CAPABILITY = r"(\d{1,2}\.\d)"
NAME = r"([a-z][a-z\d§()\-./]{2,50}?)"
TIME = r"(\d\d:\d\d:\d{2,10})\.\d{6}"
CUDNN_HANDLE = r"could not create cudnn handle: cudnn_status_"

PATTERNS: dict[str, list[str | tuple[str, str]]] = {
    # Who printed the log, and where.
    "tensorflow": [
        "tensorflow",
        "keras",
        "blas gemm",
        "blas sgemm",
        "blas xgem",
        "/device:gpu:",
        "physicaldevice",
    ],
    "pytorch": [r"torch[/\\.]", "pytorch install", "when calling `?cublas", "cuda out of memory"],
    "jax": ["jaxlib", r"jax[/\\._]", "no gpu/tpu found", "xlaruntimeerror"],
    "windows": [r"dll\b", "on win32", r"python\.exe", r"lib\\site-packages", "wddm", "win_amd64"],
    "tensorflow-version": [
        r"tensorflow (?:[-_][gc]pu)? (?:==|-|:|=)? v?([012]\.\d{1,2}\.\d)",
        r"tensorflow version (?:\(use command below\)|is)? [:=]? v?([012]\.\d{1,2})",
        r"tensorflow (?:-gpu)? ==([012]\.\d{1,2})",
        r"tf version [:=]? v?([012]\.\d{1,2})",
    ],
    "cuda10-era": ["tensorflow_core", r"\(0\) internal: blas s?gemm launch failed"],
    "old-blas-wording": ["blas s?gemm launch failed"],
    "python-version": [r"python (\d\.\d{1,2})(?:\.\d{1,2}[a-z\d]{0,3}[(|]|/(?:site|dist)-packages)"],
    "driver-version": [
        "driver version: " + DRIVER,
        "kernel reported version is: " + DRIVER,
    ],
    "cudnn-version": [r"loaded cudnn version (\d{4,5})"],
    "opened": [r"successfully opened (?:dynamic|cuda) library " + LIBRARY],
    "package-path": [r"site-packages[/\\](?:tensorflow|keras|torch|jax)"],
    "interpreter": [r"python\.exe", r"bin/python"],
    "frame": [
        r"file \"((?:(?!-packages[/\\]|[/\\]lib[/\\]|<frozen|__autograph)[^\"]){1,260})\", line (\d{1,6})",
        (r"cellin", r"(cell in \[\d{1,5}\]), line (\d{1,6})"),
        ("ipythoninput", r"<(ipython-input-\d{1,5})-[0-9a-f]{12} in .{0,400}?---(\d{1,5})"),
    ],
    "startup-step": [
        (
            anchor,
            TIME + r"(?=(?:(?!\d\d:\d\d:\d\d).){0,120}?" + words + r".{0,90}?" + TIME + ")",
        )
        for anchor, words in [
            ("addingvisiblegpu", "adding visible gpu"),
            ("successfullyopened", "library (?:lib)?cu(?:blas|dnn)"),
        ]
    ],
    # The cards and their memory.
    "card": [
        "name: " + NAME + r" major: (\d{1,2}) minor: (\d)",
        "name: " + NAME + " computecapability: " + CAPABILITY,
        r"streamexecutor device \(\d\): " + NAME + ", compute capability " + CAPABILITY,
        r"name: " + NAME + r", pci bus id: [0-9a-f:.]{7,18}(?:, compute capability: " + CAPABILITY + ")?",
    ],
    "card-name": [
        ("rtx", r"((?:quadro)?rtx (?:pro|a)? \d{4} (?:ti|ada)?)"),
        ("gtx", r"(gtx \d{3,4} (?:ti)?)"),
        ("geforce", r"(geforce (?:gt|mx)? \d{3,4} (?:mx?)?)"),
        ("tesla", r"(tesla [kmptv]\d{1,3})"),
        ("nvidia", r"(nvidia [ah]100)"),
    ],
    "card-memory": [f"total memory: {SIZE} free memory: {SIZE}", f"devicememorysize: {SIZE}"],
    "smi-row": [
        ("mib", r"\| (\d{1,2}) ([a-z][^|]{2,40}?) (?:on|off|wddm|tcc) \|[^|]{5,40}\|[^|]{0,12}\|"
         r"\|[^|]{5,40}\| (\d{1,6}) mib / (\d{1,6}) mib"),
    ],
    "smi-process": [
        ("mib", r"\| \d{1,2} (?:n/a n/a|§) (\d{1,8}) (?:c\+g|c) ([^|]{2,80}?)§?(\d{1,6}) mib \|"),
    ],
    "device-created": [
        r"created (?:tensorflow)? device \(?[/a-z:\d_]{0,50}gpu:\d{1,2} with (\d{1,6}) mb memory",
        r"creating tensorflow device \(/(?:device:)?gpu:\d",
    ],
    "gpu-listed": [r"physical_device:gpu:\d", r"num gpus available: [1-9]", r"found gpu at: /device"],
    "no-gpu-listed": [
        r"\[physicaldevice\(name='/physical_device:cpu:0', device_type='cpu'\)\]",
        r"num gpus available: 0",
        r"gpu device not found",
        r"no gpu/tpu found",
        r"list_physical_devices\(['\"]gpu['\"]\)\)? \[\]",
        r"is_gpu_available\(\)\)? false",
        r"cuda\.is_available\(\) is false",
    ],
    "progress": [
        r"s/(?:step|sample) - (?:loss|acc)",
        r"finished with exit code 0",
        r"epoch \d{1,4}.{0,30}loss",
    ],
    # cuBLAS and cuDNN.
    "blas-failed": [
        r"blas [sxdh]?gem[mv](?:batched|stridedbatched)? launch failed",
        r"without blas support",
        r"no blas support",
        r"failed to initialize blas support",
    ],
    "shape": [("launchfailed", r"m=(\d{1,10}), n=(\d{1,10}), k=(\d{1,10})")],
    "blas-handle": [
        r"failed to create cublas(?:lt)? handle: (?:cublas_status_|the )?"
        r"(alloc_failed|not_initialized|resource allocation failed|library was not initialized|)",
        r"cublas_status_(alloc_failed|not_initialized) when calling",
    ],
    "blas-routine": [
        r"cublas_status_(execution_failed|internal_error|not_supported|invalid_value|arch_mismatch"
        r"|mapping_error)"
    ],
    "dnn-handle": [
        CUDNN_HANDLE + "(alloc_failed|internal_error|not_initialized)",
        r"cudnn error: cudnn_status_(alloc_failed|internal_error|not_initialized)",
    ],
    "dnn-routine": [r"cudnn_status_(execution_failed|mapping_error|arch_mismatch)"],
    "dnn-failed": [
        "failed to get convolution algorithm",
        "dnn library is not found",
        "dnn library initialization failed",
        "no dnn in stream executor",
        "no dnn support for stream",
        "fail to find the dnn implementation",
        "no algorithm worked",
        "cudnn launch failure",
        "unable to find a valid cudnn algorithm",
    ],
    "solver-handle": [
        r"cusolverdncreate\(",
        "failed to create cusolverdn",
        "failed to make cufft batched plan",
    ],
    "cudnn-mismatch": [
        r"loaded runtime cudnn library: (\d{1,5}(?:\.\d{1,2}){0,2}).{0,40}? but source was compiled with:? "
        r"(\d{1,5}(?:\.\d{1,2}){0,2})",
        r"cudnn version incompatibility",
        r"cudnn version mismatch",
    ],
    "symbol-mismatch": [
        r"undefined symbol: (?:cublas|cudnn|cuda|cusparse|cusolver|__nvjitlink|nccl|free_gemm)",
        r"libcu[a-z_]{2,20}\.so[.\d]{0,9}: undefined symbol",
        r"version `?libcu[a-z]{2,12}\.so[.\d]{0,9}'? not found",
        r"symbol cu(?:blas|dnn)[a-z_\d]{1,50},? version libcu",
        r"found cu[a-z]{2,6} version \d{1,6}, but jax was built against",
        r"cudnn_status_(?:version_mismatch|sublibrary_version_mismatch)",
    ],
    # Memory.
    "tensor-oom": [
        r"oom when allocating tensor (?:with|of) shape \[([\d,]{0,80})\]",
        "cuda out of memory",
        "out of memory while trying to allocate",
        "resourceexhaustederror",
        "resource_exhausted: (?:out of memory|failed to allocate)",
        "dst tensor is not initialized",
        r"ran out of memory trying to allocate [\d.]{1,9}[kmg]i?b \(rounded to",
    ],
    "host-oom": [r"by allocator (?:cpu|mklcpu)", "memoryerror", "std::bad_alloc", "paging file is too small"],
    "torch-memory": [
        rf"total capaci?ty.{{0,3}}?{SIZE} of which (?:{SIZE}|0 bytes) is free.{{0,400}}?memory {SIZE} is"
        rf" allocated",
        ("totalcapacity", rf"{SIZE} total capacity; (){SIZE} already allocated"),
    ],
    "allocation-refused": [
        r"failed to allocate [\d.]{1,9}[kmg]i?b? \(\d{1,14} bytes\).{0,60}?cuda_error_out_of_memory",
    ],
    "context-oom": [
        r"cudeviceprimaryctxretain: cuda_error_out_of_memory",
        r"cuctxcreate: cuda_error_out_of_memory",
        r"implicit initialization on gpu:\d{1,2} failed\. status: out of memory",
        r"cudasetdevice\(\) on gpu:\d{1,2} failed\. status: out of memory",
        r"failed initializing streamexecutor .{0,120}?out_of_memory",
        r"devices are busy or unavailable",
        r"device\(s\) is/are busy or unavailable",
        r"cuda_error_device_unavailable",
        r"cuda error: out of memory",
    ],
    # The card against the build.
    "below-minimum": [
        r"minimum required cuda capability is " + CAPABILITY,
        r"pytorch no longer supports this gpu because it is too old",
    ],
    "no-kernel": [
        "no kernel image is available",
        "device kernel image is invalid",
        "cuda_error_no_binary_for_gpu",
        "invalid device function",
    ],
    "torch-architecture": [
        r"with cuda capability sm_(\d{2,3}) is not compatible .{0,160}? capabilities sm_(\d{2})",
    ],
    "unknown-architecture": [
        "cuda_error_invalid_ptx",
        r"value '?sm_\d{2,3}a?'? is not defined for option",
        r"does not support target '?sm_",
        r"unknown compute capability \(",
    ],
    "compiling": ["was not built with cuda kernel binaries compatible with compute capability " + CAPABILITY],
    "launch-timeout": ["cuda_error_launch_timeout", "the launch timed out and was terminated"],
    "launch-fault": [
        "cuda_error_(?:launch_failed|illegal_address|illegal_instruction|misaligned_address)",
        "unspecified launch failure",
        "illegal memory access",
        "unexpected event status: 1",
    ],
    "card-lost": [
        "gpu is lost",
        "fallen off the bus",
        "cuda_error_ecc_uncorrectable",
        "uncorrectable ecc error",
        "unable to determine the device handle for gpu",
    ],
    # The driver.
    "driver-insufficient": [
        "driver version is insufficient",
        "cudaerrorinsufficientdriver",
        "nvidia driver on your system is too old",
        "cuda_error_unsupported_ptx_version",
        "ptx was compiled with an unsupported toolchain",
    ],
    "driver-suspected": ["possibly insufficient driver version"],
    "driver-mismatch": [
        "driver/library version mismatch",
        "does not match dso version",
        "cuda_error_system_driver_mismatch",
        "cuda_error_compat_not_supported_on_device",
        "unsupported display driver / cuda driver combination",
        "forward compatibility was attempted",
    ],
    "driver-unresponsive": [
        r"cuinit: .{0,60}?cuda_error_(?:unknown|not_initialized|system_not_ready|invalid_device|not_found)",
        r"cuinit: .{0,60}?unknown error \((?!303|-1|34)",
        "couldn't communicate with the nvidia driver",
        "cuda unknown error",
    ],
    "driver-absent": [
        "kernel driver does not appear to be running",
        "no nvidia gpu device is present",
        r"cuinit: .{0,60}?unknown error \((?:303|-1|34)\)",
        "found no nvidia driver",
        "unable to find libcuda\\.so dso",
    ],
    "no-device": [
        "cuda_error_no_device",
        "no cuda-capable device is detected",
        "no cuda gpus are available",
    ],
    "driver-agrees": ["kernel version seems to match dso"],
    "visible-devices": [
        r"cuda_visible_devices (?:['\"]\])? (?:=|is set to)"
        r" (?:['\"]([^'\"]{0,50})['\"]|(-1|/gpu:\d|\d(?:,\d){0,7}))",
        r"cuda_visible_devices is set to an empty string()",
    ],
    "device-refused": [
        r"explicitly assigned to ([/a-z:\d_]{0,60}?gpu:\d{1,2}) but available devices are \[(.{0,700}?)\]",
        r"could not satisfy explicit device specification '([/a-z:\d_]{0,60}?gpu:\d{1,2})' because no"
        r" devices "
        r"matching .{0,80}?available devices: ((?:/[/a-z:\d_]{0,60}?pu:\d,?){0,12})",
        r"multi_gpu_model` with .{0,200}?(gpu:\d{1,2})'\]\. however this machine only has: \[(.{0,400}?)\]",
    ],
    "device-invalid": [
        "invalid device ordinal",
        "visible_device_list' listed an invalid",
        r"unknown device: /job",
        r"device:gpu:\d{1,2} unknown device",
        "no supported kernel for gpu devices is available",
    ],
    # Libraries and the installation.
    "missing": [
        r"could not (?:load dynamic|dlopen) library '" + FOLDER + LIBRARY + "'",
        r"couldn't open cuda library " + LIBRARY,
        r"could not (?:locate|load library|find ') " + LIBRARY,
        r"could not find the dll\(s\) '" + LIBRARY,
        r"error loading \"" + FOLDER + LIBRARY + '"',
        ("cannotopensharedobject", r"(lib(?:(?!lib)[a-z_+\-]){1,30}\.so(?:\.\d{1,2}){0,3}): cannot open"
         r" shared object"),
    ],
    "gpu-skipped": ["cannot dlopen some gpu libraries", "skipping registering gpu devices"],
    "runtime-absent": ["could not find cuda drivers on your machine", "error loading cuda libraries"],
    "libdevice": [
        "can't find libdevice directory",
        "libdevice not found at",
        "libdevice is required by this hlo module",
    ],
    "compiler-failed": [
        "jit compilation failed",
        "no ptx compilation provider is available",
        "failed to launch ptxas",
    ],
    "cpu-build": [
        "torch not compiled with cuda enabled",
        "cuda-enabled jaxlib is not installed",
        "gpu support is not available on native windows",
        r"is_built_with_cuda\(\)\)? :? false",
        r"built with cuda [:?]? false",
        r"packages[/\\]tensorflow[-_](?:cpu|intel)",
        r"tensorflow_(?:cpu|intel)-2\.\d{1,2}\.\d",
    ],
    "not-installed": [
        r"no module named '?tensorflow(?:'|(?![a-z_.]))",
        "no matching distribution found for tensorflow",
    ],
    "protobuf": [
        "descriptors cannot (?:not)? be created directly",
        r"cannot import name '(?:builder|runtime_version)' from 'google\.protobuf",
        "protobuf gencode/runtime",
    ],
    "numpy": [
        "_array_api not found",
        "module compiled against api version",
        "module that was compiled using numpy 1",
        r"numpy\.(?:core\.)?(?:_multiarray_umath|multiarray|umath) failed to import",
        r"numpy\.dtype size changed, may indicate binary incompatibility\. expected",
        r"module 'numpy' has no attribute '(?:object|bool|typedict)'",
        r"cannot convert a symbolic (?:tf\.)?tensor \([^)]{0,80}strided_slice",
    ],
    "h5py": [r"str' object has no attribute 'decode'"],
    "no-avx": [
        r"illegal instruction(?!was)",
        "compiled to use avx2? instructions, but these aren't available",
    ],
    "dll-load": ["dll load failed"],
    "dll-init": ["initialization routine failed"],
    "import-failed": [
        "failed to load the native tensorflow runtime",
        r"no module named '?(?:tensorflow\.python|_pywrap_tensorflow)",
        r"cannot import name .{1,50}? from '(?:tensorflow\.python|tensorflow\.compat|keras\.src)",
        r"version `(?:glibc|glibcxx|cxxabi)_[\d.]{1,8}' not found",
    ],
    # The user's own code.
    "code-error": [
        ("error", r"((?:value|type|attribute|name|key|index|syntax|indentation|zerodivision|filenotfound|"
         r"modulenotfound|import|assertion|unicodedecode|permission|unboundlocal|notimplemented)error):"),
    ],
    "data-error": [
        "received a label value of",
        "incompatible shapes:",
        "matrix size-incompatible",
        "logits and labels must",
        "you must feed a value for placeholder",
        "input to reshape is a tensor with",
        r"indices\[[\d,]{1,30}\] = -?\d{1,12} is not in",
        "attempting to use uninitialized value",
        "shapes cannot be multiplied",
        "device-side assert triggered",
        "expected all tensors to be on the same device",
        "required broadcastable shapes",
        "dimensions of inputs should match",
        "not found in checkpoint",
        "failed to find any matching files for",
        "unknown image file format",
    ],
    "other-error": [r"traceback \(most recent call last\)", "segmentation fault", "core dumped", "check"
        " failed:",
                    "exit code -?[1-9]", "kernel (?:died|appears to have died|crashed)"],
    # Alarming, and harmless.
    "harmless-abort": [r"does not indicate an error and you can ignore this message"],
    "harmless-numa": [
        "numa node read from sysfs",
        "could not open file to read numa node",
        "could not identify numa",
    ],
    "harmless-tensorrt": ["tf-trt warning", "libnvinfer"],
    "harmless-factory": [r"unable to register cu[a-z]{3,4} factory", "computation placer already registered"],
    "harmless-cpu": [
        "onednn custom operations are on",
        "your cpu supports instructions that",
        "tensorflow binary is optimized",
        "wasn't compiled to use (?:sse|avx|fma)",
    ],
    "harmless-allocator": ["this is not a failure"],
    "harmless-ptxas": ["relying on driver to perform ptx compilation"],
    "harmless-absl": [r"all log messages before absl::initializelog"],
}  # fmt: skip
