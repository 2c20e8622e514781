"""Tells whether two rehearsals with different batch sizes were of the same data and the same model."""

from gemmgui.model.feeding import Feeding, Shapes
from gemmgui.model.run import Run

_CHANCE = 1.25  # a random split makes sizes differ between two runs, but by less than this


def is_same_experiment(one: Run, one_size: int, other: Run, other_size: int) -> bool:
    """Whether two runs had the same data and model, as far as both got."""
    theirs = {(each.places, each.call): each for each in other.feedings}
    pairs = [(each, theirs[key]) for each in one.feedings if (key := (each.places, each.call)) in theirs]
    return all(_is_same(mine, its, (one_size, other_size)) for mine, its in pairs)


def _is_same(one: Feeding, other: Feeding, sizes: tuple[int, int]) -> bool:
    if one.epochs != other.epochs or _differ(one.weights, other.weights):
        return False
    if one.is_whole:
        return not _differ(one.shapes, other.shapes)
    covered = [(each.steps or 0) * (each.size or 0) for each in (one, other)]
    if all(covered) and max(covered) - min(covered) > max(one.size or 0, other.size or 0):
        return False
    return all(_is_a_batch_of_the_same(*pair, sizes) for pair in zip(one.shapes, other.shapes, strict=False))


def _are_apart(one: int, other: int) -> bool:
    return max(one, other) > _CHANCE * min(one, other)


def _differ(one: Shapes, other: Shapes) -> bool:
    shapes = zip(one, other, strict=False)
    return any(_are_apart(*pair) for mine, its in shapes for pair in zip(mine, its, strict=False))


def _is_a_batch_of_the_same(one: tuple[int, ...], other: tuple[int, ...], sizes: tuple[int, int]) -> bool:
    """Whether two shapes are batches of the same data. One axis may follow the size. Others vary from batch
    to batch, as the length of sentences does."""
    axes = list(zip(one, other, strict=False))
    is_a_data_set = any(
        _are_apart(*pair) and min(pair) > 2 * min(sizes) and max(pair) > 2 * max(sizes) for pair in axes[:1]
    )
    return axes.count(sizes) <= 1 and not is_a_data_set
