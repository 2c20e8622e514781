"""The workload that is the user's whole program in a safe place. probe/rehearsal/ is its other half."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from gemmgui import PACKAGE
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.patience import Idleness, cpu_seconds_of
from gemmgui.experiments.pipes import Output
from gemmgui.experiments.program import PLOTS_WITHOUT_WINDOWS, Program
from gemmgui.experiments.recorder import Recorder
from gemmgui.experiments.rehearsal_events import (
    CannotGoOn,
    Downloaded,
    Event,
    Events,
    Fed,
    FinishedStep,
    Peak,
    Placed,
    Shortened,
    Uncaught,
)
from gemmgui.experiments.request import Request
from gemmgui.experiments.scratch import scratch_folder, with_real_paths
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.feeding import Place
from gemmgui.model.ids import Device, Status
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Machine
from gemmgui.model.program import Unchecked
from gemmgui.model.run import Run
from gemmgui.model.settings import Overrides
from gemmgui.project.project import LAUNCHER, Project
from gemmgui.project.source import Source
from gemmgui.system import field_log
from gemmgui.system.processes import Child

_STARTUP = PACKAGE / "probe" / "rehearsal" / "startup"
_LONGEST_SECONDS = 1800  # it may have data to download
_IDLE_SECONDS, _IDLE_SECONDS_ONCE_SHORTENED = 300, 30  # after a cut, it may wait for work that never comes
_WORTH_RUNNING_WHOLE_SECONDS = 20  # of training, to learn whether an error is the program's own
_DISK_IS_FULL = re.compile(r"No space left on device|Disk quota exceeded|\[Errno 28\]|\[WinError 112\]")


class Rehearsal(Program):
    """It passes at the program's end, or if it has trained and the rest cannot be checked."""

    _scratch: Path
    _events: Events
    _idleness: Idleness

    def __init__(self, request: Request, project: Project, edited: Sequence[Source] = ()) -> None:
        """`edited` are files as a trial has corrected them."""
        super().__init__(request, project, in_terminal=False)
        self._edited, self._spared_seconds = edited, float("inf")

    def perform(self, overrides: Overrides, machine: Machine, recorder: Recorder) -> Run:
        """Where shortening may have caused an error, a program that is short anyway is run again in full."""
        begun = recorder.run
        run = self._perform_once(overrides, machine, recorder, shortens=True)
        if self._spared_seconds > _WORTH_RUNNING_WHOLE_SECONDS:
            return run
        recorder.restart(begun)
        return self._perform_once(overrides, machine, recorder, shortens=False)

    def _perform_once(
        self, overrides: Overrides, machine: Machine, recorder: Recorder, shortens: bool
    ) -> Run:
        try:
            with scratch_folder(self._project.folder) as self._scratch:
                self._write_plan(overrides, shortens)
                self._events, self._idleness = Events(self._scratch / "events"), Idleness()
                run = super().perform(overrides, machine, recorder)
                _keep(self._events.of(Downloaded))
                return self._judged(run)
        except OSError as error:
            raise UserError("error.rehearsal", reason=reason(error)) from error

    def _write_plan(self, overrides: Overrides, shortens: bool) -> None:
        """Writes the plan that probe/rehearsal/start.py reads."""
        edited = {str(each.path): str(self._scratch / f"edited-{n}") for n, each in enumerate(self._edited)}
        for source in self._edited:
            Path(edited[str(source.path)]).write_bytes(source.to_bytes())
        plan = {
            "paths": list(map(str, self._project.places)),
            "edited": edited,
            "temporary": tempfile.gettempdir(),
            "settings": [setting.row for setting in overrides.settings or ()],
            "shortens": shortens,
        }
        (self._scratch / "plan.json").write_text(json.dumps(plan))

    @property
    def _launcher(self) -> list[str]:
        return [str(LAUNCHER)]

    def _start(self, given: dict[str, str]) -> Child:
        path = os.pathsep.join(filter(None, [str(_STARTUP), given.get("PYTHONPATH")]))
        guard = {"GEMMGUI_REHEARSAL": str(self._scratch), "PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1"}
        return super()._start(given | guard | PLOTS_WITHOUT_WINDOWS)

    def _read(self, child: Child, recorder: Recorder) -> Output:
        return Output(
            child.output, partial(self._echo, recorder), partial(with_real_paths, scratch=self._scratch)
        )

    def _echo(self, recorder: Recorder, text: str) -> None:
        self._idleness.note_activity(recorder.seconds)
        super()._echo(recorder, text)

    def _note_progress(self, child: Child, recorder: Recorder) -> None:
        idle = self._idleness.seconds(recorder.seconds, partial(cpu_seconds_of, child.process.pid))
        patience = _IDLE_SECONDS_ONCE_SHORTENED if self._events.of(Shortened) else _IDLE_SECONDS
        limit = self._request.timeout
        if self._events.of(CannotGoOn):
            recorder.run = replace(recorder.run, status=Status.FAILED)
        elif recorder.seconds > (limit or _LONGEST_SECONDS) or (idle > patience and not limit):
            recorder.run = replace(recorder.run, status=Status.TIMED_OUT)

    def _has_computed(self, run: Run) -> bool:
        return super()._has_computed(run) or bool(self._events.of(FinishedStep) or self._events.of(Fed))

    def _let_it_finish(self, child: Child, observer: Observer, interrupts: bool) -> None:
        """Does not wait, since all that a rehearsal writes is thrown away."""

    def _log_of(self, output: Output) -> LogFacts:
        """Adds the error that the program caught at every step, and may never have shown."""
        swallowed = self._events.swallowed
        return output.finish(with_real_paths(swallowed.traceback, self._scratch) if swallowed else "")

    def _with_its_calls(self, run: Run) -> Run:
        """Adds the calls that fed the model. After a crash, the latest is taken for the one that failed."""
        feedings = [
            replace(fed.feeding, places=self._real(fed.feeding.places)) for fed in self._events.of(Fed)
        ]
        places = [self._real(each.places) for each in self._events.of(Uncaught)]
        places += [each.places for each in feedings[-1:] if run.status is Status.CRASHED]
        return replace(run, feedings=tuple(feedings), failed_at=next(iter(places), ()))

    def _with_its_device(self, run: Run) -> Run:
        """Takes PyTorch's own word, since it prints nothing, and may start CUDA and then not use it."""
        granted = next(filter(None, (each.of_mib for each in self._events.of(Peak))), run.log.granted_mib)
        run, placed = replace(run, log=replace(run.log, granted_mib=granted)), self._events.of(Placed)
        if not placed or any(each.device is Device.GPU for each in placed):
            return replace(run, device=Device.GPU) if placed else run
        made = [Place(each.file, each.line) for each in placed if each.has_a_gpu and each.file and each.line]
        return replace(run, device=Device.CPU, unmoved_model=next(iter(self._real(made)), None))

    def _real(self, places: Sequence[Place]) -> tuple[Place, ...]:
        return tuple(replace(each, file=with_real_paths(each.file, self._scratch)) for each in places)

    def _judged(self, run: Run) -> Run:
        events = self._events
        steps, stop = events.of(FinishedStep), next(iter(events.of(CannotGoOn)), None)
        peak = max(filter(None, (each.mib for each in events.of(Peak))), default=None)
        run = replace(run, steps=len(steps), peak_mib=peak, failed_in_a_step=events.ended_in_a_failed_step)
        run = self._with_its_device(self._with_its_calls(run))
        if (stop and stop.reason == "no-room") or (run.broke_off and _DISK_IS_FULL.search(run.log.excerpt)):
            raise UserError("error.rehearsal-room", folder=self._scratch.parent)
        if stop and stop.reason == "twin":
            raise UserError("error.rehearsal", reason=stop.detail)
        if run.status is Status.STOPPED:
            return run
        if events.swallowed:
            return replace(run, status=Status.FAILED) if run.passed or stop else run
        if stop:
            detail = with_real_paths(stop.detail, self._scratch)
            unchecked = Unchecked(start=_place_of(stop), why=msg(f"unchecked.{stop.reason}", detail=detail))
        elif steps and run.status is Status.TIMED_OUT:
            why = msg("unchecked.time", seconds=round(run.seconds))
            unchecked = Unchecked(start=_place_of(steps[-1]), why=why)
        else:
            return run
        if stop and stop.reason == "shortened":
            spared = [each.seconds for each in events.of(Shortened)]
            self._spared_seconds = max(float("inf") if each is None else each for each in spared)
        return replace(run, status=Status.PASSED if steps else Status.FAILED, unchecked=unchecked)


def _place_of(event: Event) -> Message | None:
    return Place(event.file, event.line or 0).description if event.file else None


def _keep(downloads: Sequence[Downloaded]) -> None:
    """Adds each to its real cache in one step. Nothing that is there is replaced."""
    for download in (each for each in downloads if not os.path.lexists(each.path)):
        with field_log.tolerating("keeping a download", OSError):
            os.makedirs(os.path.dirname(download.path), exist_ok=True)
            draft = f"{download.path}.{os.getpid()}.part"
            shutil.move(download.copy, draft)
            os.rename(draft, download.path)
