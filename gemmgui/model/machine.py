"""Facts about a machine. A figure that could not be read is None."""

from dataclasses import dataclass, field

from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import Distribution, EnvironmentKind, FoundBy, Framework, HolderKind, NvmlError, System

ZLIB = "zlibwapi.dll"  # which later cuDNNs for Windows need, and do not bring
_LARGE_SHARE = 0.25  # of a card


@dataclass(frozen=True, kw_only=True)
class Holder:
    """A process that has memory on a GPU."""

    pid: int
    memory_mib: int | None = None
    name: str | None = None
    kind: HolderKind = HolderKind.PROGRAM
    script: str | None = None
    started: float | None = None
    age_minutes: int | None = None
    closable: bool = False

    @property
    def is_python(self) -> bool:
        return self.kind in (HolderKind.NOTEBOOK, HolderKind.SCRIPT)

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


@dataclass(frozen=True, kw_only=True)
class Gpu:
    index: int | None = None  # nvidia-smi's, which is not CUDA's
    uuid: str | None = None
    name: str | None = None
    capability: str | None = None
    total_mib: int | None = None
    free_mib: int | None = None
    holders: tuple[Holder, ...] = ()
    lost: bool = False

    @property
    def label(self) -> str | Message:
        return self.name or msg("gpu.unnamed")

    @property
    def used_mib(self) -> int | None:
        return None if self.total_mib is None or self.free_mib is None else self.total_mib - self.free_mib

    @property
    def crowded(self) -> bool:
        """Whether under a quarter is free, which is too little for a real model."""
        return self.total_mib is not None and self.free_mib is not None and self.free_mib < self.total_mib / 4

    @property
    def large_holders(self) -> tuple[Holder, ...]:
        """Other Pythons with a large share. One whose share is unknown may have all that is in use."""
        least = self.total_mib * _LARGE_SHARE if self.total_mib else float("inf")
        shares = (
            (each, self.used_mib if each.memory_mib is None else each.memory_mib) for each in self.holders
        )
        return tuple(holder for holder, share in shares if holder.is_python and (share or 0) >= least)

    @property
    def is_filled_by_own_notebook(self) -> bool:
        """Whether nothing but the notebook that started gemmgui explains why it is crowded."""
        has_it = any(holder.kind is HolderKind.OWN_NOTEBOOK for holder in self.holders)
        return self.crowded and has_it and not self.large_holders


@dataclass(frozen=True, kw_only=True)
class Card:
    """An NVIDIA card as the operating system lists it, with or without a driver."""

    name: str
    pci_id: str
    disabled: bool = False


@dataclass(frozen=True, kw_only=True)
class Machine:
    system: System
    description: str = ""
    driver: str | None = None
    driver_cuda: str | None = None
    nvml_error: NvmlError | None = None
    gpus: tuple[Gpu, ...] = ()
    cards: tuple[Card, ...] = ()
    in_job: bool = False

    def gpu(self, uuid: str | None) -> Gpu | None:
        return next((gpu for gpu in self.gpus if uuid and gpu.uuid == uuid), None)

    @property
    def has_card(self) -> bool:
        """Whether anything shows an NVIDIA card, working or not."""
        return bool(self.gpus or self.cards or self.nvml_error in (NvmlError.MISMATCH, NvmlError.LOST))

    @property
    def was_read(self) -> bool:
        """Whether its list of GPUs can be trusted: NVML answered, or there is no driver at all."""
        return self.nvml_error in (None, NvmlError.ABSENT)


@dataclass(frozen=True, kw_only=True)
class Environment:
    python: str
    prefix: str
    name: str
    kind: EnvironmentKind
    python_version: str | None = None
    site_packages: str | None = None
    user_site: str | None = None
    search_path: tuple[str, ...] = field(default=(), compare=False)  # once its interpreter has been asked
    tensorflow: str | None = None
    distribution: Distribution | None = None
    sources: tuple[FoundBy, ...] = ()
    pytorch: str | None = None  # with its build, as in 2.7.1+cu118 or 2.7.1+cpu

    @property
    def frameworks(self) -> dict[Framework, str]:
        """The version of each that it has."""
        versions = {Framework.TENSORFLOW: self.tensorflow, Framework.PYTORCH: self.pytorch}
        return {framework: version for framework, version in versions.items() if version}

    @property
    def named_frameworks(self) -> list[str]:
        return [f"{framework.label} {version}" for framework, version in self.frameworks.items()]


@dataclass(frozen=True, kw_only=True)
class Library:
    """A CUDA file that TensorFlow needs."""

    name: str
    found: str | None = None  # the copy on the search path
    elsewhere: str | None = None  # a copy off it
    needs_activation: bool = False


@dataclass(frozen=True, kw_only=True)
class Installation:
    """What an environment has installed, and the variables that it is started with."""

    libraries: tuple[Library, ...] = ()
    libdevice: str | None = None
    packages: dict[str, str] = field(default_factory=dict)
    requirements: tuple[str, ...] = ()  # what TensorFlow's own package asks of the others
    variables: dict[str, str] = field(default_factory=dict)
    compute_cache: str | None = None
