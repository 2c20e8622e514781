"""gemmgui check and gemmgui run, and what the other commands that test an environment share with them."""

import signal
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from gemmgui.checking.request import Request
from gemmgui.cli import console
from gemmgui.experiments.bench import Preloader, launch_for
from gemmgui.experiments.model import Run
from gemmgui.experiments.script_hints import read_hints
from gemmgui.experiments.watching import Observer
from gemmgui.machine.environments import inspect
from gemmgui.messages import Message, UserError, tr


class Progress(Observer):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def started(self, title: Message, run: Run) -> None:
        if not self._as_json:
            console.tell(f"{title} …")

    def notice(self, message: Message) -> None:
        console.tell(message)

    def output(self, text: str) -> None:
        print(text, end="", file=sys.stderr if self._as_json else sys.stdout, flush=True)


def likeliest_python(prefixes: list[str], script: Path | None, as_json: bool) -> str:
    from gemmgui.machine.discovery import find_environments, likeliest

    chosen = likeliest(find_environments(script), prefixes)
    if not chosen:
        raise UserError("error.no-environment")
    if not as_json:
        console.tell(tr("chosen.line", python=chosen[0].python, why=chosen[1]))
    return chosen[0].python


def request_from(options: Namespace) -> Request:
    from gemmgui.cli.logs import read_log

    with suppress(ValueError):  # only the main thread may set it
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up as Ctrl+C does
    log = read_log(options.log) if getattr(options, "log", None) is not None else None
    script = Path(options.script) if options.script is not None else None
    hints = read_hints(script) if script else []
    python = options.python
    if python is None:
        python = likeliest_python(log.prefixes if log else [], script, options.json)
    return Request(inspect(python), log, hints, options.timeout)


def preloaded(request: Request) -> Preloader:
    """TensorFlow starts loading before the rest of gemmgui does."""
    preloader = Preloader()
    preloader.load(launch_for(request.environment.python, request.variables, None))
    return preloader


def check(options: Namespace) -> int:
    preloader = preloaded(request := request_from(options))
    from gemmgui.checking.check import check
    from gemmgui.cli.reports import show_report
    from gemmgui.fixes.undo import recover

    recover()
    return show_report(check(request, Progress(options.json), preloader), options.json)


def run(options: Namespace) -> int:
    from gemmgui.checking.script import run
    from gemmgui.cli.reports import show_report

    report = run(request_from(options), Path(options.script), options.arguments, Progress(options.json), True)
    if not options.json:
        console.show("")
    return show_report(report, options.json)
