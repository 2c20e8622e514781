"""On Windows Python: freeze.py WORK DIST makes WORK/gemmgui and DIST/gemmgui-portable.zip."""

import shutil
import sys
from pathlib import Path

import PyInstaller.__main__

if __name__ == "__main__":
    work, dist = map(Path, sys.argv[1:])
    spec = Path(__file__).with_name("gemmgui.spec")
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={work}", f"--workpath={work / 'parts'}"]
    PyInstaller.__main__.run([*options, str(spec)])
    shutil.make_archive(str(dist / "gemmgui-portable"), "zip", work, "gemmgui")
