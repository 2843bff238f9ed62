"""What the curve plots and the metric plot share: a bqplot figure under a draggable point."""

from typing import Any

import numpy as np

from ..engine.display.curve_chart import CurveChart
from ..engine.display.drawing import Series
from ..engine.display.metric_chart import MetricChart
from ..state import ThresholdState
from .canvas import Canvas
from .hub import Points
from .packing import Columns, roughly
from .view import View


def series_spec(series: Series) -> dict[str, Any]:
    """How the browser tells a series from the others."""
    return {"label": series.label, "colour": series.colour, "shape": series.shape}


class Plot(View):
    """The base of plots. A subclass gives `_lay_out`."""

    kind = "plot"

    def __init__(self, state: ThresholdState, name: str) -> None:
        self.state, self._name = state, name
        self._chart = self._lay_out()
        self._canvas = Canvas(self._chart.drawing)
        super().__init__(state, after=[self._canvas.figure])

    @property
    def figure(self) -> Any:
        """The bqplot figure. Its scales run from 0 to 1 across the plot area."""
        return self._canvas.figure

    def _lay_out(self) -> CurveChart | MetricChart:
        raise NotImplementedError

    def _send_content(self) -> None:
        self._chart = self._lay_out()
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
            "title": drawing.title,
            "caption": drawing.caption,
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
