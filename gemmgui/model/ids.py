"""Every id that is printed or stored. Their values are promised to programs, and never change."""

import sys
from enum import Enum


class Id(str, Enum):
    """An id is a string in JSON, and a checked name in the code. Redaction leaves it alone."""

    def __str__(self) -> str:
        return str(self.value)


class Cause(Id):
    """Why it fails. Each has a file in diagnosis/causes/, and on even evidence the earlier ranks first."""

    MEMORY_PREALLOCATED = "memory-preallocated"
    GPU_TOO_NEW = "gpu-too-new"
    MEMORY_HELD_BY_OTHER_PROCESS = "memory-held-by-other-process"
    LIBRARY_MISMATCH = "library-mismatch"
    GPU_TOO_OLD = "gpu-too-old"
    OUT_OF_MEMORY = "out-of-memory"
    NOT_A_GPU_PROBLEM = "not-a-gpu-problem"
    GPU_FAULT = "gpu-fault"
    GPU_TIMEOUT = "gpu-timeout"
    TENSORFLOW_BROKEN = "tensorflow-broken"
    CPU_ONLY_BUILD = "cpu-only-build"
    WRONG_DEVICE = "wrong-device"
    LIBRARY_MISSING = "library-missing"
    GPU_HIDDEN = "gpu-hidden"
    NO_GPU = "no-gpu"
    DRIVER_BROKEN = "driver-broken"
    DRIVER_TOO_OLD = "driver-too-old"


class Link(Id):
    """A part of the chain from the card to the program."""

    CARD = "card"
    DRIVER = "driver"
    CUDA = "cuda"
    TENSORFLOW = "tensorflow"
    MEMORY = "memory"
    PROGRAM = "program"


class FixId(Id):
    """A kind of fix. Each has a class in fixes/, which fixes/registry.py lists."""

    CLOSE_PROCESS = "close-process"
    MEMORY_GROWTH = "memory-growth"
    MEMORY_LIMIT = "memory-limit"
    LIBRARY_PATH = "library-path"
    ADD_CUDA = "add-cuda"
    SELECT_GPU = "select-gpu"
    CLEAR_CACHE = "clear-cache"
    NEW_ENVIRONMENT = "new-environment"
    USE_CPU = "use-cpu"
    SMALLER_BATCH = "smaller-batch"
    UNHIDE_GPU = "unhide-gpu"
    UPDATE_CODE = "update-code"
    REPAIR_PACKAGES = "repair-packages"
    KERAS_ON_PYTORCH = "keras-on-pytorch"
    TF1_MODE = "tf1-mode"
    OTHER_ENVIRONMENT = "other-environment"
    OWN_MODULES = "own-modules"
    JUPYTER_KERNEL = "jupyter-kernel"


class Confidence(Id):
    CONFIRMED = "confirmed"
    LIKELY = "likely"
    POSSIBLE = "possible"


class Verdict(Id):
    OK = "ok"
    PROBLEM = "problem"
    UNKNOWN = "unknown"


class Outcome(Id):
    """How a fix's trial ended."""

    PASSED = "passed"
    FAILED = "failed"


class Status(Id):
    """How a run ended."""

    RUNNING = "running"
    PASSED = "passed"
    FAILED = "failed"
    WRONG_RESULT = "wrong-result"
    CRASHED = "crashed"
    TIMED_OUT = "timed-out"
    STOPPED = "stopped"


class ProgramStatus(Id):
    """How far the user's program got in a rehearsal."""

    TRAINS = "trains"
    FINISHED = "finished"  # without training
    FAILED = "failed"


class Stage(Id):
    """A part of a run. The user's script is all one stage."""

    LOAD = "load"
    FIND = "find"
    RESERVE = "reserve"
    MULTIPLY = "multiply"
    CHECK = "check"
    TRAIN = "train"
    RECUR = "recur"  # an LSTM, if the user's log failed in one
    CONVOLVE = "convolve"  # in bundles of format 1
    SCRIPT = "script"


class Variation(Id):
    """A trial that only changes variables, to learn something. No fix does the same."""

    ACTIVATE = "activate"
    UNHIDE = "unhide"


class Device(Id):
    GPU = "gpu"
    CPU = "cpu"


class CudaStatus(Id):
    """How the check that needs no TensorFlow ended."""

    PASSED = "passed"
    WRONG_RESULT = "wrong-result"
    FAILED = "failed"
    CRASHED = "crashed"
    TIMED_OUT = "timed-out"
    NO_DRIVER = "no-driver"
    NO_DEVICE = "no-device"
    NO_CUBLAS = "no-cublas"


class NvmlError(Id):
    ABSENT = "absent"
    NOT_LOADED = "not-loaded"
    MISMATCH = "mismatch"
    LOST = "lost"
    DENIED = "denied"
    HUNG = "hung"
    OTHER = "other"


class System(Id):
    WINDOWS = "windows"
    LINUX = "linux"
    MACOS = "macos"


SYSTEM = {"win32": System.WINDOWS, "darwin": System.MACOS}.get(sys.platform, System.LINUX)  # this machine's


class Framework(Id):
    TENSORFLOW = "tensorflow"
    PYTORCH = "pytorch"
    JAX = "jax"

    @property
    def label(self) -> str:
        return {"tensorflow": "TensorFlow", "pytorch": "PyTorch", "jax": "JAX"}[self.value]

    @property
    def module(self) -> str:
        return "torch" if self is Framework.PYTORCH else str(self.value)


TESTED_FRAMEWORKS = (Framework.TENSORFLOW, Framework.PYTORCH)  # of the others, only logs are read


class HolderKind(Id):
    NOTEBOOK = "notebook"
    OWN_NOTEBOOK = "own-notebook"  # the one from whose cell gemmgui was started
    SCRIPT = "script"
    PROGRAM = "program"
    SYSTEM = "system"


class EnvironmentKind(Id):
    CONDA = "conda"
    VENV = "venv"
    SYSTEM = "system"


class FoundBy(Id):
    """Where an environment was found. An earlier one is likelier to be the one that the user means."""

    NOTEBOOK = "notebook"  # the one from whose cell gemmgui was started
    ACTIVE = "active"
    PROJECT = "project"
    PYCHARM = "pycharm"
    JUPYTER = "jupyter"
    PATH = "path"
    FOLDER = "folder"


class Distribution(Id):
    """A package that brings TensorFlow. Where several are present, the earlier says best what was meant."""

    GPU = "tensorflow-gpu"
    DIRECTML = "tensorflow-directml"
    NVIDIA = "nvidia-tensorflow"
    PLAIN = "tensorflow"
    CPU = "tensorflow-cpu"
    INTEL = "tensorflow-intel"
    NIGHTLY_GPU = "tf-nightly-gpu"
    NIGHTLY = "tf-nightly"
    NIGHTLY_CPU = "tf-nightly-cpu"
