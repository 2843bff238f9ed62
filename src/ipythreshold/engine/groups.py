"""Split rows by a group column, losing none."""

from collections.abc import Collection, Hashable
from itertools import pairwise
from typing import Any

import numpy as np

from .arrays import Array, Indices
from .labels import Categories
from .threads import chunks, in_threads

#: The most names in one comparison.
MAX_NAMES = 60
#: The name of the group whose rows have no group value.
MISSING_GROUP = "(missing)"


def check_name_count(count: int, argument: str) -> None:
    """Refuse a comparison with nothing in it, or too much to read."""
    if not 1 <= count <= MAX_NAMES:
        raise ValueError(
            f"{argument} gives {count:,} names, and a comparison takes 1 to {MAX_NAMES}. "
            + ("Pick some, or merge the small groups." if count else "Pass at least one.")
        )


def group_rows(groups: Categories) -> dict[int, Indices]:
    """The rows of each group by its code."""
    rows = len(groups.codes)
    is_present = np.ones(len(groups.values) + 1, bool)
    if len(is_present) > MAX_NAMES:  # a categorical may list values that no row has
        is_present[:] = False
        is_present[groups.codes] = True
        check_name_count(int(is_present.sum()), "by")
    # One-byte keys get a radix sort. Code -1 reads the last.
    rank, codes = (is_present.cumsum() - 1).astype(np.uint8), np.flatnonzero(is_present).tolist()

    def split(part: slice) -> list[Indices]:
        ranks = rank.take(groups.codes[part])
        order = ranks.argsort(kind="stable")
        ends = ranks.searchsorted(np.arange(len(codes) + 1, dtype=np.uint8), sorter=order)
        order += part.start
        return [order[start:stop] for start, stop in pairwise(ends.tolist())]

    pieces = zip(*in_threads(split, chunks(rows), rows), strict=True)
    joined = zip(codes, in_threads(np.concatenate, pieces, rows), strict=True)
    return {-1 if code == len(groups.values) else code: own for code, own in joined if len(own)}


def group_order(groups: Categories, codes: Collection[int]) -> dict[int, Hashable]:
    """The name of each code, in the order of the values, the missing last."""
    check_name_count(len(codes), "by")
    names = [*groups.values, MISSING_GROUP]  # code -1 reads the last
    return {code: names[code] for code in sorted(codes, key=lambda code: _place(groups, code))}


def refuse_lost_group(groups: Categories, dropped_codes: Array, kept: Collection[int]) -> None:
    """Refuse to let a group vanish because all of its rows were dropped."""
    if len(dropped_codes) and len(lost := np.setdiff1d(dropped_codes, list(kept))):
        raise ValueError(
            f"Every row of group {[*groups.values, MISSING_GROUP][lost[0]]!r} lacks a label or a "
            "score, so the group would vanish. Fill them in or remove those rows."
        )


def _place(groups: Categories, code: int) -> tuple[int, Any]:
    if code < 0:
        return 2, 0
    value = groups.values[code]
    return (0, value) if isinstance(value, int | float) else (1, str(value).casefold())
