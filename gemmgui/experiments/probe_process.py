"""One process of the probe: started early so that the framework loads ahead, and then run once."""

import json
import queue
import threading
from dataclasses import dataclass, replace
from functools import partial

from gemmgui import PACKAGE
from gemmgui.experiments.patience import Patience, cpu_seconds_of
from gemmgui.experiments.pipes import Output
from gemmgui.experiments.probe_events import Event, Reached
from gemmgui.experiments.recorder import Recorder
from gemmgui.i18n.errors import Cancelled, UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.libraries import compute_cache
from gemmgui.machine.visibility import VISIBLE
from gemmgui.model.ids import Framework, Stage, Status
from gemmgui.model.run import Run
from gemmgui.model.settings import Setting
from gemmgui.system import channel
from gemmgui.system.processes import Child

_SLOW_SECONDS = 8


@dataclass(frozen=True, kw_only=True)
class Launch:
    """What must be fixed before the framework is imported. Equal launches can share a waiting process."""

    python: str
    framework: Framework = Framework.TENSORFLOW
    variables: dict[str, str]
    early: tuple[Setting, ...] = ()


class ProbeProcess:
    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        # -B leaves no bytecode in the user's environment.
        command = [launch.python, "-B", str(PACKAGE / "probe" / "matmul_test.py"), launch.framework.module]
        variables = {**launch.variables, "PYTHONIOENCODING": "utf-8", "TF_CPP_MIN_LOG_LEVEL": "0"}
        variables.pop("PYTHONSAFEPATH", None)  # the probe imports the files beside it
        try:
            self._child = Child(command, variables)
        except OSError as error:
            raise UserError("error.python-start", path=launch.python, reason=reason(error)) from error
        assert self._child.process.stderr
        self._output = Output(self._child.process.stderr)
        self._events: queue.Queue[Event | None] = queue.Queue()  # None once the process has gone
        threading.Thread(target=self._listen, daemon=True).start()
        self._child.send(json.dumps([setting.row for setting in launch.early]))

    def _listen(self) -> None:
        with self._child.output as pipe:
            while line := pipe.readline(1 << 16):
                if event := channel.parse(line, Event):
                    self._events.put(event)
                elif line.strip():  # printed at start-up, before the probe had its channel
                    self._output.add(line.decode(errors="replace"))
        self._events.put(None)

    def end(self) -> None:
        self._child.end()

    def run(self, plan: dict[str, object], recorder: Recorder, limit: float | None) -> Run:
        recorder.run = replace(recorder.run, visible=self.launch.variables.get(VISIBLE))
        try:
            recorder.begin(Stage.LOAD)
            self._child.send(json.dumps(plan))
            cpu_seconds = partial(cpu_seconds_of, self._child.process.pid)
            self._follow(recorder, Patience(cpu_seconds, compute_cache(self.launch.variables), limit))
        finally:
            self.end()
        return replace(recorder.run, log=replace(self._output.finish(), framework=self.launch.framework))

    def _follow(self, recorder: Recorder, patience: Patience) -> None:
        explained = None  # the stage whose slowness the user has been told of
        while recorder.run.status is Status.RUNNING:
            if recorder.observer.cancel.is_set():
                raise Cancelled
            try:
                self._record(self._events.get(timeout=0.05), recorder)
            except queue.Empty:
                recorder.sample_if_due()
                run = recorder.run
                if patience.exhausted(run, recorder.seconds):
                    recorder.run = replace(run, status=Status.TIMED_OUT, was_busy=patience.is_working)
                elif recorder.seconds - run.marks[-1].seconds > _SLOW_SECONDS and explained is not run.stage:
                    explained = run.stage
                    recorder.observer.waiting(_why_it_is_slow(run, patience))
        recorder.sample()

    def _record(self, event: Event | None, recorder: Recorder) -> None:
        if event is None:
            recorder.run = replace(recorder.run, status=Status.CRASHED, exit_code=self._child.process.wait())
        elif isinstance(event, Reached):
            recorder.begin(event.stage)
            self._child.send("true")
        else:
            recorder.run = event.added_to(recorder.run)


def _why_it_is_slow(run: Run, patience: Patience) -> Message:
    if run.stage is Stage.LOAD:
        return msg("wait.loading", framework=run.framework.label)
    if patience.is_working:
        return msg("wait.compiling")
    return msg("wait.training" if run.stage in (Stage.TRAIN, Stage.RECUR) else "wait.silent")
