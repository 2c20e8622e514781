"""Every fix, by its id."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from gemmgui.fixes import snippets
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.add_cuda import AddCuda
from gemmgui.fixes.clear_cache import ClearCache
from gemmgui.fixes.close_process import CloseProcess
from gemmgui.fixes.corrections.correction import Correction, files_corrected
from gemmgui.fixes.corrections.keras_on_pytorch import KerasOnPytorch
from gemmgui.fixes.corrections.own_modules import OwnModules
from gemmgui.fixes.corrections.smaller_batch import SmallerBatch
from gemmgui.fixes.corrections.unhide_gpu import UnhideGpu
from gemmgui.fixes.corrections.update_code import UpdateCode
from gemmgui.fixes.fix import Fix, Tried
from gemmgui.fixes.jupyter_kernel import JupyterKernel
from gemmgui.fixes.library_path import LibraryPath
from gemmgui.fixes.memory_growth import MemoryGrowth
from gemmgui.fixes.memory_limit import MemoryLimit
from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.other_environment import OtherEnvironment
from gemmgui.fixes.repair import RepairPackages
from gemmgui.fixes.select_gpu import SelectGpu
from gemmgui.fixes.tf1_mode import Tf1Mode
from gemmgui.fixes.use_cpu import UseCpu
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.finding import Finding
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer

# Of those that cure one cause, the earlier is tried and offered first.
_IN_ORDER: tuple[type[Fix], ...] = (
    CloseProcess,
    UnhideGpu,
    OwnModules,
    SmallerBatch,
    UpdateCode,
    KerasOnPytorch,
    MemoryGrowth,
    MemoryLimit,
    LibraryPath,
    AddCuda,
    Tf1Mode,
    RepairPackages,
    SelectGpu,
    ClearCache,
    OtherEnvironment,
    NewEnvironment,
    UseCpu,
    JupyterKernel,
)
FIXES: dict[FixId, type[Fix]] = {fix.id: fix for fix in _IN_ORDER}


def fixes_for(findings: Iterable[Finding]) -> list[type[Fix]]:
    """Those that cure these findings, in the findings' order."""
    found = (fix for each in findings for fix in FIXES.values() if fix.answers(each))
    return list(dict.fromkeys(found))


def fixes_in(offer: Offer) -> list[Fix]:
    return [each for each in offer.proposals if isinstance(each, Fix)]


def together(fixes: Sequence[Fix]) -> Offer:
    """One offer for fixes that are applied as one."""
    offer = reduce(_joined, (fix.offer for fix in fixes))
    # Changes to the program and pip's commands cannot be merged with the settings' snippets, and stand alone.
    apart = [fix for fix in fixes if fix.tried is Tried.ON_THE_PROGRAM or isinstance(fix, Downloadable)]
    return replace(offer, code="\n".join(filter(None, (fix.offer.code for fix in apart)))) if apart else offer


def files_touched_by(offer: Offer, environment: Environment) -> list[Message]:
    corrections = [fix for fix in fixes_in(offer) if isinstance(fix, Correction)]
    others = (
        each for fix in fixes_in(offer) if fix not in corrections for each in fix.files_touched(environment)
    )
    return list(dict.fromkeys([*files_corrected(corrections), *others]))


def _joined(first: Offer, second: Offer) -> Offer:
    return Offer(
        fixes=first.fixes + second.fixes,
        title=msg("both.titles", first=first.title, second=second.title),
        change=msg("both.sentences", first=first.change, second=second.change),
        cost=msg("both.sentences", first=first.cost, second=second.cost),
        code=snippets.together(first.code, second.code),
        changes=first.changes + second.changes,
        gpu=first.gpu or second.gpu,
        is_downloaded=first.is_downloaded or second.is_downloaded,
        proposals=first.proposals + second.proposals,
    )
