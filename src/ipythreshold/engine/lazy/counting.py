"""The queries: count by bins, sum a column by the same bins, and fetch a few rows."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import narwhals as nw
import numpy as np

from ..arrays import Array, Floats, Mask
from ..columns import find_column
from ..keys import KeyOrder
from ..ranking import ClassScores
from ..source import CHANGED
from .bins import BinnedRanking, Bins
from .expressions import ADDED, BIN, GROUP, LABEL, SCORE, WEIGHT, as_numbers, collect, is_flagged
from .survey import Part, Survey

#: The most lines that a count may bring back.
MAX_LINES = 5_000_000


@dataclass(frozen=True)
class Lines:
    """A count's result: a line for each label, group and bin."""

    table: nw.DataFrame[Any]
    is_positive: Mask
    lows: Array
    highs: Array

    def sum_by_bin(self, column: str, lines: Mask, bins: Bins) -> Floats:
        """The sum of a column over some lines, for every bin."""
        values = self.table[column].cast(nw.Float64).fill_null(0).to_numpy()[lines]
        return np.bincount(bins.of(self.lows[lines]), values, len(bins.floors)).astype(float)


@dataclass(frozen=True, eq=False)
class Counter:
    """Asks the other engine about surveyed data."""

    survey: Survey
    order: KeyOrder

    def lines(self, frame: nw.LazyFrame[Any], bins: nw.Expr, **sums: nw.Expr) -> Lines:
        """Group by label, group and bin, with the sum of each further expression."""
        weight, score = nw.col(WEIGHT), nw.col(SCORE)
        if self.survey.is_weighted:
            sums |= {"weight": weight, "square": weight * weight}
        totals = {name: nw.col(name).sum() for name in sums}
        table = collect(
            frame.select(LABEL, GROUP, SCORE, **{BIN: bins}, **sums)
            .group_by(LABEL, GROUP, BIN)
            .agg(rows=nw.len(), low=score.min(), high=score.max(), **totals)
            .head(MAX_LINES + 1)
        )
        if len(table) > MAX_LINES:
            raise ValueError(
                f"Counting gave over {MAX_LINES:,} combinations of score, label and group. "
                "Round the scores in your query, or compare fewer groups."
            )
        order = self.order
        ends = [order.flip(table[end].to_numpy().astype(order.dtype)) for end in ("low", "high")]
        is_positive = _is_among(table[LABEL], self.survey.positive_spellings)
        return Lines(table, is_positive, np.minimum(*ends), np.maximum(*ends))

    def ranking(self, lines: Lines, part: Part, bins: nw.Expr, shared: Bins) -> BinnedRanking:
        """One part's counts, from lines that were grouped by ``bins``."""
        is_own = _is_among(lines.table[GROUP], part.spellings)
        weight = "weight" if self.survey.is_weighted else "rows"
        sums = cache(partial(self._column_sums, part, bins))

        def side(is_positive: bool) -> ClassScores:
            chosen = is_own & (lines.is_positive == is_positive)
            rows, weights = (lines.sum_by_bin(c, chosen, shared) for c in ("rows", weight))
            is_used = rows > 0

            def column(name: Hashable) -> Floats:
                found = sums(name)
                own = found.is_positive == is_positive
                if not np.array_equal(found.sum_by_bin("rows", own, shared), rows):
                    raise ValueError(CHANGED)
                if holes := int(found.sum_by_bin("holes", own, shared).sum()):
                    raise ValueError(
                        f"{name!r} is missing or infinite in {holes:,} rows. Fill them in."
                    )
                return found.sum_by_bin("total", own, shared)[is_used] / weights[is_used]

            keys = shared.floors[is_used]
            if not self.survey.is_weighted:
                return ClassScores(keys, rows[is_used].astype(np.int64), column=column)
            squares = lines.sum_by_bin("square", chosen, shared)[is_used]
            return ClassScores(keys, weights[is_used], column=column, squares=squares)

        return BinnedRanking(side(True), side(False), self.order, bins=shared)

    def _column_sums(self, part: Part, bins: nw.Expr, name: Hashable) -> Lines:
        if not isinstance(name, str):
            raise TypeError("With a lazy frame, a per-row cost must be the name of a column.")
        known = [column for column in part.frame.collect_schema().names() if column not in ADDED]
        values = as_numbers(part.frame, find_column("Cost", name, known), "Cost")[0].cast(
            nw.Float64
        )
        is_finite = (values.abs() < np.inf).fill_null(False)
        total = nw.when(is_finite).then(values * nw.col(WEIGHT))
        return self.lines(part.frame, bins, total=total, holes=(~is_finite).cast(nw.Int32))

    def cell(self, part: Part, cell: str, threshold: float) -> nw.LazyFrame[Any]:
        """The rows in one cell of the matrix."""
        spellings = self.survey.positive_spellings
        is_positive = nw.col(LABEL).is_in(spellings) if spellings else nw.col(LABEL).is_null()
        flagged = is_flagged(self.order, self.order.key(threshold))
        return part.frame.filter(
            is_positive if cell in ("tp", "fn") else ~is_positive,
            flagged if cell in ("tp", "fp") else ~flagged,
        )

    def most_confident(self, part: Part, cell: str, threshold: float, limit: int) -> Any:
        """A cell's first rows, in memory. Other columns break ties, so that pages agree."""
        rows = self.cell(part, cell, threshold)
        schema = rows.collect_schema()
        own = [name for name in schema.names() if name not in ADDED]
        sortable = [n for n in own if not schema[n].is_nested() and schema[n] != nw.Unknown]
        highest_first = (cell in ("tp", "fp")) != self.order.lower_is_positive
        descending = [highest_first, *[False] * len(sortable)]
        first = collect(rows.sort(SCORE, *sortable, descending=descending).head(limit)).select(own)
        return first.to_native() if first.implementation.is_polars() else first.to_pandas()


def _is_among(column: nw.Series[Any], values: list[Any]) -> Mask:
    given = [value for value in values if value is not None]
    is_given = column.is_in(given).fill_null(False).to_numpy() if given else False
    is_among: Mask = is_given | (column.is_null().to_numpy() & (None in values))
    return is_among
