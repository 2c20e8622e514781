"""What a repair works out, downloads and exchanges. The packages are tiny stand-ins, and pip is real."""

import errno
import json
import os
import socket
import subprocess
import sys

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request, Setup
from gemmgui.fixes import undo
from gemmgui.fixes.installing.installers import InstallFailed
from gemmgui.fixes.repair import RepairPackages
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.machine.environments import inspect
from gemmgui.model.choices import Choices
from gemmgui.model.ids import System
from gemmgui.model.machine import Installation, Machine
from gemmgui.project.project import Project
from gemmgui.workflows.cure import find_cure
from tests.support.commands import PROJECT, causes, gemmgui, journal_rows, python_says, run, snapshot
from tests.support.cure import cure, proven
from tests.support.wheels import package_list

KILLED_AT_A_MOVE = """
import os, sys
sys.path[0] = {project!r}
from tests.fixes.test_repair import Observer, repair_for, undo
repair, rename, left = repair_for({python!r}).fetched(Observer()), os.rename, [{moves}]
def rename_or_die(*paths):
    left[0] -= 1
    os._exit(9) if left[0] < 0 else rename(*paths)
environment = repair.plan.environment
if {undoing}:
    repair.apply(environment, Observer())
os.rename = rename_or_die
undo.undo(environment.prefix) if {undoing} else repair.apply(environment, Observer())
"""


def situation_of(python, script=None):
    machine, environment = Machine(system=System.LINUX), inspect(str(python))
    return Situation(
        setup=Setup(
            machine=machine,
            environment=environment,
            installation=Installation(),
            project=script and Project.read(script),
        )
    )


def repair_for(python, script=None):
    return RepairPackages.propose(situation_of(python, script))[-1]


def repaired(python, script=None):
    repair = repair_for(python, script)
    repair.apply(repair.plan.environment, Observer())
    return [name.removesuffix(".dist-info") for name in package_list(python)]


def test_it_says_what_changes_and_undo_needs_no_network(broken, index):
    before, offer = snapshot(broken.parents[1]), repair_for(broken).offer
    assert "add six, change numpy 2.2.6 for a version that fits" in str(offer.change)
    assert "numpy<2,>=1.20" in offer.code
    assert "About 20 MB" in str(offer.cost)
    assert repaired(broken) == ["numpy-1.26.4", "six-1.16.0", "tensorflow-2.10.1"]
    assert python_says(broken, "import numpy; print(numpy.__version__)").stdout == "1.26.4\n"
    assert RepairPackages.propose(situation_of(broken)) == []
    for wheel in index.folder.iterdir():
        wheel.unlink()
    assert gemmgui("undo", "--python", broken)["undone"] == ["repair-packages"]
    assert (snapshot(broken.parents[1]), journal_rows()) == (before, [])


def test_a_new_package_steps_back_to_a_version_that_tensorflow_can_live_with(broken, index, program):
    index.publish("pandas", "2.3.0", "numpy>=2")
    index.publish("pandas", "2.2.3", "numpy>=1.22", "pytz")
    index.publish("pytz", "2024.1")
    assert {"numpy-1.26.4", "pandas-2.2.3", "pytz-2024.1"} < set(repaired(broken, program("import pandas")))


def test_of_two_tensorflows_one_is_left_whole_and_undo_brings_back_both(broken, index):
    index.publish("tensorflow-cpu", "2.9.0", module="tensorflow")
    index.install(broken, "tensorflow_cpu")
    before = snapshot(broken.parents[1])
    assert [name for name in repaired(broken) if "tensorflow" in name] == ["tensorflow-2.10.1"]
    assert python_says(broken, "import tensorflow; print(tensorflow.__version__)").stdout == "2.10.1\n"
    gemmgui("undo", "--python", broken)
    assert snapshot(broken.parents[1]) == before


def test_undoing_a_repair_takes_back_the_later_ones_first(broken, index, program):
    index.publish("scipy", "1.11.0", "numpy<1.26")
    index.publish("numpy", "1.25.2")
    before = snapshot(broken.parents[1])
    assert "numpy-1.26.4" in repaired(broken)
    assert "numpy-1.25.2" in repaired(broken, program("import scipy"))
    undo.take_back(undo.applied_changes()[0])
    assert (snapshot(broken.parents[1]), journal_rows()) == (before, [])


@pytest.mark.parametrize("undoing", [False, True], ids=["applying", "undoing"])
@pytest.mark.parametrize("moves", [1, 4])
def test_after_a_kill_the_next_run_puts_things_as_they_were(broken, home, moves, undoing):
    before = snapshot(broken.parents[1])
    code = KILLED_AT_A_MOVE.format(project=str(PROJECT), python=str(broken), moves=moves, undoing=undoing)
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    undo.recover()
    assert ("numpy-1.26.4.dist-info" in package_list(broken)) == undoing
    undo.undo(str(broken.parents[1]))
    assert (snapshot(broken.parents[1]), journal_rows(), list(home.glob("state/staged/*"))) == (
        before,
        [],
        [],
    )


@pytest.mark.parametrize(("code", "said"), [(errno.ENOSPC, "full"), (errno.EACCES, "Close Jupyter")])
def test_a_full_disk_or_a_file_in_use_changes_nothing(broken, monkeypatch, code, said):
    before, rename = snapshot(broken.parents[1]), os.rename

    def refuse_the_arrival_of_six(source, target):
        if os.path.basename(target) == "six" and ".gemmgui" not in os.fspath(target):
            raise OSError(code, os.strerror(code), target)
        rename(source, target)

    repair = repair_for(broken).fetched(Observer())
    monkeypatch.setattr(os, "rename", refuse_the_arrival_of_six)
    with pytest.raises(UserError, match=said):
        repair.apply(repair.plan.environment, Observer())
    assert (snapshot(broken.parents[1]), journal_rows()) == (before, [])


def test_no_network_is_named_and_changes_nothing(broken, monkeypatch):
    before = snapshot(broken.parents[1])
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for name in ("PIP_NO_INDEX", "PIP_FIND_LINKS"):
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_EXTRA_INDEX_URL", "")
        monkeypatch.setenv("PIP_RETRIES", "1")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}/simple")
        with pytest.raises(InstallFailed, match="Check your network"):
            repaired(broken)
    assert snapshot(broken.parents[1]) == before


def test_a_read_only_environment_gets_another_route(simulate, broken, program, monkeypatch):
    simulate("healthy")
    monkeypatch.setattr("gemmgui.fixes.repair.plan.can_write_in", lambda folder: False)  # root always can
    report = find_cure(
        Request(environment=inspect(str(broken))), Project.read(program("import tqdm")), Observer()
    ).report
    assert [offer.fixes for offer in report.offers] == [("new-environment",)]
    assert ("is read-only" in str(report.notes[0]), "tqdm" in report.offers[0].code) == (True, True)


def test_a_missing_import_is_installed_under_the_tables_name(broken, index, program):
    index.publish("scikit-learn", "1.5.0", module="sklearn")
    index.publish("sklearn", "0.0")
    path, before = program("import sklearn"), package_list(broken)
    preview = cure(broken, path, mode="--dry-run", status=1)
    assert (preview["fixes"][0]["id"], proven(preview), package_list(broken)) == (
        "repair-packages",
        [],
        before,
    )
    report = json.loads(run("cure", "--json", "--yes", "--python", broken, path).stdout)
    assert (proven(report), report["program"]["status"]) == (["repair-packages"], "finished")
    assert set(package_list(broken)) - set(before) == {"scikit_learn-1.5.0.dist-info"}


@pytest.mark.parametrize(("later", "chosen"), [(["2.8", "3.4"], "2.8"), (["3.4"], "3.4")])
def test_a_pin_that_cannot_load_on_this_python_gives_way_to_the_nearest(venv, index, program, later, chosen):
    index.publish("networkx", "2.2", code="from fractions import gcd")
    for version in later:
        index.publish("networkx", version)
    program("networkx==2.2", "requirements.txt")
    assert proven(cure(venv, program("import networkx"))) == ["repair-packages"]
    assert package_list(venv) == [f"networkx-{chosen}.dist-info"]


def test_a_pin_stays_when_the_program_asks_it_for_what_no_release_has(venv, index, program):
    for version in ("2.2", "2.8"):
        index.publish("networkx", version)
    program("networkx==2.2", "requirements.txt")
    report = cure(venv, program("import networkx\nnetworkx.Grahp"), status=1)
    assert "add networkx 2.2" in json.dumps(report["fixes"])


class Agreeing(Observer):
    def agrees(self, offer):
        return Choices()


def test_each_fault_is_told_with_the_package_that_got_past_it(venv, index, program):
    for name in ("pandas", "tqdm"):
        index.publish(name, "1.0")
    path = program("__import__('pandas')\n__import__('tqdm')")
    report = find_cure(Request(environment=inspect(str(venv))), Project.read(path), Agreeing()).report
    assert [str(each.fix).partition(": ")[2] for each in report.hurdles] == ["add pandas 1.0", "add tqdm 1.0"]


def test_what_only_comes_along_is_named_once_and_last(broken, index, program):
    index.publish("pandas", "2.2.3", "pytz", "tzdata")
    for name in ("pytz", "tzdata"):
        index.publish(name, "2024.1")
    change = str(repair_for(broken, program("import pandas")).fetched(Observer()).offer.change)
    assert change.endswith("add pandas 2.2.3, add what else is needed (pytz, tzdata).")


def test_an_import_that_the_table_lacks_is_never_guessed(broken, index, program):
    index.publish("utils", "1.0")
    before, report = package_list(broken), cure(broken, program("import utils"), status=1)
    assert (report["fixes"], package_list(broken)) == ([], before)
    assert "neither installed here nor beside the program" in report["summary"]


def test_an_error_is_a_bug_only_once_a_clash_is_ruled_out(broken, index, program):
    index.publish("seaborn", "0.13", "pandas>=1.2", code="def plot(size): return size + 1")
    for version in ("1.0", "2.0"):
        index.publish("pandas", version)
    index.install(broken, "seaborn", "pandas-1.0")
    path, before = program("import seaborn\nseaborn.plot('large')"), snapshot(broken.parents[1], "**/*-info")
    assert (
        "may come from packages whose versions clash"
        in cure(broken, path, mode="--dry-run", status=1)["summary"]
    )
    report = cure(broken, path, status=1)
    assert (causes(report)[0], f"line 2 of {path}" in report["summary"]) == ("not-a-gpu-problem", True)
    assert (snapshot(broken.parents[1], "**/*-info"), journal_rows()) == (before, [])
