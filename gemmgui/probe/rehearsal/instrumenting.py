"""Adds the rehearsal's calls to the syntax tree of the program's own code. Every line keeps its number."""

import ast
import builtins
import re
import sys
import types

from . import loops, native_files, shortening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

_HELPERS = "_gemmgui_"  # a builtin, so that no namespace of the program's gains a name
_COMPILES_BYTECODE = re.compile("jit|vectorize|stencil")  # as Numba does, which could not compile our calls
_DEEPEST_TREE = 10000
_LOOPS = (ast.For, ast.While)
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)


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
    """The last part of what is called or named: "fit" for `model.fit(x)`."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _nodes_to_change(tree: "Any") -> "Iterator[Any]":
    """Walks the tree without recursion, since a long chain of `elif` is very deep."""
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


def _within(nodes: "list[Any]", but_not_in: "Any") -> "Iterator[Any]":
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, but_not_in):
            waiting.extend(ast.iter_child_nodes(node))


def _may_train(loop: "Any") -> bool:
    """Whether a loop may train. One that yields does not: its steps are those of the loop that it feeds."""
    kinds = {type(node) for node in _within([loop], _SCOPES)}
    return ast.Call in kinds and not kinds & {ast.Yield, ast.YieldFrom, ast.Await}


def _name_of(node: "Any", file: str) -> str:
    return "{}:{}:{}".format(file, node.lineno, node.col_offset)


def _is_periodic(test: "Any") -> bool:
    """Whether it reads `step % 100 == 0`, or `not step % 100`."""
    is_equality = isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)
    is_negation = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
    value = test.left if is_equality else test.operand if is_negation else None
    return isinstance(value, ast.BinOp) and isinstance(value.op, ast.Mod)


def _make_periodic_work_due(loop: "Any", file: str) -> None:
    def due(test: "Any") -> "Any":
        names = _name_of(loop, file), _name_of(test, file)
        return _helper("is_due", test, test, *names) if _is_periodic(test) else test

    for branch in [node for node in _within(loop.body, _SCOPES + _LOOPS) if isinstance(node, ast.If)]:
        if isinstance(branch.test, ast.BoolOp):
            branch.test.values = [due(each) for each in branch.test.values]
        else:
            branch.test = due(branch.test)


def _as_for_loop(loop: "Any", file: str) -> "Any":
    """The same `while`, as a `for` that can run out."""
    if any(isinstance(node, (ast.Break, ast.Continue)) for node in _within(loop.orelse, _SCOPES + _LOOPS)):
        return loop  # in the `for` they would belong to another loop
    changed = ast.parse("for {}.round in 0:\n if not 0: break".format(_HELPERS)).body[0]  # type: Any
    for node in ast.walk(changed):
        ast.copy_location(node, loop.test)
    ending = changed.body[0]
    ending.test.operand, ending.body = loop.test, loop.orelse + ending.body
    changed.iter = _helper("endless_rounds", loop.test, _name_of(loop, file))
    changed.body, changed.orelse = [ending, *loop.body], loop.orelse
    return changed


def _comprehension_in(node: "Any") -> "Any":
    """The comprehension in it, if that is gone through at once."""
    is_gathered = isinstance(node, ast.Call) and node.args and _last_name(node) in ("sum", "list", "tuple")
    if is_gathered and isinstance(node.args[0], ast.GeneratorExp):
        return node.args[0]
    return node if isinstance(node, ast.ListComp) else None


def _shorten_loops(nodes: "list[Any]", file: str) -> None:
    found = {node for node in nodes if isinstance(node, _LOOPS) and _may_train(node)}
    for loop in found:
        _make_periodic_work_due(loop, file)
        if isinstance(loop, ast.For):
            loop.iter = _helper("rounds", loop.iter, loop.iter, _name_of(loop, file))
    for comprehension in filter(None, map(_comprehension_in, nodes)):
        for clause in comprehension.generators if _may_train(comprehension) else ():
            if not getattr(clause, "is_async", False):
                clause.iter = _helper("rounds", clause.iter, clause.iter, "")
    blocks = [
        getattr(node, name, None) for node in reversed(nodes) for name in ("body", "orelse", "finalbody")
    ]
    for block in (each for each in blocks if isinstance(each, list)):  # the innermost first
        block[:] = [_as_for_loop(n, file) if isinstance(n, ast.While) and n in found else n for n in block]


def instrument(tree: "Any", file: str) -> "Any":
    nodes = list(_nodes_to_change(tree))
    if shortening.IS_ON:
        _shorten_loops(nodes, file)
    for node in nodes:
        if isinstance(node, ast.Call):
            _guard_paths(node)
    return tree


def compile_instrumented(source: "Any", file: str) -> "Any":
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _DEEPEST_TREE))
    try:
        tree = compile(source, file, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        return compile(instrument(tree, file), file, "exec", dont_inherit=True)
    finally:
        sys.setrecursionlimit(limit)


def install() -> None:
    vars(builtins)[_HELPERS] = types.SimpleNamespace(
        with_paths_redirected=native_files.with_paths_redirected,
        rounds=loops.rounds,
        endless_rounds=loops.endless_rounds,
        is_due=loops.is_due,
    )
