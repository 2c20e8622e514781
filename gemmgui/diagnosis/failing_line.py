"""Finds the line of the user's own code that an error stopped at, and the lines around it."""

import re
from collections.abc import Sequence

from gemmgui.diagnosis.mismatches import final_traceback
from gemmgui.model.feeding import Place
from gemmgui.model.finding import Finding
from gemmgui.model.ids import Cause
from gemmgui.model.log import LogFacts
from gemmgui.model.program import FailingLine
from gemmgui.project.project import Project

_ABOVE, _BELOW, _LONGEST_LINE = 3, 2, 300


def failing_line(
    findings: Sequence[Finding], log: LogFacts, project: Project | None = None
) -> FailingLine | None:
    """There is one only if the first finding is in the program. Without the project, the log quotes it."""
    first = next(iter(findings), None)
    if not (first and first.cause is Cause.NOT_A_GPU_PROBLEM and log.user_file and log.user_line):
        return None
    if not (error := first.blamed_error or next(reversed(first.lines), None)):
        return None
    place, number = Place(log.user_file, log.user_line), log.user_line
    lines = [line[:_LONGEST_LINE] for line in project.lines_at(place)] if project else []
    if number > len(lines):
        return FailingLine(place=place.description, number=number, code=_quoted(log), error=error)
    return FailingLine(
        place=place.description,
        number=number,
        code=lines[number - 1],
        error=error,
        above=tuple(lines[max(0, number - 1 - _ABOVE) : number - 1]),
        below=tuple(lines[number : number + _BELOW]),
    )


def _quoted(log: LogFacts) -> str:
    """The line as Python's traceback shows it, or IPython's."""
    file, line = re.escape(log.user_file or ""), log.user_line
    frame = rf'(?m)File "{file}", line {line}\b.*\n {{4,}}(?!File ")(\S.*)|^-*> *{line} (.*)'
    found = [each[1] or each[2] or "" for each in re.finditer(frame, final_traceback(log.excerpt))]
    return found[-1].strip()[:_LONGEST_LINE] if found else ""
