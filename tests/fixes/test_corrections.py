"""Where a hiding line is found, and what a copy or a change in place keeps."""

import json

import pytest

from gemmgui.fixes import undo
from gemmgui.fixes.corrections.correction import save
from gemmgui.fixes.corrections.unhide_gpu import UnhideGpu
from gemmgui.i18n.errors import UserError
from gemmgui.project.source import Source
from tests.support.batches import at_16, failing
from tests.support.commands import journal_rows, snapshot
from tests.support.programs import notebook
from tests.support.recorded import case_of

ENVIRONMENT = case_of("healthy").setup.environment


@pytest.fixture
def situation(tmp_path):
    def make(content, *arguments, name="train.py"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return failing(path, *arguments)

    return make


@pytest.mark.parametrize(
    ("code", "corrected"),
    [
        ("os.environ['CUDA_VISIBLE_DEVICES'] = '/gpu:0'", "# os.environ['CUDA_VISIBLE_DEVICES'] = '/gpu:0'"),
        ("import os; os.environ['CUDA_VISIBLE_DEVICES'] = '1'; x = 1", "import os; pass; x = 1"),
        ("os.environ[\n  'CUDA_VISIBLE_DEVICES'] = '-1'\nx = 1", "pass\nx = 1"),
        (
            "def f():\n\ttf.config.set_visible_devices([], 'GPU')\nf()",
            "def f():\n\tpass  # tf.config.set_visible_devices([], 'GPU')\nf()",
        ),
        ("c = tf.ConfigProto(device_count={'GPU': 0})", "c = tf.ConfigProto(device_count={'GPU': 1})"),
        ("%env CUDA_VISIBLE_DEVICES=-1", "# %env CUDA_VISIBLE_DEVICES=-1"),
    ],
)
def test_only_the_hiding_is_taken_out(situation, code, corrected):
    (fix,) = UnhideGpu.propose(situation(code))
    assert fix.source.edited(fix.edits).text == corrected


@pytest.mark.parametrize(
    ("encoding", "first_line"), [("utf-8", "#"), ("utf-8-sig", "#"), ("gbk", "# coding: gbk")]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_copy_keeps_the_encoding_and_line_ends(situation, encoding, first_line, newline):
    def saved(hide, size):
        lines = [
            first_line,
            f"{hide}os.environ['CUDA_VISIBLE_DEVICES'] = '-1'",
            f"名 = 1; batch_size = {size}  # 批",
            "m.fit(x, y, batch_size)",
            "",
        ]
        return newline.join(lines).encode(encoding)

    found = situation(saved("", 256))
    copy = save([at_16(found), *UnhideGpu.propose(found)], ENVIRONMENT)[0]
    assert (copy.name, copy.read_bytes()) == ("train_fixed.py", saved("# ", 16))
    assert found.being_cured.path.read_bytes() == saved("", 256)


def test_a_notebooks_copy_keeps_its_magics_text_and_outputs(situation):
    cells = [
        "%%bash\nls -l",
        "%matplotlib inline\n!ls\nbatch_size = {}  # 批量\nx = 1",
        "m.fit(x, y, batch_size)",
    ]
    fix = at_16(situation(notebook(*(cell.format(256) for cell in cells)), name="a.ipynb"))
    assert "code cell 2, line 3" in fix.offer.changes_and_code
    copy = save([fix], ENVIRONMENT)[0]
    assert json.loads(copy.read_bytes()) == json.loads(notebook(*(cell.format(16) for cell in cells)))


def test_neither_a_copy_nor_undo_touches_a_file_of_the_users(situation, tmp_path):
    (tmp_path / "train_fixed.py").write_text("mine")
    fix = at_16(situation("m.fit(x, y, 256)"))
    copy = save([fix], ENVIRONMENT)[0]
    assert (copy.name, save([fix], ENVIRONMENT)[0]) == ("train_fixed2.py", copy)
    copy.write_text("batch_size = 16\nepochs = 99")
    undone = undo.undo(ENVIRONMENT.prefix)
    assert (undone.fixes, "so it was kept" in str(undone.left[0])) == ([], True)
    assert ((tmp_path / "train_fixed.py").read_text(), copy.exists()) == ("mine", True)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [("a.py", "x = '批'".encode("gbk"), "Save it as UTF-8"), ("a.ipynb", b"{", "not a Jupyter notebook")],
)
def test_what_python_could_not_read_is_refused(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=said):
        Source.read(tmp_path / name).refuse_if_unreadable()


@pytest.fixture
def in_two_files(situation, tmp_path):
    """The size is in a settings file as Notepad saves it in China, and the count of steps in the entry."""
    (tmp_path / "设置.ini").write_bytes("[train]\r\n; 批量\r\nbatch_size = 256\r\n".encode("gbk"))
    code = "c.read('设置.ini')\nm.fit(data.batch(c.getint('train', 'batch_size')), steps_per_epoch=3)"
    return at_16(situation(code))


def test_other_files_are_changed_where_they_are_and_undo_puts_them_back(in_two_files, tmp_path):
    before = snapshot(tmp_path)
    assert save([in_two_files], ENVIRONMENT)[0] == tmp_path / "train.py"
    assert (tmp_path / "设置.ini").read_bytes() == "[train]\r\n; 批量\r\nbatch_size = 16\r\n".encode("gbk")
    assert (tmp_path / "train.py").read_text("utf-8").endswith("steps_per_epoch=48)")
    assert {name: snapshot(tmp_path)[f"{name}.original"] for name in before} == before
    undo.recover()
    assert undo.undo(ENVIRONMENT.prefix) == (["smaller-batch"], [])
    assert (snapshot(tmp_path), journal_rows()) == (before, [])


def test_undo_discards_no_later_edit(in_two_files, tmp_path):
    save([in_two_files], ENVIRONMENT)
    (tmp_path / "设置.ini").write_text("mine")
    (left,) = undo.undo(ENVIRONMENT.prefix).left
    assert ("设置.ini.original" in str(left), (tmp_path / "设置.ini").read_text()) == (True, "mine")
    assert sorted(snapshot(tmp_path)) == ["train.py", "设置.ini", "设置.ini.original"]


def test_an_edit_since_the_fix_was_found_is_not_overwritten(in_two_files, tmp_path):
    (tmp_path / "设置.ini").write_text("mine")
    before = snapshot(tmp_path)
    with pytest.raises(UserError, match="has changed since"):
        save([in_two_files], ENVIRONMENT)
    assert (snapshot(tmp_path), journal_rows()) == (before, [])
