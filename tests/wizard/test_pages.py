"""The pages, with no GPU and no TensorFlow."""

import os
import re
import subprocess

import pytest

from gemmgui.bundle.reading import examples, open_bundle
from gemmgui.i18n.messages import catalogue, set_language
from gemmgui.system.language import preferred_language
from gemmgui.wizard.qt_trouble import why_no_window
from tests.support.commands import GEMMGUI
from tests.support.logs import BLAS_940M
from tests.support.saved_forms import FORMS

QtWidgets = pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
from PySide6.QtCore import QMimeData, Qt, QUrl  # noqa: E402
from PySide6.QtGui import QAccessible, QImage, QTextDocument  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402

from gemmgui.wizard.jobs import Lane  # noqa: E402
from gemmgui.wizard.state.flow import Action, Step  # noqa: E402
from gemmgui.wizard.window import Wizard  # noqa: E402
from tests.support.wizard import wait_until  # noqa: E402


def each_page(user):
    """Of a bundle, or of an error that is explained with no test."""
    user.wizard.go_to(Step.DETECT)
    while True:
        yield user.page
        if user.page == "finish":
            return
        is_untested = user.page == "detect" and not user.state.read_only
        user.wizard.conductor.perform(Action.EXPLAIN if is_untested else Action.NEXT)
        user.wait()


def is_reached_by_arrow(control):
    return isinstance(control, QtWidgets.QRadioButton) and not control.isChecked()


def test_a_pasted_error_can_be_explained_without_a_test(open_wizard):
    user = open_wizard()
    user.paste("Epoch 1/2\n" * 50_000 + BLAS_940M)
    assert len(user.view.intake.toPlainText()) < 200
    user.press("Explain it without a test")
    assert (user.page, "CUBLAS_STATUS_ALLOC_FAILED" in user.reads()) == ("diagnosis", False)
    user.press("Lines from your error")
    assert "CUBLAS_STATUS_ALLOC_FAILED" in user.reads()
    user.press("Copy summary")
    assert QtWidgets.QApplication.clipboard().text().startswith("**The GPU's memory")
    user.press("Fix it", "Turn on memory growth", "Do it yourself", "Copy")
    assert "allow_growth" in QtWidgets.QApplication.clipboard().text()
    assert user.wizard.main_button.text() == "Test it on this computer"
    assert user.wizard.sidebar.marks[Step.TEST].tone.value == "skipped"


def test_a_notebook_gives_both_its_code_and_its_error(open_wizard, tmp_path):
    user = open_wizard()
    (tmp_path / "笔记.ipynb").write_bytes(FORMS["notebook"](BLAS_940M))
    user.drop(tmp_path / "笔记.ipynb")
    assert "Your error suggests: TensorFlow took nearly all" in user.reads()
    assert "\n笔记.ipynb\n" in user.reads()
    user.press("Remove")
    assert (user.state.inputs.explained, user.state.inputs.program) == (None, None)


def test_what_cannot_be_used_is_explained_and_loses_nothing(open_wizard, pick, tmp_path):
    user = open_wizard()
    (tmp_path / "log.txt").write_text(BLAS_940M)
    user.paste(f'"{tmp_path / "log.txt"}"')
    (tmp_path / "empty.txt").touch()
    pick(tmp_path / "empty.txt")
    user.press("Choose a file")
    assert "is empty" in user.reads()
    picture, screenshot = QMimeData(), QImage(4, 4, QImage.Format.Format_RGB32)
    picture.setImageData(screenshot)
    screenshot.save(str(tmp_path / "截图.png"))
    for given, said in (
        (picture, "needs no text"),
        (tmp_path, "No program was found"),
        (tmp_path / "截图.png", "needs no text"),
    ):
        user.drop(given)
        assert said in user.reads()
    assert user.state.inputs.log.shapes == ((20, 800, 400),)


def test_pasted_code_is_not_taken_for_an_error(open_wizard):
    user = open_wizard()
    user.paste("import tensorflow as tf  # Blas GEMM launch failed\nprint(tf)")
    assert ("That is your program's code" in user.reads(), user.state.inputs.explained) == (True, None)


def test_an_environment_that_differs_from_the_errors_is_pointed_out(venv, choose):
    user = choose(venv)
    user.paste("Python 3.5.2 |Anaconda 4.2.0 (64-bit)|\n" + BLAS_940M)
    assert "Your error came from Python 3.5" in user.reads()


def test_a_bad_interpreter_is_explained_and_the_wizard_goes_on(open_wizard, pick, tmp_path):
    user = open_wizard()
    pick(tmp_path / "python.exe")
    user.press("Change", "Browse")
    assert ("does not exist" in user.reads(), user.wizard.main_button.text()) == (True, "Set up TensorFlow")
    user.paste(BLAS_940M)
    for page in ("diagnosis", "fix", "finish"):
        user.next()
        assert user.page == page


def test_markup_stays_text(open_wizard):
    user = open_wizard()
    user.paste("ValueError: <h1>big</h1><img src=x>")
    user.press("Explain it without a test")
    assert "<h1>big</h1><img src=x>" in user.reads()
    labels = user.wizard.findChildren(QtWidgets.QLabel)
    assert {label.textFormat() for label in labels if label.text()} == {Qt.TextFormat.PlainText}


def test_an_example_shows_the_same_pages_and_changes_nothing(open_wizard):
    user = open_wizard()
    user.press("See an example")
    menu = user.wizard.findChild(QtWidgets.QMenu)
    menu.actions()[0].trigger()
    menu.close()
    user.wait()
    viewer = open_wizard(wizard=user.wizard.findChild(Wizard))
    assert "recording of a simulated machine" in viewer.reads()
    for _ in each_page(viewer):
        assert not [text for text in ("Undo", "Run my", "Test again", "Change") if viewer.button(text)]
    assert all(len(curve.getData()[0]) > 3 for curve in viewer.view.graph.curves)
    assert "Fixed. TensorFlow works on GeForce 940M" in viewer.reads()


def test_the_language_switches_at_once_and_is_remembered(open_wizard):
    user = open_wizard(open_bundle(examples()[0])[0])
    list(each_page(user))
    user.press("English / 中文")
    assert preferred_language() == "zh_CN"
    english = [
        text for text in catalogue("en").values() if " " in text and text not in catalogue("zh_CN").values()
    ]
    for _ in each_page(user):
        assert all(
            re.search("[\u4e00-\u9fff]", each.text() or each.accessibleName()) for each in user.buttons()
        )
        assert [text for text in english if len(text) > 9 and text in user.reads()] == []


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("live", [True, False])
def test_every_control_has_a_name_is_reached_by_tab_and_fits(open_wizard, language, live):
    set_language(language)
    user = open_wizard(None if live else open_bundle(examples()[1])[0])
    if live:
        user.paste(BLAS_940M)
    user.wizard.resize(890, 440)  # a 1366x768 screen at 150%
    kinds = QtWidgets.QAbstractButton | QtWidgets.QPlainTextEdit
    for page in each_page(user):
        shown = (each for each in user.wizard.findChildren(QtWidgets.QWidget) if each.isVisible())
        controls, reached = {each for each in shown if isinstance(each, kinds) and each.isEnabled()}, set()
        controls -= {each for each in controls if is_reached_by_arrow(each)}
        for _ in controls:
            QTest.keyClick(user.wizard.focusWidget() or user.wizard, Qt.Key.Key_Tab)
            reached.add(user.wizard.focusWidget())
        assert controls == reached, page
        assert all(
            QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name) for each in controls
        )
        assert (user.wizard.width(), user.wizard.height()) == (890, 440)
        assert user.wizard.currentPage().area.horizontalScrollBar().maximum() == 0, page


def test_the_arrow_keys_choose_a_fix(open_wizard):
    user = open_wizard()
    user.paste(BLAS_940M)
    user.press("Explain it without a test", "Fix it")
    first, second, *_ = (each for each in user.buttons() if isinstance(each, QtWidgets.QRadioButton))
    first.setFocus()
    user.key(Qt.Key.Key_Down)
    assert (first.isChecked(), second.isChecked()) == (False, True)


def test_the_window_opens_wholly_on_the_screen(open_wizard):
    wizard = open_wizard().wizard
    assert wizard.screen().availableGeometry().top() <= wizard.frameGeometry().top()
    assert wizard.frameGeometry().bottom() <= wizard.screen().availableGeometry().bottom()


def test_escape_closes_nothing_and_f1_opens_the_guide_in_the_users_language(open_wizard):
    set_language("zh_CN")
    user = open_wizard()
    user.key(Qt.Key.Key_Escape)
    user.key(Qt.Key.Key_F1)
    assert (user.wizard.isVisible(), "求助包" in user.reads()) == (True, True)
    picture = user.dialog.guide.document().resource(
        QTextDocument.ResourceType.ImageResource, QUrl("images/fix-zh_CN.png")
    )
    assert 0 < picture.width() < user.dialog.width()


def test_a_step_has_a_link_that_opens(open_wizard, monkeypatch):
    opened = []
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda url: opened.append(url.toString()))
    user = open_wizard()
    user.paste("ImportError: DLL load failed: The specified module could not be found.")
    user.press("Explain it without a test", "Fix it", "Open aka.ms")
    assert opened == ["https://aka.ms/vs/17/release/vc_redist.x64.exe"]


@pytest.mark.own_error
def test_an_error_of_our_own_offers_the_bundle(open_wizard):
    user = open_wizard()
    user.session.jobs.start(Lane.READING, lambda: 1 / 0)
    wait_until(lambda: user.dialog)
    assert "error of its own" in user.reads()
    user.press("Save support bundle")
    user.dialog.names.setCurrentItem(user.dialog.names.findItems("error.txt", Qt.MatchFlag.MatchExactly)[0])
    assert "ZeroDivisionError" in user.dialog.text.toPlainText()


@pytest.mark.posix
@pytest.mark.parametrize("display", [{}, {"DISPLAY": "not-a-display"}])
def test_no_display_is_explained_without_an_abort(display):
    variables = {
        name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name
    }
    done = subprocess.run(GEMMGUI, env=variables | display, capture_output=True, text=True)
    assert done.returncode == 1
    assert "The command line works" in done.stderr


def test_a_missing_library_names_its_package():
    said = str(
        why_no_window("libxcb-render-util.so.0: cannot open shared object\nlibEGL.so.1: cannot open shared")
    )
    assert "sudo apt install libxcb-render-util0 libegl1" in said
