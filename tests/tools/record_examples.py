"""Records the examples that the first page offers: python -m tests.tools.record_examples"""

from gemmgui.bundle.story import Story
from gemmgui.bundle.writing import bundle_files, save_bundle
from gemmgui.checking.check import check
from gemmgui.checking.fixing import apply_and_retest
from gemmgui.checking.request import Request
from gemmgui.experiments.watching import Observer
from gemmgui.machine.environments import inspect
from gemmgui.paths import RESOURCES
from tests.tools.stage import stage

EXAMPLES = {
    "1-memory": ("940m", "tf12"),
    "2-notebook": ("healthy", "tf210"),
    "3-new-card": ("1070-and-3080", "tf115"),
}


def record(name, scenario, environment):
    with stage(scenario, environment) as (simulate, python):
        if "notebook" in name:
            simulate.hold(90, name="ipykernel_launcher.py")
        request = Request(inspect(str(python)))
        report = check(request)
        report.machine.description = "Linux (simulated GPU)"
        offer = report.offers[0]
        retest = apply_and_retest(offer, request, Observer())
        retest.machine.description = report.machine.description
        story = Story(report, [offer.title], retest, recording=True)
        save_bundle(RESOURCES / "examples" / f"{name}.zip", bundle_files(story))


if __name__ == "__main__":
    (RESOURCES / "examples").mkdir(exist_ok=True)
    for name, where in EXAMPLES.items():
        record(name, *where)
