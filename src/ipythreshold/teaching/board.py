"""A layout that shows only the views a lesson needs."""

from ..state import ThresholdState
from ..views.arrangement import Arrangement
from ..views.assumptions import Assumptions
from ..views.comparison import ComparisonTable
from ..views.finder import ThresholdFinder
from ..views.histogram import CaseDots, ScoreHistogram
from ..views.metric_table import MetricTable
from ..views.panel import row
from ..views.play import PlayButton
from ..views.plot import Plot
from ..views.row_list import RowList
from ..views.rule_line import RuleLine
from ..views.slider import ThresholdSlider
from ..views.view import View, check_state

_BUTTONS = (PlayButton, ThresholdFinder, Assumptions)
_FULL_WIDTH = (ComparisonTable, RowList)
_VIEW_WIDTH = 295  # pixels


class Board(Arrangement):
    """The rule, the cases and the slider, with any other views laid out beside them.

    Small data shows one mark a case, and larger data a histogram.

    Parameters
    ----------
    state : ThresholdState
    *views
        Views of that state, such as ``ConfusionMatrix(state)``. They close with the board.

    Examples
    --------
    >>> import ipythreshold as it
    >>> state = it.ThresholdState(it.Sweep([0, 1, 0, 1], [0.2, 0.4, 0.6, 0.9]))
    >>> board = it.Board(state, it.ConfusionMatrix(state), it.CurvePlot(state, "roc"))
    >>> board.close()
    """

    def __init__(self, state: ThresholdState, *views: View) -> None:
        check_state(state)
        for view in views:
            if not isinstance(view, View):
                raise TypeError(f"Board takes views, such as ConfusionMatrix(state), not {view!r}.")
            if view.state is not state:
                raise ValueError(
                    f"That {type(view).__name__} shows another state. Build it on the board's."
                )
        beside = [view for view in views if not isinstance(view, _BUTTONS + _FULL_WIDTH)]
        # A short table would waste a column that a plot can use.
        has_plot = any(isinstance(view, Plot) for view in views)
        below = [view for view in beside if has_plot and isinstance(view, MetricTable)]
        beside = [view for view in beside if view not in below]
        top = [row("it-scores", _cases(state), ThresholdSlider(state, rule=False), *below)]
        top[0].layout.flex = f"1 1 {_VIEW_WIDTH}px"
        if beside:  # in a box of their own, so that they move below the scores together
            top.append(row("it-numbers", *beside))
            top[1].layout.flex = f"1 1 {_VIEW_WIDTH * len(beside)}px"
            top[1].layout.max_width = f"{2 * _VIEW_WIDTH * len(beside)}px"
        sections = [
            row("it-header", RuleLine(state), *(v for v in views if isinstance(v, _BUTTONS))),
            *(view for view in views if isinstance(view, _FULL_WIDTH)),
            row("it-top", *top),
        ]
        super().__init__(state, sections)
        self.add_class("it-board")


def _cases(state: ThresholdState) -> View:
    try:
        return CaseDots(state, ticks=False)
    except ValueError:  # too many cases, or weighted ones
        return ScoreHistogram(state, ticks=False)
