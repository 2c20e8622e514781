"""Page 1 of a bundle: the sender's computer, error and program."""

from PySide6.QtWidgets import QFrame

from gemmgui.i18n.messages import tr
from gemmgui.model.story import Story
from gemmgui.wizard.page import View
from gemmgui.wizard.panels.machine import Chosen, Detected, environment_card, gpu_card
from gemmgui.wizard.parts.boxes import SPACE, Section, column, framed, row
from gemmgui.wizard.parts.code import code_block
from gemmgui.wizard.parts.text import Label
from gemmgui.wizard.session import Session


def _content(story: Story) -> QFrame:
    first, program = story.first, story.program
    cards = [gpu_card(Detected(first.machine))] if first.machine else []
    cards += [environment_card(Chosen(first.environment))] if first.environment else []
    packages = first.installation.packages if first.installation else {}
    texts = {
        tr("opened.error"): first.log.excerpt if first.log else "",
        tr("fold.program", name=program.name if program else ""): program.text if program else "",
        tr("opened.packages"): "\n".join(f"{name} {version}" for name, version in packages.items()),
    }
    given = [
        part for title, text in texts.items() if text for part in (Label(title, "caption"), code_block(text))
    ]
    about = Label(tr("story.recording" if story.recording else "detect.read-only"), "muted")
    return framed(column(Label(tr("opened.title"), "title"), about, row(*cards), *given, spacing=10))


class OpenedView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._content = Section(_content)
        self.lay_out(self._content, SPACE)

    def refresh(self) -> None:
        self._content.show_data(self.state.opened)
