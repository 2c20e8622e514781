"""story.json as format 2 stores it. These classes are the format: a change to one needs a new version.

Each is filled from the attributes of the model's class of the same name, and fills that class in turn.
No field has a default, so renaming a field of the model fails here at once, and nothing is silently lost.
"""

from __future__ import annotations

from typing import Any

import msgspec

from gemmgui.model import ids


class _Stored(msgspec.Struct, frozen=True):
    pass


class Message(_Stored, frozen=True):
    id: str
    values: dict[str, str | int | float | Message | list[str | Message] | None]
    english: str

    @property
    def fallback(self) -> str:
        return self.english


class Holder(_Stored, frozen=True):
    pid: int
    memory_mib: int | None
    name: str | None
    kind: ids.HolderKind
    script: str | None
    started: float | None
    age_minutes: int | None
    closable: bool


class Gpu(_Stored, frozen=True):
    index: int | None
    uuid: str | None
    name: str | None
    capability: str | None
    total_mib: int | None
    free_mib: int | None
    holders: tuple[Holder, ...]
    lost: bool


class Card(_Stored, frozen=True):
    name: str
    pci_id: str
    disabled: bool


class Machine(_Stored, frozen=True):
    system: ids.System
    description: str
    driver: str | None
    driver_cuda: str | None
    nvml_error: ids.NvmlError | None
    gpus: tuple[Gpu, ...]
    cards: tuple[Card, ...]
    in_job: bool


class Environment(_Stored, frozen=True):
    python: str
    prefix: str
    name: str
    kind: ids.EnvironmentKind
    python_version: str | None
    site_packages: str | None
    user_site: str | None
    tensorflow: str | None
    distribution: ids.Distribution | None
    sources: tuple[ids.FoundBy, ...]


class Library(_Stored, frozen=True):
    name: str
    found: str | None
    elsewhere: str | None
    needs_activation: bool


class Installation(_Stored, frozen=True):
    libraries: tuple[Library, ...]
    libdevice: str | None
    packages: dict[str, str]
    requirements: tuple[str, ...]
    variables: dict[str, str]
    compute_cache: str | None


class LogFacts(_Stored, frozen=True):
    excerpt: str
    framework: ids.Framework | None
    system: ids.System | None
    tensorflow: str | None
    python: str | None
    cuda: str | None
    cudnn: str | None
    driver: str | None
    gpus: tuple[Gpu, ...]
    granted_mib: int | None
    missing: tuple[str, ...]
    shapes: tuple[tuple[int, int, int], ...]
    prefixes: tuple[str, ...]
    pause_seconds: int | None
    user_file: str | None
    user_line: int | None


class Sample(_Stored, frozen=True):
    seconds: float
    used_mib: tuple[int | None, ...]


class Mark(_Stored, frozen=True):
    stage: ids.Stage
    seconds: float


class Run(_Stored, frozen=True):
    stages: tuple[ids.Stage, ...]
    stage: ids.Stage
    status: ids.Status
    device: ids.Device | None
    error: str | None
    exit_code: int | None
    seconds: float
    was_busy: bool
    tensorflow: str | None
    built_with_cuda: bool | None
    cuda_status: int | None
    cuda_devices: tuple[Gpu, ...]
    visible: str | None
    gpu: Gpu | None
    gpu_lost: bool
    shapes: tuple[tuple[int, int, int], ...]
    skipped: tuple[tuple[int, int, int], ...]
    marks: tuple[Mark, ...]
    samples: tuple[Sample, ...]
    log: LogFacts


class Trial(_Stored, frozen=True):
    run: Run
    fixes: tuple[ids.FixId, ...]
    variation: ids.Variation | None


class CudaCheck(_Stored, frozen=True):
    status: ids.CudaStatus
    devices: tuple[Gpu, ...]
    cublas: str | None
    call: str | None
    code: int | None


class Advice(_Stored, frozen=True):
    text: Message
    command: str | None


class Finding(_Stored, frozen=True):
    cause: ids.Cause
    confidence: ids.Confidence
    summary: Message
    lines: tuple[str, ...]
    evidence: tuple[Message, ...]
    steps: tuple[Advice, ...]


class Offer(_Stored, frozen=True):
    fixes: tuple[ids.FixId, ...]
    title: Message
    change: Message
    cost: Message
    code: str
    gpu: str | None
    pid: int | None
    trial: ids.Outcome | None
    on_program: bool


class Setting(_Stored, frozen=True):
    id: ids.FixId
    values: dict[str, Any]


class Hint(_Stored, frozen=True):
    file: str
    line: int
    message: Message


class ProgramResult(_Stored, frozen=True):
    status: ids.ProgramStatus
    device: ids.Device | None
    command: tuple[str, ...]


class Report(_Stored, frozen=True):
    verdict: ids.Verdict
    findings: tuple[Finding, ...]
    offers: tuple[Offer, ...]
    notes: tuple[Message, ...]
    ruled_out: tuple[Message, ...]
    harmless: tuple[Message, ...]
    test: Run | None
    fell_back: bool
    script: Run | None
    program: ProgramResult | None
    trials: tuple[Trial, ...]
    log: LogFacts | None
    machine: Machine | None
    environment: Environment | None
    installation: Installation | None
    settings: tuple[Setting, ...]
    cuda_check: CudaCheck | None
    hints: tuple[Hint, ...]


class Story(_Stored, frozen=True):
    first: Report
    applied: tuple[Message, ...]
    retest: Report | None
    script: Report | None
    note: str
    error: str
    recording: bool
