"""Walk over every distinct threshold, a cache-sized block at a time."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np
import pandas as pd

from . import threads
from .arrays import Array, Indices
from .metric import CELLS, Metric
from .point import OperatingPoint
from .ranking import Cut, Ranking

Result = TypeVar("Result")


def block_edges(ranking: Ranking, size: int) -> Cut:
    """Rising cuts, from flagging all to flagging nothing, about ``size`` rows a class apart."""
    sampled = np.unique(np.concatenate([side.keys[::size] for side in ranking.classes]))
    found = zip(ranking.classes, ranking.cut_at_keys(sampled), strict=True)
    return Cut(*(np.append(cut, len(side)) for side, cut in found))


def spans(edges: Cut) -> list[tuple[Cut, Cut]]:
    """The lower and upper cut of each block."""
    return list(pairwise(map(Cut, edges.positives.tolist(), edges.negatives.tolist())))


def run_starts(keys: Array) -> Indices:
    """Where each run of equal keys begins."""
    is_start = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=is_start[1:])  # a difference would split infinities
    return is_start.nonzero()[0]


def points_between(ranking: Ranking, low: Cut, high: Cut) -> OperatingPoint:
    """The point at each distinct score from ``low`` up to but without ``high``, strictest first."""
    positives = ranking.positives.keys[low.positives : high.positives]
    negatives = ranking.negatives.keys[low.negatives : high.negatives]
    first_positive, first_negative = run_starts(positives), run_starts(negatives)
    both = np.concatenate([positives.take(first_positive), negatives.take(first_negative)])
    order = both.argsort(kind="stable")  # merges the two sorted runs in linear time
    merged = both.take(order)
    starts = run_starts(merged)[::-1]
    positives_before = np.append(0, (order < len(first_positive)).cumsum()).take(starts)
    cut = Cut(
        low.positives + np.append(first_positive, len(positives)).take(positives_before),
        low.negatives + np.append(first_negative, len(negatives)).take(starts - positives_before),
    )
    return ranking.point(cut, ranking.order.thresholds(merged.take(starts)))


def nothing_flagged(ranking: Ranking) -> list[OperatingPoint]:
    """The point beyond every score, unless an infinite score makes it unreachable."""
    cut = ranking.strictest
    if sum(cut) < len(ranking):
        return []
    return [ranking.point(Cut(*(np.array([position]) for position in cut)))]


def map_points(
    ranking: Ranking,
    work: Callable[[OperatingPoint], Result],
    blocks: Sequence[tuple[Cut, Cut]] | None = None,
) -> list[Result]:
    """Apply ``work`` to every point, or those in some rising ``blocks``; strictest first."""
    blocks = spans(block_edges(ranking, threads.CHUNK // 2)) if blocks is None else blocks
    rows = sum(sum(high) - sum(low) for low, high in blocks)
    first = [work(point) for point in nothing_flagged(ranking)]
    return first + threads.in_threads(
        lambda block: work(points_between(ranking, *block)), blocks[::-1], rows
    )


def build_table(ranking: Ranking, metrics: Mapping[str, Metric]) -> pd.DataFrame:
    """A row for every distinct threshold."""
    names = ["threshold", *CELLS]

    def columns(point: OperatingPoint) -> list[Array]:
        return [*(getattr(point, name) for name in names), *(m(point) for m in metrics.values())]

    joined = map(np.concatenate, zip(*map_points(ranking, columns), strict=True))
    return pd.DataFrame(dict(zip([*names, *metrics], joined, strict=True)), copy=False)
