"""The thresholds that dragging can reach. Each is a short decimal with exact counts."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..keys import Threshold, read_thresholds
from ..ranking import Cut, Ranking
from ..words import format_threshold
from .decimals import short_thresholds, shortest_between
from .score_axis import ScoreAxis


def choose_stops(
    curves: Sequence[tuple[Ranking, Cut]], axis: ScoreAxis, current: Threshold, grid_size: int
) -> Array:
    """Rising thresholds, each with other counts than the last for at least one ranking.

    They follow the given cuts, so that plots drag smoothly, and a grid on the axis, so that the
    slider does. ``current`` is one of them.
    """
    rankings = [ranking for ranking, _ in curves]
    found = [_near(ranking, cut) for ranking, cut in curves]
    found.append(_short_grid(rankings[0], axis.grid(grid_size)))
    candidates = [current, *(value for part in found for value in part.tolist())]
    candidates += [value for ranking in rankings for value in _beyond_whole_scores(ranking)]
    thresholds = read_thresholds(candidates)
    passed = sum(sum(ranking.cuts(thresholds)) for ranking in rankings)
    length = np.array([len(format_threshold(value)) for value in thresholds.tolist()])
    length[np.isinf(thresholds.astype(np.float64))] = 99
    length[0] = 0
    by_length = length.argsort(kind="stable")
    _, shortest = np.unique(np.asarray(passed)[by_length], return_index=True)
    stops = thresholds[by_length[shortest]]
    return stops[::-1] if rankings[0].order.lower_is_positive else stops


def _near(ranking: Ranking, cut: Cut) -> Array:
    """Short thresholds at rising cuts, or up to halfway to the cut before."""
    before = Cut(*(np.append(position[:1], position[:-1]) for position in cut))
    halfway = Cut(*((here + there + 1) // 2 for here, there in zip(cut, before, strict=True)))
    # The key there decides, since a position may lie inside a run of ties.
    loosest = ranking.cut_at_keys(ranking.lowest_flagged(halfway))
    is_after = sum(loosest) > sum(before)
    return short_thresholds(ranking, cut, Cut(*np.where(is_after, loosest, cut)))


def _short_grid(ranking: Ranking, grid: Array) -> Array:
    keys = np.unique(ranking.order.keys(grid)[0])
    between = shortest_between(ranking.order, keys[:-1], keys[1:])
    round_ends = [end for end in grid[[0, -1]].tolist() if len(format_threshold(end)) < 6]
    return ranking.answerable(np.concatenate([read_thresholds(round_ends), between]))


def _beyond_whole_scores(ranking: Ranking) -> list[int]:
    """On a scale of 1 to 5, 6 flags nothing and reads better than infinity."""
    if ranking.order.dtype.kind == "f" or not len(ranking):
        return []
    step = -1 if ranking.order.lower_is_positive else 1
    return [int(ranking.order.flip(ranking.key_range)[-1]) + step]
