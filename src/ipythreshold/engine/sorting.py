"""Split cases by class and sort each class once."""

import numpy as np

from .arrays import Array, Indices, Mask
from .keys import KeyOrder
from .packing import packed_sort
from .threads import chunks, in_threads, sort_each

#: Below this many rows, ``argsort`` is as quick as packing.
MIN_ROWS_TO_PACK = 2_000


def split_by_class(is_positive: Mask, values: Array) -> tuple[Array, Array]:
    """``values[is_positive], values[~is_positive]``, several times faster than those masks."""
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
            # "clip" skips the buffering that a bounds check needs.
            values[part].take(rows, out=out[start : start + len(rows)], mode="clip")

    in_threads(copy, zip(parts, before, strict=False), len(values))
    return positives, negatives


def class_keys(is_positive: Mask, scores: Array, order: KeyOrder) -> tuple[Array, Array]:
    """The keys of the positives and of the negatives, in row order, as new arrays."""
    positives, negatives = split_by_class(is_positive, scores)
    return order.flip(positives, out=positives), order.flip(negatives, out=negatives)


def sorted_keys(is_positive: Mask, scores: Array, order: KeyOrder) -> tuple[Array, Array]:
    """The keys of the positives and of the negatives, each rising."""
    keys = class_keys(is_positive, scores, order)
    sort_each(*keys)
    return keys


def sort_with_order(keys: Array) -> tuple[Array, Indices]:
    """The keys in rising order, and the position that each came from. Ties keep their order."""
    if len(keys) >= MIN_ROWS_TO_PACK:
        return packed_sort(keys)
    order = keys.argsort(kind="stable")
    return keys.take(order), order


def gather(values: Array, rows: Indices) -> Array:
    """``values[rows]``, on threads, since scattered reads mostly wait for memory."""
    out = np.empty(len(rows), values.dtype)
    in_threads(
        lambda part: values.take(rows[part], out=out[part], mode="clip"), chunks(len(out)), len(out)
    )
    return out
