"""Who printed the log, on what machine, and how far the program got."""

from gemmgui.logs.patterns.parts import CAPABILITY, DRIVER, LIBRARY, NAME, SIZE, TIME, Patterns
from gemmgui.model.signs import Sign

PATTERNS: Patterns = {
    # Who printed the log, and where.
    Sign.TENSORFLOW: [
        "tensorflow",
        "keras",
        "blas gemm",
        "blas sgemm",
        "blas xgem",
        "/device:gpu:",
        "physicaldevice",
    ],
    # Only the library's own files and names count, since a folder or an environment can be called anything.
    Sign.PYTORCH: [
        r"packages[/\\]torch(?:vision)?[/\\]",
        r"torch[/\\](?:_[a-z]{2}|(?:nn[/\\]modules|cuda|autograd)[/\\][a-z_]{1,20}\.py|csrc[/\\])",
        r"torch\.(?:_c|cuda|nn\.|load\(|tensor|device\(|backends|distributed|[a-z]{1,20}error|__version__)",
        r"aten[/\\]src[/\\]",
        "import torch",
        "pytorch (?:install|no longer supports)",
        "torch not compiled",
        "when calling `?cublas",
        "cuda out of memory",
    ],
    Sign.JAX: [
        "jaxlib",
        r"packages[/\\]jax[/\\_]",
        r"jax[/\\.]_src",
        r"jax\.(?:numpy|devices\(|errors)",
        "import jax",
        "no gpu/tpu found",
        "xlaruntimeerror",
    ],
    Sign.WINDOWS: [r"dll\b", "on win32", r"python\.exe", r"lib\\site-packages", "wddm", "win_amd64"],
    Sign.WINDOWS_NAMED: [r"windows (?:7|10|11)", r"c:\\users\\"],
    Sign.LINUX: [r"/home/[a-z]", "/usr/lib/", "ubuntu", "numa node read from sysfs", "manylinux"],
    Sign.LINUX_NAMED: ["wsl", "ubuntu", "linux", "numa node"],
    Sign.TENSORFLOW_VERSION: [
        r"tensorflow (?:[-_][gc]pu)? (?:==|-|:|=)? v?([012]\.\d{1,2}\.\d)",
        r"tensorflow version (?:\(use command below\)|is)? [:=]? v?([012]\.\d{1,2})",
        r"tensorflow (?:-gpu)? ==([012]\.\d{1,2})",
        r"tf version [:=]? v?([012]\.\d{1,2})",
        r"tf\.__version__\)? '?([012]\.\d{1,2}\.\d)",
        # Printed by itself, before the list of devices.
        ("numgpus", r"([12]\.\d{1,2}\.\d) num gpus"),
        ("physicaldevice", r"([12]\.\d{1,2}\.\d) \[physicaldevice"),
        *(("", rf"\[\](?<=([12]\.{minor}\.\d)\[\])") for minor in (r"\d", r"\d\d")),
    ],
    Sign.CUDA10_ERA: ["tensorflow_core", r"\(0\) internal: blas s?gemm launch failed"],
    Sign.BEFORE_2: [
        "see above for traceback", "creating tensorflow device", "free memory: \\d", "tf_jenkins",
        r"python[/\\]client[/\\]session\.py",
    ],
    Sign.OLD_BLAS_WORDING: ["blas s?gemm launch failed"],
    Sign.YEAR: [("gemmlaunchfailed", r"(20[1-9]\d)-[01]\d-[0-3]\d§?[012]\d:")],
    Sign.PYTHON_VERSION: [
        r"python (?:version:?)? (3\.\d{1,2})\.\d",
        r"python (\d\.\d{1,2})/(?:site|dist)-packages",
        r"python (3\d{1,2})[/\\](?:lib|site-packages|python\.exe)",
        r"python\.(3\.\d{1,2})_",  # the Microsoft Store's
        ("cpcp", r"-cp(3\d{1,2})-cp3"),
    ],
    Sign.DRIVER_VERSION: [
        "driver version: " + DRIVER,
        "kernel reported version is: " + DRIVER,
    ],
    Sign.CUDNN_VERSION: [r"loaded cudnn version (\d{4,5})"],
    Sign.OPENED: [r"successfully opened (?:dynamic|cuda) library " + LIBRARY],
    Sign.PACKAGE_PATH: [r"site-packages[/\\](?:tensorflow|keras|torch|jax)"],
    Sign.INTERPRETER: [r"python\.exe", r"bin/python"],
    Sign.FRAME: [
        r"file \"((?:(?!-packages[/\\]|[/\\]lib[/\\]|<frozen|<string|__autograph|gemmgui[/\\]probe)"
        r"[^\"]){1,260})\", line (\d{1,6})",
        (r"cellin", r"(cell in \[\d{1,5}\]), line (\d{1,6})"),
        ("ipythoninput", r"<(ipython-input-\d{1,5})-[0-9a-f]{12} in .{0,400}?---(\d{1,5})"),
    ],
    Sign.STARTUP_STEP: [
        (
            anchor,
            TIME + r"(?=(?:(?!\d\d:\d\d:\d\d).){0,120}?" + words + r".{0,90}?" + TIME + ")",
        )
        for anchor, words in [
            ("addingvisiblegpu", "adding visible gpu"),
            ("successfullyopened", "library (?:lib)?cu(?:blas|dnn)"),
        ]
    ],
    # Where one run ends and the next begins.
    Sign.PROMPT: [r"\$ python"],  # the scanner gives Windows' prompt this ending too
    Sign.RUN_START: [
        "using tensorflow backend",
        "onednn custom operations are on",
        ("dynamiclibrary", r"dso_loader\.cc:\d\d\] [a-z]{5,12} (?:load)? dynamic library '?(?:lib)?cudart"),
    ],
    Sign.RUN_END: ["process finished with exit code", r"\[done\] exited with code", "进程已结束"],
    Sign.TRACEBACK: [r"traceback \(most recent call last\)"],
    Sign.SAME_RUN: [
        "another exception occurred", "cause of the following exception", "exception in thread",
        "original traceback", r"process [a-z]{0,20}(?:process|worker)-\d", "terminated with the following",
        "compiled using numpy 1",
    ],
    Sign.AT_EXIT: ["exception ignored in", r"error in atexit\._run"],
    # How a parent reports that its child has failed. The child's own error comes before.
    Sign.AFTERMATH: [
        "childfailederror", "calledprocesserror", "processexitedexception", "brokenpipeerror:", "eoferror",
        "exited unexpectedly", "is killed by signal", "subprocess-exited-with-error", "systemexit",
    ],
    # The cards and their memory.
    Sign.CARD: [
        "name: " + NAME + r" major: (\d{1,2}) minor: (\d)",
        "name: " + NAME + " computecapability: " + CAPABILITY,
        r"streamexecutor device \(\d\): " + NAME + ", compute capability " + CAPABILITY,
        r"name: " + NAME + r", pci bus id: [0-9a-f:.]{7,18}(?:, compute capability: " + CAPABILITY + ")?",
    ],
    Sign.CARD_NAME: [
        ("rtx", r"((?:quadro)?rtx (?:pro|a)? \d{4} (?:ti|ada)?)"),
        ("gtx", r"(gtx \d{3,4} (?:ti)?)"),
        ("geforce", r"(geforce (?:gt|mx)? \d{3,4} (?:mx?)?)"),
        ("tesla", r"(tesla [kmptv]\d{1,3})"),
        ("nvidia", r"(nvidia [ah]100)"),
    ],
    Sign.CARD_MEMORY: [f"total memory: {SIZE} free memory: {SIZE}", f"devicememorysize: {SIZE}"],
    Sign.SMI_ROW: [
        ("mib", r"\| (\d{1,2}) ([a-z][^|]{2,40}?) (?:on|off|wddm|tcc) \|[^|]{5,40}\|[^|]{0,12}\|"
         r"\|[^|]{5,40}\| (\d{1,6}) mib / (\d{1,6}) mib"),
    ],
    Sign.SMI_PROCESS: [
        ("mib", r"\| \d{1,2} (?:n/a n/a|§) (\d{1,8}) (?:c\+g|c) ([^|]{2,80}?)§?(\d{1,6}) mib \|"),
    ],
    Sign.DEVICE_CREATED: [
        r"created (?:tensorflow)? device \(?[/a-z:\d_]{0,50}gpu:\d{1,2} with (\d{1,6}) mb memory",
        r"creating tensorflow device \(/(?:device:)?gpu:\d",
    ],
    Sign.GPU_LISTED: [
        r"physical_device:gpu:\d",
        r"num gpus (?:available)?: [1-9]",
        r"found gpu at: /device",
        r"device_type: \"gpu\" memory_limit",
    ],
    # XLA lists a card that the driver can reach, even when TensorFlow lacks the libraries to use it.
    Sign.XLA_GPU: [r"device:xla_gpu:\d", r"registered devices: \[cpu,(?:xla_cpu,)? xla_gpu"],
    Sign.NO_GPU_LISTED: [
        r"\[physicaldevice\(name='/physical_device:cpu:0'(?:(?!:gpu:)[^\]]){0,400}\]",
        r"\[name: \"/(?:device:)?cpu:0\"(?:(?!\"gpu\")[^\]]){0,900}\]",
        r"num gpus (?:available)?: 0",
        # In the words of the program's own print.
        r"gpus? (?:is|are)? (?:not|un) (?:available|detected|found)",
        r"gpus? (?:available|devices?|list|detected|found|count)? [:=?]? (?:\[\]|false)",
        r"gpus? (?:available|detected|found|count) [:=?] (?:0(?![\d.:,])|no(?![a-z]))",
        r"no (?:physical)? gpus? (?:devices?)? (?:was|were|is|are)? (?:available|detected|found)",
        ("", r"\[\](?:(?<=[12]\.\d\.\d\[\])|(?<=[12]\.\d\d\.\d\[\]))"),  # after its version
        "GPU不可用", "未检测到GPU", "没有检测到GPU", "没有可用的GPU", "未找到GPU", "没有找到GPU",
        "GPU是否可用:False", "GPU可用:False",
        "device mapping: no known devices",
        r"support op 'cudnn.{0,400}?registered devices: \[cpu(?:,xla_[cg]pu){0,2}\]",
        "only supports nhwc on device type cpu",
        r"gpu device not found",
        r"no gpu/tpu found",
        r"list_physical_devices\(['\"]gpu['\"]\)\)? \[\]",
        r"is_gpu_available\(\)\)? false",
        r"cuda\.is_available\(\) is false",
    ],
    Sign.GROWTH_ON: ["setting because the tf_force_gpu_allow_growth environment variable is set"],
    Sign.PROGRESS: [
        r"s/(?:step|sample) - (?:loss|acc)",
        r"finished with exit code 0",
        r"epoch \d{1,4}.{0,30}loss",
    ],
}  # fmt: skip
