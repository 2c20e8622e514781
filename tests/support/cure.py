"""Cures a program, and runs the result as its user would."""

import subprocess

from tests.support.commands import gemmgui


def cure(python, path, *arguments, status=0, mode="--yes"):
    return gemmgui("cure", "--yes", mode, "--python", python, path, *arguments, status=status)


def proven(report):
    return [fix["id"] for fix in report["fixes"] if fix["proven_on"] == "program"]


def run_as_told(report):
    program = report["program"]
    return subprocess.run(program["command"], cwd=program["folder"], capture_output=True, text=True)
