"""What probe/matmul_test.py reports, and what each report adds to its run."""

from dataclasses import replace

import msgspec

from gemmgui.model.ids import Device, Stage, Status
from gemmgui.model.log import Shape
from gemmgui.model.machine import Gpu
from gemmgui.model.run import Run


class _Event(msgspec.Struct, frozen=True, tag_field="event", tag=str.lower):
    """Its class's name, in lower case, is the name that the probe sends."""

    def added_to(self, run: Run) -> Run:
        return run


class Reached(_Event, frozen=True):
    """The probe waits for a go-ahead before this stage, so that the memory can be sampled first."""

    stage: Stage


class Loaded(_Event, frozen=True):
    tensorflow: str | None
    built_with_cuda: bool

    def added_to(self, run: Run) -> Run:
        return replace(run, tensorflow=self.tensorflow, built_with_cuda=self.built_with_cuda)


class Surveyed(_Event, frozen=True):
    status: int
    devices: tuple[Gpu, ...]
    visible: str | None

    def added_to(self, run: Run) -> Run:
        return replace(run, cuda_status=self.status, cuda_devices=self.devices, visible=self.visible)


class Multiplying(_Event, frozen=True):
    shape: Shape

    def added_to(self, run: Run) -> Run:
        return replace(run, shapes=(*run.shapes, self.shape))


class Skipped(_Event, frozen=True):
    shape: Shape

    def added_to(self, run: Run) -> Run:
        return replace(run, skipped=(*run.skipped, self.shape))


class Placed(_Event, frozen=True):
    """Where a piece of work ran. Once any has run on the CPU, the run counts as having done so."""

    device: Device

    def added_to(self, run: Run) -> Run:
        return run if run.device is Device.CPU else replace(run, device=self.device)


class Ended(_Event, frozen=True):
    status: Status
    error: str | None

    def added_to(self, run: Run) -> Run:
        return replace(run, status=self.status, error=self.error)


Event = Reached | Loaded | Surveyed | Multiplying | Skipped | Placed | Ended
