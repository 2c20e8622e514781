"""Reads the GPUs through the NVML helper, and gives up on it when it hangs."""

import os
import platform
import queue
import subprocess
import sys
import threading
import time
from dataclasses import replace

from gemmgui.i18n.errors import Cancelled
from gemmgui.machine.compatibility import capability_of
from gemmgui.machine.holders import identify
from gemmgui.machine.pci import card_name, nvidia_cards_on_bus
from gemmgui.machine.visibility import in_scheduler_job
from gemmgui.model.ids import SYSTEM, NvmlError
from gemmgui.model.machine import Card, Gpu, Machine
from gemmgui.system import channel, field_log
from gemmgui.system.helper import helper_command
from gemmgui.system.processes import Child

_START_SECONDS = 12  # waking a laptop's GPU is slow
_SAMPLE_SECONDS = 4
_WINDOWS_DISABLED = 22


class Monitor:
    """An open connection to NVML. Keep it only while it is needed, since it keeps a laptop's GPU awake."""

    def __init__(self, cancel: threading.Event | None = None) -> None:
        self._cancel = cancel or threading.Event()
        self._child = Child(helper_command("machine.nvml"), stderr=subprocess.DEVNULL)
        self._answers: queue.Queue[Machine | None] = queue.Queue()
        self.failure: NvmlError | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> "Monitor":
        return self

    def __exit__(self, *_: object) -> None:
        self._child.end()

    def _listen(self) -> None:
        with self._child.output as lines:
            for line in lines:
                if answer := channel.parse(line, Machine):
                    self._answers.put(answer)
        self._answers.put(None)

    def _give_up(self, failure: NvmlError) -> None:
        self.failure = failure
        self._child.end()
        field_log.note(f"NVML's helper stopped answering: {failure}")

    def _ask(self, request: str, patience: float) -> Machine:
        self._child.send(request)
        deadline = time.monotonic() + patience
        while not self.failure:
            try:
                if answer := self._answers.get(timeout=0.05):
                    return answer
                self._give_up(NvmlError.OTHER)
            except queue.Empty:
                if self._cancel.is_set():
                    raise Cancelled from None
                if time.monotonic() > deadline:
                    self._give_up(NvmlError.HUNG)
        return Machine(system=SYSTEM, nvml_error=self.failure)

    def sample(self) -> tuple[Gpu, ...]:
        """Reads only each card's memory, and the pids that hold it."""
        return self._ask("sample", _SAMPLE_SECONDS).gpus

    def machine(self) -> Machine:
        answer = self._ask("machine", _START_SECONDS)
        return replace(
            answer,
            description=f"{platform.system()} {platform.release()}",
            gpus=tuple(map(_completed, answer.gpus)),
            cards=() if answer.gpus else _cards(),
            in_job=in_scheduler_job(os.environ),
        )


def detect_machine(cancel: threading.Event | None = None) -> Machine:
    with Monitor(cancel) as monitor:
        return monitor.machine()


def _completed(gpu: Gpu) -> Gpu:
    """Adds what NVML cannot tell: who its holders are and, on an old driver, its capability."""
    if gpu.holders:
        gpu = replace(gpu, holders=identify(gpu.holders))
    return replace(gpu, capability=gpu.capability or capability_of(gpu.name))


def _cards() -> tuple[Card, ...]:
    """NVIDIA cards that the system sees although NVML does not."""
    if sys.platform == "win32":
        from gemmgui.system.windows.devices import nvidia_cards

        return tuple(
            Card(
                name=name if "NVIDIA" in name else card_name(pci_id),
                pci_id=pci_id,
                disabled=problem == _WINDOWS_DISABLED,
            )
            for name, pci_id, problem in nvidia_cards()
        )
    return tuple(nvidia_cards_on_bus())
