"""Traces the batch size that a failing call received back to the places where it could be changed."""

import ast
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gemmgui.diagnosis.readings import shape_that_did_not_fit
from gemmgui.fixes.corrections.step_counts import step_counts
from gemmgui.model.feeding import Feeding, Place
from gemmgui.model.run import Run
from gemmgui.project.values import Origin, Values, called, name_of

_OF_A_BATCH = re.compile(
    r"(?i)(?:^|[-_])(?:(?:mini_?)?batch[-_]?s(?:i?ze?)(?:[-_]\w+)?|bs|bsz|mb_size)$|^(?:mini_?)?batch$"
)
_OF_THE_RATE = re.compile(r"(?i)(?:^|_)(?:lr|learn(?:ing)?_?rate)(?:$|_)")
_TAKE_A_SIZE_FIRST = ("batch", "padded_batch", "next_batch")
_DRAW_A_SAMPLE = {"choice": 1, "sample": 1, "randint": 2}  # the position of their size
_POSITIONS = {"fit": 2, "evaluate": 2, "predict": 1}  # of Keras' batch_size
_OF_LOADERS = {"DataLoader": 1}


@dataclass(frozen=True, kw_only=True)
class Lowering:
    """One way to change a batch size."""

    sites: tuple[Origin, ...]
    counts: tuple[Origin, ...]  # of steps, which must rise as the size falls

    @property
    def size(self) -> int:
        return max(site.number for site in self.sites)


def failing_call(run: Run) -> Feeding | None:
    """An error may pass through the program's own `forward`, below the line that called its model."""
    exact = [each for each in run.feedings if each.places == run.failed_at]
    forwards = [each for each in run.feedings if each.call == "forward"]
    around = [each for each in forwards if each.places == run.failed_at[: len(each.places)]]
    return next(iter(exact or around or (forwards if run.failed_in_a_step else ())), None)


def ways_to_lower(values: Values, failure: Run, lowered: Mapping[Origin, int]) -> list[Lowering]:
    """The ways to lower the batch, best first. `lowered` has the sizes that earlier corrections gave."""
    tracer = _Tracer(values, failure, lowered)
    ways = (
        Lowering(sites=sites, counts=step_counts(values, sites, uses, tracer.statements))
        for sites, uses in tracer.choices()
        if sites
    )
    return [way for way in dict.fromkeys(ways) if way.size > 1]


def _statement_at(values: Values, place: Place) -> ast.stmt | None:
    """The innermost."""
    cell = place.cell
    for source in values.code[:1] if cell else values.code:
        if cell or os.path.realpath(place.file) == os.path.realpath(source.path):
            line = source.line_of_cell(cell, place.line) if cell else place.line
            statements = (node for node in source.nodes if isinstance(node, ast.stmt))
            around = [node for node in statements if node.lineno <= line <= (node.end_lineno or 0)]
            if around:  # of several on the line, the last: the others got past their own calls
                return max(around, key=lambda node: (node.lineno, node.col_offset))
    return None


def _sizes_given_by(node: ast.AST) -> list[ast.expr]:
    """The arguments with which a call is asked for batches."""
    if not isinstance(node, ast.Call):
        return []
    named = [each.value for each in node.keywords if each.arg == "batch_size"]
    position = 0 if called(node) in _TAKE_A_SIZE_FIRST else (_POSITIONS | _OF_LOADERS).get(called(node))
    return named or ([] if position is None else node.args[position : position + 1])


def _sizes_cut_by(node: ast.AST) -> list[ast.expr]:
    """Those with which the program makes batches by hand."""
    match node:
        case ast.Slice(lower=ast.expr(), upper=ast.BinOp(left=left, right=right)):
            return [each for each in (left, right) if name_of(each)]
        case ast.Call(args=[_, _, step]) if called(node) == "range" and name_of(step):
            return [step]
        case ast.Call(args=words, keywords=keywords) if position := _DRAW_A_SAMPLE.get(called(node)):
            sizes = [
                *words[position : position + 1],
                *(each.value for each in keywords if each.arg == "size"),
            ]
            return [each for each in sizes if name_of(each)]
    return []


class _Tracer:
    def __init__(self, values: Values, failure: Run, lowered: Mapping[Origin, int]) -> None:
        self._values, self._lowered = values, lowered
        self._fed, self._trains = failing_call(failure), not failure.failed_after_training
        in_the_error = shape_that_did_not_fit(failure.log)[0][:2]  # a recurrent layer has the time first
        self._received = [self._fed.size] if self._fed and self._fed.size else in_the_error
        self.statements = list(filter(None, (_statement_at(values, place) for place in failure.failed_at)))

    def choices(self) -> Iterator[tuple[tuple[Origin, ...], Sequence[ast.expr]]]:
        """The sites of each way, with the arguments that it replaces if it leaves their origins alone."""
        if not self.statements:
            return
        if self._fed and self._fed.is_whole:
            yield from self._of_keras_itself(self._fed)
            return
        reached = self._values.reached_from(self._what_feeds_it())
        makers = (node for node in reached if called(node) not in _POSITIONS)  # those are given batches here
        uses = [size for node in makers for size in _sizes_given_by(node) if self._may_be_it(size)]
        yield from self._of_uses(uses)
        by_hand = [size for node in reached for size in _sizes_cut_by(node)]
        named = [node for node in reached if _OF_A_BATCH.search(name_of(node) or "")]
        origins = self._likeliest([each for node in named + by_hand for each in self._values.origins(node)])
        if not any(map(self._sets_the_rate, origins)):
            yield origins, ()

    def _what_feeds_it(self) -> list[ast.AST]:
        """The code that makes its batches. For a single evaluation, that is only the loops around it."""
        loops = [
            node.iter
            for statement in self.statements
            for node in self._values.enclosing(statement)
            if isinstance(node, ast.For)
        ]
        is_one_step = (
            not self._fed or self._fed.call in ("run", "forward") or self._fed.call.endswith("_on_batch")
        )
        if is_one_step and not self._trains:
            return [*loops[-1:], *loops[:1]]
        return [*loops, *map(_without_its_body, self.statements)]

    def _of_keras_itself(self, fed: Feeding) -> Iterator[tuple[tuple[Origin, ...], Sequence[ast.expr]]]:
        statement, size = self.statements[-1], fed.size or 0
        neighbours = [node for node in self._values.nodes if getattr(node, "lineno", 0) == statement.lineno]
        home = next(self._values.enclosing(statement))
        nodes = [*ast.walk(statement), *(node for node in neighbours if home in self._values.enclosing(node))]
        for call in [node for node in nodes if isinstance(node, ast.Call) and called(node) == fed.call][:1]:
            if uses := _sizes_given_by(call):
                yield from self._of_uses(uses)
            elif any(each.arg is None for each in call.keywords):  # `**settings` may hold one
                yield self._likeliest(self._values.origins(ast.Name(id="batch_size"))), ()
            else:
                whole = self._values.in_text(call, size)
                ends_in_a_comma = self._values.text_of(call)[:-1].rstrip().endswith(",")
                form = " batch_size={}" if ends_in_a_comma else ", batch_size={}"
                yield (replace(whole, start=whole.end - 1, end=whole.end - 1, form=form),), ()

    def _of_uses(self, uses: list[ast.expr]) -> Iterator[tuple[tuple[Origin, ...], Sequence[ast.expr]]]:
        """Where the size is set, and failing that only where it is given."""
        origins = self._likeliest([each for use in uses for each in self._values.origins(use)])
        if not any(self._has_other_uses(origin, uses) for origin in origins):
            yield origins, ()
        if size := max((each.number for each in origins), default=self._fed and self._fed.size):
            on_one_line = [use for use in uses if use.lineno == use.end_lineno]
            yield tuple(self._values.in_text(use, size) for use in on_one_line), on_one_line

    def _may_be_it(self, size: ast.expr) -> bool:
        origins = self._values.origins(size)
        return not (origins and self._fed and self._fed.size) or bool(self._likeliest(origins))

    def _likeliest(self, origins: list[Origin]) -> tuple[Origin, ...]:
        """Those of the size that the call received. A half or a last batch has none, so names decide."""
        exact = [each for each in origins if self._lowered.get(each, each.number) in self._received]
        size = self._fed and self._fed.size
        named = [each for each in origins if _is_named_a_batch(each) or not (size or each.names)]
        return tuple(dict.fromkeys(exact or (each for each in named if each.number > (size or 0))))

    def _has_other_uses(self, origin: Origin, uses: list[ast.expr]) -> bool:
        """An evaluation gets a size of its own, since one that it shares would change the training."""
        if self._sets_the_rate(origin):
            return True
        if self._trains and _is_named_a_batch(origin):
            return False
        sizes = (
            {size for node in self._values.nodes for size in _sizes_given_by(node)} if self._trains else uses
        )
        passed_on = {value for name in origin.names for value in self._values.bindings.get(name, ())}
        return any(
            name_of(node) in origin.names
            and not isinstance(getattr(node, "ctx", None), ast.Store)
            and not any(each in sizes or each in passed_on for each in (node, *self._values.enclosing(node)))
            for node in self._values.nodes
        )

    def _sets_the_rate(self, origin: Origin) -> bool:
        """Whether the learning rate follows from it, as in `lr = 0.1 * batch_size / 256`."""
        bound = (values for name, values in self._values.bindings.items() if _OF_THE_RATE.search(name))
        given = (node for node in self._values.nodes if isinstance(node, ast.keyword))
        rates: list[ast.AST] = [value for values in bound for value in values if isinstance(value, ast.BinOp)]
        rates += [each.value for each in given if _OF_THE_RATE.search(each.arg or "")]
        return any(name_of(node) in origin.names for rate in rates for node in ast.walk(rate))


def _is_named_a_batch(origin: Origin) -> bool:
    """Whether the name that it is set under says that it is a batch size."""
    return bool(origin.names and _OF_A_BATCH.search(origin.names[-1]))


def _without_its_body(statement: ast.stmt) -> ast.AST:
    match statement:
        case ast.For(iter=head) | ast.While(test=head) | ast.If(test=head):
            return head
    return statement
