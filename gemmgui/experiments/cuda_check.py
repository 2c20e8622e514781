"""The check that needs no TensorFlow. It tells "CUDA is broken" from "TensorFlow is broken"."""

import json
import os
import re
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gemmgui.machine.compatibility import version
from gemmgui.machine.libraries import search_path, toolkit_folders
from gemmgui.model.ids import CudaStatus
from gemmgui.model.machine import Gpu
from gemmgui.model.run import CudaCheck, CuInit
from gemmgui.system import channel
from gemmgui.system.helper import helper_command
from gemmgui.system.processes import capture

_CUBLAS = re.compile(r"libcublas\.so\.(\d+(?:\.\d)?)|cublas64_(\d+)\.dll", re.IGNORECASE)
_WITHOUT_DEVICES = {
    CuInit.NO_LIBRARY: CudaStatus.NO_DRIVER,
    CuInit.STARTED: CudaStatus.NO_DEVICE,
    CuInit.NO_DEVICE: CudaStatus.NO_DEVICE,
}


def _cublas_version(name: str) -> tuple[int, ...]:
    found = _CUBLAS.fullmatch(name)
    number = (found[1] or found[2]) if found else ""
    return version(number[:-1] if number.isdigit() and int(number) >= 80 else number)  # cublas64_100 is 10.0


def cublas_copies(variables: Mapping[str, str], driver_cuda: str | None) -> list[str]:
    """Every cuBLAS on the machine that the driver can run, newest first."""
    wheels = [folder for entry in sys.path for folder in Path(entry).glob("nvidia/cu*/[lb]i[bn]")]
    copies: list[Path] = []
    for folder in [*search_path(variables), *toolkit_folders(variables), *wheels]:
        with suppress(OSError):
            copies += [folder / name for name in os.listdir(folder) if _CUBLAS.fullmatch(name)]
    newest = version(driver_cuda, 1) or (99,)
    usable = [copy for copy in copies if _cublas_version(copy.name)[:1] <= newest]
    return [str(copy) for copy in sorted(usable, key=lambda copy: _cublas_version(copy.name), reverse=True)]


def check_cuda(
    variables: Mapping[str, str],
    cublas: Sequence[str],
    timeout: float | None = None,
    cancel: threading.Event | None = None,
) -> CudaCheck:
    """Multiplies in a helper process, with the first of the cuBLAS files that loads."""
    command = helper_command("experiments.cuda_check")
    status, output, _ = capture(command, dict(variables), timeout or 120, cancel, json.dumps(list(cublas)))
    *_, result = CudaCheck(status=CudaStatus.CRASHED), *channel.reports_in(output, CudaCheck)
    return replace(result, status=CudaStatus.TIMED_OUT) if status is None else result


def serve() -> None:
    for result in _results(json.loads(sys.stdin.readline())):
        channel.report(result)


def _results(files: list[str]) -> Iterator[CudaCheck]:
    """Makes the check's calls. Before each that can crash, it yields the result that stands if it does."""
    from gemmgui.probe import cuda_driver

    survey = cuda_driver.survey()
    if not survey["devices"]:
        status = _WITHOUT_DEVICES.get(survey["status"], CudaStatus.FAILED)
        yield CudaCheck(status=status, call="cuInit", code=survey["status"])
        return
    so_far = CudaCheck(status=CudaStatus.CRASHED, devices=tuple(Gpu(**each) for each in survey["devices"]))
    yield so_far
    for file in files:
        try:
            cublas = cuda_driver.load(file)
        except OSError:
            continue
        yield (so_far := replace(so_far, cublas=file))
        try:
            is_right = cuda_driver.multiply_is_right(cublas)
            yield replace(so_far, status=CudaStatus.PASSED if is_right else CudaStatus.WRONG_RESULT)
        except cuda_driver.CudaError as error:
            yield replace(so_far, status=CudaStatus.FAILED, call=error.args[0], code=error.args[1])
        return
    yield replace(so_far, status=CudaStatus.NO_CUBLAS)
