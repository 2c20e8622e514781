"""Turns a notebook's cells into Python: by IPython where the environment has it, and otherwise simply."""

import ast
import contextlib
import os
import re
import subprocess
import sys
from types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_LINE_MAGIC = re.compile(r"^([ \t]*)([%!])(?=[^\s=(])(.*?)\r?$", re.MULTILINE)
_RUN_THEIR_BODY = ("time", "timeit", "capture", "prun")


def translator(module: "Any") -> "Callable[[str], str]":
    """Turns a cell's magics into Python. `module` is where the cells run, and gets the functions they
    call."""
    try:
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config
    except ImportError:
        vars(module).update(_gemmgui_magic=_magic, display=print)
        return _without_ipython
    shell = InteractiveShell.instance(
        user_module=module, config=Config({"HistoryManager": {"enabled": False}})
    )
    shell.register_magic_function(lambda line: None, "line", "matplotlib")  # there is nowhere to draw
    for name in (
        "bash",
        "sh",
    ):  # IPython would give the shell its lines as input, which a rehearsal cannot read
        shell.register_magic_function(lambda line, cell: _magic("%%bash", cell), "cell", name)
    shell.system = lambda line: _magic("!" + shell.var_expand(line, depth=1))
    instrumenting = sys.modules.get("gemmgui_rehearsal.instrumenting")
    if instrumenting:  # for the code that a magic such as %%time compiles by itself
        shell.ast_transformers.append(SimpleNamespace(visit=lambda tree: instrumenting.instrument(tree, "")))
    shell.builtin_trap.activate()
    return shell.input_transformer_manager.transform_cell  # type: ignore[no-any-return]


def _without_ipython(cell: str) -> str:
    """Keeps every line's number."""
    first, _, body = cell.lstrip("\r\n").partition("\n")
    if first.startswith("%%"):
        if first[2:].split()[0] not in _RUN_THEIR_BODY:
            return "_gemmgui_magic({!r}, {!r})".format(first, body)
        cell = cell.replace(first, "", 1)
    cell = re.sub(r"(?m)^([ \t]*)%time +", r"\1", cell)
    with contextlib.suppress(SyntaxError):  # a line that begins with % may only continue a sum
        ast.parse(cell)
        return cell
    return _LINE_MAGIC.sub(
        lambda found: "{}_gemmgui_magic({!r})".format(found.group(1), found.group().strip()), cell
    )


def _magic(line: str, body: str = "") -> None:
    """Does those that a program can depend on. The others only change what is shown."""
    name, _, rest = line.strip().partition(" ")
    if line.startswith("!"):
        subprocess.call(line[1:], shell=True)
    elif name in ("%%bash", "%%sh"):
        subprocess.call([name[2:], "-c", body])
    elif name == "%cd":
        os.chdir(os.path.expanduser(rest.strip().strip("'\"")))
    elif name in ("%env", "%set_env") and re.search(r"\w[= ]", rest):
        variable, value = re.split(r" *[= ] *", rest.strip(), maxsplit=1)
        os.environ[variable] = value
    elif name == "%%writefile":
        with open(rest.split()[-1], "a" if rest.startswith("-a ") else "w", encoding="utf-8") as file:
            file.write(body)
