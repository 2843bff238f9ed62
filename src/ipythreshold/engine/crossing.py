"""Find where a figure that grows as more is flagged passes a limit."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats, Mask
from .point import OperatingPoint
from .ranking import Cut, Ranking


def loosest_where(ranking: Ranking, holds: Callable[[OperatingPoint], Mask], size: int) -> Cut:
    """For ``size`` conditions at once, the cut that flags most while each still holds.

    A condition that holds at one cut must hold at every stricter one. Where it holds at none,
    the result is the strictest cut.
    """
    best = Cut(*(np.full(size, position) for position in ranking.strictest))
    for side in ranking.classes:
        low, high = np.zeros(size, np.intp), np.full(size, len(side))
        for _ in range(len(side).bit_length()):
            middle = (low + high) // 2
            cut = ranking.cut_at_keys(side.keys.take(middle, mode="clip"))
            is_met = holds(ranking.point(cut, np.nan))
            low, high = np.where(is_met, low, middle + 1), np.where(is_met, middle, high)
            best = Cut(*np.where(is_met, np.minimum(best, cut), best))
    return best


def one_looser(ranking: Ranking, cut: Cut) -> Cut:
    """The cuts that flag one more distinct score, if there is one."""
    return ranking.cut_at_keys(ranking.highest_passed(cut))


def loosest_within(
    ranking: Ranking, figure: Callable[[OperatingPoint], Floats], limits: Floats
) -> Cut:
    """The cuts that flag most while ``figure`` is at most each limit."""
    return loosest_where(ranking, lambda point: figure(point) <= limits, len(limits))


def strictest_reaching(
    ranking: Ranking, figure: Callable[[OperatingPoint], Floats], targets: Floats
) -> Cut:
    """The cuts that flag fewest while ``figure`` is at least each target, or is at its highest."""
    short = loosest_where(ranking, lambda point: figure(point) < targets, len(targets))
    is_short = figure(ranking.point(short, np.nan)) < targets
    return Cut(*np.where(is_short, one_looser(ranking, short), short))
