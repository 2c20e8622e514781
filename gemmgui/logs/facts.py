"""Works out versions, cards, shapes and paths from the signs that the scanner found."""

import re

from gemmgui.compatibility import capability_of
from gemmgui.logs.model import LogFacts, Sign
from gemmgui.machine.model import Gpu, Holder

_LONG_PAUSE_SECONDS = 30
_EXCUSE_REACH = 160  # characters
_MIB_IN = {"k": 1 / 1024, "m": 1, "g": 1024}
# cuBLAS 10 and 11 name no minor version: these are the toolkits that TensorFlow used them with.
_CUDA_OF_SUFFIX = {
    "80": "8.0", "90": "9.0", "91": "9.1", "92": "9.2", "100": "10.0", "101": "10.1", "102": "10.2",
    "10": "10.1", "110": "11.2", "11": "11.2", "12": "12.5",
}  # fmt: skip


def squeeze(text: str) -> str:
    return re.sub(r"[\s>]", "", text).lower()


def mib(size: str) -> int | None:
    found = re.fullmatch(r"([\d.]+)([kmg])i?b", squeeze(size))
    return round(float(found[1]) * _MIB_IN[found[2]]) if found else None


def cudnn_version(number: str) -> str:
    """cuDNN prints 8.1.0 as 8100, and 9.10.2 as 91002."""
    if not number.isdigit() or len(number) < 4:
        return number
    major, rest = divmod(int(number), 10000 if len(number) == 5 else 1000)
    return f"{major}.{rest // 100}.{rest % 100}"


def interpret(signs: list[Sign], excerpt: str) -> LogFacts:
    for sign in signs:
        if sign.kind not in ("package-path", "interpreter", "frame", "card", "card-name", "smi-row"):
            sign.values = [re.sub(r"[\s>]", "", value) for value in sign.values]
    # TensorFlow 2.12 quotes an error straight after saying that it is none.
    excuses = [sign.position for sign in signs if sign.kind == "harmless-abort"]
    signs = [
        sign
        for sign in signs
        if sign.kind != "data-error" or not any(0 < sign.position - at < _EXCUSE_REACH for at in excuses)
    ]
    log = LogFacts(signs, excerpt)
    log.framework = next((name for name in ("jax", "pytorch", "tensorflow") if log.has(name)), None)
    if log.has("tensorflow") and log.has("blas-failed", "device-created") and not log.has("jax"):
        log.framework = "tensorflow"
    log.tensorflow = log.value("tensorflow-version")
    log.python = log.value("python-version")
    log.driver = log.value("driver-version")
    log.missing = list(dict.fromkeys(sign.values[0] for sign in log.all("missing")))
    files = [sign.values[0].lower() for sign in log.all("opened", "missing")]
    log.system = _system(log, files)
    log.cuda = _cuda(files)
    log.cudnn = cudnn_version(log.value("cudnn-mismatch", "cudnn-version") or "") or None
    log.gpus = _gpus(log)
    log.granted_mib = _granted_mib(log)
    log.shapes = _shapes(log)
    log.prefixes = _prefixes(log)
    log.pause_seconds = _pause(log)
    if frames := log.all("frame"):
        log.user_file, log.user_line = frames[-1].values[0], int(squeeze(frames[-1].values[1]))
    # What the fields now hold needs no sign, and these signs carry raw paths.
    log.signs = [sign for sign in signs if sign.kind not in ("package-path", "interpreter", "startup-step")]
    return log


def _system(log: LogFacts, files: list[str]) -> str | None:
    if log.has("windows", "native-abort"):
        return "windows"
    if any(".so" in name for name in files):
        return "linux"
    return "windows" if log.has("windows-named") and not log.has("linux-named") else None


def _cuda(files: list[str]) -> str | None:
    for library in ("cudart", "cublas"):
        for name in files:
            if found := re.search(library + r"(?:64_|\.so\.)(\d+(?:\.\d)?)", name):
                return _CUDA_OF_SUFFIX.get(found[1].replace(".", ""))
    return None


def _gpus(log: LogFacts) -> list[Gpu]:
    cards: dict[str, Gpu] = {}
    for sign in log.all("card"):
        name, *parts = sign.values
        gpu = cards.setdefault(squeeze(name), Gpu(name=name, capability=capability_of(name)))
        gpu.capability = squeeze(".".join(parts)) or gpu.capability
    gpus = list(cards.values())
    table = []
    for sign in log.all("smi-row"):
        index, used, total = (int(squeeze(sign.values[column])) for column in (0, 2, 3))
        name = sign.values[1]
        table.append(Gpu(index, None, name, capability_of(name), total, total - used))
    if not gpus:
        gpus = table
    if not gpus and (mentioned := log.value("card-name")):
        gpus = [Gpu(name=mentioned, capability=capability_of(mentioned))]
    if memory := log.all("card-memory"):
        gpus = gpus or [Gpu()]
        sizes = [mib(size) for size in memory[0].values]
        gpus[0].total_mib, gpus[0].free_mib = sizes[0], sizes[1] if len(sizes) > 1 else None
    elif len(table) == 1:
        gpus[0].total_mib, gpus[0].free_mib = table[0].total_mib, table[0].free_mib
    for sign in log.all("smi-process") if gpus else []:
        pid, name, size = sign.values
        gpus[0].holders.append(Holder(int(pid), int(size), re.split(r"[/\\]", name)[-1]))
    return gpus


def _granted_mib(log: LogFacts) -> int | None:
    if created := log.value("device-created"):
        return int(created)
    limit = log.value("allocator-limit")
    return int(limit) >> 20 if limit else None


def _shapes(log: LogFacts) -> list[tuple[int, int, int]]:
    shapes = [(int(m), int(n), int(k)) for m, n, k in (sign.values for sign in log.all("shape"))]
    return [shape for shape in shapes if all(shape)]


def _prefixes(log: LogFacts) -> list[str]:
    prefixes = []
    for sign in log.all("package-path", "interpreter"):
        before = sign.values[0].replace("\n", "") if sign.values[0].count("\n") < 6 else sign.values[0]
        before = re.sub(r"(?i)(lib(64)?[/\\](python[\d.]+[/\\])?|Scripts\\)$", "", before)
        # A Windows path starts at its drive and may hold blanks; any other starts at a blank or a quote.
        found = re.search(r"(?s)([A-Za-z]:\\[^:\"\n]*|(?<![^\s\"'(])~?[/\\][^\s\"']*)[/\\]$", before)
        quoted = re.search(r"\"(/[^\"\n]*)/$", before)
        if path := quoted or found:
            prefixes.append(path[1])
    return list(dict.fromkeys(prefixes))


def _pause(log: LogFacts) -> int | None:
    def seconds(time: str) -> int:
        hours, minutes, rest = map(int, time.split(":"))
        return hours * 3600 + minutes * 60 + rest

    longest = max((seconds(s.values[1]) - seconds(s.values[0]) for s in log.all("startup-step")), default=0)
    return longest if longest >= _LONG_PAUSE_SECONDS else None
