"""What the curve plots and the metric plot share: a bqplot figure under a draggable point."""

from dataclasses import fields, replace
from typing import Any

import numpy as np
import traitlets

from ..engine.display.axes import Axis
from ..engine.display.curve_chart import CurveChart
from ..engine.display.drawing import Series
from ..engine.display.metric_chart import MetricChart
from ..engine.display.options import PlotOptions, Span
from ..engine.display.score_axis import ScoreAxis
from ..engine.ranking import Cut, Ranking
from ..engine.words import round_apart
from ..state import ThresholdState
from .canvas import Canvas
from .hub import Points
from .packing import Columns, roughly
from .view import View

OPTIONS = [option.name for option in fields(PlotOptions)]


def series_spec(series: Series) -> dict[str, Any]:
    """How the browser tells a series from the others."""
    return {"label": series.label, "colour": series.colour, "shape": series.shape}


class Plot(View):
    """The base of plots. A subclass gives `_chart_under`."""

    kind = "plot"

    x_range: Any = traitlets.Any(help="The x axis's ends, or None for all of it.")
    y_range: Any = traitlets.Any(help="The y axis's ends, or None for all of it.")

    def __init__(self, state: ThresholdState, name: str, options: PlotOptions) -> None:
        self.state, self._name, self._options = state, name, options
        self._chart = self._chart_under(self._options)
        self._canvas = Canvas(self._chart.drawing)
        super().__init__(state, after=[self._canvas.figure])
        self._show_options_as_traits()

    @property
    def figure(self) -> Any:
        """The bqplot figure. Its scales run from 0 to 1 across the plot area."""
        return self._canvas.figure

    def zoom(self, *, x: Span | None = None, y: Span | None = None) -> None:
        """Show a region, in the units of the axes. Without arguments, show everything again."""
        self._change(x_range=x, y_range=y)

    def _with(self, **changes: Any) -> PlotOptions:
        if changes.get("x", self._options.x) != self._options.x:
            changes["x_range"] = None
        return replace(self._options, **changes)

    def _chart_under(self, options: PlotOptions) -> CurveChart | MetricChart:
        raise NotImplementedError

    def _check(self, options: PlotOptions) -> None:
        self._chart_under(options).drawing  # noqa: B018 (laying it out refuses bad options)

    def _change(self, **changes: Any) -> None:
        options = self._with(**changes)
        self._check(options)
        was_zoomed, self._options = self._options.is_zoomed, options
        if was_zoomed or options.is_zoomed:
            self._hub.refresh(new_stops=True)
        else:
            self._send_content()
            self._hub.send_answer()
        self._show_options_as_traits()

    def _show_options_as_traits(self) -> None:
        for name in filter(self.has_trait, OPTIONS):
            setattr(self, name, getattr(self._options, name))

    @traitlets.validate(*OPTIONS)
    def _check_option(self, proposal: Any) -> Any:
        name, value = proposal["trait"].name, proposal["value"]
        if value is not getattr(self._options, name):
            self._check(self._with(**{name: value}))
        return value

    @traitlets.observe(*OPTIONS)
    def _apply_option(self, change: Any) -> None:
        if change["new"] is not getattr(self._options, change["name"]):
            self._change(**{change["name"]: change["new"]})

    def _detail(self) -> list[tuple[Ranking, Cut]]:
        cut = self._chart_under(self._options).detail(self.state.focus)
        return [] if cut is None else [(self.state.sweep._ranking, cut)]

    def _do_zoom(self, x: Span | None, y: Span | None) -> None:
        drawing = self._chart.drawing
        self.zoom(x=x and _round_range(drawing.x, x), y=y and _round_range(drawing.y, y))

    def _send_content(self) -> None:
        self._chart = self._chart_under(self._options)
        self._canvas.draw(self._chart.drawing)
        super()._send_content()

    def _spec(self) -> dict[str, Any]:
        drawing, region = self._chart.drawing, None
        if drawing.region is not None:
            side, *ends = drawing.region
            region = [side, *np.clip(getattr(drawing, side).place(ends), 0, 1)]
        labels = [
            (text, drawing.x.place([x]).item(), float(drawing.y.place(y)), has_dot)
            for text, x, y, has_dot in drawing.labels
        ]
        markers = self._chart.markers(self._hub.points)
        return {
            "name": self._name,
            "isZoomed": self._options.is_zoomed,
            "menus": [],
            "switches": [],
            "title": drawing.title,
            "caption": drawing.caption,
            "figure": drawing.figure,
            "region": region,
            "labels": [label for label in labels if 0 <= label[1] <= 1 and 0 <= label[2] <= 1],
            "markers": [series_spec(m.series) | {"isMain": m.is_main} for m in markers],
        }

    def _columns(self, points: Points) -> Columns:
        drawing, columns = self._chart.drawing, Columns()
        for number, marker in enumerate(self._chart.markers(points)):
            columns[f"x {number}"] = roughly(drawing.x.place(marker.x))
            columns[f"y {number}"] = roughly(drawing.y.place(marker.y))
        return columns


def _round_range(axis: Axis | ScoreAxis, places: Span) -> Span | None:
    low, high = axis.value(places).tolist()
    rounded = round_apart(low, high)
    return rounded if low < high else None
