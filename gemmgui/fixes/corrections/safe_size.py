"""Searches for a batch size that fits, in few rehearsals."""

from collections.abc import Callable

from gemmgui.model.run import Run
from gemmgui.model.signs import Sign

_FIRST_CUT = 8  # a run that passes takes seconds, and one that does not waits 10 s more
_MOST_USED = 0.85  # of TensorFlow's memory, that still leaves room to spare


def safe_size(too_large: int, rehearse: Callable[[int], Run], is_too_large: Callable[[Run], bool]) -> int:
    """A power of two with room to spare that is at least half the largest that fits. Failing that, 1."""
    fails = 1 << (too_large - 1).bit_length()  # the least power of two that is known not to fit
    fits, is_roomy, size = 0, False, max(1, fails // _FIRST_CUT)
    while True:
        run = rehearse(size)
        if is_too_large(run):
            fails = size
        elif not (run.passed or run.failed_after_training or run.log.has(Sign.TENSOR_OOM)):
            return size  # another fault must be cured before a size can be judged
        else:
            fits, is_roomy = size, _has_room_to_spare(run)
        if is_roomy and fails <= 4 * fits:
            return fits
        if fails <= 2 * fits or fails == 1:
            return max(1, fits // 2)
        size = _halfway(fits, fails) if fits else max(1, fails // _FIRST_CUT)


def _has_room_to_spare(run: Run) -> bool:
    """Whether the run left enough memory unused. False where TensorFlow is too old to tell."""
    return bool(run.peak_mib and run.log.granted_mib and run.peak_mib <= _MOST_USED * run.log.granted_mib)


def _halfway(low: int, high: int) -> int:
    """The power of two halfway between two others, and nearer the one that passed."""
    return 1 << (low.bit_length() + high.bit_length()) // 2 - 1
