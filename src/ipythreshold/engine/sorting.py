"""Split cases by class and sort each class once."""

import numpy as np

from .arrays import Array, Indices, Mask
from .keys import KeyOrder
from .packing import packed_sort
from .threads import chunks, in_threads, sort_each

#: Below this many rows, plain masks and sorts are quicker than the ways around them.
MIN_ROWS = 2_000


def split_by_class(is_positive: Mask, values: Array) -> tuple[Array, Array]:
    """``values[is_positive], values[~is_positive]``, several times faster than those masks."""
    if len(values) < MIN_ROWS:
        return values[is_positive], values[~is_positive]
    parts = chunks(len(values))
    before = np.cumsum([0, *(np.count_nonzero(is_positive[part]) for part in parts)]).tolist()
    positives = np.empty(before[-1], values.dtype)
    negatives = np.empty(len(values) - before[-1], values.dtype)

    def copy(job: tuple[slice, int]) -> None:
        part, seen = job
        for mask, out, start in (
            (is_positive[part], positives, seen),
            (~is_positive[part], negatives, part.start - seen),
        ):
            (rows,) = mask.nonzero()
            # "wrap" skips the buffering that a bounds check needs.
            values[part].take(rows, out=out[start : start + len(rows)], mode="wrap")

    in_threads(copy, zip(parts, before, strict=False), len(values))
    return positives, negatives


def class_keys(is_positive: Mask, scores: Array, order: KeyOrder) -> tuple[Array, Array]:
    """The keys of the positives and of the negatives, in row order, as new arrays."""
    positives, negatives = split_by_class(is_positive, scores)
    return order.flip(positives, out=positives), order.flip(negatives, out=negatives)


def _direction(values: Array) -> int:
    """1 if the values already rise, -1 if they fall, else 0. NumPy's sort would not notice."""
    direction = 1 if values[0] <= values[-1] else -1
    in_order = np.less_equal if direction > 0 else np.greater_equal

    def holds(some: Array) -> bool:
        return bool(in_order(some[:-1], some[1:]).all())

    if not holds(values[:: max(1, len(values) // 64)]):
        return 0
    overlapping = (values[part.start : part.stop + 1] for part in chunks(len(values)))
    return direction if all(in_threads(holds, overlapping, len(values))) else 0


def sorted_keys(is_positive: Mask, scores: Array, order: KeyOrder) -> tuple[Array, Array]:
    """The keys of the positives and of the negatives, each rising."""
    keys = class_keys(is_positive, scores, order)
    if len(scores) < MIN_ROWS:
        for side in keys:
            side.sort()
    elif not (direction := _direction(scores)):
        sort_each(*keys)
    elif (direction < 0) != order.lower_is_positive:
        return keys[0][::-1].copy(), keys[1][::-1].copy()
    return keys


def sort_with_order(keys: Array) -> tuple[Array, Indices]:
    """The keys in rising order, and the position that each came from. Ties keep their order."""
    if len(keys) >= MIN_ROWS:
        return packed_sort(keys)
    order = keys.argsort(kind="stable")
    return keys.take(order), order


def gather(values: Array, rows: Indices) -> Array:
    """``values[rows]``, on threads, since scattered reads mostly wait for memory."""
    out = np.empty(len(rows), values.dtype)

    def copy(part: slice) -> None:
        values.take(rows[part], out=out[part], mode="wrap")

    in_threads(copy, chunks(len(rows)), len(rows))
    return out
