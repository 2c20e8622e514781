"""The graph of GPU memory for the HTML report. Its colours are the page's variables."""

from collections.abc import Iterator
from html import escape

from gemmgui.i18n.messages import tr
from gemmgui.model.run import Run
from gemmgui.output.curves import curve_by_stage

_WIDTH, _HEIGHT, _LEFT, _TOP, _BOTTOM = 720, 260, 64, 24, 200


def svg_graph(runs: dict[str, Run]) -> str:
    """The runs' memory as SVG, or nothing if none has samples. `runs` are by the id of their label."""
    runs = {label: run for label, run in runs.items() if curve_by_stage(run)}
    if not runs:
        return ""
    opening = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(tr("graph.title"))}">'
    return opening + "".join(_parts(runs)) + "</svg>"


def _parts(runs: dict[str, Run]) -> Iterator[str]:
    points = [point for run in runs.values() for point in curve_by_stage(run)]
    total = max(run.gpu.total_mib or 0 if run.gpu else 0 for run in runs.values())
    top, width = max(total, *(mib for _, mib in points), 1), max(0.1, *(x for x, _ in points))
    ticks = [(share * width, f"{share * width:.1f} s") for share in (0, 0.5, 1)]
    if stages := next((run.stages for run in runs.values() if run.marks), None):
        width = len(stages)
        ticks = [(index + 0.5, tr(f"step-short.{stage}")) for index, stage in enumerate(stages)]

    def at(x: float, mib: float) -> tuple[int, int]:
        return round(_LEFT + x / width * (_WIDTH - _LEFT - 30)), round(_BOTTOM - mib / top * (_BOTTOM - _TOP))

    for share in (0, 0.5, 1):
        _, y = at(0, share * top)
        yield f'<path d="M{_LEFT} {y}H{_WIDTH}" stroke="var(--line)"/>'
        yield f'<text x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{share * top / 1024:.1f} GB</text>'
    for x, name in ticks:
        yield f'<text x="{at(x, 0)[0]}" y="{_BOTTOM + 16}" text-anchor="middle">{escape(name)}</text>'
    for number, (label, run) in enumerate(runs.items()):
        line = " ".join("{},{}".format(*at(*point)) for point in curve_by_stage(run))
        pen = 'stroke="var(--bad)" stroke-dasharray="7 4"' if run.broke_off else 'stroke="var(--good)"'
        legend = _LEFT + 300 * number
        yield f'<g fill="none" stroke-width="2.5" {pen}><polyline points="{line}"/>'
        yield f'<path d="M{legend} {_HEIGHT - 18}h30"/></g>'
        yield f'<text x="{legend + 36}" y="{_HEIGHT - 14}">{escape(tr(label))}</text>'
        if run.broke_off:
            x, y = at(curve_by_stage(run)[-1][0], max(mib for _, mib in curve_by_stage(run)))
            yield f'<text x="{x}" y="{y - 6}" text-anchor="end">{escape(tr("graph.failed"))} ×</text>'
