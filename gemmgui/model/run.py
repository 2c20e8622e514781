"""What an experiment showed."""

from dataclasses import dataclass, field

from gemmgui.i18n.messages import Message, msg
from gemmgui.model.feeding import Feeding, Place
from gemmgui.model.ids import CudaStatus, Device, FixId, Framework, Stage, Status, Variation
from gemmgui.model.log import LogFacts, Shape
from gemmgui.model.machine import Gpu
from gemmgui.model.program import Unchecked

PROBE_STAGES = (Stage.LOAD, Stage.FIND, Stage.RESERVE, Stage.MULTIPLY, Stage.CHECK, Stage.TRAIN)
PROGRAM_STAGES = (Stage.SCRIPT,)


class CuInit:
    """What starting CUDA can return. Any other number is a failure of the driver too."""

    STARTED = 0
    NO_LIBRARY = -1  # the probe's own, when there is no driver to ask
    NO_DEVICE = 100
    MISMATCHES = (803, 804)


@dataclass(frozen=True, kw_only=True)
class Sample:
    seconds: float
    used_mib: tuple[int | None, ...]  # by nvidia-smi's index


@dataclass(frozen=True, kw_only=True)
class StageMark:
    """The moment that a stage began."""

    stage: Stage
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Run:
    """One process: the probe, or the user's program."""

    stages: tuple[Stage, ...]  # all that it was to go through
    stage: Stage  # the last that it reached
    is_trial: bool = False  # with a fix or a variation, and not of things as they are
    status: Status = Status.RUNNING
    device: Device | None = None
    error: str | None = None
    exit_code: int | None = None
    seconds: float = 0.0
    was_busy: bool = False  # still loading or compiling when its time ran out
    tensorflow: str | None = None  # as the probe loaded it
    built_with_cuda: bool | None = None
    cuda_status: int | None = None  # see CuInit
    cuda_devices: tuple[Gpu, ...] = ()
    visible: str | None = None  # CUDA_VISIBLE_DEVICES as CUDA saw it
    gpu: Gpu | None = None  # the card that it used or tried to, as it was before
    gpu_lost: bool = False
    shapes: tuple[Shape, ...] = ()
    skipped: tuple[Shape, ...] = ()
    steps: int = 0  # of training, that a rehearsal saw finish
    failed_in_a_step: bool = False  # of training, and not before or after one
    failed_at: tuple[Place, ...] = ()  # the program's own lines that its error passed through
    feedings: tuple[Feeding, ...] = ()
    peak_mib: int | None = None  # by its framework's own count, at the end of a rehearsal
    unmoved_model: Place | None = None  # where it made a model that it trained on the CPU beside a GPU
    unchecked: Unchecked | None = None  # where a rehearsal had to end before the program did
    forced: Message | None = None  # says what of the user's program had to be ended by force
    marks: tuple[StageMark, ...] = ()
    samples: tuple[Sample, ...] = ()
    log: LogFacts = field(default_factory=LogFacts)

    @property
    def framework(self) -> Framework:
        return self.log.framework or Framework.TENSORFLOW

    def name_of(self, stage: Stage) -> Message:
        return msg(f"step-name.{stage}", framework=self.framework.label)

    @property
    def passed(self) -> bool:
        """Whether it reached its end, on any device."""
        return self.status is Status.PASSED

    @property
    def passed_on_gpu(self) -> bool:
        return self.passed and self.device is Device.GPU

    @property
    def broke_off(self) -> bool:
        """Whether it failed in its last stage."""
        return self.status not in (Status.RUNNING, Status.PASSED, Status.STOPPED)

    @property
    def failed_after_training(self) -> bool:
        """Whether it failed once a rehearsal had seen steps finish, as in an evaluation."""
        return bool(self.broke_off and self.steps and not self.failed_in_a_step)

    @property
    def first_error_line(self) -> str | None:
        return self.error.splitlines()[0] if self.error else None

    @property
    def memory_curve(self) -> list[tuple[float, int]]:
        """Seconds, and MiB in use on its card."""
        index = self.gpu.index or 0 if self.gpu else 0
        points = [(sample.seconds, sample.used_mib[index : index + 1]) for sample in self.samples]
        return [(seconds, used[0]) for seconds, used in points if used and used[0] is not None]

    @property
    def taken_mib(self) -> int | None:
        used = [mib for _, mib in self.memory_curve]
        return max(used) - used[0] if used else None


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A run with fixes that last only as long as its process, or with a variation."""

    run: Run
    fixes: tuple[FixId, ...] = ()  # in the order that they were added
    variation: Variation | None = None
    needs_no_gpu: bool = False  # since there is none, or the CPU was chosen

    @property
    def passed(self) -> bool:
        wanted = Device.CPU if FixId.USE_CPU in self.fixes else Device.GPU
        return self.run.passed and (self.run.device is wanted or self.needs_no_gpu)


@dataclass(frozen=True, kw_only=True)
class CudaCheck:
    """The driver and cuBLAS without TensorFlow."""

    status: CudaStatus
    devices: tuple[Gpu, ...] = ()
    cublas: str | None = None
    call: str | None = None
    code: int | None = None

    @property
    def summary(self) -> Message:
        gpu = self.devices[0].name if self.devices else None
        return msg(f"cuda.{self.status}", gpu=gpu, cublas=self.cublas, call=self.call, code=self.code)
