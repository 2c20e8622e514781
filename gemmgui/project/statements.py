"""Lists a script's statements in the order that they run, and says which are certain to. It runs nothing."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_MAGIC = re.compile(r"(?m)^([ \t]*)(?:%(?:set_)?env +(\w+)[= ] *([^\r\n$]*?) *(?=\r|$)|[%!][^\r\n]*)")
_IS_MAIN = ("__name__ == '__main__'", "'__main__' == __name__")


class Statement(NamedTuple):
    """A simple statement, or what a `with` opens."""

    node: ast.stmt | ast.expr
    line: int
    is_certain: bool


def statements_of(source: str) -> list[Statement]:
    tree = parse(source)
    return list(_Walk().module(tree) if tree else _line_by_line(source))


def parse(source: str) -> ast.Module | None:
    """Takes a notebook's magics too, and keeps every line's number."""
    return _parse(source) or _parse(_MAGIC.sub(_magic_as_python, source))


def _parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _magic_as_python(found: re.Match[str]) -> str:
    """A magic as Python: `%env` is an assignment, and the others are nothing."""
    indent, name, value = found.groups()
    return f"{indent}environ[{name!r}] = {value!r}" if name else f"{indent}pass"


def _line_by_line(source: str) -> Iterator[Statement]:
    """The statements of a script that does not parse. Only a line that is not indented is certain."""
    for number, line in enumerate(re.split(r"\r\n?|\n", _MAGIC.sub(_magic_as_python, source)), 1):
        if tree := _parse(line.strip()):
            for node, _, is_certain in _Walk().module(tree):
                yield Statement(node, number, is_certain and not line[:1].isspace())


class _Walk:
    """Enters a function where it is first called. One that is never seen to be called may run or not."""

    def __init__(self) -> None:
        self._uncalled: dict[str, ast.FunctionDef] = {}

    def module(self, tree: ast.Module) -> Iterator[Statement]:
        yield from self._block(tree.body, True)
        while self._uncalled:
            yield from self._block(self._uncalled.popitem()[1].body, False)

    def _block(self, body: Sequence[ast.AST], is_certain: bool) -> Iterator[Statement]:
        for node in body:
            yield from self._node(node, is_certain)
            may_return = not isinstance(node, ast.FunctionDef | ast.ClassDef) and any(
                isinstance(inner, ast.Return) for inner in ast.walk(node)
            )
            is_certain = is_certain and not may_return

    def _node(self, node: ast.AST, is_certain: bool) -> Iterator[Statement]:
        if isinstance(node, ast.FunctionDef) and is_certain and node.name not in self._uncalled:
            self._uncalled[node.name] = node
        elif isinstance(node, ast.If) and ast.unparse(node.test) in _IS_MAIN:
            yield from self._block(node.body, is_certain)
        elif isinstance(node, ast.With):
            yield from (Statement(item.context_expr, node.lineno, is_certain) for item in node.items)
            yield from self._block(node.body, is_certain)
        elif inner := _statements_within(node):
            yield from self._block(inner, False)
        elif isinstance(node, ast.stmt):
            call = node.value if isinstance(node, ast.Expr | ast.Assign | ast.Return) else None
            if isinstance(call, ast.Call) and (function := self._uncalled.pop(ast.unparse(call.func), None)):
                yield from self._block(function.body, is_certain)
            yield Statement(node, node.lineno, is_certain)


def _statements_within(node: ast.AST) -> list[ast.AST]:
    """The statements of every branch, without recursion, since a chain of `elif` is a deep tree."""
    found: list[ast.AST] = []
    while isinstance(node, ast.If) and len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
        found, node = [*found, *node.body], node.orelse[0]
    kinds = ast.stmt | ast.excepthandler | ast.match_case
    return found + [each for each in ast.iter_child_nodes(node) if isinstance(each, kinds)]
