"""Works out versions, cards, shapes and paths from what the scanner found."""

import re
from dataclasses import replace

from gemmgui.logs.runs import last_run
from gemmgui.machine.compatibility import capability_of
from gemmgui.model.ids import Framework, System
from gemmgui.model.known_error import KnownError
from gemmgui.model.log import LogFacts, Shape, Sighting
from gemmgui.model.machine import Gpu, Holder
from gemmgui.model.signs import RUN_MARKS, Sign

_LONG_PAUSE_SECONDS = 30
_EXCUSE_REACH = {Sign.HARMLESS_ABORT: 160, Sign.HARMLESS_GRAPH: 400}  # characters
_MIB_IN = {"k": 1 / 1024, "m": 1, "g": 1024}
_PATHS = (Sign.PACKAGE_PATH, Sign.INTERPRETER)
_USED_UP = (*_PATHS, *RUN_MARKS, Sign.STARTUP_STEP)
_WITH_REAL_BLANKS = (*_PATHS, Sign.FRAME, Sign.CARD, Sign.CARD_NAME, Sign.SMI_ROW)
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
    """Puts the dots in. cuDNN prints 8.1.0 as 8100, and 9.10.2 as 91002."""
    if not number.isdigit() or len(number) < 4:
        return number
    major, rest = divmod(int(number), 10000 if len(number) == 5 else 1000)
    return f"{major}.{rest // 100}.{rest % 100}"


def interpret(sightings: list[Sighting], excerpt: str, is_one_run: bool) -> LogFacts:
    sightings, earlier_runs = last_run(_with_needs_met(_without_excused(sightings)), is_one_run)
    log = LogFacts(sightings=tuple(map(_unfolded, sightings)))
    was_there = {each.values[0] for each in log.all(Sign.FOUND_BUT_FAILED)}
    not_loaded = dict.fromkeys(each.values[0] for each in log.all(Sign.MISSING))
    files = [each.values[0].lower() for each in log.all(Sign.OPENED, Sign.MISSING)]
    frames = log.all(Sign.FRAME)
    return LogFacts(
        sightings=tuple(each for each in log.sightings if each.kind not in _USED_UP),
        excerpt=excerpt,
        framework=_framework(log),
        system=_system(log, files),
        tensorflow=log.value(Sign.TENSORFLOW_VERSION),
        python=_python(log),
        cuda=_cuda(files),
        cudnn=cudnn_version(log.value(Sign.CUDNN_MISMATCH, Sign.CUDNN_VERSION) or "") or None,
        driver=log.value(Sign.DRIVER_VERSION),
        gpus=_gpus(log),
        granted_mib=_granted_mib(log),
        missing=tuple(name for name in not_loaded if name not in was_there),
        shapes=_shapes(log),
        failed_in_recurrent_layer=log.has(Sign.RNN_FAILED, Sign.RNN_NODE),
        prefixes=_prefixes(log),
        pause_seconds=_pause(log),
        user_file=frames[-1].values[0] if frames else None,
        user_line=int(squeeze(frames[-1].values[1])) if frames else None,
        earlier_runs=earlier_runs,
    )


def _unfolded(sighting: Sighting) -> Sighting:
    """Takes out of its values the blanks and quote marks that folding put there."""
    if sighting.kind in _WITH_REAL_BLANKS:
        return sighting
    return replace(sighting, values=tuple(re.sub(r"[\s>]", "", value) for value in sighting.values))


def _without_excused(sightings: list[Sighting]) -> list[Sighting]:
    """Drops an error that is quoted straight after the words that it is none, or that it is ignored."""
    excuses = [each for each in sightings if each.kind in _EXCUSE_REACH]

    def follows(error: Sighting, excuse: Sign) -> bool:
        distances = (error.position - each.position for each in excuses if each.kind is excuse)
        return any(0 < each < _EXCUSE_REACH[excuse] for each in distances)

    def is_excused(error: Sighting) -> bool:
        if isinstance(error.kind, KnownError):
            return follows(error, Sign.HARMLESS_GRAPH)
        return error.kind is Sign.DATA_ERROR and follows(error, Sign.HARMLESS_ABORT)

    return [each for each in sightings if not is_excused(each)]


def _with_needs_met(sightings: list[Sighting]) -> list[Sighting]:
    """Drops the known errors that need something which the log does not show."""
    shown = {each.kind for each in sightings} | {()}
    is_bare = not shown & {Sign.TRACEBACK, Sign.FRAME, Sign.PACKAGE_PATH}

    def is_met(error: KnownError) -> bool:
        return error.needs in shown or (is_bare and error.is_known_alone)

    return [
        each
        for each in sightings
        if isinstance(each.kind, Sign) or (isinstance(each.kind, KnownError) and is_met(each.kind))
    ]


def _framework(log: LogFacts) -> Framework | None:
    by_errors = {each.kind.framework for each in log.sightings if isinstance(each.kind, KnownError)}
    is_tensorflows_import = log.has(Sign.IMPORT_FAILED) and log.has(Sign.TENSORFLOW)  # which imports JAX
    if (log.has(Sign.JAX) and not is_tensorflows_import) or Framework.JAX in by_errors:
        return Framework.JAX
    ran_tensorflow = log.has(Sign.TENSORFLOW) and log.has(Sign.BLAS_FAILED, Sign.DEVICE_CREATED)
    if (log.has(Sign.PYTORCH) or Framework.PYTORCH in by_errors) and not ran_tensorflow:
        return Framework.PYTORCH
    return Framework.TENSORFLOW if log.has(Sign.TENSORFLOW) else None


def _system(log: LogFacts, files: list[str]) -> System | None:
    if log.has(Sign.WINDOWS, Sign.NATIVE_ABORT):
        return System.WINDOWS
    if any(".so" in name for name in files) or (log.has(Sign.LINUX) and not log.has(Sign.WINDOWS_NAMED)):
        return System.LINUX
    return System.WINDOWS if log.has(Sign.WINDOWS_NAMED) and not log.has(Sign.LINUX_NAMED) else None


def _python(log: LogFacts) -> str | None:
    """The Python's version. Folders and wheels write 3.10 as 310."""
    named = log.value(Sign.PYTHON_VERSION)
    return f"3.{named[1:]}" if named and named.isdigit() else named


def _cuda(files: list[str]) -> str | None:
    for library in ("cudart", "cublas"):
        for name in files:
            if found := re.search(library + r"(?:64_|\.so\.)(\d+(?:\.\d)?)", name):
                return _CUDA_OF_SUFFIX.get(found[1].replace(".", ""))
    return None


def _logged_cards(log: LogFacts) -> list[Gpu]:
    cards: dict[str, Gpu] = {}
    for each in log.all(Sign.CARD):
        name, *parts = each.values
        known = cards.get(squeeze(name), Gpu(name=name))
        cards[squeeze(name)] = replace(known, capability=squeeze(".".join(parts)) or known.capability)
    return [replace(each, capability=each.capability or capability_of(each.name)) for each in cards.values()]


def _card_in_table(row: Sighting) -> Gpu:
    index, used, total = (int(squeeze(row.values[column])) for column in (0, 2, 3))
    name = row.values[1]
    return Gpu(index=index, name=name, capability=capability_of(name), total_mib=total, free_mib=total - used)


def _gpus(log: LogFacts) -> tuple[Gpu, ...]:
    """The cards that TensorFlow described; failing that, nvidia-smi's; failing that, any that is named."""
    table = [_card_in_table(row) for row in log.all(Sign.SMI_ROW)]
    mentioned = log.value(Sign.CARD_NAME)
    gpus = _logged_cards(log) or table
    if not gpus and mentioned:
        gpus = [Gpu(name=mentioned, capability=capability_of(mentioned))]
    memory = log.all(Sign.CARD_MEMORY)
    if not gpus and not memory:
        return ()
    used = gpus[0] if gpus else Gpu()
    if memory:
        total, free, *_ = (*map(mib, memory[0].values), None)
        used = replace(used, total_mib=total, free_mib=free)
    elif len(table) == 1:
        used = replace(used, total_mib=table[0].total_mib, free_mib=table[0].free_mib)
    holders = tuple(
        Holder(pid=int(pid), memory_mib=int(size), name=re.split(r"[/\\]", name)[-1])
        for pid, name, size in (each.values for each in log.all(Sign.SMI_PROCESS))
    )
    return (replace(used, holders=holders), *gpus[1:])


def _granted_mib(log: LogFacts) -> int | None:
    if created := log.value(Sign.DEVICE_CREATED):
        return int(created)
    limit = log.value(Sign.ALLOCATOR_LIMIT)
    return int(limit) >> 20 if limit else None


def _shapes(log: LogFacts) -> tuple[Shape, ...]:
    shapes = [(int(m), int(n), int(k)) for m, n, k in (each.values for each in log.all(Sign.SHAPE))]
    return tuple(shape for shape in shapes if all(shape))


def _prefixes(log: LogFacts) -> tuple[str, ...]:
    prefixes = []
    for each in log.all(*_PATHS):
        before = each.values[0].replace("\n", "") if each.values[0].count("\n") < 6 else each.values[0]
        before = re.sub(r"(?i)(lib(64)?[/\\](python[\d.]+[/\\])?|Scripts\\)$", "", before)
        # A Windows path starts at its drive and may hold blanks; any other starts at a blank or a quote.
        found = re.search(r"(?s)([A-Za-z]:\\[^:\"\n]*|(?<![^\s\"'(])~?[/\\][^\s\"']*)[/\\]$", before)
        quoted = re.search(r"\"(/[^\"\n]*)/$", before)
        if path := quoted or found:
            prefixes.append(path[1])
    return tuple(dict.fromkeys(prefixes))


def _pause(log: LogFacts) -> int | None:
    def seconds(time: str) -> int:
        hours, minutes, rest = map(int, time.split(":"))
        return hours * 3600 + minutes * 60 + rest

    steps = (each.values for each in log.all(Sign.STARTUP_STEP))
    longest = max((seconds(end) - seconds(start) for start, end in steps), default=0)
    return longest if longest >= _LONG_PAUSE_SECONDS else None
