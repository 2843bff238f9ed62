"""Draw a `Drawing` with bqplot."""

from typing import Any

import bqplot
import ipywidgets
import numpy as np

from ..engine.arrays import Floats
from ..engine.display.axes import Axis, within_reach
from ..engine.display.drawing import Drawing, Line, Role
from ..engine.display.score_axis import ScoreAxis

#: plot.css lays the operating point over the plot area with the same margins.
_MARGINS = {"top": 8, "right": 16, "bottom": 42, "left": 58}
_STYLES: dict[Role, dict[str, Any]] = {
    "band": {"stroke_width": 0, "fill": "inside"},
    "allowed": {"stroke_width": 9},
    "chance": {"stroke_width": 1, "line_style": "dashed"},
    "other": {"stroke_width": 1.25},
    "main": {"stroke_width": 2},
}
_INKS = {"allowed": "var(--it-allowed)", "chance": "var(--it-muted)"}


class Canvas:
    """A figure whose scales run from 0 to 1, since bqplot has no normal-deviate scale.

    It has one mark for each role, made when first needed and changed from then on.
    """

    def __init__(self, drawing: Drawing) -> None:
        self._scales = {s: bqplot.LinearScale(min=0, max=1, allow_padding=False) for s in "xy"}
        self._axes = [
            bqplot.Axis(scale=self._scales[side], **_axis_traits(axis, side), **placement)
            for side, axis, placement in (
                ("x", drawing.x, {"label_offset": "34px", "tick_style": {"translate": "0 3px"}}),
                (
                    "y",
                    drawing.y,
                    {"label_offset": "46px", "tick_style": {"translate": "-3px"}, "side": "left"},
                ),
            )
        ]
        self._marks: dict[Role, Any] = {}
        self.figure = bqplot.Figure(
            axes=self._axes,
            marks=self._draw_lines(drawing),
            scale_x=self._scales["x"],
            scale_y=self._scales["y"],
            fig_margin=_MARGINS,
            padding_y=0,
            layout=ipywidgets.Layout(),
            # Only bqplot 0.13 has this switch; plot.css hides the toolbar in 0.12.
            **dict.fromkeys({"display_toolbar"} & set(bqplot.Figure.class_trait_names()), False),
        )

    def draw(self, drawing: Drawing) -> None:
        """Show another drawing, sending only what differs."""
        for widget, axis, side in zip(self._axes, (drawing.x, drawing.y), "xy", strict=True):
            _assign(widget, _axis_traits(axis, side))
        self.figure.marks = self._draw_lines(drawing)

    def _draw_lines(self, drawing: Drawing) -> list[Any]:
        for role, style in _STYLES.items():
            placed = (_placed(drawing, line) for line in drawing.lines if line.role == role)
            if lines := [line for line in placed if len(line.y)]:
                traits = _line_traits(lines) | {"visible": True}
                if role not in self._marks:
                    self._marks[role] = bqplot.Lines(scales=self._scales, **style, **traits)
                _assign(self._marks[role], traits)
            elif role in self._marks:
                self._marks[role].visible = False
        return [self._marks[role] for role in _STYLES if role in self._marks]


def _assign(widget: Any, traits: dict[str, Any]) -> None:
    with widget.hold_sync():
        for name, value in traits.items():
            old = getattr(widget, name)
            if not isinstance(value, np.ndarray) or not np.array_equal(old, value, equal_nan=True):
                setattr(widget, name, value)


def _axis_traits(axis: Axis | ScoreAxis, side: str) -> dict[str, Any]:
    ticks = axis.ticks(upright=True) if side == "y" and isinstance(axis, Axis) else axis.ticks(32)
    # bqplot finds a label by the number as JavaScript would print it.
    labels = {round(tick.place, 4) + 0.0: tick.label for tick in ticks} or {0.0: " "}
    return {
        "label": axis.label if len(axis.label) <= 40 else axis.label[:39] + "…",
        "tick_labels": {f"{place:g}": label for place, label in labels.items()},
        "tick_values": np.array(list(labels)),
    }


def _placed(drawing: Drawing, line: Line) -> Line:
    """A line in places from 0 to 1. bqplot takes gaps only in y, and none at the end."""
    x, y = drawing.x.place(line.x), drawing.y.place(line.y)
    is_gap = np.isnan(x) | np.isnan(y)
    length = np.flatnonzero(~is_gap).max(initial=-1) + 1
    x, y = np.where(np.isnan(x), 0, x), np.where(is_gap, np.nan, y)
    return line._replace(x=x[:length], y=y[:length])


def _line_traits(lines: list[Line]) -> dict[str, Any]:
    role = lines[0].role
    colours = [_INKS.get(role) or line.series.colour or "var(--it-line)" for line in lines]
    traits = {
        "x": _rows([line.x for line in lines]),
        "y": _rows([line.y for line in lines]),
        "colors": colours,
        "interpolation": "step-before" if lines[0].steps else "linear",
    }
    return traits | ({"fill_colors": colours, "fill_opacities": [0.16]} if role == "band" else {})


def _rows(lines: list[Floats]) -> Any:
    """Lines as one array, the short ones repeating their end."""
    longest = max(2, *map(len, lines))
    rows = np.array([np.pad(line, (0, longest - len(line)), "edge") for line in lines])
    return within_reach(rows).astype(np.float32)[0 if len(lines) == 1 else ...]
