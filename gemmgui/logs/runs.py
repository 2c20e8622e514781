"""A paste is often several runs. Only the last one counts, since an earlier error may have been mended."""

from collections.abc import Iterator

from gemmgui.model.known_error import KnownError
from gemmgui.model.log import Kind, Sighting
from gemmgui.model.signs import GPU_FAILURES, Sign

_ERRORS = (Sign.CODE_ERROR, Sign.PLAIN_ERROR, Sign.DATA_ERROR)
_FAILURES = (*_ERRORS, *GPU_FAILURES, Sign.TRACEBACK)
_FRAMEWORKS = (Sign.TENSORFLOW, Sign.PYTORCH, Sign.JAX)
# What an earlier run tells of the machine still holds, unless the last run says it afresh.
_LASTING = (
    Sign.WINDOWS, Sign.WINDOWS_NAMED, Sign.LINUX, Sign.LINUX_NAMED, Sign.TENSORFLOW_VERSION,
    Sign.PYTHON_VERSION, Sign.DRIVER_VERSION, Sign.CARD, Sign.CARD_NAME, Sign.SMI_ROW, Sign.PACKAGE_PATH,
    Sign.INTERPRETER,
)  # fmt: skip
_NO_GPU = (Sign.GPU_SKIPPED, Sign.NO_DEVICE, Sign.NO_GPU_LISTED, Sign.DRIVER_INSUFFICIENT)
_GPU_FOUND = (Sign.DEVICE_CREATED, Sign.GPU_LISTED)
# A run can end in these with no traceback.
_TROUBLES = (*_NO_GPU, Sign.NATIVE_ABORT, Sign.CUDNN_MISMATCH, Sign.OTHER_ERROR)
# In characters.
_LAST_WORDS = 50  # which hold the exit code
_LINE = 160
_SHORT_TRACEBACK = 2500


def last_run(sightings: list[Sighting], is_one_run: bool) -> tuple[list[Sighting], int]:
    """What the last run showed, and how many runs came before it."""
    sightings = _without_errors_at_exit(sightings)
    starts = [] if is_one_run else list(_starts_of_later_runs(sightings))
    while starts and not _replaces_the_earlier(sightings, starts[-1]):
        starts.pop()
    if not starts:
        return sightings, 0
    last = [each for each in sightings if each.position >= starts[-1]]
    said = {each.kind for each in last}
    lasting = {*_LASTING, *(() if said & set(_FRAMEWORKS) else _FRAMEWORKS)} - said
    return [each for each in sightings if each.kind in lasting] + last, len(starts)


def _is_failure(kind: Kind) -> bool:
    return kind in _FAILURES or (isinstance(kind, KnownError) and kind.is_specific)


def _starts_of_later_runs(sightings: list[Sighting]) -> Iterator[int]:
    """Where a run may begin after trouble: at a sign of a start, after an end, or at a fresh traceback."""
    had_trouble = had_traceback = False
    explained_until, ended_at = -1, None
    for each in sightings:
        is_fresh = each.kind is Sign.TRACEBACK and each.position > explained_until
        is_past_end = ended_at is not None and (
            each.position > ended_at + _LAST_WORDS or each.kind in _FAILURES
        )
        is_a_start = each.kind in (Sign.PROMPT, Sign.RUN_START) or is_past_end
        if (had_trouble and is_a_start) or (is_fresh and had_traceback):
            yield each.position
            had_trouble = had_traceback = False
        if each.kind is Sign.SAME_RUN:
            explained_until = each.position + _LINE
        ended_at = each.position if each.kind is Sign.RUN_END else None if is_past_end else ended_at
        had_traceback |= is_fresh
        had_trouble |= _is_failure(each.kind) or each.kind in _TROUBLES


def _replaces_the_earlier(sightings: list[Sighting], start: int) -> bool:
    """Whether what follows this start is a run with a result of its own.

    A look at the machine, such as nvidia-smi, is none, and nor is a launcher's word that its child has
    failed. A program that found no GPU goes on, and its workers announce themselves as a new run would.
    """
    earlier = {each.kind for each in sightings if each.position < start}
    later = {each.kind for each in sightings if each.position >= start} - {Sign.TRACEBACK, Sign.OTHER_ERROR}
    if Sign.AFTERMATH in later:
        return False
    if any(map(_is_failure, earlier)) or earlier.isdisjoint(_NO_GPU):
        endings = {Sign.PROGRESS, *_TROUBLES} - {Sign.NO_GPU_LISTED}
        return any(kind in endings or _is_failure(kind) for kind in later)
    was_started_anew = Sign.PROMPT in later or Sign.RUN_END in earlier
    return not later.isdisjoint(_GPU_FOUND) or (
        was_started_anew and any(kind in _TROUBLES or _is_failure(kind) for kind in later)
    )


def _without_errors_at_exit(sightings: list[Sighting]) -> list[Sighting]:
    """Drops the errors that Python ignores as it shuts down, as those of 1.x's sessions often are."""
    kept, ignoring_until = [], -1
    for each in sightings:
        is_ignored = each.position < ignoring_until
        if each.kind is Sign.AT_EXIT:
            ignoring_until = each.position + _SHORT_TRACEBACK
        elif is_ignored and each.kind in _ERRORS:
            ignoring_until = -1
        elif not is_ignored or each.kind not in (Sign.TRACEBACK, Sign.FRAME, Sign.OTHER_ERROR):
            kept.append(each)
    return kept
