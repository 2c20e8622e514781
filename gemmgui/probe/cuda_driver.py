"""The CUDA driver and cuBLAS through ctypes, with no TensorFlow and no NumPy."""

import ctypes
import os
import random
import uuid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAJOR, _MINOR = 75, 76  # the device attributes of the compute capability
_SIDE = 48


class CudaError(Exception):
    """Its arguments are the call and the status that it returned."""


def load(name: str) -> ctypes.CDLL:
    if os.name == "nt" and hasattr(os, "add_dll_directory"):
        return ctypes.CDLL(name, winmode=8 if os.path.isabs(name) else 0)  # search PATH, as TensorFlow does
    return ctypes.CDLL(name)


def load_driver() -> ctypes.CDLL:
    return load("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")


def _call(library: ctypes.CDLL, name: str, *arguments: "Any") -> None:
    status = getattr(library, name)(*arguments)
    if status:
        raise CudaError(name, status)


def _describe(driver: ctypes.CDLL, ordinal: int) -> "dict[str, Any]":
    device, major, minor = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
    name, identity = ctypes.create_string_buffer(256), ctypes.create_string_buffer(16)
    total = ctypes.c_size_t()
    _call(driver, "cuDeviceGet", ctypes.byref(device), ordinal)
    _call(driver, "cuDeviceGetName", name, len(name), device)
    _call(driver, "cuDeviceGetAttribute", ctypes.byref(major), _MAJOR, device)
    _call(driver, "cuDeviceGetAttribute", ctypes.byref(minor), _MINOR, device)
    _call(driver, "cuDeviceTotalMem_v2", ctypes.byref(total), device)
    identified = hasattr(driver, "cuDeviceGetUuid") and driver.cuDeviceGetUuid(identity, device) == 0
    return {
        "name": name.value.decode("ascii", "replace"),
        "uuid": "GPU-" + str(uuid.UUID(bytes=identity.raw)) if identified else None,
        "capability": "{}.{}".format(major.value, minor.value),
        "total_mib": total.value >> 20,
    }


def survey() -> "dict[str, Any]":
    """The devices that CUDA shows, in its order. The status is cuInit's, or -1 with no driver library."""
    try:
        driver = load_driver()
    except OSError:
        return {"status": -1, "devices": []}
    count = ctypes.c_int()
    try:
        _call(driver, "cuInit", 0)
        _call(driver, "cuDeviceGetCount", ctypes.byref(count))
        return {"status": 0, "devices": [_describe(driver, ordinal) for ordinal in range(count.value)]}
    except CudaError as error:
        return {"status": error.args[1], "devices": []}


def multiply_is_right(cublas: ctypes.CDLL) -> bool:
    """One GEMM on the first device, of small integers, whose product is exact even in TF32."""
    driver, numbers = load_driver(), random.Random(0)
    device, context, handle = ctypes.c_int(), ctypes.c_void_p(), ctypes.c_void_p()
    _call(driver, "cuDeviceGet", ctypes.byref(device), 0)
    _call(driver, "cuCtxCreate_v2", ctypes.byref(context), 0, device)
    matrix = ctypes.c_float * (_SIDE * _SIDE)
    size = ctypes.c_size_t(ctypes.sizeof(matrix))
    a, b, c = [matrix(*[numbers.randint(1, 8) for _ in range(_SIDE * _SIDE)]) for _ in range(3)]
    addresses = [ctypes.c_uint64() for _ in range(3)]
    for index, values in enumerate([a, b, c]):
        _call(driver, "cuMemAlloc_v2", ctypes.byref(addresses[index]), size)
        _call(driver, "cuMemcpyHtoD_v2", addresses[index], values, size)
    _call(cublas, "cublasCreate_v2", ctypes.byref(handle))
    one, zero = ctypes.byref(ctypes.c_float(1)), ctypes.byref(ctypes.c_float(0))
    operands = [one, addresses[0], _SIDE, addresses[1], _SIDE, zero, addresses[2], _SIDE]
    _call(cublas, "cublasSgemm_v2", handle, 0, 0, _SIDE, _SIDE, _SIDE, *operands)
    _call(driver, "cuMemcpyDtoH_v2", c, addresses[2], size)
    side = range(_SIDE)  # cuBLAS stores a matrix column by column
    return list(c) == [sum(a[i * _SIDE + r] * b[k * _SIDE + i] for i in side) for k in side for r in side]
