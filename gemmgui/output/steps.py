"""The steps that a person takes. Those from a bundle are made fit to follow."""

import re
from collections.abc import Iterator, Sequence

from gemmgui.i18n.messages import Message, msg
from gemmgui.model.finding import Advice
from gemmgui.model.ids import EnvironmentKind
from gemmgui.model.machine import Environment
from gemmgui.output.wording import Instruction, instruction

_MARK = r"<(?:env|folder|user|host|token)>"  # what redaction leaves
_HIDDEN_PYTHON = re.compile(rf'(?m)^(?:"[^"\n]*{_MARK}[^"\n]*"|\S*{_MARK}\S*)(?= -m )')
_HIDDEN_PREFIX = re.compile(rf' -p "?{_MARK}"?(?= )')


def runnable(code: str, environment: Environment | None) -> str:
    """A bundle hides the environment's folder, so its commands name the environment instead.

    Returns nothing if the code needs a folder that cannot be known.
    """
    named = _HIDDEN_PREFIX.sub("", _HIDDEN_PYTHON.sub("python", code))
    if re.search(_MARK, named):
        return ""
    if named != code and environment and environment.kind is EnvironmentKind.CONDA:
        is_a_name = re.fullmatch(r"[\w.+-]+", environment.name)
        return f"conda activate {environment.name}\n{named}" if is_a_name else named
    return named


def without_marks(text: str) -> str:
    """Text for the person whose folders were hidden in it, and to whom the marks would mean nothing."""
    return re.sub(_MARK, "…", re.sub(r"<folder>[\\/]+", "", text))


def instructions(
    steps: Sequence[Advice], environment: Environment | None, language: str
) -> Iterator[Instruction]:
    for step in steps:
        if step.command is None:
            shown = instruction(step.text, language)
            code = filter(None, (runnable(each, environment) for each in shown.code))
            yield shown._replace(code=tuple(code), follows=step.follows)
        elif command := runnable(step.command, environment):
            is_active = command != step.command and not command.startswith("conda activate")
            text = introduction(step, is_active).text_in(language)
            yield Instruction(text, (command,), follows=step.follows)


def introduction(step: Advice, needs_activating: bool = False) -> Message:
    """The sentence before a step's command: what it is for, and where to type it."""
    where = msg("step.run-in-environment" if needs_activating else "step.run-this")
    if "\n" in (step.command or ""):
        where = msg("step.run-these")
    return msg("both.sentences", first=step.purpose, second=where) if step.purpose else where


def are_in_order(steps: Sequence[Instruction | Advice]) -> bool:
    """Whether all are taken in turn, and so get numbers. Otherwise one of them may be enough."""
    return all(step.follows for step in steps[1:])
