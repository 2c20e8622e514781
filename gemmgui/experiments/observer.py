"""How long work tells a face of its progress, and how the face stops it."""

import threading

from gemmgui.i18n.messages import Message
from gemmgui.model.choices import Choices
from gemmgui.model.download import Download
from gemmgui.model.machine import Environment, Machine
from gemmgui.model.program import Hurdle
from gemmgui.model.report import Offer
from gemmgui.model.run import Run


class Observer:
    """Its methods are called on the thread that does the work. Its events may be set from any thread."""

    def __init__(self) -> None:
        self.cancel = threading.Event()
        self.force = threading.Event()  # a second request to stop, which the user's program cannot put off

    def detected(self, machine: Machine) -> None:
        """The GPUs have been read."""

    def started(self, title: Message, run: Run) -> None:
        """A process begins."""

    def progressed(self, run: Run) -> None:
        """The latest snapshot of the run that began last."""

    def met(self, hurdles: tuple[Hurdle, ...]) -> None:
        """All the faults that a cure has met so far. The last has no fix while one is being looked for."""

    def applied(self, offer: Offer, environment: Environment) -> None:
        """A fix is in place, whatever becomes of the test that follows. That tests `environment`."""

    def notice(self, message: Message) -> None:
        """The work has reached a new step."""

    def waiting(self, why: Message) -> None:
        """Something that explains a wait."""
        self.notice(why)

    def downloading(self, download: Download) -> None:
        """More of it has arrived."""

    def agrees(self, offer: Offer) -> Choices | None:
        """Asks whether a fix may be downloaded, to be tried. None means no."""
        return None

    def output(self, text: str) -> None:
        """The user's program, or an installer, printed this."""
