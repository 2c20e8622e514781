"""Steps that several causes give: installing TensorFlow, a driver or CUDA."""

from gemmgui.diagnosis.case import Case, LiveCase
from gemmgui.diagnosis.commands import pip_install
from gemmgui.diagnosis.readings import missing_files
from gemmgui.diagnosis.remedies import shared
from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import capability_of, known_bad, last_driver_branch, table, version
from gemmgui.machine.named_release import FIRST_WITH_CUDA_WHEELS
from gemmgui.model.finding import Advice, advice, advice_to_run, in_order
from gemmgui.model.ids import Cause, System
from gemmgui.model.signs import Sign

_IN_WSL = """sudo apt update && sudo apt install -y python3-venv
python3 -m venv ~/tf && source ~/tf/bin/activate
python -m pip install "tensorflow[and-cuda]\""""
_KEPLER_BRANCH = 470
_FIRST_CUDA_IN_WHEELS = (12,)


def install_tensorflow(case: Case) -> tuple[Advice, ...]:
    """How to install it. Plain `pip install tensorflow` gives no GPU on Windows, and no CUDA anywhere."""
    if isinstance(case, LiveCase) and not case.has_card:
        return (pip_install(case, "tensorflow"),)
    if case.system is System.LINUX and case.may_have_tensorflow("2.15", "99"):
        return (pip_install(case, "tensorflow[and-cuda]"),)
    if case.system is System.WINDOWS:
        return in_order(advice("step.windows-needs-210"), *shared(case, "step.windows-210"))
    return shared(case, "step.tensorflow-with-cuda", "step.tensorflow-for-cpu")


def move_to_wsl(install_it: Advice) -> tuple[Advice, ...]:
    """Every step from installing WSL2 to running the program there."""
    return in_order(
        install_it,
        advice("step.wsl-restart"),
        advice_to_run(_IN_WSL, msg("step.wsl-tensorflow")),
        advice("step.wsl-run"),
    )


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
    return in_order(*steps, advice("step.restart"))


def install_cuda(case: Case) -> tuple[Advice, ...]:
    has_wheels = version(case.tensorflow, 2) >= FIRST_WITH_CUDA_WHEELS and case.system is not System.WINDOWS
    if isinstance(case, LiveCase):  # which has looked for the files itself, and has a fix that fetches them
        return _name_versions(case), advice("step.never-rename")
    if has_wheels:
        return _install_wheels(case), *shared(case, "step.unset-library-path")
    steps = [_install_with_conda(case) or _name_versions(case), _put_on_path(case)]
    if case.system is not System.WINDOWS and not () < version(case.cuda) < _FIRST_CUDA_IN_WHEELS:
        return *steps, *shared(case, "step.cuda-wheels")
    return (
        *steps,
        *(shared(case, "step.fresh-environment") if case.release else ()),
        advice("step.never-rename"),
    )


def _name_versions(case: Case) -> Advice:
    if build := case.release:
        return advice("step.install-cuda", cuda=build.cuda, cudnn=build.cudnn)
    return advice("step.install-this-cuda", cuda=case.cuda) if case.cuda else advice("step.install-matching")


def _install_with_conda(case: Case) -> Advice | None:
    """None for a CUDA that conda-forge lacks."""
    toolkit, cudnn = table("recipes")["conda_cuda"].get(case.cuda, (None, None))
    if not toolkit:
        return None
    missing = missing_files(case.log)
    has_toolkit = case.log.has(Sign.OPENED) and missing and all("cudnn" in name for name in missing)
    name = "step.install-only-cudnn" if has_toolkit else "step.install-named-cuda"
    return advice(name, cuda=case.cuda, cudnn=cudnn.partition("=")[2])


def _put_on_path(case: Case) -> Advice:
    searches_only_path = () < version(case.python) < (3, 8) or version(case.cuda) < (10, 1)
    if case.system is System.WINDOWS and not searches_only_path:
        return advice("step.cuda-dll-folder", cuda=case.cuda)
    return advice("step.cuda-on-path")


def _install_wheels(case: Case) -> Advice:
    """Installs CUDA with pip. Some releases cannot find that, and the one after each of them can."""
    major, minor = version(case.tensorflow, 2)
    purpose = msg("step.own-wheels")
    if known_bad(Cause.LIBRARY_MISSING, tensorflow=case.tensorflow):
        minor += 1
        purpose = msg("step.next-wheels", old=case.tensorflow, new=f"{major}.{minor}")
    return pip_install(case, f"tensorflow[and-cuda]=={major}.{minor}.*", purpose=purpose)
