"""Which file to run from now on, and in which environment."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame

from gemmgui.i18n.messages import Message, language, tr
from gemmgui.output.wording import instruction
from gemmgui.wizard.parts.boxes import Part, card, column, framed, row
from gemmgui.wizard.parts.folds import Fold, Folds
from gemmgui.wizard.parts.steps import step
from gemmgui.wizard.parts.text import Action, Label, button
from gemmgui.wizard.state.next_steps import FromNowOn


def from_now_on_card(shown: FromNowOn, add_kernel: Action) -> QFrame:
    return card(Label(tr("from-now-on.title"), "caption"), *_parts(shown, add_kernel))


def _parts(shown: FromNowOn, add_kernel: Action) -> Iterator[Part]:
    if shown.program:
        title = Label(tr("from-now-on.run", name=shown.program.name), "heading")
        yield row(title, button(tr("button.open-folder"), partial(_open, shown.program.parent)), grows=title)
    yield _steps(shown.remarks) if shown.remarks else None
    where = Label(
        tr("from-now-on.environment", name=shown.environment.name), "heading" if shown.is_elsewhere else ""
    )
    yield row(
        where, button(tr("button.add-kernel"), add_kernel) if shown.can_add_kernel else None, grows=where
    )
    if shown.is_elsewhere and not shown.program:  # so this is all that there is left to do
        yield _steps(shown.editors)
    else:
        yield Folds([Fold(tr("heading.select"), partial(_steps, shown.editors))])


def _steps(messages: tuple[Message, ...]) -> QFrame:
    return framed(column(*(step(instruction(each, language())) for each in messages)))


def _open(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))
