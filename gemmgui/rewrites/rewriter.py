"""Rewrites one file: its imports, the names that have moved, and its calls."""

from collections.abc import Iterator
from functools import partial

import libcst as cst

from gemmgui.i18n.messages import Message, msg
from gemmgui.model.program import Rewritten
from gemmgui.rewrites.calls import RULES
from gemmgui.rewrites.calls.call import Call
from gemmgui.rewrites.imports import Imports
from gemmgui.rewrites.moves import HELPERS
from gemmgui.rewrites.parsed import REMOVED
from gemmgui.rewrites.reading import Reading
from gemmgui.rewrites.references import FileNames, Imported, Reference, imported_by
from gemmgui.rewrites.target import Target

_USE_KERAS_2 = 'import os; os.environ["TF_USE_LEGACY_KERAS"] = "1"  # Keras 2, from the package tf-keras\n'
_USE_GRAPHS = "from tensorflow.compat.v1 import disable_v2_behavior; disable_v2_behavior()\n"


def _statements(code: str) -> list[cst.BaseStatement]:
    """Its statements, of which the first keeps the blank lines before it."""
    module = cst.parse_module(code)
    first, *others = module.body
    return [first.with_changes(leading_lines=[*module.header, *first.leading_lines]), *others]


def _is_import(statement: cst.BaseStatement) -> bool:
    body = statement.body if isinstance(statement, cst.SimpleStatementLine) else ()
    return any(isinstance(each, cst.Import | cst.ImportFrom) for each in body)


def _must_come_first(statement: cst.BaseStatement, code: str) -> bool:
    is_simple = isinstance(statement, cst.SimpleStatementLine)
    return is_simple and code.lstrip("rRuU").startswith(("from __future__", '"', "'"))


class Rewriter(cst.CSTTransformer):
    def __init__(self, names: FileNames, reading: Reading, target: Target) -> None:
        super().__init__()
        self._names, self._parsed, self._reading, self._target = names, names.parsed, reading, target
        self._imports = Imports(names, target)
        self._reasons: dict[cst.CSTNode, list[Message]] = {}
        self._resolved: dict[cst.CSTNode, tuple[str, str | None]] = {}  # each use's old name, and its place

    @property
    def switches_to_graphs(self) -> bool:
        return any(map(self._imports.switches_to_graphs, self._names.imports))

    def rewrite(self, is_entry: bool, turns_graphs_on: bool) -> Iterator[Rewritten]:
        module = self._parsed.module.visit(self)
        body: list[list[cst.BaseStatement]] = [[statement] for statement in module.body]
        for code, user in self._imports.added.items():
            self._insert(body, code, self._imports_before(user))
        if turns_graphs_on:
            self._insert(body, _USE_GRAPHS, self._first_imports())
        if is_entry and self._target.route.keras_2 and not self._reading.says("TF_USE_LEGACY_KERAS"):
            self._insert(body, _USE_KERAS_2, self._preamble(), at_once=True)
        changed = module.with_changes(body=[statement for group in body for statement in group])
        return self._parsed.changes(changed, self._reasons)

    # Adding statements. Each place is a count of the original statements that come before it.

    def _insert(
        self, body: list[list[cst.BaseStatement]], code: str, after: int, at_once: bool = False
    ) -> None:
        if after == 0:
            body[0][:0] = _statements(code)
        else:
            position = 1 if at_once else len(body[after - 1])
            body[after - 1][position:position] = _statements(code)

    def _preamble(self) -> int:
        for count, statement in enumerate(self._parsed.module.body):
            bare = statement.with_changes(leading_lines=[])
            if not _must_come_first(statement, self._parsed.code_of(bare)):
                return count
        return len(self._parsed.module.body)

    def _imports_before(self, user: cst.CSTNode) -> int:
        while self._parsed.parents[user] is not self._parsed.module:
            user = self._parsed.parents[user]
        body = list(self._parsed.module.body)
        earlier = body[: next(count for count, statement in enumerate(body) if statement is user)]
        return max([self._preamble(), *(count for count, each in enumerate(earlier, 1) if _is_import(each))])

    def _first_imports(self) -> int:
        """Up to the first of TensorFlow or Keras, since the program may set variables for them before it."""
        lines = [
            self._parsed.parents[each.statement]
            for each in self._names.imports
            if "keras" in each.name or "tensorflow" in each.name
        ]
        counts = (
            count
            for count, each in enumerate(self._parsed.module.body, 1)
            if any(each is line for line in lines)
        )
        return next(counts, self._preamble())

    def _note(self, node: cst.CSTNode, reason: Message) -> None:
        self._reasons.setdefault(node, []).append(reason)

    # Imports.

    def leave_Import(
        self, original_node: cst.Import, updated_node: cst.Import
    ) -> cst.FlattenSentinel[cst.BaseSmallStatement] | cst.Import:
        return self._import(original_node) or updated_node

    def leave_ImportFrom(
        self, original_node: cst.ImportFrom, updated_node: cst.ImportFrom
    ) -> cst.FlattenSentinel[cst.BaseSmallStatement] | cst.ImportFrom:
        return self._import(original_node) or updated_node

    def _import(
        self, statement: cst.Import | cst.ImportFrom
    ) -> cst.FlattenSentinel[cst.BaseSmallStatement] | None:
        names, places = list(imported_by(statement)), self._imports.places
        changed = [each for each in names if places.get(each, each.name) != each.name]
        if not changed:
            return None
        for each in changed:
            self._note(statement, self._why_import_changed(each))
        pieces: list[str] = []
        for each in names:
            for piece in self._imports.statements_for(each) if each in places else [_as_written(each)]:
                start, _, name = piece.partition(" import ")
                if pieces and name and pieces[-1].startswith(f"{start} import "):
                    pieces[-1] += f", {name}"
                else:
                    pieces.append(piece)
        line = cst.ensure_type(cst.parse_statement("; ".join(pieces) or REMOVED), cst.SimpleStatementLine)
        return cst.FlattenSentinel(line.body)

    def _why_import_changed(self, imported: Imported) -> Message:
        place = self._imports.places[imported]
        if self._imports.switches_to_graphs(imported):
            return msg("edit.graphs")
        if place and place.startswith("tf_keras"):
            return msg("edit.keras-2")
        return (
            msg("edit.moved", old=imported.name, new=place) if place else msg("edit.gone", old=imported.name)
        )

    # Names.

    def leave_Name(self, original_node: cst.Name, updated_node: cst.Name) -> cst.BaseExpression:
        return self._use(original_node, updated_node)

    def leave_Attribute(
        self, original_node: cst.Attribute, updated_node: cst.Attribute
    ) -> cst.BaseExpression:
        is_rate = original_node.attr.value == "lr" and self._parsed.code_of(original_node.value).endswith(
            ".optimizer"
        )
        if is_rate and self._target.is_keras_3 and not self._reading.says(r"\btorch\b"):
            self._note(original_node, msg("edit.renamed", old="lr", new="learning_rate"))
            return updated_node.with_changes(attr=cst.Name("learning_rate"))
        return self._use(original_node, updated_node)

    def _meaning(self, reference: Reference) -> tuple[str, str] | None:
        """What its first name and the whole of it meant. Of several stars, the one that leads anywhere."""
        meanings = list(zip(reference.bound, reference.names, strict=True))
        found = [each for each in meanings if self._target.place_of(each[1])]
        return next(iter(found or ([] if reference.is_starred else meanings)), None)

    def _use(self, original: cst.BaseExpression, updated: cst.BaseExpression) -> cst.BaseExpression:
        reference = self._names.references.get(original)
        if not reference or not (meaning := self._meaning(reference)) or not self._target.knows(meaning[0]):
            return updated
        bound, name = meaning
        now = self._imports.bound_now(reference.local, bound)
        as_it_stands = now and ".".join([now, *reference.rest])
        stays = as_it_stands and self._target.has(as_it_stands)
        place = as_it_stands if stays else self._target.place_of(name)
        self._resolved[original] = name, place
        self._target.note_use(name, place)
        if stays or not place:
            return updated
        is_helper = place.startswith(HELPERS)
        moved = msg("edit.moved", old=name, new=place.removeprefix("builtins."))
        self._note(original, msg("edit.helper", old=name) if is_helper else moved)
        return cst.parse_expression(self._imports.spell(place, original)).with_changes(
            lpar=updated.lpar, rpar=updated.rpar
        )

    # Calls.

    def leave_Call(self, original_node: cst.Call, updated_node: cst.Call) -> cst.BaseExpression:
        name, place = self._resolved.get(original_node.func, (None, None))
        call = Call(
            original=original_node,
            node=updated_node,
            written_name=name,
            place=place,
            file=self._parsed,
            reading=self._reading,
            target=self._target,
            spell=partial(self._imports.spell, user=original_node),
            note=partial(self._note, original_node),
        )
        for rule in RULES:
            rule(call)
        return call.node


def _as_written(imported: Imported) -> str:
    """One name of an `import` statement whose others have changed."""
    return f"import {imported.name}" + ("" if imported.binds_its_root else f" as {imported.local}")
