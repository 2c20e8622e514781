"""The card is newer than any that this build has working code for."""

from collections.abc import Iterator
from dataclasses import replace

from gemmgui.diagnosis.advice import move_to_wsl
from gemmgui.diagnosis.case import Case, LogCase, ProbeCase
from gemmgui.diagnosis.generations import (
    NO_CODE,
    SYMPTOMS,
    capability,
    evidence_of,
    may_be_of_another_card,
    newer_card_explains_it,
    pytorch_verdict,
)
from gemmgui.diagnosis.readings import StartFailure, routine_failed, start_failure
from gemmgui.diagnosis.remedies import shared
from gemmgui.diagnosis.rules import Rules
from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import AMPERE, BLACKWELL, TURING, version
from gemmgui.model.finding import Advice, Clue, Strength, advice, advice_to_run
from gemmgui.model.ids import Cause, Link, System
from gemmgui.model.signs import Sign

_FIRST_THAT_MAY_SERVE_BLACKWELL = (2, 21)
_CONTAINER = "docker run --gpus all -it --rm -v .:/work -w /work nvcr.io/nvidia/tensorflow:{}-py3"


def _steps(case: Case) -> Iterator[Advice]:
    """The routes to a build for this card. An RTX 50 has none, and gets those that its owners report."""
    if version(capability(case)) < BLACKWELL:
        yield from shared(case, "step.newer-build")
        yield from _routes_for_1x(case) if _is_1x(case) else []
        yield from [] if capability(case) else [advice("step.rtx50-maybe")]
        return
    if case.system is System.WINDOWS:
        yield from move_to_wsl(advice("step.rtx50-wsl"))
    if version(case.tensorflow, 2) < _FIRST_THAT_MAY_SERVE_BLACKWELL:
        yield advice("step.rtx50-newest")
    yield advice_to_run(_CONTAINER.format("25.02-tf2"), msg("step.rtx50-container"))
    yield from shared(case, "step.rtx50-pytorch")


def _routes_for_1x(case: Case) -> Iterator[Advice]:
    yield advice_to_run(_CONTAINER.format("23.03-tf1"), msg("step.nvidia-1x"))
    yield from shared(case, "step.directml-1x")


def _is_1x(case: Case) -> bool:
    """Whether its release, or else a path or a wording in the log, is of TensorFlow 1.x."""
    if case.tensorflow:
        return version(case.tensorflow) < (2,)
    return case.log.has(Sign.CUDA10_ERA, Sign.BEFORE_2) or () < version(case.cuda) <= (10, 0)


RULES = Rules(
    cause=Cause.GPU_TOO_NEW,
    breaks=Link.TENSORFLOW,
    explains_away=[Cause.OUT_OF_MEMORY],
    steps=_steps,
    evidence=lambda case: evidence_of(Cause.GPU_TOO_NEW, case),
)
_COMPILING_SECONDS = 120
_YEAR_OF_RTX_30 = 2021  # the first in which they were common


def _named(case: Case) -> Clue:
    gpu, lines = case.gpu.label, case.log.lines(Sign.COMPILING, *SYMPTOMS)
    if case.cuda:
        return Clue(summary=msg("too-new.named", gpu=gpu, cuda=case.cuda), lines=lines)
    return Clue(summary=msg("too-new.card", gpu=gpu), lines=lines)


def _guess(case: Case) -> Clue | None:
    """A clue for a log that does not give both the card and the CUDA, so that the card may be too new."""
    card = version(capability(case))
    if isinstance(case, ProbeCase) or (card and (card < TURING or case.cuda)):
        return None
    return Clue(summary=msg("too-new.inferred"), lines=case.log.lines(*SYMPTOMS))


def _log_shows_bad_pair_failing(case: Case) -> bool:
    """Whether a pair from the table failed, or an Ampere card with the wording of CUDA 10 and older."""
    old_wording = not case.cuda and case.log.has(Sign.CUDA10_ERA, Sign.OLD_BLAS_WORDING)
    is_bad = case.known_bad(Cause.GPU_TOO_NEW) or (old_wording and version(capability(case)) >= AMPERE)
    failed = case.log.has(*SYMPTOMS) or (case.log.pause_seconds or 0) >= _COMPILING_SECONDS
    return bool(is_bad) and failed and not isinstance(case, ProbeCase)


@RULES.clue(Strength.PROOF, Case)
def pytorch_says_so(case: Case) -> Clue | None:
    if pytorch_verdict(case.log) is not Cause.GPU_TOO_NEW or may_be_of_another_card(case):
        return None
    return Clue(
        summary=msg("too-new.card", gpu=case.gpu.label), lines=case.log.lines(Sign.TORCH_ARCHITECTURE)
    )


@RULES.clue(Strength.PROOF, ProbeCase)
def known_bad_pair_failed_the_test(case: ProbeCase) -> Clue | None:
    has_other_cause = case.cured_by_memory_setting or case.run.was_busy or case.gpu.crowded
    is_shown = newer_card_explains_it(case) and case.failed_on_gpu and not has_other_cause
    return _named(case) if is_shown else None


@RULES.clue(Strength.STRONG, Case)
def known_bad_pair_failed(case: Case) -> Clue | None:
    lacked_memory = start_failure(case.log) is StartFailure.NO_MEMORY
    return _named(case) if _log_shows_bad_pair_failing(case) and not lacked_memory else None


@RULES.clue(Strength.FAIR, Case)
def known_bad_pair_lacked_memory(case: Case) -> Clue | None:
    """Memory is the cause that the log gives, and this one would show next."""
    lacked_memory = start_failure(case.log) is StartFailure.NO_MEMORY
    return _named(case) if _log_shows_bad_pair_failing(case) and lacked_memory else None


@RULES.clue(Strength.STRONG, Case)
def recent_card_has_no_code(case: Case) -> Clue | None:
    if version(capability(case)) < TURING:
        return None
    if isinstance(case, ProbeCase):  # which waits while the driver compiles, so that is no failure
        return _named(case) if case.log.has(*NO_CODE) and case.failed_on_gpu else None
    stopped = case.failed_on_gpu or not case.log.has(Sign.PROGRESS)
    return _named(case) if case.log.has(*NO_CODE, Sign.COMPILING) and stopped else None


def _gemm_failed_in_1x(case: Case) -> Clue | None:
    """A clue if it did so on a card that the log does not name, with no word of a lack of memory."""
    failed = case.log.has(Sign.OLD_BLAS_WORDING) and start_failure(case.log) is not StartFailure.NO_MEMORY
    clue = _guess(case) if failed and _is_1x(case) and not capability(case) else None
    return clue and replace(clue, evidence=(msg("evidence.tell-by-card"),))


@RULES.clue(Strength.FAIR, LogCase)
def gemm_failed_in_1x_since_the_rtx_30(case: LogCase) -> Clue | None:
    is_recent = int(case.log.value(Sign.YEAR) or 0) >= _YEAR_OF_RTX_30
    return _gemm_failed_in_1x(case) if is_recent else None


@RULES.clue(Strength.WEAK, LogCase)
def gemm_failed_in_1x_with_no_date(case: LogCase) -> Clue | None:
    """Whoever pastes it does so today, when most cards are too new for 1.x."""
    return None if case.log.has(Sign.YEAR) else _gemm_failed_in_1x(case)


@RULES.clue(Strength.WEAK, Case)
def unknown_card_has_no_code(case: Case) -> Clue | None:
    return _guess(case) if case.log.has(*NO_CODE) and not case.log.has(Sign.PROGRESS) else None


@RULES.clue(Strength.FAINT, Case)
def maths_routine_failed(case: Case) -> Clue | None:
    return _guess(case) if routine_failed(case.log) else None


@RULES.clue(Strength.FAINT, Case)
def routine_failed_before_cuda_11(case: Case) -> Clue | None:
    return _guess(case) if routine_failed(case.log) and version(case.cuda) < (11,) else None


@RULES.clue(Strength.FAINT, Case)
def start_failed_before_cuda_11(case: Case) -> Clue | None:
    is_unclear = start_failure(case.log) is StartFailure.UNCLEAR
    return _guess(case) if is_unclear and version(case.cuda) < (11,) else None


@RULES.clue(Strength.FAINT, Case)
def release_that_tutorials_pin(case: Case) -> Clue | None:
    """Tutorials still pin TensorFlow 1.13 to 1.15, and today's cards are newer than its CUDA 10.0."""
    is_pinned = case.log.has(Sign.CUDA10_ERA) and not case.log.has(Sign.BLAS_HANDLE, Sign.DNN_HANDLE)
    return start_failed_before_cuda_11(case) if is_pinned else None
