"""What `cure` is given, where it runs it, and the command that it prints. No card is needed."""

import subprocess

import pytest

from tests.support.commands import gemmgui, refused, run, snapshot
from tests.support.cure import cure, run_as_told
from tests.support.host import on_a_small_disk
from tests.support.programs import SMALL_MODEL, notebook

READS = "import sys\nprint(open(sys.argv[1]).read())\nopen('out.txt', 'w')"


@pytest.fixture
def course(tmp_path, monkeypatch):
    for name, text in {"src/train.py": READS, "data/x.csv": "1,2"}.items():
        (tmp_path / "课程" / name).parent.mkdir(parents=True)
        (tmp_path / "课程" / name).write_text(text)
    monkeypatch.chdir(tmp_path / "课程")
    return tmp_path / "课程"


@pytest.mark.parametrize("given", ["src/train.py", "."])
def test_it_runs_where_the_user_does(venv, course, given):
    before = snapshot(course)
    report = cure(venv, given, "data/x.csv")
    program = report["program"]
    assert (program["status"], program["reached_end"], program["folder"]) == ("finished", True, str(course))
    assert snapshot(course) == before
    assert run_as_told(report).stdout == "1,2\n"


def test_with_no_terminal_to_ask_on_several_programs_are_listed(venv, course):
    for name in ("cnn.py", "rnn.py"):
        (course / name).write_text("import keras\nmodel.fit(x)")
    assert "cnn.py, rnn.py" in refused("cure", "--yes", "--python", venv, course)


def test_a_notebooks_command_needs_no_jupyter(venv, program):
    report = cure(venv, program(notebook("%matplotlib inline\nx = 20", "print(x + 1)"), "作业.ipynb"))
    assert run_as_told(report).stdout == "21\n"


@pytest.mark.posix
def test_the_command_works_as_it_is_printed(venv, program):
    printed = run("cure", "--yes", "--python", venv, program("print('ran')", "it's.py")).stdout
    lines = printed.partition("To run it:")[2]
    assert subprocess.run(["sh", "-ec", lines], capture_output=True, text=True).stdout == "ran\n"


def test_with_no_card_a_program_that_works_is_said_to(shared, program):
    report = cure(shared("tf210-cpu"), program(SMALL_MODEL + "model.fit(x, y, epochs=10**6)"))
    assert (report["verdict"], report["program"]["status"], report["program"]["reached_end"]) == (
        "ok",
        "trains",
        True,
    )
    assert report["summary"].startswith("Your program works.")


@pytest.mark.posix
@pytest.mark.parametrize("code", ["open('model', 'r+b')", "open('new', 'wb').write(bytes(3 << 20))"])
def test_a_full_disk_is_named_and_loses_nothing(venv, program, tmp_path, code):
    steps = """mkdir tmp course; cd course; cp "$1" .; shift
        head -c 3000000 /dev/urandom > model; before=$(cksum *)
        TMPDIR="$0/tmp" "$@"; status=$?
        [ "$before" = "$(cksum *)" ] && [ -z "$(ls ../tmp)" ] && exit $status"""
    before = on_a_small_disk(tmp_path / "disk", 4, steps, program(code))
    done = gemmgui("cure", "--yes", "--python", venv, "train.py", before=before, status=2)
    assert "is too full" in done["error"]
