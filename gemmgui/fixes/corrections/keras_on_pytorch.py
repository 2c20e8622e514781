"""keras-on-pytorch: runs one Keras 3 program on PyTorch, where TensorFlow cannot use the card."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, replace

from gemmgui.fixes.abilities import NeedsPackages
from gemmgui.fixes.corrections.correction import Correction, first_line_where
from gemmgui.fixes.corrections.update_code import UpdateCode
from gemmgui.fixes.repair import has_usable_pytorch, package_versions
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine import pytorch_builds, recipes
from gemmgui.machine.compatibility import BLACKWELL, FIRST_WITH_KERAS_3, capability_of, version
from gemmgui.model.ids import Cause, FixId, Framework, System
from gemmgui.model.log import LogFacts
from gemmgui.model.program import Edit
from gemmgui.model.report import Offer
from gemmgui.project.keras_backends import lines_that_need_tensorflow, needs_keras_3
from gemmgui.project.needs import own_module_names
from gemmgui.project.project import Project

_CHOOSE_PYTORCH = 'import os; os.environ["KERAS_BACKEND"] = "torch"  # Keras trains with PyTorch'
_KEEP_TENSORFLOW_OFF = 'import tensorflow; tensorflow.config.set_visible_devices([], "GPU")'


@dataclass(frozen=True, kw_only=True)
class KerasOnPytorch(Correction, NeedsPackages):
    id = FixId.KERAS_ON_PYTORCH
    frameworks = (Framework.TENSORFLOW,)
    cures = (Cause.GPU_TOO_NEW, Cause.GPU_TOO_OLD, Cause.CPU_ONLY_BUILD)

    line: int  # before which Keras cannot have been imported
    tensorflow_sees_the_card: bool
    has_pytorch: bool

    @classmethod
    def suits_log(cls, log: LogFacts) -> bool:
        cards = (version(gpu.capability or capability_of(gpu.name)) for gpu in log.gpus)
        is_out_of_reach = log.system is System.WINDOWS or any(each >= BLACKWELL for each in cards)
        return is_out_of_reach and version(log.tensorflow) >= FIRST_WITH_KERAS_3

    @classmethod
    def propose(cls, situation: Situation) -> list[KerasOnPytorch]:
        project = _program_of_keras_3(situation)
        line = project and _first_import_of_keras(project)
        if not project or not line or cls.why_not(situation):
            return []
        return [
            cls(
                sources=(project.entry,),
                line=line,
                tensorflow_sees_the_card=not situation.build.is_surely_cpu_only,
                has_pytorch=has_usable_pytorch(situation),
            )
        ]

    @classmethod
    def why_not(cls, situation: Situation) -> Message | None:
        """All of it is read from the program and the tables, before any download."""
        if not (project := _program_of_keras_3(situation)):
            return None
        for source, line in lines_that_need_tensorflow(project):
            return msg("note.needs-tensorflow", place=source.place_of_line(line))
        machine, python = situation.machine, situation.environment.python_version
        if not pytorch_builds.choose(situation.gpu, machine.system, machine.driver, python):
            return pytorch_builds.why_none(situation.gpu, machine.system, machine.driver)
        is_asked_for = situation.setup.framework is Framework.PYTORCH
        return (
            msg("note.tensorflow-first")
            if _other_tensorflow_serves(situation, project) and not is_asked_for
            else None
        )

    @property
    def lacks(self) -> tuple[str, ...]:
        return () if self.has_pytorch else (Framework.PYTORCH.module,)

    def with_packages(self, situation: Situation) -> KerasOnPytorch | None:
        return replace(self, has_pytorch=True) if has_usable_pytorch(situation) else None

    @property
    def edits(self) -> tuple[Edit, ...]:
        start, end = self.source.line_span(self.line)[0], "\r\n" if "\r\n" in self.source.text else "\n"
        lines = [_CHOOSE_PYTORCH, *([_KEEP_TENSORFLOW_OFF] if self.tensorflow_sees_the_card else [])]
        return (Edit(self.source.path, start, start, end.join(lines) + end, msg("edit.on-pytorch")),)

    @property
    def offer(self) -> Offer:
        return self._offer(change=msg("change.keras-on-pytorch"), changes=self.changed_lines)


def _program_of_keras_3(situation: Situation) -> Project | None:
    project = situation.being_cured
    if not project or not any("keras" in source.text for source in project.sources):
        return None
    has_keras_3 = version(package_versions(situation).get("keras")) >= (3,)
    return project if has_keras_3 and not _needs_keras_2(situation, project) else None


def _needs_keras_2(situation: Situation, project: Project) -> bool:
    """Whether it uses that, or no rewrite could bring it to Keras 3."""
    if "tf_keras" in project.needs.modules or project.habits.graphs:
        return True
    updates = [fix for fix in situation.so_far if isinstance(fix, UpdateCode)]
    best = next(iter(updates or (UpdateCode.propose(situation) if project.written_for.year else ())), None)
    return bool(best and best.update.keras_2 and (updates or not best.update.is_a_guess))


def _other_tensorflow_serves(situation: Situation, project: Project) -> bool:
    machine = situation.machine
    recipe = recipes.choose(situation.gpu, machine.system, machine.driver, situation.tensorflow)
    if not recipe or version(recipe.tensorflow) < (2, 10) or version(situation.gpu.capability) >= BLACKWELL:
        return False
    return version(recipe.tensorflow) >= FIRST_WITH_KERAS_3 or not needs_keras_3(project)


def _first_import_of_keras(project: Project) -> int | None:
    """The line of the first statement that may import it, even through a module of the program's own."""
    names = "|".join(map(re.escape, ["keras", "tensorflow", *own_module_names(project.entry)]))
    imports_it = re.compile(rf"(?m)^\s*(?:import|from) .*\b(?:{names})\b")
    return first_line_where(project.entry, lambda statement: imports_it.search(ast.unparse(statement)))
