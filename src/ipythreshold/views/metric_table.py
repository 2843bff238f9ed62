"""Live metrics, with their intervals and formulas."""

from contextlib import suppress
from typing import Any

from ..engine.arguments import suggests_keywords
from ..engine.explain import cells_used, why_undefined
from ..engine.metric import Metric
from ..engine.uncertainty.proportions import proportion_bounds
from ..state import ThresholdState
from .hub import Points
from .packing import Columns, roughly
from .view import View


class MetricTable(View):
    """Metrics at the threshold. Pointing at one shows its formula and marks the cells it uses.

    Parameters
    ----------
    state : ThresholdState
    metrics : list of names or `Metric`, optional
        By default, the usual ones for this kind of data.
    intervals : bool, default True
        Show the 95% interval beside each proportion.
    """

    kind = "metrics"

    @suggests_keywords
    def __init__(
        self, state: ThresholdState, metrics: Any = None, *, intervals: bool = True
    ) -> None:
        self._metrics, self._has_intervals = self._remember(state, metrics), intervals
        super().__init__(state)

    def _reported_metrics(self) -> list[Metric]:
        metrics, cost = self._recall(self._metrics), self.state.cost
        return metrics if cost is None or cost in metrics else [*metrics, cost]

    def _spec(self) -> dict[str, Any]:
        return {"metrics": [self._describe(metric) for metric in self._reported_metrics()]}

    def _describe(self, metric: Metric) -> dict[str, Any]:
        sweep, cells, reason = self.state.sweep, [], "its function failed"
        with suppress(Exception):  # the failure is reported with the values
            cells = cells_used(metric, sweep._ranking)
            reason = why_undefined(metric, sweep._ranking)
        formula = metric.formula or f"{metric.name}({', '.join(cells).upper()})"
        return {
            "name": metric.name,
            "label": metric.label,
            "style": metric.style,
            "formula": formula.replace("exposure", f"{sweep.exposure or 0:,.10g}"),
            "cells": cells,
            "among": metric.facts.whole or cells,
            "reason": reason,
            "hasInterval": self._has_interval(metric),
        }

    def _has_interval(self, metric: Metric) -> bool:
        return self._has_intervals and bool(metric.facts.whole)

    def _columns(self, points: Points) -> Columns:
        point, columns = points[self.state.focus], Columns()
        for number, metric in enumerate(self._reported_metrics()):
            columns[f"value {number}"] = self._values(metric, point)
            if self._has_interval(metric):
                low, high = map(roughly, proportion_bounds(point, metric))
                columns |= {f"low {number}": low, f"high {number}": high}
        return columns
