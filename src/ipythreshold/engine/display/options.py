"""What a user can choose for a plot."""

from dataclasses import dataclass

from ..summary import Summary

Span = tuple[float, float]


@dataclass(frozen=True)
class PlotOptions:
    """None means what suits the data. A metric plot has only the two ranges."""

    x: str | None = None
    x_scale: str | None = None
    y_scale: str | None = None
    x_range: Span | None = None
    y_range: Span | None = None
    summary: Summary | str | None = None
    mark_eer: bool = False
    bands: bool = False

    @property
    def is_zoomed(self) -> bool:
        """Whether it shows a region only."""
        return self.x_range is not None or self.y_range is not None
