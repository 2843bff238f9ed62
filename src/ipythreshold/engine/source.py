"""The way back from a sweep to the caller's rows, which are not copied.

Checksums taken when the sweep was built show whether those rows still agree with its counts.
"""

import zlib
from collections.abc import Hashable
from typing import Any, Literal

import numpy as np
import pandas as pd

from .arrays import Array, Floats, Indices
from .cases import Cases, Inputs, read_cases
from .columns import Column, check_aligned, has_column, read_numbers, select
from .cost import RowValues
from .keys import KeyOrder
from .sorting import class_keys, gather, sort_with_order, split_by_class
from .threads import CHUNK, in_threads, side_by_side

Relation = Literal["paired", "independent", "unknown"]

CHANGED = (
    "The data has changed since this sweep was built, so its rows no longer match the counts. "
    "Build the sweep again."
)


def _checksum(values: Array | None) -> tuple[int, ...]:
    if values is None:
        return ()
    values = np.packbits(values) if values.dtype == bool else values
    if len(values) <= CHUNK:
        return (zlib.crc32(values.data),)
    quarters = np.array_split(values, 4)
    return tuple(in_threads(lambda part: zlib.crc32(part.data), quarters, len(values)))


def _checksums(cases: Cases) -> tuple[tuple[int, ...], ...]:
    return tuple(map(_checksum, (cases.is_positive, cases.rows, cases.scores, cases.weights)))


class Source:
    """Reads the caller's data again when a job needs single rows."""

    def __init__(
        self, inputs: Inputs, cases: Cases, order: KeyOrder, group: Indices | None = None
    ) -> None:
        self.inputs, self.order = inputs, order
        self._group = group
        self._index = cases.index
        self._size, self._input_length = len(cases.scores), cases.input_length
        self._checksums = _checksums(cases)
        self._columns: dict[Hashable, tuple[Floats, Floats]] = {}
        self._class_order: tuple[Indices, Indices] | None = None
        # Free, and with copy-on-write it keeps the other columns as they are now.
        data = inputs.data
        self._snapshot = data.copy(deep=False) if isinstance(data, pd.DataFrame) else data

    def cases(self) -> Cases:
        """The rows behind the counts. Refuses if the caller has changed them."""
        try:
            cases = read_cases(self.inputs, allow_empty=True)
            cases = cases if self._group is None else cases.take(self._group)
        except (ValueError, TypeError, IndexError) as error:
            raise ValueError(CHANGED) from error
        if cases.input_length != self._input_length or _checksums(cases) != self._checksums:
            raise ValueError(CHANGED)
        return cases

    @property
    def frame(self) -> Any:
        """The frame whose rows match the cases. Only its own columns can vouch for the live one."""
        inputs = self.inputs
        is_checked = isinstance(inputs.y_true, str) and isinstance(inputs.y_score, str)
        return inputs.data if is_checked else self._snapshot

    @property
    def class_order(self) -> tuple[Indices, Indices]:
        """For the positives and the negatives: which of the class's rows each sorted key is."""
        return self._class_order or self._sort_classes(self.cases())

    def _sort_classes(self, cases: Cases) -> tuple[Indices, Indices]:
        keys = class_keys(cases.is_positive, cases.scores, self.order)
        sizes = [len(side) for side in keys]
        positives, negatives = side_by_side(lambda which: sort_with_order(keys[which])[1], sizes)
        self._class_order = positives, negatives
        return self._class_order

    def sorted_column(self, which: int, column: Hashable) -> Floats:
        """A per-row column of the positives (0) or negatives (1), in the order of their keys."""
        if column not in self._columns:
            cases = self.cases()
            numbers, missing = read_numbers(self._select(column, cases))
            values = numbers.astype(np.float64, copy=False)
            values = values if missing is None else np.where(missing, np.nan, values)
            values = values if cases.rows is None else values.take(cases.rows)
            orders = self._class_order or self._sort_classes(cases)
            positives, negatives = map(gather, split_by_class(cases.is_positive, values), orders)
            self._columns[column] = positives, negatives
        ordered = self._columns[column][which]
        if holes := np.count_nonzero(~np.isfinite(ordered)):
            raise ValueError(
                f"{column!r} is missing or infinite in {holes:,} of the "
                f"{('positive', 'negative')[which]} rows. Fill them in."
            )
        return ordered

    def _select(self, column: Hashable, cases: Cases) -> Column:
        if isinstance(column, RowValues):
            rows = Column("y_true", range(cases.input_length), None, cases.index)
            check_aligned([rows, column.column], None)
            return column.column
        was_there = self._snapshot is not None and has_column(self._snapshot, column)
        return select("Cost", column, self._snapshot if was_there else self.frame)

    def relation(self, other: "Source") -> Relation:
        """Whether two sweeps score the same cases, as far as that can be known."""
        mine, theirs = self._index, other._index
        data: Any = self.inputs.data
        one_frame = (data is not None and data is other.inputs.data) or (
            mine is not None and theirs is not None and mine.is_(theirs)
        )
        same_rows = self._size == other._size and self._checksums[:2] == other._checksums[:2]
        if one_frame and same_rows:
            return "paired"
        if one_frame and self._overlaps(other):
            return "unknown"
        indexes_differ = mine is not None and theirs is not None and not mine.equals(theirs)
        return "independent" if indexes_differ or not same_rows else "unknown"

    def _overlaps(self, other: "Source") -> bool:
        if self._group is None or other._group is None:
            return True
        return bool(np.isin(self._group, other._group).any())
