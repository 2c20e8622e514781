"""Cures public programs, with no card: python -m tests.benchmarks.programs ENVIRONMENT FOLDER...

Each FOLDER holds a program with its data, and a program.json that gives its `entry` and `args`. It is cured
in a copy of the folder and of the environment, and the result is then run in full for FULL_RUN_SECONDS.
With UPGRADE set to the path of tf_upgrade_v2, that takes the place of gemmgui's cure.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support import environments
from tests.support.rehearsing import rehearse

FULL_RUN_SECONDS = float(os.environ.get("FULL_RUN_SECONDS", 60))


def cure(python, entry, arguments, *options):
    command = [sys.executable, "-m", "gemmgui", "cure", "--json", "--yes", *options, "--python", python]
    done = subprocess.run([*command, entry, *arguments], cwd=entry.parent, capture_output=True, text=True)
    return json.loads(done.stdout) if done.stdout else {"error": done.stderr[-2000:]}


def full_run(program):
    try:
        done = subprocess.run(
            program["command"], cwd=program["folder"], capture_output=True, timeout=FULL_RUN_SECONDS
        )
    except subprocess.TimeoutExpired:
        return "was still running"
    return f"failed: {done.stderr.decode(errors='replace')[-400:]}" if done.returncode else "ended"


def outcome(report):
    if "error" in report:
        return f"ERROR {report['error']}"
    program, fixes = (
        report["program"],
        [fix["id"] for fix in report["fixes"] if fix["proven_on"] == "program"],
    )
    if report["verdict"] == "ok" and program["reached_end"]:
        whole = f"; its full run {full_run(program)}" if FULL_RUN_SECONDS and fixes else ""
        return f"CURED by {fixes}{whole}" if fixes else "WORKS"
    confidence = report["findings"][0]["confidence"] if report["findings"] else None
    offers = [fix["id"] for fix in report["fixes"]]
    return f"NOT CURED ({confidence}) {report['summary'][:400]} {offers} {report['notes'][:1]}"


def score(environment, folder, scratch):
    about = json.loads((folder / "program.json").read_bytes())
    copy = Path(shutil.copytree(folder, scratch / "program"))
    python = environments.python_of(
        environments.clone(environments.environment(environment), scratch / "env")
    )
    os.environ["GEMMGUI_HOME"] = str(scratch / "state")
    entry = copy / about["entry"]
    if upgrade := os.environ.get("UPGRADE"):
        subprocess.run([upgrade, "--intree", copy, "--inplace"], cwd=scratch, capture_output=True)
        run, _ = rehearse(python, entry, *about["args"], timeout=600)
        return "RUNS" if run.passed and not run.unchecked else "FAILS"
    return outcome(cure(python, entry, about["args"], "--in-place"))


def main(environment, *folders):
    for folder in map(Path, folders):
        began = time.monotonic()
        with tempfile.TemporaryDirectory(dir=environments.CACHE) as scratch:
            result = score(environment, folder, Path(scratch))
        print(f"{folder.name} on {environment}, {time.monotonic() - began:.0f} s: {result}", flush=True)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[2:] else __doc__)
