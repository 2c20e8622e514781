"""One call in a program, with the small changes that a rule can make to it."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

import libcst as cst

from gemmgui.i18n.messages import Message, msg
from gemmgui.rewrites.moves import plain
from gemmgui.rewrites.parsed import Parsed
from gemmgui.rewrites.reading import Reading
from gemmgui.rewrites.target import Target

_TIGHT = cst.AssignEqual(cst.SimpleWhitespace(""), cst.SimpleWhitespace(""))


def table_name(name: str) -> str:
    """As the rules spell it. Keras' names keep only their top module, since the others have come and gone."""
    parts = plain(name).split(".")
    return ".".join([*parts[:2], parts[-1]] if parts[0] == "keras" and len(parts) > 3 else parts)


@dataclass(kw_only=True)
class Call:
    original: cst.Call
    node: cst.Call  # with the changes so far
    written_name: str | None  # of the library's function, as the program has it. None for any other
    place: str | None  # where that is now
    file: Parsed
    reading: Reading
    target: Target
    spell: Callable[[str], str]  # how this file can write a dotted name
    note: Callable[[Message], None]  # gives the user the reason for a change

    def is_of(self, *patterns: str) -> bool:
        """Whether it calls a library's function whose name, old or new, fits one of these."""
        names = map(table_name, filter(None, (self.written_name, self.place)))
        return any(fnmatchcase(name, pattern) for name in names for pattern in patterns)

    @property
    def is_of_standalone_keras(self) -> bool:
        """Whether the program takes it from `keras`. That of TensorFlow never had the early habits."""
        return (self.written_name or "").startswith("keras.")

    @property
    def is_in_a_keras_program(self) -> bool:
        return self.reading.says(r"\bkeras\b") and self.target.installed.has("tensorflow")

    @property
    def method(self) -> str | None:
        """Its name, if it is a method that the program does not itself define for any class."""
        if self.written_name or not isinstance(self.node.func, cst.Attribute):
            return None
        return None if self.node.func.attr.value in self.reading.own_functions else self.node.func.attr.value

    @property
    def receiver(self) -> str:
        """The code before a method's name."""
        return self.file.code_of(cst.ensure_type(self.node.func, cst.Attribute).value)

    def receiver_is(self, *patterns: str) -> bool:
        """Whether a method's object is only ever assigned from a library's calls that fit these."""
        makers = self.reading.made_by.get(self.receiver.rpartition(".")[2], ())
        fits = (any(fnmatchcase(table_name(maker), pattern) for pattern in patterns) for maker in makers)
        return bool(makers) and all(fits)

    @property
    def parameters(self) -> list[str]:
        """Those that the installed function names."""
        return self.target.parameters(self.place or "")

    @property
    def positional(self) -> list[cst.Arg]:
        """Its arguments without a keyword. None count if a star hides how many there are."""
        arguments = [each for each in self.node.args if not each.keyword and each.star != "**"]
        return [] if any(each.star for each in arguments) else arguments

    def failed_with(self, words: str) -> bool:
        """Whether a rehearsal stopped on its line, with these words in the error."""
        return any(
            words in error and self.file.is_at(self.original, place) for place, error in self.target.failures
        )

    def keyword(self, name: str) -> cst.Arg | None:
        return next((each for each in self.node.args if each.keyword and each.keyword.value == name), None)

    def argument(self, position: int, *names: str) -> cst.Arg | None:
        """The one at this position, or with one of these keywords."""
        return next(
            filter(None, [*self.positional[position : position + 1], *map(self.keyword, names)]), None
        )

    @property
    def has_hidden_arguments(self) -> bool:
        return any(each.star for each in self.node.args)

    def code(self, argument: cst.Arg) -> str:
        return self.file.code_of(argument.value)

    def literal(self, argument: cst.Arg | None) -> object:
        """Its value if that is written out, and otherwise `...`."""
        try:
            return ast.literal_eval(self.code(argument)) if argument else ...
        except (ValueError, SyntaxError, TypeError):
            return ...

    def _put(self, old: cst.Arg, new: cst.Arg) -> None:
        self.node = self.node.with_changes(args=[new if each is old else each for each in self.node.args])

    def set_value(self, argument: cst.Arg, code: str) -> None:
        parsed = cst.ensure_type(cst.parse_expression(f"f({code})"), cst.Call)  # where it may span lines
        self._put(argument, argument.with_changes(value=parsed.args[0].value))

    def set_keyword(self, argument: cst.Arg, name: str) -> None:
        equal = argument.equal if argument.keyword else _TIGHT
        self._put(argument, argument.with_changes(keyword=cst.Name(name), equal=equal))

    def name_positional(self, *names: str) -> None:
        """Gives its arguments without a keyword these, in order."""
        for argument, name in reversed(list(zip(self.positional, names, strict=True))):
            self.set_keyword(argument, name)

    def rename(self, old: str, new: str) -> None:
        if (argument := self.keyword(old)) and not self.keyword(new):
            self.set_keyword(argument, new)
            self.note(msg("edit.renamed", old=old, new=new))

    def remove(self, argument: cst.Arg) -> None:
        others = [each for each in self.node.args if each is not argument]
        if others and argument is self.node.args[-1]:
            ending = {"comma": argument.comma, "whitespace_after_arg": argument.whitespace_after_arg}
            others[-1] = others[-1].with_changes(**ending)
        self.node = self.node.with_changes(args=others)

    def drop(self, name: str) -> None:
        """Takes out a keyword that is refused now, and that made no difference to the results."""
        if argument := self.keyword(name):
            self.remove(argument)
            self.note(msg("edit.dropped", old=name))

    def add(self, name: str, code: str) -> None:
        added = cst.Arg(cst.parse_expression(code), cst.Name(name), _TIGHT)
        self.node = self.node.with_changes(args=[*self.node.args, added])

    def keep_default(self, name: str, code: str) -> None:
        """Writes out a default that has since changed, unless the program may give its own value."""
        position = self.parameters.index(name) - 1 if name in self.parameters else len(self.node.args)
        if not self.argument(position, name) and not self.has_hidden_arguments:
            self.add(name, code)
            self.note(msg("edit.default", name=name, value=code))

    def call_instead(self, place: str) -> None:
        self.node, self.place = self.node.with_changes(func=cst.parse_expression(self.spell(place))), place

    def rename_method(self, new: str) -> None:
        function = cst.ensure_type(self.node.func, cst.Attribute)
        self.note(msg("edit.renamed", old=function.attr.value, new=new))
        self.node = self.node.with_changes(func=function.with_changes(attr=cst.Name(new)))

    def pass_to(self, place: str) -> None:
        """Makes its result the argument of another function."""
        inner = self.node.with_changes(lpar=[], rpar=[])
        function = cst.parse_expression(self.spell(place))
        self.node = cst.Call(function, [cst.Arg(inner)], self.node.lpar, self.node.rpar)
