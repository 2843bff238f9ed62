"""The axis that the slider, the histogram and metric plots share, fitted to any scale of scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from ..arrays import LARGEST_EXACT_INTEGER, Array, Floats
from ..keys import read_thresholds
from ..ranking import ClassScores, Ranking
from ..words import format_threshold
from .axes import LINEAR, LOG, LOGIT, Axis, Scale, Tick, multiples, round_step

#: Scores with up to this many values, such as ratings, get a bar each.
MAX_LEVELS = 24
#: The share of the axis at either end into which outliers are squeezed.
_MARGIN = 0.03


class ScoreAxis(Protocol):
    """Places thresholds from 0, on the left, to 1."""

    @property
    def label(self) -> str:
        """The name of the scores, with their scale unless it is linear."""

    def place(self, values: Any) -> Floats:
        """Where thresholds lie."""

    def place_scores(self, values: Any) -> Floats:
        """Where cases lie."""

    def value(self, places: Any) -> Floats:
        """Roughly the inverse of `place`."""

    def ticks(self, width: float = ...) -> list[Tick]:
        """Labelled values."""

    def bin_edges(self, rows: int) -> Array:
        """Rising thresholds between the histogram's bars, suited to so many rows."""

    def grid(self, size: int) -> Array:
        """About ``size`` rising thresholds, evenly spread over the axis."""


@dataclass(frozen=True)
class LevelAxis:
    """A slot for each value. A threshold lies between the last passed and the first flagged."""

    label: str
    levels: Array
    ranking: Ranking

    def place(self, values: Any) -> Floats:
        order, thresholds = self.ranking.order, np.asarray(values)
        own, _ = order.keys(self.levels)
        keys, beyond = order.keys(thresholds)
        passed = np.where(beyond, len(own), np.sort(own).searchsorted(keys)) / len(own)
        return 1 - passed if order.lower_is_positive else passed

    def place_scores(self, values: Any) -> Floats:
        half_slot = (-0.5 if self.ranking.order.lower_is_positive else 0.5) / len(self.levels)
        return self.place(values) + half_slot

    def value(self, places: Any) -> Floats:
        levels = self.levels[np.isfinite(self.levels.astype(float))]
        values: Floats = np.interp(places, self.place(levels), levels.astype(float))
        return values

    def ticks(self, width: float = 38) -> list[Tick]:
        texts = [format_threshold(level) for level in self.levels.tolist()]
        texts = [
            text if len(text) < 8 or "." not in text else f"{float(text):.4g}" for text in texts
        ]
        every = int((max(map(len, texts)) + 1) * len(texts) / width) + 1
        places = (np.arange(len(texts)) + 0.5) / len(texts)
        return list(map(Tick, self.levels.tolist(), places.tolist(), texts))[::every]

    def bin_edges(self, rows: int) -> Array:
        return self.levels[:-1] if self.ranking.order.lower_is_positive else self.levels[1:]

    def grid(self, size: int) -> Array:
        return self.levels


@dataclass(frozen=True)
class ContinuousAxis:
    """A scale over the bulk of the scores, with a margin on each side that has outliers."""

    core: Axis
    lowest: float
    highest: float
    is_whole: bool = False
    #: Subtracted first, so that integers beyond float64 keep their differences.
    origin: int = 0

    @property
    def label(self) -> str:
        scale = self.core.scale
        return self.core.label if scale is LINEAR else f"{self.core.label} ({scale.name} scale)"

    @property
    def is_plain(self) -> bool:
        """Whether the core alone places every score."""
        return self._inner == (0, 1) and not self.origin

    @property
    def _inner(self) -> tuple[float, float]:
        return _MARGIN * (self.lowest < self.core.low), 1 - _MARGIN * (
            self.highest > self.core.high
        )

    def place(self, values: Any) -> Floats:
        given = np.asarray(values)
        offsets = (given.astype(object) - self.origin if self.origin else given).astype(np.float64)
        core, (start, stop) = self.core, self._inner
        inside = start + (stop - start) * core.place(offsets.clip(core.low, core.high))
        below = np.interp(offsets, [self.lowest, core.low], [0, start])
        above = np.interp(offsets, [core.high, self.highest], [stop, 1])
        return np.where(offsets < core.low, below, np.where(offsets > core.high, above, inside))

    place_scores = place

    def value(self, places: Any) -> Floats:
        start, stop = self._inner
        inside = (np.clip(places, start, stop) - start) / (stop - start)
        return self.core.value(inside) + self.origin

    def ticks(self, width: float = 38) -> list[Tick]:
        start, stop = self._inner
        ticks = self.core.ticks(width * (stop - start))
        if self.origin:
            ticks = [t._replace(label=str(self.origin + int(t.value))) for t in ticks[1:-1:2]]
        return [tick._replace(place=start + (stop - start) * tick.place) for tick in ticks]

    def bin_edges(self, rows: int) -> Array:
        core, bars = self.core, int(np.clip(2 * rows**0.5, 10, 50))
        if core.scale is LINEAR:
            step = max(round_step(core.high - core.low, bars), self.is_whole)
            edges = np.unique(multiples(step, core.low, core.high).clip(core.low, core.high))
        else:
            edges = core.value(np.linspace(0, 1, min(bars, 40) + 1))
        start, stop = self._inner
        return self._thresholds(edges[int(start == 0) : len(edges) - int(stop == 1)])

    def grid(self, size: int) -> Array:
        values = self.core.value(np.linspace(0, 1, size + 1)[1:-1])
        return self._thresholds(np.r_[self.core.low, values, self.core.high])

    def _thresholds(self, offsets: Floats) -> Array:
        return np.array([self.origin + int(o) for o in offsets], object) if self.origin else offsets


def fit_score_axis(rankings: Sequence[Ranking], label: str) -> ScoreAxis:
    """The plainest axis on which the scores of both classes spread out."""
    levels = _few_levels(rankings)
    if levels is not None:
        finest = max(rankings, key=lambda r: (r.order.dtype.kind == "f", r.order.dtype.itemsize))
        return LevelAxis(label, levels, finest)
    # Each class counts equally, so that rare positives still get their share of the axis.
    parts = [r.order.flip(_quantiles(side)) for r in rankings for side in r.classes if len(side)]
    ends = [r.order.flip(_finite_ends(side.keys)) for r in rankings for side in r.classes]
    scores, extremes = (np.concatenate(found or [np.zeros(0)]) for found in (parts, ends))
    if not len(extremes):
        return ContinuousAxis(Axis(label, LINEAR, 0, 1), 0, 1)
    is_whole = scores.dtype.kind != "f"
    least = extremes.min().item()
    origin = least // 1000 * 1000 if is_whole and abs(least) >= LARGEST_EXACT_INTEGER else 0
    sample, limits = ((s - origin).astype(np.float64) for s in (scores, extremes))
    sample = sample.clip(limits.min(), limits.max())
    # With whole numbers the last bar is one wide, on the side that the rule flags.
    is_lower = rankings[0].order.lower_is_positive
    lowest, highest = limits.min() - (is_whole and is_lower), limits.max() + (is_whole > is_lower)
    axes = _candidates(label, sample, lowest, highest)
    spreads = np.array([_spread(axis.place(sample)) for axis in axes])
    spreads[[axis.core.scale.name == "rank" for axis in axes]] *= 0.25  # honest, but hard to read
    chosen = axes[int(np.argmax(spreads >= 0.6 * spreads.max()))]
    return replace(chosen, is_whole=is_whole, origin=origin)


def _candidates(label: str, sample: Floats, lowest: float, highest: float) -> list[ContinuousAxis]:
    """From the plainest to the most distorting."""
    is_unit = bool(lowest >= 0 and highest <= 1)

    def linear(low: float, high: float) -> Axis:
        step = round_step(min(high - low, 1e300) or abs(low) or 1, 10)
        ends = multiples(step, low, high if high > low else low + step)
        return Axis(label, LINEAR, min(ends[0], low), max(ends[-1], high))

    def bulk(scale: Scale) -> Axis:
        with np.errstate(all="ignore"):
            shown = sample[np.isfinite(scale.forward(sample))]
        low, high = np.quantile(shown if len(shown) else [0.5], [0.005, 0.995], method="nearest")
        return linear(low, high) if scale is LINEAR else Axis(label, scale, low, high)

    knots = np.unique(sample)
    places = np.arange(len(knots))
    rank = Scale(
        "rank", lambda v: np.interp(v, knots, places), lambda p: np.interp(p, places, knots)
    )
    cores = [Axis(label, LINEAR, 0, 1)] * is_unit + [linear(lowest, highest), bulk(LINEAR)]
    if lowest >= 0:
        cores.append(bulk(LOGIT if is_unit else LOG))
    elif unit := np.quantile(np.abs(sample), 0.25):
        cores.append(
            bulk(Scale("signed log", lambda v: np.arcsinh(v / unit), lambda p: np.sinh(p) * unit))
        )
    cores.append(Axis(label, rank, knots[0], knots[-1]))
    return [
        ContinuousAxis(core, min(lowest, core.low), max(highest, core.high))
        for core in cores
        if core.low < core.high
    ]


def _spread(places: Floats) -> float:
    """How many of 40 bars the places fill, if they filled them evenly."""
    shares = np.unique((np.nan_to_num(places) * 39.99).astype(int), return_counts=True)[1] / len(
        places
    )
    return float(np.exp(-(shares * np.log(shares)).sum()))


def _quantiles(side: ClassScores) -> Array:
    shares = (np.arange(400) + 0.5) / 400
    if side.weights is None:
        return side.keys.take((shares * len(side)).astype(np.intp))
    below = side.tally().below
    rows: Array = below.searchsorted(shares * below[-1]) - 1
    return side.keys.take(rows, mode="clip")


def _finite_ends(keys: Array) -> Array:
    if keys.dtype.kind == "f":
        infinity = keys.dtype.type(np.inf)
        keys = keys[keys.searchsorted(-infinity, "right") : keys.searchsorted(infinity)]
    return keys[[0, -1]] if len(keys) else keys


def _few_levels(rankings: Sequence[Ranking]) -> Array | None:
    """The distinct scores, if they are few and repeat as ratings do."""
    found: set[float] = set()
    for ranking in rankings:
        for side in ranking.classes:
            row = 0
            while row < len(side) and len(found) <= MAX_LEVELS:
                score = ranking.order.flip(side.keys[row])
                # Through text, so that a float32 0.7 is the level 0.7.
                found.add(float(str(score)) if score.dtype.kind == "f" else int(score))
                row = side.keys.searchsorted(side.keys[row], "right")
    if not 0 < len(found) <= MAX_LEVELS:
        return None
    levels = sorted(found)
    cases = sum(
        len(side) if side.weights is None or side.weights.dtype.kind == "f" else side.weights.sum()
        for ranking in rankings
        for side in ranking.classes
    )
    are_points = all(x % 1 == 0 for x in levels) and levels[-1] - levels[0] <= MAX_LEVELS
    is_rating = are_points or len(levels) == 1 or cases >= 2 * len(levels)
    return read_thresholds(levels) if is_rating else None
