"""What a metric depends on, and why it can be undefined."""

import re

import numpy as np

from .arrays import Floats
from .metric import CELLS, Metric
from .point import OperatingPoint
from .ranking import Cut, Ranking


def cells_used(metric: Metric, ranking: Ranking) -> list[str]:
    """The cells in a metric's formula or, without one, those that change it when made NaN."""
    if metric.formula is not None:
        return [cell for cell in CELLS if re.search(rf"\b{cell.upper()}\b", metric.formula)]
    tp, fp, fn, tn = np.where(np.eye(5, 4, dtype=bool), np.nan, [7.0, 3.0, 2.0, 11.0]).T
    cut = Cut(np.zeros(5, np.intp), np.zeros(5, np.intp))
    *without, whole = metric(OperatingPoint(np.full(5, 0.5), tp, fp, fn, tn, ranking, cut))
    return [cell for cell, value in zip(CELLS, without, strict=True) if value != whole]


def why_undefined(metric: Metric, ranking: Ranking) -> str:
    """The reason to give where a metric is NaN."""
    if ranking.unscored is not None and "tn" in cells_used(metric, ranking):
        return "detection data has no true negatives"
    return metric.facts.undefined_when


def values_or_error(metric: Metric, point: OperatingPoint) -> tuple[Floats, str | None]:
    """A metric's values or, if a user's function fails, NaN and what to tell them."""
    try:
        return metric(point), None
    except Exception as error:
        failure = f"{metric.name} raised {type(error).__name__}: {error}"
        return np.full(np.shape(point.tp), np.nan), failure
