"""Whole projects, from the drop to their last line with the blue button alone, and back again with Undo."""

import pytest

from tests.support import projects
from tests.support.commands import snapshot

TO_THE_FIX = ["Find the cause", "Try it", "See the cause", "Fix it"]


@pytest.fixture
def conda(private, home):
    return lambda name: private(name, home / "miniconda3")


def pressing_blue(user, times):
    return [user.press_blue() for _ in range(times)]


def runs_to_its_last_line(user, card):
    assert "with the training cut short" in user.reads()
    assert user.press_blue() == "Run my program"
    assert user.dialog.panel.output.toPlainText().strip().endswith("finished")
    assert user.press_blue() == "Close"
    assert f"Fixed. Your program runs on {card}\nIt ran in full, to its last line." in user.reads()
    assert user.wizard.main_button.text() == "Finish"


def undo(user):
    user.press("Undo")
    assert (user.state.saved, "Not fixed" in user.reads()) == ((), True)


def test_a_keras_notebook_of_2019_on_todays_tensorflow(simulate, conda, open_wizard, tmp_path):
    simulate("healthy")
    conda("tf222")
    path, user = projects.notebook_of_2019(tmp_path), open_wizard()
    before = snapshot(path.parent)
    user.drop(path)
    assert "gemmgui may need to update the code" in user.reads()
    assert pressing_blue(user, 4) == TO_THE_FIX
    assert "digits.ipynb, code cell 2" in user.reads()
    assert "+ images = np.zeros((64, 12, 12, 1), float)" in user.reads()
    user.press_blue()
    assert "Run digits_fixed.ipynb" in user.reads()
    assert user.button("Add to Jupyter")
    runs_to_its_last_line(user, "GeForce RTX 2070")
    undo(user)
    assert snapshot(path.parent) == before


def test_a_zip_with_pins_and_its_batch_size_in_a_yaml_file(simulate, conda, open_wizard, tmp_path):
    simulate("small-card")
    conda("tf222"), conda("tf210-tutorials")
    user = open_wizard()
    user.drop(projects.pinned_with_settings(tmp_path))
    assert user.press_blue() == "Unpack"
    folder = tmp_path / "course-project-main"
    before = snapshot(folder)
    assert "TensorFlow 2.10.1, as the project's requirements say" in user.reads()
    assert "tf210-tutorials suits it" in user.reads()
    assert pressing_blue(user, 5) == [*TO_THE_FIX, "Change small.yaml"]
    assert "Run train.py" in user.reads()
    assert "small.yaml, in configs, was changed for train.py" in user.reads()
    runs_to_its_last_line(user, "GeForce MX450")
    undo(user)
    assert snapshot(folder) == before


@pytest.mark.downloads
def test_contrib_code_on_a_3080(simulate, conda, open_wizard, tmp_path):
    simulate("3080")
    conda("tf115")
    python, folder, user = conda("tf210"), projects.uses_contrib(tmp_path), open_wizard()
    before = snapshot(folder), snapshot(python.parents[1], "lib/*/site-packages/*-info/RECORD")
    user.drop(folder)
    assert "tf210 has a TensorFlow that fits your card" in user.reads()
    assert pressing_blue(user, 2) == TO_THE_FIX[:2]
    assert "add tf-slim" in user.reads()
    assert "it runs to its last line" in user.reads()
    assert pressing_blue(user, 2) == TO_THE_FIX[2:]
    assert "Downloaded already" in user.reads()
    user.press_blue()
    runs_to_its_last_line(user, "GeForce RTX 3080")
    undo(user)
    assert (snapshot(folder), snapshot(python.parents[1], "lib/*/site-packages/*-info/RECORD")) == before


def test_a_pytorch_script(simulate, conda, open_wizard, tmp_path):
    simulate("small-card")
    conda("tf210"), conda("torch")
    path, user = projects.pytorch_script(tmp_path), open_wizard()
    user.drop(path)
    assert "torch suits it" in user.reads()
    assert pressing_blue(user, 5)[:4] == TO_THE_FIX
    assert "Run classify_fixed.py" in user.reads()
    assert not user.button("Add to Jupyter")
    runs_to_its_last_line(user, "GeForce MX450")
    undo(user)
    assert sorted(each.name for each in path.parent.iterdir()) == ["classify.py", "model.pt"]
