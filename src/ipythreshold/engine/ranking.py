"""The sorted scores of both classes, from which every count is a binary search away."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from .arrays import Array, Floats, Indices
from .keys import KeyOrder, Threshold
from .point import OperatingPoint


class Cut(NamedTuple):
    """Where thresholds fall: how many of each class's sorted rows lie below them, unflagged."""

    positives: Any
    negatives: Any


class Tally:
    """Sums of sorted values on either side of a cut.

    Each side is summed from its own end, since a total minus the other side would cancel.
    """

    def __init__(self, values: Array) -> None:
        self._values = values
        # Not cached_property: on Python 3.11 its one lock would make all tallies take turns.
        self._below: Array | None = None
        self._above: Array | None = None

    @property
    def below(self) -> Array:
        """``below[i]`` is the sum of the first ``i`` values."""
        if self._below is None:
            sums = np.zeros(len(self._values) + 1, self._values.dtype)
            self._values.cumsum(out=sums[1:])
            self._below = sums
        return self._below

    @property
    def above(self) -> Array:
        """``above[i]`` is the sum of the values from ``i`` on."""
        if self._above is None:
            sums = np.zeros(len(self._values) + 1, self._values.dtype)
            self._values[::-1].cumsum(out=sums[-2::-1])
            self._above = sums
        return self._above

    @cached_property
    def is_monotone(self) -> bool:
        """Whether the values share one sign, so that each sum moves only one way."""
        return bool(self._values.min(initial=0) == 0 or self._values.max(initial=0) == 0)


@dataclass(frozen=True, eq=False)
class ClassScores:
    """One class's keys in rising order, with what each row weighs."""

    keys: Array
    #: None if each row is one case. Integers are numbers of cases; floats are sample weights.
    weights: Array | None = None
    #: Multiplies every count, to assume another prevalence.
    scale: float = 1
    #: Gives a per-row column, such as an amount, in the order of the keys.
    column: Callable[[Hashable], Floats] | None = None
    #: Where an entry stands for several weighted rows, the sum of their squared weights.
    squares: Floats | None = None
    _tallies: dict[Hashable, Tally] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def total(self) -> Any:
        """The weight of the whole class."""
        return self.flagged(0)

    def flagged(self, cut: Any) -> Any:
        """The weight at and above a cut."""
        count = len(self.keys) - cut if self.weights is None else self.tally().above[cut]
        return count if self.scale == 1 else count * self.scale

    def passed(self, cut: Any) -> Any:
        """The weight below a cut."""
        count = cut if self.weights is None else self.tally().below[cut]
        return count if self.scale == 1 else count * self.scale

    def tally(self, column: Hashable = None) -> Tally:
        """Running sums of the weights, or of a weighted column, before `scale`."""
        if column not in self._tallies:
            values = self.weights
            if column is not None:
                if self.column is None:
                    raise ValueError(
                        f"{column!r} is a per-row column, but this sweep has no rows. Use a number."
                    )
                values = self.column(column) * (1 if values is None else values)
            self._tallies[column] = Tally(np.ones(len(self)) if values is None else values)
        return self._tallies[column]

    def reweighted(self, weights: Array) -> Self:
        """The same sorted rows with other weights, as in a bootstrap sample."""
        return replace(self, weights=weights, squares=None, _tallies={})


@dataclass(frozen=True, eq=False)
class Ranking:
    """All that decides the counts, for ordinary, weighted, pre-counted and detection data."""

    positives: ClassScores
    negatives: ClassScores
    order: KeyOrder
    #: Positives that never got a score. Not None means detection data, where TN is undefined.
    unscored: int | None = None
    exposure: float | None = None

    def __len__(self) -> int:
        return len(self.positives) + len(self.negatives)

    @property
    def classes(self) -> tuple[ClassScores, ClassScores]:
        """The positives and the negatives, in the order of a `Cut`."""
        return self.positives, self.negatives

    @property
    def n_positives(self) -> Any:
        """The weight of all positives, scored or not."""
        return self.positives.total + (self.unscored or 0)

    @property
    def n_negatives(self) -> Any:
        """The weight of all negatives; NaN for detection data."""
        return self.negatives.total if self.unscored is None else np.nan

    @property
    def rounding(self) -> float:
        """The relative error to allow in counts: none, unless they are sums of fractions."""
        kinds = [side.weights.dtype.kind for side in self.classes if side.weights is not None]
        return 1e-12 if "f" in kinds or self.positives.scale != self.negatives.scale else 0

    @cached_property
    def key_range(self) -> Array:
        """The lowest and the highest key; empty without rows."""
        ends = np.concatenate(
            [side.keys[[0, -1]] if len(side) else side.keys for side in self.classes]
        )
        return np.sort(ends)[[0, -1]] if len(ends) else ends

    @cached_property
    def is_probability(self) -> bool:
        """Whether the scores can be read as the positive class's probability."""
        keys = self.key_range
        return not self.order.lower_is_positive and bool(((keys >= 0) & (keys <= 1)).all())

    @property
    def strictest(self) -> Cut:
        """The cut that flags fewest: nothing, unless a score is infinite."""
        return self.cut(self.order.strictest)

    def cut(self, threshold: Threshold) -> Cut:
        """Where one threshold falls."""
        key = self.order.key(threshold)
        if key is None:
            return Cut(len(self.positives), len(self.negatives))
        return self.cut_at_keys(key)

    def cuts(self, thresholds: Array) -> Cut:
        """Where an array of thresholds falls."""
        keys, beyond = self.order.keys(thresholds)
        found = zip(self.classes, self.cut_at_keys(keys), strict=True)
        return Cut(*(np.where(beyond, len(side), cut) for side, cut in found))

    def cut_at_keys(self, keys: Any) -> Cut:
        """The cuts that flag these keys and all above."""
        return Cut(self.positives.keys.searchsorted(keys), self.negatives.keys.searchsorted(keys))

    def lowest_flagged(self, cut: Cut) -> Array:
        """The lowest key above each cut. It means nothing where the cut flags nothing."""
        return self._nearest(cut, 0, np.minimum, -1)

    def highest_passed(self, cut: Cut) -> Array:
        """The highest key below each cut. It means nothing where the cut flags everything."""
        return self._nearest(cut, -1, np.maximum, 0)

    def _nearest(self, cut: Cut, offset: int, choose: np.ufunc, neutral_end: int) -> Array:
        if not len(self):
            return np.zeros(np.shape(cut.positives), self.order.dtype)
        nearest = np.full(np.shape(cut.positives), self.key_range[neutral_end])
        for side, position in zip(self.classes, cut, strict=True):
            if len(side):
                row: Indices = position + offset
                exists = (row >= 0) & (row < len(side))
                choose(nearest, side.keys.take(row, mode="clip"), out=nearest, where=exists)
        return nearest

    def observed_thresholds(self, cut: Cut) -> Array:
        """The observed score that makes each cut, or infinity where it flags nothing."""
        flags_nothing = cut.positives + cut.negatives == len(self)
        scores = self.order.thresholds(self.lowest_flagged(cut))
        return np.where(flags_nothing, self.order.strictest, scores)

    def answerable(self, thresholds: Array) -> Array:
        """Thresholds that make the same cuts, and whose counts need nothing but this ranking."""
        return thresholds

    def point(self, cut: Cut, threshold: Any = None) -> OperatingPoint:
        """The counts at a cut. The threshold defaults to the observed score there."""
        positives, negatives = self.positives, self.negatives
        fn = positives.passed(cut.positives)
        fp = negatives.flagged(cut.negatives)
        return OperatingPoint(
            self.observed_thresholds(cut) if threshold is None else threshold,
            positives.flagged(cut.positives),
            fp,
            fn + self.unscored if self.unscored else fn,
            negatives.passed(cut.negatives) if self.unscored is None else fp * np.nan,
            self,
            cut,
        )

    def column_total(self, cut: Cut, cell: str, column: Hashable) -> Any:
        """The weighted sum of a per-row column over the rows in one cell."""
        if cell in ("fn", "tn") and self.unscored is not None and (self.unscored or cell == "tn"):
            raise ValueError(
                f"{cell}={column!r} is a per-row column, but detection data has no rows for "
                f"{'undetected objects' if cell == 'fn' else 'true negatives'}. Use a number."
            )
        which = 0 if cell in ("tp", "fn") else 1
        side = self.classes[which]
        tally = side.tally(column)
        return (tally.above if cell in ("tp", "fp") else tally.below)[cut[which]] * side.scale

    def with_prevalence(self, prevalence: float) -> Self:
        """The same rows, each class rescaled so that the total stays as it is."""
        total = self.n_positives + self.n_negatives
        positives, negatives = (
            replace(side, scale=float(side.scale * share * total / side.total))
            for side, share in zip(self.classes, (prevalence, 1 - prevalence), strict=True)
        )
        return replace(self, positives=positives, negatives=negatives)
