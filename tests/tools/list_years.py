"""Remakes the table of each year's packages from PyPI's dates: python -m tests.tools.list_years"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from gemmgui import RESOURCES
from gemmgui.machine.compatibility import table
from gemmgui.machine.known_packages import name_providing

SOURCE = (
    "The last release of each package, before the end of that year, that has wheels for that Python on "
    "Windows and on Linux. Made by tests/tools/list_years.py. TensorFlow and Keras are chosen: Keras 2.2.4 "
    "is the last that takes Keras 1's arguments and keeps its defaults."
)
YEARS = {
    2019: ("3.7", {"tensorflow": "1.15", "keras": "2.2.4"}),
    2022: ("3.10", {"tensorflow": "2.10", "keras": "2.10.0"}),
}
COME_WITH_TENSORFLOW = (
    "absl-py",
    "astor",
    "numpy",
    "protobuf",
    "setuptools",
    "six",
    "tensorboard",
    "termcolor",
)


def last_release(package, year, python):
    found = set()
    for platform in ("x86_64-pc-windows-msvc", "x86_64-manylinux_2_28"):
        command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-deps", "--no-header"]
        command += ["--python", sys.executable, "--python-version", python, "--python-platform", platform]
        command += [
            "--prerelease",
            "disallow",
            "--only-binary",
            ":all:",
            "--no-annotate",
            "--exclude-newer",
            f"{year}-12-31",
        ]
        done = subprocess.run(command, input=package, capture_output=True, text=True, check=False)
        found.add(done.stdout.strip().partition("==")[2])
    return found.pop() if len(found) == 1 else ""


def main():
    names = sorted(set(map(name_providing, table("packages")["imports"])) - set(COME_WITH_TENSORFLOW))
    years = {}
    for year, (python, chosen) in YEARS.items():
        with ThreadPoolExecutor(8) as pool:
            releases = pool.map(last_release, names, [year] * len(names), [python] * len(names))
        years[year] = {name: each for name, each in zip(names, releases, strict=True) if each} | chosen
    text = json.dumps({"source": SOURCE, "years": years}, indent=1)
    (RESOURCES / "compatibility" / "years.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
