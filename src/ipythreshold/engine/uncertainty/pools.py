"""Merge the rows that a figure cannot tell apart, so that a resample draws once for them all.

This makes the cost of a resample independent of the number of cases, and, since pools come in
the order of their contents, makes its result independent of the order of the rows.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..areas import locate
from ..arrays import Array, Floats, Indices
from ..ranking import ClassScores, Ranking
from ..runs import run_starts

Columns = dict[Hashable, Floats]

_ROWS_KEPT_APART = 200


class Rows(NamedTuple):
    """What a figure can see of each row of one class. Keys rise, until `take` reorders them."""

    keys: Array
    weights: Array | None
    columns: Columns

    def take(self, rows: Indices) -> "Rows":
        """The rows in another order."""
        weights = None if self.weights is None else self.weights.take(rows)
        return Rows(self.keys.take(rows), weights, _take(self.columns, rows))


class Pools(NamedTuple):
    """Groups of like rows in one class."""

    keys: Array
    #: What each weighs, before any assumed prevalence, and how many equal cases it is worth.
    weights: Floats
    cases: Floats
    columns: Columns


def _take(columns: Columns, rows: Indices) -> Columns:
    return {name: values.take(rows) for name, values in columns.items()}


def columns_read(ranking: Ranking, compute: Callable[[Ranking], object]) -> list[Columns]:
    """For each class, the per-row columns that a computation asks for."""
    found: list[Columns] = [{}, {}]

    def watched(side: ClassScores, seen: Columns) -> ClassScores:
        if (column := side.column) is None:
            return side
        return replace(side, column=lambda name: seen.setdefault(name, column(name)), _tallies={})

    positives, negatives = map(watched, ranking.classes, found)
    compute(replace(ranking, positives=positives, negatives=negatives))
    return found


def negatives_in_runs(ranking: Ranking) -> Array:
    """The negatives' keys, with all that lie between the same two positives made equal.

    The corners of the ROC curve stay where they are.
    """
    positives, keys = ranking.positives.keys, ranking.negatives.keys
    is_start = np.zeros(len(keys) + 1, bool)
    is_start[[0, -1]] = True
    if len(positives):
        is_start[np.concatenate(locate(positives, keys))] = True
    (edges,) = is_start.nonzero()
    return keys.take(edges[:-1]).repeat(np.diff(edges))


def in_blocks(ranking: Ranking) -> Ranking:
    """The ranking with neighbouring scores tied, in a number of blocks that grows as √rows.

    At ``d`` rows from the nearer end of a class, sampling moves a count by about √d, and a block
    holds no more rows than that. The rows at each end, where one case can matter, stay apart.
    """
    lowest = []
    for side in ranking.classes:
        deep = np.arange(2 * math.isqrt(len(side) // 2) + 2) ** 2 // 4
        depths = np.union1d(np.arange(_ROWS_KEPT_APART), deep)
        depths = depths[depths < len(side)]
        lowest += [side.keys[depths], side.keys[-1 - depths]]
    edges = np.unique(np.concatenate(lowest))
    positives, negatives = (
        replace(side, keys=edges.repeat(np.diff(side.keys.searchsorted(edges), append=len(side))))
        for side in ranking.classes
    )
    return replace(ranking, positives=positives, negatives=negatives)


def pool(models: Sequence[Rows], *, by_weight: bool = False) -> list[Pools]:
    """Pool one class's rows, for one model or for several whose rows are the same cases.

    Pools come in the order of the first model's keys.
    """
    traits = [trait for rows in models for trait in (rows.keys, *rows.columns.values())]
    weights = [rows.weights for rows in models if rows.weights is not None]
    is_shared = len(weights) == len(models) and all((w == weights[0]).all() for w in weights[1:])
    if by_weight or not is_shared:
        traits += weights
    if len(traits) > 1:
        order = np.lexsort(traits[::-1])
        models, traits = [rows.take(order) for rows in models], [t.take(order) for t in traits]
    is_start = np.zeros(len(traits[0]), bool)
    for trait in traits:
        is_start[run_starts(trait)] = True
    (starts,) = is_start.nonzero()
    return [_sum_up(rows, starts) for rows in models]


def _sum_up(rows: Rows, starts: Indices) -> Pools:
    sizes = np.diff(starts, append=len(rows.keys))
    totals = sizes if rows.weights is None else np.add.reduceat(rows.weights, starts)
    weights = cases = totals.astype(np.float64)
    if rows.weights is not None and rows.weights.dtype.kind == "f":
        shares = rows.weights / weights.repeat(sizes)
        # Rounded, so that the order of a sum cannot change which random numbers are drawn.
        cases = (1 / np.add.reduceat(shares * shares, starts)).round(6)
    return Pools(rows.keys.take(starts), weights, cases, _take(rows.columns, starts))
