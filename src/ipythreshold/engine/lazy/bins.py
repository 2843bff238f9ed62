"""A ranking whose entries are bins of scores, each keyed by the lowest key in it."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Indices, Mask
from ..display.decimals import shortest_between
from ..ranking import ClassScores, Ranking


@dataclass(frozen=True, eq=False)
class Bins:
    """The lowest and highest key in each of some rising bins that do not overlap."""

    floors: Array
    ceilings: Array

    @classmethod
    def covering(cls, lows: Array, highs: Array) -> "Bins":
        """Bins for ranges of keys, those that overlap merged."""
        order = lows.argsort()
        lows, reach = lows[order], np.maximum.accumulate(highs[order])
        starts = np.append(True, lows[1:] > reach[:-1])[: len(lows)]
        return cls(lows[starts], reach[np.roll(starts, -1)])

    @property
    def are_exact(self) -> bool:
        """Whether each holds a single score."""
        return bool((self.floors == self.ceilings).all())

    def of(self, keys: Array) -> Indices:
        """The bin that holds each key."""
        return self.floors.searchsorted(keys, "right") - 1

    def are_split_by(self, keys: Array) -> Mask:
        """Whether each key, as a threshold, has scores of one bin on both its sides."""
        below = self.floors.searchsorted(keys) - 1
        is_split: Mask = (below >= 0) & (keys <= self.ceilings[below])
        return is_split


@dataclass(frozen=True, eq=False, kw_only=True)
class BinnedRanking(Ranking):
    """Exact at every threshold that lies between two bins."""

    bins: Bins

    def needs_a_query(self, thresholds: Array) -> Mask:
        """Whether the counts at each threshold are not known yet."""
        keys, beyond = self.order.keys(thresholds)
        return self.bins.are_split_by(keys) & ~beyond

    def answerable(self, thresholds: Array) -> Array:
        bins, is_inside = self.bins, self.needs_a_query(thresholds)
        split = bins.of(self.order.keys(thresholds)[0])
        above = bins.floors.take(split + 1, mode="clip")
        after = shortest_between(self.order, bins.ceilings[split], above)
        after = np.where(split + 1 < len(bins.floors), after, self.order.strictest)
        return np.where(is_inside, after, thresholds)

    def extremes(self) -> tuple[Ranking, Ranking]:
        """As if each bin had all its positives above its negatives, and the reverse."""

        def raised(side: ClassScores) -> ClassScores:
            return replace(side, keys=self.bins.ceilings[self.bins.of(side.keys)])

        return (
            Ranking(raised(self.positives), self.negatives, self.order, exposure=self.exposure),
            Ranking(self.positives, raised(self.negatives), self.order, exposure=self.exposure),
        )
