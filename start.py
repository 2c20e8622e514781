"""Sets gemmgui up in .venv on first use, then opens the wizard.

    python start.py                the wizard
    python start.py check          any command of gemmgui's
    python start.py --test [ARG]   the tests; further arguments go to pytest

Python 3.5 must be able to parse this file, so that its user can be told what is wrong.
"""

import os
import subprocess
import sys

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = (
    os.path.join(VENV, "Scripts", "python.exe") if os.name == "nt" else os.path.join(VENV, "bin", "python")
)
TOO_OLD = """gemmgui itself needs Python 3.10 or later; the environment that it tests may be older.
On Windows, use the installer, which needs no Python.
gemmgui 本身需要 Python 3.10 或更高版本。Windows 用户请使用安装程序。"""


def run_or_exit(command: "list[str]", advice: str) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit("start.py: " + advice)


def set_up(name: str) -> None:
    """Installs the locked versions, unless this very list is installed already."""
    requirements, stamp = os.path.join(ROOT, "requirements", name), os.path.join(VENV, "installed-" + name)
    with open(requirements, "rb") as file:
        wanted = file.read() + os.fsencode(ROOT)
    if os.path.exists(stamp) and os.path.exists(PYTHON):
        with open(stamp, "rb") as file:
            if file.read() == wanted:
                return
    print("Setting up in .venv, once. 首次运行，正在安装。", file=sys.stderr)
    run_or_exit(
        [sys.executable, "-m", "venv", VENV], "no .venv. On Debian or Ubuntu: sudo apt install python3-venv"
    )
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    for arguments in (["-r", requirements], ["--no-deps", "-e", ROOT]):
        run_or_exit([*pip, *arguments], "pip failed. Check the network or your mirror, and run this again.")
    with open(stamp, "wb") as copy:
        copy.write(wanted)


def main(arguments: "list[str]") -> int:
    if tuple(sys.version_info) < (3, 10):
        sys.exit(TOO_OLD)
    if arguments[:1] == ["--test"]:
        set_up("dev.txt")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    set_up("app.txt")
    return subprocess.call([PYTHON, "-m", "gemmgui", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
