"""Which file of a folder is the program, where it starts, and how its source is read and edited."""

import pytest

from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import msg
from gemmgui.model.program import Edit
from gemmgui.project.entries import NoEntry, SeveralEntries, entry_of
from gemmgui.project.places import paths_named
from gemmgui.project.project import Project
from tests.support.programs import notebook

TRAINS = "import keras\nmodel.fit(x, y)\n"


@pytest.fixture
def folder(tmp_path):
    def make(files):
        for name, text in files.items():
            (tmp_path / "课程" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "课程" / name).write_text(text, "utf-8")
        return tmp_path / "课程"

    return make


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        (
            {"go.py": "import net\nnet.go()", "net.py": f"def go():\n {TRAINS[13:]}", "plot.py": "f()"},
            "go.py",
        ),
        ({"a.py": TRAINS, "src/train.py": TRAINS}, "src/train.py"),
        ({"作业.ipynb": notebook(TRAINS), ".ipynb_checkpoints/作业.ipynb": notebook(TRAINS)}, "作业.ipynb"),
        ({"a.py": TRAINS, "env/pyvenv.cfg": "", "env/lib/train.py": TRAINS}, "a.py"),
    ],
)
def test_the_entry_is_the_file_that_trains_and_that_nothing_imports(folder, files, entry):
    top = folder(files)
    assert entry_of(top) == top / entry


def test_of_several_only_the_user_can_choose(folder):
    with pytest.raises(SeveralEntries, match=r"cnn\.py.*rnn\.py"):
        entry_of(folder({"cnn.py": TRAINS, "rnn.py": TRAINS}))


def test_a_folder_with_no_program_is_refused(folder):
    with pytest.raises(NoEntry):
        entry_of(folder({"data.csv": "1", "helpers.py": "def f(): pass"}))


@pytest.mark.parametrize(
    ("code", "arguments", "here", "expected"),
    [
        ("", ["data/x.csv"], ".", "."),
        ("", ["--data=data/x.csv"], None, "."),
        ("open('data/x.csv')", [], None, "."),
        ("open('../data/x.csv')", [], ".", "src"),
        ("print('data')", [], None, "src"),
        ("", [], ".", "."),
        ("", [], "data", "src"),
    ],
)
def test_it_starts_where_its_files_are_found(folder, code, arguments, here, expected):
    top = folder({"src/train.py": code, "data/x.csv": "1"})
    assert Project.read(top / "src/train.py", arguments, here and top / here).folder == top / expected


def test_other_arguments_make_another_program_and_an_edit_does_not(folder):
    path = folder({"train.py": TRAINS}) / "train.py"
    first = Project.read(path)
    path.write_text(TRAINS + "print(1)")
    assert first.is_same_program(first.afresh())
    assert not first.is_same_program(Project.read(path, ["--fast"]))


def test_a_long_chain_of_branches_is_read(folder):
    branches = "if x == 0: pass\n" + "".join(f"elif x == {n}: open('{n}.csv')\n" for n in range(600))
    top = folder({"train.py": branches + TRAINS})
    assert "400.csv" in paths_named(Project.read(entry_of(top)).entry)


def test_a_line_is_placed_among_five_thousand_cells(folder):
    source = Project.read(
        folder({"a.ipynb": notebook(*["x = 1\ny = 2"] * 4999, "x = 1\nz = 3")}) / "a.ipynb"
    ).entry
    start = source.text.index("3")
    change = source.changed_line(Edit(source.path, start, start + 1, "4", msg("edit.batch")))
    assert (str(change.place), change.before, change.after) == ("code cell 5000, line 2", "z = 3", "z = 4")


def test_an_edit_changes_only_the_file_that_it_names_and_none_may_overlap(folder):
    top = folder({"train.py": "size = 256", "config.py": "size = 512"})
    project, reason = Project.read(top / "train.py"), msg("edit.batch")
    edits = [Edit(top / "config.py", 7, 10, "8", reason), Edit(project.path, 7, 10, "16", reason)]
    assert [each.text for each in project.edited_sources(edits)] == ["size = 8", "size = 16"]
    with pytest.raises(UserError, match=r"same text in train\.py, at line 1"):
        project.edited_sources([*edits, Edit(project.path, 9, 10, "", reason)])
