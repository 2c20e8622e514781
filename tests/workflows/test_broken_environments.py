"""Real TensorFlow, really broken with pip. After `cure --yes` it trains, and undo restores the packages."""

import subprocess

import pytest

from tests.support import environments
from tests.support.commands import causes, gemmgui, outcome, trains, trials
from tests.support.cure import cure, proven, run_as_told
from tests.support.programs import SMALL_MODEL
from tests.support.wheels import package_list

FIT = SMALL_MODEL + "model.fit(x, y, batch_size=8)\n"
RELOADED = SMALL_MODEL + "model.save('m.h5')\ntf.keras.models.load_model('m.h5').fit(x, y, batch_size=8)\n"
OLD_ALIAS = "import numpy\nsize = numpy.int(8)\n" + FIT
LEGACY_KERAS = "import os\nos.environ['TF_USE_LEGACY_KERAS'] = '1'\n" + FIT


def breakage(name, *pip, text=FIT, is_quick=False):
    """Only the quick ones run without `-m downloads`."""
    title = f"{name}: {'; '.join(pip) or text.splitlines()[1]}"
    return pytest.param(name, pip, text, id=title, marks=[] if is_quick else [pytest.mark.downloads])


BREAKAGES = [
    breakage("tf115", "install protobuf==4.24.4", is_quick=True),
    breakage("tf115", "install h5py==3.8.0", text=RELOADED),
    breakage("tf115", "uninstall -y astor wrapt"),
    breakage("tf115", "install tensorflow==1.15.5"),
    breakage("tf115", text="import os\nimport keras\n" + FIT),
    breakage("tf210", "install numpy==2.2.6", is_quick=True),
    breakage("tf210", "install --no-deps keras==3.3.3"),
    breakage("tf210", "install protobuf==4.25.3"),
    breakage("tf210", "install numpy==2.2.6 protobuf==5.28.3", "uninstall -y termcolor"),
    breakage("tf210", "install typing-extensions==3.6.2.1"),
    breakage("tf210", "install tensorflow-cpu==2.10.1"),
    breakage("tf210", "install tensorflow-cpu==2.10.1", "uninstall -y tensorflow-cpu"),
    breakage("tf210", text="import os\nimport cv2, sklearn\n" + FIT),
    breakage("tf210", text=OLD_ALIAS),
    breakage("tf222", "uninstall -y nvidia-cuda-nvcc-cu12", is_quick=True),
    breakage("tf222", "install protobuf==3.20.3"),
    breakage("tf222", "install --no-deps keras==2.15.0"),
    breakage("tf222", "install --no-deps ml-dtypes==0.2.0"),
    breakage("tf222", "uninstall -y keras rich"),
    breakage("tf222", "uninstall -y tensorflow"),
    breakage("tf222", text=LEGACY_KERAS),
]


def break_with_pip(python, *commands):
    for command in commands:
        pip = [python, "-m", "pip", *command.split()]
        subprocess.run(pip, check=True, capture_output=True, env=environments.STARTING_VARIABLES)


@pytest.mark.parametrize(("name", "commands", "text"), BREAKAGES)
def test_the_program_is_cured(simulate, private, program, monkeypatch, name, commands, text):
    python, path = private(name), program(text)
    break_with_pip(python, *commands)
    simulate("healthy")
    before, report = package_list(python), cure(python, path)
    assert (proven(report), report["program"]["status"], report["program"]["device"]) == (
        ["repair-packages"],
        "trains",
        "gpu",
    )
    done = run_as_told(report)
    assert done.returncode == 0, done.stderr[-2000:]
    assert (gemmgui("undo", "--python", python)["undone"], package_list(python)) == (
        ["repair-packages"],
        before,
    )


def test_with_no_program_the_test_finds_and_proves_the_repair(simulate, private):
    simulate("healthy")
    python = private("tf210-keras3")
    report = gemmgui("check", "--python", python)
    assert (causes(report)[0], trials(report)[0]) == ("tensorflow-broken", ("repair-packages", None))
    assert outcome(gemmgui("fix", "repair-packages", "--yes", "--python", python)) == ("passed", "gpu")
    assert trains(python)


@pytest.mark.downloads
def test_what_conda_installed_is_replaced_from_its_channel(simulate, private, program):
    python = private("tf210-conda-numpy2")
    simulate("healthy")
    records = python.parents[1] / "conda-meta"
    before = package_list(python), sorted(records.iterdir())
    assert proven(cure(python, program(FIT))) == ["repair-packages"]
    assert [record.name[:10] for record in records.glob("numpy-*")] == ["numpy-1.26"]
    gemmgui("undo", "--python", python)
    assert (package_list(python), sorted(records.iterdir())) == before
