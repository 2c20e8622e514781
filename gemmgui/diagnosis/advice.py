"""Steps that several causes give."""

from packaging.requirements import Requirement

from gemmgui.diagnosis.case import Case, LiveCase
from gemmgui.machine.compatibility import capability_of, last_driver_branch, version
from gemmgui.model.finding import Advice, advice, advice_to_run
from gemmgui.model.ids import System
from gemmgui.system.shell import command_line

_KEPLER_BRANCH = 470
_FIRST_PYTHON_WITH_CUDA_WHEELS = (3, 9)
_CUDNN_ON_CONDA_FORGE = {"10.0": "7.6", "10.1": "7.6", "10.2": "7.6", "11.2": "8.1"}


def pip(case: Case, *arguments: str) -> Advice:
    python = case.setup.environment.python if isinstance(case, LiveCase) else "python"
    return advice_to_run(command_line([python, "-m", "pip", *arguments], case.system))


def pip_install(case: Case, *arguments: str) -> Advice:
    return pip(case, "install", *arguments)


def install_beside_tensorflow(case: Case, requirement: str, upgrade: bool = False) -> Advice:
    """Changes a package's version, but never to one that the installed TensorFlow refuses.

    A log does not say what its TensorFlow accepts, so it gets a command only for a cap.
    """
    wanted = Requirement(requirement)
    if not isinstance(case, LiveCase):
        is_cap = {each.operator for each in wanted.specifier} == {"<"} and not upgrade
        return (
            pip_install(case, requirement)
            if is_cap
            else advice("step.upgrade-within", package=wanted.name, requirement=requirement)
        )
    both = wanted.specifier
    python = {"python_version": ".".join(map(str, version(case.setup.environment.python_version, 2))) or "3"}
    for own in map(Requirement, case.setup.installation.requirements):
        if own.name.lower() == wanted.name and (not own.marker or own.marker.evaluate(python)):
            both &= own.specifier
            if both.is_unsatisfiable():
                return advice("step.no-common-version", own=f"{own.name}{own.specifier}", other=requirement)
    return pip_install(case, *(["--upgrade"] if upgrade else []), f"{wanted.name}{both}")


def install_tensorflow(case: Case) -> tuple[Advice, ...]:
    """`pip install tensorflow` brings no GPU support on Windows, and no CUDA anywhere."""
    if isinstance(case, LiveCase) and not case.has_card:
        return (pip_install(case, "tensorflow"),)
    if case.system is System.WINDOWS:
        return advice("step.windows-needs-210"), advice("step.windows-210")
    python = case.setup.environment.python_version if isinstance(case, LiveCase) else case.log.python
    if case.system is None or () < version(python) < _FIRST_PYTHON_WITH_CUDA_WHEELS:
        return (advice("step.tensorflow-with-cuda"),)
    return (pip_install(case, "tensorflow[and-cuda]"),)


def install_driver(case: Case) -> tuple[Advice, ...]:
    card = next(iter(case.machine.cards), None) if isinstance(case, LiveCase) else None
    gpu, capability = (card.name, capability_of(card.name)) if card else (case.gpu.label, case.gpu.capability)
    is_named = card.pci_id not in card.name if card else bool(case.gpu.name)
    system = "windows" if case.system is System.WINDOWS else "linux" if case.system else "any"
    steps = [advice(f"step.driver-{system}", gpu=gpu)]
    if case.system is System.WINDOWS and not is_named:
        steps = [advice("step.driver-detected")]
    if branch := last_driver_branch(capability):
        steps.append(advice("step.last-branch", gpu=gpu, branch=branch))
    if branch == _KEPLER_BRANCH and case.system is System.WINDOWS:
        steps.append(advice("step.kepler-laptop"))
    return (*steps, advice("step.restart"))


def install_cuda(case: Case) -> tuple[Advice, ...]:
    first = advice("step.install-this-cuda", cuda=case.cuda) if case.cuda else advice("step.install-matching")
    if build := case.release:
        first = advice("step.install-cuda", cuda=build.cuda, cudnn=build.cudnn)
    elif cudnn := _CUDNN_ON_CONDA_FORGE.get(case.cuda or ""):
        first = advice("step.install-named-cuda", cuda=case.cuda, cudnn=cudnn)
    if isinstance(case, LiveCase):  # which has looked for the files itself
        return first, advice("step.never-rename")
    may_use_wheels = case.system is not System.WINDOWS and not () < version(case.cuda) < (12,)
    return (
        first,
        advice("step.cuda-on-path"),
        advice("step.cuda-wheels" if may_use_wheels else "step.never-rename"),
    )
