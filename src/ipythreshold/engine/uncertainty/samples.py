"""Draw Bayesian bootstrap samples: the same sorted cases, each with a new random weight.

Resampling alone never shows an outcome that the data lacks, so it is too sure of a small or
perfectly separated sample. Each class therefore gets one extra case, which a coin puts above or
below every score. For a proportion, that is exactly the mid-p form of Clopper and Pearson.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Floats, Indices
from ..ranking import Ranking
from .evidence import assumes_prevalence, case_weight
from .pools import Columns, Pools


class ClassSamples(NamedTuple):
    """One class's rising keys, and their weights in each sample: a row a sample."""

    keys: Array
    weights: Floats
    columns: Columns


class Samples(NamedTuple):
    """A batch of samples of one sweep."""

    positives: ClassSamples
    negatives: ClassSamples
    #: The weight of objects without a score, in each sample.
    unscored: Floats


class _Layout(NamedTuple):
    """One class's pools in the order of their keys, between two places for the extra case."""

    keys: Array
    #: Multiplies a pool's draw, whose mean is its number of cases.
    case_weights: Floats
    columns: Columns
    #: Which draw each place takes; None if they are in order already.
    order: Indices | None


class Sampler:
    """Draws samples of one sweep, or of several that score the same cases."""

    def __init__(
        self,
        rankings: Sequence[Ranking],
        pools: Sequence[Sequence[Pools]],
        ends: Sequence[Array],
        extra: float,
    ) -> None:
        """``pools`` is by class and then by sweep. ``ends`` holds each sweep's extreme keys.

        ``extra`` is how much of an extra case each class gets.
        """
        self._rankings = rankings
        self._cases = [np.r_[extra, by_sweep[0].cases, extra] for by_sweep in pools]
        self._layouts = [
            [
                _lay_out(ranking, which, pools[which][index], pools[which][0].cases, ends[index])
                for which in (0, 1)
            ]
            for index, ranking in enumerate(rankings)
        ]

    def __len__(self) -> int:
        """How many numbers one sample takes."""
        return sum(map(len, self._cases)) * len(self._rankings)

    def draw(self, rng: np.random.Generator, count: int) -> list[Samples]:
        """``count`` samples of each sweep."""
        draws = [_sums_of_exponentials(rng, cases, count) for cases in self._cases]
        found = []
        for ranking, layouts in zip(self._rankings, self._layouts, strict=True):
            positives, negatives = (
                _weigh(layout, drawn, rng.random(count) < 0.5)
                for layout, drawn in zip(layouts, draws, strict=True)
            )
            unscored = np.zeros(count)
            if ranking.unscored is not None:
                # The worst that can happen to an object is that it gets no score at all.
                unscored = rng.standard_gamma(ranking.unscored, count) + positives.weights[:, 0]
                positives.weights[:, 0] = 0
            _keep_totals(ranking, positives.weights, negatives.weights)
            found.append(Samples(positives, negatives, unscored))
        return found


def _lay_out(ranking: Ranking, which: int, pools: Pools, cases: Floats, ends: Array) -> _Layout:
    side = ranking.classes[which]
    extra = case_weight(side if len(side) else ranking.classes[1 - which]) / side.scale
    order = pools.keys.argsort(kind="stable")
    is_in_order = bool((order[1:] > order[:-1]).all())

    def between(values: Floats, end: float) -> Floats:
        return np.concatenate([[end], values.take(order), [end]])

    return _Layout(
        np.concatenate([ends[:1], pools.keys.take(order), ends[1:]]),
        between(pools.weights / cases, extra),
        {name: between(v, _typical(v, pools.weights)) for name, v in pools.columns.items()},
        None if is_in_order else np.r_[0, order + 1, len(order) + 1],
    )


def _typical(amounts: Floats, weights: Floats) -> float:
    """The mean amount, each counted by its size, since large ones are what a sample misses."""
    sizes = np.abs(amounts) * weights
    return float(np.average(amounts, weights=sizes)) if sizes.any() else 0.0


def _sums_of_exponentials(rng: np.random.Generator, cases: Floats, count: int) -> Floats:
    if (cases[1:-1] == 1).all():  # the same distribution, at half the cost
        drawn = rng.standard_exponential((count, len(cases)))
        drawn[:, [0, -1]] = rng.standard_gamma(cases[0], (count, 2))
        return drawn
    return rng.standard_gamma(cases, (count, len(cases)))


def _weigh(layout: _Layout, drawn: Floats, is_on_top: Array) -> ClassSamples:
    weights = (drawn if layout.order is None else drawn.take(layout.order, 1)) * layout.case_weights
    weights[:, 0] *= ~is_on_top
    weights[:, -1] *= is_on_top
    return ClassSamples(layout.keys, weights, layout.columns)


def _keep_totals(ranking: Ranking, positives: Floats, negatives: Floats) -> None:
    """Hold fixed what the study fixed. Counts over an exposure, or of detections, are Poisson."""
    if assumes_prevalence(ranking):
        positives *= ranking.n_positives / positives.sum(1, keepdims=True)
        negatives *= ranking.n_negatives / negatives.sum(1, keepdims=True)
    elif ranking.exposure is None and ranking.unscored is None:
        drawn = positives.sum(1, keepdims=True) + negatives.sum(1, keepdims=True)
        factor = (ranking.n_positives + ranking.n_negatives) / drawn
        positives *= factor
        negatives *= factor
