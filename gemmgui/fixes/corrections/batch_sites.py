"""Finds where a program's batch size is set. It runs nothing."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gemmgui.project.source import Source

_NAME = re.compile(
    r"(?:^|[-_.])(?:(?:mini_?)?batch[-_]?s(?:i?ze?)(?:[-_]\w+)?|bs|bsz|mb_size)$|^-*batch$", re.I
)
_TAKE_A_SIZE = ("batch", "padded_batch", "next_batch")
_DEFINE_AN_OPTION = ("add_argument", "option", "DEFINE_integer")
_KERAS_DEFAULT = 32


@dataclass(frozen=True, kw_only=True)
class InText:
    """A number in the program, or the place where one would go."""

    size: int
    start: int
    end: int
    form: str = "{}"


@dataclass(frozen=True, kw_only=True)
class InArguments:
    """A word of the command line, or the option that would be added to it."""

    size: int
    index: int | None = None
    form: str = "{}"


Site = InText | InArguments


def batch_sites(source: Source, arguments: Sequence[str]) -> list[Site]:
    nodes = source.nodes
    sized = {ast.unparse(value) for value in _sizes_given_to_calls(nodes) if isinstance(value, ast.Name)}
    values = [value for name, value in _named_values(nodes) if _NAME.search(name) or name in sized]
    sites: list[Site] = [*_in_given_options(arguments)]
    for value in [*values, *_sizes_given_to_calls(nodes)]:
        sites += _in_value(value, source, arguments)
    if not any(isinstance(site, InArguments) for site in sites):
        sites += _in_defined_options(nodes)
    return list(dict.fromkeys(sites or _in_default_fits(nodes, source)))


def _number(node: ast.AST | None) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _called(node: ast.AST) -> str:
    return ast.unparse(node.func).split(".")[-1] if isinstance(node, ast.Call) else ""


def _named_values(nodes: Sequence[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    """Assignments, keywords, defaults and the entries of dictionaries."""
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                yield from zip(map(ast.unparse, targets), values, strict=False)
            case ast.Assign(targets=[ast.Subscript(slice=ast.Constant(value=str(key)))], value=value):
                yield key, value
            case ast.Assign(targets=targets, value=value):
                yield from ((ast.unparse(target), value) for target in targets)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                yield ast.unparse(target), value
            case ast.keyword(arg=str(name), value=value):
                yield name, value
            case ast.arguments(args=names, defaults=defaults):
                yield from zip((each.arg for each in reversed(names)), reversed(defaults), strict=False)
            case ast.Dict(keys=keys, values=values):
                yield from (
                    (str(k.value), v)
                    for k, v in zip(keys, values, strict=True)
                    if isinstance(k, ast.Constant)
                )


def _sizes_given_to_calls(nodes: Sequence[ast.AST]) -> Iterator[ast.expr]:
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        yield from (each.value for each in call.keywords if each.arg == "batch_size")
        if _called(call) in _TAKE_A_SIZE:
            yield from call.args[:1]
        elif _called(call) == "fit":
            yield from call.args[2:3]


def _in_value(value: ast.expr, source: Source, arguments: Sequence[str]) -> Iterator[Site]:
    if given := re.search(r"argv\[(\d+)\]", ast.unparse(value)):
        index = int(given[1]) - 1
        if 0 <= index < len(arguments) and arguments[index].isdecimal():
            yield InArguments(size=int(arguments[index]), index=index)
            return
    if isinstance(value, ast.IfExp):
        yield from (site for part in (value.body, value.orelse) for site in _in_value(part, source, ()))
    elif size := _number(value) or _product(value):
        start, end = source.span(value)
        yield InText(size=size, start=start, end=end)


def _product(value: ast.expr) -> int | None:
    """As in `2 ** 8` or `4 * 64`."""
    if isinstance(value, ast.BinOp) and (left := _number(value.left)) and (right := _number(value.right)):
        if isinstance(value.op, ast.Mult):
            return left * right
        return int(left**right) if isinstance(value.op, ast.Pow) and right < 32 else None
    return None


def _in_given_options(arguments: Sequence[str]) -> Iterator[InArguments]:
    for index, word in enumerate(arguments):
        option, equals, value = word.partition("=")
        following = "".join(arguments[index + 1 : index + 2])
        if option.startswith("-") and (_NAME.search(option) or option == "-b"):
            if equals and value.isdecimal():
                yield InArguments(size=int(value), index=index, form=option + "={}")
            elif not equals and following.isdecimal():
                yield InArguments(size=int(following), index=index + 1)


def _in_defined_options(nodes: Sequence[ast.AST]) -> Iterator[InArguments]:
    for call in (node for node in nodes if isinstance(node, ast.Call) and _called(node) in _DEFINE_AN_OPTION):
        names = [
            each.value for each in call.args if isinstance(each, ast.Constant) and isinstance(each.value, str)
        ]
        defaults = [*(each.value for each in call.keywords if each.arg == "default"), *call.args[1:2]]
        size = next(filter(None, map(_number, defaults)), None)
        if _called(call) == "DEFINE_integer":
            names = [f"--{name}" for name in names[:1]]
        if size and (name := next((each for each in names if each[:2] == "--" and _NAME.search(each)), None)):
            yield InArguments(size=size, form=name + "={}")


def _in_default_fits(nodes: Sequence[ast.AST], source: Source) -> Iterator[InText]:
    """`fit(x, y)` with no size at all."""
    for call in (node for node in nodes if isinstance(node, ast.Call) and _called(node) == "fit"):
        names = [each.arg for each in call.keywords]
        if len(call.args) == 2 and "epochs" in names and "batch_size" not in names:
            _, end = source.span(call.args[1])
            yield InText(size=_KERAS_DEFAULT, start=end, end=end, form=", batch_size={}")
