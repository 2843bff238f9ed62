"""Metrics against the threshold."""

from typing import Any

from ..engine.arguments import suggests_keywords
from ..engine.display.metric_chart import MetricChart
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
    y_range : (low, high), optional
    """

    @suggests_keywords
    def __init__(
        self,
        state: ThresholdState,
        metrics: Any = ("precision", "recall"),
        *,
        y_range: tuple[float, float] | None = None,
    ) -> None:
        self._metrics, self._y_range = self._remember(state, metrics), y_range
        super().__init__(state, "metric")

    def _lay_out(self) -> MetricChart:
        state, metrics = self.state, self._recall(self._metrics)
        axis = state._score_axis
        return MetricChart(metrics, state.sweep, state.focus, axis, self._y_range, state.goal)
