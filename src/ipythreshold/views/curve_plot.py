"""ROC, precision-recall and DET."""

import math
from dataclasses import fields, replace
from typing import Any

import traitlets

from ..engine.arguments import check_choice, suggests_keywords
from ..engine.display.axes import Axis
from ..engine.display.curve_chart import CurveChart, CurveOptions, Span
from ..engine.display.curves import CURVES
from ..engine.metric import Metric
from ..engine.ranking import Cut, Ranking
from ..engine.summary import Summary
from ..state import ThresholdState
from .plot import Plot
from .view import check_state

_OPTIONS = [option.name for option in fields(CurveOptions)]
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
    x_range: Any = traitlets.Any(help="The x axis's ends, or None for all of it.")
    y_range: Any = traitlets.Any(help="The y axis's ends, or None for all of it.")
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
        self._options = CurveOptions(
            x, x_scale, y_scale, x_range, y_range, summary, mark_eer, bands
        )
        super().__init__(check_state(state), curve)
        self._show_options_as_traits()

    def zoom(self, *, x: Span | None = None, y: Span | None = None) -> None:
        """Show a region, in the units of the axes. Without arguments, show everything again."""
        self._change(x_range=x, y_range=y)

    def _with(self, **changes: Any) -> CurveOptions:
        if changes.get("x", self._options.x) != self._options.x:
            changes["x_range"] = None
        return replace(self._options, **changes)

    def _chart_under(self, options: CurveOptions) -> CurveChart:
        state = self.state
        shown = {
            n: s for n, s in state._series.items() if n == state.focus or n not in state.hidden
        }
        return CurveChart(CURVES[self._name], options, state.sweeps, shown, state.focus, state.goal)

    def _lay_out(self) -> CurveChart:
        return self._chart_under(self._options)

    def _change(self, **changes: Any) -> None:
        options = self._with(**changes)
        self._chart_under(options).check()
        was_zoomed, self._options = self._options.is_zoomed, options
        if was_zoomed or options.is_zoomed:
            self._hub.refresh(new_stops=True)
        else:
            self._send_content()
            self._hub.send_answer()
        self._show_options_as_traits()

    def _show_options_as_traits(self) -> None:
        for name in _OPTIONS:
            setattr(self, name, getattr(self._options, name))

    @traitlets.validate(*_OPTIONS)
    def _check_option(self, proposal: Any) -> Any:
        name, value = proposal["trait"].name, proposal["value"]
        if value is not getattr(self._options, name):
            self._chart_under(self._with(**{name: value})).check()
        return value

    @traitlets.observe(*_OPTIONS)
    def _apply_option(self, change: Any) -> None:
        if change["new"] is not getattr(self._options, change["name"]):
            self._change(**{change["name"]: change["new"]})

    def _detail(self) -> list[tuple[Ranking, Cut]]:
        cut = self._lay_out().detail(self.state.focus)
        return [] if cut is None else [(self.state.sweep._ranking, cut)]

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
        controls = {"menus": menus, "switches": switches, "isZoomed": options.is_zoomed}
        return super()._spec() | {"controls": controls}

    def _do_set(self, option: str, value: Any) -> None:
        check_choice("option", option, _OPTIONS)
        if option == "summary":
            value = self._summaries(self._lay_out())[value]
        # Another metric may not have the scale that was chosen for this one.
        resets = {"x_scale": None} if option == "x" and self.x_scale == "normal" else {}
        self._change(**resets, **{option: value})

    def _do_zoom(self, x: Span | None, y: Span | None) -> None:
        across, up = self._lay_out().axes
        self.zoom(x=x and _round_range(across, x), y=y and _round_range(up, y))


def _short_name(metric: Metric) -> str:
    names = {"fp": "FP count", "fpr": "FP rate"}
    return names.get(metric.name, metric.label.replace("False positives", "FP"))


def _round_range(axis: Axis, places: Span) -> Span:
    """The values at two places, to digits that tell them well apart."""
    low, high = axis.value(places).tolist()
    digits = 3 + max(0, math.ceil(math.log10(high / (high - low))))
    return float(f"{low:.{digits}g}"), float(f"{high:.{digits}g}")
