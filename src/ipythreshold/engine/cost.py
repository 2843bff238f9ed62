"""The price of each outcome, as a metric."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np

from .arguments import check_number, suggests_keywords
from .columns import Column, read_numbers, select
from .metric import CELLS, Facts, Metric
from .words import format_threshold

if TYPE_CHECKING:
    from .point import OperatingPoint


class RowValues:
    """A private copy of one number a row, given as an array and not by a column's name."""

    def __init__(self, argument: str, values: Any) -> None:
        given = select(argument, values, None)
        numbers, missing = read_numbers(given)
        copied = np.where(False if missing is None else missing, np.nan, numbers)
        self.column = Column(argument, copied, given.name, given.index)

    def __str__(self) -> str:
        return self.column.name or "per-row cost"

    def __repr__(self) -> str:
        return repr(str(self))


class Cost(Metric):
    """The total cost of the four outcomes. Lower is better, and a gain is a negative cost.

    Parameters
    ----------
    tp, fp, fn, tn : number, column name or array, default 0
        The cost of each case in that cell: one for all, or one a row.
    name : str, default "cost"
        Tells several costs apart in a table.

    Examples
    --------
    >>> import ipythreshold as it
    >>> data = {"y": [0, 1, 1], "score": [0.6, 0.4, 0.9], "amount": [5, 80, 20]}
    >>> cost = it.Cost(fp=3, fn="amount")
    >>> cost(it.Sweep("y", "score", data=data).at(0.5))
    83.0
    """

    @suggests_keywords
    def __init__(
        self, *, tp: Any = 0, fp: Any = 0, fn: Any = 0, tn: Any = 0, name: str = "cost"
    ) -> None:
        given = dict(zip(CELLS, (tp, fp, fn, tn), strict=True))
        self.prices: dict[str, Hashable] = {
            cell: _read_price(cell, price) for cell, price in given.items()
        }
        terms = [
            f"{format_threshold(price)} × {cell.upper()}"
            if isinstance(price, float)
            else f"{price} of each {cell.upper()}"
            for cell, price in self.prices.items()
            if price != 0
        ]
        super().__init__(
            name,
            lambda point: sum(self.of_cell(point, cell) for cell in CELLS),
            greater_is_better=False,
            label="Cost" if name == "cost" else name,
            formula=" + ".join(terms) or "0",
            style="count",
        )
        self.facts = Facts(extreme_at_corners=self.is_fixed)

    @property
    def is_fixed(self) -> bool:
        """Whether every price is a number, so that the counts alone give the cost."""
        return all(isinstance(price, float) for price in self.prices.values())

    def of_cell(self, point: OperatingPoint, cell: str) -> Any:
        """What the cases in one cell cost together."""
        price = self.prices[cell]
        if not isinstance(price, float):
            return point.total(cell, price)
        # A free cell costs nothing even where its count is undefined.
        return price * getattr(point, cell) if price else np.zeros(np.shape(point.tp))

    def __repr__(self) -> str:
        prices = (f"{cell}={price!r}" for cell, price in self.prices.items() if price != 0)
        return f"Cost({', '.join(prices)})"


def _read_price(cell: str, price: Any) -> Hashable:
    if isinstance(price, str | RowValues):
        return price
    return RowValues(cell, price) if np.ndim(price) else check_number(cell, price)
