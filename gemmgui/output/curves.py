"""A run's memory as points to draw."""

from gemmgui.model.run import Run


def _until_it_ends(curve: list[tuple[float, int]]) -> list[tuple[float, int]]:
    """The samples without the last few, if those only show the memory coming back afterwards."""
    in_use = [place for place, (_, used) in enumerate(curve) if used > curve[0][1]]
    return curve[: in_use[-1] + 1] if in_use else curve


def curve_by_stage(run: Run) -> list[tuple[float, int]]:
    """A run's memory as a curve. Each stage is one unit wide, since by the clock loading would leave the
    others no room.

    A run that marks no stages is drawn by the clock.
    """
    if not run.marks:
        return _until_it_ends(run.memory_curve)
    starts = [mark.seconds for mark in run.marks]
    ends = [*starts[1:], max([starts[-1], *(sample.seconds for sample in run.samples)])]

    def position(seconds: float) -> float:
        shares = ((seconds - start) / (end - start or 1e-3) for start, end in zip(starts, ends, strict=True))
        return sum(min(1, max(0, share)) for share in shares)

    return [(position(seconds), used) for seconds, used in run.memory_curve]
