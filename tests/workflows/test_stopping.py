"""Stopping the user's program loses none of its work."""

import json
import signal
import subprocess

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request
from gemmgui.machine.environments import inspect
from gemmgui.project.project import Project
from gemmgui.workflows.run import run_script
from tests.support.commands import GEMMGUI, gemmgui, processes_of_this_test, run, wait_for
from tests.support.programs import SAVES, SAVES_SLOWLY, notebook

STARTS = "import subprocess, sys\nchild = subprocess.Popen([sys.executable, {!r}])\n"


def started(python, path):
    app = subprocess.Popen(
        [*GEMMGUI, "run", "--json", "--python", python, path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    )
    assert app.stderr.readline() == b"training\n"
    return app


def test_stop_is_ctrl_c_to_the_program(venv, program):
    class StopsOnceItTrains(Observer):
        def output(self, text):
            self.cancel.set()

    path = program(SAVES)
    report = run_script(Request(environment=inspect(str(venv))), Project.read(path), StopsOnceItTrains())
    assert (report.script.status, path.with_name("checkpoint").read_text()) == ("stopped", "saved")
    assert not [note for note in report.notes if "ended" in str(note)]


@pytest.mark.posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_child_saves_too_though_its_parent_dies_at_once(venv, program, number):
    path = program(STARTS.format(str(program(SAVES))) + "child.wait()", "launch.py")
    with started(venv, path) as app:
        app.send_signal(number)
        report = json.loads(app.communicate()[0])
    assert (report["test"]["stopped"], report["findings"]) == (True, [])
    assert path.with_name("checkpoint").read_text() == "saved"


@pytest.mark.posix
def test_a_second_request_forces_it(venv, program):
    with started(venv, program(SAVES_SLOWLY)) as app:
        app.send_signal(signal.SIGINT)
        said = app.stderr.readline() + app.stderr.readline()
        assert b"checkpoint begun" in said and b"Ctrl+C again" in said
        app.send_signal(signal.SIGINT)
        assert "ended by force" in json.loads(app.communicate()[0])["notes"][0]
    wait_for(lambda: not processes_of_this_test())


def test_it_says_when_it_ends_what_the_program_left_running(venv, program):
    path = program(STARTS.format(str(program(SAVES))), "launch.py")
    assert "ended with it: python" in gemmgui("run", "--python", venv, path)["notes"][0]
    wait_for(lambda: not processes_of_this_test())


@pytest.mark.posix
def test_a_reader_that_leaves_does_not_stop_the_program(venv, program):
    path = program("for line in range(100_000): print(line)\nopen(__file__ + '.done', 'w')")
    assert run("run", "--python", venv, path, before=["sh", "-c", '"$@" | head -1', "sh"]).stdout == "0\n"
    assert path.with_suffix(".py.done").exists()


def test_intels_fortran_runtime_is_told_to_leave_ctrl_c_alone(venv, program):
    path = program("import os; print(os.environ['FOR_DISABLE_CONSOLE_CTRL_HANDLER'])")
    report = run_script(Request(environment=inspect(str(venv))), Project.read(path), Observer())
    assert report.script.log.excerpt.strip() == "1"


def test_only_a_scripts_plots_may_open_a_window_and_wait(venv, program, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "TkAgg")
    code, request = "import os; print(os.environ['MPLBACKEND'])", Request(environment=inspect(str(venv)))
    paths = program(code), program(notebook(code), "plots.ipynb")
    reports = [run_script(request, Project.read(path), Observer()) for path in paths]
    assert [each.script.log.excerpt.split()[-1] for each in reports] == ["TkAgg", "Agg"]
