"""Rehearses a program once, with no diagnosis around it."""

from gemmgui.experiments.bench import open_bench
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.rehearsal import Rehearsal
from gemmgui.experiments.request import Request
from gemmgui.i18n.messages import msg
from gemmgui.machine.environments import inspect
from gemmgui.model.settings import Overrides
from gemmgui.project.project import Project


class Listener(Observer):
    """Keeps all that the program prints, and cancels when it says so."""

    printed = ""

    def output(self, text):
        self.printed += text.replace("\r\n", "\n")
        if "CANCEL NOW" in self.printed:
            self.cancel.set()


def rehearse(python, path, *arguments, timeout=120, overrides=None):
    """The run, and what it printed."""
    request, listener = Request(environment=inspect(str(python)), timeout=timeout), Listener()
    with open_bench(listener) as bench:
        rehearsal = Rehearsal(request, Project.read(path, arguments))
        return bench.run(rehearsal, overrides or Overrides(), msg("run.test")), listener.printed
