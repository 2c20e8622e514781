"""Whatever downloads asks first, in the real window."""

import json

import pytest

from tests.support.commands import snapshot
from tests.support.programs import notebook
from tests.support.wheels import package_list


@pytest.fixture
def needs_packages(venv, index, program, choose):
    index.publish("tqdm", "4.66.0")
    index.publish("pandas", "2.0.0")
    user = choose(venv)
    user.drop(program("import tqdm\nimport pandas"))
    user.press("Find the cause")
    return user


def test_one_consent_covers_every_repair_and_the_list_tells_each(needs_packages, venv):
    user = needs_packages
    user.press("Try it")
    assert user.dialog is None
    assert "The program needs tqdm, which is missing\nIt stopped at line 1 of train.py" in user.reads()
    assert "it runs to its last line" in user.reads()
    user.press("See the cause", "Fix it")
    assert ("add tqdm 4.66.0" in user.reads(), package_list(venv)) == (True, [])
    user.next()
    assert package_list(venv) == ["pandas-2.0.0.dist-info", "tqdm-4.66.0.dist-info"]
    assert "Every program in this environment gets the repaired packages" in user.reads()
    user.press("Undo")
    assert package_list(venv) == []


def test_with_the_box_unticked_nothing_is_downloaded_or_asked_again(needs_packages, home):
    needs_packages.dialog.downloads.click()
    needs_packages.press("Try it")
    assert (needs_packages.dialog, snapshot(home, "state/staged/*")) == (None, {})


@pytest.mark.parametrize("closes_the_wizard", [False, True])
def test_a_large_download_is_asked_about(venv, index, program, choose, home, closes_the_wizard, monkeypatch):
    monkeypatch.setattr("gemmgui.wizard.reporter.ALLOWANCE_MIB", 0)
    index.publish("tqdm", "4.66.0")
    user = choose(venv)
    user.drop(program("import tqdm"))
    user.press("Find the cause", "Try it")
    assert "In this environment: add tqdm." in user.reads()
    if closes_the_wizard:
        user.wizard.close()
    else:
        user.press("Not now")
    assert snapshot(home, "state/staged/*") == {}


def test_a_repair_that_did_not_help_is_not_recommended(venv, index, program, choose):
    index.publish("tqdm", "4.66.0", code="raise ModuleNotFoundError(\"No module named 'tqdm'\")")
    user = choose(venv)
    user.drop(program("import tqdm"))
    user.press("Find the cause", "Try it", "See the cause", "Fix it")
    assert [way.offer.title for way in user.state.ways if way.offer and not way.offer.trial] == []


def test_one_button_adds_the_environment_to_jupyter(venv, index, program, choose, home):
    paths = f"def jupyter_data_dir(): return {str(home / 'jupyter')!r}"
    index.publish("jupyter-core", "5.0.0", more_files={"jupyter_core/paths.py": paths})
    index.publish("ipykernel", "6.29.0", "jupyter-core")
    user = choose(venv)
    user.drop(program(notebook("print('well')"), "lesson.ipynb"))
    user.press("Find the cause", "Try it", "Next", "Next", "Add to Jupyter", "Download and add it")
    (description,) = home.glob("jupyter/kernels/*/kernel.json")
    assert json.loads(description.read_bytes())["argv"][0] == str(venv)
    assert ("Kernel > Change Kernel > 虚拟 & env" in user.reads(), user.button("Add to Jupyter")) == (
        True,
        None,
    )
    user.press("Undo")
    assert ((home / "jupyter").exists(), package_list(venv)) == (False, [])


def test_a_course_names_its_version_and_the_programs_imports_are_ticked(venv, choose, program):
    user = choose(venv)
    user.drop(program("import os, numpy, cv2, homework"))
    user.press("Set up TensorFlow")
    user.dialog.release.setCurrentText("TensorFlow 2.6")
    user.press("See the plan", "Do it yourself")
    assert "Python 3.9 and TensorFlow 2.6 will be installed" in user.reads()
    assert "'protobuf<3.21'" in user.reads().replace('"', "'")
    assert user.reads().count("opencv-python") == user.dialog.packages.count() == 1


@pytest.mark.downloads
def test_tensorflow_is_set_up_with_no_card(venv, choose, tmp_path):
    user, figures = choose(venv), set()
    user.press("Set up TensorFlow")
    user.dialog.release.setCurrentText("TensorFlow 2.3")
    user.press("See the plan")
    user.dialog.folder.setText(str(tmp_path / "course"))
    user.press("Download and build", wait=False)
    user.wait_while(lambda: figures.add(user.state.activity.download) or user.state.busy, 900)
    user.wait()
    assert user.state.selection.environment.tensorflow == "2.3.4"
    assert "TensorFlow is set up. TensorFlow works on the CPU" in user.reads()
    assert "In PyCharm" in user.reads()
    assert max(figure.done_mib for figure in figures if figure) > 300
