"""Runs the user's own script, unchanged, and watches it."""

import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from gemmgui.experiments.bench import gpu_turn
from gemmgui.experiments.model import Run
from gemmgui.experiments.watching import Observer, Output, Recorder
from gemmgui.machine.model import Machine
from gemmgui.machine.monitor import Monitor
from gemmgui.machine.visibility import VISIBLE
from gemmgui.messages import UserError, msg, reason
from gemmgui.processes import Cancelled, Child, exit_name


def _family(pid: int) -> set[int]:
    with suppress(psutil.Error):
        return {pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))}
    return {pid}


def _watch(child: Child, recorder: Recorder, machine: Machine, observer: Observer) -> None:
    run = recorder.run
    while not observer.cancel.is_set():
        with suppress(subprocess.TimeoutExpired):
            run.exit_code = child.process.wait(0.05)
            run.status = "crashed" if exit_name(run.exit_code) else "failed" if run.exit_code else "passed"
            return
        if recorder.sample_if_due() and run.gpu is None:
            for before, now in zip(machine.gpus, recorder.latest, strict=False):
                newcomers = {holder.pid for holder in now.holders} - {holder.pid for holder in before.holders}
                if newcomers and newcomers & _family(child.process.pid):
                    run.gpu = before
    raise Cancelled


def run_script(
    command: Sequence[str], variables: dict[str, str], observer: Observer, folder: Path | None, keyboard: bool
) -> tuple[Run, Machine]:
    """Stopping it is a result too: what it printed until then is still read."""
    run = Run(step="script", visible=variables.get(VISIBLE))
    with gpu_turn(observer), Monitor(observer.cancel) as monitor:
        machine = monitor.machine()
        observer.detected(machine)
        observer.started(msg("run.script", name=Path(command[1]).name), run)
        recorder = Recorder(run, monitor)
        recorder.sample()
        variables = {**variables, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
        stdin = None if keyboard else subprocess.DEVNULL
        try:
            child = Child(list(command), variables, stdin=stdin, stderr=subprocess.STDOUT, cwd=folder)
        except OSError as error:
            raise UserError("error.python-start", path=command[0], reason=reason(error)) from error
        output = Output(child.output, observer.output)
        try:
            _watch(child, recorder, machine, observer)
        except (Cancelled, KeyboardInterrupt):
            run.status = "stopped"
        finally:
            child.end()
        run.seconds, run.log = recorder.seconds, output.finish()
        watched = not monitor.failure and machine.nvml_error in (None, "absent")
    if run.gpu or run.log.has("device-created"):
        run.device = "gpu"
    elif watched or run.log.has("gpu-skipped", "no-device"):
        run.device = "cpu"
    named = [
        gpu
        for gpu in machine.gpus
        if len(machine.gpus) == 1 or gpu.name in [g.name for g in run.log.gpus[:1]]
    ]
    run.gpu = run.gpu or next(iter(named), None)
    return run, machine
