"""What the rest of gemmgui asks of a framework's installed build, whichever framework that is."""

from abc import ABC, abstractmethod

from gemmgui.machine import pytorch_builds
from gemmgui.machine.compatibility import (
    LAST_WINDOWS_GPU_RELEASE,
    has_gpu_support,
    known_bad,
    minimum_driver,
    release,
    version,
)
from gemmgui.model.ids import Cause, Framework, System
from gemmgui.model.machine import Environment, Gpu, Machine


class InstalledBuild(ABC):
    brings_its_cuda = False

    def __init__(self, environment: Environment, system: System) -> None:
        self._environment, self._system = environment, system

    @property
    @abstractmethod
    def cuda(self) -> str | None:
        """The CUDA that it was built with, if the tables or its files tell."""

    @property
    @abstractmethod
    def is_surely_cpu_only(self) -> bool: ...

    @abstractmethod
    def lacks_code_for(self, gpu: Gpu) -> bool:
        """Whether the card is known to be too old or too new for it."""

    @abstractmethod
    def suits(self, gpu: Gpu, machine: Machine) -> bool:
        """Whether it is known to have code for the card, and to run with this driver."""


class _TensorFlow(InstalledBuild):
    @property
    def cuda(self) -> str | None:
        build = release(self._environment.tensorflow, self._system)
        return build.cuda if build else None

    @property
    def is_surely_cpu_only(self) -> bool:
        is_recent = version(self._environment.tensorflow, 2) > LAST_WINDOWS_GPU_RELEASE
        return self._system is System.WINDOWS and is_recent

    def lacks_code_for(self, gpu: Gpu) -> bool:
        tensorflow, capability = self._environment.tensorflow, gpu.capability
        build = release(tensorflow, self._system)
        too_new = known_bad(Cause.GPU_TOO_NEW, cuda=self.cuda, tensorflow=tensorflow, capability=capability)
        return bool(too_new or (build and capability and not build.has_code(capability)))

    def suits(self, gpu: Gpu, machine: Machine) -> bool:
        environment = self._environment
        build = release(environment.tensorflow, self._system)
        return (
            bool(build and build.suits(gpu.capability))
            and has_gpu_support(environment.distribution, environment.tensorflow, self._system)
            and not self.lacks_code_for(gpu)
            and version(machine.driver) >= version(minimum_driver(self.cuda, self._system))
        )


class _PyTorch(InstalledBuild):
    brings_its_cuda = True

    @property
    def cuda(self) -> str | None:
        return pytorch_builds.cuda_of(self._environment.pytorch)

    @property
    def is_surely_cpu_only(self) -> bool:
        return bool(self._environment.pytorch) and not self.cuda

    def lacks_code_for(self, gpu: Gpu) -> bool:
        return not pytorch_builds.has_code(self.cuda, gpu.capability)

    def suits(self, gpu: Gpu, machine: Machine) -> bool:
        return pytorch_builds.runs_on(self.cuda, gpu, machine.driver, self._system)


def build_of(framework: Framework, environment: Environment, system: System) -> InstalledBuild:
    return (_PyTorch if framework is Framework.PYTORCH else _TensorFlow)(environment, system)
