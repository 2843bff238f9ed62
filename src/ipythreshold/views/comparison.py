"""The legend and live table of several names."""

from typing import Any

import numpy as np

from ..engine.arguments import suggests_keywords
from ..engine.metric import Metric
from ..engine.named import relation
from ..engine.summary import Summary
from ..engine.sweep import Sweep
from ..engine.ties import TIES, possible_ties
from ..engine.words import format_count, format_threshold
from ..state import ThresholdState
from .hub import Points
from .packing import Columns
from .plot import series_spec
from .view import View

_GAPS = ("recall", "fpr", "flagged_share")


class ComparisonTable(View):
    """A row for each name. Clicking a name brings it into focus; its checkbox hides its curves.

    For groups and splits, the last row is the largest gap in recall, FPR and flagged share.

    Parameters
    ----------
    state : ThresholdState
    metrics : list of names or `Metric`, optional
    """

    kind = "comparison"

    @suggests_keywords
    def __init__(self, state: ThresholdState, metrics: Any = None) -> None:
        self._metrics = self._remember(state, metrics)
        super().__init__(state)

    @property
    def _is_detection(self) -> bool:
        return self.state.sweep._ranking.unscored is not None

    @property
    def _has_gaps(self) -> bool:
        first, *others = self.state.sweeps.values()
        return any(relation(first, other) == "independent" for other in others)

    def _reported_metrics(self) -> list[Metric]:
        if self._metrics is not None:
            names = self._metrics + list(_GAPS) * (self._has_gaps and not self._is_detection)
        elif self._is_detection:
            names = ["flagged", "recall", "precision"] + ["fp_per_unit"] * bool(
                self.state.sweep.unit
            )
        else:
            names = ["flagged_share", "recall", "fpr", "precision"]
        return list(dict.fromkeys(self._recall(names + ["cost"] * (self.state.cost is not None))))

    def _spec(self) -> dict[str, Any]:
        state = self.state
        figures = ["roc_auc", "average_precision"]
        figures += ["log_average_miss_rate"] * self._is_detection
        summaries = [s for s in map(Summary, figures) if s.suits(state.sweep)]
        return {
            "names": [
                series_spec(state._series[name])
                | {
                    "isFocus": name == state.focus,
                    "isHidden": name in state.hidden and name != state.focus,
                    "size": _size(sweep),
                    "summaries": [summary.text(sweep) for summary in summaries],
                }
                for name, sweep in state.sweeps.items()
            ],
            "sizeLabel": "Objects" if self._is_detection else "Cases (positive)",
            "summaries": [summary.label for summary in summaries],
            "metrics": [
                {"name": m.name, "label": m.label, "style": m.style, "hasGap": self._has_gap(m)}
                for m in self._reported_metrics()
            ],
            "tie": state.tie,
            "ties": [[tie, TIES[tie]] for tie in possible_ties(state.sweeps)],
        }

    def _has_gap(self, metric: Metric) -> bool:
        return metric.name in _GAPS and self._has_gaps

    def _columns(self, points: Points) -> Columns:
        columns = Columns()
        if self.state.tie != "threshold":
            for row, point in enumerate(points.values()):
                columns[f"threshold {row}"] = list(map(format_threshold, point.threshold.tolist()))
        for number, metric in enumerate(self._reported_metrics()):
            values = [self._values(metric, point) for point in points.values()]
            columns |= {f"value {row} {number}": own for row, own in enumerate(values)}
            if self._has_gap(metric):
                stacked = np.array(np.broadcast_arrays(*values))
                gap = np.fmax.reduce(stacked) - np.fmin.reduce(stacked)
                columns[f"gap {number}"] = np.where(np.isfinite(stacked).sum(0) > 1, gap, np.nan)
        return columns

    def _do_focus(self, row: int) -> None:
        self.state.focus = list(self.state.sweeps)[row]

    def _do_show(self, row: int, is_shown: bool) -> None:
        name = list(self.state.sweeps)[row]
        others = [hidden for hidden in self.state.hidden if hidden != name]
        self.state.hidden = others if is_shown else [*others, name]

    def _do_tie(self, tie: str) -> None:
        self.state.tie = tie


def _size(sweep: Sweep) -> str:
    positives = format_count(round(sweep.n_positives, 6))
    if sweep._ranking.unscored is not None:
        return positives
    total = format_count(round(sweep.n_positives + sweep.n_negatives, 6))
    return f"{total} ({positives if 0 < sweep.prevalence < 1 else 'one class'})"
