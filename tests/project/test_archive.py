"""A project's zip file, as code hosts and people make them."""

import zipfile
from threading import Event

import pytest

from gemmgui.i18n.errors import Cancelled, UserError
from gemmgui.project.archive import Archive
from tests.support.projects import as_a_code_hosts_zip


def zipped(path, *names):
    with zipfile.ZipFile(path, "w") as archive:
        for name in names:
            archive.writestr(name, "print()")
    return path


def files_of(path):
    folder = Archive.of_a_project(path).unpack(Event())
    return folder.name, sorted(each.relative_to(folder).as_posix() for each in folder.rglob("*.*"))


def test_its_one_folder_is_not_doubled_and_nothing_is_replaced(tmp_path):
    path = as_a_code_hosts_zip(tmp_path / "net-main.zip", {"train.py": "", "data/a.csv": ""})
    assert files_of(path) == ("net-main", ["data/a.csv", "train.py"])
    (tmp_path / "net-main" / "train.py").write_text("their work")
    assert files_of(path)[0] == "net-main-2"
    assert (tmp_path / "net-main" / "train.py").read_text() == "their work"


def test_loose_files_get_a_folder_and_a_macs_litter_is_left_out(tmp_path):
    path = zipped(tmp_path / "作业.zip", "train.py", "__MACOSX/._train.py")
    assert files_of(path) == ("作业", ["train.py"])


def test_names_from_chinese_windows_are_read(tmp_path):
    name = "深度学习作业/训练模型.py"
    stand_in = "x" * len(name.encode("gbk"))
    path = zipped(tmp_path / "a.zip", stand_in)
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name.encode("gbk")))
    assert files_of(path) == ("深度学习作业", ["训练模型.py"])


def test_one_with_no_program_is_no_project(tmp_path):
    assert Archive.of_a_project(zipped(tmp_path / "data.zip", "a.csv")) is None


@pytest.mark.parametrize("name", ["../train.py", "/tmp/train.py", "C:/train.py"])
def test_a_path_that_leads_outside_is_refused(tmp_path, name):
    with pytest.raises(UserError, match="lead outside"):
        Archive.of_a_project(zipped(tmp_path / "a.zip", name))


def test_damage_or_a_stop_leaves_nothing_behind(tmp_path):
    path, stop = zipped(tmp_path / "a.zip", "train.py"), Event()
    stop.set()
    with pytest.raises(Cancelled):
        Archive.of_a_project(path).unpack(stop)
    path.write_bytes(path.read_bytes().replace(b"print", b"PRINT"))
    with pytest.raises(UserError, match="damaged"):
        files_of(path)
    assert list(tmp_path.iterdir()) == [path]
