"""The mirrored histogram: negatives above the axis, positives below."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..keys import read_thresholds
from ..ranking import Ranking
from .score_axis import ScoreAxis

#: A class whose tallest bar is below this share of the other's is magnified.
_MIN_VISIBLE = 0.25


class Histogram(NamedTuple):
    """Bars between places on the score axis. The tallest has height 1."""

    edges: Floats
    positives: Floats
    negatives: Floats
    #: How many times each class is magnified.
    positive_zoom: float
    negative_zoom: float


def histogram(ranking: Ranking, axis: ScoreAxis) -> Histogram:
    """Count each class between the axis's bin edges, by the rule that thresholds follow."""
    cases = sum(side.total for side in ranking.classes)
    edges = read_thresholds(axis.bin_edges(int(max(len(ranking), min(cases, 1e6)))))
    heights = []
    for side, position in zip(ranking.classes, ranking.cuts(edges), strict=True):
        ends = (len(side), 0) if ranking.order.lower_is_positive else (0, len(side))
        heights.append(np.abs(np.diff(side.passed(np.r_[ends[0], position, ends[1]]))))
    tallest = max(bars.max() for bars in heights) or 1
    zooms = [_magnification(bars.max() / tallest) for bars in heights]
    positives, negatives = (b * zoom / tallest for b, zoom in zip(heights, zooms, strict=True))
    return Histogram(np.r_[0, axis.place(edges), 1], positives, negatives, zooms[0], zooms[1])


def _magnification(share: float) -> float:
    if not 0 < share < _MIN_VISIBLE:
        return 1
    return float(f"{0.65 / share:.1g}")
