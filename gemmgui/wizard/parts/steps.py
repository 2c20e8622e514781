"""What the person does, as a list with links that open and a Copy on each command."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QVBoxLayout

from gemmgui.i18n.messages import tr
from gemmgui.output.steps import are_in_order
from gemmgui.output.theme import Tone
from gemmgui.output.wording import Instruction
from gemmgui.wizard.parts.boxes import column
from gemmgui.wizard.parts.code import code_block
from gemmgui.wizard.parts.marks import Mark
from gemmgui.wizard.parts.results import marked
from gemmgui.wizard.parts.text import Label, link


def _open(address: str) -> None:
    QDesktopServices.openUrl(QUrl(f"https://{address}"))


def step(shown: Instruction) -> QVBoxLayout:
    links = [link(tr("button.open-address", address=each), partial(_open, each)) for each in shown.addresses]
    return column(Label(shown.text), *map(code_block, shown.code), *links, spacing=4)


def step_list(steps: Iterable[Instruction]) -> QVBoxLayout:
    """Lists steps, with numbers if all are taken in turn. Alternatives get a line that says so."""
    every = list(steps)
    if are_in_order(every):
        rows = [marked(Mark(Tone.INFO, number=number), step(each)) for number, each in enumerate(every, 1)]
        return column(*rows, spacing=8)
    rows = [marked(Label("•", wraps=False), step(each)) for each in every]
    return column(Label(tr("fix.one-may-do"), "muted"), *rows, spacing=8)
