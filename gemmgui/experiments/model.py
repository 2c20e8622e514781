"""What an experiment was given and what it showed, as plain data."""

from dataclasses import dataclass, field, replace

from gemmgui.logs.model import LogFacts
from gemmgui.machine.model import Gpu
from gemmgui.messages import Message

STEPS = ("load", "find", "reserve", "multiply", "check", "convolve")


@dataclass
class Setting:
    """One saved fix. probe/settings_hook.py reads these fields by name."""

    id: str
    gpu: str | None = None
    replaces: str | None = None  # the variable's value that this setting was made to correct
    in_job: bool = False
    limit_mib: int | None = None
    fraction: float | None = None
    libraries: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    cuda_data: str | None = None  # the folder that holds nvvm/libdevice
    libdevice: str | None = None  # a copy that lies outside such a folder, as conda's does
    notice: str | None = None  # printed by the hook, which has no translations of its own


def in_effect(settings: list[Setting]) -> list[Setting]:
    """A GPU fix that was applied after use-cpu puts use-cpu out of effect."""
    return [each for each in settings if each.id != "use-cpu" or each is settings[-1]]


def merged(settings: list[Setting], added: list[Setting]) -> list[Setting]:
    """One setting for each id, the latest last. Applying one again keeps the value that it corrects."""
    for new in added:
        old = next((each for each in settings if each.id == new.id), new)
        kept = replace(new, replaces=old.replaces) if new.replaces is None else new
        settings = [*(each for each in settings if each.id != new.id), kept]
    return settings


@dataclass
class Sample:
    seconds: float
    used_mib: list[int | None]  # by nvidia-smi's index


@dataclass
class Mark:
    step: str
    seconds: float


@dataclass
class Run:
    """One process: the probe, or the user's script."""

    status: str = "crashed"  # passed, failed, wrong-result, crashed or timed-out; a script can be stopped
    device: str | None = None  # gpu or cpu
    step: str = "load"  # the last that it reached
    error: str | None = None
    exit_code: int | None = None
    seconds: float = 0
    was_busy: bool = False  # still computing when its time ran out
    tensorflow: str | None = None
    built_with_cuda: bool | None = None
    cuda_status: int | None = None  # cuInit's; -1 when there is no driver library
    cuda_devices: list[Gpu] = field(default_factory=list)
    visible: str | None = None  # CUDA_VISIBLE_DEVICES as CUDA saw it
    gpu: Gpu | None = None  # the card that it used or tried to, as it was before
    gpu_lost: bool = False
    shapes: list[tuple[int, int, int]] = field(default_factory=list)
    skipped: list[tuple[int, int, int]] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    log: LogFacts = field(default_factory=LogFacts)

    @property
    def broke_off(self) -> bool:
        """Whether its last step is where it failed. One that fell back to the CPU went on to the end."""
        fell_back = self.device == "cpu" and self.status == "failed" and not self.error
        return self.status not in ("passed", "stopped") and not (fell_back and self.step != "script")

    @property
    def passed_on_gpu(self) -> bool:
        return self.status == "passed" and self.device == "gpu"

    @property
    def memory_curve(self) -> list[tuple[float, int]]:
        """Seconds, and MiB in use on its card."""
        index = self.gpu.index or 0 if self.gpu else 0
        points = [(sample.seconds, sample.used_mib[index : index + 1]) for sample in self.samples]
        return [(seconds, used[0]) for seconds, used in points if used and used[0] is not None]

    @property
    def curve_by_step(self) -> list[tuple[float, int]]:
        """Each step is one unit wide, since by the clock loading would leave the others no room."""
        if not self.marks:
            return self.memory_curve
        starts = [mark.seconds for mark in self.marks]
        ends = [*starts[1:], max([starts[-1], *(sample.seconds for sample in self.samples)])]

        def position(seconds: float) -> float:
            shares = (
                (seconds - start) / (end - start or 1e-3) for start, end in zip(starts, ends, strict=False)
            )
            return sum(min(1, max(0, share)) for share in shares)

        return [(position(seconds), used) for seconds, used in self.memory_curve]

    @property
    def taken_mib(self) -> int | None:
        used = [mib for _, mib in self.memory_curve]
        return max(used) - used[0] if used else None


@dataclass
class Trial:
    """The test with changes that last only as long as its process."""

    fixes: list[str]  # in the order that they were added; "activate" and "unhide" only change variables
    settings: list[Setting]
    run: Run

    @property
    def passed(self) -> bool:
        return self.run.status == "passed" and self.run.device == (
            "cpu" if "use-cpu" in self.fixes else "gpu"
        )


@dataclass
class CudaCheck:
    """The driver and cuBLAS without TensorFlow."""

    status: str  # passed, wrong-result, failed, crashed, timed-out, no-driver, no-device or no-cublas
    devices: list[Gpu] = field(default_factory=list)
    cublas: str | None = None
    call: str | None = None
    code: int | None = None

    @property
    def summary(self) -> Message:
        values = {"gpu": self.devices[0].name if self.devices else None, "cublas": self.cublas}
        return Message(f"cuda.{self.status}", {**values, "call": self.call, "code": self.code})


@dataclass
class Hint:
    """A line of the user's script or run configuration that bears on the GPU."""

    file: str
    line: int
    message: Message
    variable: str | None = None
    value: str | None = None
    after_import: bool = False  # of TensorFlow, so that no saved setting can replace it
