"""Who had the card's memory when a run was at its fullest. It is drawn only where memory is the cause."""

from typing import NamedTuple

from gemmgui.i18n.messages import tr
from gemmgui.model.ids import Cause
from gemmgui.model.report import Report

_OF_MEMORY = (Cause.MEMORY_PREALLOCATED, Cause.MEMORY_HELD_BY_OTHER_PROCESS, Cause.OUT_OF_MEMORY)


class Share(NamedTuple):
    label: str
    mib: int
    colour: str  # its name in a theme


def is_about_gpu_memory(report: Report) -> bool:
    return any(each.cause in _OF_MEMORY and not each.is_of_host_memory for each in report.findings[:1])


def _figures(report: Report) -> tuple[int, int, int] | None:
    """The MiB of other programs, of TensorFlow, and that were left."""
    run = report.run
    if not is_about_gpu_memory(report) or not run or not run.gpu or not run.gpu.total_mib:
        return None
    if not (used := [mib for _, mib in run.memory_curve]):
        return None
    return used[0], max(used) - used[0], max(0, run.gpu.total_mib - max(used))


def memory_left(report: Report) -> int | None:
    figures = _figures(report)
    return figures[-1] if figures else None


def memory_bar(report: Report) -> list[Share]:
    if not (figures := _figures(report)):
        return []
    others, own, left = figures
    is_held = report.findings[0].cause is Cause.MEMORY_HELD_BY_OTHER_PROCESS
    shares = [
        Share(tr("bar.others", size=others), others, "bad" if is_held else "muted"),
        Share(
            tr("bar.tensorflow", framework=report.framework.label, size=own),
            own,
            "muted" if is_held else "bad",
        ),
        Share(tr("bar.left", size=left), left, "muted-tint"),
    ]
    return [share for share in shares if share.mib]
