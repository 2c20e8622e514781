"""A repair and its undo leave every other package working, and the user's later work alone."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gemmgui.diagnosis.mismatches import module_asked_for
from gemmgui.fixes import undo
from gemmgui.fixes.installing.stage import DownloadFolder, sites_in
from gemmgui.fixes.repair.neighbours import WouldBreak
from gemmgui.machine.environments import inspect
from gemmgui.machine.known_packages import pins_for
from tests.fixes.test_repair import KILLED_AT_A_MOVE, repair_for, repaired
from tests.support.commands import PROJECT, gemmgui, journal_rows, python_says, snapshot
from tests.support.cure import cure, proven
from tests.support.host import on_a_small_disk
from tests.support.wheels import package_list, pip

NEEDS_NUMPY_2 = "import numpy\nassert numpy.__version__ > '2'"


def test_a_package_that_needs_the_old_version_moves_along(broken, index):
    index.publish("onnx", "1.17.0", "numpy>=2")
    index.publish("onnx", "1.16.1", "numpy>=2")
    index.publish("onnx", "1.15.0", "numpy>=1.20")
    index.install(broken, "onnx-1.17.0")
    before = snapshot(broken.parents[1])
    assert "change their versions too: onnx" in str(repair_for(broken).offer.cost)
    assert {"numpy-1.26.4", "onnx-1.15.0"} < set(repaired(broken))
    gemmgui("undo", "--python", broken)
    assert snapshot(broken.parents[1]) == before


@pytest.mark.parametrize("code", [NEEDS_NUMPY_2, "import numpy, os\nnumpy.__version__ > '2' or os._exit(3)"])
def test_so_does_one_that_only_its_import_gives_away(broken, index, code):
    index.publish("onnx", "1.17.0", "numpy", code=code)
    index.publish("onnx", "1.16.1", "numpy")
    index.publish("spoilt", "1.0", "numpy", code="1 / 0")
    index.install(broken, "onnx-1.17.0", "spoilt")
    assert {"onnx-1.16.1", "spoilt-1.0"} < set(repaired(broken))


def test_where_no_set_suits_both_nothing_changes(broken, index):
    index.publish("onnx", "1.17.0", "numpy>=2")
    index.install(broken, "onnx")
    before = snapshot(broken.parents[1])
    with pytest.raises(WouldBreak, match=r"onnx.*environment of its own"):
        repaired(broken)
    assert snapshot(broken.parents[1]) == before


def test_yes_does_not_agree_to_breaking_a_package(simulate, broken, index, program):
    simulate("healthy")
    index.publish("onnx", "1.17.0", "numpy>=2")
    index.publish("pandas", "1.5.0", "numpy<2")
    index.install(broken, "onnx")
    before, report = package_list(broken), cure(broken, program("import pandas"), status=1)
    assert ([fix["id"] for fix in report["fixes"]], package_list(broken)) == (["new-environment"], before)
    assert "onnx" in report["notes"][0]


@pytest.mark.parametrize("installed", ["numpy==1.25.2", "scipy"])
def test_undo_leaves_a_later_version_and_what_a_later_package_needs(broken, index, installed):
    repaired(broken)
    index.publish("numpy", "1.25.2")
    index.publish("scipy", "1.11.0", "numpy<2")
    pip(broken, "install", installed)
    theirs = [name for name in package_list(broken) if "six" not in name]
    report = gemmgui("undo", "--python", broken)
    assert (package_list(broken), journal_rows(), report["undone"]) == (theirs, [], ["repair-packages"])
    assert python_says(broken, "import numpy; print(numpy.__version__[0])").stdout == "1\n"
    assert (report["left"][0].endswith(": numpy."), report["left"][0] in report["summary"]) == (True, True)


@pytest.mark.parametrize("moves", range(1, 6))
def test_recovery_from_a_kill_leaves_what_the_user_has_installed_meanwhile(broken, index, moves):
    code = KILLED_AT_A_MOVE.format(project=str(PROJECT), python=str(broken), moves=moves, undoing=False)
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    index.publish("numpy", "1.25.2")
    pip(broken, "install", "--upgrade", "numpy==1.25.2")
    undo.recover()
    assert package_list(broken) == ["numpy-1.25.2.dist-info", "tensorflow-2.10.1.dist-info"]
    assert python_says(broken, "import numpy; print(numpy.__version__)").stdout == "1.25.2\n"


def test_packages_that_an_environment_sees_elsewhere_count(venv, index, program, tmp_path):
    """A .pth file does what --system-site-packages does, and needs no Python of the test's own to fill."""
    index.publish("tensorflow", "2.10.1", "numpy>=1.20")
    index.publish("pandas", "2.2.3", "numpy")
    for version in ("1.26.4", "2.2.6"):
        index.publish("numpy", version)
    pip(venv, "install", "--no-deps", "--target", tmp_path / "base", "tensorflow", "numpy==1.26.4")
    site_packages = inspect(str(venv)).site_packages
    line = f"import sys; sys.path.append({str(tmp_path / 'base')!a})"  # whatever the code page
    Path(site_packages, "base.pth").write_text(line)
    assert repaired(venv, program("import pandas")) == ["pandas-2.2.3"]


@pytest.mark.posix
def test_debians_python_stages_to_a_folder_of_its_own(tmp_path):
    (site := tmp_path / "local/lib/python3.11/dist-packages").mkdir(parents=True)
    assert sites_in(tmp_path) == [site]


def test_a_staged_tensorflow_stays_within_the_path_limit_of_windows(home):
    within_the_state = DownloadFolder().new_tree().relative_to(home / "state")
    state = "C:/Users/twenty-letters-in-it/AppData/Local/gemmgui"
    assert len(f"{state}/{within_the_state}/Lib/site-packages/") + 169 <= 259


def test_no_release_is_asked_for_a_tf_keras_that_does_not_exist():
    assert not [
        pin for release in ("2.0.0", "2.10.1", "2.13.1") for pin in pins_for(release) if "tf-keras" in pin
    ]
    assert "tf-keras==2.16.*" in pins_for("2.16.2")


def in_a_library(error):
    frame = '  File "/e/site-packages/keras/a.py", line 1, in f\n    g()'
    return f"Traceback (most recent call last):\n{frame}\n{error}\n"


@pytest.mark.parametrize(
    ("traceback", "module"),
    [
        (in_a_library("ImportError: Image transformations require SciPy. Install SciPy."), "scipy"),
        (in_a_library("NameError: name 'scipy' is not defined"), "scipy"),
        (in_a_library("ImportError: You must install pydot (`pip install pydot`) for it to work."), "pydot"),
        (
            in_a_library("TBNotInstalledError: TensorBoard is not installed, missing implementation"),
            "tensorboard",
        ),
        (in_a_library("ImportError: Could not import PIL.Image. The use of `load_img` requires PIL."), "PIL"),
        (in_a_library("ImportError: Missing optional dependency 'openpyxl'."), "openpyxl"),
        (in_a_library("ValueError: This layer requires inputs of rank 3"), None),
        (
            in_a_library("ValueError: bad")
            + "  File \"a.py\", line 2\n    scipy\nNameError: name 'scipy' is not defined",
            None,
        ),
    ],
)
def test_a_package_that_is_asked_for_in_words_is_known(traceback, module):
    assert module_asked_for(traceback) == module


def test_and_it_is_installed(broken, index, program):
    asks = (
        "try: import scipy\nexcept ImportError: scipy = 0\nif not scipy: raise ImportError('Install SciPy')"
    )
    index.publish("augment", "1.0", code=asks)
    index.publish("scipy", "1.11.0")
    index.install(broken, "augment")
    assert proven(cure(broken, program("import augment"))) == ["repair-packages"]


def test_an_environment_without_tensorflow_is_not_told_that_it_works(venv, program):
    report = gemmgui("run", "--python", venv, program("print(1)"))
    assert "TensorFlow works" not in json.dumps(report)


@pytest.mark.posix
def test_a_full_disk_is_named_in_a_line_and_does_not_stop_an_undo(broken, index, tmp_path):
    index.publish("numpy", "1.26.5", code="#" * (3 << 20))
    steps = """cp -a "$1" env; python=$2
        repair() { "$python" -c "from tests.fixes.test_repair import repaired; repaired('$PWD/env')"; }
        head -c 6000000 /dev/zero > filler; repair 2>&1 | tail -n 1; rm filler
        repair; cat /dev/zero > filler 2>/dev/null
        "$python" -m gemmgui undo --python env; ls env/lib/*/site-packages"""
    command = on_a_small_disk(tmp_path / "disk", 8, steps, broken.parents[1], sys.executable)
    printed = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(PROJECT)}
    )
    refusal, undone, *left = printed.stdout.splitlines()
    assert ("full" in refusal, len(refusal) < 400, undone.startswith("Undone")) == (True, True, True)
    assert "numpy-2.2.6.dist-info" in left
