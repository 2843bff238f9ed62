"""Wilson's interval for a metric that is a share of some cases, at many thresholds at once."""

from typing import Any

import numpy as np

from ..arrays import Floats
from ..builtin_metrics import cell_sum
from ..metric import Metric
from ..point import OperatingPoint
from .evidence import assumes_prevalence, case_weight, normal_quantile

# With this many directions, a bound falls short by about a thousandth of its distance.
_ANGLES = np.linspace(0, 2 * np.pi, 64, endpoint=False)
_POSITIVES, _NEGATIVES = ("tp", "fn"), ("fp", "tn")


def proportion_bounds(
    point: OperatingPoint, metric: Metric, level: float = 0.95
) -> tuple[Floats, Floats]:
    """The low and high bound at each threshold, for a metric that has ``facts.whole``.

    They have the shape of the point's counts, and are NaN where the metric is.
    """
    point, z = point._as_floats(), normal_quantile(level)
    part, whole = metric.facts.part, metric.facts.whole
    with np.errstate(all="ignore"):
        if assumes_prevalence(point._ranking) and whole not in (_POSITIVES, _NEGATIVES):
            low, high = _from_both_rates(point, metric, z)
        else:
            rest = tuple(cell for cell in whole if cell not in part)
            low, high = _wilson(point, part, rest, np.array([-z, z]))
    estimate = metric(point)
    return np.minimum(low, estimate), np.maximum(high, estimate)


def _wilson(
    point: OperatingPoint, part: tuple[str, ...], rest: tuple[str, ...], z: Floats
) -> Floats:
    """The shares that lie each ``z`` standard errors away, along a new first axis.

    Wilson's formula needs cases, so both counts are turned into cases and the odds turned back.
    """
    z = z.reshape(-1, *[1] * np.ndim(point.tp))
    inside, outside = _case_weight(point, part), _case_weight(point, rest)
    hits, others = cell_sum(point, part) / inside, cell_sum(point, rest) / outside
    reach = z * np.sqrt(hits * others / (hits + others) + z * z / 4)
    top = inside * np.maximum(hits + (z * z / 2 + reach), 0)
    bottom = outside * np.maximum(others + (z * z / 2 - reach), 0)
    shares: Floats = top / (top + bottom)
    return shares


def _case_weight(point: OperatingPoint, cells: tuple[str, ...]) -> Any:
    """What one case adds to the sum of some cells."""
    ranking, cut = point._ranking, point._cut
    weights = []
    for cell in cells:
        which = int(cell in _NEGATIVES)
        if len(ranking.classes[which]):
            position = None if cut is None else cut[which]
            weights.append(case_weight(ranking.classes[which], position, cell in ("tp", "fp")))
        else:
            weights.append(case_weight(ranking.classes[1 - which]))
    if len(cells) == 1:
        return weights[0]
    sizes = [getattr(point, cell) + weight for cell, weight in zip(cells, weights, strict=True)]
    return sum(size / sum(sizes) * weight for size, weight in zip(sizes, weights, strict=True))


def _from_both_rates(point: OperatingPoint, metric: Metric, z: float) -> tuple[Floats, Floats]:
    """The extremes of a metric over every recall and FPR that are jointly ``z`` errors away.

    At an assumed prevalence these two rates are all that was observed.
    """
    ranking = point._ranking
    recall = _wilson(point, ("tp",), ("fn",), z * np.cos(_ANGLES))
    fpr = _wilson(point, ("fp",), ("tn",), z * np.sin(_ANGLES))
    tp, fn = recall * ranking.n_positives, (1 - recall) * ranking.n_positives
    fp, tn = fpr * ranking.n_negatives, (1 - fpr) * ranking.n_negatives
    values = metric(OperatingPoint(point.threshold, tp, fp, fn, tn, ranking, None))
    return np.fmin.reduce(values), np.fmax.reduce(values)
