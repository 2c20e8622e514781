"""Tells whether training that was cut short could explain an error. Where in doubt, it could."""

import linecache
import os
import re
import traceback

from . import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OF_TOO_FEW_ROUNDS = (IndexError, ZeroDivisionError, AssertionError, StopIteration)
_MISSING_FILE = re.compile(
    "(?i)no such file|no file or directory|unable to (?:synchronously )?open file|file not found|"
    "does not exist|find any matching files|cannot find the (?:file|path)|valid checkpoint|when it is None|"
    "not (?:find|found).{0,20}(?:checkpoint|trained model)"
)
_OF_TRAINING = re.compile(r"(?i)\d|ckpt|checkpoint|model|weight|best|\.pth?$")
_WRONG_LENGTH = re.compile(
    "(?i)same (?:first dimension|length|size)|empty|at least one|length|inconsistent numbers|"
    "values to unpack|larger than population|larger sample|broadcast|cannot reshape|shape mismatch|"
    "zero-size|not in list"
)
_BUILDS_A_MODEL = re.compile(r"keras[/\\](?:src[/\\])?(?:layers|models|ops)[/\\]")


def own_places(error: BaseException) -> "list[dict[str, Any]]":
    """The lines of the program's own that it passed through, outermost first."""
    places, trace = [], error.__traceback__
    while trace:
        if record.is_the_programs(trace.tb_frame.f_code.co_filename):
            places.append({"file": trace.tb_frame.f_code.co_filename, "line": trace.tb_lineno})
        trace = trace.tb_next
    return places


def _code_of(places: "list[dict[str, Any]]") -> str:
    cells = {name for name in linecache.cache if name.startswith("Cell In[")}
    return "".join(
        line for file in cells.union(p["file"] for p in places) for line in linecache.getlines(file)
    )


def _is_set_on_a_condition(target: str, code: str) -> bool:
    """Whether an indented line assigns to this, which may be one that was never reached."""
    return bool(re.search(r"(?m)^[ \t]+[^#=\n]*{}[^=\n]*(?<![=!<>])=(?!=)".format(target), code))


def _is_plainly_an_input(error: BaseException, line: str, code: str) -> bool:
    """Whether the missing file is named by the line that reads it, and nowhere else."""
    named = (os.path.basename(each) for each in re.findall(r"""["']([^"']+\.\w+)["']""", line))
    return any(
        name in str(error) and code.count(name) == 1 and not _OF_TRAINING.search(name) for name in named
    )


def shortening_could_explain(error: BaseException) -> bool:
    if isinstance(error, SystemExit):
        return error.__context__ is None or shortening_could_explain(error.__context__)
    places, text = own_places(error), str(error)
    line, code = linecache.getline(places[-1]["file"], places[-1]["line"]) if places else "", _code_of(places)
    quoted = [re.escape(each) for each in re.findall(r"'(\w+)'", text)]
    if isinstance(error, FileNotFoundError) or _MISSING_FILE.search(text[:500]):
        return not isinstance(error, ImportError) and not _is_plainly_an_input(error, line, code)
    if isinstance(error, _OF_TOO_FEW_ROUNDS) or "NoneType" in text[:200]:
        return True
    if isinstance(error, KeyError):
        is_a_word = re.fullmatch(r"""["']\D+["']|.* .*""", text)
        return not is_a_word or any(
            _is_set_on_a_condition("['\"]" + each + "['\"]]", code) for each in quoted
        )
    if isinstance(error, (NameError, AttributeError)) and quoted:
        return _is_set_on_a_condition(r"\b" + quoted[-1] + r"\b", code)
    if _BUILDS_A_MODEL.search(traceback.extract_tb(error.__traceback__)[-1][0] if places else ""):
        return False
    is_the_programs_verdict = line.lstrip().startswith("raise ") and error.__context__ is None
    return is_the_programs_verdict or (
        isinstance(error, ValueError) and bool(_WRONG_LENGTH.search(text[:200]))
    )
