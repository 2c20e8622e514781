"""Adds the rehearsal's calls to the syntax tree of the program's own code. Every line keeps its number."""

import ast
import builtins
import re
import sys
import types

from . import native_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

_HELPERS = "_gemmgui_"  # a builtin, so that no namespace of the program's gains a name
_COMPILES_BYTECODE = re.compile("jit|vectorize|stencil")  # as Numba does, which could not compile our calls
_DEEPEST_TREE = 10000


def _helper(name: str, at: "Any", *arguments: "Any") -> "Any":
    """A call of one of our functions. Each argument is a node, or a plain value."""
    nodes = [each if isinstance(each, ast.AST) else _expression(repr(each), at) for each in arguments]
    call = _expression("{}.{}()".format(_HELPERS, name), at)
    call.args = nodes
    return call


def _expression(text: str, at: "Any") -> "Any":
    expression = ast.parse(text, mode="eval").body
    for node in ast.walk(expression):
        ast.copy_location(node, at)
    return expression


def _last_name(node: "Any") -> str:
    """Of what is called, or named: "fit" for `model.fit(x)`."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _nodes_to_change(tree: "Any") -> "Iterator[Any]":
    """Without recursion, since a long chain of `elif` is a very deep tree."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    compiled = {
        _last_name(each)
        for call in calls
        if _COMPILES_BYTECODE.search(_last_name(call))
        for each in call.args
    }
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        decorators = "".join(map(_last_name, getattr(node, "decorator_list", ())))
        if not (
            isinstance(node, ast.FunctionDef)
            and (node.name in compiled or _COMPILES_BYTECODE.search(decorators))
        ):
            waiting.extend(ast.iter_child_nodes(node))
            yield node


def _guard_paths(call: "Any") -> None:
    name = _last_name(call)
    may_write = bool(native_files.MAY_WRITE.search(name))
    if (may_write or native_files.MAY_READ.search(name)) and (call.args or call.keywords):
        call.func = _helper("with_paths_redirected", call, call.func, may_write)


def instrument(tree: "Any") -> "Any":
    for node in list(_nodes_to_change(tree)):
        if isinstance(node, ast.Call):
            _guard_paths(node)
    return tree


def compile_instrumented(source: "Any", file: str) -> "Any":
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _DEEPEST_TREE))
    try:
        tree = compile(source, file, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        return compile(instrument(tree), file, "exec", dont_inherit=True)
    finally:
        sys.setrecursionlimit(limit)


def install() -> None:
    vars(builtins)[_HELPERS] = types.SimpleNamespace(with_paths_redirected=native_files.with_paths_redirected)
