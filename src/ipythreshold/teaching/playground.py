"""Sliders that reshape a simulated classifier."""

from collections.abc import Sequence
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..engine.arguments import check_number, suggests_keywords
from ..engine.sweep import Sweep
from ..state import ThresholdState
from ..views.curve_plot import CurvePlot
from ..views.hub import Hub
from ..views.metric_table import MetricTable
from ..views.panel import Panel, row
from ..views.view import View
from . import assets
from .board import Board
from .simulation import simulate

_RANGES = {"separation": (-4, 6), "spread": (0.2, 3), "prevalence": (0.01, 0.99), "size": (10, 1e4)}
_SIZES = (10, 20, 30, 50, 100, 200, 400, 1000, 2000, 5000, 10_000)


class _Caption(anywidget.AnyWidget):
    """Says that the data is simulated, and names the sliders for screen readers."""

    _esm = assets.read("playground.js")
    _css = assets.read("playground.css")


class Playground(Panel):
    """A simulated classifier with sliders for its separation, spread, prevalence and size.

    Parameters
    ----------
    separation, spread, prevalence, size, random_state : optional
        As for `simulate`. Each is also a trait.
    plots : list of {"roc", "pr", "det"}, default ROC and PR
    metrics : list of names or `Metric`, optional
        Shown in a table, with their intervals. By default there is no table.

    Attributes
    ----------
    state : ThresholdState
        The same one whatever the sliders do, so further views and exercises can be built on it.

    Examples
    --------
    >>> import ipythreshold as it
    >>> playground = it.Playground(size=100, plots=["roc"])
    >>> playground.prevalence = 0.1
    >>> playground.state.sweep.n_positives
    10
    >>> playground.close()
    """

    separation: Any = traitlets.Any(help="How far the positives lie above the negatives.")
    spread: Any = traitlets.Any(help="How widely the positives scatter; 1 is like the negatives.")
    prevalence: Any = traitlets.Any(help="The share of positives.")
    size: Any = traitlets.Any(help="The number of cases.")
    random_state: Any = traitlets.Any(help='The seed. "New sample" adds 1 to it.')

    @suggests_keywords
    def __init__(
        self,
        *,
        separation: float = 1.5,
        spread: float = 1,
        prevalence: float = 0.3,
        size: int = 200,
        random_state: int = 0,
        plots: Sequence[str] = ("roc", "pr"),
        metrics: Any = None,
    ) -> None:
        given = dict(zip(_RANGES, (separation, spread, prevalence, size), strict=True))
        settings = {n: _checked(n, v) for n, v in (given | {"random_state": random_state}).items()}
        # Opening on few cases gets the board its dots, which turn into bars for many.
        state = ThresholdState(_sweep(settings | {"size": _SIZES[0]}), threshold=0.5)
        with Hub.all_or_nothing(state):
            curves = [plots] if isinstance(plots, str) else plots
            views: list[View] = [] if metrics is None else [MetricTable(state, metrics)]
            board = Board(state, *views, *(CurvePlot(state, curve) for curve in curves))
        self._sliders = _sliders()
        again = ipywidgets.Button(description="New sample")
        again.on_click(self._draw_again)
        controls = row("it-controls", *self._sliders.values(), again, _Caption())
        super().__init__(state, [controls, board], "it-playground")
        for name, value in settings.items():
            setattr(self, name, value)
        self._show()
        self.observe(self._show, list(settings))
        for name, slider in self._sliders.items():
            slider.observe(lambda change, name=name: self._take(name, change["new"]), "value")

    @traitlets.validate(*_RANGES, "random_state")
    def _check(self, proposal: Any) -> Any:
        return _checked(proposal["trait"].name, proposal["value"])

    def _take(self, name: str, value: float) -> None:
        if not self._is_showing:
            setattr(self, name, value)

    def _draw_again(self, _: object) -> None:
        self.random_state += 1

    def _show(self, _: object = None) -> None:
        self._is_showing = True  # new options reset the size slider on the way
        try:
            if self.size not in (sizes := self._sliders["size"]).options:
                sizes.options = sorted({*_SIZES, self.size})
            for name, slider in self._sliders.items():
                slider.value = getattr(self, name)
        finally:
            self._is_showing = False
        self.state.sweeps = _sweep({n: getattr(self, n) for n in (*_RANGES, "random_state")})

    def close(self) -> None:
        """Free every widget, and close the other views of its state."""
        if self.comm is not None:
            super().close()
            self.state.close()


def _checked(name: str, value: Any) -> Any:
    number = check_number(name, value)
    low, high = _RANGES.get(name, (0, 2**32))
    is_whole = name in ("size", "random_state")
    if not low <= number <= high or (is_whole and number % 1):
        kind = "a whole number " * is_whole
        raise ValueError(f"{name} must be {kind}from {low:,.10g} to {high:,.10g}, not {value}.")
    return int(number) if is_whole else number


def _sweep(settings: dict[str, Any]) -> Sweep:
    return Sweep("label", "score", data=simulate(**settings), pos_label="positive")


def _sliders() -> dict[str, Any]:
    def slider(name: str, step: float, style: str) -> Any:
        low, high = _RANGES[name]
        return ipywidgets.FloatSlider(
            low, min=low, max=high, step=step, description=name.title(), readout_format=style
        )

    return {
        "separation": slider("separation", 0.1, ".1f"),
        "spread": slider("spread", 0.1, ".1f"),
        "prevalence": slider("prevalence", 0.01, ".0%"),
        "size": ipywidgets.SelectionSlider(options=_SIZES, description="Sample size"),
    }
