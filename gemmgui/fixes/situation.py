"""What a fix is worked out from."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from gemmgui.diagnosis.case import LiveCase
from gemmgui.experiments.names import NameLookup
from gemmgui.experiments.request import Setup
from gemmgui.machine.frameworks import InstalledBuild, build_of
from gemmgui.model.ids import Framework
from gemmgui.model.machine import Environment, Gpu, Installation, Machine
from gemmgui.model.report import Proposal
from gemmgui.project.needs import ScriptNeeds
from gemmgui.project.project import Project
from gemmgui.project.written_for import WrittenFor
from gemmgui.system.shell import command_line


@dataclass(frozen=True, kw_only=True)
class Situation:
    setup: Setup
    card: Gpu | None = None  # the one that the test used, or that the user named
    shown: tuple[Gpu, ...] = ()  # the cards that CUDA shows, if it was asked
    tested: LiveCase | None = None
    being_cured: Project | None = None  # as the user has it, while that of `setup` has a trial's corrections
    so_far: tuple[Proposal, ...] = ()  # the fixes that its rehearsal had
    names: NameLookup = field(default_factory=NameLookup, compare=False)

    @classmethod
    def after(cls, case: LiveCase) -> Situation:
        return cls(setup=case.setup, card=case.run.gpu, shown=case.run.cuda_devices, tested=case)

    @property
    def machine(self) -> Machine:
        return self.setup.machine

    @property
    def environment(self) -> Environment:
        return self.setup.environment

    @property
    def installation(self) -> Installation:
        return self.setup.installation

    @property
    def gpu(self) -> Gpu:
        """The card in question. All its fields are None if there is none."""
        return self.card or next(iter(self.machine.gpus), Gpu())

    @property
    def tensorflow(self) -> str | None:
        return (self.tested and self.tested.tensorflow) or self.environment.tensorflow

    @property
    def framework(self) -> Framework:
        return self.tested.framework if self.tested else self.setup.framework

    @property
    def build(self) -> InstalledBuild:
        return build_of(self.framework, self.environment, self.machine.system)

    @property
    def script(self) -> Path | None:
        return self.setup.project.path if self.setup.project else None

    @property
    def needs(self) -> ScriptNeeds:
        project = self.being_cured or self.setup.project
        return project.needs if project else ScriptNeeds()

    @property
    def written_for(self) -> WrittenFor:
        project = self.being_cured or self.setup.project
        return project.written_for if project else WrittenFor()

    def undo_command(self, *fixes: str) -> str:
        return command_line(
            ["gemmgui", "undo", *fixes, "--python", self.environment.python], self.machine.system
        )
