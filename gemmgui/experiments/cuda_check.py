"""The check that needs no TensorFlow. It tells "CUDA is broken" from "TensorFlow is broken"."""

import json
import os
import re
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gemmgui.compatibility import version
from gemmgui.experiments.model import CudaCheck
from gemmgui.machine.libraries import search_path, toolkit_folders
from gemmgui.machine.model import Gpu
from gemmgui.processes import capture, helper_command

_NO_DEVICE = 100
_CUBLAS = re.compile(r"libcublas\.so\.(\d+(?:\.\d)?)|cublas64_(\d+)\.dll", re.IGNORECASE)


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
    """Uses the first of the cuBLAS files that loads."""
    files = json.dumps(list(cublas))
    status, output, _ = capture(helper_command("cuda"), dict(variables), timeout or 120, files, cancel)
    result: dict[str, Any] = {"status": "timed-out" if status is None else "crashed"}
    for line in re.findall(rb"^@gemmgui (.*)", output, re.MULTILINE):
        result.update(json.loads(line))
    devices = [Gpu(**device) for device in result.pop("devices", [])]
    return CudaCheck(devices=devices, **result)


def serve() -> None:
    from gemmgui.probe import cuda_driver

    def report(**values: object) -> None:
        print("\n@gemmgui", json.dumps(values), flush=True)

    files = json.loads(sys.stdin.readline())
    survey = cuda_driver.survey()
    report(devices=survey["devices"])
    if not survey["devices"]:
        status = {-1: "no-driver", 0: "no-device", _NO_DEVICE: "no-device"}.get(survey["status"], "failed")
        return report(status=status, call="cuInit", code=survey["status"])
    for file in files:
        try:
            cublas = cuda_driver.load(file)
        except OSError:
            continue
        report(cublas=file)
        try:
            return report(status="passed" if cuda_driver.multiply_is_right(cublas) else "wrong-result")
        except cuda_driver.CudaError as error:
            return report(status="failed", call=error.args[0], code=error.args[1])
    return report(status="no-cublas")
