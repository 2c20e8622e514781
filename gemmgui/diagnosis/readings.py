"""What several causes need to read out of a log."""

import re
from enum import Enum, auto

from gemmgui.model.log import LogFacts
from gemmgui.model.signs import ROUTINE_FAILURES, START_FAILURES, Sign

DRIVER_FILES = ("libcuda.so.1", "nvcuda.dll")
# TensorRT and CUPTI are optional, and libcuda.so.1 belongs to the driver.
NEEDED_FILE = re.compile(
    r"cudart|cublas|cudnn|cufft|curand|cusolver|cusparse|nvrtc|nvjitlink|zlibwapi|libcuda\.so$", re.IGNORECASE
)
_NO_ROOM_MIB, _AMPLE_MIB = 64, 1024  # for a maths library to start in
_FAILURES_AFTER_A_START = (
    *ROUTINE_FAILURES,
    Sign.LAUNCH_TIMEOUT,
    Sign.LAUNCH_FAULT,
    Sign.TENSOR_OOM,
    Sign.NO_KERNEL,
)


class StartFailure(Enum):
    """Why cuBLAS or cuDNN did not start."""

    NO_MEMORY = auto()
    UNCLEAR = auto()


def _free_mib_at_start(log: LogFacts) -> int | None:
    """How much memory was free when cuDNN failed to start. Only recent builds say."""
    said = log.value(Sign.FREE_AT_HANDLE)
    return None if said is None else int(said) >> 20


def had_room_to_start(log: LogFacts) -> bool:
    return (_free_mib_at_start(log) or 0) >= _AMPLE_MIB


def start_failure(log: LogFacts) -> StartFailure | None:
    """None if the maths libraries started, or never tried to."""
    free = _free_mib_at_start(log)
    said_so = any("alloc" in value.lower() for each in log.all(*START_FAILURES) for value in each.values)
    if said_so or (free is not None and free < _NO_ROOM_MIB):
        return StartFailure.NO_MEMORY
    failed_silently = log.has(Sign.BLAS_FAILED, Sign.DNN_FAILED) and not log.has(*_FAILURES_AFTER_A_START)
    return StartFailure.UNCLEAR if log.has(*START_FAILURES) or failed_silently else None


def routine_failed(log: LogFacts) -> bool:
    """Whether a maths library started and then failed, which is never for want of memory."""
    return log.has(*ROUTINE_FAILURES) and not start_failure(log)


def data_set_did_not_fit(log: LogFacts) -> bool:
    """Whether an array failed to reach the GPU. Keras copies it whole, before it cuts any batch."""
    return log.has(Sign.DATA_NOT_COPIED)


def driver_was_absent(log: LogFacts) -> bool:
    absent = log.has(Sign.DRIVER_ABSENT) or any(name.lower() in DRIVER_FILES for name in log.missing)
    return absent and not log.has(Sign.DEVICE_CREATED)


def missing_files(log: LogFacts) -> list[str]:
    """The files that the GPU needs, that were looked for and never opened."""
    opened = {each.values[0] for each in log.all(Sign.OPENED)}
    return [name for name in log.missing if NEEDED_FILE.search(name) and name not in opened]


def import_lacks_cuda(log: LogFacts) -> bool:
    return log.has(Sign.IMPORT_LACKS_FILE) and bool(missing_files(log))


def gpus_offered(log: LogFacts) -> int | None:
    """How many GPUs TensorFlow listed when it refused a device. None if it refused none."""
    for refusal in log.all(Sign.DEVICE_REFUSED):
        return len(set(re.findall(r"(?<!xla_)gpu:\d+", refusal.values[1].lower())))
    return None


def only_xla_saw_a_card(log: LogFacts) -> bool:
    """Whether only XLA listed a card, as it does when TensorFlow lacks the libraries to use one."""
    offered_to_xla = any("xla_gpu" in each.values[1].lower() for each in log.all(Sign.DEVICE_REFUSED))
    return offered_to_xla and gpus_offered(log) == 0


def shape_that_did_not_fit(log: LogFacts) -> tuple[list[int], str]:
    """The shape and type of the first tensor that the log names. Both are empty if it names none."""
    sizes, kind = next((each.values for each in log.all(Sign.TENSOR_OOM) if each.values), ("", ""))
    return [int(size) for size in sizes.split(",") if size.isdigit()], kind
