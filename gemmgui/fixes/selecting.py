"""How the user goes on in another environment."""

from pathlib import Path

from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import SYSTEM, FixId
from gemmgui.system.shell import command_line


def how_to_select(python: str, kernel: str | None) -> tuple[Message, ...]:
    command = command_line(["gemmgui", "fix", FixId.JUPYTER_KERNEL.value, "--python", python], SYSTEM)
    jupyter = msg("select.jupyter", name=kernel) if kernel else msg("select.add-kernel", command=command)
    return msg("select.pycharm", python=python), msg("select.vscode", python=python), jupyter


def command_to_go_on(python: str, script: Path | None) -> str:
    words = ["cure", "--python", python, str(script)] if script else ["check", "--python", python]
    return command_line(["gemmgui", *words], SYSTEM)
