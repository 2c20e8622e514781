"""Finds the counts of steps that must rise when a batch shrinks, so that they still cover the same data."""

import ast
from collections.abc import Iterator, Sequence

from gemmgui.project.values import Origin, Values, called, name_of

_DATA_OF_A_COUNT = {  # for each count that a call takes, the keywords that may give its data
    "steps_per_epoch": ("x", "generator"),
    "steps": ("x", "generator", "input_fn"),
    "max_steps": ("input_fn",),
    "validation_steps": ("validation_data",),
}
_COUNT_COMES_SECOND = ("fit_generator", "evaluate_generator", "predict_generator")
_ONE_STEP = ("run", "eval", "train_on_batch", "test_on_batch", "predict_on_batch")
_MANY_STEPS = ("fit", "fit_generator", "evaluate", "evaluate_generator")


def step_counts(
    values: Values, sites: Sequence[Origin], uses: Sequence[ast.expr], failing: Sequence[ast.stmt]
) -> tuple[Origin, ...]:
    """The counts of steps to scale. One that comes from the size follows, unless only `uses` are replaced."""
    names = {name for site in sites for name in site.names}

    def is_changed(node: ast.AST) -> bool:
        if uses:
            return node in uses
        return name_of(node) in names or (
            isinstance(node, ast.Constant) and bool(set(values.origins(node)) & set(sites))
        )

    found: list[Origin] = []
    for count, data in (*_given_to_calls(values), *_of_loops(values, failing)):
        if not any(map(is_changed, values.reached_from(data))):
            continue
        if origins := values.origins(count):
            found += origins
        elif count.lineno == count.end_lineno and _goes_by_the_old_size(values, count, uses):
            text = values.text_of(count).replace("{", "{{").replace("}", "}}")
            found.append(values.in_text(count, 1, f"({text}) * {{}}"))
    return tuple(each for each in dict.fromkeys(found) if each not in sites)


def _goes_by_the_old_size(values: Values, count: ast.expr, uses: Sequence[ast.expr]) -> bool:
    """Whether a count keeps the old size, as `n // SIZE` does where only `batch(SIZE)` is replaced."""
    reached = values.reached_from([count])
    old = set(filter(None, map(name_of, uses)))
    return any(name_of(node) in old for node in reached) and not any(use in reached for use in uses)


def _given_to_calls(values: Values) -> Iterator[tuple[ast.expr, list[ast.AST]]]:
    """Each count, with what makes the batches that it counts."""
    for call in (node for node in values.nodes if isinstance(node, ast.Call)):
        given = {each.arg: each.value for each in call.keywords}
        if called(call) in _COUNT_COMES_SECOND and call.args[1:]:
            yield call.args[1], [call.args[0]]
        for name in (each for each in _DATA_OF_A_COUNT if each in given):
            data: list[ast.AST] = [
                given[each] for each in (*_DATA_OF_A_COUNT[name], "batch_size") if each in given
            ]
            yield given[name], data if name == "validation_steps" else [*call.args[:1], *data]


def _of_loops(values: Values, failing: Sequence[ast.stmt]) -> Iterator[tuple[ast.expr, list[ast.AST]]]:
    """The count of each `for ... in range(count)` that takes one batch in a round."""
    loops = (
        node
        for each in reversed(failing)
        for node in values.enclosing(each)
        if isinstance(node, ast.For | ast.While)
    )
    innermost = next(loops, None)
    for loop in (node for node in values.nodes if isinstance(node, ast.For)):
        inner = [node for statement in loop.body for node in ast.walk(statement)]
        calls = set(map(called, inner))
        is_a_step = loop is innermost or calls & set(_ONE_STEP)
        has_more = calls & set(_MANY_STEPS) or any(isinstance(node, ast.For | ast.While) for node in inner)
        if is_a_step and not has_more and (count := _count_of(loop.iter)):
            yield count, list(loop.body)


def _count_of(items: ast.expr) -> ast.expr | None:
    """The `n` of `range(n)` and of `range(1, n + 1)`, also inside a progress bar."""
    match items:
        case ast.Call(args=[inner, *_]) if called(items) == "tqdm":
            return _count_of(inner)
        case ast.Call(args=[end] | [_, end]) if called(items) in ("range", "xrange", "trange"):
            match end:
                case ast.BinOp(left=count, op=ast.Add(), right=ast.Constant(value=1)):
                    return count
            return end
    return None
