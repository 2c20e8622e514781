"""Facts about a machine, as plain data. A figure that could not be read is None."""

from dataclasses import dataclass, field

from gemmgui.messages import Message, msg


@dataclass
class Holder:
    """A process that has memory on a GPU."""

    pid: int
    memory_mib: int | None = None
    name: str | None = None
    kind: str = "program"  # notebook, script, program or system
    script: str | None = None
    started: float | None = None
    age_minutes: int | None = None
    closable: bool = False

    @property
    def label(self) -> Message:
        return msg(f"holder.{self.kind}", name=self.name, script=self.script or self.name, pid=self.pid)

    @property
    def description(self) -> Message:
        minutes = self.age_minutes
        age = None
        if minutes is not None:
            age = (
                msg("age.minutes", count=minutes) if minutes < 120 else msg("age.hours", count=minutes // 60)
            )
        return msg("holder.description", label=self.label, memory=self.memory_mib, age=age)


@dataclass
class Gpu:
    index: int | None = None  # nvidia-smi's, which is not CUDA's
    uuid: str | None = None
    name: str | None = None
    capability: str | None = None
    total_mib: int | None = None
    free_mib: int | None = None
    holders: list[Holder] = field(default_factory=list)
    lost: bool = False

    @property
    def label(self) -> str | Message:
        return self.name or msg("gpu.unnamed")

    @property
    def used_mib(self) -> int | None:
        return None if self.total_mib is None or self.free_mib is None else self.total_mib - self.free_mib

    @property
    def crowded(self) -> bool:
        """Under a quarter is free, which is too little for a real model."""
        return self.total_mib is not None and self.free_mib is not None and self.free_mib < self.total_mib / 4


@dataclass
class Card:
    """An NVIDIA card as the operating system lists it, with or without a driver."""

    name: str
    pci_id: str
    disabled: bool = False


@dataclass
class Machine:
    system: str  # windows, linux or macos
    description: str = ""
    driver: str | None = None
    driver_cuda: str | None = None
    nvml_error: str | None = None  # absent, not-loaded, mismatch, lost, denied, hung or other
    gpus: list[Gpu] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    in_job: bool = False

    def gpu(self, uuid: str | None) -> Gpu | None:
        return next((gpu for gpu in self.gpus if uuid and gpu.uuid == uuid), None)


@dataclass
class Environment:
    python: str
    prefix: str
    name: str
    kind: str  # conda, venv or system
    python_version: str | None = None
    site_packages: str | None = None
    user_site: str | None = None
    tensorflow: str | None = None
    distribution: str | None = None  # the package that brought TensorFlow, such as tensorflow-gpu
    sources: list[str] = field(default_factory=list)  # active, path, jupyter, pycharm, project or folder


@dataclass
class Library:
    """A CUDA file that TensorFlow needs."""

    name: str
    found: str | None = None  # the copy on the search path
    elsewhere: str | None = None  # a copy off it
    needs_activation: bool = False


@dataclass
class Installation:
    """What an environment has installed, and the variables that it is started with."""

    libraries: list[Library] = field(default_factory=list)
    libdevice: str | None = None
    packages: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    compute_cache: str | None = None
