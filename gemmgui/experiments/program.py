"""The workload that is the user's own program. Its file is run as it is."""

import re
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import psutil

from gemmgui.experiments import variables
from gemmgui.experiments.bench import Workload
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.pipes import Output
from gemmgui.experiments.recorder import Recorder
from gemmgui.experiments.request import Request
from gemmgui.i18n.errors import Cancelled, UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.visibility import VISIBLE
from gemmgui.model.hint import with_assignments
from gemmgui.model.ids import Device, Framework, Status
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Gpu, Machine
from gemmgui.model.run import PROGRAM_STAGES, Run
from gemmgui.model.settings import Overrides
from gemmgui.model.signs import Sign
from gemmgui.project.project import LAUNCHER, Project
from gemmgui.system.exits import crash_of
from gemmgui.system.processes import Child, user_variables

_SMALLEST_CONTEXT_MIB = 32
_CHILDREN_LEAVE_SECONDS, _CHILDREN_SAVE_SECONDS = 2, 15  # after the program's own end
# Anaconda's SciPy loads Intel's Fortran runtime, whose handler ends the program before it can save.
_LEAVE_CTRL_C_TO_PYTHON = {"FOR_DISABLE_CONSOLE_CTRL_HANDLER": "1"}
PLOTS_WITHOUT_WINDOWS = {"MPLBACKEND": "Agg"}
_TRAINING = re.compile(r"(?:loss|cost)\s{0,3}[:=]\s{0,3}-?\d", re.IGNORECASE)


class Program(Workload):
    """The user's program as a workload. Outside a terminal it has no keyboard, as under PyCharm."""

    stages = PROGRAM_STAGES

    def __init__(self, request: Request, project: Project, in_terminal: bool) -> None:
        self._request, self._project = request, project
        self._in_terminal, self._shows_training = in_terminal, False
        self._told: Message | None = None
        self.ending: Message | None = None  # says what had to be ended by force

    def perform(self, overrides: Overrides, machine: Machine, recorder: Recorder) -> Run:
        """Runs it. Stopping it is a result too: what it printed until then is still read."""
        configured = [hint.assignment for hint in self._request.hints if hint.in_run_configuration]
        given = variables.overridden(with_assignments(user_variables(), filter(None, configured)), overrides)
        own = with_assignments(given, filter(None, (hint.assignment for hint in self._request.hints)))
        recorder.sample()
        child = self._start(given)
        output = self._read(child, recorder)
        try:
            run = self._watch(child, machine, recorder)
        except (Cancelled, KeyboardInterrupt):
            run = replace(recorder.run, status=Status.STOPPED)
            self._let_it_finish(child, recorder.observer, interrupts=True)
        else:
            self._let_it_finish(child, recorder.observer, interrupts=False)
        finally:
            child.end()
        with suppress(Cancelled):
            recorder.sample()
        run = replace(
            run, samples=recorder.run.samples, gpu=run.gpu or _card_freed_by_its_end(recorder.run, machine)
        )
        run = replace(
            run,
            seconds=recorder.seconds,
            log=self._of_its_framework(self._log_of(output)),
            visible=own.get(VISIBLE),
        )
        took_nothing = recorder.is_watching and machine.was_read and _stayed_level(run, machine)
        device = _device_used(run, took_nothing and self._has_computed(run))
        return replace(run, device=device, gpu=run.gpu or _card_named(run, machine))

    def _has_computed(self, run: Run) -> bool:
        """Whether it got far enough to have used a GPU. One that stops at an import leaves any card idle."""
        return run.passed or self._shows_training or run.log.has(Sign.PROGRESS)

    def _of_its_framework(self, log: LogFacts) -> LogFacts:
        """A program on PyTorch may have imported TensorFlow too, which prints far more."""
        own = self._project.framework
        return replace(log, framework=own if own is Framework.PYTORCH else log.framework or own)

    def _let_it_finish(self, child: Child, observer: Observer, interrupts: bool) -> None:
        """Waits while it and its children save their work. A second request to stop cuts that short."""
        with suppress(KeyboardInterrupt):
            if interrupts:
                child.interrupt()
                observer.notice(msg("run.stopping"))
            while child.process.poll() is None and not observer.force.wait(0.05):
                pass
            deadline = time.monotonic() + (_CHILDREN_SAVE_SECONDS if interrupts else _CHILDREN_LEAVE_SECONDS)
            while child.names_of_running() and time.monotonic() < deadline and not observer.force.wait(0.05):
                pass
        running = child.names_of_running()
        if child.process.poll() is None:
            self.ending = msg("note.forced")
        elif running:
            self.ending = msg("note.children-ended", names=list(dict.fromkeys(running)))

    @property
    def _launcher(self) -> list[str]:
        return [str(LAUNCHER)] if self._project.entry.is_notebook else []

    def _read(self, child: Child, recorder: Recorder) -> Output:
        return Output(child.output, partial(self._echo, recorder))

    def _log_of(self, output: Output) -> LogFacts:
        return output.finish()

    def _start(self, given: dict[str, str]) -> Child:
        python = self._request.environment.python
        if self._project.entry.is_notebook:  # Jupyter never waits for a plot to be closed
            given = given | PLOTS_WITHOUT_WINDOWS
        try:
            return Child(
                [python, *self._launcher, str(self._project.path), *self._project.arguments],
                {**given, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", **_LEAVE_CTRL_C_TO_PYTHON},
                stdin=None if self._in_terminal else subprocess.DEVNULL,
                shares_console=self._in_terminal,
                stderr=subprocess.STDOUT,
                cwd=self._project.folder,
            )
        except OSError as error:
            raise UserError("error.python-start", path=python, reason=reason(error)) from error

    def _watch(self, child: Child, machine: Machine, recorder: Recorder) -> Run:
        while recorder.run.status is Status.RUNNING:
            if recorder.observer.cancel.is_set():
                raise Cancelled
            with suppress(subprocess.TimeoutExpired):
                code = child.process.wait(0.05)
                status = Status.CRASHED if crash_of(code) else Status.FAILED if code else Status.PASSED
                return replace(recorder.run, status=status, exit_code=code)
            if recorder.sample_if_due() and recorder.run.gpu is None:
                card = _card_held_by(child.process.pid, machine, recorder.latest)
                recorder.run = replace(recorder.run, gpu=card)
            self._note_progress(child, recorder)
        return recorder.run

    def _echo(self, recorder: Recorder, text: str) -> None:
        self._shows_training = self._shows_training or bool(_TRAINING.search(text))
        recorder.observer.output(text)

    def _note_progress(self, child: Child, recorder: Recorder) -> None:
        """Says at once that it has reached the GPU, and then that it trains. Its end may be hours away."""
        if gpu := recorder.run.gpu:
            news = msg("run.training-on-gpu" if self._shows_training else "run.on-gpu", gpu=gpu.label)
            if news != self._told:
                self._told = news
                recorder.observer.notice(news)


def _card_held_by(pid: int, machine: Machine, latest: Sequence[Gpu]) -> Gpu | None:
    """The card on which this process, or one that it started, has appeared."""
    for before, now in zip(machine.gpus, latest, strict=False):
        newcomers = {holder.pid for holder in now.holders} - {holder.pid for holder in before.holders}
        if newcomers and newcomers & _family(pid):
            return before
    return None


def _family(pid: int) -> set[int]:
    with suppress(psutil.Error):
        return {pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))}
    return {pid}


def _used_mib(run: Run, index: int) -> list[int]:
    return [mib for sample in run.samples for mib in sample.used_mib[index : index + 1] if mib is not None]


def _card_freed_by_its_end(run: Run, machine: Machine) -> Gpu | None:
    """The card whose memory came back as it ended, for where NVML cannot name the process, as in WSL2."""
    for index, gpu in enumerate(machine.gpus):
        if (used := _used_mib(run, index)) and max(used) - max(used[0], used[-1]) >= _SMALLEST_CONTEXT_MIB:
            return gpu
    return None


def _stayed_level(run: Run, machine: Machine) -> bool:
    """Whether every card's memory was read, and none rose by enough for a program to have started there."""
    curves = [_used_mib(run, index) for index in range(len(machine.gpus))]
    return all(used and max(used) - used[0] < _SMALLEST_CONTEXT_MIB for used in curves)


def _device_used(run: Run, took_nothing: bool) -> Device | None:
    if run.gpu or run.log.has(Sign.DEVICE_CREATED):
        return Device.GPU
    return Device.CPU if took_nothing or run.log.has(Sign.GPU_SKIPPED, Sign.NO_DEVICE) else None


def _card_named(run: Run, machine: Machine) -> Gpu | None:
    """The only card, or the one that the program's log names."""
    names = [gpu.name for gpu in run.log.gpus[:1]]
    return next((gpu for gpu in machine.gpus if len(machine.gpus) == 1 or gpu.name in names), None)
