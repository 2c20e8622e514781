"""Who printed the log, on what machine, and how far the program got."""

from gemmgui.logs.patterns.parts import CAPABILITY, DRIVER, LIBRARY, NAME, SIZE, TIME, Patterns

PATTERNS: Patterns = {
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
    "windows-named": [r"windows (?:7|10|11)", r"c:\\users\\"],
    "linux-named": ["wsl", "ubuntu", "linux", "numa node"],
    "tensorflow-version": [
        r"tensorflow (?:[-_][gc]pu)? (?:==|-|:|=)? v?([012]\.\d{1,2}\.\d)",
        r"tensorflow version (?:\(use command below\)|is)? [:=]? v?([012]\.\d{1,2})",
        r"tensorflow (?:-gpu)? ==([012]\.\d{1,2})",
        r"tf version [:=]? v?([012]\.\d{1,2})",
    ],
    "cuda10-era": ["tensorflow_core", r"\(0\) internal: blas s?gemm launch failed"],
    "before-2": ["see above for traceback", "creating tensorflow device", "free memory: \\d", "tf_jenkins"],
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
    "gpu-listed": [
        r"physical_device:gpu:\d",
        r"num gpus (?:available)?: [1-9]",
        r"found gpu at: /device",
        r"device_type: \"gpu\" memory_limit",
    ],
    # XLA lists a card that the driver can reach, even when TensorFlow lacks the libraries to use it.
    "xla-gpu": [r"device:xla_gpu:\d", r"registered devices: \[cpu,(?:xla_cpu,)? xla_gpu"],
    "no-gpu-listed": [
        r"\[physicaldevice\(name='/physical_device:cpu:0'(?:(?!:gpu:)[^\]]){0,400}\]",
        r"\[name: \"/(?:device:)?cpu:0\"(?:(?!\"gpu\")[^\]]){0,900}\]",
        r"num gpus (?:available)?: 0",
        "device mapping: no known devices",
        r"support op 'cudnn.{0,400}?registered devices: \[cpu(?:,xla_[cg]pu){0,2}\]",
        "only supports nhwc on device type cpu",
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
}  # fmt: skip
