"""Advice for the errors that beginners' own code raises, each in the terms of that very error."""

import ast
import ntpath
import re
from collections.abc import Iterator
from difflib import get_close_matches

from gemmgui.diagnosis.case import Case
from gemmgui.diagnosis.mismatches import final_traceback
from gemmgui.model.feeding import Place
from gemmgui.model.finding import Advice, advice

_PRINT_STATEMENT = r"""(?m)^\s+print +[\w"']"""
_SHAPE = r"[(\[][\w?, ]*[)\]]"
# The first that matches gives the message `slip.<name>`, whose values are the pattern's named groups.
_SLIPS = {
    "unset": r"local variable '(?P<name>\w+)'",
    "python-2-name": r"NameError: name '(?P<name>xrange|raw_input|unicode|basestring|long)' is not defined",
    "name": r"NameError: name '(?P<name>\w+)' is not defined",
    "library-name": r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)' \(.*-packages",
    "own-name": r"cannot import name '(?P<name>\w+)'",
    "none": r"'NoneType' object|unsupported operand.*'NoneType'",
    "attribute": r"'(?P<kind>[\w.]+)' (?:object )?has no attribute '(?P<name>\w+)'",
    "key": r"KeyError: (?P<key>.{1,80})",
    "axis": r"index (?P<index>-?\d+) is out of bounds for \w+ (?P<axis>\d+) with size (?P<size>\d+)",
    "indices": r"too many indices",
    "index": r"(?P<kind>list|tuple|string) (?:assignment )?index out of range",
    "zero": r"ZeroDivisionError",
    "keyword": r"unexpected keyword argument '(?P<name>\w+)'",
    "missing": r"(?P<call>[\w.]+)\(\) missing \d+ required \S+ arguments?: (?P<names>.{1,120})",
    "surplus": r"(?P<call>[\w.]+)\(\) takes .{1,40} but (?P<count>\d+) (?:was|were) given",
    "callable": r"'(?P<kind>\w+)' object is not callable",
    "whole": r"'(?:numpy\.)?float\d*' object cannot be interpreted as an integer|indices must be integers",
    "join": r"can only concatenate str|must be str, not",
    "operand": r"operand type\(s\) for (?P<sign>.{1,12}): '(?P<left>[\w.]+)' and '(?P<right>[\w.]+)'",
    "number": r"(?:could not convert string to float|invalid literal for int.*): (?P<text>.{1,60})",
    "unpack": r"values to unpack \(expected (?P<count>\d+)",
    "reshape": rf"cannot reshape array of size (?P<size>\d+) into shape (?P<shape>{_SHAPE})",
    "input": rf"expected shape=(?P<wanted>{_SHAPE}), found shape=(?P<given>{_SHAPE})",
    "shapes": rf"(?P<one>{_SHAPE}),? (?:and |vs\.? )?(?P<other>{_SHAPE})",
    "encoding": r"UnicodeDecodeError: '(?P<codec>[\w-]+)'",
    "indent": r"IndentationError|TabError",
    "character": r"SyntaxError: invalid (?:non-printable )?character",
    "print": r"Missing parentheses in call to 'print'",
    "syntax": r"SyntaxError",
    "assert": r"AssertionError",
    "denied": r"PermissionError",
    "recursion": r"RecursionError",
}


def is_of_the_language(error: str) -> bool:
    """Whether Python itself refuses the code, so that no other version of a package could help."""
    return bool(re.search(rf"SyntaxError|{_SLIPS['indent']}|{_SLIPS['python-2-name']}", error))


def is_gone_from_a_library(error: str) -> bool:
    """Whether a package lacks a name that is imported, which another version of it may have."""
    return bool(re.search(_SLIPS["library-name"], error))


def advice_for(error: str, case: Case) -> tuple[Advice, ...]:
    if error.startswith("SyntaxError") and re.search(_PRINT_STATEMENT, final_traceback(case.log.excerpt)):
        return (advice("slip.print"),)
    for name, pattern in _SLIPS.items():
        if found := re.search(pattern, error):
            return *_misspelling(found, case), advice(f"slip.{name}", **found.groupdict())
    search = advice("slip.search", error=error.replace("`", "'"))
    file, line = case.log.user_file, case.log.user_line
    if not (file and line):
        return (search,)
    if Place(file, line).cell:
        return advice("step.read-cell", line=line), search
    return advice("step.read-line", file=ntpath.basename(file), line=line), search


def _misspelling(found: re.Match[str], case: Case) -> Iterator[Advice]:
    """Names what the program defines, if that is nearly the name that it could not find."""
    if not case.project or not found[0].startswith("NameError"):
        return
    defined = {name for source in case.project.sources for node in source.nodes for name in _defined_by(node)}
    for meant in get_close_matches(found["name"], sorted(defined - {found["name"]}), n=1, cutoff=0.75):
        yield advice("slip.misspelt", name=found["name"], meant=meant)


def _defined_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.FunctionDef(name=name):
            return [name]
        case ast.ClassDef(name=name):
            return [name]
        case ast.alias(name=name, asname=other):
            return [other or name]
    return []
