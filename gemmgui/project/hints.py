"""Reads a script and its PyCharm run configuration for what hides the GPU or defeats a fix."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gemmgui.i18n.messages import msg
from gemmgui.machine.visibility import VISIBLE
from gemmgui.model.hint import Assignment, Hint
from gemmgui.project.run_configurations import configured_variables
from gemmgui.project.source import Source
from gemmgui.project.statements import Statement

_VARIABLES = (VISIBLE, "CUDA_DEVICE_ORDER", "TF_FORCE_GPU_ALLOW_GROWTH", "TF_MIN_GPU_MULTIPROCESSOR_COUNT")
# Calls to TensorFlow, as `ast.unparse` writes them. Each has the message `hint.<name>`.
_TURN_GPU_OFF = {
    "no-gpu-count": r"device_count=\{[^}]*'GPU': 0",
    "no-visible-devices": r"set_visible_devices\(\[\]",
}
_DEFEAT_A_FIX = {
    "growth-off": r"allow_growth ?= ?False|set_memory_growth\(.*False",
    "fraction": r"per_process_gpu_memory_fraction ?= ?(1|0\.9)",
    "cpu-device": r"tf\.device\('/?(device:)?(cpu|CPU):0",
}


def hints_in(source: Source) -> tuple[Hint, ...]:
    """The lines that set GPU variables, in the order that they take effect."""
    script, statements = source.path, source.statements
    hints = [
        replace(_sets(file, line, Assignment(name=name, value=value)), in_run_configuration=True)
        for file, line, name, value in configured_variables(script)
        if name in _VARIABLES
    ]
    imported = False
    for statement in statements:
        imported = imported or _imports_a_framework(statement.node)
        for name, value, only_if_unset in _changes_to_variables(statement.node):
            if name not in _VARIABLES:
                continue
            if value is not None and statement.is_certain:
                known = Assignment(name=name, value=value, after_import=imported, only_if_unset=only_if_unset)
                hints.append(_sets(script, statement.line, known))
                continue
            hints = hints if only_if_unset else [_no_longer_certain(hint, name) for hint in hints]
            message = msg("hint.uncertain-variable", file=script.name, line=statement.line, name=name)
            hints.append(Hint(file=str(script), line=statement.line, message=message))
        hints += _calls(script, statement)
    is_meant = runs_keras_on_pytorch(source)  # which keeps TensorFlow off the card
    return tuple(each for each in hints if not (each.turns_gpu_off and is_meant))


def _imports_a_framework(node: ast.AST) -> bool:
    is_import = isinstance(node, ast.Import | ast.ImportFrom)
    return is_import and bool(re.search(r"\b(tensorflow|keras|torch)\b", ast.unparse(node)))


def _text(node: ast.expr | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _is_environ(node: ast.expr) -> bool:
    return ast.unparse(node).split(".")[-1] == "environ"


def _changes_to_variables(node: ast.AST) -> Iterator[tuple[str | None, str | None, bool]]:
    """Each variable's name, its new value if that is plain text, and whether it is set only if unset."""
    match node:
        case ast.Assign(targets=targets) | ast.Delete(targets=targets):
            for target in targets:
                if isinstance(target, ast.Subscript) and _is_environ(target.value):
                    yield (
                        _text(target.slice),
                        _text(node.value) if isinstance(node, ast.Assign) else None,
                        False,
                    )
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner, attr=method), args=args) as call):
            name, value = [*map(_text, args), None, None][:2]
            if method == "putenv" or (_is_environ(owner) and method == "setdefault"):
                yield name, value, method == "setdefault"
            elif _is_environ(owner) and method == "pop":
                yield name, None, False
            elif _is_environ(owner) and method == "update":
                yield from ((each.arg, _text(each.value), False) for each in call.keywords)
                for table in (each for each in args if isinstance(each, ast.Dict)):
                    yield from (
                        (_text(k), _text(v), False) for k, v in zip(table.keys, table.values, strict=True)
                    )


def _sets(file: Path, line: int, assignment: Assignment) -> Hint:
    kind = "late-variable" if assignment.after_import else "variable"
    message = msg(f"hint.{kind}", file=file.name, line=line, name=assignment.name, value=assignment.value)
    return Hint(file=str(file), line=line, message=message, assignment=assignment)


def _no_longer_certain(hint: Hint, name: str) -> Hint:
    """A value that a later line may replace. A run configuration's is still given to the program."""
    is_replaced = hint.assignment and hint.assignment.name == name and not hint.in_run_configuration
    return replace(hint, assignment=None) if is_replaced else hint


def _calls(script: Path, statement: Statement) -> Iterator[Hint]:
    node = statement.node
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    text = ast.unparse(node)
    for kind, pattern in (_TURN_GPU_OFF | _DEFEAT_A_FIX).items():
        if re.search(pattern, text):
            message = msg(f"hint.{kind}", file=script.name, line=statement.line)
            turns_off = kind in _TURN_GPU_OFF and statement.is_certain
            yield Hint(file=str(script), line=statement.line, message=message, turns_gpu_off=turns_off)


def runs_keras_on_pytorch(source: Source) -> bool:
    changes = (each for statement in source.statements for each in _changes_to_variables(statement.node))
    return [value for name, value, _ in changes if name == "KERAS_BACKEND"][-1:] == ["torch"]
