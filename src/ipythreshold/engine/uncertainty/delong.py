"""DeLong's variance of the area under ROC, and the intervals built on it."""

import math

import numpy as np

from .. import threads
from ..areas import locate
from ..arrays import Array, Floats, Indices
from ..ranking import ClassScores, Cut, Ranking
from ..table import block_edges, spans
from .evidence import check_weights_are_known, effective_cases, has_sample_weights

# A variance below this is what rounding leaves of zero.
_ROUNDING = 1e-28


def placements(ranking: Ranking) -> tuple[Floats, Floats]:
    """For each class's sorted rows, the share of the other class that each is wrongly ranked with.

    Ties count a half. The mean of either is 1 - AUC; small shares keep their digits that way.
    """
    positives, negatives = ranking.classes
    of_positives, of_negatives = np.empty(len(positives)), np.empty(len(negatives))
    twice_positives, twice_negatives = 2.0 * positives.total, 2.0 * negatives.total

    def block(span: tuple[Cut, Cut]) -> None:
        low, high = span
        mine, theirs = (slice(*ends) for ends in zip(low, high, strict=True))
        keys, others = positives.keys[mine], negatives.keys[theirs]
        below, through = locate(keys, others) if len(keys) else (np.zeros(0, np.intp),) * 2

        def above(cut: Indices) -> Array:
            return negatives.flagged(cut + low.negatives)  # type: ignore[no-any-return]

        def under(cut: Indices) -> Array:
            # Counting where the positives fell places the negatives without a second search.
            passed = np.bincount(cut, minlength=len(others) + 1)[:-1].cumsum()
            return positives.passed(passed + low.positives)  # type: ignore[no-any-return]

        has_ties = not np.array_equal(below, through)
        for count, total, out in (
            (above, twice_negatives, of_positives[mine]),
            (under, twice_positives, of_negatives[theirs]),
        ):
            if has_ties:
                np.divide(count(below) + count(through), total, out=out)
            else:
                np.divide(count(below), total / 2, out=out)

    threads.in_threads(block, spans(block_edges(ranking, threads.CHUNK // 4)), len(ranking))
    return of_positives, of_negatives


def _variance_of_mean(side: ClassScores, values: Floats, mean: float) -> float:
    """Of the mean of a value for each sorted row. NaN for a single case."""
    cases = effective_cases(side)
    if not cases > 1:
        return np.nan
    total = side.total / side.scale

    def sums(part: slice) -> tuple[float, float]:
        squares = np.square(values[part] - mean)
        if side.weights is None:
            return squares.sum() / total, 0
        shares = side.weights[part] / total
        squares *= shares
        return squares.sum(), (squares * shares).sum() * cases if has_sample_weights(side) else 0

    # With weights there are two estimates: Kish's, and one that lets heavy rows be unusual too.
    # The second is right in large samples but unsteady in small ones, so the larger is used.
    spreads = np.sum(threads.in_threads(sums, threads.chunks(len(side)), len(side)), axis=0)
    return float(spreads.max() / (cases - 1))


def variance(ranking: Ranking, values: tuple[Floats, Floats], mean: float) -> float:
    """The variance of an AUC from its `placements`, or of a difference from theirs."""
    check_weights_are_known(ranking)
    total = sum(
        _variance_of_mean(side, of_side, mean)
        for side, of_side in zip(ranking.classes, values, strict=True)
    )
    return 0.0 if total < _ROUNDING else total


def auc_variance(ranking: Ranking, auc: float) -> float:
    """DeLong's variance of the area."""
    return variance(ranking, placements(ranking), 1 - auc)


def rests_on_few_cases(ranking: Ranking) -> bool:
    """Whether nearly all the variance comes from a small class, which estimates it poorly."""
    fewer, more = sorted(map(effective_cases, ranking.classes))
    return fewer < 60 and more > 5 * fewer


def plain_bounds(auc: float, variance: float, z: float) -> tuple[float, float]:
    """The normal interval, clipped."""
    low, high = np.clip(auc + np.array([-z, z]) * math.sqrt(variance), 0, 1).tolist()
    return low, high


def logit_bounds(auc: float, variance: float, z: float) -> tuple[float, float]:
    """The normal interval for the log odds of the area."""
    factor = math.exp(-z * math.sqrt(variance) / (auc * (1 - auc)))
    low = auc * factor / (auc * factor + (1 - auc))
    return min(low, auc), max(auc / (auc + (1 - auc) * factor), auc)


def newcombe_bounds(ranking: Ranking, auc: float, z: float) -> tuple[float, float]:
    """Every area that is within ``z`` of its own standard errors of the observed one.

    That error comes from Hanley and McNeil's model, made symmetric in the classes, and so exists
    where the data shows no spread at all.
    """
    positives, negatives = map(effective_cases, ranking.classes)

    def is_too_far(area: float) -> bool:
        shape = (1 - area) / (2 - area) + area / (1 + area)
        spread = area * (1 - area) * (1 + ((positives + negatives) / 2 - 1) * shape)
        return (area - auc) ** 2 > z * z * spread / (positives * negatives)

    def edge(outside: float) -> float:
        inside = auc
        for _ in range(60):
            middle = (inside + outside) / 2
            inside, outside = (inside, middle) if is_too_far(middle) else (middle, outside)
        return outside

    return edge(0.0), edge(1.0)
