"""A CUDA or cuDNN file of the wrong version was loaded."""

import re
from collections.abc import Iterator

from gemmgui.diagnosis.advice import install_cuda
from gemmgui.diagnosis.case import Case, LiveCase, LogCase
from gemmgui.diagnosis.readings import (
    StartFailure,
    had_room_to_start,
    missing_files,
    routine_failed,
    start_failure,
)
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import Message, msg
from gemmgui.logs.facts import cudnn_version
from gemmgui.machine.compatibility import TURING, known_bad, version
from gemmgui.model.finding import Clue, Strength, advice
from gemmgui.model.ids import Cause, FixId, Link
from gemmgui.model.signs import MATHS_FAILURES, Sign

_TALL = 65535  # rows, past which several cuBLAS releases have failed


def _evidence(case: Case) -> Iterator[Message]:
    if isinstance(case, LiveCase):
        for library in case.setup.installation.libraries:
            if library.found and re.search("cublas(?!Lt)|cudnn", library.name):
                yield msg("evidence.library-found", name=library.name, path=library.found)
        if case.cuda_check:
            yield case.cuda_check.summary


RULES = Rules(
    cause=Cause.LIBRARY_MISMATCH,
    breaks=Link.CUDA,
    explains_away=[Cause.LIBRARY_MISSING, Cause.MEMORY_PREALLOCATED, Cause.OUT_OF_MEMORY],
    steps=install_cuda,
    evidence=_evidence,
)


def _inferred(case: Case, *signs: Sign) -> Clue:
    return Clue(
        summary=msg("mismatch.inferred"), lines=case.log.lines(*(signs or MATHS_FAILURES)), is_vague=True
    )


@RULES.clue(Strength.PROOF, Case)
def tensorflow_refused_its_cudnn(case: Case) -> Clue | None:
    for refusal in case.log.all(Sign.CUDNN_MISMATCH):
        summary, steps = msg("mismatch.plain"), install_cuda(case)
        if refusal.values:
            found, needed = map(cudnn_version, refusal.values)
            summary = msg("mismatch.cudnn", found=found, needed=needed)
            steps = advice("step.install-cudnn", found=found, needed=needed), *steps[:2]
        return Clue(summary=summary, lines=case.log.lines(Sign.CUDNN_MISMATCH), steps=steps)
    return None


@RULES.clue(Strength.PROOF, LiveCase)
def other_copies_cured_it(case: LiveCase) -> Clue | None:
    lacks_a_file = missing_files(case.log) or case.files_not_found
    if not case.cured_by(FixId.LIBRARY_PATH) or not case.failed_on_gpu or lacks_a_file:
        return None
    return Clue(summary=msg("mismatch.plain"), lines=case.log.lines(*MATHS_FAILURES))


@RULES.clue(Strength.STRONG, Case)
def cudnn_has_dropped_this_card(case: Case) -> Clue | None:
    cudnn = case.log.cudnn or case.installed("nvidia-cudnn-cu12")
    known = known_bad(Cause.LIBRARY_MISMATCH, cudnn=cudnn, capability=case.gpu.capability)
    if not known or not case.failed_on_gpu:
        return None
    return Clue(summary=msg(f"known.{known}"), lines=case.log.lines(*MATHS_FAILURES))


@RULES.clue(Strength.FAIR, Case)
def cudnn_did_not_start_with_memory_to_spare(case: Case) -> Clue | None:
    return _inferred(case, Sign.DNN_HANDLE, Sign.FREE_AT_HANDLE) if had_room_to_start(case.log) else None


@RULES.clue(Strength.WEAK, Case)
def maths_routine_failed(case: Case) -> Clue | None:
    return _inferred(case) if routine_failed(case.log) else None


@RULES.clue(Strength.FAINT, Case)
def routine_failed_on_an_older_card(case: Case) -> Clue | None:
    """Such a card is no newer than any CUDA in use, which leaves the library as the suspect."""
    return maths_routine_failed(case) if () < version(case.gpu.capability) < TURING else None


@RULES.clue(Strength.WEAK, Case)
def library_did_not_start(case: Case) -> Clue | None:
    return _inferred(case) if start_failure(case.log) is StartFailure.UNCLEAR else None


@RULES.clue(Strength.FAINT, Case)
def only_a_tall_product_failed(case: Case) -> Clue | None:
    is_tall = not case.log.has(Sign.BLAS_HANDLE) and any(max(shape) > _TALL for shape in case.log.shapes)
    return library_did_not_start(case) if is_tall else None


@RULES.clue(Strength.FAINT, LogCase)
def some_files_loaded_and_others_did_not(case: LogCase) -> Clue | None:
    return _inferred(case, Sign.MISSING) if missing_files(case.log) and case.log.has(Sign.OPENED) else None
