"""One probe: started early so that TensorFlow loads ahead, and then run once."""

import json
import queue
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from gemmgui.experiments.model import Setting
from gemmgui.experiments.watching import Observer, Output, Recorder
from gemmgui.machine.model import Gpu
from gemmgui.messages import UserError, msg, reason
from gemmgui.paths import PACKAGE
from gemmgui.processes import Cancelled, Child

_MARK = b"@gemmgui "
_SLOW_SECONDS = 8
_IDLE_LIMIT_SECONDS = 120
_BUSY_LIMIT_SECONDS = 3600  # TensorFlow puts a full compile at "30 minutes or longer"
_BUSY_SHARE = 0.1  # of one core


@dataclass
class Launch:
    """What must be fixed before TensorFlow is imported. Equal launches can share a waiting process."""

    python: str
    variables: dict[str, str]
    early: list[Setting] = field(default_factory=list)


class Patience:
    """Tells a driver that is compiling from a hang, by whether the process is computing."""

    def __init__(self, pid: int, limit: float | None) -> None:
        self._pid, self._limit = pid, limit
        self._checked = self._worked = 0.0
        self._cpu: float | None = None
        self.busy = False

    def _cpu_seconds(self) -> float:
        import psutil

        with suppress(psutil.Error):
            root = psutil.Process(self._pid)  # a Windows venv's python.exe is only a launcher
            return sum(sum(process.cpu_times()[:2]) for process in [root, *root.children(recursive=True)])
        return 0

    def exhausted(self, seconds: float) -> bool:
        if seconds - self._checked >= 1:
            cpu = self._cpu_seconds()
            self.busy = self._cpu is None or cpu - self._cpu > _BUSY_SHARE * (seconds - self._checked)
            self._cpu, self._checked = cpu, seconds
            self._worked = seconds if self.busy else self._worked
        if self._limit is not None:
            return seconds > self._limit
        return seconds - self._worked > _IDLE_LIMIT_SECONDS or seconds > _BUSY_LIMIT_SECONDS


class ProbeProcess:
    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        # -B leaves no bytecode in the user's environment.
        command = [launch.python, "-B", str(PACKAGE / "probe" / "matmul_test.py")]
        variables = {**launch.variables, "PYTHONIOENCODING": "utf-8", "TF_CPP_MIN_LOG_LEVEL": "0"}
        variables.pop("PYTHONSAFEPATH", None)  # the probe imports the files beside it
        try:
            self._child = Child(command, variables)
        except OSError as error:
            raise UserError("error.python-start", path=launch.python, reason=reason(error)) from error
        assert self._child.process.stderr
        self._output = Output(self._child.process.stderr)
        self._events: queue.Queue[dict[str, Any] | None] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()
        self._child.send(json.dumps([asdict(setting) for setting in launch.early]))

    def _listen(self) -> None:
        with self._child.output as pipe:
            while line := pipe.readline(1 << 16):
                if line.startswith(_MARK):
                    with suppress(ValueError):
                        self._events.put(json.loads(line[len(_MARK) :]))
                elif line.strip():  # printed at start-up, before the probe had its channel
                    self._output.add(line.decode(errors="replace"))
        self._events.put(None)

    def end(self) -> None:
        self._child.end()

    def run(self, plan: dict[str, Any], recorder: Recorder, observer: Observer, limit: float | None) -> None:
        """Fills `recorder.run`. A crash, a hang or a kill is a result like any other."""
        try:
            recorder.mark("load")
            self._child.send(json.dumps(plan))
            self._follow(recorder, observer, Patience(self._child.process.pid, limit))
        finally:
            self.end()
        recorder.run.log = self._output.finish()

    def _follow(self, recorder: Recorder, observer: Observer, patience: Patience) -> None:
        run, explained = recorder.run, None
        while not observer.cancel.is_set():
            try:
                event = self._events.get(timeout=0.05)
            except queue.Empty:
                recorder.sample_if_due()
                if patience.exhausted(recorder.seconds):
                    run.status, run.was_busy = "timed-out", patience.busy
                    return
                if recorder.seconds - run.marks[-1].seconds > _SLOW_SECONDS and explained != run.step:
                    explained = run.step
                    kind = "loading" if run.step == "load" else "compiling" if patience.busy else "silent"
                    observer.notice(msg(f"wait.{kind}"))
                continue
            if event is None:
                run.exit_code = self._child.process.wait()
            elif event["event"] != "end":
                self._record(event, recorder)
                continue
            else:
                run.status, run.error = event["status"], event["error"]
            recorder.sample()
            return
        raise Cancelled

    def _record(self, event: dict[str, Any], recorder: Recorder) -> None:
        run = recorder.run
        match event["event"]:
            case "step":
                recorder.mark(event["name"])
                self._child.send("true")
            case "loaded":
                run.tensorflow, run.built_with_cuda = event["version"], event["built_with_cuda"]
            case "cuda":
                run.cuda_status, run.visible = event["status"], event.get("visible", run.visible)
                run.cuda_devices = [Gpu(**device) for device in event["devices"]]
            case "shape":
                run.shapes.append(tuple(event["shape"]))
            case "skipped":
                run.skipped.append(tuple(event["shape"]))
            case "device":
                run.device = "cpu" if run.device == "cpu" else event["device"]
