"""The counts at a threshold, with every built-in metric as an attribute."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np

from .arguments import suggest
from .builtin_metrics import BUILT_IN, DEFAULT_METRICS
from .metric import CELLS
from .words import format_count

if TYPE_CHECKING:
    from .ranking import Cut, Ranking


class OperatingPoint:
    """What one threshold does. For an array of thresholds, every attribute is an array.

    Attributes
    ----------
    threshold : number
        In the units of the scores.
    tp, fp, fn, tn : number
        Hits, false alarms, misses and correct passes. ``tn`` is NaN for detection data.
    precision, recall, ... : number
        Every built-in metric, NaN where it is undefined. For your own, call ``metric(point)``.
    bound : float
        0, except from `Sweep.best` on a lazy frame with many distinct scores: the most by which
        a threshold that was not tried could improve the metric.

    Examples
    --------
    >>> import ipythreshold as it
    >>> point = it.Sweep([0, 1, 0, 1], [0.2, 0.5, 0.5, 0.7]).at(0.5)
    >>> point.tp, point.fp, point.recall
    (2, 1, 1.0)
    """

    __slots__ = ("_cut", "_ranking", "bound", "fn", "fp", "threshold", "tn", "tp")
    threshold: Any
    tp: Any
    fp: Any
    fn: Any
    tn: Any

    def __init__(
        self, threshold: Any, tp: Any, fp: Any, fn: Any, tn: Any, ranking: Ranking, cut: Cut | None
    ) -> None:
        self.threshold, self.tp, self.fp, self.fn, self.tn = threshold, tp, fp, fn, tn
        self._ranking, self._cut, self.bound = ranking, cut, 0.0

    @property
    def exposure(self) -> float:
        """The sweep's frames, hours or days; NaN without an exposure."""
        return np.nan if self._ranking.exposure is None else self._ranking.exposure

    def total(self, cell: str, column: Hashable) -> Any:
        """The sum of a per-row column over the rows in ``"tp"``, ``"fp"``, ``"fn"`` or ``"tn"``."""
        if self._cut is None:
            raise ValueError(f"This point has counts but no rows, so it cannot sum {column!r}.")
        return self._ranking.column_total(self._cut, cell, column)

    def _as_floats(self) -> OperatingPoint:
        """What metric functions see: products cannot overflow, and 0 / 0 is NaN."""
        numbers = (np.asarray(getattr(self, name), np.float64) for name in ("threshold", *CELLS))
        threshold, tp, fp, fn, tn = numbers
        return OperatingPoint(threshold, tp, fp, fn, tn, self._ranking, self._cut)

    def _as_plain(self) -> OperatingPoint:
        """Make Python numbers of a single point's counts, in place."""
        for cell in CELLS:
            count = getattr(self, cell)
            setattr(self, cell, float(count) if isinstance(count, float) else int(count))
        return self

    def __getattr__(self, name: str) -> Any:
        if name == "flagged":
            return self.tp + self.fp  # stays a whole number
        if name in BUILT_IN:
            return BUILT_IN[name](self)
        raise AttributeError(f"An operating point has no {name!r}. {suggest(name, BUILT_IN)}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *BUILT_IN]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OperatingPoint) and all(
            np.array_equal(getattr(self, name), getattr(other, name), equal_nan=name == "tn")
            for name in ("threshold", *CELLS)
        )

    def __repr__(self) -> str:
        if np.ndim(self.tp):
            return f"<OperatingPoint at {np.size(self.tp):,} thresholds>"
        counts = ", ".join(f"{cell.upper()} {format_count(getattr(self, cell))}" for cell in CELLS)
        metrics = (BUILT_IN[name] for name in DEFAULT_METRICS[:2])
        rates = ", ".join(f"{metric.name} {metric.format(metric(self))}" for metric in metrics)
        return f"<OperatingPoint at {self.threshold!r}: {counts}; {rates}>"
