"""The progress of one piece of work. The worker writes it, and the pages read it on a timer."""

from collections import deque

from gemmgui.experiments.model import Run
from gemmgui.experiments.watching import Observer
from gemmgui.machine.model import Machine
from gemmgui.messages import Message

_KEPT_PIECES, _LONGEST_PIECE = 200, 8000


class Activity(Observer):
    def __init__(self, kind: str) -> None:
        super().__init__()
        self.kind = kind  # test, fix or script
        self.running = True
        self.machine: Machine | None = None
        self.runs: list[tuple[Message, Run]] = []
        self.status: Message | None = None
        self.refusal: Message | None = None
        self.unread: deque[str] = deque(maxlen=_KEPT_PIECES)

    def detected(self, machine: Machine) -> None:
        self.machine = machine

    def started(self, title: Message, run: Run) -> None:
        self.runs.append((title, run))
        self.status = None

    def notice(self, message: Message) -> None:
        self.status = message

    def output(self, text: str) -> None:
        self.unread.append(text[-_LONGEST_PIECE:])
