"""A folder or a zip as the program, and what the last page claims of it."""

from tests.support.commands import snapshot
from tests.support.logs import BLAS_940M
from tests.support.projects import HAS_A_SLIP, as_a_code_hosts_zip
from tests.support.saved_forms import FORMS

TRAINS = "import keras\nmodel.fit(x, y)"
# It stands for a fault that only comes after hours.
FAILS_ONLY_IN_FULL = "import os\nassert 'GEMMGUI_REHEARSAL' in os.environ"


def test_a_folder_with_several_programs_asks_which(venv, choose, program):
    folder = program(TRAINS, "cnn.py").parent
    program(TRAINS, "rnn.py"), program("", "data.zip")
    user = choose(venv)
    user.drop(folder)
    assert "Which program do you run?" in user.reads()
    user.dialog.programs.setCurrentRow(1)
    user.press("Use this")
    assert ("\nrnn.py\n" in user.reads(), user.state.inputs.program.folder) == (True, folder)


def test_leave_to_try_one_program_and_its_result_do_not_pass_to_the_next(venv, choose, program):
    first, second = program("open('out', 'w')", "first.py"), program("1 / 0", "second.py")
    before, user = snapshot(first.parent), choose(venv)
    user.drop(first)
    user.press("Find the cause", "Try it")
    assert ("Your program runs" in user.reads(), snapshot(first.parent)) == (True, before)
    user.press("Back")
    user.drop(second)
    assert not user.state.has_result
    user.press("Find the cause")
    assert "May gemmgui try your program?" in user.reads()


def test_a_full_run_that_failed_is_not_answered_by_a_short_try(venv, choose, program):
    path, user = program(FAILS_ONLY_IN_FULL), choose(venv)
    user.drop(path)
    user.press("Find the cause", "Try it", "Next", "Next", "Run my program", "Close")
    assert "Not fixed" in user.reads()
    user.session.rehearse()
    user.wait()
    assert "A short try passes, but the full run failed" in user.reads()

    path.write_text("print('mended')")
    user.press("Run my program", "Close")
    assert "Your program runs" in user.reads()
    assert "full run failed" not in user.reads()


def test_a_zip_is_unpacked_only_with_consent_and_then_takes_the_place_of_the_box(venv, choose, tmp_path):
    path, user = as_a_code_hosts_zip(tmp_path / "作业-main.zip", {"train.py": TRAINS}), choose(venv)
    user.drop(path)
    user.press("Cancel")
    assert not (tmp_path / "作业-main").exists()
    user.drop(path)
    user.press("Unpack")
    assert user.state.inputs.program.path == tmp_path / "作业-main" / "train.py"
    assert not user.view.intake.isVisible()
    user.press("Add an error message")
    user.paste(BLAS_940M)
    assert user.state.request.log and user.state.request.project


def test_arguments_are_typed_on_the_first_page_and_bad_ones_hold_it_up(venv, choose, program):
    user = choose(venv)
    user.drop(program("import sys\nassert sys.argv[1:] == ['a b']"))
    user.type_arguments('"a b')
    assert ("quotation mark" in user.reads(), user.wizard.main_button.isEnabled()) == (True, False)
    user.type_arguments('"a b"')
    user.press("Find the cause", "Try it", "Next", "Next")
    assert "Nothing was wrong" in user.reads()
    assert "the same arguments as before" in user.reads()


def test_a_notebooks_own_error_goes_with_it(open_wizard, program, tmp_path):
    (tmp_path / "first.ipynb").write_bytes(FORMS["notebook"](BLAS_940M))
    user = open_wizard()
    user.drop(tmp_path / "first.ipynb")
    assert user.state.inputs.log
    user.drop(program(TRAINS))
    assert user.state.inputs.log is None


def test_a_slip_is_shown_at_its_line_with_advice_about_that_error(venv, choose, program):
    user = choose(venv)
    user.drop(program(HAS_A_SLIP))
    user.press("Find the cause", "Try it")
    for onward in ("See the cause", "Fix it", None):
        assert "  5 for epoch in range(epochs):\n> 6     rate = lerning_rate" in user.reads()
        assert "NameError: name 'lerning_rate' is not defined" in user.reads()
        user.press(*filter(None, [onward]))
    assert "Write learning_rate in place of lerning_rate" in user.reads()


def test_the_last_page_opens_the_programs_folder(venv, choose, program, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "PySide6.QtGui.QDesktopServices.openUrl", lambda url: opened.append(url.toLocalFile())
    )
    path, user = program("print('well')"), choose(venv)
    user.drop(path)
    user.press("Find the cause", "Try it", "Next", "Next", "Open its folder")
    assert opened == [path.parent.as_posix()]


def test_a_double_click_that_turns_to_the_last_page_does_not_run_the_program(venv, choose, program):
    path, user = program("open('results.csv', 'w')"), choose(venv)
    user.drop(path)
    user.press("Find the cause", "Try it", "Next")
    user.double_click_blue()
    assert (user.page, user.dialog, path.with_name("results.csv").exists()) == ("finish", None, False)


def test_the_button_counts_the_files_that_are_too_many_to_name(private, choose, program):
    names = [f"layers_of_part_{number}" for number in range(4)]
    for name in names:
        program("import numpy\nnumpy.int(1)", f"{name}.py")
    user = choose(private("tf210"))
    user.drop(program(f"import {', '.join(names)}"))
    user.press("Find the cause", "Try it", "See the cause", "Fix it")
    assert user.wizard.main_button.text() == "Change these 4 files"
