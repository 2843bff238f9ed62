"""Metrics against the threshold."""

from typing import Any

from ..engine.arguments import suggests_keywords
from ..engine.display.metric_chart import MetricChart
from ..engine.display.options import PlotOptions, Span
from ..state import ThresholdState
from .plot import Plot


class MetricPlot(Plot):
    """Any metrics against the threshold, for the name in focus, with a marker to drag.

    Parameters
    ----------
    state : ThresholdState
    metrics : name, `Metric`, or a list of them, default precision and recall
        They share one y axis. ``"cost"`` is the state's cost; ``"net_benefit"`` gives a
        decision curve.
    x_range, y_range : (low, high), optional
        The region to zoom to. Both are traits too.
    """

    @suggests_keywords
    def __init__(
        self,
        state: ThresholdState,
        metrics: Any = ("precision", "recall"),
        *,
        x_range: Span | None = None,
        y_range: Span | None = None,
    ) -> None:
        self._metrics = self._remember(state, metrics)
        super().__init__(state, "metric", PlotOptions(x_range=x_range, y_range=y_range))

    def _chart_under(self, options: PlotOptions) -> MetricChart:
        state, metrics = self.state, self._recall(self._metrics)
        axis = state._score_axis
        return MetricChart(metrics, state.sweep, state.focus, axis, options, state.goal)
