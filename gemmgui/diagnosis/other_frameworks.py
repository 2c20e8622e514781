"""Puts a finding about PyTorch or JAX in that framework's own words, with its own commands."""

import re
from dataclasses import replace

from gemmgui.diagnosis.case import Case, LiveCase
from gemmgui.diagnosis.commands import pip_install
from gemmgui.diagnosis.generations import capability
from gemmgui.i18n.messages import msg
from gemmgui.machine import pytorch_builds
from gemmgui.machine.compatibility import version
from gemmgui.model.finding import Advice, Finding, advice
from gemmgui.model.ids import Cause, Framework, System
from gemmgui.model.machine import Gpu

_OF_TENSORFLOW = re.compile(r"\btf\.|\bTF_|tensorflow|keras", re.IGNORECASE)
_OF_THE_OTHERS = re.compile("torch|jax", re.IGNORECASE)
_CURED_BY_ANOTHER_BUILD = (
    Cause.GPU_TOO_NEW,
    Cause.GPU_TOO_OLD,
    Cause.CPU_ONLY_BUILD,
    Cause.LIBRARY_MISSING,
    Cause.LIBRARY_MISMATCH,
    Cause.TENSORFLOW_BROKEN,
)
_OLDEST_FOR_JAX = (5, 2)
_GTX_10, _RTX_50 = "6.1", "12.0"


def in_own_words(finding: Finding, case: Case) -> Finding:
    if case.framework is Framework.TENSORFLOW:
        return finding
    summary = finding.summary.with_values(framework=case.framework.label)
    reworded = (each.with_values(framework=case.framework.label) for each in finding.evidence)
    evidence = tuple(each for each in reworded if not _is_only_for_tensorflow(each.english))
    steps = [step for step in finding.steps if not _is_only_for_tensorflow(step.text.english)]
    if not (finding.entry and steps):
        steps = _steps(finding.cause, case, steps)
    return replace(finding, summary=summary, evidence=evidence, steps=tuple(steps), framework=case.framework)


def _is_only_for_tensorflow(text: str) -> bool:
    return bool(_OF_TENSORFLOW.search(text)) and not _OF_THE_OTHERS.search(text)


def _steps(cause: Cause, case: Case, usual: list[Advice]) -> list[Advice]:
    is_pytorch = case.framework is Framework.PYTORCH
    if cause is Cause.OUT_OF_MEMORY:
        return [
            *usual[:1],
            advice("step.torch-less-memory" if is_pytorch else "step.jax-preallocate"),
            *usual[1:],
        ]
    if cause is Cause.DRIVER_TOO_OLD:
        return [*usual[:1], advice("step.build-for-driver"), *usual[1:]]
    if cause not in _CURED_BY_ANOTHER_BUILD:
        return usual
    steps = _install_pytorch(cause, case) if is_pytorch else _install_jax(case)
    may_be_shadowed = cause in (Cause.LIBRARY_MISSING, Cause.LIBRARY_MISMATCH)
    if may_be_shadowed and case.system is not System.WINDOWS:
        steps.insert(0, advice("step.unset-library-path"))
    return steps


def _install_pytorch(cause: Cause, case: Case) -> list[Advice]:
    """For a card that the log does not name, the build that serves most of those that the cause suggests."""
    card = capability(case)
    gpu = Gpu(capability=card or (_RTX_50 if cause is Cause.GPU_TOO_NEW else _GTX_10))
    system = case.system or System.WINDOWS  # whose builds come from the index that serves every system
    present = case.version if isinstance(case, LiveCase) else None
    builds = (
        pytorch_builds.choose(gpu, system, driver, case.python, present) for driver in (case.driver, None)
    )
    if not (build := next(filter(None, builds), None)):
        other_python = pytorch_builds.choose(gpu, system, None)
        return [
            advice("step.torch-other-python", python=other_python.pythons[0])
            if other_python
            else advice("step.torch-no-build")
        ]
    words = ["--force-reinstall", *build.requirements, *pytorch_builds.index_options(build.requirements)]
    steps = [pip_install(case, *words, purpose=msg("step.torch-build", cuda=build.cuda))]
    return steps if card else [*steps, advice("step.torch-for-your-card")]


def _install_jax(case: Case) -> list[Advice]:
    if () < version(capability(case)) < _OLDEST_FOR_JAX:
        return [advice("step.jax-no-build")]
    return [
        *([advice("step.jax-needs-wsl")] if case.system is System.WINDOWS else []),
        advice("step.install-jax"),
    ]
