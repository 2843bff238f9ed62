"""Where the cases lie on the score axis: as bars, or one by one."""

from typing import Any

import numpy as np

from ..engine.arguments import suggests_keywords
from ..engine.arrays import Floats
from ..engine.display.histogram import histogram
from ..state import ThresholdState
from .hub import Points
from .packing import Columns
from .slider import axis_spec
from .view import View, check_state

#: More cases than this no longer show one by one.
MAX_DOTS = 400


class ScoreHistogram(View):
    """Negatives above the axis and positives below, cut by the threshold into the four outcomes.

    Parameters
    ----------
    state : ThresholdState
    ticks : bool, default True
        Label the score axis. A slider placed right below labels it too.
    """

    kind = "histogram"

    @suggests_keywords
    def __init__(self, state: ThresholdState, *, ticks: bool = True) -> None:
        self._has_ticks = ticks
        super().__init__(state)

    def _spec(self) -> dict[str, Any]:
        sweep = self.state.sweep
        return self._marks() | {
            "positive": sweep._about.classes.positive_name,
            "negative": sweep._about.classes.negative_name,
            "hasNegatives": sweep._ranking.unscored is None,
            "axis": axis_spec(self.state) if self._has_ticks else None,
        }

    def _marks(self) -> dict[str, Any]:
        bars = histogram(self.state.sweep._ranking, self.state._score_axis)
        return {"bars": {field: np.round(values, 4) for field, values in bars._asdict().items()}}


class CaseDots(ScoreHistogram):
    """One mark a case, for up to 400 unweighted cases. Each changes as the threshold passes it.

    Pointing at a metric in a `MetricTable` fades the cases outside its denominator.

    Parameters
    ----------
    state : ThresholdState
    ticks : bool, default True
        Label the score axis. A slider placed right below labels it too.
    """

    @suggests_keywords
    def __init__(self, state: ThresholdState, *, ticks: bool = True) -> None:
        if not _fits_dots(check_state(state)):
            raise ValueError(
                f"CaseDots draws up to {MAX_DOTS} cases without weights or counts. "
                "Use ScoreHistogram, or take a sample."
            )
        super().__init__(state, ticks=ticks)

    def _marks(self) -> dict[str, Any]:
        if not _fits_dots(self.state):  # the state has since been given larger data
            return super()._marks()
        ranking, axis = self.state.sweep._ranking, self.state._score_axis
        places = [axis.place_scores(ranking.order.thresholds(s.keys)) for s in ranking.classes]
        width = 0.028 if len(ranking) <= 100 else 0.016
        levels = [_stack(side, width) for side in places]
        tallest = max(6, *(side.max(initial=0) + 1 for side in levels))
        positives, negatives = (
            np.c_[place, (level + 0.6) / (tallest + 0.6)].round(4)
            for place, level in zip(places, levels, strict=True)
        )
        radius = np.clip(min(33 / tallest, 210 * width), 1.5, 6)
        return {"dots": {"positives": positives, "negatives": negatives, "radius": radius}}

    def _columns(self, points: Points) -> Columns:
        cut = points[self.state.focus]._cut
        assert cut is not None
        return {"passedPositives": cut.positives, "passedNegatives": cut.negatives}


def _fits_dots(state: ThresholdState) -> bool:
    rankings = [sweep._ranking for sweep in state.sweeps.values()]
    return all(len(r) <= MAX_DOTS and r.positives.weights is None for r in rankings)


def _stack(places: Floats, width: float) -> Floats:
    """For ordered places, the lowest level at which each dot touches no earlier one."""
    last_on_level: dict[int, float] = {}
    levels = np.zeros(len(places))
    for dot, place in enumerate(places):
        level = 0
        while abs(place - last_on_level.get(level, np.inf)) < width:
            level += 1
        last_on_level[level], levels[dot] = place, level
    return levels
