"""Figures that sum up a whole curve, or a region of it."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from . import threads
from .arrays import Array, Floats, Indices
from .builtin_metrics import BUILT_IN
from .crossing import loosest_where, loosest_within, one_looser
from .ranking import Ranking
from .runs import distinct, has_long_runs, merge_order

Result = TypeVar("Result")

AP_METHODS = ("step", "envelope", "11-point", "101-point")
#: For fewer keys than this, two plain binary searches are the quickest way to locate them.
MIN_KEYS_TO_MERGE = 200


class Steps(NamedTuple):
    """The curve wherever recall rises: one entry for each distinct score of a positive."""

    #: Hits at that score or above, and those of them at exactly that score.
    tp: Array
    rise: Array
    #: False alarms at that score or above, and strictly above.
    fp: Array
    fp_above: Array


def _count_by_merging(keys: Array, among: Array) -> Indices:
    """``among.searchsorted(keys)`` for rising keys, in linear time."""
    (places,) = (merge_order(keys, among)[1] < len(keys)).nonzero()
    places -= np.arange(len(keys))
    return places


def locate(keys: Array, among: Array) -> tuple[Indices, Indices]:
    """How many of ``among`` lie below each rising key, and how many lie at or below it."""
    if len(keys) < MIN_KEYS_TO_MERGE:
        return among.searchsorted(keys), among.searchsorted(keys, "right")
    start, stop = among.searchsorted(keys[0]), among.searchsorted(keys[-1], "right")
    window = among[start:stop]  # small enough to stay in the cache
    is_dense = len(window) <= 4 * len(keys)
    below = _count_by_merging(keys, window) if is_dense else window.searchsorted(keys)
    below += start
    through = below.copy()
    if len(window):
        (tied,) = (among.take(below, mode="clip") == keys).nonzero()
        through[tied] = window.searchsorted(keys[tied], "right") + start
    return below, through


def map_steps(ranking: Ranking, work: Callable[[Steps], Result]) -> list[Result]:
    """Apply ``work`` to the steps a block at a time, from the lowest score up."""
    positives, negatives = ranking.classes
    keys, size = positives.keys, threads.CHUNK // 4
    is_one_block = len(keys) <= size or has_long_runs(keys)
    edges = [0] if is_one_block else np.unique(keys.searchsorted(keys[::size])).tolist()

    def block(span: tuple[int, int]) -> Result:
        start, stop = span
        scores, starts = distinct(keys[start:stop])
        cuts = np.arange(start, stop + 1) if starts is None else np.append(start + starts, stop)
        below, through = locate(scores, negatives.keys)
        tp = positives.flagged(cuts)
        fp, fp_above = negatives.flagged(below), negatives.flagged(through)
        return work(Steps(tp[:-1], tp[:-1] - tp[1:], fp, fp_above))

    return threads.in_threads(block, pairwise([*edges, len(keys)]) if len(keys) else [], len(keys))


def all_steps(ranking: Ranking) -> Steps:
    """Every step, strictest first, as floats."""
    blocks = map_steps(ranking, lambda steps: steps) or [Steps(*[np.zeros(0)] * 4)]
    return Steps(*(np.concatenate(parts, dtype=float)[::-1] for parts in zip(*blocks, strict=True)))


def has_both_classes(ranking: Ranking) -> bool:
    """Whether the ROC curve exists."""
    return bool(ranking.n_positives > 0 and ranking.n_negatives > 0)


def auc_and_ap(ranking: Ranking) -> tuple[float, float]:
    """The area under ROC and the step average precision, which share one pass."""
    n_positives, n_negatives = float(ranking.n_positives), float(ranking.n_negatives)
    if not n_positives > 0:
        return np.nan, np.nan

    def sums(steps: Steps) -> tuple[float, float]:
        rise, flagged = steps.rise.astype(np.float64), steps.tp + steps.fp
        if not flagged[-1]:  # rows that weigh nothing lead, and recall does not rise there
            flagged = np.where(flagged, flagged, 1)
        precision = steps.tp / flagged
        precision *= rise
        rise *= steps.fp + steps.fp_above
        return float(rise.sum()) / 2, float(precision.sum())

    outranked, precision = map(math.fsum, zip((0, 0), *map_steps(ranking, sums), strict=True))
    pairs = n_positives * n_negatives
    auc = max((pairs - outranked) / pairs, 0.0) if pairs > 0 else np.nan
    return auc, min(precision / n_positives, 1.0)


def interpolated_ap(ranking: Ranking, method: str) -> float:
    """Average precision on the envelope: the best precision at each recall or beyond."""
    if not ranking.n_positives > 0:
        return np.nan
    steps = all_steps(ranking)
    tp, rise, fp = (values[steps.rise > 0] for values in steps[:3])
    envelope = np.maximum.accumulate((tp / (tp + fp))[::-1])[::-1]
    if method == "envelope":
        return float((rise * envelope).sum() / ranking.n_positives)
    intervals = int(method.removesuffix("-point")) - 1
    # The margin keeps a recall of exactly 0.3 from missing that level by a rounding error.
    levels = np.arange(intervals + 1) / intervals * (1 - 1e-14)
    reached = (tp / ranking.n_positives).searchsorted(levels)
    return float(np.append(envelope, 0)[reached].mean())


def _area_under(x: Floats, y: Floats, low: float, high: float) -> float:
    """The area under a polyline between two values of its rising ``x``."""
    first = max(int(x.searchsorted(low, "right")) - 1, 0)
    x, y = (values[first : x.searchsorted(high) + 1] for values in (x, y))
    (wide,) = (x[1:] > x[:-1]).nonzero()
    left, right = x[wide].clip(low, high), x[wide + 1].clip(low, high)
    slope = (y[wide + 1] - y[wide]) / (x[wide + 1] - x[wide])
    return float(((right - left) * (y[wide] + slope * ((left + right) / 2 - x[wide]))).sum())


def partial_auc(ranking: Ranking, along: str, low: float, high: float, standardized: bool) -> float:
    """The area under ROC over a range of ``"fpr"``, or to its right over a range of ``"tpr"``."""
    if not has_both_classes(ranking):
        return np.nan
    steps = all_steps(ranking)
    tp_above = np.append(0, steps.tp[:-1])
    fpr = np.r_[0, np.column_stack([steps.fp_above, steps.fp]).ravel() / ranking.n_negatives, 1]
    tpr = np.r_[0, np.column_stack([tp_above, steps.tp]).ravel() / ranking.n_positives, 1]
    most, under_diagonal = high - low, (high**2 - low**2) / 2
    if along == "fpr":
        area, chance = _area_under(fpr, tpr, low, high), under_diagonal
    else:
        area, chance = _area_under(tpr, 1 - fpr, low, high), most - under_diagonal
    return (1 + (area - chance) / (most - chance)) / 2 if standardized else area


def equal_error_rate(ranking: Ranking) -> float:
    """Where the straight-line ROC crosses FPR = miss rate."""
    if not has_both_classes(ranking):
        return np.nan
    cut = loosest_where(ranking, lambda point: point.fpr <= point.miss_rate, 1)
    ends = [ranking.point(end, np.nan) for end in (cut, one_looser(ranking, cut))]
    (fpr, miss), (next_fpr, next_miss) = ((p.fpr.item(), p.miss_rate.item()) for p in ends)
    if fpr > miss:  # infinite scores alone cross the line, on the way from (0, 1)
        (fpr, miss), (next_fpr, next_miss) = (0.0, 1.0), (fpr, miss)
    share = (miss - fpr) / ((miss - fpr) + (next_fpr - next_miss)) if miss > fpr else 0
    return float(fpr + share * (next_fpr - fpr))


def log_average_miss_rate(ranking: Ranking, low: float, high: float) -> float:
    """The geometric mean of the miss rate at nine log-spaced false positive rates per unit."""
    if not ranking.n_positives > 0:
        return np.nan
    # The margin keeps exactly 0.1 a frame from passing a reference that was rounded down.
    references = np.geomspace(low, high, 9) * (1 + 1e-14)
    point = ranking.point(loosest_within(ranking, BUILT_IN["fp_per_unit"], references), np.nan)
    misses = np.where(point.fp_per_unit <= references, point.miss_rate, 1)
    return float(np.exp(np.log(misses).mean())) if misses.all() else 0.0
