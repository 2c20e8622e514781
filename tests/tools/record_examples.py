"""Records the examples that the first page offers: python -m tests.tools.record_examples"""

from dataclasses import replace

from gemmgui import RESOURCES
from gemmgui.bundle.writing import bundle_files, save_bundle
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request
from gemmgui.machine.environments import inspect
from gemmgui.model.story import Story
from gemmgui.workflows.check import check
from gemmgui.workflows.fix import apply_and_retest
from tests.tools.stage import stage

EXAMPLES = {
    "1-memory": ("940m", "tf12"),
    "2-notebook": ("healthy", "tf210"),
    "3-new-card": ("1070-and-3080", "tf115"),
}


def labelled(report):
    return replace(report, machine=replace(report.machine, description="Linux (simulated GPU)"))


def record(name, scenario, environment):
    with stage(scenario, environment) as (simulate, python):
        if "notebook" in name:
            simulate.hold(90, name="ipykernel_launcher.py")
        request = Request(environment=inspect(str(python)))
        report = check(request, Observer())
        offer = report.offers[0]
        retest = apply_and_retest(offer, request, Observer())
        story = Story(first=labelled(report), applied=(offer.title,), retest=labelled(retest), recording=True)
        save_bundle(RESOURCES / "examples" / f"{name}.zip", bundle_files(story))


if __name__ == "__main__":
    (RESOURCES / "examples").mkdir(exist_ok=True)
    for name, where in EXAMPLES.items():
        record(name, *where)
