"""Records the checks that the fast tests replay: python -m tests.tools.record_checks [NAME...]

Each is real TensorFlow on the simulator. Record one again when the search needs a run that it lacks.
"""

import json
import os
import sys
from dataclasses import replace
from unittest.mock import patch

from gemmgui.bundle import format_4
from gemmgui.bundle.redaction import redacted
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request
from gemmgui.machine.environments import inspect
from gemmgui.model.story import Story
from gemmgui.workflows.check import check
from tests.support.recorded import FOLDER
from tests.tools.stage import stage

# Name: (the scenario, the environment).
CHECKS = {
    "healthy": ("healthy", "tf210"),
    "940m": ("940m", "tf12"),
    "940m-hidden": ("940m", "tf12"),
    "holder": ("healthy", "tf12"),
    "twins": ("healthy", "tf210"),
    "1070-and-3080": ("1070-and-3080", "tf115"),
    "3080": ("3080", "tf115"),
    "5070": ("5070", "tf222"),
    "cuda-8-on-turing": ("healthy", "tf12"),
    "750m": ("750m", "tf210"),
    "wrong-result": ("wrong-result", "tf12"),
    "no-toolkit": ("no-toolkit", "tf210"),
    "old-cudnn": ("old-cudnn", "tf210"),
    "old-driver": ("old-driver", "tf115"),
    "needs-restart": ("needs-restart", "tf210"),
    "numpy-2": ("healthy", "tf210-numpy2"),
}


def without_curve(run):
    """The rules read only where memory began and how high it went."""
    peak = sorted(run.samples, key=lambda sample: sum(filter(None, sample.used_mib)))[-1:]
    return replace(run, samples=(*run.samples[:1], *peak))


def record(name):
    with stage(*CHECKS[name]) as (simulate, python), patch.dict(os.environ):
        if name == "940m-hidden":
            os.environ["CUDA_VISIBLE_DEVICES"] = "-1"
        elif name == "holder":
            simulate.hold(90)
        elif name == "twins":
            simulate.twins("healthy", first_fault="execution-failed")
        report = check(Request(environment=inspect(str(python))), Observer())
        trials = tuple(replace(trial, run=without_curve(trial.run)) for trial in report.trials)
        inputs = replace(report, test=without_curve(report.test), trials=trials, findings=(), offers=())
        inputs = replace(inputs, notes=(), ruled_out=(), harmless=())
        inputs = replace(inputs, machine=replace(report.machine, description="Linux (simulated GPU)"))
        story = json.loads(format_4.encode(redacted(Story(first=inputs, recording=True))))
    (FOLDER / f"{name}.json").write_text(json.dumps(story) + "\n")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for each in sys.argv[1:] or CHECKS:
        record(each)
