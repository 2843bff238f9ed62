"""Split a sweep's cases into a bootstrap sample and those that it left out."""

import math
from dataclasses import replace

import numpy as np

from ..arrays import Array, Floats
from ..builtin_metrics import BUILT_IN
from ..cost import Cost
from ..metric import Metric
from ..ranking import ClassScores, Ranking
from ..search import Goal
from .pools import Pools, Rows, columns_read, negatives_in_runs, pool

# How often a sample holds one case is Poisson with mean 1; more than 15 has a chance of 2e-14.
_TIMES = np.arange(16)
_CHANCES = np.array([math.exp(-1) / math.factorial(times) for times in _TIMES])
# Rows of different weight are pooled only in a class so large that none stands out.
_MOST_ROWS_BY_WEIGHT = 5_000


def _dislikes_false_alarms(metric: Metric, wants_high: bool) -> bool:
    """Whether passing one more negative, with the same hits, can never make a metric worse."""
    if wants_high != metric.greater_is_better:
        return False
    if isinstance(metric, Cost):
        alarm, passed = metric.prices["fp"], metric.prices["tn"]
        return isinstance(alarm, float) and isinstance(passed, float) and alarm >= passed
    # LR+ turns undefined when the last false alarm goes.
    return metric.facts.extreme_at_corners and metric is not BUILT_IN["lr_plus"]


class Bags:
    """Draws pairs of rankings, in the bag and out of it, each scaled to the full sample."""

    def __init__(self, ranking: Ranking, goal: Goal) -> None:
        self._ranking = ranking
        aims = [(goal.metric, goal.maximise), *((c.metric, c.is_floor) for c in goal.constraints)]
        keys = [side.keys for side in ranking.classes]
        if all(_dislikes_false_alarms(*aim) for aim in aims):
            # The best threshold is then a positive's score, and rare positives make few pools.
            keys[1] = negatives_in_runs(ranking)
        columns = columns_read(ranking, lambda r: goal.merit(r.point(r.strictest)))
        self._pools = [
            pool([Rows(key, side.weights, read)], by_weight=len(side) <= _MOST_ROWS_BY_WEIGHT)[0]
            for key, side, read in zip(keys, ranking.classes, columns, strict=True)
        ]
        self._cases = [pools.cases.round().astype(np.int64) for pools in self._pools]

    def draw(self, rng: np.random.Generator) -> tuple[Ranking, Ranking]:
        """One bootstrap sample, and the cases that it missed."""
        ranking = self._ranking
        is_detection = ranking.unscored is not None
        objects = np.append(self._cases[0], ranking.unscored or 0)
        positives = _split(rng, objects, may_be_empty=False)
        negatives = _split(rng, self._cases[1], may_be_empty=is_detection)
        bags = []
        for hits, alarms, share in zip(positives, negatives, (1, math.exp(-1)), strict=True):
            scored, flagged = self._weights(0, hits[:-1]), self._weights(1, alarms)
            factor = _factor(ranking.n_positives, scored.sum() + hits[-1])
            # False alarms have no total to restore. A bag stands for its share of the exposure.
            alarm_factor = (
                1 / share if is_detection else _factor(ranking.n_negatives, flagged.sum())
            )
            bags.append(
                replace(
                    ranking,
                    positives=_present(self._pools[0], scored, factor),
                    negatives=_present(self._pools[1], flagged, alarm_factor),
                    unscored=hits[-1] * factor if is_detection else None,
                )
            )
        return bags[0], bags[1]

    def _weights(self, which: int, times: Array) -> Floats:
        weights: Floats = times * (self._pools[which].weights / self._cases[which])
        return weights


def _split(rng: np.random.Generator, cases: Array, *, may_be_empty: bool) -> tuple[Array, Array]:
    """For each pool: how many draws fell on it, and how many of its cases got none."""
    (several,) = (cases != 1).nonzero()
    while True:
        drawn = rng.poisson(1, len(cases))
        missed = (drawn == 0).astype(np.int64)
        by_times = rng.multinomial(cases[several], _CHANCES)
        drawn[several], missed[several] = by_times @ _TIMES, by_times[:, 0]
        if may_be_empty or drawn.any() or not cases.any():
            return drawn, missed


def _factor(total: float, drawn: float) -> float:
    """What restores a class's total. If none of it was drawn, its counts are unknown."""
    return total / drawn if drawn else math.nan if total else 1.0


def _present(pools: Pools, weights: Floats, scale: float) -> ClassScores:
    """The pools that a bag holds. An absent score must not become its threshold."""
    (kept,) = (weights > 0).nonzero()
    return ClassScores(
        pools.keys.take(kept), weights.take(kept), scale, lambda c: pools.columns[c].take(kept)
    )
