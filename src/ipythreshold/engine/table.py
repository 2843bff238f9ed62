"""Walk over every distinct threshold, a cache-sized block at a time."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

import numpy as np
import pandas as pd

from . import threads
from .arrays import Array, Indices
from .metric import CELLS, Metric
from .point import OperatingPoint
from .ranking import Cut, Ranking
from .runs import count_runs, distinct, has_long_runs, merge_order
from .runs import run_starts as run_starts

Result = TypeVar("Result")


def _whole(ranking: Ranking) -> tuple[Cut, Cut]:
    return Cut(0, 0), Cut(len(ranking.positives), len(ranking.negatives))


def _keys_between(ranking: Ranking, low: Cut, high: Cut) -> list[Array]:
    return [side.keys[a:b] for side, a, b in zip(ranking.classes, low, high, strict=True)]


def block_edges(ranking: Ranking, size: int, within: tuple[Cut, Cut] | None = None) -> Cut:
    """Rising cuts about ``size`` rows a class apart, from flagging all to flagging nothing.

    With ``within``, they run only from its lower cut to its upper one.
    """
    low, high = within or _whole(ranking)
    sampled = np.concatenate([keys[::size] for keys in _keys_between(ranking, low, high)])
    found = ranking.cut_at_keys(distinct(np.sort(sampled))[0])
    return Cut(*(np.append(cut, end) for cut, end in zip(found, high, strict=True)))


def spans(edges: Cut) -> list[tuple[Cut, Cut]]:
    """The lower and upper cut of each block."""
    return list(pairwise(map(Cut, edges.positives.tolist(), edges.negatives.tolist())))


def _every_block(ranking: Ranking) -> list[tuple[Cut, Cut]]:
    """Rising blocks that cover all rows. Few rows, or few distinct scores, make a single block."""
    size = threads.CHUNK // 2
    if all(len(side) <= size or has_long_runs(side.keys) for side in ranking.classes):
        return [_whole(ranking)] if len(ranking) else []
    return spans(block_edges(ranking, size))


def _merge(first: Array, second: Array) -> tuple[Array, Indices, Indices]:
    """The union of two strictly rising arrays, and how many of each lie below its members."""
    both, order = merge_order(first, second)
    merged, starts = distinct(both.take(order, mode="clip"))
    places, order = (np.arange(len(both)), order) if starts is None else (starts, order[starts])
    # A member of `first` has `order` of its kind below it. For a member of `second`, what is
    # left of its place after its own kind is. The formula that does not apply is the larger.
    below = places - order
    below += len(first)
    np.minimum(below, order, out=below)
    places -= below
    return merged, below, places


def points_between(ranking: Ranking, low: Cut, high: Cut) -> OperatingPoint:
    """The point at each distinct score from ``low`` up to but without ``high``, strictest first."""
    runs = [distinct(keys) for keys in _keys_between(ranking, low, high)]
    keys, *runs_below = _merge(runs[0][0], runs[1][0])
    cut = []
    for (_, starts), below, start, stop in zip(runs, runs_below, low, high, strict=True):
        rows = below if starts is None else np.append(starts, stop - start).take(below)
        cut.append(rows[::-1] + start)
    return ranking.point(Cut(*cut), ranking.order.thresholds(keys[::-1]))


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
    blocks = _every_block(ranking) if blocks is None else blocks
    rows = sum(sum(high) - sum(low) for low, high in blocks)
    first = [work(point) for point in nothing_flagged(ranking)]
    return first + threads.in_threads(
        lambda block: work(points_between(ranking, *block)), blocks[::-1], rows
    )


def _room_needed(ranking: Ranking, low: Cut, high: Cut) -> int:
    """The number of points in a block, counting twice a score that both classes have."""
    return sum(map(count_runs, _keys_between(ranking, low, high)))


def _close_gaps(column: Array, starts: list[int], lengths: list[int]) -> Array:
    """Move stretches of a column up against each other, in place."""
    end = 0
    for start, length in zip(starts, lengths, strict=False):
        if start > end:
            column[end : end + length] = column[start : start + length]
        end += length
    return column[:end]


def build_table(ranking: Ranking, metrics: Mapping[str, Metric]) -> pd.DataFrame:
    """A row for every distinct threshold.

    Each block writes into its own stretch of the final columns while it is still in the cache.
    """
    names, rows = ["threshold", *CELLS], len(ranking)

    def columns(point: OperatingPoint) -> list[Array]:
        return [*(getattr(point, name) for name in names), *(m(point) for m in metrics.values())]

    blocks = _every_block(ranking)[::-1]
    room = threads.in_threads(lambda block: _room_needed(ranking, *block), blocks, rows)
    top = columns(ranking.point(Cut(*(np.array([cut]) for cut in ranking.strictest))))
    starts = list(accumulate([0, int(sum(ranking.strictest) == rows), *room]))
    # Whole scores beyond float64 come as Python numbers, and the extreme keys show whether any do.
    kinds = [ranking.order.thresholds(ranking.key_range), *top[1:]]
    table = [np.empty(starts[-1], kind.dtype) for kind in kinds]

    def write(start: int, values: list[Array]) -> int:
        for column, part in zip(table, values, strict=True):
            column[start : start + len(part)] = part
        return len(values[0])

    def fill(index: int) -> int:
        return write(starts[index + 1], columns(points_between(ranking, *blocks[index])))

    lengths = [starts[1] and write(0, top), *threads.in_threads(fill, range(len(blocks)), rows)]
    closed = threads.in_threads(lambda c: _close_gaps(c, starts, lengths), table, starts[-1])
    return pd.DataFrame(dict(zip([*names, *metrics], closed, strict=True)), copy=False)
