"""The scratch folder that a fix is downloaded to, and tried from."""

import os
import shutil
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.installing import sources
from gemmgui.fixes.installing.installers import InstallerRefused, Installers, InstallFailed
from gemmgui.i18n.errors import reason
from gemmgui.machine.activation import activated_variables, activation_matters
from gemmgui.model.machine import Environment
from gemmgui.system.paths import state_folder, without_length_limit

_SITES = (
    "Lib/site-packages",
    "lib*/python*/site-packages",
    "lib/python*/dist-packages",
    "local/lib/python*/dist-packages",
)
_numbers = count(1)


class DownloadFolder:
    """Each download is a tree, laid out as the environment is. It is all deleted when this object goes.

    The names are short, since Windows allows 259 characters and TensorFlow's own paths take 169.
    """

    def __init__(self) -> None:
        self.folder = _all_stages() / f"{os.getpid()}-{next(_numbers)}"
        _remove(self.folder)  # of a killed process that had this one's id
        self._trees = count(1)
        weakref.finalize(self, _remove, self.folder)

    def new_tree(self) -> Path:
        tree = self.folder / str(next(self._trees))
        tree.mkdir(parents=True)
        return tree

    @contextmanager
    def installers(
        self, environment: Environment, expected_mib: int, observer: Observer
    ) -> Iterator[Installers]:
        """Gives pip and conda, and deletes their caches afterwards."""
        scratch = self.folder / "t"
        try:
            scratch.mkdir(parents=True)
            variables = sources.build_variables(environment, scratch)
            if activation_matters(environment):  # on Windows, pip needs the DLLs that activation finds
                variables = activated_variables(environment, variables, observer.cancel)
            yield Installers(scratch, variables, expected_mib, observer)
        except InstallerRefused as refusal:
            raise InstallFailed("repair.refused", **refusal.message.values) from refusal
        except OSError as error:
            raise InstallFailed("error.write", path=self.folder, reason=reason(error)) from error
        finally:
            _remove(scratch)


def sites_in(tree: Path) -> list[Path]:
    """The folders of packages in a download. Debian's own Python calls them dist-packages."""
    return sorted({site.resolve() for pattern in _SITES for site in tree.glob(pattern)})


def remove_abandoned_stages() -> None:
    """Those of a copy of the app that was killed."""
    for folder in _all_stages().glob("*-*"):
        with suppress(ValueError):
            if not psutil.pid_exists(int(folder.name.split("-")[0])):
                _remove(folder)


def _remove(folder: Path) -> None:
    shutil.rmtree(without_length_limit(folder), ignore_errors=True)


def _all_stages() -> Path:
    return state_folder() / "staged"
