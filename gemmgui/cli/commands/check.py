from argparse import Namespace

from gemmgui.cli import console
from gemmgui.cli.arguments import FRAMEWORK, SECONDS, SWITCH, TEXT, Arguments
from gemmgui.cli.live import ProgressLines, request_from
from gemmgui.cli.reports import show_report
from gemmgui.experiments.preloader import Preloader
from gemmgui.experiments.probe import Probe
from gemmgui.fixes import store
from gemmgui.fixes.undo import recover
from gemmgui.i18n.messages import tr
from gemmgui.model.machine import Environment
from gemmgui.workflows.check import check

ARGUMENTS: Arguments = {
    "--python": TEXT,
    "--framework": FRAMEWORK,
    "--log": TEXT,
    "--script": TEXT,
    "--timeout": SECONDS,
    "--yes": SWITCH,
}


def run(options: Namespace) -> int:
    request, preloader = request_from(options), Preloader()
    Probe(request, preloader).preload()  # TensorFlow starts loading before the rest of gemmgui does
    recover()
    if _updated_modules(request.environment, options):
        preloader.clear()  # it has loaded the old ones
    return show_report(check(request, ProgressLines(options.json), preloader), options.json)


def _updated_modules(environment: Environment, options: Namespace) -> bool:
    """Offers to update the saved fixes. Without consent the check goes on, and says how to give it."""
    if not store.outdated(environment):
        return False
    if not options.yes and (options.json or not console.can_ask() or not console.asks(tr("update.question"))):
        return False
    store.update_modules(environment)
    console.tell(tr("update.done"))
    return True
