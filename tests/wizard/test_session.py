"""Orders of clicks that once lost the user's result, or their time."""

import os
from pathlib import Path

import pytest

from gemmgui.fixes import store
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import FixId
from gemmgui.model.settings import Setting
from tests.support import environments
from tests.support.commands import processes_of_this_test, wait_for
from tests.support.logs import BLAS_940M

wait_until = pytest.importorskip("tests.support.wizard", exc_type=ImportError).wait_until
FOREVER = "import threading; threading.Event().wait()"


def test_a_program_can_be_given_after_an_environment(venv, choose, program):
    user = choose(venv)
    path = program("import tensorflow")
    user.drop(path)
    assert f"\n{path.name}\n" in user.reads()
    assert user.state.request.environment.python == str(venv)


def test_going_back_and_forward_keeps_the_result_until_the_question_changes(venv, choose):
    user = choose(venv)
    user.press("Find the cause", "See the cause")
    first = user.state.history
    user.press("Detect", "Next")
    assert (user.page, user.state.history is first) == ("test", True)

    user.press("Test again")
    assert (user.page, user.state.history is first) == ("test", False)

    user.press("Back")
    user.paste(BLAS_940M.replace("Anaconda3", "elsewhere"))
    user.press("Find the cause")
    assert user.state.story.first.log.shapes == ((20, 800, 400),)


def test_the_last_page_undoes_only_this_environment(venv, choose, tmp_path):
    other = inspect(str(environments.make_venv(tmp_path / "other")))
    store.add_setting(other, Setting(id=FixId.MEMORY_GROWTH))
    user = choose(venv)
    user.press("Find the cause", "See the cause", "Fix it", "Leave it")
    assert not user.button("Undo")
    before = user.state.story
    user.press("Detect", "Undo")
    assert (user.state.story, store.saved_settings(other)) == (before, ())
    assert f"Undone in {other.prefix}" in user.reads()


def test_closing_does_not_wait_for_a_slow_interpreter(venv, open_wizard, pick, monkeypatch):
    Path(inspect(str(venv)).site_packages, "slow.pth").write_text(FOREVER)
    monkeypatch.setattr("gemmgui.machine.environments._PATIENCE_SECONDS", 86_400)  # so a wait never ends
    user = open_wizard()
    pick(venv)
    user.press("Change", "Browse", wait=False)
    wait_until(lambda: processes_of_this_test(os.fspath(venv)))
    user.close()
    wait_for(lambda: not processes_of_this_test())


def test_a_program_runs_only_with_consent_and_ends_with_the_window(venv, choose, tmp_path):
    (tmp_path / "long.py").write_text(FOREVER)
    user = choose(venv)
    user.drop(tmp_path / "long.py")
    user.press(
        "Find the cause", "Only test the environment", "See the cause", "Fix it", "Try fixes on my own"
    )
    assert not processes_of_this_test("long.py")
    start = user.button("Try it")
    for _ in range(2):
        start.click()
    wait_until(lambda: processes_of_this_test("long.py") and user.state.activity.attempts)
    assert len(user.state.activity.attempts) == 1
    user.close()
    wait_for(lambda: not processes_of_this_test())
