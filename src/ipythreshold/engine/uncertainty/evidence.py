"""How many cases stand behind a count, whatever its weights or its assumed prevalence."""

from statistics import NormalDist
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..ranking import ClassScores, Ranking, Tally

_SQUARES: WeakKeyDictionary[ClassScores, Tally] = WeakKeyDictionary()


def normal_quantile(level: float) -> float:
    """How many standard errors a two-sided interval reaches each way."""
    return -NormalDist().inv_cdf((1 - level) / 2)


def has_sample_weights(side: ClassScores) -> bool:
    """Whether each row is one weighted case, as opposed to a number of plain ones."""
    return side.weights is not None and side.weights.dtype.kind == "f" and len(side) > 0


def check_weights_are_known(ranking: Ranking) -> None:
    """Refuse weights that were summed in another engine, for a method that needs each one."""
    if any(side.squares is not None for side in ranking.classes):
        raise ValueError(
            "This needs each row's weight, and a weighted lazy frame gives only their sums. "
            "Intervals of proportions work; for the rest, use a sample in memory."
        )


def assumes_prevalence(ranking: Ranking) -> bool:
    """Whether the size of each class is given, and so carries no sampling error."""
    return any(side.scale != 1 for side in ranking.classes)


def squared_shares(side: ClassScores) -> Tally:
    """Running sums of each row's squared share of a weighted class."""
    if side not in _SQUARES:
        assert side.weights is not None
        squares = np.square(side.weights) if side.squares is None else side.squares
        _SQUARES[side] = Tally(squares / side.tally().above[0] ** 2)
    return _SQUARES[side]


def effective_cases(side: ClassScores) -> float:
    """How many equal cases would say as much as this class does (Kish)."""
    if has_sample_weights(side):
        return float(1 / squared_shares(side).above[0])
    return float(len(side) if side.weights is None else side.tally().above[0])


def case_weight(side: ClassScores, cut: Any = None, is_flagged: bool = True) -> Any:
    """What one case adds to a count, in a class or on one side of a cut: variance over mean.

    A few rows say little about the weights that their cell could have drawn, and an empty cell
    says nothing, so a cell is given one more case that is typical of its class.
    """
    if not has_sample_weights(side):
        return float(side.scale)
    typical = 1 / effective_cases(side)
    if cut is None:
        return typical * side.total
    squares = squared_shares(side)
    share = (side.flagged(cut) if is_flagged else side.passed(cut)) / side.total
    squared = (squares.above if is_flagged else squares.below)[cut]
    return (squared + typical**2) / (share + typical) * side.total
