"""A run as it goes: the checklist beside the graph, and the raw output behind Details."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from gemmgui.experiments.model import STEPS, Run
from gemmgui.logs.scanner import clean
from gemmgui.machine.model import Machine
from gemmgui.messages import Message, tr
from gemmgui.wizard.activity import Activity
from gemmgui.wizard.graph import MemoryGraph
from gemmgui.wizard.session import Session
from gemmgui.wizard.widgets import Label, Texts, code_box, row

_TICK_MS = 120
_MOST_LOG, _MOST_PER_TICK, _LONGEST_LINE = 30_000, 6000, 400


def step_states(run: Run, running: bool) -> list[str]:
    """done, failed, running or waiting, for each of STEPS."""
    reached = STEPS.index(run.step) if run.step in STEPS else 0
    fell_back = run.device == "cpu"
    here = "running" if running else "failed" if run.broke_off or run.status == "stopped" else "done"
    states = ["done"] * reached + [here] + ["waiting"] * (len(STEPS) - reached - 1)
    if fell_back:
        states[STEPS.index("find")] = "cpu"
    return states


def _with_card(run: Run, machine: Machine | None) -> Run:
    """A run learns its card only at its end."""
    if run.gpu or not machine or not machine.gpus:
        return run
    return replace(
        run, gpu=machine.gpu(run.cuda_devices[0].uuid if run.cuda_devices else None) or machine.gpus[0]
    )


def _readable(text: str) -> str:
    """Qt lays a line out in one go, so a very long one would freeze the window."""
    return "\n".join(line[:_LONGEST_LINE] for line in clean(text).split("\n"))


class RunPanel(QWidget):
    def __init__(self, session: Session, kind: str) -> None:
        super().__init__()
        self._session, self._kind, self._texts = session, kind, Texts()
        self._logged: object = None
        self._following: Activity | None = None
        self.status, self.checklist, self.trials = Label(size=1.1, bold=True), Label(size=1.05), Label()
        self.graph, self.no_graph, self.output = MemoryGraph(), self._texts.label("graph.none"), code_box()
        self.trials.hide()
        self.checklist.setWordWrap(False)
        self.checklist.setMinimumWidth(0)
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.progress.setFixedHeight(6)
        self.stop = self._texts.button("button.stop", session.stop)
        self.details = self._texts.button("button.details")
        self.details.setCheckable(True)
        self.details.toggled.connect(self.refresh)
        self._texts.bind(self.output.setAccessibleName, "name.output")
        self._texts.bind(self.progress.setAccessibleName, "run.working")
        middle = QHBoxLayout()
        middle.setSpacing(16)
        for widget, stretch in ((self.checklist, 0), (self.graph, 1), (self.no_graph, 1)):
            middle.addWidget(widget, stretch)
        self.buttons = row(self.details, self.stop, None)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.status)
        column.addWidget(self.progress)
        column.addLayout(middle, 3)
        column.addWidget(self.trials)
        column.addWidget(self.output, 2)
        column.addLayout(self.buttons)
        self._runs: dict[str, Run] = {}
        self._result: object = None
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.refresh)

    @property
    def activity(self) -> Activity | None:
        activity = self._session.activity
        return activity if activity and activity.kind == self._kind else None

    def show_result(self, runs: dict[str, Run], result: object) -> None:
        """`runs` have ended. While work goes on, its first run is drawn after them."""
        self._runs, self._result = runs, result
        self.refresh()

    def refresh(self) -> None:
        self._texts.refresh()
        activity, runs = self.activity, dict(self._runs)
        busy = bool(activity and activity.running)
        running = bool(activity and busy and len(activity.runs) == 1)
        status = self._result
        if activity and (busy or activity.refusal):
            title: Message | str = activity.runs[-1][0] if activity.runs else tr("run.working")
            status = activity.refusal or activity.status or f"{title} …"
            for _, run in activity.runs[:1] if busy else []:
                runs["graph.after" if runs else "graph.test"] = _with_card(run, activity.machine)
        self.status.put(status)
        for widget in (self.progress, self.stop):
            widget.setVisible(busy)
        if busy != self._timer.isActive():
            self._timer.start() if busy else self._timer.stop()
        self._show_runs(runs, running, waiting=busy and not (activity and activity.runs))
        self._show_output(activity, list(runs.values()))

    def _show_runs(self, runs: dict[str, Run], running: bool, waiting: bool) -> None:
        last = None if waiting else next(reversed(runs.values()), None)
        states = step_states(last, running) if last else ["waiting"] * len(STEPS)
        lines = [
            tr(f"state.{state}", step=tr(f"step-name.{step}"))
            for step, state in zip(STEPS, states, strict=True)
        ]
        self.checklist.put("\n\n".join(lines) if self._kind != "script" else None)
        blind = bool(runs) and not running and not any(run.samples for run in runs.values())
        self.no_graph.setVisible(blind)
        self.graph.setVisible(not blind)
        self.graph.show_runs(runs, finished=not running)

    def _show_output(self, activity: Activity | None, runs: list[Run]) -> None:
        if activity is not self._following:
            self._following = activity
            self.output.clear()
        if activity and activity.unread:
            pieces = [activity.unread.popleft() for _ in range(len(activity.unread))]
            self.output.moveCursor(QTextCursor.MoveOperation.End)
            text = _readable("".join(pieces)[-_MOST_PER_TICK:])
            too_long = self.output.textCursor().positionInBlock() > _LONGEST_LINE
            self.output.insertPlainText("\n" + text if too_long else text)
            self.output.ensureCursorVisible()
            self.details.setChecked(True)
        log = runs[-1].log if runs and self._kind != "script" else None
        if self.details.isChecked() and log and log.excerpt and self._logged is not log:
            self._logged = log
            self.output.setPlainText(_readable(log.excerpt[-_MOST_LOG:]))
        self.output.setVisible(self.details.isChecked())
