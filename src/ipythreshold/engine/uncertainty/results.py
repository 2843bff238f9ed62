"""What `Sweep.interval`, `compare` and `Sweep.validate` return."""

from dataclasses import dataclass, field
from typing import Literal

from ..words import Style, format_percent, format_threshold, format_value


def _with_bounds(texts: list[str], level: float) -> str:
    return f"{texts[0]} ({level * 100:.10g}%: {texts[1]} to {texts[2]})"


@dataclass(frozen=True)
class Interval:
    """A figure and the range that holds the true one with confidence ``level``.

    The bounds are NaN where the figure is undefined.
    """

    estimate: float
    low: float
    high: float
    level: float
    #: The method that gave the bounds.
    method: str
    style: Style | Literal["threshold"] = field(default="number", compare=False)

    def __str__(self) -> str:
        style = self.style
        texts = [
            format_threshold(value) if style == "threshold" else format_value(value, style)
            for value in (self.estimate, self.low, self.high)
        ]
        return _with_bounds(texts, self.level)

    def __repr__(self) -> str:
        return f"<Interval {self}, {self.method}>"


@dataclass(frozen=True)
class Comparison:
    """The first sweep's figure minus the second's, and a two-sided test that they are equal."""

    difference: float
    low: float
    high: float
    z: float
    p_value: float
    #: Whether both sweeps were taken to score the same cases.
    paired: bool
    level: float
    method: str
    style: Style = field(default="number", compare=False)

    def __str__(self) -> str:
        texts = [format_value(v, self.style) for v in (self.difference, self.low, self.high)]
        return f"{_with_bounds(texts, self.level)}, z {self.z:.2f}, p {self.p_value:.2g}"

    def __repr__(self) -> str:
        return f"<Comparison {self}, {'paired' if self.paired else 'unpaired'} {self.method}>"


@dataclass(frozen=True)
class HeldOut:
    """A metric on the data that chose the threshold, and on average on cases left out."""

    apparent: float
    held_out: float
    style: Style = field(default="number", compare=False, kw_only=True)

    def __str__(self) -> str:
        apparent, held_out = (format_value(v, self.style) for v in (self.apparent, self.held_out))
        return f"{apparent} apparent, {held_out} held out"

    def __repr__(self) -> str:
        return f"<HeldOut {self}>"


@dataclass(frozen=True, repr=False)
class Validation(HeldOut):
    """How a tuned threshold holds up. ``apparent`` and ``held_out`` are of the goal's metric."""

    metric: str
    #: The threshold that `Sweep.best` picks, and how far it moves between samples.
    threshold: Interval
    #: The same two figures for each constrained metric, by its name.
    constraints: dict[str, HeldOut]
    #: The share of samples in which no threshold met the goal. They enter no other figure.
    infeasible: float

    def __str__(self) -> str:
        parts = [f"{self.metric} {super().__str__()}"]
        parts += [f"{name} {figures}" for name, figures in self.constraints.items()]
        parts.append(f"threshold {self.threshold}")
        if self.infeasible:
            parts.append(f"infeasible in {format_percent(self.infeasible)} of samples")
        return "; ".join(parts)

    def __repr__(self) -> str:
        return f"<Validation {self}>"
