"""Lay out ROC, PR or DET for named sweeps, under a plot's options."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..arguments import check_choice, check_range
from ..arrays import Floats
from ..builtin_metrics import find_metric
from ..metric import Metric
from ..point import OperatingPoint
from ..ranking import Cut, Ranking
from ..search import Goal
from ..summary import Summary
from ..sweep import Sweep
from ..uncertainty.proportions import proportion_bounds
from .axes import LINEAR, NORMAL, PLOT_SCALES, Axis, covering_axis
from .curves import FALSE_POSITIVE_AXES, Curve
from .drawing import Drawing, Label, Line, Marker, Series
from .options import PlotOptions, Span
from .thinning import merged, points_per_name, thin, usual_cuts


@dataclass(frozen=True)
class CurveChart:
    """One curve for each visible name."""

    curve: Curve
    options: PlotOptions
    sweeps: Mapping[Hashable, Sweep]
    series: Mapping[Hashable, Series]
    focus: Hashable
    goal: Goal | None = None

    @property
    def _sweep(self) -> Sweep:
        return self.sweeps[self.focus]

    @property
    def x_choices(self) -> list[Metric]:
        """The metrics that x can be for this data."""
        sweep = self._sweep
        lacks = {"fpr": sweep._ranking.unscored is not None, "fp_per_unit": sweep.unit is None}
        return [find_metric(name, sweep.unit) for name in self.curve.x if not lacks.get(name)]

    @cached_property
    def metrics(self) -> tuple[Metric, Metric]:
        """What x and y are."""
        choices = {metric.name: metric for metric in self.x_choices}
        name = self.options.x or next(iter(choices))
        if name in self.curve.x and name not in choices:
            find_metric(name, self._sweep.unit)  # says that an exposure is missing
            raise ValueError(f"x cannot be {name!r}: detection data has no true negatives.")
        check_choice("x", name, choices)
        return choices[name], find_metric(self.curve.y, None)

    def scale_choices(self, metric: Metric) -> list[str]:
        """The scales for a metric's axis. Only a share has a normal deviate."""
        return [s for s in self.curve.scales if s != NORMAL.name or metric.style == "percent"]

    @property
    def summary_choices(self) -> list[Summary]:
        """The usual figures of this curve that this data has."""
        return [summary for summary in self.curve.summaries if summary.suits(self._sweep)]

    @cached_property
    def summary(self) -> Summary | None:
        """The figure in the caption."""
        chosen = self.options.summary
        if chosen is None:
            return next(iter(self.summary_choices), None)
        return chosen if isinstance(chosen, Summary) else Summary(chosen)

    @cached_property
    def _usual(self) -> dict[Hashable, Cut]:
        budget = points_per_name(len(self.sweeps))
        return {name: usual_cuts(sweep._ranking, budget) for name, sweep in self.sweeps.items()}

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        """The x and y axes, which cover every name so that they stay when the focus changes."""
        points = [s._ranking.point(self._usual[name], np.nan) for name, s in self.sweeps.items()]
        x, y = self.metrics
        # DET against a count is the detection field's plot, which is log-log.
        is_count = NORMAL.name in self.curve.scales and x.style != "percent"
        axes = []
        for side, metric in (("x", x), ("y", y)):
            choices = self.scale_choices(metric)
            scale = getattr(self.options, f"{side}_scale") or ("log" if is_count else choices[0])
            check_choice(f"{side}_scale", scale, choices)
            values = np.concatenate([metric(point) for point in points])
            axis = covering_axis(metric.label, PLOT_SCALES[scale], metric.style, values)
            axes.append(_zoomed(axis, f"{side}_range", getattr(self.options, f"{side}_range")))
        return axes[0], axes[1]

    def detail(self, name: Hashable) -> Cut | None:
        """The extra cuts that a zoomed plot needs for one name."""
        if not self.options.is_zoomed:
            return None

        def project(point: OperatingPoint) -> list[tuple[Floats, Floats]]:
            x, y = (a.place(m(point)) for a, m in zip(self.axes, self.metrics, strict=True))
            return [(x, y)]

        return thin(self.sweeps[name]._ranking, project, points_per_name(len(self.sweeps)) // 2)

    def markers(self, points: Mapping[Hashable, OperatingPoint]) -> list[Marker]:
        """The operating points of the visible names, the focus last."""
        x, y = self.metrics
        return [
            Marker(self.series[name], x(points[name]), y(points[name]), name == self.focus)
            for name in sorted(self.series, key=lambda name: name == self.focus)
        ]

    def for_print(self, points: Mapping[Hashable, OperatingPoint]) -> tuple[Drawing, list[Marker]]:
        """With no table beside the plot, each name's figure goes into the legend."""
        if len(self.series) == 1 or (summary := self.summary) is None:
            return self.drawing, self.markers(points)
        series = {
            name: own._replace(label=f"{own.label} ({summary.text(self.sweeps[name])})")
            for name, own in self.series.items()
        }
        markers = replace(self, series=series).markers(points)
        return replace(self.drawing, figure=""), markers

    @cached_property
    def drawing(self) -> Drawing:
        """The curves with their chance line, figure, region and bands."""
        drawing = Drawing(self.curve.title, *self.axes)
        if (summary := self.summary) is not None:
            drawing.caption, drawing.figure = summary.label, summary.text(self._sweep)
            drawing.region = self._region(summary)
        for name in self.series:
            drawing.lines += self._lines(name)
        ranking = self._sweep._ranking
        if ranking.n_positives > 0 and ranking.n_negatives > 0:
            self._add_chance(drawing, ranking)
            if self.options.mark_eer:
                eer = np.array(self._sweep.eer())
                x, y = (m(_at_rates(ranking, 1 - eer, eer)) for m in self.metrics)
                drawing.labels.append(Label("EER", x, y, has_dot=True))
        return drawing

    def _lines(self, name: Hashable) -> list[Line]:
        detail, series, steps = self.detail(name), self.series[name], self.curve.steps
        cut = self._usual[name] if detail is None else merged(self._usual[name], detail)
        point = self.sweeps[name]._ranking.point(Cut(*(position[::-1] for position in cut)))
        x, y = (np.array(metric(point)) for metric in self.metrics)
        if steps and len(y) > 1 and np.isnan(y[0]):
            y[0] = y[1]  # the first step starts at the axis
        lines = [Line("main" if name == self.focus else "other", x, y, series, steps)]
        if self.options.bands:
            lines.append(Line("band", *self._band(point), series))
        if name == self.focus and self.goal is not None and self.goal.constraints:
            lines.append(
                Line("allowed", x, np.where(self.goal.allows(point), y, np.nan), steps=steps)
            )
        return lines

    def _band(self, point: OperatingPoint) -> tuple[Floats, Floats]:
        """The outline through the best and the worst corner of each point's intervals."""
        x, y = self.metrics
        low, high = proportion_bounds(point, y)
        left = right = x(point)
        if x.facts.whole and not self.curve.steps:
            left, right = proportion_bounds(point, x)
        upper, lower = (left, right) if y.greater_is_better else (right, left)
        xs, ys = np.r_[upper, lower[::-1]], np.r_[high, low[::-1]]
        is_defined = ~np.isnan(xs + ys)
        return xs[is_defined], ys[is_defined]

    def _add_chance(self, drawing: Drawing, ranking: Ranking) -> None:
        """What flagging at random would give."""
        shares = NORMAL.inverse(np.linspace(-6.5, 6.5, 131))
        x, y = (metric(_at_rates(ranking, shares, shares)) for metric in self.metrics)
        drawing.lines.append(Line("chance", x, y))
        across, up = (axis.place(values) for axis, values in zip(self.axes, (x, y), strict=True))
        is_inside = (np.abs(across - 0.5) < 0.35) & (np.abs(up - 0.48) < 0.485)
        if is_inside.any():
            wanted = 0.15 if self.curve.steps else 0.6
            at = np.where(is_inside, np.abs(across - wanted), np.inf).argmin()
            drawing.labels.append(Label("chance", x[at], y[at]))

    def _region(self, summary: Summary) -> tuple[str, float, float] | None:
        if summary.region is None:
            return None
        name, low, high = summary.region
        x, y = self.metrics
        if name in FALSE_POSITIVE_AXES and x.name in FALSE_POSITIVE_AXES:
            everything = self._sweep._ranking.point(Cut(0, 0), np.nan)
            unit = find_metric(name, self._sweep.unit)(everything)
            factor = 1 if name == x.name else x(everything) / unit if unit else np.nan
            return ("x", low * factor, high * factor) if np.isfinite(factor) else None
        if name == "recall":
            is_miss = y.name == "miss_rate"
            side = "x" if x.name == name else "y"
            return (side, 1 - high, 1 - low) if is_miss else (side, low, high)
        return None


def _at_rates(ranking: Ranking, recall: Any, fpr: Any) -> OperatingPoint:
    tp, fp = recall * ranking.n_positives, fpr * ranking.n_negatives
    fn, tn = (1 - recall) * ranking.n_positives, (1 - fpr) * ranking.n_negatives
    return OperatingPoint(np.nan, tp, fp, fn, tn, ranking, None)


def _zoomed(axis: Axis, argument: str, span: Span | None) -> Axis:
    if span is None:
        return axis
    low, high = check_range(argument, span, (0, 1 if axis.style == "percent" else np.inf))
    # An end that the scale cannot show, such as 0 on a log axis, stays where it was.
    if axis.scale is not LINEAR and low == 0:
        low = min(axis.low, high / 10)
    if axis.scale is NORMAL and high == 1:
        high = max(axis.high, (1 + low) / 2)
    return replace(axis, low=low, high=high)
