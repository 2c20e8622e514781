"""A folder as the program, and what the last page claims of it."""

from tests.support.commands import snapshot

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
    assert ("Your program: rnn.py" in user.reads(), user.state.inputs.program.folder) == (True, folder)


def test_leave_to_try_one_program_and_its_result_do_not_pass_to_the_next(venv, choose, program):
    first, second = program("open('out', 'w')", "first.py"), program("1 / 0", "second.py")
    before, user = snapshot(first.parent), choose(venv)
    user.drop(first)
    user.press("Find the cause", "Try it")
    assert ("Your program runs" in user.reads(), snapshot(first.parent)) == (True, before)
    user.press("Back")
    user.drop(second)
    user.press("Find the cause")
    assert "May gemmgui try your program?" in user.reads()


def test_a_full_run_that_failed_is_not_answered_by_a_short_try(venv, choose, program):
    path, user = program(FAILS_ONLY_IN_FULL), choose(venv)
    user.drop(path)
    user.press("Find the cause", "Try it", "Next", "Next", "Run my program", "Run it", "Close")
    assert "Not fixed" in user.reads()
    user.session.rehearse()
    user.wait()
    assert "A short try passes, but the full run failed" in user.reads()

    path.write_text("print('mended')")
    user.press("Run my program", "Run it", "Close")
    assert "Your program runs" in user.reads()
    assert "full run failed" not in user.reads()
