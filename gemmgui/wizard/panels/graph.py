"""The graph of GPU memory. Its key is outside the plot, where no label can meet a curve or another label."""

from html import escape
from itertools import pairwise
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from gemmgui.i18n.messages import language, tr
from gemmgui.model.ids import Stage
from gemmgui.model.run import PROBE_STAGES, Run
from gemmgui.output.curves import curve_by_stage
from gemmgui.wizard.parts.boxes import SPACE, Section, column, framed, row
from gemmgui.wizard.parts.style import colour
from gemmgui.wizard.parts.text import Label

_HEADROOM = 1.04
_AXIS_WIDTH = 52


class Key(NamedTuple):
    text: str
    ink: str  # a colour of the theme
    is_dashed: bool = False


def _keys(keys: list[Key]) -> QFrame:
    labels = [
        Label(f"{'- - -' if key.is_dashed else '——'} {key.text}", "caption", key.ink, False) for key in keys
    ]
    return framed(row(*labels, SPACE, spacing=18))


class MemoryGraph(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._title, self._keys = Label(None, "caption"), Section(_keys)
        self.plot = pg.PlotWidget(enableMenu=False)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.disableAutoRange()
        self.plot.getPlotItem().setContentsMargins(0, 8, 6, 0)
        self.plot.getAxis("left").setWidth(_AXIS_WIDTH)
        self.curves = [self.plot.plot(antialias=True) for _ in range(2)]
        self._others = self.plot.plot(pen=None, fillLevel=0)
        self.others_label = pg.TextItem(anchor=(0, 0.5))
        self._total, self._cross = pg.InfiniteLine(angle=0), pg.ScatterPlotItem(symbol="x", size=13, pen=None)
        for item in (self._total, self._cross, self.others_label):
            self.plot.addItem(item, ignoreBounds=True)
        self._runs: dict[str, Run] = {}
        self._blames_memory = False
        self._drawn: object = None
        self._styled: object = None
        whole = column(self._title, self._keys, self.plot, spacing=2, grows=self.plot)
        whole.setContentsMargins(14, 10, 12, 6)
        self.setLayout(whole)
        self.setMinimumSize(340, 210)

    def sizeHint(self) -> QSize:
        """Asks for little and takes what room is left, since more would make the page scroll."""
        return self.minimumSize()

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_runs(self._runs, self._blames_memory)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and getattr(self, "_runs", None):
            self.show_runs(self._runs, self._blames_memory)

    def show_runs(self, runs: dict[str, Run], blames_memory: bool) -> None:
        """Draws at most two runs, by the id of their label. A failure is red only if memory was its cause."""
        self._runs, self._blames_memory = runs, blames_memory
        look = (self.size(), language(), colour("text"))
        wanted = (runs, blames_memory, look, self.plot.getViewBox().height())
        if self._drawn != wanted:  # a page asks at every change of state, and drawing is slow
            self._drawn = wanted
            self._draw(look)

    def _draw(self, look: object) -> None:
        runs, blames_memory = self._runs, self._blames_memory
        stages = max((run.stages for run in runs.values()), key=len, default=PROBE_STAGES)
        total = max((run.gpu.total_mib or 0 for run in runs.values() if run.gpu), default=0)
        keys = [self._key(label, run) for label, run in runs.items()]
        style = (keys, stages, total, look)
        if self._styled != style:
            self._styled = style
            self._style(keys, stages, total)
        lines = [[(x, mib / 1024) for x, mib in curve_by_stage(run)] for run in runs.values()]
        for curve, line in zip(self.curves, [*lines, [], []], strict=False):
            curve.setData([x for x, _ in line], [y for _, y in line])
        width = len(stages) if len(stages) > 1 else max([1, *(line[-1][0] for line in lines if line)])
        height = max([total / 1024, 0.1, *(y for line in lines for _, y in line)])
        self.plot.setRange(xRange=(0, width * 1.01), yRange=(0, height * _HEADROOM), padding=0)
        self._show_others(min((y for line in lines for _, y in line), default=0), width, height)
        ends = [line[-1] for run, line in zip(runs.values(), lines, strict=True) if line and run.broke_off]
        self._cross.setData(pos=ends if blames_memory else [])
        self.setAccessibleName(tr("graph.title"))
        self.setAccessibleDescription(
            " ".join(tr("graph.spoken", run=tr(label), taken=run.taken_mib) for label, run in runs.items())
        )

    def _key(self, label: str, run: Run) -> Key:
        if run.broke_off and self._blames_memory:
            return Key(tr("graph.key-failed", run=tr(label)), "bad", is_dashed=len(self._runs) > 1)
        if run.passed:
            return Key(tr("graph.key-passed", run=tr(label)), "good")
        return Key(tr(label), "accent")

    def _show_others(self, in_use: float, width: float, height: float) -> None:
        """The band lies under every curve, so its label meets none. A thin band has no label."""
        self._others.setData([0, width], [in_use, in_use])
        self.others_label.setText(tr("graph.others"), colour("muted"))
        self.others_label.setPos(0, in_use / 2)
        pixels = self.plot.getViewBox().height() * in_use / (height * _HEADROOM)
        self.others_label.setVisible(pixels > 1.3 * self.fontMetrics().height())

    def _style(self, keys: list[Key], stages: tuple[Stage, ...], total_mib: int) -> None:
        self._title.setText(tr("graph.heading", size=total_mib) if total_mib else tr("graph.title"))
        self._keys.show_data(keys)
        self.plot.setBackground(colour("surface"))
        for curve, key in zip(self.curves, keys, strict=False):
            pattern, fill = Qt.PenStyle.DashLine if key.is_dashed else Qt.PenStyle.SolidLine, colour(key.ink)
            fill.setAlpha(0 if key.is_dashed else 34)
            # A wide line through the many points of a long run is slow to draw.
            curve.setPen(pg.mkPen(colour(key.ink), width=2.5 if len(stages) > 1 else 1, style=pattern))
            curve.setFillLevel(0)
            curve.setFillBrush(fill)
        self._others.setFillBrush(colour("muted-tint"))
        self._cross.setBrush(colour("bad"))
        self._total.setPen(pg.mkPen(colour("edge"), style=Qt.PenStyle.DashLine))
        self._total.setValue(total_mib / 1024)
        self._total.setVisible(bool(total_mib))
        self._style_axes(stages, total_mib / 1024)

    def _style_axes(self, stages: tuple[Stage, ...], total: float) -> None:
        font, left, bottom = self.font(), self.plot.getAxis("left"), self.plot.getAxis("bottom")
        font.setPointSizeF(9)
        self.others_label.setFont(font)
        for axis in (left, bottom):
            axis.enableAutoSIPrefix(False)
            axis.setPen(colour("line"))
            axis.setTextPen(colour("muted"))
            axis.setStyle(tickLength=0, tickFont=font, hideOverlappingLabels=False)
        left.setTicks(
            [[(total * share, f"{round(total * share, 1):g} GB") for share in (0, 0.5, 1)]] if total else None
        )
        self.stage_labels = (
            _spaced([tr(f"step-short.{each}") for each in stages], QFontMetrics(font), self)
            if len(stages) > 1
            else []
        )
        bottom.setTicks([self.stage_labels] if self.stage_labels else None)
        bottom.setLabel(escape(tr("graph.seconds")), color=colour("muted").name())
        bottom.showLabel(not self.stage_labels)  # a run that is all one stage is drawn by the clock


def _spaced(names: list[str], metrics: QFontMetrics, graph: QWidget) -> list[tuple[float, str]]:
    """Each at the middle of its stage. Every other one is left out if they would touch."""
    room = (graph.width() - _AXIS_WIDTH - 40) / len(names)
    widths = [metrics.horizontalAdvance(name) for name in names]
    touch = any((one + other) / 2 + 6 > room for one, other in pairwise(widths))
    return [(place + 0.5, name) for place, name in enumerate(names)][:: 2 if touch else 1]
