"""The helper process that talks to NVML. It answers each line, "machine" or "sample", with a line of JSON."""

import ctypes
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pynvml

_ERRORS = {
    12: "absent",
    9: "not-loaded",
    28: "not-loaded",
    18: "mismatch",
    15: "lost",
    16: "lost",
    4: "denied",
    17: "denied",
}
_UNAVAILABLE = 2**64 - 1
_MOST_PROCESSES = 1024


class _ProcessV1(ctypes.Structure):
    _fields_ = (("pid", ctypes.c_uint), ("memory", ctypes.c_ulonglong))


class _ProcessV2(ctypes.Structure):
    _fields_ = (*_ProcessV1._fields_, ("gpu_instance", ctypes.c_uint), ("compute_instance", ctypes.c_uint))


def _ask(query: Callable[..., Any], *arguments: object) -> Any:
    """Any one query may be unsupported on a GeForce card or an old driver."""
    with suppress(pynvml.NVMLError, pynvml.NVMLLibraryMismatchError, UnicodeDecodeError):
        return query(*arguments)
    return None


def _initialise() -> str | None:
    try:
        pynvml.nvmlInit()
    except pynvml.NVMLError_FunctionNotFound:  # drivers of 2017 lack the entry that pynvml uses
        status = pynvml.nvmlLib.nvmlInit_v2()
        return _ERRORS.get(status, "other") if status else None
    except pynvml.NVMLError as error:
        return _ERRORS.get(error.value, "other")
    return None


def _processes(handle: object) -> dict[int, int | None]:
    """pynvml knows only the newest form of this call, which drivers before 510 lack."""
    found: dict[int, int | None] = {}
    for kind in ("Graphics", "Compute"):
        for suffix, layout in (("_v3", _ProcessV2), ("_v2", _ProcessV2), ("", _ProcessV1)):
            query = getattr(pynvml.nvmlLib, f"nvmlDeviceGet{kind}RunningProcesses{suffix}", None)
            count, rows = ctypes.c_uint(_MOST_PROCESSES), (layout * _MOST_PROCESSES)()
            if query and query(handle, ctypes.byref(count), rows) == 0:
                for row in rows[: count.value]:
                    found[row.pid] = None if row.memory == _UNAVAILABLE else row.memory >> 20
                break
    return found


def _sample(index: int) -> dict[str, Any]:
    gpu: dict[str, Any] = {"index": index, "processes": []}
    try:
        handle = pynvml.nvmlDeviceGetHandleByIndex(index)
        gpu["processes"] = list(_processes(handle).items())
        memory = pynvml.nvmlDeviceGetMemoryInfo(handle)
        gpu.update(total_mib=memory.total >> 20, free_mib=memory.free >> 20)
    except pynvml.NVMLError as error:
        gpu["lost"] = _ERRORS.get(error.value) == "lost"
    return gpu


def _describe(index: int) -> dict[str, Any]:
    gpu = _sample(index)
    if handle := _ask(pynvml.nvmlDeviceGetHandleByIndex, index):
        capability = _ask(pynvml.nvmlDeviceGetCudaComputeCapability, handle)
        gpu["capability"] = capability and f"{capability[0]}.{capability[1]}"
        gpu["name"] = _ask(pynvml.nvmlDeviceGetName, handle)
        gpu["uuid"] = _ask(pynvml.nvmlDeviceGetUUID, handle)
    return gpu


def serve() -> None:
    error = _initialise()
    indexes = range(0 if error else _ask(pynvml.nvmlDeviceGetCount) or 0)
    for request in sys.stdin:
        answer: dict[str, Any] = {"error": error}
        if request.strip() == "sample":
            answer["gpus"] = [_sample(index) for index in indexes]
        else:
            answer["gpus"] = [_describe(index) for index in indexes]
            if not error:
                cuda = _ask(pynvml.nvmlSystemGetCudaDriverVersion)
                answer["driver_cuda"] = cuda and f"{cuda // 1000}.{cuda % 1000 // 10}"
                answer["driver"] = _ask(pynvml.nvmlSystemGetDriverVersion)
        print(json.dumps(answer), flush=True)
