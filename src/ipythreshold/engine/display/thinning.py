"""Choose a bounded set of exact points that keeps the shape of the curves."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Array, Floats
from ..point import OperatingPoint
from ..ranking import Cut, Ranking
from .axes import NORMAL

#: Maps points to places in one or more plots, as pairs of x and y.
Projection = Callable[[OperatingPoint], list[tuple[Floats, Floats]]]

_SPLITS = np.linspace(0, 1, 9)[:-1, None]
_MOST_ROUNDS = 10
_usual: WeakKeyDictionary[Ranking, dict[int, Cut]] = WeakKeyDictionary()


def usual_cuts(ranking: Ranking, budget: int) -> Cut:
    """`thin` for ROC, PR and DET at once. DET's axes keep the detail in both tails."""

    def project(point: OperatingPoint) -> list[tuple[Floats, Floats]]:
        with np.errstate(all="ignore"):
            recall, alarms = point.recall, np.minimum(point.fp / ranking.negatives.total, 1)
            tails = [0.5 + NORMAL.forward(share).clip(-6, 6) / 12 for share in (alarms, recall)]
        return [(alarms, recall), (recall, point.precision), (tails[0], tails[1])]

    known = _usual.setdefault(ranking, {})
    if budget not in known:
        known[budget] = thin(ranking, project, budget)
    return known[budget]


def thin(ranking: Ranking, project: Projection, budget: int) -> Cut:
    """About ``budget`` rising cuts, evenly spaced along the visible part of the curves.

    Data with no more distinct scores than that keeps them all. Only the chosen rows are read.
    """
    keys = np.unique(np.concatenate([s.keys[:: len(s) // budget + 1] for s in ranking.classes]))
    for _ in range(_MOST_ROUNDS):
        cut = _with_strictest(ranking, keys)
        lengths = _lengths(project(ranking.point(cut, np.nan)))
        (coarse,) = (lengths > lengths.sum() / budget / 2).nonzero()
        known, keys = len(keys), np.unique(np.concatenate([keys, *_inside(ranking, cut, coarse)]))
        if len(keys) == known:
            break
    if len(lengths) <= budget:
        return cut
    pace = lengths.sum() / budget or 1
    # A jump across tied scores keeps both its ends, and takes no more of the budget than that.
    is_jump = lengths >= pace
    travelled = np.append(0, np.minimum(lengths, pace).cumsum()) // pace
    keep = np.append(True, np.diff(travelled) > 0) | np.r_[is_jump, True] | np.r_[True, is_jump]
    return Cut(cut.positives[keep], cut.negatives[keep])


def _with_strictest(ranking: Ranking, keys: Array) -> Cut:
    return merged(ranking.cut_at_keys(keys), ranking.strictest)


def merged(*cuts: Cut) -> Cut:
    """All of the cuts, rising, each once."""
    positives, negatives = (np.hstack(sides) for sides in zip(*cuts, strict=True))
    _, first = np.unique(positives + negatives, return_index=True)
    return Cut(positives[first], negatives[first])


def _inside(ranking: Ranking, cut: Cut, stretches: Array) -> list[Array]:
    """Keys that split stretches between cuts, and each class's next distinct key in them."""
    found = []
    for side, position in zip(ranking.classes, cut, strict=True):
        if len(side):
            start, stop = position[stretches], position[stretches + 1]
            rows = (start + _SPLITS * (stop - start)).astype(np.intp).ravel()
            after_tie = side.keys.searchsorted(side.keys.take(start, mode="clip"), "right")
            found.append(side.keys.take(np.r_[rows, after_tie, stop - 1], mode="clip"))
    return found


def _lengths(plots: list[tuple[Floats, Floats]]) -> Floats:
    """How far each step moves the point in the plot where it moves most."""
    longest = np.zeros(len(plots[0][0]) - 1)
    for places in np.array(plots):
        is_hidden = np.zeros(len(longest), bool)
        for outside in (places < 0, places > 1):
            is_hidden |= (outside[:, 1:] & outside[:, :-1]).any(axis=0)
        steps = np.nan_to_num(np.abs(np.diff(places.clip(0, 1)))).sum(axis=0)
        longest = np.maximum(longest, np.where(is_hidden, 0, steps))
    return longest


def points_per_name(names: int) -> int:
    """How many points each curve gets, so that many names still make a small message."""
    return 1000 if names <= 2 else max(150, 2500 // names)
