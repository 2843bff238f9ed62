"""The caller's own rows in one cell of the matrix."""

from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd

from .arrays import Array, Indices
from .cases import Cases
from .keys import Threshold
from .sorting import sort_with_order
from .source import Source


def rows_in_cell(source: Source, cell: str, threshold: Threshold, limit: int | None) -> Any:
    """Those farthest from the threshold first, so an error cell leads with the most confident."""
    cases = source.cases()
    keys, key = source.order.flip(cases.scores), source.order.key(threshold)
    is_flagged = np.zeros(len(keys), bool) if key is None else keys >= key
    wants_flagged = cell in ("tp", "fp")
    is_in_class = cases.is_positive == (cell in ("tp", "fn"))
    chosen = np.flatnonzero(is_in_class & (is_flagged == wants_flagged))
    keys = keys[chosen]
    if wants_flagged:
        keys = -keys if keys.dtype.kind == "f" else ~keys
    chosen = chosen[_lowest_first(keys, limit)]
    return _take(source.frame, cases, chosen)


def _lowest_first(keys: Array, limit: int | None) -> Indices:
    """A stable order, so that pages never repeat or skip a tied row."""
    if limit is None or limit >= len(keys):
        return sort_with_order(keys)[1]
    near = np.flatnonzero(keys <= np.partition(keys, limit)[limit])
    return near[sort_with_order(keys[near])[1][:limit]]


def _take(data: Any, cases: Cases, chosen: Indices) -> Any:
    positions = chosen if cases.rows is None else cases.rows[chosen]
    if isinstance(data, pd.DataFrame):
        return data.take(positions)
    if data is not None:
        return nw.from_native(data, eager_only=True)[positions].to_native()
    is_positive = cases.is_positive[chosen].any()
    columns = {
        "y_true": cases.classes.positive if is_positive else cases.classes.negative,
        cases.score_name or "y_score": cases.scores[chosen],
    }
    if cases.weights is not None:
        columns["sample_weight"] = cases.weights[chosen]
    return pd.DataFrame(columns, index=positions if cases.index is None else cases.index[positions])
