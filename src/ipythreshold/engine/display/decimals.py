"""Short decimals that stand for a cut, so that thresholds are pleasant to read and to type."""

import numpy as np

from ..arrays import Array, Floats
from ..keys import KeyOrder
from ..ranking import Cut, Ranking


def shortest_between(order: KeyOrder, below: Array, at: Array) -> Array:
    """The shortest thresholds that flag the keys ``at`` and not the keys ``below``."""
    observed = order.thresholds(at)
    if observed.dtype == object:
        return observed
    sign = -1 if order.lower_is_positive else 1
    found = observed.astype(np.float64)
    with np.errstate(all="ignore"):
        high = sign * found
        finest = np.floor(np.log10(high - sign * order.flip(below).astype(np.float64))) - 1
        # At most one multiple of a step wider than the gap fits in it, so three sizes suffice.
        for exponent in (finest, finest + 1, finest + 2):
            whole = np.floor(high / 10.0**exponent)
            for count in (whole, whole + 1):
                candidate = sign * _times_power_of_ten(count, exponent) + 0.0
                is_usable = np.isfinite(candidate) & ((exponent >= 0) | (order.dtype.kind == "f"))
                keys, beyond = order.keys(np.where(is_usable, candidate, 0))
                fits = is_usable & ~beyond & (below < keys) & (keys <= at)
                found = np.where(fits, candidate, found)
    return found


def _times_power_of_ten(count: Floats, exponent: Floats) -> Floats:
    # Dividing by an exact power rounds once; multiplying by 0.001 would round twice.
    values: Floats = np.where(exponent < 0, count / 10.0**-exponent, count * 10.0**exponent)
    for at in np.flatnonzero(np.isfinite(values) & np.isfinite(count) & (np.abs(exponent) > 22)):
        values[at] = float(f"{count[at]:.0f}e{exponent[at]:.0f}")
    return values


def short_thresholds(ranking: Ranking, cut: Cut, loosest: Cut | None = None) -> Array:
    """The shortest threshold for each cut, or for any cut from there to ``loosest``."""
    loosest = cut if loosest is None else loosest
    below = ranking.highest_passed(loosest)
    if below.dtype.kind == "f":  # under the lowest score there is room down to any number
        with np.errstate(all="ignore"):
            below = np.where(sum(loosest) == 0, below - np.abs(below) / 2, below)
    short = shortest_between(ranking.order, below, ranking.lowest_flagged(cut))
    short = ranking.answerable(short)
    return np.where(cut.positives + cut.negatives == len(ranking), ranking.order.strictest, short)
