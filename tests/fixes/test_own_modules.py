"""A program that lies inside its own package, as in a project that its author had installed."""

import pytest

from gemmgui.project.project import Project
from tests.support.cure import cure, proven, run_as_told
from tests.support.programs import notebook

IMPORTS = "from __future__ import print_function\nfrom net.utils import load\nmodel = 'net'\nprint(load())\n"


@pytest.fixture
def project(tmp_path):
    (data := tmp_path / "net-master" / "net" / "data").mkdir(parents=True)
    (data / "cora.txt").write_text("finished")
    (data.parent / "utils.py").write_text("def load(): return open('data/{}.txt'.format('cora')).read()")
    return data.parents[1]


@pytest.mark.parametrize(("name", "text"), [("train.py", IMPORTS), ("train.ipynb", notebook(IMPORTS))])
def test_it_finds_its_modules_and_starts_where_they_find_their_data(venv, project, name, text):
    (project / "net" / name).write_text(text)
    report = cure(venv, project)
    assert (proven(report), report["program"]["folder"]) == (["own-modules"], str(project / "net"))
    assert run_as_told(report).stdout == "finished\n"


def test_a_folder_that_is_named_after_a_library_is_not_taken_for_it(venv, project, index):
    index.publish("tqdm", "4.66.0")
    (project / "tqdm").mkdir()
    (project / "tqdm" / "lesson.py").write_text("import tqdm\nprint(tqdm.__version__)")
    assert proven(cure(venv, project / "tqdm" / "lesson.py")) == ["repair-packages"]


def test_its_pins_are_read_from_the_top_folder(project):
    (project / "requirements.txt").write_text("tensorflow==1.15.4")
    (path := project / "net" / "train.py").write_text(IMPORTS)
    assert Project.read(path, here=project).written_for.tensorflow == "1.15.4"
