"""The slider."""

from typing import Any

import ipywidgets
import traitlets

from ..engine.arguments import suggests_keywords
from ..state import ThresholdState
from .rule_line import RuleLine
from .view import View, check_state

_TRACK_STEPS = 100_000


class _Handle(ipywidgets.IntSlider):  # type: ignore[misc]
    """Holds a place on the track, never the threshold, which a slider would round."""

    value = traitlets.CInt(0).tag(sync=True, echo_update=False)


def axis_spec(state: ThresholdState) -> dict[str, Any]:
    """The score axis, with its ticks for wide and for narrow views."""
    axis = state._score_axis
    wide, narrow = ([[t.place, t.label] for t in axis.ticks(width)] for width in (64, 40))
    return {"label": axis.label, "wide": wide, "narrow": narrow}


class ThresholdSlider(View):
    """A slider over the score axis. Arrow keys move it one stop.

    Parameters
    ----------
    state : ThresholdState
    rule : bool, default True
        Show the rule in words above it, with a box to type any threshold.
    """

    kind = "slider"

    @suggests_keywords
    def __init__(self, state: ThresholdState, *, rule: bool = True) -> None:
        place = check_state(state)._score_axis.place([state.threshold]).item()
        handle = _Handle(
            round(place * _TRACK_STEPS), max=_TRACK_STEPS, readout=False, continuous_update=False
        )
        super().__init__(state, before=[RuleLine(state), handle] if rule else [handle])

    def _spec(self) -> dict[str, Any]:
        return {"axis": axis_spec(self.state), "steps": _TRACK_STEPS}
