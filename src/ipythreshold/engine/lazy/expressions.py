"""The narwhals expressions that run in the other engine."""

import math
from collections.abc import Sequence
from typing import Any

import narwhals as nw
import numpy as np

from ..columns import MISSING_NUMBERS, Column, read_numbers
from ..keys import KeyOrder

#: Columns added to the caller's frame.
LABEL, SCORE, WEIGHT, GROUP, BIN = ADDED = tuple(
    f"_ipythreshold_{name}" for name in ("label", "score", "weight", "group", "bin")
)

_NUMBER = r"^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)$"


def collect(frame: nw.LazyFrame[Any]) -> nw.DataFrame[Any]:
    """Run a query. Polars would otherwise load its whole input first."""
    return (
        frame.collect(engine="streaming") if frame.implementation.is_polars() else frame.collect()
    )


def without_nan(frame: nw.LazyFrame[Any], name: str) -> nw.Expr:
    """A column with NaN as null, since these engines rank NaN above every number."""
    column = nw.col(name)
    return (
        nw.when(~column.is_nan()).then(column)
        if frame.collect_schema()[name].is_float()
        else column
    )


def as_numbers(frame: nw.LazyFrame[Any], name: str, argument: str) -> tuple[nw.Expr, np.dtype[Any]]:
    """A column as 64-bit numbers with nulls for gaps, and the NumPy type that it stands for."""
    dtype, column = frame.collect_schema()[name], nw.col(name)
    if dtype == nw.UInt64:
        return column, np.dtype("u8")
    if dtype.is_integer() or dtype == nw.Boolean:
        return column.cast(nw.Int64), np.dtype("i8")
    if dtype.is_numeric():
        return without_nan(frame, name).cast(nw.Float64), np.dtype(
            "f4" if dtype == nw.Float32 else "f8"
        )
    if dtype != nw.String:
        raise TypeError(f"{argument} must hold numbers, not {dtype}. Cast it in your query.")
    text = column.str.strip_chars().str.to_lowercase().str.replace_all("−", "-", literal=True)
    is_given = ~text.is_in(list(MISSING_NUMBERS))
    odd = collect(frame.filter(is_given & ~text.str.contains(_NUMBER)).select(name).head(1))
    read_numbers(Column(argument, odd[name]))  # refuses it, as for data in memory
    return nw.when(is_given).then(text).cast(nw.Float64), np.dtype("f8")


def decimal_bins(low: float, high: float, order: KeyOrder, digits: int) -> nw.Expr:
    """Round each score to a short decimal, with more decimals near either end and near zero.

    Nothing relies on this being exact: each bin reports its own lowest and highest score.
    """
    sign = -1 if order.lower_is_positive else 1
    raw = nw.col(SCORE).cast(nw.Float64)
    score = raw.clip(low, high)  # Spark's floor fails on infinity
    room = nw.min_horizontal(score - low, high - score, score.abs()) + (
        score.abs() * 1e-14 + 1e-290
    )
    # A far tail can span hundreds of decades, so there each gets two digits.
    far = max(min(high - low, 1) * 1e-6, (high - low) * 1e-14)
    decimals = nw.when(room >= far).then(digits - 1).otherwise(1)
    step = 10.0 ** (room.log(10).floor() - decimals)
    # The nudge keeps a score of 0.29 with the threshold 0.29, though 0.29 / 0.01 is 28.99….
    nudge = float(np.finfo(order.dtype if order.dtype.kind == "f" else float).eps)
    rounded = ((sign * score + score.abs() * nudge) / step).floor() * step
    return nw.when(raw.abs() < math.inf).then(rounded).otherwise(raw)


def is_flagged(order: KeyOrder, key: Any) -> nw.Expr:
    """Whether a score's key is at least ``key``, which is None to flag nothing."""
    if key is None:
        return nw.col(SCORE).is_null()
    score: float = order.flip(np.array(key, order.dtype)).item()
    return nw.col(SCORE) <= score if order.lower_is_positive else nw.col(SCORE) >= score


def slots_between(order: KeyOrder, keys: Sequence[Any], first: int = 0) -> nw.Expr:
    """How many of some rising keys each score reaches, by binary search."""
    if not len(keys):
        return nw.lit(first)
    middle = len(keys) // 2
    above = slots_between(order, keys[middle + 1 :], first + middle + 1)
    below = slots_between(order, keys[:middle], first)
    return nw.when(is_flagged(order, keys[middle])).then(above).otherwise(below)
