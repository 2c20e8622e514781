"""What gpu-too-new and gpu-too-old both read: a card's generation against its build's."""

import re
from collections.abc import Iterator

from gemmgui.diagnosis.case import Case, LiveCase
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.compatibility import AMPERE, version
from gemmgui.model.ids import Cause, FixId
from gemmgui.model.log import LogFacts
from gemmgui.model.signs import MATHS_FAILURES, Sign

NO_CODE = (Sign.NO_KERNEL, Sign.UNKNOWN_ARCHITECTURE)
SYMPTOMS = (*MATHS_FAILURES, *NO_CODE, Sign.LAUNCH_FAULT)  # of a card that the build has no working code for


def _capability_from_pytorch(log: LogFacts) -> str | None:
    number = log.value(Sign.TORCH_ARCHITECTURE)
    return number and f"{number[:-1]}.{number[-1]}"


def capability(case: Case) -> str | None:
    return case.gpu.capability or case.log.value(Sign.COMPILING) or _capability_from_pytorch(case.log)


def may_be_of_another_card(case: Case) -> bool:
    """PyTorch warns of every card that it cannot use, and then uses the first."""
    return (
        isinstance(case, LiveCase) and len(case.machine.gpus) > 1 and not case.build.lacks_code_for(case.gpu)
    )


def pytorch_verdict(log: LogFacts) -> Cause | None:
    """Too new or too old, from PyTorch's list of the card's capability and all that it has code for."""
    for each in log.all(Sign.TORCH_ARCHITECTURE):
        card, oldest = int(each.values[0]), min(map(int, re.findall(r"\d+", each.values[1])))
        return Cause.GPU_TOO_OLD if card < oldest else Cause.GPU_TOO_NEW
    return None


def newer_card_explains_it(case: Case) -> bool:
    """An old CUDA on a Turing card shows as a cuBLAS error. On later cards it can show as anything."""
    is_symptom = version(case.gpu.capability) >= AMPERE or case.log.has(*SYMPTOMS)
    return bool(case.known_bad(Cause.GPU_TOO_NEW)) and is_symptom


def evidence_of(cause: Cause, case: Case) -> Iterator[Message]:
    if case.gpu.capability:
        yield msg("evidence.capability", gpu=case.gpu.label, capability=case.gpu.capability)
    if known := case.known_bad(cause):
        yield msg(f"known.{known}")
    if case.log.pause_seconds:
        yield msg("evidence.pause", seconds=case.log.pause_seconds)
    if (trial := case.trial_of(FixId.SELECT_GPU)) and trial.passed and trial.run.gpu:
        yield msg("evidence.other-gpu-passed", gpu=trial.run.gpu.label)
