"""However a program changes files and however it ends, they stay as they were, and it cannot tell."""

import os
import subprocess
import sys
from difflib import unified_diff
from pathlib import Path

import pytest

from gemmgui.fixes.undo import recover
from tests.support import changing_programs as drawn
from tests.support.commands import GEMMGUI, processes_of_this_test, snapshot, wait_for
from tests.support.rehearsing import rehearse

STATUSES = {"pass": "passed", "fail": "failed", "cancel": "stopped"}
NO_CACHE = {"PYTHONDONTWRITEBYTECODE": "1"}
WITH_TENSORFLOW = drawn.ANYWHERE + drawn.NUMPY + drawn.HDF5 + drawn.TENSORFLOW * 2


def what_it_saw(printed):
    return [line[line.index("SAW") :] for line in printed.splitlines() if "SAW" in line]


def state_of(top):
    files = {path: path.stat() for path in top.rglob("*") if path.is_file()}
    return snapshot(top), {path: (found.st_mtime_ns, found.st_mode) for path, found in files.items()}


def scratch_folders():
    return [
        Path(os.fsdecode(note.read_bytes())) for note in Path(os.environ["GEMMGUI_HOME"]).glob("scratch-*")
    ]


def kill_during_a_cure(python, path):
    """Returns the scratch folder that is left."""
    app = subprocess.Popen([*GEMMGUI, "cure", "--yes", "--dry-run", "--python", python, path])
    try:
        wait_for(
            lambda: any("waiting" in names for each in scratch_folders() for *_, names in os.walk(each / "t"))
        )
    finally:
        app.kill()
        app.wait()
    wait_for(lambda: not processes_of_this_test("run_program"))
    return scratch_folders()[0]


def check_a_drawn_program(python, top, seed, ways, ending):
    drawn.make_folders(top)
    path = drawn.draw_program(top, seed, ways, ending)
    before = state_of(top)
    if ending == "kill":
        left = kill_during_a_cure(python, path)
        assert state_of(top) == before
        recover()
        assert not left.exists()
    else:
        run, printed = rehearse(python, path)
        assert (run.status, run.unchecked) == (STATUSES[ending], None), printed[-3000:]
    assert (state_of(top), scratch_folders()) == (before, [])
    if ending in ("pass", "fail"):
        bare = subprocess.run([python, path], cwd=path.parent, capture_output=True, env=os.environ | NO_CACHE)
        differences = unified_diff(
            what_it_saw(bare.stdout.decode(errors="replace")), what_it_saw(printed), n=0
        )
        assert not (shown := "\n".join(differences)), shown
        assert len(what_it_saw(printed)) > 50
        assert snapshot(top) != before[0]


@pytest.mark.parametrize(("seed", "ending"), list(enumerate(["pass", "fail"] * 4 + ["cancel", "kill"] * 2)))
def test_a_drawn_program_changes_nothing(tmp_path, seed, ending):
    check_a_drawn_program(sys.executable, tmp_path / "我的 文件", seed, drawn.ANYWHERE + drawn.NUMPY, ending)


@pytest.mark.parametrize("ending", drawn.ENDINGS)
@pytest.mark.parametrize("name", ["tf115", "tf210-pictures", "tf222"])
def test_a_drawn_program_with_tensorflow_changes_nothing(tmp_path, shared, name, ending):
    ways = WITH_TENSORFLOW + (drawn.OPENCV * 3 if name == "tf210-pictures" else [])
    check_a_drawn_program(shared(name), tmp_path / "我的 文件", f"{name} {ending}", ways, ending)
