"""A finished plot, in the units of the data, for bqplot and matplotlib alike."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..arrays import Array, Floats
from .axes import Axis
from .score_axis import ScoreAxis

#: From back to front. "other" is a name out of focus; "allowed" meets the goal's constraints.
Role = Literal["band", "allowed", "chance", "other", "main"]

#: Tell names and metrics apart, for colour-blind readers too, on light and dark backgrounds.
#: Seven colours and six shapes repeat together only after 42.
SERIES_COLOURS = ("#1f7ac4", "#d55e00", "#009e73", "#cc79a7", "#b08900", "#56b4e9", "#8c8c8c")
SERIES_SHAPES = ("circle", "square", "triangle", "diamond", "down", "cross")
POINT_COLOUR = "#7c3aed"


class Series(NamedTuple):
    """What a line and its operating point stand for. Without a number it is the only one."""

    label: str
    number: int | None = None

    @property
    def colour(self) -> str | None:
        """Its colour, or None for the renderer's ink."""
        return None if self.number is None else SERIES_COLOURS[self.number % len(SERIES_COLOURS)]

    @property
    def shape(self) -> str:
        """The shape of its operating point."""
        return SERIES_SHAPES[(self.number or 0) % len(SERIES_SHAPES)]


class Line(NamedTuple):
    """A polyline with NaN for gaps; for a band, its outline."""

    role: Role
    x: Array
    y: Floats
    series: Series = Series("")
    steps: bool = False


class Marker(NamedTuple):
    """A series' operating point at each of some thresholds."""

    series: Series
    x: Array
    y: Floats
    is_main: bool = True


class Label(NamedTuple):
    """Text beside a place in the plot, optionally marked with a dot."""

    text: str
    x: float
    y: float
    has_dot: bool = False


@dataclass
class Drawing:
    """All of a plot that stays still while the threshold moves."""

    title: str
    x: Axis | ScoreAxis
    y: Axis
    #: What the figure is called, and its value.
    caption: str = ""
    figure: str = ""
    lines: list[Line] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    #: A shaded range: "x" or "y", and its ends.
    region: tuple[str, float, float] | None = None
