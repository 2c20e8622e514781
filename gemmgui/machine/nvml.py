"""The helper process that talks to NVML. It answers each line, "machine" or "sample", with a `Machine`."""

import ctypes
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pynvml

from gemmgui.model.ids import SYSTEM, NvmlError
from gemmgui.model.machine import Gpu, Holder, Machine
from gemmgui.system import channel

_ERRORS = {
    pynvml.NVML_ERROR_LIBRARY_NOT_FOUND: NvmlError.ABSENT,
    pynvml.NVML_ERROR_DRIVER_NOT_LOADED: NvmlError.NOT_LOADED,
    pynvml.NVML_ERROR_GPU_NOT_FOUND: NvmlError.NOT_LOADED,
    pynvml.NVML_ERROR_LIB_RM_VERSION_MISMATCH: NvmlError.MISMATCH,
    pynvml.NVML_ERROR_GPU_IS_LOST: NvmlError.LOST,
    pynvml.NVML_ERROR_RESET_REQUIRED: NvmlError.LOST,
    pynvml.NVML_ERROR_NO_PERMISSION: NvmlError.DENIED,
    pynvml.NVML_ERROR_OPERATING_SYSTEM: NvmlError.DENIED,
}
_UNAVAILABLE = 2**64 - 1
_MOST_PROCESSES = 1024


class _ProcessV1(ctypes.Structure):
    _fields_ = (("pid", ctypes.c_uint), ("memory", ctypes.c_ulonglong))


class _ProcessV2(ctypes.Structure):
    _fields_ = (*_ProcessV1._fields_, ("gpu_instance", ctypes.c_uint), ("compute_instance", ctypes.c_uint))


class _ProcessEarly535(ctypes.Structure):
    _fields_ = (*_ProcessV2._fields_, ("protected_memory", ctypes.c_ulonglong))


def _newest_layout() -> type[ctypes.Structure]:
    """The layout of this driver's list of processes. Early 535 drivers, which lack one call, have a longer
    one."""
    has_first = hasattr(pynvml.nvmlLib, "nvmlDeviceGetConfComputeMemSizeInfo")
    has_second = hasattr(pynvml.nvmlLib, "nvmlDeviceGetRunningProcessDetailList")
    return _ProcessEarly535 if has_first and not has_second else _ProcessV2


def _ask(query: Callable[..., Any], *arguments: object) -> Any:
    """The answer, or None. Any one query may be unsupported on a GeForce card or an old driver."""
    with suppress(pynvml.NVMLError, pynvml.NVMLLibraryMismatchError, UnicodeDecodeError):
        return query(*arguments)
    return None


def _initialise() -> NvmlError | None:
    try:
        pynvml.nvmlInit()
    except pynvml.NVMLError_FunctionNotFound:  # drivers of 2017 lack the entry that pynvml uses
        status = pynvml.nvmlLib.nvmlInit_v2()
        return _ERRORS.get(status, NvmlError.OTHER) if status else None
    except pynvml.NVMLError as error:
        return _ERRORS.get(error.value, NvmlError.OTHER)
    return None


def _holders(handle: object) -> tuple[Holder, ...]:
    """Lists the processes on a card. pynvml knows only the newest call, which drivers before 510 lack."""
    found: dict[int, int | None] = {}
    for kind in ("Graphics", "Compute"):
        for suffix, layout in (("_v3", _newest_layout()), ("_v2", _ProcessV2), ("", _ProcessV1)):
            query = getattr(pynvml.nvmlLib, f"nvmlDeviceGet{kind}RunningProcesses{suffix}", None)
            count, rows = ctypes.c_uint(_MOST_PROCESSES), (layout * _MOST_PROCESSES)()
            if query and query(handle, ctypes.byref(count), rows) == 0:
                for row in rows[: count.value]:
                    found[row.pid] = None if row.memory == _UNAVAILABLE else row.memory >> 20
                break
    return tuple(Holder(pid=pid, memory_mib=memory) for pid, memory in found.items())


def _sample(index: int) -> Gpu:
    gpu = Gpu(index=index)
    try:
        handle = pynvml.nvmlDeviceGetHandleByIndex(index)
        gpu = replace(gpu, holders=_holders(handle))
        memory = pynvml.nvmlDeviceGetMemoryInfo(handle)
        return replace(gpu, total_mib=memory.total >> 20, free_mib=memory.free >> 20)
    except pynvml.NVMLError as error:
        return replace(gpu, lost=_ERRORS.get(error.value) is NvmlError.LOST)


def _describe(index: int) -> Gpu:
    gpu, handle = _sample(index), _ask(pynvml.nvmlDeviceGetHandleByIndex, index)
    if not handle:
        return gpu
    capability = _ask(pynvml.nvmlDeviceGetCudaComputeCapability, handle)
    return replace(
        gpu,
        capability=capability and f"{capability[0]}.{capability[1]}",
        name=_ask(pynvml.nvmlDeviceGetName, handle),
        uuid=_ask(pynvml.nvmlDeviceGetUUID, handle),
    )


def serve() -> None:
    error = _initialise()
    machine = Machine(system=SYSTEM, nvml_error=error)
    indexes = range(0 if error else _ask(pynvml.nvmlDeviceGetCount) or 0)
    for request in sys.stdin:
        if error or request.strip() == "sample":
            channel.report(replace(machine, gpus=tuple(map(_sample, indexes))))
            continue
        cuda = _ask(pynvml.nvmlSystemGetCudaDriverVersion)
        channel.report(
            replace(
                machine,
                gpus=tuple(map(_describe, indexes)),
                driver=_ask(pynvml.nvmlSystemGetDriverVersion),
                driver_cuda=f"{cuda // 1000}.{cuda % 1000 // 10}" if cuda else None,
            )
        )
