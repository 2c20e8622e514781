"""Asks an environment which names its packages have."""

import json
from collections.abc import Hashable, Iterable
from threading import Event

from gemmgui import PACKAGE
from gemmgui.model.installed import InstalledNames
from gemmgui.system import channel
from gemmgui.system.processes import capture

_PATIENCE_SECONDS = 600
_QUIETLY = {"CUDA_VISIBLE_DEVICES": "-1", "MPLBACKEND": "Agg", "GEMMGUI_SETTINGS": "off"}


class NameLookup:
    """Remembers its answers, since each costs an import of TensorFlow. So keep one only for one search."""

    def __init__(self, cancel: Event | None = None) -> None:
        self._cancel = cancel
        self._answers: dict[Hashable, InstalledNames] = {}

    def ask(self, python: str, names: Iterable[str], variables: dict[str, str]) -> InstalledNames:
        """Imports those packages in a process that sees no GPU. If that crashes, no name is found."""
        asked = json.dumps(sorted(names)) + "\n"
        question = python, asked, frozenset(variables.items())
        if question not in self._answers:
            command = [python, "-B", str(PACKAGE / "probe" / "look_up_names.py")]
            _, output, _ = capture(command, variables | _QUIETLY, _PATIENCE_SECONDS, self._cancel, asked)
            self._answers[question] = next(iter(channel.reports_in(output, InstalledNames)), InstalledNames())
        return self._answers[question]
