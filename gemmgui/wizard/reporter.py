"""Carries a worker's progress to the window."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.registry import fixes_in
from gemmgui.i18n.errors import Cancelled
from gemmgui.i18n.messages import Message
from gemmgui.model.choices import Choices
from gemmgui.model.download import Download
from gemmgui.model.machine import Environment, Machine
from gemmgui.model.program import Hurdle
from gemmgui.model.report import Offer
from gemmgui.model.run import Run
from gemmgui.output.wording import for_the_window
from gemmgui.wizard.state.activity import Activity
from gemmgui.wizard.state.inputs import ALLOWANCE_MIB
from gemmgui.wizard.state.state import State
from gemmgui.wizard.store import Store

_KEPT_PIECES, _LONGEST_PIECE = 200, 8000


class Reporter(Observer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._leave = store, store.state.inputs.leave
        self._allowance_mib = ALLOWANCE_MIB
        # Output waits here and not in the state, so that a flood of it drops its oldest part.
        self._unread: deque[str] = deque(maxlen=_KEPT_PIECES)
        self._answers: SimpleQueue[Choices | None] = SimpleQueue()

    def detected(self, machine: Machine) -> None:
        self._send(lambda activity: replace(activity, machine=machine))

    def started(self, title: Message, run: Run) -> None:
        self._send(lambda activity: activity.after_starting(title, run))

    def progressed(self, run: Run) -> None:
        self._send(lambda activity: activity.after_progress(run))

    def met(self, hurdles: tuple[Hurdle, ...]) -> None:
        self._send(lambda activity: replace(activity, hurdles=hurdles))

    def notice(self, message: Message) -> None:
        self._send(lambda activity: activity.after_notice(for_the_window(message)))

    def waiting(self, why: Message) -> None:
        self._send(lambda activity: replace(activity, notice=for_the_window(why)))

    def downloading(self, download: Download) -> None:
        self._send(lambda activity: replace(activity, download=download))

    def agrees(self, offer: Offer) -> Choices | None:
        """Goes by the leave that the user gave at the start, and asks only about what exceeds it."""
        size = sum(fix.download_mib for fix in fixes_in(offer) if isinstance(fix, Downloadable))
        if self._leave and (not self._leave.to_download or size <= self._allowance_mib):
            self._allowance_mib -= size
            return self._leave.to_download
        self._allowance_mib = ALLOWANCE_MIB
        return self._answer_about(offer)

    def _answer_about(self, offer: Offer) -> Choices | None:
        """Waits for `answer`, or for Stop."""
        self._store.jobs.post(lambda: self._show_question(offer))
        while not self.cancel.is_set():
            with suppress(Empty):
                return self._answers.get(timeout=0.1)
        raise Cancelled

    def answer(self, choices: Choices | None) -> None:
        self._show_question(None)
        self._answers.put(choices)

    def _show_question(self, offer: Offer | None) -> None:
        state = self._store.state
        self._store.put(replace(state, activity=state.activity and replace(state.activity, question=offer)))

    def applied(self, offer: Offer, environment: Environment) -> None:
        def record(state: State) -> State:
            history = state.history and state.history.after_applying(offer, environment.prefix)
            return replace(state.with_environment(environment), history=history)

        self._store.send(record)

    def output(self, text: str) -> None:
        self._unread.append(text[-_LONGEST_PIECE:])

    def take_output(self) -> str:
        """What has been printed since the last call."""
        return "".join(self._unread.popleft() for _ in range(len(self._unread)))

    def _send(self, change: Callable[[Activity], Activity]) -> None:
        self._store.send(lambda state: replace(state, activity=state.activity and change(state.activity)))
