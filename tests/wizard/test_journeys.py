"""The whole wizard, pressed through on simulated machines with real TensorFlow."""

import re
from pathlib import Path

import pytest

from gemmgui.bundle.reading import open_bundle
from gemmgui.fixes import store
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import FixId
from gemmgui.model.settings import Setting
from gemmgui.wizard.state.flow import Action
from tests.support.commands import PROJECT, like_a_user, processes_of_this_test, snapshot, wait_for
from tests.support.environments import lend_packages
from tests.support.programs import DATA_AND_MODEL, GRAPH, KERAS_TUTORIAL, SAVES_SLOWLY, notebook
from tests.support.simulator import LIKE_A_USER

wait_until = pytest.importorskip("tests.support.wizard", exc_type=ImportError).wait_until
from PySide6.QtCore import Qt  # noqa: E402

TO_THE_FIX = ("Find the cause", "See the cause", "Fix it")


def peak(curve):
    return max(curve.getData()[1])


@pytest.mark.journey
def test_enter_four_times_goes_from_launch_to_fixed(simulate, private, open_wizard, home):
    simulate("940m")
    python = private("tf12", home / "miniconda3")
    user = open_wizard()
    for page in ("test", "diagnosis", "fix", "finish"):
        user.key(Qt.Key.Key_Return)
        assert user.page == page
    assert "Fixed. TensorFlow works on GeForce 940M" in user.reads()
    assert like_a_user(python) == "gpu"


@pytest.mark.journey
def test_from_the_failure_to_the_fix_the_bundle_and_undo(simulate, private, choose, pick, tmp_path):
    simulate("940m")
    python = private("tf12")
    untouched = snapshot(python.parents[1] / "lib/python3.5/site-packages", "*")
    user = choose(python)
    assert "1.7 GB of 2.0 GB free" in user.reads()

    user.press("Find the cause", "Show the log")
    assert "Found a fix that works" in user.reads()
    assert "Multiply\nfailed" in user.reads()
    assert "Blas GEMM launch failed" in user.reads()

    user.press("See the cause")
    assert "TensorFlow reserved 1.5 GB of the 1.7 GB free" in user.reads()

    user.press("Fix it", "Leave it as it is")
    assert "Not fixed" in user.reads()
    user.press("Go back to the fix")
    assert "Recommended\nWorked in the test" in user.reads()
    user.next()
    before, after = user.view.graph.curves
    assert peak(before) > 1.7 > 1.2 > peak(after)
    assert "Restart your notebook's kernel" in user.reads()
    assert "Your own program is untested" in user.reads()

    pick(LIKE_A_USER)
    user.press("Run my program", "Browse", "Run it")
    assert "Your program runs on GeForce 940M" in user.reads()
    assert "gpu " in user.dialog.panel.output.toPlainText()
    user.press("Close")
    assert "untested" not in user.reads()

    user.press("Save support bundle")
    user.dialog.note.setPlainText("It works now")
    pick(tmp_path / "包")
    user.press("Save…", "Close")
    story, _ = open_bundle(tmp_path / "包.zip")
    assert (story.note, story.retest.verdict, story.script.verdict) == ("It works now", "ok", "ok")

    user.press("Undo")
    assert "Not fixed" in user.reads()
    assert snapshot(python.parents[1] / "lib/python3.5/site-packages", "*") == untouched
    assert like_a_user(python) == "failed"
    user.press("Save support bundle", "Save…")
    story, _ = open_bundle(tmp_path / "包.zip")
    assert (story.applied, story.latest.verdict, story.latest.settings) == ((), "problem", ())


def test_a_later_launch_offers_undo_and_then_tests_afresh(simulate, private, choose, open_wizard):
    simulate("940m")
    python = private("tf12")
    choose(python).press(*TO_THE_FIX, "Turn on memory growth", "Finish")
    user = open_wizard()
    assert f"Applied for {python.parents[1].name}: Turn on memory growth" in user.reads()
    user.press("Undo", "Find the cause")
    assert "Multiply\nfailed" in user.reads()


def test_a_notebook_whose_batch_is_too_big(simulate, private, choose, tmp_path):
    simulate("small-card")
    path = tmp_path / "作业.ipynb"
    path.write_text(notebook(DATA_AND_MODEL, "model.fit(images, labels, batch_size=128)"))
    user = choose(private("tf210-jupyter"))
    user.drop(path)
    user.press("Find the cause", "Try it", "See the cause")
    assert "The model or its batch is too big" in user.reads()
    user.press("Fix it")
    size = re.search("Lower the batch size from 128 to (32|64)", user.reads())[1]
    assert f"labels, batch_size=128)\n+ model.fit(images, labels, batch_size={size})" in user.reads()
    user.next()
    assert "Fixed. Your program trains on GeForce MX450" in user.reads()
    assert "Run 作业_fixed.ipynb\nIt is a corrected copy of 作业.ipynb" in user.reads()


def test_a_hidden_gpu_is_cured_and_one_undo_takes_it_all_back(simulate, private, choose, tmp_path):
    simulate("940m")
    script = tmp_path / "作业.py"
    hide = "import os, sys\nos.environ['CUDA_VISIBLE_DEVICES'] = '/gpu:0'\nassert sys.argv[1:] == ['a b']\n"
    script.write_text(hide + GRAPH + "for _ in range(5): session.run(update, batch)")
    user = choose(private("tf12"))
    user.drop(script)
    user.type_arguments('"a b"')
    user.press("Find the cause")
    assert "Your files stay as they are" in user.reads()
    user.press("Try it", "See the cause")
    assert "The GPU is hidden" in user.reads()
    user.press("Fix it")
    assert "\n+ # os.environ['CUDA_VISIBLE_DEVICES']" in user.reads()
    assert not script.with_stem("作业_fixed").exists()

    user.press("Apply this fix")
    assert "Fixed. Your program trains on GeForce 940M" in user.reads()
    assert "Run 作业_fixed.py" in user.reads()
    user.press("Run my program")
    assert "Your program runs on GeForce 940M" in user.reads()
    user.press("Close", "Undo")
    assert (user.state.story.applied, list(tmp_path.glob("*.py"))) == ((), [script])
    assert (user.state.inputs.program.path, user.state.saved) == (script, ())


@pytest.mark.downloads
def test_a_repair_and_its_undo(simulate, private, choose):
    simulate("healthy")
    python = private("tf115-protobuf4")
    user = choose(python)
    user.press("Find the cause")
    assert not user.view.panel.graph.isVisible()
    user.press("See the cause", "Fix it", "Repair the packages", "Download and repair")
    assert ("Fixed. TensorFlow works on" in user.reads(), like_a_user(python)) == (True, "gpu")
    user.press("Undo")
    assert "Not fixed. protobuf 4.24.4 does not suit" in user.reads()
    assert list(python.parents[1].glob("lib/*/site-packages/protobuf-4.24.4.dist-info"))


def test_1x_code_on_a_3080_moves_to_another_environment(simulate, private, choose, home, tmp_path):
    simulate("3080")
    newer, script = private("tf210", home / "miniconda3"), tmp_path / "old.py"
    as_1x = GRAPH.replace(GRAPH.splitlines()[1], "").replace(GRAPH.splitlines()[2], "")
    script.write_text(as_1x + "for _ in range(5): session.run(update, batch)")
    user = choose(private("tf115"))
    user.drop(script)
    user.press("Find the cause", "Try it", "See the cause")
    assert "The card is too new" in user.reads()
    user.press("Fix it", "Apply this fix")
    assert "What is left: The program was written for TensorFlow 1" in user.reads()
    user.press("See the next fix")
    user.next()
    assert "Fixed. Your program trains on GeForce RTX 3080" in user.reads()
    user.press("How to choose it in your editor")
    assert f"\n{newer}" in user.reads()  # to copy into an editor


def test_a_healthy_machine_skips_the_fix_and_a_symptom_leads_to_the_program(simulate, shared, choose):
    simulate("healthy")
    user = choose(shared("tf12"))
    user.press("It is slow", "Next", "Next")
    assert (user.page, "Nothing was wrong" in user.reads()) == ("finish", True)
    marks = [mark.tone.value for mark in user.wizard.sidebar.marks.values()]
    assert marks == ["good", "good", "good", "skipped", "busy"]
    user.press("Try my program")
    user.dialog.program.setText(str(LIKE_A_USER))
    user.press("Try it")
    assert "Your program runs on" in user.reads()


def test_with_no_card_the_cpu_is_not_a_fault(shared, choose):
    user = choose(shared("tf210-cpu"))
    assert "No NVIDIA card" in user.reads()
    user.press("Find the cause")
    assert "Find the GPU\non the CPU\nReserve memory\nskipped" in user.reads()
    assert not user.view.panel.graph.isVisible()
    user.press("Next", "Next")
    assert "Nothing was wrong. TensorFlow works on the CPU" in user.reads()


def test_closing_a_holder_is_confirmed_first(simulate, shared, choose):
    simulate("healthy")
    holder = simulate.hold(90, name="<b>a&b.py")
    user = choose(shared("tf12"))
    assert "<b>a&b.py" in user.reads()
    user.press(*TO_THE_FIX, "Apply this fix")
    assert "Close this program?" in user.reads() and "cannot be undone" in user.reads()
    user.key(Qt.Key.Key_Return)
    assert (user.dialog, holder.poll()) == (None, None)
    user.press("Apply this fix", "Close the program")
    assert "Fixed. TensorFlow works on" in user.reads()


def test_steps_for_the_person_end_in_test_again(simulate, shared, choose):
    simulate("needs-restart")
    user = choose(shared("tf12"))
    user.press(*TO_THE_FIX)
    assert "Restart the computer" in user.reads()
    simulate("healthy")
    user.press("I have done this")
    assert "Fixed. TensorFlow works on" in user.reads()


@pytest.mark.parametrize("ending", ["Stop", "close the window"])
def test_a_hung_test_can_be_left_and_no_probe_stays(simulate, shared, choose, ending):
    simulate("healthy", fault="hang")
    user = choose(shared("tf12"))
    user.press("Find the cause", wait=False)
    curve = user.view.panel.graph.curves[0]
    wait_until(
        lambda: "Reserve memory\n0." in user.reads() and curve.getData()[1] is not None and peak(curve) > 7
    )
    if ending == "Stop":
        user.press("Stop")
        assert ("You stopped it" in user.reads(), user.wizard.main_button.text()) == (True, "Test again")
    else:
        user.wizard.close()
    wait_for(lambda: not processes_of_this_test())


def test_a_new_environment_shows_its_plan_and_reports_a_failed_build(
    simulate, shared, choose, home, tmp_path
):
    simulate("3080")
    (home / ".condarc").write_text(f"channel_alias: {(tmp_path / 'empty').as_uri()}")
    user = choose(shared("tf12"))
    user.press(*TO_THE_FIX, "See the plan")
    assert "TensorFlow 2.10.1, CUDA 11.2" in user.reads()
    assert "brings your 1.x code up to date" in user.reads()
    user.dialog.folder.setText(str(home))
    user.press("Download and build")
    assert "already exists" in user.reads()
    user.dialog.folder.setText(str(tmp_path / "new"))
    user.press("Download and build")
    assert "nothing was left behind" in user.reads()
    assert list(tmp_path.iterdir()) == []
    assert user.button("Go back to the fix")


def test_without_tensorflow_it_still_reaches_a_useful_end(venv, choose):
    user = choose(venv)
    user.press(*TO_THE_FIX, "Follow these steps")
    assert "-m pip install tensorflow" in user.reads()
    user.press("Leave it as it is")
    assert "Not fixed. TensorFlow is not installed here" in user.reads()


def test_stop_lets_a_program_save_and_a_second_press_does_not(simulate, shared, choose, program):
    simulate("healthy")
    user = choose(shared("tf12"))
    user.press("Find the cause", "Next", "Next", "Run my program")
    user.dialog.program.setText(str(program(SAVES_SLOWLY)))
    user.press("Run it", wait=False)
    wait_until(lambda: "training" in user.reads())
    user.press("Stop", wait=False)
    wait_until(lambda: "checkpoint begun" in user.reads() and "“End it now” does not wait" in user.reads())
    user.press("End it now")
    assert "ended by force" in user.reads()


def test_an_earlier_releases_module_is_updated_if_the_user_agrees(simulate, private, choose):
    simulate("940m")
    environment = inspect(str(private("tf12")))
    store.add_setting(environment, Setting(id=FixId.MEMORY_GROWTH))
    released = PROJECT / "tests/formats/format-1/saved/_gemmgui_settings.py.txt"
    Path(environment.site_packages, "_gemmgui_settings.py").write_bytes(released.read_bytes())
    user = choose(environment.python)
    user.press("Find the cause", "Test without updating")
    assert store.outdated(environment)
    user.wizard.conductor.perform(Action.START)
    user.press("Update and test")
    assert (store.outdated(environment), user.wizard.session.state.story.first.test_passed) == ([], True)


def test_a_flooding_program_can_be_stopped_and_the_result_stands(simulate, shared, choose, program):
    simulate("healthy")
    user = choose(shared("tf12"))
    user.press("Find the cause", "Next", "Next", "Run my program")
    user.dialog.program.setText(str(program("while True: print('x' * 5000, end='')")))
    user.press("Run it", wait=False)
    wait_until(lambda: "xxx" in user.reads())
    user.press("Stop")
    assert "You stopped it" in user.reads()
    user.press("Close")
    assert "Nothing was wrong" in user.reads()


def test_keras_on_a_5070_ends_on_pytorch(simulate, private, shared, choose, program):
    python = private("tf222")
    lend_packages(shared("torch"), python)
    simulate("5070")
    user = choose(python)
    user.drop(program(KERAS_TUTORIAL))
    user.press("Find the cause", "Try it", "See the cause")
    assert "The card is too new for this TensorFlow" in user.reads()
    user.press("Fix it")
    assert "Run Keras on PyTorch" in user.reads()
    user.next()
    assert "Fixed. Your program trains on GeForce RTX 5070" in user.reads()
    user.press("Run my program")
    assert "Your program runs on GeForce RTX 5070" in user.reads()


def test_the_first_page_can_choose_the_other_framework(simulate, private, shared, choose):
    python = private("tf222")
    lend_packages(shared("torch"), python)
    simulate("5070")
    user = choose(python)
    assert "TensorFlow 2.22.0, PyTorch 2.14.1+cu130" in user.reads()
    user.press("Use PyTorch", "Find the cause")
    assert "PyTorch works on GeForce RTX 5070" in user.reads()
    assert "TensorFlow" not in user.reads()
