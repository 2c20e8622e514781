"""Puts a test's child processes on a simulated NVIDIA machine."""

import os
import platform
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.support.environments import STARTING_VARIABLES

FOLDER = Path(__file__).resolve().parents[1] / "gpusim"
LIKE_A_USER = FOLDER / "like-a-user.py"
TRAIN_LIKE_A_USER = FOLDER / "train-like-a-user.py"
TORCH_LIKE_A_USER = FOLDER / "torch-like-a-user.py"
_HOLDER = """
import ctypes, signal, sys
cuda = ctypes.CDLL("libcuda.so.1")
free, total, address = ctypes.c_size_t(), ctypes.c_size_t(), ctypes.c_void_p()
cuda.cuInit(0)
cuda.cuMemGetInfo_v2(ctypes.byref(free), ctypes.byref(total))
if "stubborn" in sys.argv:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
size = ctypes.c_size_t(free.value - (int(sys.argv[1]) << 20))
print(cuda.cuMemAlloc_v2(ctypes.byref(address), size), flush=True)
sys.stdin.read()
"""


def require_support():
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip("the simulator and its TensorFlow environments need Linux on x86-64")


def _gpusim(*arguments):
    require_support()
    if not shutil.which("gcc") or sys.version_info < (3, 11):
        pytest.skip("the simulator needs gcc and Python 3.11")
    return subprocess.check_output(
        [sys.executable, FOLDER / "gpusim", *arguments], env=STARTING_VARIABLES, text=True
    )


@cache
def libraries():
    return Path(_gpusim("--root").strip())


def copy_toolkit(name, folder):
    shutil.copytree(libraries() / name, folder)
    shutil.copy(libraries() / "libgpusim.so", folder.parent)  # where its libraries look for it
    return folder


@cache
def variables(scenario):
    pairs = (entry.partition("=") for entry in _gpusim(scenario, "env", "-0").split("\0"))
    return {
        name: value for name, _, value in pairs if name.startswith(("GPUSIM_", "LD_LIBRARY_PATH", "LD_AUDIT"))
    }


class Simulator:
    def __init__(self, monkeypatch, ledger):
        self._monkeypatch, self._ledger, self._holders = monkeypatch, ledger, []

    def __call__(self, scenario, fault=None, **keys):
        """`fault` strikes the first card, and `keys` are those of a scenario's file."""
        for name in [name for name in os.environ if name.startswith("GPUSIM_")]:
            self._monkeypatch.delenv(name)
        chosen = variables(scenario) | {f"GPUSIM_{key.upper()}": value for key, value in keys.items()}
        if fault:
            chosen["GPUSIM_GPU0"] = chosen["GPUSIM_GPU0"].rsplit("|", 1)[0] + f"|{fault}"
        for name, value in (chosen | {"GPUSIM_LEDGER": self._ledger}).items():
            self._monkeypatch.setenv(name, str(value))

    def twins(self, scenario, first_fault):
        """The scenario with a second card like its first, which alone has the fault."""
        name, uuid, *figures = variables(scenario)["GPUSIM_GPU0"].split("|")
        capability, cores, bus, *rest = figures
        second = [name, uuid[:-4] + "0000", capability, cores, str(int(bus) + 1), *rest]
        self(scenario, first_fault, gpu1="|".join(second))

    def hold(self, mib_left_free, *words, name="forgotten.py"):
        """Starts a script that holds the rest of the first card."""
        script = self._ledger.with_name(self._ledger.name + "-scripts") / name
        script.parent.mkdir(exist_ok=True)
        script.write_text(_HOLDER)
        command = [sys.executable, script, str(mib_left_free), *words]
        holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._holders.append(holder)
        assert holder.stdout.readline() == b"0\n"
        return holder

    def close(self):
        for holder in self._holders:
            holder.kill()
            holder.communicate()
