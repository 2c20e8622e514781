"""Tiny packages, made on the spot, for pip to install with no network."""

import ensurepip
import shutil
import subprocess
import zipfile
from pathlib import Path

from gemmgui.fixes.installing.stage import sites_in


class Index:
    """A folder of wheels, which is all that pip can reach during the test."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        folder.mkdir()
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())

    def publish(self, name, version, *requirements, module=None, code="", more_files=None):
        stem = f"{name.replace('-', '_')}-{version}"
        metadata = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"]
        files = {
            **(more_files or {}),
            f"{module or name.replace('-', '_')}/__init__.py": f"__version__ = {version!r}\n{code}",
            f"{stem}.dist-info/METADATA": "\nRequires-Dist: ".join([*metadata, *requirements]) + "\n",
            f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        }
        record = f"{stem}.dist-info/RECORD"
        files[record] = "".join(f"{path},,\n" for path in [*files, record])
        with zipfile.ZipFile(self.folder / f"{stem}-py3-none-any.whl", "w") as wheel:
            for path, text in files.items():
                wheel.writestr(path, text)

    def install(self, python, *wheels):
        """Unpacks those whose names begin so, whatever they require."""
        (site,) = sites_in(Path(python).parents[1])
        for name in wheels:
            (wheel,) = self.folder.glob(f"{name}-*")
            shutil.unpack_archive(wheel, site, "zip")


def pip(python, *words):
    """As the user runs it."""
    bundled = next(Path(ensurepip.__file__).with_name("_bundled").glob("pip-*.whl"))
    subprocess.run([python, "-B", bundled / "pip", "--quiet", *words], check=True)


def package_list(python):
    return sorted(entry.name for site in sites_in(Path(python).parents[1]) for entry in site.glob("*-info"))
