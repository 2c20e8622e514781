"""What the corrections share."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gemmgui.fixes.fix import Applied, Fix, Tried
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.machine import Environment
from gemmgui.model.program import ChangedLine, Edit
from gemmgui.model.settings import Overrides

if TYPE_CHECKING:
    from gemmgui.experiments.observer import Observer
    from gemmgui.fixes.change import Change
    from gemmgui.project.source import Source


@dataclass(frozen=True, kw_only=True)
class Correction(Fix):
    tried = Tried.ON_THE_PROGRAM

    source: Source

    @staticmethod
    def leaves() -> type[Change]:
        from gemmgui.fixes.corrections.corrected_copy import CorrectedCopy

        return CorrectedCopy

    @property
    @abstractmethod
    def edits(self) -> tuple[Edit, ...]: ...

    @property
    def overrides(self) -> Overrides:
        return Overrides(edits=self.edits)

    @property
    def changed_lines(self) -> tuple[ChangedLine, ...]:
        return tuple(map(self.source.changed_line, sorted(self.edits, key=lambda edit: edit.start)))

    def files_touched(self, environment: Environment) -> tuple[Message, ...]:
        return (msg("files.copy", name=self.source.path.name),) if self.edits else ()

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        from gemmgui.fixes.corrections.corrected_copy import save_copy

        save_copy([self], environment)
        return Applied(environment=environment)
