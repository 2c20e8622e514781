"""What is to be diagnosed: a log by itself, or a run on this machine."""

import re
from dataclasses import dataclass, replace
from typing import TypeVar

from gemmgui.experiments.request import Setup
from gemmgui.machine.compatibility import (
    LAST_WINDOWS_GPU_RELEASE,
    Release,
    known_bad,
    release,
    releases_for,
    version,
    within,
)
from gemmgui.machine.frameworks import InstalledBuild, build_of
from gemmgui.model.ids import Cause, Device, FixId, Framework, Stage, Status, System, Variation
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Gpu, Machine
from gemmgui.model.run import CudaCheck, Run, Trial
from gemmgui.model.signs import GPU_FAILURES, Sign
from gemmgui.project.project import Project


class Case:
    """What every kind of case can answer. What is not known is None."""

    @property
    def log(self) -> LogFacts:
        raise NotImplementedError

    @property
    def framework(self) -> Framework:
        return self.log.framework or Framework.TENSORFLOW

    @property
    def system(self) -> System | None:
        return self.log.system

    @property
    def tensorflow(self) -> str | None:
        return self.log.tensorflow

    @property
    def python(self) -> str | None:
        return self.log.python

    def may_have_tensorflow(self, first: str, last: str) -> bool:
        """Whether its release can be in this range. Where none is named, its Python rules some out."""
        if self.tensorflow:
            return within(self.tensorflow, first, last)
        suitable = releases_for(self.python)
        return not suitable or any(
            version(each.first) <= version(last) and version(first) <= version(each.last) for each in suitable
        )

    @property
    def driver(self) -> str | None:
        return self.log.driver

    @property
    def gpu(self) -> Gpu:
        """The card in question. All its fields are None if nothing is known of it."""
        return next(iter(self.log.gpus), Gpu())

    @property
    def has_card(self) -> bool:
        """Whether anything shows an NVIDIA card, working or not."""
        return bool(self.log.gpus or self.log.driver)

    @property
    def failed_on_gpu(self) -> bool:
        return self.log.has(*GPU_FAILURES)

    @property
    def worked_on_gpu(self) -> bool:
        had_gpu = self.log.has(Sign.DEVICE_CREATED, Sign.GPU_LISTED, Sign.CUDNN_VERSION)
        return had_gpu and not self.failed_on_gpu

    @property
    def import_failed(self) -> bool:
        """Whether an experiment saw the import of TensorFlow fail."""
        return False

    @property
    def project(self) -> Project | None:
        return None

    @property
    def may_have_a_kernel(self) -> bool:
        """Whether its program may be a notebook. A script starts afresh each time."""
        return not self.project or self.project.entry.is_notebook

    @property
    def is_cpu_build(self) -> bool:
        """Whether the framework is known to have been built without CUDA."""
        return False

    @property
    def release(self) -> Release | None:
        """What its GPU code was built for. Windows builds after 2.10 have none."""
        if self.system is System.WINDOWS and version(self.tensorflow, 2) > LAST_WINDOWS_GPU_RELEASE:
            return None
        return release(self.tensorflow, self.system) if self.framework is Framework.TENSORFLOW else None

    @property
    def cuda(self) -> str | None:
        """The CUDA in use. A file's name beats the table, since conda's builds differ from Google's."""
        name_is_exact = () < version(self.log.cuda) < (11,)  # later files name no minor version
        return self.release.cuda if self.release and not name_is_exact else self.log.cuda

    def known_bad(self, cause: Cause) -> str | None:
        """The id of the known-bad combination that this card and build make, if they make one."""
        return known_bad(cause, cuda=self.cuda, tensorflow=self.tensorflow, capability=self.gpu.capability)

    def installed(self, package: str) -> str | None:
        """A package's version in the environment."""
        return None

    def trial_of(self, change: FixId | Variation) -> Trial | None:
        """The trial that added this to the run: the one that passed, if there were several."""
        return None

    def cured_by(self, *fixes: FixId) -> bool:
        return any(trial.passed for trial in map(self.trial_of, fixes) if trial)

    @property
    def cured_by_memory_setting(self) -> bool:
        return self.cured_by(FixId.MEMORY_GROWTH, FixId.MEMORY_LIMIT)

    def has_setting(self, fix: FixId) -> bool:
        return False


class LogCase(Case):
    """A log from anywhere, with no look at the machine that printed it."""

    def __init__(self, facts: LogFacts) -> None:
        self.facts = facts

    @property
    def log(self) -> LogFacts:
        return self.facts

    def installed(self, package: str) -> str | None:
        """A package's version as pip last reported it, if the paste holds that."""
        name = re.escape(package)
        before = rf"^{name} +|^{name}==|Successfully installed .*\b{name}-|you have {name} "
        return next(reversed(re.findall(rf"(?im)(?:{before})(\d+(?:\.\d+)+)", self.log.excerpt)), None)

    def has_setting(self, fix: FixId) -> bool:
        return fix is FixId.MEMORY_GROWTH and self.log.has(Sign.GROWTH_ON)


AnyLiveCase = TypeVar("AnyLiveCase", bound="LiveCase")


@dataclass(frozen=True, kw_only=True)
class LiveCase(Case):
    """A run on this machine. It is a `ProbeCase` or a `ProgramCase`."""

    setup: Setup
    run: Run
    trials: tuple[Trial, ...] = ()  # each adds one change to the run
    cuda_check: CudaCheck | None = None

    @property
    def log(self) -> LogFacts:
        return self.run.log

    @property
    def project(self) -> Project | None:
        return self.setup.project

    @property
    def machine(self) -> Machine:
        return self.setup.machine

    @property
    def system(self) -> System:
        return self.machine.system

    @property
    def tensorflow(self) -> str | None:
        """None for a run of another framework, which the environment's TensorFlow has no part in."""
        return self.version if self.framework is Framework.TENSORFLOW else None

    @property
    def version(self) -> str | None:
        """Of the framework that ran."""
        return self.run.tensorflow or self.setup.environment.frameworks.get(self.framework)

    @property
    def build(self) -> InstalledBuild:
        return build_of(self.framework, self.setup.environment, self.system)

    @property
    def cuda(self) -> str | None:
        return super().cuda if self.tensorflow or not self.version else self.build.cuda

    @property
    def python(self) -> str | None:
        return self.setup.environment.python_version

    @property
    def driver(self) -> str | None:
        return self.machine.driver or self.log.driver

    @property
    def gpu(self) -> Gpu:
        return self.run.gpu or next(iter(self.machine.gpus), super().gpu)

    @property
    def has_card(self) -> bool:
        return self.machine.has_card or bool(self.run.cuda_devices)

    @property
    def worked_on_gpu(self) -> bool:
        return self.run.passed_on_gpu

    @property
    def is_cpu_build(self) -> bool:
        said = self.run.built_with_cuda
        return self.build.is_surely_cpu_only if said is None else not said

    @property
    def files_not_found(self) -> list[str]:
        """The CUDA files of this release that are nowhere on the paths that it searches."""
        return [library.name for library in self.setup.installation.libraries if not library.found]

    @property
    def chose_cpu(self) -> bool:
        """Whether it passed on the CPU because the user had applied use-cpu."""
        return self.has_setting(FixId.USE_CPU) and self.run.visible == "-1" and self.run.passed

    def installed(self, package: str) -> str | None:
        return self.setup.installation.packages.get(package)

    def trial_of(self, change: FixId | Variation) -> Trial | None:
        trials = [each for each in self.trials if change in (each.variation, *each.fixes[-1:])]
        return max(trials, key=lambda trial: trial.passed, default=None)

    def has_setting(self, fix: FixId) -> bool:
        return any(setting.id is fix for setting in self.setup.settings)

    def with_trial(self: AnyLiveCase, trial: Trial) -> AnyLiveCase:
        return replace(self, trials=(*self.trials, trial))


class ProbeCase(LiveCase):
    """gemmgui's own test, whose code is known to be right and which reports each stage."""

    @property
    def failed_on_gpu(self) -> bool:
        run = self.run
        reached_a_card = run.stage is not Stage.LOAD and bool(run.cuda_devices)
        return not run.passed and reached_a_card and run.device is not Device.CPU

    @property
    def import_failed(self) -> bool:
        return self.run.stage is Stage.LOAD and self.run.status in (Status.FAILED, Status.CRASHED)


class ProgramCase(LiveCase):
    """The user's program, which is known only by its output and its exit code."""

    @property
    def worked_on_gpu(self) -> bool:
        """Whether it passed there, and did not just catch a failure of the GPU and train no further."""
        return self.run.passed_on_gpu and self.log.last(*GPU_FAILURES) <= self.log.last(Sign.PROGRESS)

    @property
    def cpu_will_do(self) -> bool:
        return not self.has_card or self.has_setting(FixId.USE_CPU)

    @property
    def is_cured(self) -> bool:
        return self.worked_on_gpu or (self.run.passed and self.cpu_will_do)
