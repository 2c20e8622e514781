"""The program asks for a device that is not there, or never asks for the GPU."""

import os

from gemmgui.diagnosis.case import Case, ProgramCase
from gemmgui.diagnosis.readings import gpus_offered
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import msg
from gemmgui.model.finding import Clue, Strength, advice, in_order
from gemmgui.model.ids import Cause, Link
from gemmgui.model.signs import Sign

RULES = Rules(
    cause=Cause.WRONG_DEVICE,
    breaks=Link.PROGRAM,
    explains_away=[Cause.LIBRARY_MISSING],
    steps=lambda case: [advice("step.change-device")],
    beyond_the_test=True,
)


def _refusal(case: Case) -> Clue:
    count = gpus_offered(case.log)
    summary = msg("wrong-device.named", device=case.log.value(Sign.DEVICE_REFUSED), count=count)
    return Clue(summary=summary, lines=case.log.lines(Sign.DEVICE_REFUSED), fixable=bool(count))


@RULES.clue(Strength.STRONG, Case)
def other_gpus_were_on_offer(case: Case) -> Clue | None:
    return _refusal(case) if gpus_offered(case.log) else None


@RULES.clue(Strength.WEAK, Case)
def no_gpu_was_on_offer(case: Case) -> Clue | None:
    """Weak, since the request is fair: the question is why there was no GPU."""
    return _refusal(case) if gpus_offered(case.log) == 0 else None


@RULES.clue(Strength.PROOF, ProgramCase)
def model_was_never_moved(case: ProgramCase) -> Clue | None:
    """PyTorch leaves a model on the CPU until the program moves it."""
    if not (place := case.run.unmoved_model):
        return None
    where = {"file": os.path.basename(place.file), "line": place.line}
    steps = in_order(advice("step.move-model", **where), advice("step.move-batches"))
    return Clue(summary=msg("unmoved.model", **where), steps=steps, fixable=False)
