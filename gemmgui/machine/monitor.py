"""Reads the GPUs through the NVML helper, and gives up on it when it hangs."""

import json
import os
import platform
import queue
import subprocess
import sys
import threading
import time
from typing import Any

from gemmgui.compatibility import capability_of
from gemmgui.machine.model import Card, Gpu, Holder, Machine
from gemmgui.machine.visibility import in_scheduler_job
from gemmgui.processes import Cancelled, Child, helper_command

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
_START_SECONDS = 12  # waking a laptop's GPU is slow
_SAMPLE_SECONDS = 4
_WINDOWS_DISABLED = 22


class Monitor:
    """Keep it open only while it is needed: an open NVML keeps a laptop's GPU awake."""

    def __init__(self, cancel: threading.Event | None = None) -> None:
        self._cancel = cancel or threading.Event()
        self._child = Child(helper_command("nvml"), stderr=subprocess.DEVNULL)
        self._answers: queue.Queue[bytes | None] = queue.Queue()
        self.failure: str | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> "Monitor":
        return self

    def __exit__(self, *_: object) -> None:
        self._child.end()

    def _listen(self) -> None:
        with self._child.output as lines:
            for line in lines:
                if line.startswith(b'{"error"'):
                    self._answers.put(line)
        self._answers.put(None)

    def _ask(self, request: str, patience: float) -> dict[str, Any]:
        self._child.send(request)
        deadline = time.monotonic() + patience
        while not self.failure:
            try:
                if line := self._answers.get(timeout=0.05):
                    return dict(json.loads(line))
                self.failure = "other"
            except queue.Empty:
                if self._cancel.is_set():
                    raise Cancelled from None
                if time.monotonic() > deadline:
                    self.failure = "hung"
                    self._child.end()
        return {"error": self.failure, "gpus": []}

    def sample(self) -> list[Gpu]:
        """Only memory, and the pids that hold it."""
        return [_gpu(row) for row in self._ask("sample", _SAMPLE_SECONDS)["gpus"]]

    def machine(self) -> Machine:
        answer = self._ask("machine", _START_SECONDS)
        gpus = [_gpu(row) for row in answer["gpus"]]
        for gpu in gpus:
            gpu.capability = gpu.capability or capability_of(gpu.name)
            if gpu.holders:
                from gemmgui.machine.holders import identify

                gpu.holders = identify(gpu.holders)
        return Machine(
            SYSTEM,
            f"{platform.system()} {platform.release()}",
            answer.get("driver"),
            answer.get("driver_cuda"),
            answer["error"],
            gpus,
            [] if gpus else _cards(),
            in_scheduler_job(os.environ),
        )


def detect_machine(cancel: threading.Event | None = None) -> Machine:
    with Monitor(cancel) as monitor:
        return monitor.machine()


def _gpu(row: dict[str, Any]) -> Gpu:
    holders = [Holder(pid, memory) for pid, memory in row.pop("processes")]
    return Gpu(**row, holders=holders)


def _cards() -> list[Card]:
    """NVIDIA cards that the system sees although NVML does not."""
    if sys.platform == "win32":
        from gemmgui.windows.devices import nvidia_cards

        return [Card(name, pci_id, code == _WINDOWS_DISABLED) for name, pci_id, code in nvidia_cards()]
    from gemmgui.machine.pci import nvidia_cards_on_bus

    return nvidia_cards_on_bus()
