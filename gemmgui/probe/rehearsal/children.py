"""Keeps the programs that the user's program starts within the rehearsal."""

import os
import re
import sys
import threading

from . import access, commands, record, shell, steps
from .patching import Call, after_import, step_in, step_in_later
from .twin import WINDOWS, raw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_PASS_COMMANDS_ON = re.compile(
    r"(?:subprocess|os|asyncio|IPython|pexpect|ptyprocess|gemmgui_rehearsal)(?:\.|$)"
)
_INHERITED = (record.VARIABLE, "GEMMGUI_SETTINGS", "MPLBACKEND", "TMPDIR")
_AT_THE_START = {name: os.environ.get(name) for name in _INHERITED}


class _ThisThread(threading.local):
    started = 0  # children, which may do a loop's training for it
    is_starting = False  # one whose command has been contained already


this_thread = _ThisThread()


def _with_the_guard(variables: "Any") -> "dict[str, str]":
    """The variables of a child, which a Python needs to take up the rehearsal."""
    given = {os.fsdecode(name): os.fsdecode(value) for name, value in variables.items()}
    folders = [
        each for each in given.get("PYTHONPATH", "").split(os.pathsep) if each not in ("", shell.STARTUP)
    ]
    given.update({name: value for name, value in _AT_THE_START.items() if value and name not in given})
    return dict(given, PYTHONPATH=os.pathsep.join([shell.STARTUP, *folders]))


def _is_started_by_a_library() -> bool:
    frame = sys._getframe()  # type: Any
    while frame.f_back and _PASS_COMMANDS_ON.match(frame.f_globals.get("__name__", "")):
        frame = frame.f_back
    file = frame.f_code.co_filename
    return not (record.is_the_programs(file) or file.startswith(("<", record.PROBE)))


def _or_stop(
    contain: "Callable[..., Any]", command: "Any", folder: str, variables: "dict[str, str]"
) -> "Any":
    try:
        return contain(command, folder, variables, is_a_librarys=_is_started_by_a_library())
    except commands.Uncontained:
        record.stop("command", command if isinstance(command, str) else " ".join(command))


def _contained_words(words: "Any", folder: str, variables: "dict[str, str]") -> "Any":
    contained = _or_stop(shell.contain, [_text(each) for each in words], folder, variables)
    return [sys.executable, "-c", ""] if contained == commands.NOTHING else contained


def _text(word: "Any") -> str:
    return os.fsdecode(word) if isinstance(word, (str, bytes)) or hasattr(word, "__fspath__") else str(word)


def _count_child() -> None:
    this_thread.started += 1
    steps.activity[0] += 1


def _start(call: Call) -> "Any":
    _count_child()
    this_thread.is_starting = True
    try:
        return call.run()
    finally:
        this_thread.is_starting = False


def _popen(call: Call) -> "Any":
    command, variables = call.get("args"), call.get("env")
    variables = _with_the_guard(os.environ if variables is None else variables)
    folder = access.enter(access.absolute(_text(call.get("cwd") or os.curdir)))
    is_one_text = isinstance(command, (str, bytes)) or hasattr(command, "__fspath__")
    words = [_text(command)] if is_one_text else [_text(each) for each in command]
    if WINDOWS and (call.get("shell") or is_one_text):
        line = words[0] if is_one_text else sys.modules["subprocess"].list2cmdline(words)
        command = _or_stop(shell.contain_line, line, folder, variables)
        call.set("shell", call.get("shell") or command == " ".join(commands.NOTHING))
    elif call.get("shell"):
        command = [_or_stop(shell.contain_line, words[0], folder, variables), *words[1:]]
    else:
        command = _contained_words([call.get("executable") or words[0], *words[1:]], folder, variables)
        call.set("executable", None)
    for name, value in (("args", command), ("env", variables), ("cwd", folder)):
        call.set(name, value)
    return _start(call)


def _system(call: Call) -> "Any":
    if WINDOWS:  # whose system() would strip the first and the last quotation mark of a line
        import subprocess

        return subprocess.call(call.get("command"), shell=True)
    os.environ.update(_with_the_guard(os.environ))
    call.set(
        "command", _or_stop(shell.contain_line, _text(call.get("command")), raw.getcwd(), dict(os.environ))
    )
    return _start(call)


def _execute(call: Call) -> "Any":
    """Guards exec and spawn, which are given the program apart from its arguments."""
    program = _text(call.get("path"))
    is_tried_in_vain = os.path.dirname(program) and not os.path.isfile(program)  # as execvp goes along PATH
    if this_thread.is_starting or is_tried_in_vain:
        return call.run()
    os.environ.update(_with_the_guard(os.environ))
    variables = _with_the_guard(os.environ if call.get("env") is None else call.get("env"))
    words = _contained_words([program, *call.get("argv")[1:]], raw.getcwd(), variables)
    call.set("path", words[0])
    call.set("argv", words)
    if call.get("env") is not None:
        call.set("env", variables)
    return _start(call)


def _start_process(call: Call) -> "Any":
    """A process of multiprocessing's gets the variables of this one, which the program may have changed."""
    os.environ.update(_with_the_guard(os.environ))
    _count_child()
    return call.run()


def install() -> None:
    step_in(os, "system", _system, "command")
    for name in ("execv", "execve", "posix_spawn", "posix_spawnp"):
        step_in(os, name, _execute, "path argv env")
    for name in ("spawnv", "spawnve") if WINDOWS else ():  # elsewhere they fork and exec
        step_in(os, name, _execute, "mode path argv env")
    after_import("subprocess", lambda module: step_in(module, "Popen.__init__", _popen))
    step_in_later(r"multiprocessing\.process", {"BaseProcess.start": _start_process})
