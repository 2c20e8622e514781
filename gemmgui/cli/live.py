"""What the commands that test an environment share."""

import signal
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from gemmgui.cli import console
from gemmgui.cli.logs import read_log
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request, framework_wanted
from gemmgui.fixes.known_environments import list_environments
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message, tr
from gemmgui.machine.discovery import likeliest
from gemmgui.machine.environments import inspect
from gemmgui.model.download import Download
from gemmgui.model.ids import Framework
from gemmgui.model.log import LogFacts
from gemmgui.model.run import Run
from gemmgui.project.project import Project
from gemmgui.project.suitability import suitability

_PERCENT_PER_LINE = 5


class ProgressLines(Observer):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json, self._told_percent = as_json, -_PERCENT_PER_LINE

    def started(self, title: Message, run: Run) -> None:
        if not self._as_json:
            console.tell(f"{title} …")

    def notice(self, message: Message) -> None:
        console.tell(message)

    def downloading(self, download: Download) -> None:
        if download.done_mib and abs(download.percent - self._told_percent) >= _PERCENT_PER_LINE:
            self._told_percent = download.percent
            console.tell(download.description)

    def output(self, text: str) -> None:
        console.write(sys.stderr if self._as_json else sys.stdout, text)


def likeliest_python(
    log: LogFacts | None, project: Project | None, framework: Framework | None, as_json: bool
) -> str:
    wanted = framework_wanted(framework, project, log)
    framework = wanted or Framework.TENSORFLOW
    rank = partial(suitability, framework=framework, project=project, machine=None) if project else None
    chosen = likeliest(list_environments(project.path if project else None), log, rank, wanted)
    if not chosen:
        raise UserError("error.no-environment")
    if not as_json:
        console.tell(tr("chosen.line", python=chosen[0].python, why=chosen[1]))
    return chosen[0].python


def request_from(options: Namespace, project: Project | None = None) -> Request:
    with suppress(ValueError):  # only the main thread may set it
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up as Ctrl+C does
    log = read_log(options.log) if getattr(options, "log", None) is not None else None
    if not project and options.script is not None:
        project = Project.read(Path(options.script))
    python, named = options.python, getattr(options, "framework", None)
    framework = Framework(named) if named else None
    if python is None:
        python = likeliest_python(log, project, framework, options.json)
    return Request(
        environment=inspect(python),
        log=log,
        project=project,
        timeout=options.timeout,
        chosen_framework=framework,
    )
