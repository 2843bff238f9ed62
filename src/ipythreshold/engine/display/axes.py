"""Axes: where a value lies between 0 and 1, and which values deserve a tick."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..words import Style


class Scale(NamedTuple):
    """A rising transform and its inverse."""

    name: str
    forward: Callable[[Any], Any]
    inverse: Callable[[Any], Any]


class Tick(NamedTuple):
    """A labelled value, and its place from 0 to 1."""

    value: float
    place: float
    label: str


def _logit(share: Any) -> Any:
    return np.log(share) - np.log1p(-share)


def _expit(odds: Any) -> Any:
    return 1 / (1 + np.exp(-odds))


# NumPy has no normal quantile, but against the logit it is smooth enough to interpolate.
_DEVIATES = np.linspace(-7, 7, 1401)
_LOGITS = _logit(np.array([NormalDist().cdf(deviate) for deviate in _DEVIATES]))

LINEAR = Scale("linear", np.positive, np.positive)
LOG = Scale("log", np.log, np.exp)
LOGIT = Scale("logit", _logit, _expit)
NORMAL = Scale(
    "normal",
    lambda share: np.interp(_logit(share), _LOGITS, _DEVIATES, -np.inf, np.inf),
    lambda deviate: _expit(np.interp(deviate, _DEVIATES, _LOGITS)),
)
PLOT_SCALES = {scale.name: scale for scale in (LINEAR, LOG, NORMAL)}


def round_step(span: float, parts: float, factors: tuple[float, ...] = (1, 2, 5)) -> float:
    """The smallest round step that cuts a span into at most so many parts."""
    exponent = math.floor(math.log10(span / parts))
    steps = (float(f"{factor}e{exponent}") for factor in (*factors, 10))
    return next(step for step in steps if step * parts >= span * (1 - 1e-9))


def multiples(step: float, low: float, high: float) -> Floats:
    """Multiples of a round step that cover a range, each the float nearest its decimal."""
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    decimals = 1 - math.floor(math.log10(step))
    return np.array([round(count * step, decimals) for count in range(first, last + 1)])


def tick_text(value: float, style: Style) -> str:
    """A round number, as briefly as it can be written."""
    if style == "percent":
        return f"{np.format_float_positional(float(f'{value * 100:.12g}'), trim='-')}%"
    for size, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if max(size, 1e4) <= abs(value) < 1e15 and value % (size / 10) == 0:
            return f"{value / size:g}{suffix}"
    if value == 0 or 1e-4 <= abs(value) < 1e15:
        return np.format_float_positional(value + 0.0, trim="-")
    return np.format_float_scientific(value, trim="-", exp_digits=1).replace("+", "")


@dataclass(frozen=True)
class Axis:
    """A range of values on a scale."""

    label: str
    scale: Scale
    low: float
    high: float
    style: Style = "number"

    def place(self, values: Any) -> Floats:
        """0 at the low end and 1 at the high end; infinite for what the scale cannot show."""
        with np.errstate(all="ignore"):
            low, high = self.scale.forward(np.array([self.low, self.high]))
            places: Floats = (self.scale.forward(np.asarray(values, float)) - low) / (high - low)
        return places

    def value(self, places: Any) -> Floats:
        """The inverse of `place`."""
        low, high = self.scale.forward(np.array([self.low, self.high]))
        values: Floats = self.scale.inverse(low + np.asarray(places, float) * (high - low))
        return values

    def ticks(self, width: float = 38, *, upright: bool = False) -> list[Tick]:
        """Round values whose labels do not touch, on an axis ``width`` characters long."""
        chosen: list[Tick] = []
        for value in self._round_values():
            if self.low <= value <= self.high:
                tick = Tick(value, float(self.place(value)), tick_text(value, self.style))
                if all(_is_clear(tick, other, width, upright) for other in chosen):
                    chosen.append(tick)
        return sorted(chosen)

    def _round_values(self) -> Iterator[float]:
        """Candidates for ticks, the roundest first."""
        span = self.high - self.low
        if self.scale is LINEAR:
            is_unit = self.style == "percent" and span == 1
            yield from multiples(0.25 if is_unit else round_step(span, 6), self.low, self.high)
            return
        largest = math.ceil(math.log10(max(abs(self.low), abs(self.high))))
        smallest = math.floor(math.log10(self.low)) if self.low > 0 else largest - 12
        decades = range(largest, smallest - 1, -1)
        is_share = self.scale in (NORMAL, LOGIT)
        yield from (0.5, 0.2, 0.8, 0.05, 0.95) if self.scale is NORMAL else (0.5 * is_share,)
        for factor in (1, 5, 2) if len(decades) <= 4 else (1,):
            for exponent in decades:
                value = float(f"{factor}e{exponent}")
                yield from (value, round(1 - value, 15) if is_share else -value)
        if self.low > 0 and self.high / self.low < 4:
            yield from multiples(round_step(span, 5), self.low, self.high)


def _is_clear(tick: Tick, other: Tick, width: float, upright: bool) -> bool:
    needed = 3.5 if upright else (len(tick.label) + len(other.label)) / 2 + 1.5
    return abs(tick.place - other.place) * width >= needed


def within_reach(places: Floats) -> Floats:
    """Places that can be drawn: an infinite one moves to the edge, or to the farthest beyond it."""
    finite = places[np.isfinite(places)]
    return places.clip(max(finite.min(initial=0), -1e4), min(finite.max(initial=1), 1e4))


def covering_axis(label: str, scale: Scale, style: Style, values: Floats) -> Axis:
    """An axis with round ends that shows the values, as far as its scale can."""
    values = values[np.isfinite(values)]
    if scale is LINEAR:
        if style == "percent":
            return Axis(label, scale, 0, 1, style)
        low, high = values.min(initial=0), values.max(initial=0)
        high = high if high > low else 1
        ends = multiples(round_step(high - low, 6), low, high)
        return Axis(label, scale, ends[0], ends[-1], style)
    least = max(values[values > 0].min(initial=1), 1e-9)
    if scale is NORMAL:
        return Axis(label, scale, min(0.7 * least, 0.008), 0.97, style)
    top = 0 if style == "percent" else math.ceil(math.log10(values.max(initial=least)))
    bottom = min(math.floor(math.log10(least)), top - 1)
    return Axis(label, scale, float(f"1e{bottom}"), float(f"1e{top}"), style)
