"""The catalogue's advice against real packages and the real index. Run with `-m downloads`."""

import re
import shlex
import subprocess
import sys
from itertools import product

import pytest
from packaging.requirements import Requirement

from gemmgui.cli.reports import report_text
from gemmgui.diagnosis.case import LogCase
from gemmgui.diagnosis.remedies import advice_from
from gemmgui.logs.known_errors import KNOWN_ERRORS, SHARED_STEPS
from gemmgui.logs.reader import read_text
from gemmgui.model.ids import System
from gemmgui.model.log import LogFacts
from gemmgui.workflows.explain import explain
from tests.diagnosis.reproductions import REPRODUCTIONS
from tests.support import environments

pytestmark = [pytest.mark.downloads, pytest.mark.timeout(3600)]
PLATFORMS = {System.LINUX: "x86_64-manylinux_2_28", System.WINDOWS: "x86_64-pc-windows-msvc"}
SETUPS = [("1.15.5", "3.7"), ("2.3.4", "3.8"), ("2.10.1", "3.10"), ("2.15.1", "3.11"), ("2.17.1", "3.12")]
SETUPS += [("2.22.0", "3.13")]
ONLY_FOR_A_MAC = ("tensorflow-metal", "tensorflow-macos")
PURE_PYTHON_WITH_NO_WHEEL = ("gast",)


def run(*command, cwd=None):
    done = subprocess.run(
        command, cwd=cwd, env=environments.STARTING_VARIABLES, capture_output=True, text=True, check=False
    )
    return done.returncode, done.stdout + done.stderr


def commands_in(step):
    return [step.command] if step.command else re.findall("`([^`]+)`", str(step.text))


def requirements_in(command):
    """PyTorch's own index cannot be assumed, so its builds stand for those of the same version on PyPI."""
    words = shlex.split(command.partition("-m pip install")[2])
    return tuple(word for word in words if not word.startswith(("-", "https:", ".")))


def printed_requirements():
    """What each pip command installs, with the Python and system that it was printed for."""
    remedies = [*SHARED_STEPS.values(), *(step for error in KNOWN_ERRORS for step in error.steps)]
    found = set()
    for (tensorflow, python), system in product(SETUPS, PLATFORMS):
        case = LogCase(LogFacts(tensorflow=tensorflow, python=python, system=system))
        for command in (each for step in advice_from(remedies, case) for each in commands_in(step)):
            new_python = re.search(r"python=(3\.\d+)", command)
            is_meant_for_wsl = re.search(r"\[(and-)?cuda", command)
            if (wanted := requirements_in(command)) and not any(name in command for name in ONLY_FOR_A_MAC):
                found.add(
                    (
                        wanted,
                        new_python[1] if new_python else python,
                        System.LINUX if is_meant_for_wsl else system,
                    )
                )
    return sorted(found)


@pytest.mark.parametrize(("requirements", "python", "system"), printed_requirements(), ids=str)
def test_every_pip_command_resolves(requirements, python, system, tmp_path):
    (tmp_path / "wanted.in").write_text("\n".join(requirements))
    named = {Requirement(each).name for each in requirements} - set(PURE_PYTHON_WITH_NO_WHEEL)
    status, output = run(
        *(sys.executable, "-m", "uv", "pip", "compile", tmp_path / "wanted.in", "--quiet"),
        *("--python", sys.executable, "--python-version", python, "--python-platform", PLATFORMS[system]),
        *("--only-binary", ",".join([*named, "numpy", "scipy", "h5py"])),
    )
    assert status == 0, output


def follow(command, python, folder):
    """Runs a printed command, and returns the Python to use from then on. CUDA is left out."""
    if new_python := re.search(r"conda create .*python=(3\.\d+)", command):
        assert run(sys.executable, environments.__file__, folder / "new", new_python[1])[0] == 0
        python = environments.python_of(folder / "new")
    arguments = shlex.split(command.partition("python -m pip")[2].replace("[and-cuda]", ""))
    status, output = run(python, "-m", "pip", *arguments)
    assert status == 0, output
    return python


@pytest.mark.parametrize("entry", REPRODUCTIONS)
def test_the_error_happens_and_its_advice_cures_it(entry, private, tmp_path):
    how, script = REPRODUCTIONS[entry], tmp_path / "train.py"
    python = private(how.environment, "conda")
    if how.breaks_it:
        assert run(python, "-m", "pip", "install", *how.breaks_it.split())[0] == 0
    script.write_text(how.program)
    status, error = run(python, script, cwd=tmp_path)
    assert status != 0, error

    # Beside the error, a bug report gives the release. pip's own errors name the one that was asked for.
    release = "" if entry.startswith("pip-") else run(python, "-m", "pip", "freeze")[1]
    release = "".join(re.findall(r"(?m)^tensorflow(?:-gpu)?==.*\n", release))
    report = explain(read_text(release + error))
    assert report.findings[0].entry == entry, error
    assert how.follows in report_text(report)

    commands = [each for step in report.findings[0].steps for each in commands_in(step)]
    command = next((each for each in commands if how.follows in each and "-m pip" in each), None)
    assert command or how.edit
    if command:
        python = follow(command, python, tmp_path)
    if how.edit:
        script.write_text(how.program.replace(*how.edit))
    status, output = run(python, script, cwd=tmp_path)
    assert status == 0, output
