"""Page 5: a fix being applied and tested, and then how it ended and what to do next."""

from functools import partial

from PySide6.QtWidgets import QFrame

from gemmgui.i18n.messages import Message, language, tr
from gemmgui.output.chain import chain
from gemmgui.output.ending import Ending, ending_banner, ending_of
from gemmgui.output.glance import Banner, Line
from gemmgui.output.memory_bar import is_about_gpu_memory
from gemmgui.output.theme import Tone
from gemmgui.output.wording import for_the_window, instruction
from gemmgui.wizard.page import View
from gemmgui.wizard.panels.changes import ChangesPanel
from gemmgui.wizard.panels.from_now_on import from_now_on_card
from gemmgui.wizard.panels.graph import MemoryGraph
from gemmgui.wizard.panels.hurdles import hurdles_card
from gemmgui.wizard.panels.run import RunPanel
from gemmgui.wizard.panels.summary_link import summary_link
from gemmgui.wizard.parts.boxes import SPACE, Section, card, column, framed, row
from gemmgui.wizard.parts.diagrams import chain_card
from gemmgui.wizard.parts.listing import failing_line_card
from gemmgui.wizard.parts.results import banner, lines_card
from gemmgui.wizard.parts.steps import step_list
from gemmgui.wizard.parts.text import Label
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.activity import Activity, Work
from gemmgui.wizard.state.flow import Action
from gemmgui.wizard.state.hurdles import hurdle_rows
from gemmgui.wizard.state.next_steps import from_now_on, next_steps, other_notes
from gemmgui.wizard.state.progress import Progress, of_activity, refusal_banner


def _to_do(steps: list[Message]) -> QFrame:
    return card(
        Label(tr("finish.next"), "caption"), step_list(instruction(each, language()) for each in steps)
    )


class FinishView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.panel, self.graph = RunPanel(session, self._progress), MemoryGraph()
        self._banner, self._refusal, self._chain = Section(banner), Section(banner), Section(chain_card)
        self._to_do, self._changes = Section(_to_do), ChangesPanel(session)
        add_kernel = partial(session.asked.emit, Action.ADD_KERNEL)
        self._from_now_on = Section(partial(from_now_on_card, add_kernel=add_kernel))
        self._adding = Section(banner)
        self._notes = Section(partial(lines_card, "heading.notes"))
        self._hurdles, self._failing_line = Section(hurdles_card), Section(failing_line_card)
        self._summary = summary_link(session, self.texts)
        parts = (
            self._banner,
            self._refusal,
            self._adding,
            self._to_do,
            self._from_now_on,
            self._hurdles,
            self._failing_line,
            self._chain,
            self.graph,
            self._changes,
        )
        self._column = column(
            *parts, self._notes, SPACE, row(SPACE, self._summary), spacing=10, grows=self.graph
        )
        self._result = framed(self._column)
        self.lay_out(self.panel, self._result)

    def _progress(self) -> Progress:
        return of_activity(self.state.activity or Activity(work=Work.FIX))

    def refresh(self) -> None:
        super().refresh()
        activity = self.state.activity
        is_fixing = bool(activity and activity.running and activity.work is Work.FIX)
        self.panel.setVisible(is_fixing)
        self._result.setVisible(not is_fixing)
        if is_fixing:
            self.panel.refresh()
        else:
            self._show_result()

    def _why_it_stopped(self) -> Banner | None:
        activity = self.state.activity
        if not activity or activity.work is not Work.FIX or not activity.refusal:
            return None
        return None if activity.was_stopped else refusal_banner(activity)

    def _show_result(self) -> None:
        state, story = self.state, self.state.story
        refusal, ending, what_to_run = self._why_it_stopped(), ending_of(story), from_now_on(state)
        has_begun = any(report.run or report.log for report in story.reports)
        is_adding = state.busy and state.activity and state.activity.work is Work.KERNEL
        self._banner.show_data(ending_banner(story, bool(state.saved)) if has_begun or not refusal else None)
        self._refusal.show_data(refusal)
        self._adding.show_data(Banner(Tone.BUSY, tr("busy.kernel")) if is_adding else None)
        self._to_do.show_data(next_steps(state))
        self._from_now_on.show_data(what_to_run)
        self._from_now_on.setEnabled(not state.busy)
        self._show_what_was_seen(ending, has_room_for_a_graph=not what_to_run)
        self._changes.show_changes(state.saved_here, () if state.saved_here else story.applied)
        self._notes.show_data([Line(Tone.INFO, str(for_the_window(note))) for note in other_notes(state)])
        self._summary.setVisible(not ending.is_good)

    def _show_what_was_seen(self, ending: Ending, has_room_for_a_graph: bool) -> None:
        story = self.state.story
        latest, runs = story.latest, story.before_and_after
        has_mended_memory = ending.is_good and is_about_gpu_memory(story.first) and "graph.after" in runs
        has_graph = has_mended_memory and has_room_for_a_graph
        self.graph.setVisible(has_graph)
        if has_graph:
            self.graph.show_runs(runs, blames_memory=True)
        self._chain.show_data(None if has_graph or ending is Ending.UNCHECKED else chain(latest))
        is_new = latest is not story.first and not ending.is_good  # the Test page has the first report's
        self._hurdles.show_data(hurdle_rows(latest.hurdles) if is_new else None)
        self._failing_line.show_data(latest.failing_line if ending is Ending.NOT_FIXED else None)
