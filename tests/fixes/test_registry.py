"""What holds for every fix."""

from dataclasses import replace

import pytest

from gemmgui.diagnosis.case import ProgramCase
from gemmgui.experiments.observer import Observer
from gemmgui.fixes import undo
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.fix import Consent, Tried
from gemmgui.fixes.registry import FIXES
from gemmgui.fixes.situation import Situation
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Installation, Library
from gemmgui.model.settings import Overrides
from gemmgui.project.project import Project
from tests.support.batches import ran_out_of_memory
from tests.support.commands import journal_rows, python_says, snapshot
from tests.support.recorded import case_of

# These need another environment, a conda mirror or real packages, and have tests of their own.
TESTED_APART = (
    FixId.OTHER_ENVIRONMENT,
    FixId.ADD_CUDA,
    FixId.UPDATE_CODE,
    FixId.KERAS_ON_PYTORCH,
    FixId.JUPYTER_KERNEL,
    FixId.OWN_MODULES,
)
PROPOSED = [name for name in FIXES if name not in TESTED_APART]
UNDOABLE = [name for name in PROPOSED if FIXES[name].consent is Consent.UNDOABLE]


@pytest.fixture
def situation(venv, tmp_path, index, name):
    """One in which every fix has something to propose."""
    for file in (tmp_path / "cache" / "index", tmp_path / "cuda" / "libcublas.so.11"):
        file.parent.mkdir()
        file.write_text("kept")
    installation = Installation(
        libraries=(Library(name=file.name, elsewhere=str(file)),), compute_cache=str(tmp_path / "cache")
    )
    index.publish("tensorflow", "2.10.1", "six")
    index.publish("six", "1.16.0")
    index.install(venv, "tensorflow")
    environment = inspect(str(venv))
    script = tmp_path / "train.py"
    script.write_text("os.environ['CUDA_VISIBLE_DEVICES'] = '-1'\ntf.GraphKeys\nm.fit(x, y, batch_size=256)")
    project = Project.read(script)
    setup = case_of("holder", environment=environment, installation=installation, project=project).setup
    tested = ProgramCase(setup=setup, run=ran_out_of_memory(script))
    return Situation(
        setup=setup,
        being_cured=project,
        tested=tested if name == "smaller-batch" else None,
        card=replace(setup.machine.gpus[0], free_mib=1000),
    )


def test_every_id_has_a_fix():
    assert set(FIXES) == set(FixId)


@pytest.mark.parametrize("name", PROPOSED)
def test_a_proposal_changes_nothing_and_can_be_tried_if_it_says_so(name, situation, tmp_path):
    before = snapshot(tmp_path)
    fix = FIXES[name].propose(situation)[0]
    fix = fix.fetched(Observer()) if isinstance(fix, Downloadable) else fix
    assert (fix.offer.fixes, fix.offer.proposals) == ((name,), (fix,))
    assert (fix.overrides == Overrides()) == (fix.tried is Tried.NEVER)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("name", UNDOABLE)
def test_what_is_applied_is_listed_and_undo_leaves_no_trace(name, situation, tmp_path):
    environment, before = situation.environment, snapshot(tmp_path)
    FIXES[name].propose(situation)[0].apply(environment, Observer())
    assert snapshot(tmp_path) != before
    assert python_says(environment.python, "print('started')").stdout == "started\n"
    undo.recover()
    assert [change.fixes for change in undo.applied_changes()] == [[name]]
    assert undo.undo(environment.prefix, name).fixes == [name]
    assert (snapshot(tmp_path), journal_rows()) == (before, [])
