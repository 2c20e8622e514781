"""Presses whatever can be pressed, in a seeded order. An error of our own, or a contradiction, fails it."""

import os
import random

import pytest

from gemmgui.bundle.reading import examples
from tests.support.logs import BLAS_940M
from tests.support.programs import GRAPH, notebook
from tests.support.projects import HAS_A_SLIP, as_a_code_hosts_zip
from tests.support.truth import contradictions

wait_until = pytest.importorskip("tests.support.wizard", exc_type=ImportError).wait_until
from PySide6.QtCore import Qt  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402
from PySide6.QtWidgets import QApplication, QMenu  # noqa: E402

from gemmgui.i18n.messages import tr  # noqa: E402
from gemmgui.wizard.state.flow import Action  # noqa: E402
from gemmgui.wizard.state.footers import footer  # noqa: E402

SEEDS = [int(seed) for seed in os.environ.get("MONKEY_SEEDS", "1 2").split()]
KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Escape, Qt.Key.Key_Down, Qt.Key.Key_F1)


def may_press(user, button):
    """Anything but closing the wizard, and downloading gigabytes."""
    buttons = (user.wizard.main_button, user.wizard.second_button)
    choices = dict(zip(buttons, footer(user.wizard.step, user.state), strict=True))
    closes = choices.get(button) and choices[button].action is Action.CLOSE
    return button.isEnabled() and not closes and button.text() != tr("button.build")


def press_about(user, python, files, pick, seed, presses):
    """Returns the pages that it saw. Each wait checks the rules of support/truth.py."""
    chance, pages = random.Random(seed), set()
    for _ in range(presses):
        pick(chance.choice(files))
        buttons = [each for each in user.buttons() if may_press(user, each)]
        onward = [each for each in buttons if each.property("role") == "main"]
        if chance.random() < 0.1:
            QTest.keyClick(user.front.focusWidget() or user.front, chance.choice(KEYS))
        elif buttons:
            chance.choice(onward if onward and chance.random() < 0.4 else buttons).click()
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            action = chance.choice(menu.actions())
            menu.close()
            action.trigger()
        if chance.random() < 0.7:  # or else the next press comes in the middle of the work
            user.wait()
        if user.dialog and chance.random() < 0.15:
            user.dialog.close()
        if user.page == "detect" and not user.state.selection.environment:
            user.drop(python)
        pages.add(user.page)
        assert (user.state.own_error, contradictions(user.state)) == ("", [])
    return pages


@pytest.fixture(autouse=True)
def opens_nothing(monkeypatch):
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda url: True)


@pytest.mark.parametrize("seed", SEEDS)
def test_on_the_940m(simulate, private, choose, pick, program, index, tmp_path, seed):
    simulate("940m")
    python = private("tf12")
    (tmp_path / "log.txt").write_text(BLAS_940M)
    (tmp_path / "bundle.zip").write_bytes(examples()[1].read_bytes())
    script = program(GRAPH + "for _ in range(5): session.run(update, batch)")
    files = (script, script, tmp_path / "log.txt", tmp_path / "bundle.zip", tmp_path / "gone.py", tmp_path)
    assert len(press_about(choose(python), python, files, pick, seed, 250)) == 5


@pytest.mark.parametrize("seed", SEEDS)
def test_with_projects_that_are_cured_partly_cured_and_not(
    venv, choose, pick, program, index, tmp_path, seed
):
    index.publish("tqdm", "4.66.0")
    index.publish("pandas", "2.0.0", code="raise ImportError('it does not help')")
    files = (
        program("import tqdm", "cured.py"),
        program("import tqdm\n" + HAS_A_SLIP, "partly.py"),
        program("import pandas", "in_vain.py"),
        program(notebook("import tqdm"), "cured.ipynb"),
        as_a_code_hosts_zip(tmp_path / "project.zip", {"train.py": HAS_A_SLIP}),
    )
    user = choose(venv)
    user.drop(files[seed % 4])
    assert len(press_about(user, venv, files, pick, seed, 150)) == 5
