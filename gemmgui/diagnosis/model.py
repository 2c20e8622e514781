"""What the rules are given, and what they return."""

from dataclasses import dataclass, field

from gemmgui.compatibility import LAST_WINDOWS_GPU_RELEASE, Release, known_bad, release, version
from gemmgui.experiments.model import CudaCheck, Hint, Run, Setting, Trial
from gemmgui.logs.model import LogFacts
from gemmgui.machine.model import Environment, Gpu, Installation, Machine
from gemmgui.messages import Message, msg

CONFIRMED, LIKELY, POSSIBLE = "confirmed", "likely", "possible"
CAUSES = (
    "memory-preallocated", "memory-held-by-other-process", "out-of-memory", "gpu-too-new", "gpu-too-old",
    "driver-too-old", "driver-broken", "library-missing", "library-mismatch", "gpu-hidden", "wrong-device",
    "cpu-only-build", "gpu-timeout", "gpu-fault", "tensorflow-broken", "no-gpu", "not-a-gpu-problem",
)  # fmt: skip
# Signs that cuBLAS or cuDNN did not start, that they failed later, and that work on the GPU failed at all.
START_SIGNS = ("blas-handle", "dnn-handle", "solver-handle")
ROUTINE_SIGNS = ("blas-routine", "dnn-routine")
MATHS_SIGNS = (*START_SIGNS, *ROUTINE_SIGNS, "blas-failed", "dnn-failed")
FAILURE_SIGNS = (*MATHS_SIGNS, "tensor-oom", "context-oom", "no-kernel", "launch-timeout", "launch-fault")


@dataclass
class Finding:
    cause: str
    confidence: str
    weight: int  # ranks findings: 85 and up explains everything, and under 60 is one guess among several
    summary: Message
    lines: list[str] = field(default_factory=list)  # of the log
    evidence: list[Message] = field(default_factory=list)
    remedies: list[str] = field(default_factory=list)  # ids of fixes, best first
    steps: list[Message] = field(default_factory=list)  # what only the person can do

    @property
    def why(self) -> Message:
        return msg(f"why.{self.cause}")


@dataclass
class Facts:
    """A pasted log has only `log`. A live run has its own output there, and the rest."""

    log: LogFacts
    machine: Machine | None = None
    environment: Environment | None = None
    installation: Installation = field(default_factory=Installation)
    run: Run | None = None
    settings: list[Setting] = field(default_factory=list)  # those that the run had
    trials: list[Trial] = field(default_factory=list)  # each adds one fix to the run
    cuda_check: CudaCheck | None = None
    hints: list[Hint] = field(default_factory=list)

    @property
    def system(self) -> str | None:
        return self.machine.system if self.machine else self.log.system

    @property
    def tensorflow(self) -> str | None:
        loaded = self.run.tensorflow if self.run else None
        return loaded or (self.environment.tensorflow if self.environment else self.log.tensorflow)

    @property
    def release(self) -> Release | None:
        """What its GPU code was built for. Windows builds after 2.10 have none."""
        if self.system == "windows" and version(self.tensorflow, 2) > LAST_WINDOWS_GPU_RELEASE:
            return None
        return release(self.tensorflow, self.system) if self.log.framework in (None, "tensorflow") else None

    @property
    def cuda(self) -> str | None:
        """A file's name beats the table, as conda's builds differ. From 11 on it names no minor version."""
        built = self.release.cuda if self.release else None
        return built if built and (self.log.cuda or "1")[:2] in ("1", "11", "12") else self.log.cuda

    @property
    def gpu(self) -> Gpu:
        """The card in question. All its fields are None if nothing is known of it."""
        known = [self.run.gpu] if self.run and self.run.gpu else []
        return next(iter([*known, *(self.machine.gpus if self.machine else []), *self.log.gpus]), Gpu())

    @property
    def driver(self) -> str | None:
        return (self.machine.driver if self.machine else None) or self.log.driver

    @property
    def has_card(self) -> bool:
        """Whether anything shows an NVIDIA card, working or not."""
        if not self.machine:
            return bool(self.log.gpus or self.log.driver)
        seen = self.machine.gpus or self.machine.cards or (self.run and self.run.cuda_devices)
        return bool(seen or self.machine.nvml_error in ("mismatch", "lost"))

    @property
    def worked_on_gpu(self) -> bool:
        if self.run:
            return self.run.passed_on_gpu
        return self.log.has("device-created", "gpu-listed", "cudnn-version") and not self.failed_on_gpu

    @property
    def failed_on_gpu(self) -> bool:
        run = self.run
        if run and run.step != "script":
            return (
                run.status != "passed"
                and run.step != "load"
                and run.device != "cpu"
                and bool(run.cuda_devices)
            )
        return self.log.has(*FAILURE_SIGNS)

    @property
    def import_failed(self) -> bool:
        return bool(self.run and self.run.step == "load" and self.run.status in ("failed", "crashed"))

    @property
    def card_known_too_new(self) -> bool:
        capability = self.gpu.capability
        return bool(
            known_bad("gpu-too-new", cuda=self.cuda, tensorflow=self.tensorflow, capability=capability)
        )

    @property
    def cured_by_memory_setting(self) -> bool:
        return self.cured_by("memory-growth") or self.cured_by("memory-limit")

    def has_setting(self, fix: str) -> bool:
        return any(setting.id == fix for setting in self.settings)

    def trial_of(self, fix: str) -> Trial | None:
        """The one that passed, if several tried this fix."""
        trials = [trial for trial in self.trials if trial.fixes[-1] == fix]
        return max(trials, key=lambda trial: trial.passed, default=None)

    def cured_by(self, fix: str) -> bool:
        trial = self.trial_of(fix)
        return bool(trial and trial.passed)
