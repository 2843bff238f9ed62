"""Lay out metrics against the threshold."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arguments import check_range
from ..arrays import Array, Floats
from ..explain import values_or_error
from ..keys import read_thresholds
from ..metric import Metric
from ..point import OperatingPoint
from ..ranking import Cut
from ..search import Goal
from ..sweep import Sweep
from .axes import LINEAR, LOG, Axis, covering_axis
from .drawing import Drawing, Label, Line, Marker, Series
from .options import PlotOptions
from .score_axis import ContinuousAxis, LevelAxis, ScoreAxis
from .thinning import merged, points_per_name, usual_cuts


@dataclass(frozen=True)
class MetricChart:
    """A line for each metric, for the name in focus."""

    metrics: list[Metric]
    sweep: Sweep
    focus: Hashable
    score_axis: ScoreAxis
    options: PlotOptions
    goal: Goal | None = None

    @property
    def series(self) -> list[Series]:
        """One for each metric."""
        is_alone = len(self.metrics) == 1
        return [Series(m.label, None if is_alone else i) for i, m in enumerate(self.metrics)]

    def markers(self, points: Mapping[Hashable, OperatingPoint]) -> list[Marker]:
        """Each metric's value at the points of the name in focus."""
        point = points[self.focus]
        return [
            Marker(series, point.threshold, values_or_error(metric, point)[0])
            for series, metric in zip(self.series, self.metrics, strict=True)
        ]

    def for_print(self, points: Mapping[Hashable, OperatingPoint]) -> tuple[Drawing, list[Marker]]:
        """All that a figure needs."""
        return self.drawing, self.markers(points)

    @cached_property
    def _x_axis(self) -> Axis | ScoreAxis:
        whole = self.score_axis
        if self.options.x_range is None:
            return whole
        low, high = check_range("x_range", self.options.x_range, (-np.inf, np.inf))
        # Over less than a decade, a linear axis reads best whatever the scale of the whole.
        is_wide = 0 < 10 * low < high and isinstance(whole, ContinuousAxis)
        return Axis(self.sweep.name, LOG if is_wide else LINEAR, low, high)

    def detail(self, name: Hashable) -> Cut | None:
        """The extra cuts that a zoomed plot needs."""
        if self.options.x_range is None:
            return None
        ranking = self.sweep._ranking
        keys = ranking.order.keys(self._x_axis.value(np.linspace(0, 1, 400)))[0]
        return merged(ranking.cut_at_keys(keys))

    def _thresholds(self) -> Array:
        ranking, axis = self.sweep._ranking, self._x_axis
        observed = ranking.observed_thresholds(usual_cuts(ranking, points_per_name(1))).tolist()
        between = [] if isinstance(axis, LevelAxis) else axis.value(np.linspace(0, 1, 401)).tolist()
        return read_thresholds(sorted({*observed, *between}))

    @cached_property
    def drawing(self) -> Drawing:
        """The lines, on a y axis that covers them."""
        ranking, thresholds = self.sweep._ranking, self._thresholds()
        point = ranking.point(ranking.cuts(thresholds), thresholds)
        results = [values_or_error(metric, point) for metric in self.metrics]
        is_shown = np.abs(self._x_axis.place(thresholds) - 0.5) <= 0.5
        title = self.metrics[0].label if len(self.metrics) == 1 else ""
        drawing = Drawing(
            title, self._x_axis, self._y_axis([values[is_shown] for values, _ in results])
        )
        drawing.caption = " ".join(error for _, error in results if error)
        for series, metric, (values, _) in zip(self.series, self.metrics, results, strict=True):
            drawing.lines.append(Line("main", thresholds, values, series))
            if self.goal is not None and self.goal.constraints:
                allowed = np.where(self.goal.allows(point), values, np.nan)
                drawing.lines.append(Line("allowed", thresholds, allowed))
            if metric.name == "net_benefit":
                self._add_flag_all(drawing, metric, thresholds)
        return drawing

    def _y_axis(self, lines: list[Floats]) -> Axis:
        styles = {metric.style for metric in self.metrics}
        values = np.concatenate(lines)
        if any(metric.name == "net_benefit" for metric in self.metrics):
            # It falls without limit near 1, where nobody would use the model.
            values = values.clip(-0.2 * np.nanmax(values, initial=0.01))
        label = self.metrics[0].label if len(self.metrics) == 1 else ""
        axis = covering_axis(label, LINEAR, styles.pop() if len(styles) == 1 else "number", values)
        if self.options.y_range is None:
            return axis
        low, high = check_range("y_range", self.options.y_range, (-np.inf, np.inf))
        return replace(axis, low=low, high=high)

    def _add_flag_all(self, drawing: Drawing, metric: Metric, thresholds: Array) -> None:
        """A decision curve's rival: acting on everyone. Acting on nobody is the zero line."""
        everyone = Cut(*np.zeros((2, len(thresholds)), np.intp))
        values = metric(self.sweep._ranking.point(everyone, thresholds))
        drawing.lines.append(Line("chance", thresholds, values))
        if not np.isnan(values).all():
            at = np.nanargmin(np.abs(drawing.y.place(values) - 0.1))
            drawing.labels.append(Label("flag all", thresholds[at], values[at]))
