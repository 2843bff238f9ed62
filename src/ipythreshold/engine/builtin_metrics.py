"""The built-in metrics. One defined here reaches points, tables, search, intervals and views."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .arguments import suggest
from .metric import CELLS, Facts, Metric
from .words import Style

if TYPE_CHECKING:
    from .point import OperatingPoint

MetricLike: TypeAlias = str | Metric

#: By name and by alias.
BUILT_IN: dict[str, Metric] = {}
DEFAULT_METRICS = (
    *("precision", "recall", "miss_rate", "fpr"),
    *("specificity", "accuracy", "error_rate", "f1"),
)
DETECTION_METRICS = ("precision", "recall", "miss_rate", "f1")

_NO_POSITIVES = "there are no positives"
_NO_NEGATIVES = "there are no negatives"
_ONE_CLASS = "there is only one class"


def _ratio(top: Any, bottom: Any) -> Any:
    return np.where(bottom == 0, np.nan, top / bottom)


def _define(
    names: str,
    label: str,
    formula: str,
    function: Callable[[OperatingPoint], Any],
    *,
    best: str = "high",
    style: Style = "number",
    extreme_at_corners: bool = True,
    **facts: Any,
) -> Metric:
    metric = Metric(
        names.split()[0],
        function,
        greater_is_better=best == "high",
        label=label,
        formula=formula,
        style=style,
    )
    metric.facts = Facts(extreme_at_corners=extreme_at_corners, **facts)
    BUILT_IN.update(dict.fromkeys(names.split(), metric))
    return metric


def cell_sum(point: OperatingPoint, cells: Iterable[str]) -> Any:
    """The sum of some of a point's counts."""
    first, *others = (getattr(point, cell) for cell in cells)
    return sum(others, first)


def _proportion(names: str, label: str, part: str, whole: str, best: str, empty: str) -> None:
    def written(cells: str) -> str:
        terms = cells.upper().split()
        return f"({' + '.join(terms)})" if len(terms) > 1 else terms[0]

    top, bottom = tuple(part.split()), tuple(whole.split())
    _define(
        names,
        label,
        f"{written(part)} / {written(whole)}",
        lambda c: cell_sum(c, top) / cell_sum(c, bottom),
        best=best,
        style="percent",
        part=top,
        whole=bottom,
        limits=(0, 1),
        undefined_when=empty,
    )


_ALL = " ".join(CELLS)
_proportion("precision ppv", "Precision", "tp", "tp fp", "high", "nothing is flagged")
_proportion("recall tpr sensitivity hit_rate", "Recall", "tp", "tp fn", "high", _NO_POSITIVES)
_proportion("miss_rate fnr", "Miss rate", "fn", "tp fn", "low", _NO_POSITIVES)
_proportion("fpr", "False positive rate", "fp", "fp tn", "low", _NO_NEGATIVES)
_proportion("specificity tnr", "Specificity", "tn", "fp tn", "high", _NO_NEGATIVES)
_proportion("npv", "NPV", "tn", "fn tn", "high", "everything is flagged")
_proportion("accuracy", "Accuracy", "tp tn", _ALL, "high", "there are no cases")
_proportion("error_rate", "Error rate", "fp fn", _ALL, "low", "there are no cases")
_proportion("flagged_share", "Flagged share", "tp fp", _ALL, "low", "there are no cases")


def _determinant(c: OperatingPoint) -> Any:
    return c.tp * c.tn - c.fp * c.fn


def _youden(c: OperatingPoint) -> Any:
    # One division, so that equal values come out equal to the last bit.
    return _determinant(c) / ((c.tp + c.fn) * (c.fp + c.tn))


def _mcc(c: OperatingPoint) -> Any:
    margins = np.sqrt((c.tp + c.fp) * (c.tn + c.fn) * ((c.tp + c.fn) * (c.tn + c.fp)))
    return np.clip(_determinant(c) / margins, -1, 1)


def _kappa(c: OperatingPoint) -> Any:
    return 2 * _determinant(c) / ((c.tp + c.fp) * (c.fp + c.tn) + (c.tp + c.fn) * (c.fn + c.tn))


def _net_benefit(c: OperatingPoint) -> Any:
    is_risk = c._ranking.is_probability & (c.threshold >= 0) & (c.threshold < 1)
    odds = np.where(is_risk, c.threshold / (1 - c.threshold), np.nan)
    return (c.tp - c.fp * odds) / cell_sum(c, CELLS)


_define(
    "f1",
    "F1",
    "2 × TP / (2 × TP + FP + FN)",
    lambda c: 2 * c.tp / (2 * c.tp + c.fp + c.fn),
    limits=(0, 1),
    undefined_when="there are no positives and nothing is flagged",
)
_define(
    "mcc",
    "MCC",
    "(TP × TN − FP × FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))",
    _mcc,
    limits=(-1, 1),
    undefined_when="a row or a column of the matrix is empty",
)
_define(
    "kappa",
    "Kappa",
    "2 × (TP × TN − FP × FN) / ((TP + FP)(FP + TN) + (TP + FN)(FN + TN))",
    _kappa,
    limits=(-1, 1),
    undefined_when="every case is in one correct cell",
)
_define(
    "balanced_accuracy",
    "Balanced accuracy",
    "(TP / (TP + FN) + TN / (TN + FP)) / 2",
    lambda c: (1 + _youden(c)) / 2,
    style="percent",
    limits=(0, 1),
    undefined_when=_ONE_CLASS,
)
_define(
    "youden",
    "Youden’s J",
    "TP / (TP + FN) − FP / (FP + TN)",
    _youden,
    limits=(-1, 1),
    undefined_when=_ONE_CLASS,
)
_define(
    "lr_plus",
    "LR+",
    "(TP / (TP + FN)) / (FP / (FP + TN))",
    lambda c: _ratio(c.tp * (c.fp + c.tn), c.fp * (c.tp + c.fn)),
    limits=(0, np.inf),
    undefined_when="there are no false alarms or no positives",
)
_define(
    "lr_minus",
    "LR−",
    "(FN / (TP + FN)) / (TN / (FP + TN))",
    lambda c: _ratio(c.fn * (c.fp + c.tn), c.tn * (c.tp + c.fn)),
    best="low",
    limits=(0, np.inf),
    undefined_when="there are no correct passes or no positives",
)
_define(
    "net_benefit",
    "Net benefit",
    "(TP − FP × t / (1 − t)) / (TP + FP + FN + TN)",
    _net_benefit,
    extreme_at_corners=False,
    limits=(-np.inf, 1),
    undefined_when="the threshold t is not a probability below 1",
)
for _name, _label, _cells in (
    ("flagged", "Flagged", ("tp", "fp")),
    ("tp", "Hits", ("tp",)),
    ("fp", "False positives", ("fp",)),
    ("fn", "Misses", ("fn",)),
    ("tn", "Correct passes", ("tn",)),
):
    _define(
        _name,
        _label,
        " + ".join(_cells).upper(),
        lambda c, cells=_cells: cell_sum(c, cells),  # type: ignore[misc]
        best="high" if _name in ("tp", "tn") else "low",
        style="count",
        limits=(0, np.inf),
    )
_PER_UNIT: dict[str, Any] = {
    "best": "low",
    "limits": (0, np.inf),
    "needs_exposure": True,
    "undefined_when": "there is no exposure",
}
_define(
    "fp_per_unit",
    "False positives per unit",
    "FP / exposure",
    lambda c: c.fp / c.exposure,
    **_PER_UNIT,
)
_define(
    "flagged_per_unit",
    "Flagged per unit",
    "(TP + FP) / exposure",
    lambda c: (c.tp + c.fp) / c.exposure,
    **_PER_UNIT,
)


def find_metric(metric: MetricLike, unit: str | None) -> Metric:
    """The metric itself, or the built-in one of that name, labelled with the sweep's unit."""
    if isinstance(metric, Metric):
        return metric
    if not isinstance(metric, str):
        raise TypeError(
            f"A metric is a name or a Metric, not {metric!r}. "
            'Wrap a function as Metric("name", function).'
        )
    found = BUILT_IN.get(metric.strip().casefold())
    if found is None:
        raise ValueError(f"There is no metric {metric!r}. {suggest(metric, BUILT_IN)}")
    if not found.facts.needs_exposure:
        return found
    if unit is None:
        raise ValueError(
            f'{found.name} needs an exposure. Build the sweep with, say, exposure=30, unit="day".'
        )
    named = copy.copy(found)
    named.label = found.label.removesuffix("unit") + unit
    return named


def find_metrics(metrics: MetricLike | Iterable[MetricLike], unit: str | None) -> list[Metric]:
    """`find_metric` for one or several."""
    several = [metrics] if isinstance(metrics, str) or callable(metrics) else metrics
    return [find_metric(metric, unit) for metric in several]
