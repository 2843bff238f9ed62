"""`explore`: every view of one threshold, laid out."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd
import traitlets

from .engine.arguments import check_keywords, keywords_of, suggests_keywords
from .engine.cost import Cost
from .engine.display.curves import CURVES
from .engine.display.figure import draw_figure
from .engine.keys import read_threshold, read_thresholds
from .engine.named import name_text
from .engine.named import sweeps as named_sweeps
from .engine.notes import notes
from .engine.point import OperatingPoint
from .engine.report import rule_text
from .engine.rule import Rule
from .engine.sweep import Sweep
from .engine.ties import TIES
from .state import ThresholdState
from .views.arrangement import Arrangement
from .views.assumptions import Assumptions
from .views.comparison import ComparisonTable
from .views.curve_plot import CurvePlot
from .views.finder import ThresholdFinder
from .views.histogram import ScoreHistogram
from .views.hub import Hub
from .views.matrix import ConfusionMatrix
from .views.metric_plot import MetricPlot
from .views.metric_table import MetricTable
from .views.panel import row
from .views.plot import Plot
from .views.row_list import RowList
from .views.rule_line import RuleLine
from .views.slider import ThresholdSlider
from .views.view import check_state

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _of_the_state(name: str) -> Any:
    """A property that reads and sets one of the state's traits."""
    return property(
        lambda explorer: getattr(explorer.state, name),
        lambda explorer, value: setattr(explorer.state, name, value),
        doc=getattr(ThresholdState, name).help,
    )


class Explorer(Arrangement):
    """The rule, histogram, slider, matrix, metrics and plots of one state. See `explore`.

    With several names, `threshold`, `point`, `sweep`, `rows` and `rule` mean the one in focus.

    Attributes
    ----------
    threshold : number
        A two-way trait: set it, observe it, link it.
    focus, tie, prevalence, cost
        The state's. To observe one, observe it on `state`.
    state : ThresholdState
        What further views are built on.
    plots : dict
        The plots by name, such as ``plots["det"]``.
    """

    threshold: Any = traitlets.Any(help="In the units of the scores, and never rounded.")
    focus, tie, prevalence, cost = map(_of_the_state, ("focus", "tie", "prevalence", "cost"))

    @suggests_keywords
    def __init__(
        self,
        state: ThresholdState,
        *,
        metrics: Any = None,
        plots: Sequence[Any] | None = None,
        in_rows: str = "actual",
        intervals: bool = True,
        bands: bool = False,
    ) -> None:
        self._owns_state = False
        if metrics is not None:
            metrics = check_state(state)._metrics(metrics)
        with Hub.all_or_nothing(check_state(state)):
            self.plots = _make_plots(state, plots, bands)
            self._table = MetricTable(state, metrics, intervals=intervals)
            matrix = ConfusionMatrix(state, in_rows=in_rows, row_list=False)
        scores = ScoreHistogram(state, ticks=False), ThresholdSlider(state, rule=False)
        sections = [
            row("it-header", RuleLine(state), ThresholdFinder(state, metrics), Assumptions(state)),
            *([ComparisonTable(state, metrics)] if len(state.sweeps) > 1 else []),
            row("it-top", row("it-scores", *scores), row("it-numbers", matrix, self._table)),
            RowList(state),
            row("it-plots", *self.plots.values()),
        ]
        super().__init__(state, sections)
        self.threshold = state.threshold

    @traitlets.validate("threshold")
    def _check_threshold(self, proposal: Any) -> Any:
        return read_threshold(proposal["value"])

    def notify_change(self, change: Any) -> None:
        """Move the state first, so that observers of `threshold` find `point` up to date."""
        if change["name"] == "threshold":
            self.state.threshold = self.threshold
        super().notify_change(change)

    def _follow_state(self, changed: set[str]) -> None:
        super()._follow_state(changed)
        self.threshold = self.state.threshold

    def _reported_metrics(self) -> Any:
        return self._table._reported_metrics()

    @property
    def sweep(self) -> Sweep:
        """The sweep in focus."""
        return self.state.sweep

    @property
    def sweeps(self) -> dict[Hashable, Sweep]:
        """The sweeps, by column name or group value."""
        return self.state.sweeps

    @property
    def point(self) -> OperatingPoint:
        """The counts and metrics at the threshold."""
        return self.state.point

    @property
    def points(self) -> dict[Hashable, OperatingPoint]:
        """Each name's operating point."""
        return self.state.points

    def summary(self) -> pd.DataFrame:
        """A row for each name: its threshold, counts, metrics, AUC and AP."""
        return self.state.summary(self._reported_metrics())

    def rows(self, cell: str, *, limit: int | None = None) -> Any:
        """Your own rows in ``"tp"``, ``"fp"``, ``"fn"`` or ``"tn"``. See `Sweep.rows`."""
        return self.state.rows(cell, limit=limit)

    def rule(self) -> Rule:
        """The current decision, to run in Python, scikit-learn or SQL. See `Sweep.rule`."""
        return self.state.rule()

    def to_matplotlib(self) -> "Figure":
        """The plots as they are now, with their operating points. Save it with ``savefig``."""
        if not self.plots:
            raise ValueError('This explorer has no plots. Open one with, say, plots=["roc"].')
        points = self.state._points_at(read_thresholds([self.threshold]))
        plots = [plot._chart.for_print(points) for plot in self.plots.values()]
        title = rule_text(self.sweep, self.threshold)
        if len(self.sweeps) > 1:
            title += f" ({name_text(self.state.focus)}; the others at {TIES[self.state.tie]})"
        return draw_figure(plots, "\n".join([title, *notes(self.sweep)]))

    def close(self) -> None:
        """Free every widget. If `explore` made the state, its other views close too."""
        was_open = self.comm is not None
        super().close()
        if was_open and self._owns_state:
            self.state.close()


def _make_plots(state: ThresholdState, wanted: Any, bands: bool) -> dict[str, Plot]:
    if wanted is None:
        is_detection = state.sweep._ranking.unscored is not None
        wanted = ("det", "pr", "roc") if is_detection else ("roc", "pr", "det")
    plots: dict[str, Plot] = {}
    for entry in [wanted] if isinstance(wanted, str) or callable(wanted) else wanted:
        curve = entry.strip().lower() if isinstance(entry, str) else None
        name = curve if curve in CURVES else ", ".join(m.name for m in state._metrics(entry))
        if name not in plots:
            is_curve = name in CURVES
            plots[name] = (
                CurvePlot(state, name, bands=bands) if is_curve else MetricPlot(state, entry)
            )
    return plots


def explore(y_true: Any, y_score: Any = None, **options: Any) -> Explorer:
    """Open the explorer: drag the threshold, and see every count and curve follow.

    Parameters
    ----------
    y_true : array-like, column name, `Sweep`, or dict of names to sweeps
    y_score : array-like, column name, list of column names, or dict of names to scores
    by : array-like or column name, optional
        Each row's group, to compare groups.
    data, pos_label, sample_weight, lower_is_positive, missing, name, exposure, unit : optional
        As for `Sweep`.
    threshold, focus, tie, prevalence, cost : optional
        As for `ThresholdState`.
    metrics : list of names or `Metric`, optional
        What the table shows.
    plots : list, optional
        ``"roc"``, ``"pr"``, ``"det"``, or metrics to plot against the threshold, as in
        ``["pr", "cost", ["precision", "recall"]]``.
    in_rows : {"actual", "predicted"}, default "actual"
        The layout of the matrix.
    intervals : bool, default True
        Show 95% intervals beside the metrics.
    bands : bool, default False
        Draw pointwise 95% bands on the curves.

    Examples
    --------
    >>> import ipythreshold as it
    >>> ex = it.explore("label", "logistic", data=it.datasets.credit(), pos_label="bad")
    >>> ex.threshold = 0.3
    >>> ex.point.tp + ex.point.fn
    300
    >>> ex.close()
    """
    of_data = ["by", *keywords_of(Sweep.__init__)[2:]]
    of_state, of_layout = (keywords_of(made.__init__)[1:] for made in (ThresholdState, Explorer))
    check_keywords("explore", options, [*of_data, *of_state, *of_layout])
    for_data, for_state, for_layout = (
        {name: options[name] for name in names if name in options}
        for names in (of_data, of_state, of_layout)
    )
    if y_score is not None:
        sweeps = named_sweeps(y_true, y_score, **for_data)
    elif not isinstance(y_true, Sweep | Mapping):
        raise TypeError("explore takes y_true and y_score, or a Sweep, or a dict of sweeps.")
    elif for_data:
        raise TypeError(f"{', '.join(for_data)} applies when a Sweep is built. Pass it there.")
    else:
        sweeps = y_true  # type: ignore[assignment]
    listed = options.get("metrics")
    costs = [
        m for m in (listed if isinstance(listed, list | tuple) else [listed]) if isinstance(m, Cost)
    ]
    if len(costs) == 1:
        for_state.setdefault("cost", costs[0])
    explorer = Explorer(ThresholdState(sweeps, **for_state), **for_layout)
    explorer._owns_state = True
    return explorer
