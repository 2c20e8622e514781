"""The cards that describe the graphics card and the Python environment."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QProgressBar

from gemmgui.i18n.messages import Message, tr
from gemmgui.model.ids import Framework
from gemmgui.model.machine import Environment, Gpu, Machine
from gemmgui.output.blocks import driver_lines
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone
from gemmgui.wizard.parts.boxes import SPACE, Part, card, row
from gemmgui.wizard.parts.results import status_row
from gemmgui.wizard.parts.text import Action, Label, link

_MOST_HOLDERS = 3


class Detected(NamedTuple):
    machine: Machine | None  # None while it is being read


class Chosen(NamedTuple):
    environment: Environment | None = None
    is_known: bool = True
    remark: Message | None = None  # why it was chosen, or why there is none
    warnings: tuple[Message, ...] = ()
    other_framework: Framework | None = None  # that the user could ask for
    is_unsuitable: bool = False  # for their program


def _title(tone: Tone, text: object, *after: Part) -> Part:
    return status_row(Line(tone, str(text)), *after, role="heading")


def gpu_card(found: Detected) -> QFrame:
    parts = _machine_parts(found.machine) if found.machine else [_title(Tone.BUSY, tr("detect.looking"))]
    return card(Label(tr("detect.gpus"), "caption"), *parts, SPACE)


def _machine_parts(machine: Machine) -> Iterator[Part]:
    for gpu in machine.gpus:
        yield from _gpu_parts(gpu, machine.driver)
    if machine.gpus:
        return
    if machine.has_card or not machine.was_read:
        yield _title(Tone.WARNING, machine.cards[0].name if machine.cards else tr("detect.unreadable"))
        yield from (Label(line, "muted") for line in driver_lines(machine))
    else:
        yield from (_title(Tone.INFO, tr("detect.no-card")), Label(tr("detect.uses-cpu"), "muted"))


def _gpu_parts(gpu: Gpu, driver: str | None) -> Iterator[Part]:
    memory = tr("detect.memory", free=gpu.free_mib, total=gpu.total_mib, driver=driver)
    yield _title(Tone.WARNING if gpu.crowded or gpu.lost else Tone.GOOD, gpu.label)
    if gpu.used_mib is not None and gpu.total_mib:
        bar = QProgressBar(textVisible=False)
        bar.setValue(min(100, max(0, 100 * gpu.used_mib // gpu.total_mib)))
        bar.setAccessibleName(memory)
        yield bar
    yield Label(memory, "muted")
    holders = [holder for holder in gpu.holders if holder.is_python or gpu.crowded]
    yield from (Label(holder.description, "muted") for holder in holders[:_MOST_HOLDERS])
    if len(holders) > _MOST_HOLDERS:
        yield Label(tr("detect.more-holders", count=len(holders) - _MOST_HOLDERS), "muted")


def versions_of(environment: Environment) -> str:
    kind = "detect.frameworks" if environment.frameworks else "detect.no-tensorflow"
    return tr(kind, frameworks=environment.named_frameworks, python=environment.python_version)


def environment_card(
    chosen: Chosen, change: Action | None = None, use: Callable[[Framework], object] | None = None
) -> QFrame:
    environment, changer = chosen.environment, link(tr("button.change"), change) if change else None
    if environment:
        tone = (
            Tone.GOOD
            if environment.frameworks and not (chosen.warnings or chosen.is_unsuitable)
            else Tone.WARNING
        )
        title = _title(tone, environment.name, changer)
    elif chosen.is_known:
        title = _title(Tone.WARNING, tr("detect.no-python"), changer)
    else:
        title = _title(Tone.BUSY, tr("detect.looking"), changer)
    other = chosen.other_framework
    switch = (
        link(tr("button.use-framework", framework=other.label), partial(use, other))
        if other and use
        else None
    )
    whole = card(
        Label(tr("detect.environment"), "caption"),
        title,
        Label(versions_of(environment)) if environment else None,
        *(Label(warning, "muted", "warning") for warning in chosen.warnings),
        Label(chosen.remark, "muted") if chosen.remark and not chosen.warnings else None,
        row(switch, SPACE) if switch else None,
        SPACE,
    )
    whole.setAccessibleDescription(environment.python if environment else "")
    return whole
