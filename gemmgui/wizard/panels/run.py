"""Work as it goes or as it ended: a banner, the checklist and the fixes tried, beside the graph."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QBoxLayout, QFrame, QProgressBar, QWidget

from gemmgui.i18n.messages import tr
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone
from gemmgui.wizard.panels.graph import MemoryGraph
from gemmgui.wizard.panels.hurdles import hurdles_card
from gemmgui.wizard.panels.output import OutputBox
from gemmgui.wizard.parts.boxes import SPACE, Section, card, column, framed, row
from gemmgui.wizard.parts.code import code_block
from gemmgui.wizard.parts.listing import failing_line_card
from gemmgui.wizard.parts.results import banner, status_row
from gemmgui.wizard.parts.text import Label, Texts
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.progress import Progress

_TICK_MS = 120
_LISTS_WIDTH = 280
_ANY_WIDTH = 16_777_215
_MOST_LOG = 6000


def _list_card(heading: str | None, lines: Sequence[Line]) -> QFrame:
    rows = [
        status_row(line, role="strong" if line.tone is Tone.BAD and not heading else "") for line in lines
    ]
    return card(Label(tr(heading), "caption") if heading else None, *rows)


def _said(lines: str) -> QFrame:
    return card(Label(tr("test.said"), "caption"), code_block(lines))


class RunPanel(QWidget):
    """Shows work as it goes on, asking `progress` on a timer. `shows_output` keeps the output open."""

    def __init__(
        self, session: Session, progress: Callable[[], Progress], shows_output: bool = False
    ) -> None:
        super().__init__()
        self._session, self._progress, self._texts = session, progress, Texts()
        self._shows_output = shows_output
        self._source: object = None  # of the output on show
        self._banner = Section(banner)
        self._steps = Section(partial(_list_card, None))
        self._trials = Section(partial(_list_card, "test.fixes-tried"))
        self.graph, self.output = MemoryGraph(), OutputBox()
        self._hurdles, self._failing_line = Section(hurdles_card), Section(failing_line_card)
        self._said = Section(_said)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setProperty("role", "work")
        self._texts.bind(self._bar.setAccessibleName, "run.working")
        self.log_link = self._texts.link("button.show-log", self.refresh)
        self.log_link.setCheckable(True)
        lists = self._steps, self._trials, self._hurdles, self._failing_line, self._said
        self._lists = framed(column(*lists, SPACE, self.log_link, spacing=10))
        self._middle = row(self._lists, self.graph, grows=self.graph)
        self._whole = column(self._banner, self._bar, self._middle, self.output, spacing=10)
        self.setLayout(self._whole)
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.refresh)

    def refresh(self) -> None:
        self._texts.refresh()
        progress, state = self._progress(), self._session.state
        if state.busy != self._timer.isActive():
            self._timer.start() if state.busy else self._timer.stop()
        self._banner.show_data(progress.banner)
        self._steps.show_data(progress.steps)
        self._trials.show_data(progress.trials)
        self._hurdles.show_data(progress.hurdles)
        self._failing_line.show_data(progress.failing_line)
        download = state.activity.download if state.activity and state.busy else None
        self._bar.setVisible(state.busy and bool(download or not progress.run))
        self._bar.setMaximum(100 if download else 0)
        self._bar.setValue(download.percent if download else 0)
        self._said.show_data(progress.said)
        self._arrange(progress)
        self.graph.setVisible(bool(progress.graphed))
        if progress.graphed:
            self.graph.show_runs(progress.graphed, progress.blames_memory)
        self._show_output(progress)

    def _arrange(self, progress: Progress) -> None:
        """A checklist is narrow, and stands beside the graph. Sentences and code go above it."""
        is_wide = bool(progress.hurdles or progress.failing_line or not progress.graphed)
        self._lists.setVisible(progress.has_lists)
        self._lists.setMinimumWidth(_LISTS_WIDTH)
        self._lists.setMaximumWidth(_ANY_WIDTH if is_wide else _LISTS_WIDTH)
        direction = QBoxLayout.Direction.TopToBottom if is_wide else QBoxLayout.Direction.LeftToRight
        self._middle.setDirection(direction)

    def _show_output(self, progress: Progress) -> None:
        """What is printed while work goes on, and afterwards the log of the run that is shown."""
        is_live = self._session.state.busy or self._shows_output
        reporter, log = self._session.reporter, progress.run.log.excerpt if progress.run else ""
        source = reporter if is_live else log
        if source is not self._source:
            self._source = source
            self.output.start_over()
            self.output.feed("" if is_live else log[-_MOST_LOG:])
        if is_live and reporter and self.isVisible() and (printed := reporter.take_output()):
            self.output.feed(printed)
        has_output = not self.output.document().isEmpty()
        is_open = self._shows_output or (has_output and self.log_link.isChecked())
        self.log_link.setVisible(has_output and not self._shows_output)
        self.log_link.setText(tr("button.hide-log" if is_open else "button.show-log"))
        self.output.setVisible(is_open)
        self._whole.setStretchFactor(self._middle, int(progress.has_lists or bool(progress.graphed)))
        self._whole.setStretchFactor(self.output, int(is_open))
