"""Replays recorded runs, so that the search, the ranking and the live rules need no TensorFlow to test."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from gemmgui.bundle import format_4
from gemmgui.diagnosis.case import ProbeCase
from gemmgui.experiments.request import Setup
from gemmgui.logs.reader import read_text
from gemmgui.model.ids import FixId, Variation
from gemmgui.workflows.check import conclude

FOLDER = Path(__file__).resolve().parents[1] / "recordings"


def _read_again(run):
    """A recording holds a run's output, and today's patterns find the signs in it."""
    return replace(run, log=read_text(run.log.excerpt))


@cache
def recording(name):
    fields = json.loads((FOLDER / f"{name}.json").read_bytes())
    report = format_4.decode(fields).first
    trials = tuple(replace(trial, run=_read_again(trial.run)) for trial in report.trials)
    return replace(report, test=_read_again(report.test), trials=trials)


def case_of(name, **changes_to_setup):
    report = recording(name)
    setup = Setup(machine=report.machine, environment=report.environment, installation=report.installation)
    return ProbeCase(setup=replace(setup, **changes_to_setup), run=report.test)


class RecordedLab:
    """`asked` lists the experiments in order."""

    def __init__(self, name):
        self._recording, self.asked = recording(name), []

    def run(self, overrides, title):
        settings = {setting.id: setting.values for setting in overrides.settings or ()}
        card = settings.get(FixId.SELECT_GPU, {}).get("gpu")
        self.asked.append("+".join(settings) or "variables")
        for trial in self._recording.trials:
            is_same = set(trial.fixes) == set(settings) and trial.variation is not Variation.ACTIVATE
            if is_same and card in (None, trial.run.visible):
                return trial.run
        raise AssertionError(f"no run with {overrides} was recorded; see tests/tools/record_checks.py")

    def run_activated(self, case):
        runs = [trial.run for trial in self._recording.trials if trial.variation is Variation.ACTIVATE]
        self.asked += ["activate"] * len(runs)
        return (runs[0], case.setup) if runs else None

    def check_cuda(self, case):
        self.asked.append("cuda")
        return self._recording.cuda_check


def replayed(name, log=None, **changes_to_setup):
    """The report of a check on the recorded machine, and the experiments that it took."""
    lab = RecordedLab(name)
    return conclude(case_of(name, **changes_to_setup), lab, log and read_text(log)), lab.asked
