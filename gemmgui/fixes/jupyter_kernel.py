"""jupyter-kernel: adds an environment to Jupyter's list of kernels, with the package that this needs."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from gemmgui.experiments.observer import Observer
from gemmgui.fixes.change import Change
from gemmgui.fixes.fix import Applied, Fix, NoRoute, NothingToDo, Tried
from gemmgui.fixes.journal import Journal
from gemmgui.fixes.registered_kernel import RegisteredKernel, register
from gemmgui.fixes.repair import RepairPackages, package_versions
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import joined, msg
from gemmgui.model.choices import Choices
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer, Report
from gemmgui.system.paths import same_folder
from gemmgui.system.processes import capture, user_variables
from gemmgui.system.text import decode

_PACKAGE = "ipykernel"
_ASK_FOR_THE_FOLDER = """import json, ipykernel
from jupyter_core.paths import jupyter_data_dir
print("@gemmgui", json.dumps(jupyter_data_dir()))"""
_PATIENCE_SECONDS = 120


@dataclass(frozen=True, kw_only=True)
class JupyterKernel(Fix):
    id = FixId.JUPYTER_KERNEL
    cures = ()  # the user asks for it
    tried = Tried.NEVER
    options = ("mirror",)

    name: str
    repair: RepairPackages | None  # that adds ipykernel, if the environment lacks it

    @staticmethod
    def leaves() -> tuple[type[Change], ...]:
        return (RegisteredKernel,)

    @classmethod
    def propose(cls, situation: Situation) -> list[JupyterKernel]:
        if _PACKAGE in package_versions(situation):
            return [cls(name=situation.environment.name, repair=None)]
        repair = RepairPackages.providing([_PACKAGE], situation)
        return [cls(name=situation.environment.name, repair=repair)] if repair else []

    @classmethod
    def choose(cls, situation: Situation, choices: Choices, test: Callable[[], Report]) -> Fix:
        for kernel in Journal().changes(RegisteredKernel):
            if kernel.is_complete and same_folder(kernel.prefix, situation.environment.prefix):
                raise NothingToDo("affects.kernel", name=kernel.name)
        return super().choose(situation, choices, test).with_choices(choices)

    def with_choices(self, choices: Choices) -> JupyterKernel:
        return replace(self, repair=self.repair and self.repair.with_choices(choices))

    @property
    def offer(self) -> Offer:
        change = msg("change.jupyter-kernel", name=self.name)
        if not self.repair:
            return self._offer(change=change)
        repair = self.repair.offer
        return self._offer(change=joined("both.sentences", [change, repair.change]), cost=repair.cost)

    def apply(self, environment: Environment, observer: Observer) -> Applied:
        done = self.repair.apply(environment, observer) if self.repair else Applied(environment)
        command = [environment.python, "-B", "-c", _ASK_FOR_THE_FOLDER]
        status, output, errors = capture(command, user_variables(), _PATIENCE_SECONDS, observer.cancel)
        if status != 0:
            raise NoRoute("error.kernel", error=decode(errors).strip().rpartition("\n")[2])
        register(environment, Path(json.loads(output.split(b"@gemmgui")[-1].splitlines()[0]), "kernels"))
        return done._replace(notes=(*done.notes, msg("select.jupyter", name=self.name)))
