"""Make a `Ranking` from cases, or from counts at each score."""

from functools import partial
from typing import Any

import numpy as np

from .arguments import check_number
from .arrays import LARGEST_EXACT_INTEGER, Array
from .cases import Cases, read_weights, refuse_missing
from .columns import check_aligned, either, read_numbers, select
from .keys import KeyOrder
from .ranking import ClassScores, Ranking
from .sorting import class_keys, gather, sort_with_order, sorted_keys, split_by_class
from .source import Source
from .threads import in_threads, side_by_side


def rank_cases(cases: Cases, source: Source, exposure: float | None) -> Ranking:
    """Sort each class's scores, and their weights with them."""
    order = source.order
    columns = [partial(source.sorted_column, which) for which in (0, 1)]
    if cases.weights is None:
        keys = sorted_keys(cases.is_positive, cases.scores, order)
        positives, negatives = (ClassScores(keys[i], column=columns[i]) for i in (0, 1))
    else:
        keys = class_keys(cases.is_positive, cases.scores, order)
        weights = split_by_class(cases.is_positive, cases.weights)

        def rank(which: int) -> ClassScores:
            ordered, rows = sort_with_order(keys[which])
            return ClassScores(ordered, gather(weights[which], rows), column=columns[which])

        positives, negatives = side_by_side(rank, [len(side) for side in keys])
        # Every count needs these four running sums, and later they would be made one by one.
        sums = [positives.flagged, negatives.flagged, positives.passed, negatives.passed]
        in_threads(lambda count: count(0), sums, len(cases.scores))
    return Ranking(positives, negatives, order, exposure=exposure)


def rank_counts(
    scores: Array,
    positives: Array,
    negatives: Array,
    lower_is_positive: bool,
    exposure: float | None,
) -> Ranking:
    """Sort scores that each stand for some amount of both classes."""
    order = KeyOrder(scores.dtype, lower_is_positive)
    keys, rows = sort_with_order(order.flip(scores))
    first, second = (
        ClassScores(keys[counts > 0], counts[counts > 0])
        for counts in (positives.take(rows), negatives.take(rows))
    )
    return Ranking(first, second, order, exposure=exposure)


def read_counts(
    given: dict[str, Any], data: Any, missing: str
) -> tuple[list[Array], str | None, int]:
    """Validate scores, positives and negatives. Also gives the scores' name and rows dropped."""
    columns = [select(argument, value, data) for argument, value in given.items()]
    check_aligned(columns, data)
    read = [read_numbers(columns[0]), *map(read_weights, columns[1:])]
    scores, *counts = (values for values, _ in read)
    gaps = [np.zeros(len(scores), bool) if gap is None else gap for _, gap in read]
    no_cases = (gaps[1] | (counts[0] == 0)) & (gaps[2] | (counts[1] == 0))
    incomplete = either(gaps[0], gaps[1] | gaps[2])
    assert incomplete is not None
    dropped = incomplete & ~(gaps[0] & no_cases)
    if dropped.any() and missing == "raise":
        holes = {name: int(gap[dropped].sum()) for name, gap in zip(given, gaps, strict=True)}
        raise refuse_missing(holes, len(scores))
    scores, *counts = (values[~incomplete] for values in (scores, *counts))
    for column, values in zip(columns[1:], counts, strict=True):
        if len(fractions := values[values != np.floor(values)]):
            raise ValueError(
                f"{column.argument} must be whole numbers of cases, not {fractions[0]:g}. "
                "For weights, use Sweep(..., sample_weight=)."
            )
    total = sum(values.sum() for values in counts)
    if not 0 < total < LARGEST_EXACT_INTEGER:
        raise ValueError(
            f"positives and negatives add up to {total:g} cases. "
            "A sweep holds at least 1 and fewer than 2**53."
        )
    whole = [values.astype(np.int64) for values in counts]
    return [scores, *whole], columns[0].name, int(dropped.sum())


def read_exposure(exposure: Any, unit: Any) -> float | None:
    """Check that an exposure and its unit come together."""
    if (exposure is None) != (unit is None):
        raise ValueError('exposure and unit go together, as in exposure=30, unit="day".')
    if unit is not None and not (isinstance(unit, str) and unit.strip()):
        raise TypeError(f'unit must be a word such as "day", not {unit!r}.')
    return None if exposure is None else check_number("exposure", exposure, above=0)


def count_unscored(cases: Cases, n_positives: Any) -> int:
    """How many of the objects no detection matched."""
    objects = check_number("n_positives", n_positives)
    hits = int(np.count_nonzero(cases.is_positive))
    if not objects.is_integer() or not 0 <= objects < LARGEST_EXACT_INTEGER:
        raise ValueError(f"n_positives must be a whole number of objects, not {n_positives}.")
    if hits > objects:
        raise ValueError(
            f"is_match has {hits:,} hits but n_positives is {objects:,.0f}. Count every object "
            "in n_positives, and mark a second detection of one object as a false alarm."
        )
    return int(objects) - hits
