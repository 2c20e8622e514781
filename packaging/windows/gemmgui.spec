# PyInstaller's recipe: two programs that share one folder of libraries. freeze.py runs it.
import re
import sys
from pathlib import Path

from PyInstaller.utils.win32 import versioninfo

HERE = Path(SPECPATH)
PROJECT = HERE.parents[1]
sys.path[:0] = [str(HERE), str(PROJECT)]

import collect_licences
from gemmgui import __version__

UNWANTED = re.compile(
    "|".join(
        [
            # Parts of Windows 10 itself. A copy taken from the build machine would shadow the user's.
            r"(^|/)(ucrtbase|api-ms-win-[\w-]+|icu\w+)\.dll$",
            # The wizard draws without OpenGL, has no network code, and shows only PNG, ICO and SVG.
            r"/opengl32sw\.dll$",
            r"/plugins/(generic|tls|networkinformation|platforminputcontexts)/",
            r"/plugins/platforms/q(direct2d|minimal)",
            r"/plugins/imageformats/(?!qico|qsvg)",
            r"/translations/(?!qtbase_zh_CN\.qm)\w+\.qm$",
        ]
    ),
    re.IGNORECASE,
)


def wanted(entries):
    return [entry for entry in entries if not UNWANTED.search(Path(entry[0]).as_posix())]


def own_modules():
    """All of them, since the program imports most by name and only when it needs them."""
    paths = (path.relative_to(PROJECT).with_suffix("") for path in PROJECT.glob("gemmgui/**/*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__"]


def version_information(name, description):
    numbers = (*map(int, __version__.split(".")), 0)
    strings = {
        "ProductName": "gemmgui",
        "ProductVersion": __version__,
        "FileDescription": description,
        "FileVersion": __version__,
        "OriginalFilename": f"{name}.exe",
    }
    table = versioninfo.StringTable("040904B0", [versioninfo.StringStruct(*pair) for pair in strings.items()])
    language = versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [0x0409, 0x04B0])])
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(numbers, numbers), [versioninfo.StringFileInfo([table]), language]
    )


def program(name, description, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(PROJECT / "resources/icons/gemmgui.ico"),
        version=version_information(name, description),
        upx=False,  # packed programs alarm antivirus software
    )


analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(PROJECT)],
    hiddenimports=own_modules(),
    datas=[
        (str(PROJECT / "resources"), "gemmgui/resources"),
        (str(PROJECT / "docs"), "gemmgui/docs"),
        # The user's Python runs these, so it needs them as source.
        *((str(file), str(file.parent.relative_to(PROJECT))) for file in PROJECT.glob("gemmgui/probe/**/*.py")),
    ],
    excludes=[
        *("tensorflow", "keras", "tkinter", "setuptools", "pytest", "hypothesis", "mypy", "pygments"),
        *("numpy.f2py", "pyqtgraph.examples", "pyqtgraph.opengl", "PySide6.QtNetwork"),
    ],
)
modules = PYZ(analysis.pure)
binaries, datas = wanted(analysis.binaries), wanted(analysis.datas)
folder = COLLECT(
    program("gemmgui", "gemmgui command line", console=True),
    program("gemmgui-wizard", "gemmgui", console=False),
    binaries,
    datas,
    name="gemmgui",
    upx=False,
)
sources = [source for _, source, _ in [*analysis.pure, *analysis.scripts, *binaries, *datas]]
collect_licences.write(sources, Path(folder.name, "licences"))
