"""A `Sweep` whose rows stay in another engine."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, Self

import narwhals as nw
import numpy as np

from ..approximate import Approximate
from ..arguments import check_flag
from ..arrays import Array
from ..build import read_exposure
from ..cases import Inputs
from ..keys import KeyOrder, read_thresholds
from ..point import OperatingPoint
from ..ranking import Ranking
from ..rule import Rule
from ..search import Goal
from ..source import CHANGED, Relation
from ..sweep import About, Sweep
from .bins import BinnedRanking, Bins
from .bounds import least_step_ap, shortfall
from .counting import Counter
from .expressions import SCORE, collect, decimal_bins, slots_between
from .survey import Part, survey

#: The most rows that `rows` brings into memory.
MAX_ROWS = 1_000_000
_REMEMBERED_QUERIES = 32


def lazy_sweeps(
    inputs: Inputs,
    by: Any = None,
    lower_is_positive: bool = False,
    name: str | None = None,
    exposure: float | None = None,
    unit: str | None = None,
) -> dict[Hashable, Sweep]:
    """A sweep for each group, or one for all the data, from two passes over it."""
    units, is_lower = (
        read_exposure(exposure, unit),
        check_flag("lower_is_positive", lower_is_positive),
    )
    found = survey(inputs, by)
    counter = Counter(found, KeyOrder(found.dtype, is_lower))
    digits = 4 if len(found.parts) <= 4 else 3
    bins = (
        nw.col(SCORE)
        if found.spread is None
        else decimal_bins(*found.spread, counter.order, digits)
    )
    lines = counter.lines(found.frame, bins)
    shared = Bins.covering(lines.lows, lines.highs)
    sweeps: dict[Hashable, Sweep] = {}
    for group, part in found.parts.items():
        ranking = replace(counter.ranking(lines, part, bins, shared), exposure=units)
        about = About(found.classes, name, found.score_name, unit, part.dropped)
        sweep = sweeps[group] = LazySweep._of(ranking, about, None)
        sweep._counter, sweep._part, sweep._recounts = counter, part, {}
    return sweeps


def _bounded(name: str) -> Callable[..., float]:
    """A summary method, bounded by its value under the best and the worst order within bins."""

    def figure(self: "LazySweep", **options: Any) -> float:
        def of(ranking: Ranking) -> float:
            return float(getattr(Sweep._of(ranking, self._about, None), name)(**options))

        value = of(self._ranking)
        if self._ranking.bins.are_exact or np.isnan(value):
            return value
        best, worst = self._ranking.extremes()
        is_step_ap = name == "average_precision" and options.get("method", "step") == "step"
        ends = of(best), least_step_ap(worst) if is_step_ap else of(worst)
        return Approximate(value, max(abs(end - value) for end in ends))

    figure.__name__, figure.__doc__ = name, getattr(Sweep, name).__doc__
    return figure


class LazySweep(Sweep):
    """What `Sweep` gives for a lazy frame. With many distinct scores it holds counts by bins."""

    _ranking: BinnedRanking
    _counter: Counter
    _part: Part
    #: The latest exact counts at thresholds inside bins.
    _recounts: dict[bytes, BinnedRanking]

    def _read(self, inputs: Inputs, *options: Any) -> None:
        (only,) = lazy_sweeps(inputs, None, *options).values()
        vars(self).update(vars(only))

    roc_auc = _bounded("roc_auc")
    average_precision = _bounded("average_precision")
    eer = _bounded("eer")
    partial_auc = _bounded("partial_auc")
    log_average_miss_rate = _bounded("log_average_miss_rate")
    min_dcf = _bounded("min_dcf")

    def _exact_at(self, thresholds: Array) -> Sweep:
        """A sweep in memory that is exact at these thresholds, by one more query if need be."""
        ranking = self._ranking
        if not ranking.needs_a_query(thresholds).any():
            return Sweep._of(ranking, self._about, None)
        keys = np.unique(ranking.order.keys(thresholds)[0])
        if (recount := self._recounts.get(keys.tobytes())) is None:
            recount = self._recounts[keys.tobytes()] = self._count_between(keys)
            if len(self._recounts) > _REMEMBERED_QUERIES:
                del self._recounts[next(iter(self._recounts))]
        positives, negatives = (
            replace(side, scale=own.scale)
            for side, own in zip(recount.classes, ranking.classes, strict=True)
        )
        scaled = Ranking(positives, negatives, ranking.order, exposure=ranking.exposure)
        return Sweep._of(scaled, self._about, None)

    def _count_between(self, keys: Array) -> BinnedRanking:
        # The edges of their bins come too, to check that the data still gives the old counts.
        bins = self._ranking.bins
        known = bins.floors.take(np.r_[bins.of(keys), bins.of(keys) + 1], mode="clip")
        slots = slots_between(self._ranking.order, np.union1d(keys, known).tolist())
        lines = self._counter.lines(self._part.frame, slots)
        recount = self._counter.ranking(
            lines, self._part, slots, Bins.covering(lines.lows, lines.highs)
        )
        now, before = (
            [side.tally().above[np.r_[0, side.keys.searchsorted(known)]] for side in r.classes]
            for r in (recount, self._ranking)
        )
        if not np.allclose(now, before, rtol=1e-9 * self._counter.survey.is_weighted, atol=0):
            raise ValueError(CHANGED)
        return recount

    def at(self, threshold: Any) -> OperatingPoint:
        return self._exact_at(np.atleast_1d(read_thresholds(threshold))).at(threshold)

    def rule(self, threshold: float) -> Rule:
        return self._exact_at(read_thresholds([threshold])).rule(threshold)

    def _best(self, goal: Goal) -> OperatingPoint:
        if self._ranking.bins.are_exact:
            return super()._best(goal)
        try:
            point = super()._best(goal)
        except ValueError as error:
            error.add_note("Only thresholds between the bins of the lazy frame were tried.")
            raise
        point.bound = shortfall(self._ranking, goal, point)
        return point

    def with_prevalence(self, prevalence: float) -> Self:
        sweep = super().with_prevalence(prevalence)
        sweep._counter, sweep._part, sweep._recounts = self._counter, self._part, self._recounts
        return sweep

    def _bound_of(self, figure: Any) -> float:
        found = (
            getattr(self, figure.strip().casefold())() if isinstance(figure, str) else figure(self)
        )
        return found.bound if isinstance(found, Approximate) else 0

    def _relation_to(self, other: Sweep) -> Relation | None:
        if not isinstance(other, LazySweep):
            return None
        mine, theirs = self._counter.survey, other._counter.survey
        if mine.data is not theirs.data:
            return None
        are_apart = mine.by == theirs.by and set(self._part.spellings).isdisjoint(
            other._part.spellings
        )
        return "independent" if are_apart else "unknown"

    def _rows_in(self, cell: str, threshold: float) -> int:
        if self._counter.survey.is_weighted:
            rows = self._counter.cell(self._part, cell, threshold)
            return int(collect(rows.select(nw.len())).item())
        ranking = self._exact_at(read_thresholds([threshold]))._ranking
        which = 0 if cell in ("tp", "fn") else 1
        tally = ranking.classes[which].tally()
        return int(
            (tally.above if cell in ("tp", "fp") else tally.below)[ranking.cut(threshold)[which]]
        )

    def _rows(self, cell: str, threshold: float, limit: int | None) -> Any:
        total = self._rows_in(cell, threshold)
        wanted = total if limit is None else min(total, limit)
        if wanted > MAX_ROWS:
            raise ValueError(
                f"{cell} has {total:,} rows, and at most {MAX_ROWS:,} come into memory. Pass "
                "limit=, or filter the frame in its own engine with rule().to_sql()."
            )
        keys, _ = self._ranking.order.keys(read_thresholds([threshold]))
        self._count_between(keys)  # refuses data that has changed
        return self._counter.most_confident(self._part, cell, threshold, wanted)
