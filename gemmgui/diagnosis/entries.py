"""Which entries of the catalogue apply to a case, and what each says as a clue."""

from gemmgui.diagnosis import mismatches
from gemmgui.diagnosis.case import Case, LiveCase, ProbeCase
from gemmgui.diagnosis.remedies import advice_from
from gemmgui.i18n.messages import msg
from gemmgui.logs.known_errors import KNOWN_ERRORS
from gemmgui.model.finding import Clue, Strength
from gemmgui.model.ids import Cause
from gemmgui.model.known_error import KnownError
from gemmgui.model.log import LogFacts
from gemmgui.model.signs import GPU_FAILURES, Sign

_OF_SOFTWARE = (Cause.NOT_A_GPU_PROBLEM, Cause.TENSORFLOW_BROKEN, Cause.OUT_OF_MEMORY)
_ERRORS = (Sign.CODE_ERROR, Sign.PLAIN_ERROR, Sign.DATA_ERROR)


def known_errors_in(case: Case) -> list[KnownError]:
    """The specific ones that the log shows. Failing those, one family, or else one warning or symptom."""
    shown = {each.kind for each in case.log.sightings}
    matching = [error for error in KNOWN_ERRORS if error in shown and _applies(error, case)]
    specific = [error for error in matching if error.is_specific and not _only_led_to(error, matching, case)]
    return specific or sorted(matching, key=lambda error: -error.strength)[:1]


def _only_led_to(error: KnownError, others: list[KnownError], case: Case) -> bool:
    """Whether a library met it while it was being imported, and then failed with an error of its own."""
    broken = [each for each in others if each.is_specific and each.cause is Cause.TENSORFLOW_BROKEN]
    is_followed = case.log.has(Sign.IMPORT_FAILED) and case.log.last(error) < case.log.last(*broken)
    return error.cause is Cause.NOT_A_GPU_PROBLEM and is_followed


def _applies(error: KnownError, case: Case) -> bool:
    log = case.log
    if error.can_be_survived and log.has(Sign.PROGRESS) and not case.import_failed:
        return False
    if error.cause is Cause.NOT_A_GPU_PROBLEM and isinstance(case, ProbeCase):
        return False
    if _is_the_programs_own(error, log) or _was_survived(error, case):
        return False
    if error.is_specific:
        return True
    if isinstance(case, LiveCase) and error.cause not in _OF_SOFTWARE:  # its trials know better
        return False
    if error.cause is Cause.NOT_A_GPU_PROBLEM and log.has(Sign.IMPORT_FAILED):
        return False
    return error.strength is not Strength.WEAK or _is_all_that_went_wrong(error, log)


def _was_survived(error: KnownError, case: Case) -> bool:
    """Whether the program trained on after it and reached its end, so that it was only a warning."""
    has_ended_well = isinstance(case, LiveCase) and case.run.passed
    trained_on = case.log.last(Sign.PROGRESS) > case.log.last(error)
    return error.cause is Cause.NOT_A_GPU_PROBLEM and error.is_specific and has_ended_well and trained_on


def _is_the_programs_own(error: KnownError, log: LogFacts) -> bool:
    """Whether an error that blames the framework for an old NumPy name came from the program's own line."""
    is_an_old_name = any(map(mismatches.alias_removed_from_numpy, log.lines(error)))
    blames_the_framework = error.cause is Cause.TENSORFLOW_BROKEN
    return blames_the_framework and is_an_old_name and mismatches.is_raised_by_own_line(log.excerpt)


def _is_all_that_went_wrong(error: KnownError, log: LogFacts) -> bool:
    other_errors = set(log.lines(*_ERRORS)) - set(log.lines(error))
    return not other_errors and not log.has(*GPU_FAILURES) and log.last(Sign.PROGRESS) < log.last(error)


def clue_from(error: KnownError, case: Case) -> Clue:
    package = error.package and " ".join(filter(None, [error.package, case.installed(error.package)]))
    return Clue(
        summary=msg(error.summary, package=package) if package else msg(error.summary),
        lines=case.log.lines(error),
        steps=advice_from(error.steps, case),
        fixable=False,
        calls_for=error.fixes,
        entry=error.id,
        is_of_host_memory=error.is_of_host_memory,
    )
