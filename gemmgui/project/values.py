"""Follows a value through a program back to where it is written down. It runs nothing.

It goes by names alone, whatever their scope, so it finds too much and not too little. What a rehearsal saw
must narrow that down.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from gemmgui.project.needs import own_sources
from gemmgui.project.project import Project
from gemmgui.project.settings_files import entries_in, settings_files
from gemmgui.project.source import Source

_DEFINE_AN_OPTION = ("add_argument", "option", "DEFINE_integer")
_HOLD_SETTINGS = ("dict", "Namespace", "SimpleNamespace", "EasyDict", "edict", "HParams", "update", "partial")
_LOOK_UP = ("get", "getint", "getattr")


@dataclass(frozen=True, kw_only=True)
class InText:
    """A number in a file, or the place where one would go."""

    number: int
    file: Path
    start: int
    end: int
    form: str = "{}"
    names: tuple[str, ...] = field(default=(), compare=False)  # by which it was reached


@dataclass(frozen=True, kw_only=True)
class InArguments:
    """A word of the command line."""

    number: int
    index: int
    form: str = "{}"
    names: tuple[str, ...] = field(default=(), compare=False)


Origin = InText | InArguments


def called(node: ast.AST) -> str:
    """The last name of what it calls, if it is a call."""
    return (name_of(node.func) or "") if isinstance(node, ast.Call) else ""


def name_of(node: ast.AST) -> str | None:
    """The name in `size`, `options.size`, `config["size"]` and `config.get("size")` alike."""
    match node:
        case (
            ast.Name(id=name) | ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(value=str(name)))
        ):
            return name
        case ast.Call(args=words) if called(node) in _LOOK_UP:
            return next((each for each in reversed(list(map(_text, words))) if each), None)
    return None


def _text(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _number(node: ast.AST | None) -> int | None:
    """The value of a literal number, or of arithmetic such as `2 ** 8`."""
    if isinstance(node, ast.BinOp) and (left := _number(node.left)) and (right := _number(node.right)):
        if isinstance(node.op, ast.Mult):
            return left * right
        return int(left**right) if isinstance(node.op, ast.Pow) and right < 32 else None
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


class Values:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.code = own_sources(project.entry, {})
        self.nodes = [node for source in self.code for node in source.nodes]
        self._homes = {node: source for source in self.code for node in source.nodes}
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    @cached_property
    def settings(self) -> list[Source]:
        return settings_files(self.code, self._project.arguments, self._project.folder)

    def in_text(self, node: ast.expr, number: int, form: str = "{}") -> InText:
        source = self._homes[node]
        start, end = source.span(node)
        return InText(number=number, file=source.path, start=start, end=end, form=form)

    def text_of(self, node: ast.expr) -> str:
        start, end = self._homes[node].span(node)
        return self._homes[node].text[start:end]

    def enclosing(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes around this one, innermost first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    @cached_property
    def _functions(self) -> dict[str, list[ast.FunctionDef]]:
        """The functions by the name that calls them, which for `__init__` is that of the class."""
        found = defaultdict(list)
        for node in (each for each in self.nodes if isinstance(each, ast.FunctionDef)):
            owner = self.parents.get(node)
            is_constructor = node.name == "__init__" and isinstance(owner, ast.ClassDef)
            found[getattr(owner, "name", "") if is_constructor else node.name].append(node)
        return dict(found)

    @cached_property
    def bindings(self) -> dict[str, list[ast.AST]]:
        """For each name, all that it is ever given."""
        found = defaultdict(list)
        for name, value in (pair for node in self.nodes for pair in self._bound_by(node)):
            if name:
                found[name].append(value)
        return dict(found)

    def _bound_by(self, node: ast.AST) -> Iterator[tuple[str | None, ast.AST]]:
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                yield from zip(map(name_of, targets), values, strict=False)
            case ast.Assign(targets=targets, value=value):
                yield from ((name_of(each), value) for target in targets for each in _unpacked(target))
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                yield name_of(target), value
            case ast.For(target=target, iter=value) | ast.comprehension(target=target, iter=value):
                yield from ((name_of(each), value) for each in _unpacked(target))
            case ast.arguments(args=names, defaults=defaults):
                yield from zip((each.arg for each in reversed(names)), reversed(defaults), strict=False)
            case ast.Dict(keys=keys, values=values):
                yield from zip(map(_text, keys), values, strict=True)
            case ast.alias(name=name, asname=str(other)):
                yield other, ast.Name(id=name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name, node
            case ast.Call() if called(node) in self._functions or called(node) in _HOLD_SETTINGS:
                yield from ((each.arg, each.value) for each in node.keywords)
                for function in self._functions.get(called(node), ()):
                    parameters = (each.arg for each in function.args.args if each.arg not in ("self", "cls"))
                    yield from zip(parameters, node.args, strict=False)

    def reached_from(self, starts: Iterable[ast.AST]) -> list[ast.AST]:
        """Every node that their values may depend on."""
        reached = dict.fromkeys(node for start in starts for node in ast.walk(start))
        waiting, followed = list(reached), set()
        while waiting:
            if (name := name_of(waiting.pop())) and name not in followed:
                followed.add(name)
                nodes = (node for value in self.bindings.get(name, ()) for node in ast.walk(value))
                new = dict.fromkeys(node for node in nodes if node not in reached)
                reached |= new
                waiting += new
        return list(reached)

    def origins(self, value: ast.AST) -> list[Origin]:
        """Where the very number is written that this has, as opposed to those that it is worked out from."""
        return list(dict.fromkeys(self._origins(value, (), set())))

    def _origins(self, value: ast.AST, names: tuple[str, ...], followed: set[str]) -> Iterator[Origin]:
        words = self._project.arguments
        match value:
            case ast.expr() if number := _number(value):
                yield replace(self.in_text(value, number), names=names)
            case ast.Subscript(slice=ast.Constant(value=int(place))) if name_of(value.value) == "argv":
                if 0 < place <= len(words) and words[place - 1].isdecimal():
                    yield InArguments(number=int(words[place - 1]), index=place - 1, names=names)
            case ast.IfExp(body=one, orelse=other) | ast.BoolOp(values=[one, other]):
                found = [each for part in (one, other) for each in self._origins(part, names, followed)]
                yield from [each for each in found if isinstance(each, InArguments)] or found
            case ast.Call(args=[inner]) if called(value) == "int":
                yield from self._origins(inner, names, followed)
            case _ if (name := name_of(value)) and name not in followed:
                followed.add(name)
                yield from self._origins_of_name(name, (*names, name), followed)

    def _origins_of_name(self, name: str, names: tuple[str, ...], followed: set[str]) -> Iterator[Origin]:
        yield from self._in_options(name, names, followed)
        for value in self.bindings.get(name, ()):
            yield from self._origins(value, names, followed)
        for source in self.settings:
            for key, number, start, end in entries_in(source):
                if key.lower().replace("-", "_") == name.lower().replace("-", "_"):
                    yield InText(number=number, file=source.path, start=start, end=end, names=names)

    def _in_options(self, name: str, names: tuple[str, ...], followed: set[str]) -> Iterator[Origin]:
        """An option's value as it is given on the command line, or else its default.

        Someone who gave no such argument may only press Run in an editor, and could not add one.
        """
        spellings, defaults = {f"--{name}", f"--{name.replace('_', '-')}"}, list[ast.expr]()
        for call in self._options:
            own = {text for text in map(_text, call.args) if text and text.startswith("-")}
            own = {f"--{_text(call.args[0])}"} if called(call) == "DEFINE_integer" else own
            keywords = {each.arg: each.value for each in call.keywords}
            if spellings & own or _text(keywords.get("dest")) == name:
                spellings = own
                by_position = call.args[1:2] if called(call) == "DEFINE_integer" else []
                defaults = [keywords["default"]] if "default" in keywords else by_position
        words = self._project.arguments
        for index, (option, equals, value) in enumerate(word.partition("=") for word in words):
            following = "".join(words[index + 1 : index + 2])
            if option in spellings and (value if equals else following).isdecimal():
                place, form = (index, option + "={}") if equals else (index + 1, "{}")
                yield InArguments(number=int(value or following), index=place, form=form, names=names)
                return
        for default in defaults:
            yield from self._origins(default, names, followed)

    @cached_property
    def _options(self) -> list[ast.Call]:
        calls = (node for node in self.nodes if isinstance(node, ast.Call) and node.args)
        return [call for call in calls if called(call) in _DEFINE_AN_OPTION]


def _unpacked(target: ast.expr) -> list[ast.expr]:
    return (
        [part for each in target.elts for part in _unpacked(each)]
        if isinstance(target, ast.Tuple)
        else [target]
    )
