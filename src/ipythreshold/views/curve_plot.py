"""ROC, precision-recall and DET."""

from typing import Any

import traitlets

from ..engine.arguments import check_choice, suggests_keywords
from ..engine.display.curve_chart import CurveChart
from ..engine.display.curves import CURVES
from ..engine.display.options import PlotOptions, Span
from ..engine.metric import Metric
from ..engine.summary import Summary
from ..state import ThresholdState
from .plot import OPTIONS, Plot
from .view import check_state

_SCALE_NAMES = {"linear": "linear", "log": "log", "normal": "normal deviate"}


class CurvePlot(Plot):
    """A curve for each name, with its chance line, its figure and an operating point to drag.

    Every option is also a trait. Shift-drag zooms to a region, and a double click resets it.

    Parameters
    ----------
    state : ThresholdState
    curve : {"roc", "pr", "det"}, default "roc"
    x : {"fpr", "fp_per_unit", "fp"}, optional
        For ROC and DET: false positives as a rate, per unit of exposure, or as a count.
    x_scale, y_scale : {"linear", "log", "normal"}, optional
        Only DET has normal-deviate axes, and only for rates.
    x_range, y_range : (low, high), optional
        The region to zoom to.
    summary : name or `Summary`, optional
        The figure to show. Its region, if it has one, is shaded.
    mark_eer : bool, default False
        Mark the equal error rate.
    bands : bool, default False
        Draw pointwise 95% bands.

    Examples
    --------
    >>> import ipythreshold as it
    >>> state = it.ThresholdState(it.Sweep([1, 0, 1, 0], [0.9, 0.7, 0.5, 0.3]))
    >>> plot = it.CurvePlot(state, "roc", summary=it.Summary("partial_auc", fpr=(0, 0.1)))
    >>> plot.zoom(x=(0, 0.2))
    >>> plot.close()
    """

    x: Any = traitlets.Any(help="The x axis's metric. Changing it resets `x_range`.")
    x_scale: Any = traitlets.Any(help="The x axis's scale, or None for the usual.")
    y_scale: Any = traitlets.Any(help="The y axis's scale, or None for the usual.")
    summary: Any = traitlets.Any(help="The figure shown, or None for the usual.")
    mark_eer: Any = traitlets.Any(False, help="Whether the equal error rate is marked.")
    bands: Any = traitlets.Any(False, help="Whether pointwise 95% bands are drawn.")

    @suggests_keywords
    def __init__(
        self,
        state: ThresholdState,
        curve: str = "roc",
        *,
        x: str | None = None,
        x_scale: str | None = None,
        y_scale: str | None = None,
        x_range: Span | None = None,
        y_range: Span | None = None,
        summary: Summary | str | None = None,
        mark_eer: bool = False,
        bands: bool = False,
    ) -> None:
        curve = curve.strip().lower() if isinstance(curve, str) else curve
        check_choice("curve", curve, CURVES)
        options = PlotOptions(x, x_scale, y_scale, x_range, y_range, summary, mark_eer, bands)
        super().__init__(check_state(state), curve, options)

    def _chart_under(self, options: PlotOptions) -> CurveChart:
        state = self.state
        shown = {
            n: s for n, s in state._series.items() if n == state.focus or n not in state.hidden
        }
        return CurveChart(CURVES[self._name], options, state.sweeps, shown, state.focus, state.goal)

    def _summaries(self, chart: CurveChart) -> dict[str, Summary]:
        offered = [*chart.summary_choices, *([chart.summary] if chart.summary else [])]
        return {summary.label: summary for summary in offered}

    def _spec(self) -> dict[str, Any]:
        chart, options = self._chart, self._options
        assert isinstance(chart, CurveChart)
        x = chart.metrics[0]
        menus = [["x", "x axis", x.name, [[m.name, _short_name(m)] for m in chart.x_choices]]]
        for side, metric, axis in zip("xy", chart.metrics, chart.axes, strict=True):
            scales = [[scale, _SCALE_NAMES[scale]] for scale in chart.scale_choices(metric)]
            menus.append([f"{side}_scale", f"{side} scale", axis.scale.name, scales])
        if chart.summary is not None:
            labels = [[label, label] for label in self._summaries(chart)]
            menus.append(["summary", "Figure", chart.summary.label, labels])
        switches = [["bands", "95% bands", options.bands]]
        if self._name != "pr" and self.state.sweep._ranking.unscored is None:
            switches.append(["mark_eer", "Mark the EER", options.mark_eer])
        menus = [menu for menu in menus if len(menu[3]) > 1]
        return super()._spec() | {"menus": menus, "switches": switches}

    def _do_set(self, option: str, value: Any) -> None:
        check_choice("option", option, OPTIONS)
        if option == "summary":
            value = self._summaries(self._chart_under(self._options))[value]
        # Another metric may not have the scale that was chosen for this one.
        resets = {"x_scale": None} if option == "x" and self.x_scale == "normal" else {}
        self._change(**resets, **{option: value})


def _short_name(metric: Metric) -> str:
    names = {"fp": "FP count", "fpr": "FP rate"}
    return names.get(metric.name, metric.label.replace("False positives", "FP"))
