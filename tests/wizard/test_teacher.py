"""A bundle from the student's window to the teacher's."""

import csv
import zipfile

import pytest

from gemmgui.bundle.reading import examples, open_bundle
from gemmgui.bundle.writing import bundle_files, save_bundle, suggested_name
from gemmgui.i18n.messages import set_language
from gemmgui.model.story import Story
from tests.support.logs import BLAS_940M
from tests.support.projects import HAS_A_SLIP
from tests.support.recorded import replayed

QtWidgets = pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)


@pytest.mark.parametrize("includes_program", [False, True])
def test_a_student_may_give_a_name_and_a_program(open_wizard, pick, program, tmp_path, includes_program):
    user = open_wizard()
    user.paste(BLAS_940M)
    user.drop(program("homework = 1"))
    user.press("Save support bundle")
    user.dialog.name.setText("李 <b>&")
    if includes_program:
        user.button("Include my program").click()
    pick(tmp_path / "help.zip")
    user.press("Save…")
    with zipfile.ZipFile(tmp_path / "help.zip") as bundle:
        assert any(b"homework = 1" in bundle.read(name) for name in bundle.namelist()) == includes_program
    teacher = open_wizard(open_bundle(tmp_path / "help.zip")[0])
    assert (teacher.page, "From 李 <b>&" in teacher.reads()) == ("diagnosis", True)


def test_the_suggested_name_differs_each_time_and_is_only_a_name():
    story = Story(first=replayed("940m")[0], name="../李: a")
    assert len({suggested_name(story) for _ in range(5)}) > 1
    assert suggested_name(story).startswith("gemmgui-李-a-2")


def test_the_reply_is_in_the_students_language(open_wizard, tmp_path):
    set_language("zh_CN")
    save_bundle(tmp_path / "b.zip", bundle_files(Story(first=replayed("940m")[0])))
    set_language("en")
    open_wizard(open_bundle(tmp_path / "b.zip")[0]).press("Copy reply")
    assert "选择“开启显存按需分配”" in QtWidgets.QApplication.clipboard().text()


def test_a_folder_opens_as_a_list_and_no_file_goes_missing(open_wizard, tmp_path):
    (tmp_path / "a.zip").write_bytes(examples()[2].read_bytes())
    (tmp_path / "b.zip").write_text("not a bundle")
    user = open_wizard()
    user.drop(tmp_path)
    table = user.dialog.table
    causes = [table.topLevelItem(row).text(1) for row in range(table.topLevelItemCount())]
    assert causes == ["The card is too new for this TensorFlow", "This file cannot be opened"]
    user.press("Open")
    assert user.dialog.currentPage().name == "diagnosis"


def test_the_list_is_exported_as_the_summary_table(open_wizard, pick, tmp_path):
    for name in ("甲.zip", "乙.zip"):
        (tmp_path / name).write_bytes(examples()[2].read_bytes())
    user = open_wizard()
    user.drop(tmp_path)
    pick(tmp_path / "class.csv")
    user.press("Export")
    rows = list(csv.DictReader((tmp_path / "class.csv").read_text("utf-8-sig").splitlines()))
    assert {(row["file"], row["cause"]) for row in rows} == {
        ("甲.zip", "gpu-too-new"),
        ("乙.zip", "gpu-too-new"),
    }


def test_the_reply_to_a_slip_holds_the_line_and_the_error(venv, choose, open_wizard, program, tmp_path):
    student = choose(venv)
    student.drop(program(HAS_A_SLIP))
    student.press("Find the cause", "Try it")
    save_bundle(tmp_path / "b.zip", bundle_files(student.state.story))
    open_wizard(open_bundle(tmp_path / "b.zip")[0]).press("Copy reply")
    reply = QtWidgets.QApplication.clipboard().text()
    assert "line 6 of train.py:\n    rate = lerning_rate * math.exp(-epoch)\n    NameError: name" in reply
    assert ("Write learning_rate" in reply, "<folder>" in reply, "kernel" in reply) == (True, False, False)
