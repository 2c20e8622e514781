"""The user's program as an experiment."""

from gemmgui.experiments.bench import open_bench
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.program import Program
from gemmgui.experiments.request import Request
from gemmgui.i18n.messages import msg
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import FixId
from gemmgui.model.settings import Overrides, Setting
from gemmgui.project.project import Project
from tests.support.commands import snapshot
from tests.support.simulator import LIKE_A_USER

GROWTH = Overrides(settings=(Setting(id=FixId.MEMORY_GROWTH),))


def runs_of(python, script, arguments, *each_overrides):
    program = Program(
        Request(environment=inspect(str(python))), Project.read(script, arguments), in_terminal=False
    )
    with open_bench(Observer()) as bench:
        return [bench.run(program, overrides, msg("run.test")) for overrides in each_overrides]


def test_a_program_takes_a_trials_settings_and_nothing_is_saved(simulate, private):
    simulate("940m")
    python = private("tf12")
    site = next(python.parents[1].glob("lib/*/site-packages"))  # Python itself renews bytecode elsewhere
    before = snapshot(site)
    runs = runs_of(python, LIKE_A_USER, [], Overrides(), GROWTH)
    assert [(run.status, run.device) for run in runs] == [("failed", "gpu"), ("passed", "gpu")]
    assert snapshot(site) == before


def test_a_program_cannot_tell_a_trial_from_a_plain_run(venv, tmp_path):
    (tmp_path / "beside.py").touch()
    script = tmp_path / "train.py"
    script.write_text("import sys, beside\nprint(__name__, __file__, sys.argv, sys.path)\nsys.exit(3)")
    plain, trial = runs_of(venv, script, ["a b"], Overrides(), GROWTH)
    assert (trial.exit_code, trial.log.excerpt) == (3, plain.log.excerpt)
    assert "__main__" in trial.log.excerpt
